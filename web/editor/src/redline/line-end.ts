// Keeps the line end that follows a block drawn under a line.
import type { StateField } from "@codemirror/state";
import { type DecorationSet, EditorView } from "@codemirror/view";

/**
 * CodeMirror learns of a key by reading the page, and misses the line end after such a block. So it
 * takes the key to replace the rest of the line, and its end too.
 */
export const keepLineEnds = (blocks: StateField<DecorationSet>) =>
  EditorView.inputHandler.of((view, from, to, text) => {
    const { state } = view;
    const { main } = state.selection;
    let end = to - 1;
    const block = state.field(blocks).iter(end);
    if (from > end || main.to > end || !block.value || block.from !== end) return false;
    if (state.sliceDoc(end, to) !== "\n") return false;
    const start = Math.min(from, main.from);
    let insert = state.sliceDoc(start, from) + text;
    while (end > main.to && insert && insert.endsWith(state.sliceDoc(end - 1, end))) {
      insert = insert.slice(0, -1);
      end--;
    }
    view.dispatch({
      changes: { from: start, to: end, insert },
      selection: { anchor: start + insert.length },
      userEvent: view.composing ? "input.type.compose" : "input.type",
      scrollIntoView: true,
    });
    return true;
  });
