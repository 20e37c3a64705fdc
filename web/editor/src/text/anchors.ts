// Between places in the view and Yjs relative positions, which stay on their character.
import { type EditorState, Facet } from "@codemirror/state";
import { fromBase64, toBase64 } from "lib0/buffer";
import * as Y from "yjs";
import type { Anchor, Mark } from "../lib/marks";
import { sharedText, toShared, toView } from "./draft";

export interface Range {
  from: number;
  to: number;
}

export const sharedType = Facet.define<Y.Text, Y.Text>({ combine: (types) => types[0] as Y.Text });

export function relative(state: EditorState, position: number, assoc = 0): Y.RelativePosition {
  const index = toShared(state, position);
  return Y.createRelativePositionFromTypeIndex(state.facet(sharedType), index, assoc);
}

/** Undefined when the position's character has not arrived here yet. */
export function absolute(state: EditorState, position: Y.RelativePosition): number | undefined {
  const text = state.facet(sharedType);
  // Following a local undo would put the position where the server and the others do not see it.
  const found = text.doc && Y.createAbsolutePositionFromRelativePosition(position, text.doc, false);
  return found?.type === text ? toView(state, found.index, found.assoc < 0 ? -1 : 1) : undefined;
}

export function anchorAt(state: EditorState, { from, to }: Range): Anchor {
  const encode = (position: Y.RelativePosition) => toBase64(Y.encodeRelativePosition(position));
  return { start: encode(relative(state, from)), end: encode(relative(state, to, -1)) };
}

const CONTEXT = 40;
/** A longer range goes without its words, which would swell the queue and the request. */
const MOST_SEEN = 100_000;

/** The anchor of a mark that the server does not have yet. */
export function seenAt(state: EditorState, range: Range, revision: number): Anchor {
  const [from, to] = [toShared(state, range.from), toShared(state, range.to)];
  if (to - from > MOST_SEEN) return anchorAt(state, range);
  const { length } = state.facet(sharedType);
  const slice = (start: number, end: number) =>
    sharedText(
      state,
      toView(state, Math.max(0, start), -1),
      toView(state, Math.min(length, end), 1),
    );
  // Half an emoji is no text.
  const before = slice(from - CONTEXT, from).replace(/^[\udc00-\udfff]/, "");
  const after = slice(to, to + CONTEXT).replace(/[\ud800-\udbff]$/, "");
  return { ...anchorAt(state, range), seen: { revision, before, words: slice(from, to), after } };
}

function locateEdge(state: EditorState, encoded: string): number | undefined {
  return absolute(state, Y.decodeRelativePosition(fromBase64(encoded)));
}

/** Whether the characters that it rests on have reached this document. */
export function restsIn(doc: Y.Doc, { start, end }: Anchor): boolean {
  return [start, end].every((encoded) => {
    const { item } = Y.decodeRelativePosition(fromBase64(encoded));
    return !item || item.clock < Y.getState(doc.store, item.client);
  });
}

/** Whether none of these characters has been deleted. */
export function allStand(state: EditorState, ids: Mark["ids"] = []): boolean {
  const store = state.facet(sharedType).doc?.store;
  return ids.every(([client, first, end]) => {
    if (!store || Y.getState(store, client) < end) return false;
    for (let clock = first; clock < end; ) {
      const item = Y.getItem(store, Y.createID(client, clock));
      if (item.deleted) return false;
      clock = item.id.clock + item.length;
    }
    return true;
  });
}

export function locate(state: EditorState, anchor: Anchor): Range | undefined {
  const from = locateEdge(state, anchor.start);
  const to = locateEdge(state, anchor.end);
  return from === undefined || to === undefined ? undefined : { from: Math.min(from, to), to };
}
