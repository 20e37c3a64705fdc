// Marks in the text: highlighted, struck and inserted words.
import { EditorSelection, type Extension, Prec, type Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { h } from "../lib/dom";
import { draftField } from "../text/draft";
import { changeOf, isSuggestion } from "./marks";
import { activeMark, conditionOf, placedMarks, setActive, struckRange } from "./placement";
import type { MarkStore } from "./store";

class Inserted extends WidgetType {
  constructor(
    private id: string,
    private text: string,
    private className: string,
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
    const onmousedown = (event: Event) => {
      event.preventDefault();
      view.focus();
      view.dispatch({
        selection: EditorSelection.cursor(view.posAtDOM(element), 1),
        effects: setActive.of(this.id),
        userEvent: "select.pointer",
      });
    };
    const element = h(
      "ins",
      { class: this.className, onmousedown },
      this.text.replace(/\n/g, "¶\n"),
    );
    return element;
  }
}

const struck = (extra: string) => Decoration.mark({ tagName: "del", class: `struck${extra}` });

export function inlineMarks(store: MarkStore): Extension {
  const decorations = EditorView.decorations.of(({ state, viewport }) => {
    const ranges: Range<Decoration>[] = [];
    const add = (decoration: Decoration, from: number, to: number) => {
      if (from < to) ranges.push(decoration.range(from, to));
    };
    const draft = state.field(draftField);
    const draftId = draft && store.currentId(draft.id);
    for (const placed of state.field(placedMarks)) {
      const { mark, from, to } = placed;
      if (to < viewport.from || from > viewport.to || store.currentId(mark.id) === draftId)
        continue;
      const active = mark.id === state.field(activeMark) ? " is-active" : "";
      if (!isSuggestion(mark)) {
        const resolved = mark.resolved ? " is-resolved" : "";
        add(Decoration.mark({ tagName: "mark", class: `commented${active}${resolved}` }), from, to);
      } else if (conditionOf(state, placed) !== "sound") {
        add(Decoration.mark({ class: `outdated${active}` }), from, to);
      } else {
        const range = struckRange(placed);
        const { added } = changeOf(mark);
        add(struck(active), range.from, range.to);
        // The caret at that place stands after the new words, where typing would continue them.
        const widget = new Inserted(mark.id, added, `inserted${active}`);
        if (added) ranges.push(Decoration.widget({ widget, side: -1 }).range(range.to));
      }
    }
    if (draft) {
      add(struck(""), draft.from, draft.mid);
      add(Decoration.mark({ tagName: "ins", class: "inserted" }), draft.mid, draft.to);
    }
    return Decoration.set(ranges, true);
  });
  // Low precedence puts these around the syntax colours, so a mark stays one element.
  return Prec.low(decorations);
}
