// Typing in a fenced code block.
import { EditorState } from "@codemirror/state";
import { endOf } from "./grid";
import { isLocalEdit, nodeAt, type Plan } from "./plans";

/** The opening fence of the block that a position is in, and what puts a line level with it. */
function fenceAt(state: EditorState, position: number) {
  const block = nodeAt(state, position, -1, /^FencedCode$/);
  const [open, close] = block?.getChildren("CodeMark") ?? [];
  if (!open || (close && position > close.from)) return undefined;
  const line = state.doc.lineAt(open.from);
  const margin = state.sliceDoc(line.from, open.from).replace(/[^\s>]/g, " ");
  return { line, margin, marker: state.sliceDoc(open.from, open.to) };
}

/** Enter keeps a line's indentation, and a fence that is indented so would not close its block. */
export const fenceCloses = EditorState.transactionFilter.of((tr) => {
  if (!isLocalEdit(tr) || !tr.isUserEvent("input.type")) return tr;
  const { head } = tr.newSelection.main;
  const line = tr.newDoc.lineAt(head);
  const [, margin, marker] = /^([\s>]+)(`{3,}|~{3,})\r?$/.exec(line.text) ?? [];
  const fence = margin && fenceAt(tr.startState, tr.startState.selection.main.head);
  if (!fence || fence.line.from >= line.from || marker !== fence.marker) return tr;
  if (head !== endOf(line) || !margin.startsWith(fence.margin)) return tr;
  const changes = { from: line.from + fence.margin.length, to: line.from + margin.length };
  return [tr, { changes, sequential: true }];
});

/** Enter in code that is in a list or a quote stays in it. */
export const newCodeLine: Plan = (state) => {
  const { from } = state.selection.main;
  const fence = fenceAt(state, from);
  if (!fence?.margin) return undefined;
  const rest = state.sliceDoc(state.doc.lineAt(from).from + fence.margin.length, from);
  return state.replaceSelection(`\n${fence.margin}${/^[ \t]*/.exec(rest)?.[0]}`);
};
