import { EditorView } from "@codemirror/view";

/**
 * Words dragged out of the text are copied. The browser would delete them from where they were.
 * A move within the text is not affected: CodeMirror makes that itself.
 */
export const dragCopies = EditorView.domEventHandlers({
  // Only the markdown goes along, as when copying, and not the preview's own markup.
  dragstart: ({ dataTransfer }) => dataTransfer?.clearData("text/html"),
  beforeinput: ({ inputType }) => inputType === "deleteByDrag",
});
