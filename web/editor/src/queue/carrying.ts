// Takes edits to where their passage has gone. It is apart from what finds the place of unsent
// ones, which the first load does without.
import type * as Y from "yjs";

/** How much of its line, on each side, an edit is known by. */
export const CONTEXT = 32;
/** Fewer characters than this, without the white space, could be any passage's. */
export const LEAST_CONTEXT = 12;
/** Each costs two searches of the text. */
export const MOST_EDITS = 1000;

export type Span = [from: number, to: number];

/** Its positions are in the merged text. */
export interface Carried {
  /** Where the words that were typed are now. */
  typed: Span[];
  /** What they replace. */
  target: Span;
  /** Words that go there although they are not in the text. */
  words?: string;
}

/** Makes the edits again at their targets. Returns what says where a place in the typed words went. */
export function carry(text: Y.Text, carried: Carried[]): (place: number) => number | undefined {
  const merged = text.toString();
  const changes = carried.flatMap(({ typed, target, words = "" }) => [
    ...typed.map((span) => ({ span, typed: [] as Span[], words: "" })),
    { span: target, typed, words },
  ]);
  changes.sort(({ span: a }, { span: b }) => a[0] - b[0] || a[1] - b[1]);
  const moves: { from: number; to: number; at: number }[] = [];
  let shift = 0;
  for (const { span, typed, words } of changes) {
    let at = span[0] + shift;
    text.delete(at, span[1] - span[0]);
    text.insert(at, words);
    at += words.length;
    for (const [from, to] of typed) {
      text.insert(at, merged.slice(from, to));
      moves.push({ from, to, at });
      at += to - from;
    }
    shift = at - span[1];
  }
  return (place) => {
    const move = moves.find(({ from, to }) => from <= place && place <= to);
    return move && move.at + place - move.from;
  };
}
