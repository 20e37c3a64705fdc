// A paragraph that its file wraps at a fixed width flows as one, at any width of the screen.
import { syntaxTree } from "@codemirror/language";
import {
  EditorState,
  type Extension,
  type Line,
  type Range as Placed,
  StateField,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { IterMode } from "@lezer/common";
import { joinsWords, UNSPACED } from "../markdown/wraps";
import { endOf } from "../structure/grid";
import { flowsOn, isLocalEdit } from "../structure/plans";
import type { Range } from "../text/anchors";
import { Glyph } from "./widgets";

const space = Decoration.replace({ widget: new Glyph("", " ") });

const nothing = Decoration.replace({});

/** Twice as wide as letters. */
const WIDE = new RegExp(`${UNSPACED}|\\p{sc=Hangul}`, "gu");

/** About as long as files are wrapped, and ended in the middle of a sentence. */
const isWrapped = (line: string) =>
  line.length < 200 && /^.{59,129}[^.!?:。！？：؟।]$/s.test(line.trimEnd().replace(WIDE, "x$&"));

/** Badges are written one to a line, to stand in a row. */
const isImage = (line: string) => /^[\s>]*(\[?!\[.*[)\]]|(<a\b[^>]*>)?<img\b.*>)\s*$/s.test(line);

/** A line break that markdown keeps, or the one after a callout's title. */
const KEEPS_BREAK = /( {2}|\\|<br ?\/?>)\r?$|^\[![A-Za-z-]+\]/;

/** A change can split or merge the paragraphs this near to it. */
const REACH = 2000;

/** What flows depends on the text alone, so everyone sees the same lines. */
function redone(joins: DecorationSet, state: EditorState, range: Range) {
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
      // Display maths keeps its lines, to be read while it is edited.
      const flows = lines.some((line) => isWrapped(line) || isImage(line));
      if (!flows || lines.some((line) => line.includes("$$"))) return false;
      for (const line of lines) {
        at += line.length + 1;
        const join = joinsWords((a, b) => state.sliceDoc(a, b), at - 1) ? nothing : space;
        if (!KEEPS_BREAK.test(line)) add.push(join.range(at - 1, at));
      }
      return false;
    },
  });
  return joins.update({ add, filterFrom: from, filterTo: to, filter: () => false });
}

const joined = StateField.define<DecorationSet>({
  create: (state) => redone(Decoration.none, state, { from: 0, to: state.doc.length }),
  update(before, tr) {
    const { state, startState, changes } = tr;
    let joins = before.map(changes);
    const parsed = syntaxTree(state).length;
    changes.iterChangedRanges((_fromA, _toA, from, to) => {
      const near = { from: Math.max(0, from - REACH), to: Math.min(parsed, to + REACH) };
      if (near.from < near.to) joins = redone(joins, state, near);
    });
    // The parser works through a long text a piece at a time.
    const from = changes.mapPos(Math.min(syntaxTree(startState).length, changes.length), 1);
    return parsed > from ? redone(joins, state, { from, to: parsed }) : joins;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const isJoined = (state: EditorState, { from }: Line) =>
  state.field(joined).iter(from).from === from - 1;

/** A line break that someone types, and sees, must not flow away: it is written as a hard one. */
const typedBreaksStay = EditorState.transactionFilter.of((tr) => {
  if (!isLocalEdit(tr) || !tr.isUserEvent("input") || tr.isUserEvent("input.paste")) return tr;
  const { startState, newDoc } = tr;
  const line = newDoc.lineAt(tr.newSelection.main.head);
  if (line.number === 1 || !/[^\s>]/.test(line.text)) return tr;
  const wasBlank = !/[^\s>]/.test(startState.doc.lineAt(startState.selection.main.head).text);
  if (!wasBlank && newDoc.lines <= startState.doc.lines) return tr;
  if (!isJoined(tr.state, line)) return tr;
  return [
    tr,
    { changes: { from: endOf(newDoc.line(line.number - 1)), insert: "  " }, sequential: true },
  ];
});

export const reflow: Extension = [joined, typedBreaksStay, flowsOn.of(isJoined)];
