// Finds the marks that name a callout.
import type { EditorState } from "@codemirror/state";
import { calloutOf } from "../markdown/shown";
import { nodeAt } from "./plans";

/** The markers and indentation that hold its body, if `at` is on marks that end its first line. */
export function calloutMarkersAt(state: EditorState, at: number): string | undefined {
  const line = state.doc.lineAt(at);
  const end = line.from + line.text.trimEnd().length;
  const node = nodeAt(state, end, -1, /^(Blockquote|CalloutTitle|CalloutFence)$/);
  if (!node || node.from < line.from || at <= node.from) return undefined;
  const callout = calloutOf(node, (from, to) => state.sliceDoc(from, to));
  const mark = callout?.marks.at(-1);
  if (!callout?.name || !mark || mark.to < end || mark.from >= end) return undefined;
  // The end of a title of its own takes more words.
  if (at < mark.from + Number(!mark.text)) return undefined;
  const start = node.name === "Blockquote" ? mark.from : node.from;
  return state.sliceDoc(line.from, start) + (node.name === "CalloutTitle" ? "    " : "");
}
