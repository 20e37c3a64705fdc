// Edits of the text that the server has not acknowledged, as Yjs updates on the shelf.
import * as Y from "yjs";
import { ownName } from "../lib/people";
import { visitsTo } from "../lib/visits";
import type { Offer } from "./offers";
import type { Shelf } from "./shelf";

/** Edits are sent with the link, in the run and under the name that they were made with. */
export interface Origin {
  slug: string;
  link: string;
  token: string;
  run: string;
  name: string;
}

/** Its update never changes under its key, so whoever has sent it may remove it. */
export interface Edits extends Origin {
  key: string;
  at: number;
  tab?: string;
  /** In base64. The first release kept only a count, and its edits are in the stored copy. */
  update?: string;
}

export const copyName = ({ slug, link, run }: Origin) => `${slug}:${link}:${run}`;
export const jobOf = (origin: Origin) => `${copyName(origin)}:${origin.name}`;

function counted(key: string): Edits {
  const [, slug = "", link = "", run = ""] = key.split(":");
  const visit = visitsTo(slug).find((known) => known.link === link);
  return { key, at: 0, slug, link, run, token: visit?.token ?? "", name: visit?.name || ownName() };
}

/** Oldest first, and without those that are on offer. */
export function unsentOn(shelf: Shelf): () => Edits[] {
  const old = shelf.derived(["unsaved"], () => [...shelf.all("unsaved").keys()].map(counted));
  return shelf.derived(["unsent", "unsaved", "offer"], () => {
    const offers = [...shelf.all<Offer>("offer").values()];
    const aside = new Set(offers.flatMap(({ replaces }) => replaces?.keys ?? []));
    const all = [...old(), ...shelf.all<Edits>("unsent").values()];
    return all.filter(({ key }) => !aside.has(key)).sort((a, b) => a.at - b.at);
  });
}

/** What these updates insert, with a line for each place. It needs no copy of the document. */
export function typedIn(updates: Uint8Array[]): string {
  const pieces: string[] = [];
  let last: Y.ID | null = null;
  for (const struct of Y.decodeUpdate(Y.mergeUpdates(updates)).structs) {
    if (!(struct instanceof Y.Item && struct.content instanceof Y.ContentString)) continue;
    if (last && !Y.compareIDs(struct.origin, last)) pieces.push("\n");
    pieces.push(struct.content.str);
    last = struct.lastId;
  }
  return pieces.join("");
}
