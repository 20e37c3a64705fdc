import { StateField, type Text } from "@codemirror/state";

/** Scripts written without spaces count by the character, as word processors do. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;
const NOT_PROSE = /^[\s>]*(\d+[.)]|[-*+] \[[xX]\]) |\]\([^)\s]*/g;

export function countWords(doc: Text, from = 0, to = doc.length): number {
  let words = 0;
  for (const piece of doc.slice(from, to).iterLines()) {
    for (const word of piece.replace(NOT_PROSE, "").match(WORD) ?? []) {
      if (/[\p{L}\p{N}]/u.test(word)) words += 1;
    }
  }
  return words;
}

/** A word that is cut this far from a change is miscounted alike before and after it. */
const REACH = 2000;

/** Only the text around a change is counted again. */
export const wordCount = StateField.define<number>({
  create: ({ doc }) => countWords(doc),
  update(words, { changes, startState: { doc }, newDoc }) {
    const touched: { from: number; to: number }[] = [];
    changes.iterChangedRanges((fromA, toA) => {
      const from = Math.max(doc.lineAt(fromA).from, fromA - REACH);
      const to = Math.min(doc.lineAt(toA).to, toA + REACH);
      const last = touched.at(-1);
      if (last && from <= last.to) last.to = to;
      else touched.push({ from, to });
    });
    let total = words;
    for (const { from, to } of touched) {
      total -= countWords(doc, from, to);
      total += countWords(newDoc, changes.mapPos(from, -1), changes.mapPos(to, 1));
    }
    return total;
  },
});
