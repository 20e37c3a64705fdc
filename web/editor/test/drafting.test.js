// Whatever is done in Suggesting mode, accepting it gives what the same edits would have made.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EditorState } from "@codemirror/state";
import { create, int32 } from "lib0/prng";
import { redirect, withoutStruck } from "../src/review/drafting";
import { draftsField, sharedText, struckOf, toShared, toView, without } from "../src/text/draft";

const TEXT = "one two three\nfour five six\nseven eight nine ten";
const store = { marks: new Map(), currentId: (id) => id };
const extensions = [draftsField, EditorState.transactionFilter.of((tr) => redirect(tr, store))];

/** The text up to a place in the view, as it would be with every suggestion accepted. */
const accepted = (state, to = state.doc.length) =>
  without({ from: 0, to }, state.field(draftsField).map(struckOf))
    .map((part) => state.sliceDoc(part.from, part.to))
    .join("");

function randomEdit(state, chance) {
  const from = int32(chance, 0, state.doc.length);
  const to = Math.min(state.doc.length, from + int32(chance, 0, 1) * int32(chance, 0, 9));
  return { from, to, insert: "XYZ\n".slice(0, int32(chance, from === to ? 1 : 0, 4)) };
}

test("edits among, beside and across one's own suggestions come to the same text", () => {
  for (let seed = 0; seed < 200; seed++) {
    const chance = create(seed);
    let state = EditorState.create({ doc: TEXT, extensions });
    for (let step = 0; step < 12; step++) {
      const [a, b] = [0, 1].map(() => randomEdit(state, chance)).sort((x, y) => x.from - y.from);
      const edits = a.to < b.from && int32(chance, 0, 2) === 0 ? [a, b] : [a];
      const userEvent = int32(chance, 0, 1) ? "input.scattered" : "input.type";
      const at = (position) => accepted(state, position).length;
      const expected = edits.reduceRight(
        (text, { from, to, insert }) => text.slice(0, at(from)) + insert + text.slice(at(to)),
        accepted(state),
      );
      const caret = at(a.from) + a.insert.length;
      const selection = { anchor: a.from + a.insert.length };
      state = state.update({ changes: edits, selection, userEvent }).state;

      const story = `seed ${seed}, step ${step}`;
      assert.equal(accepted(state), expected, story);
      assert.equal(at(state.selection.main.head), caret, story);
      assert.equal(sharedText(state), TEXT, story);
      for (let index = 0; index <= TEXT.length; index++) {
        for (const side of [-1, 1])
          assert.equal(toShared(state, toView(state, index, side)), index);
      }
    }
  }
});

test("Replace all and a copy pass over words that one has struck", () => {
  let state = EditorState.create({ doc: "a cat, a cat", extensions });
  const replaceAll = (word, insert) => {
    const found = [...state.doc.toString().matchAll(word)];
    const changes = found.map(({ index }) => ({ from: index, to: index + 3, insert }));
    state = state.update({ changes, userEvent: "input.replace.all" }).state;
  };
  replaceAll(/cat/g, "dog");
  replaceAll(/cat/g, "owl");
  assert.equal(accepted(state), "a dog, a dog");
  replaceAll(/dog/g, "fox");
  assert.equal(state.field(draftsField).length, 2);
  state = state.update({ selection: { anchor: 0, head: state.doc.length } }).state;
  assert.equal(withoutStruck(state.doc.toString(), state), "a fox, a fox");
});
