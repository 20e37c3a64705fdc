// A paragraph that its file wraps at a fixed width flows as one, at any width of the screen.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Range as Placed, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { IterMode } from "@lezer/common";
import type { Range } from "../text/anchors";
import { Glyph } from "./widgets";

const space = Decoration.replace({ widget: new Glyph("", " ") });

/** About as long as files are wrapped, and ended in the middle of a sentence. */
const isWrapped = (line: string) =>
  line.length >= 60 && line.length <= 130 && !/[.!?:]$/.test(line);

/** A line break that markdown keeps, or the one after an alert's label. */
const KEEPS_BREAK = /( {2}|\\|<br ?\/?>|\[![A-Z]+\])\r?$/;

/** A change can split or merge the paragraphs this near to it. */
const REACH = 2000;

/** With `typed`, only what flowed before still does: Enter must not seem to do nothing. */
function redone(joins: DecorationSet, state: EditorState, range: Range, typed: boolean) {
  const add: Placed<Decoration>[] = [];
  let { from, to } = range;
  syntaxTree(state).iterate({
    ...range,
    mode: IterMode.IgnoreMounts,
    enter(node) {
      if (node.name !== "Paragraph" && node.name !== "Task") return undefined;
      [from, to] = [Math.min(from, node.from), Math.max(to, node.to)];
      let at = node.from;
      const lines = state.sliceDoc(node.from, node.to).split("\n").slice(0, -1);
      if (!typed && !lines.some(isWrapped)) return false;
      for (const line of lines) {
        at += line.length + 1;
        const flows = !KEEPS_BREAK.test(line) && (!typed || joins.iter(at).from === at - 1);
        if (flows) add.push(space.range(at - 1, at));
      }
      return false;
    },
  });
  return joins.update({ add, filterFrom: from, filterTo: to, filter: () => false });
}

export const reflow = StateField.define<DecorationSet>({
  create: (state) => redone(Decoration.none, state, { from: 0, to: state.doc.length }, false),
  update(before, tr) {
    const { state, startState, changes } = tr;
    let joins = before.map(changes);
    const parsed = syntaxTree(state).length;
    const typed =
      tr.isUserEvent("delete") || (tr.isUserEvent("input") && !tr.isUserEvent("input.paste"));
    changes.iterChangedRanges((_fromA, _toA, from, to) => {
      const near = { from: Math.max(0, from - REACH), to: Math.min(parsed, to + REACH) };
      if (near.from < near.to) joins = redone(joins, state, near, typed);
    });
    // The parser works through a long text a piece at a time.
    const from = changes.mapPos(Math.min(syntaxTree(startState).length, changes.length), 1);
    return parsed > from ? redone(joins, state, { from, to: parsed }, false) : joins;
  },
  provide: (field) => EditorView.decorations.from(field),
});
