// The button that folds a `details` element, and which of them the reader has opened or closed.
import { StateEffect } from "@codemirror/state";
import { type EditorView, WidgetType } from "@codemirror/view";
import { h } from "../text/nodes";

/** `button` is the position of its button. */
export const setOpen = StateEffect.define<{ button: number; open: boolean }>();

export class FoldButton extends WidgetType {
  constructor(
    private open: boolean,
    private titled: boolean,
  ) {
    super();
  }

  override eq({ open, titled }: FoldButton): boolean {
    return open === this.open && titled === this.titled;
  }

  toDOM(view: EditorView): HTMLElement {
    const button = h("button", {
      type: "button",
      class: "md-fold",
      "aria-label": "Details",
      onmousedown: (event) => event.preventDefault(),
      onclick: () => {
        const open = button.ariaExpanded !== "true";
        view.dispatch({ effects: setOpen.of({ button: view.posAtDOM(button), open }) });
      },
    });
    this.updateDOM(button);
    return button;
  }

  /** The same element goes on, so that it keeps the focus. */
  override updateDOM(button: HTMLElement): boolean {
    button.ariaExpanded = String(this.open);
    button.textContent = this.titled ? "" : "Details";
    return true;
  }
}
