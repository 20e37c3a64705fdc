// The new text of a suggestion. It is not in the document yet, so it is drawn as a widget.
import { EditorSelection, Text } from "@codemirror/state";
import { type EditorView, WidgetType } from "@codemirror/view";
import { folded } from "../attachments/folding";
import { drawImage } from "../attachments/image";
import { setActive } from "../review/placement";
import { cellsOf } from "../structure/grid";
import { highlighted } from "../syntax/language";
import { draftsAt } from "../text/draft";
import { h } from "../text/nodes";

/** One from another site is not fetched for a mere suggestion. */
const OWN_IMAGE = /!\[((?:\\.|[^[\]\\\n])*)\]\(((?:attachments|data:image)\/[^\s()]+)\)/g;

function imagesIn(view: EditorView, text: string): HTMLElement[] {
  return [...text.matchAll(OWN_IMAGE)].map(([, alt = "", address = ""]) =>
    drawImage(view, { address, alt }),
  );
}

/** How many of the element's characters come before the pointer. */
function offsetAt(element: HTMLElement, { clientX, clientY }: MouseEvent): number | undefined {
  const point = document.caretPositionFromPoint?.(clientX, clientY);
  if (!point || !element.contains(point.offsetNode)) return undefined;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(point.offsetNode, point.offset);
  return before.toString().length;
}

export class Inserted extends WidgetType {
  constructor(
    private id: string,
    protected text: string,
    protected className: string,
  ) {
    super();
  }

  override eq({ id, text, className }: Inserted): boolean {
    return id === this.id && text === this.text && className === this.className;
  }

  override get lineBreaks(): number {
    return this.text.split("\n").length - 1;
  }

  toDOM(view: EditorView): HTMLElement {
    const element = this.draw(view);
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const offset = element.textContent === this.text ? offsetAt(element, event) : undefined;
      view.focus();
      view.dispatch({
        selection: EditorSelection.cursor(view.posAtDOM(element), 1),
        effects: setActive.of(this.id),
        userEvent: "select.pointer",
      });
      // By then one's own words have become text, and the caret can go between them.
      queueMicrotask(() => {
        const { state } = view;
        const [draft] = draftsAt(state, state.selection.main);
        const start =
          draft?.id === this.id ? state.sliceDoc(draft.mid, draft.to).indexOf(this.text) : -1;
        if (draft && start >= 0 && offset !== undefined)
          view.dispatch({
            selection: { anchor: draft.mid + start + offset },
            userEvent: "select.pointer",
          });
      });
    });
    return element;
  }

  /** All of its syntax shows, since that is what a reviewer agrees to. */
  protected draw(view: EditorView): HTMLElement {
    const parts = this.text.trim()
      ? highlighted(folded(this.text))
      : [this.text.replace(/\n/g, "¶\n")];
    return h("ins", { class: this.className }, ...parts, ...imagesIn(view, this.text));
  }
}

/** New rows after a row of a table. Its text begins with a line break. */
export class InsertedRows extends Inserted {
  protected tag: "ins" | "del" = "ins";

  /** `columns` has the class of each column's cells. */
  constructor(
    id: string,
    text: string,
    className: string,
    private columns: string[] = [],
  ) {
    super(id, text, className);
  }

  override eq(other: InsertedRows): boolean {
    return super.eq(other) && other.columns.join() === this.columns.join();
  }

  protected override draw(view: EditorView): HTMLElement {
    const rows = Text.of(this.text.split("\n"));
    const element = h("div", { class: "inserted-rows", role: "rowgroup" });
    for (let number = 2; number <= rows.lines; number++) {
      const cells = cellsOf(rows.line(number)).map(({ words }, column) => {
        const text = rows.sliceString(words.from, words.to);
        const parts = [...highlighted(folded(text)), ...imagesIn(view, text)];
        return h(
          "span",
          { class: `md-cell ${this.columns[column] ?? ""}`, role: "cell" },
          h(this.tag, { class: this.className }, ...parts),
        );
      });
      element.append(h("div", { role: "row" }, ...cells));
    }
    return element;
  }
}
