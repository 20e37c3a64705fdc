// When a replica catches up, mends the unsent edits that met other people's in the same passage,
// and leaves word of those that did not turn out as they were meant.

import type * as Y from "yjs";
import { accountIn } from "../lib/standin";
import { randomId } from "../lib/storage";
import { type Carried, carry } from "./carrying";
import { reworded } from "./reworded";
import { stranded } from "./stranded";

/** It stays on the shelf until it is dismissed, as the page that left it may not be in view. */
export interface Crossing {
  slug: string;
  account?: string;
  /** A deleted passage is back with its new words, or typed words have lost their passage. */
  kind: "reworded" | "stranded";
  /** The start of the first such passage, or of the words. */
  text: string;
  count: number;
}

/** What this needs of a replica. */
interface Mended {
  readonly doc: Y.Doc;
  readonly text: Y.Text;
  readonly origin: { slug: string; token: string };
  readonly owedUpdates: Uint8Array[];
  readonly ownUpdates: Uint8Array[];
  readonly mender: ((edits: Carried[]) => void) | undefined;
  served: Uint8Array | undefined;
}

const EXCERPT_LENGTH = 200;

export function mendCrossings(
  replica: Mended,
  shelve: (key: string, value: Crossing) => unknown,
): void {
  const { doc, text } = replica;
  const tell = (kind: Crossing["kind"], texts: string[]) => {
    if (!texts[0]) return;
    const { slug, token } = replica.origin;
    const first = texts[0].slice(0, EXCERPT_LENGTH);
    const crossing = { slug, account: accountIn(token), kind, text: first, count: texts.length };
    shelve(`crossing:${slug}:${randomId()}`, crossing);
  };
  text.observe((_event, arrival) => {
    const { served } = replica;
    if (arrival.local || arrival.origin === replica || !served) return;
    replica.served = undefined;
    const ours = replica.ownUpdates;
    if (ours.length === 0) return;
    const { carried, left } = stranded(text, arrival, replica.owedUpdates, ours);
    const passages = reworded(text, arrival, ours, served, carried);
    const edits = [...carried, ...passages.flatMap(({ missing }) => missing)];
    const back = passages.map(({ passage }) => passage);
    // The view must have heard of the arrival first.
    doc.once("afterAllTransactions", () => {
      if (edits.length > 0 && replica.mender) replica.mender(edits);
      else if (edits.length > 0) doc.transact(() => carry(text, edits));
      tell("reworded", back);
      tell("stranded", left);
    });
  });
}
