// Typing in `$$` maths, where a line that starts with a sign is no list item.
import type { EditorState } from "@codemirror/state";
import { cellAt } from "./grid";
import { nodeAt, type Plan } from "./plans";

const MARKERS = /^(?:[\s>]|(?:[-+*]|\d+[.)])\s)*/;
const MOST_LINES = 100;

/** Where the formula that a position is in begins. Until it is closed, it parses as other blocks. */
function openingOf(state: EditorState, position: number): number | undefined {
  const closed = nodeAt(state, position, -1, /^Maths$/);
  if (closed && position < closed.to && state.sliceDoc(closed.from, closed.from + 2) === "$$")
    return closed.from;
  const { number } = state.doc.lineAt(position);
  for (let at = number; at > Math.max(0, number - MOST_LINES); at--) {
    const { from, text } = state.doc.line(at);
    const start = MARKERS.exec(text)?.[0].length ?? 0;
    if (start === text.length) break;
    if (!text.includes("$$")) continue;
    const opens = text.lastIndexOf("$$") === start && position >= from + start + 2;
    const node = opens && nodeAt(state, from + start, 1, /./);
    return node && node.name === "Paragraph" ? from + start : undefined;
  }
  return undefined;
}

/** Enter in a formula starts a line of it, in the same list item or quote. */
export const newFormulaLine: Plan = (state) => {
  const { from, empty } = state.selection.main;
  const opening = empty && !cellAt(state, from) ? openingOf(state, from) : undefined;
  if (opening === undefined) return undefined;
  const markers = MARKERS.exec(state.doc.lineAt(opening).text)?.[0] ?? "";
  const margin = markers.replace(/[^\s>]/g, " ");
  const own = /^[\s>]*/.exec(state.sliceDoc(state.doc.lineAt(from).from, from))?.[0] ?? "";
  const insert = `\n${own.startsWith(margin) ? own : margin}`;
  return { ...state.replaceSelection(insert), userEvent: "input" };
};
