// What the live preview draws in place of markdown syntax.
import { type EditorView, WidgetType } from "@codemirror/view";
import { drawImage, type ImageSpec } from "../attachments/image";
import { h } from "../text/nodes";

export class Glyph extends WidgetType {
  constructor(
    private className: string,
    private text: string,
    private attributes: Record<string, string> = {},
  ) {
    super();
  }

  override eq(other: Glyph): boolean {
    const { className, text, attributes } = other;
    const sameLink = ["data-href", "tabindex"].every(
      (name) => attributes[name] === this.attributes[name],
    );
    return className === this.className && text === this.text && sameLink;
  }

  toDOM(): HTMLElement {
    return h("span", { class: this.className, ...this.attributes }, this.text);
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

export class Break extends WidgetType {
  override eq(): boolean {
    return true;
  }

  override get lineBreaks(): number {
    return 1;
  }

  toDOM(): HTMLElement {
    return h("span", { class: "md-break" }, h("br"));
  }
}

export class TaskBox extends WidgetType {
  constructor(
    private checked: boolean,
    private label: string,
    private disabled: boolean,
  ) {
    super();
  }

  override eq(other: TaskBox): boolean {
    const { checked, label, disabled } = other;
    return checked === this.checked && label === this.label && disabled === this.disabled;
  }

  toDOM(view: EditorView): HTMLElement {
    const box = h("input", {
      type: "checkbox",
      checked: this.checked,
      disabled: this.disabled,
      tabindex: -1,
      "aria-label": this.label,
      onmousedown: (event) => event.preventDefault(),
      onclick: (event) => {
        // The box follows the text. While suggesting, the text does not change.
        event.preventDefault();
        const start = view.posAtDOM(box);
        const from =
          start + view.state.sliceDoc(start, view.state.doc.lineAt(start).to).indexOf("[") + 1;
        const insert = this.checked ? " " : "x";
        view.dispatch({ changes: { from, to: from + 1, insert }, userEvent: "input.scattered" });
      },
    });
    return h("span", { class: "md-marker md-task" }, box);
  }
}

export class Picture extends WidgetType {
  constructor(private image: ImageSpec) {
    super();
  }

  override eq({ image }: Picture): boolean {
    const { address, alt, width } = this.image;
    return image.address === address && image.alt === alt && image.width === width;
  }

  toDOM(view: EditorView): HTMLElement {
    return drawImage(view, this.image);
  }

  override ignoreEvent(): boolean {
    return false;
  }
}
