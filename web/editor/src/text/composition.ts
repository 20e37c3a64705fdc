// An input method composes inside one text node of the page. When someone else's edit falls in the
// same node, CodeMirror rewrites it, which ends the composition and leaves its first draft behind.
import { type EditorView, ViewPlugin } from "@codemirror/view";
import { h } from "./nodes";

/** What the input method is composing now. */
export const composition = ViewPlugin.define(() => ({ text: "" }), {
  eventObservers: {
    compositionupdate({ data }) {
      this.text = data;
    },
    compositionend() {
      this.text = "";
    },
  },
});

/** Gives what is being composed a text node of its own, which CodeMirror then leaves alone. */
export function shelterComposition(view: EditorView): void {
  const text = view.plugin(composition)?.text;
  const { focusNode: node, focusOffset: caret = 0 } = getSelection() ?? {};
  if (!text || !(node instanceof Text) || !view.contentDOM.contains(node)) return;
  const from = node.data.indexOf(text, caret - text.length);
  if (from < 0 || from > caret || node.length === text.length) return;
  // The browser holds on to this very node, so the text around the composition is what moves out.
  const to = from + text.length;
  // CodeMirror would take new, editable text after the caret for the composition. It redraws this.
  if (to < node.length) node.after(h("span", { contenteditable: "false" }, node.data.slice(to)));
  if (from > 0) node.before(node.data.slice(0, from));
  node.deleteData(to, node.length - to);
  node.deleteData(0, from);
  // CodeMirror has to read the new nodes before the edit comes, and this event makes it.
  document.dispatchEvent(new Event("selectionchange"));
}
