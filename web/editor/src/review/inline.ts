// Marks in the text: highlighted, struck and inserted words.
import { type EditorState, type Extension, Prec, type Range, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { cardOf, changeOf, isChange, isSuggestion, type Mark } from "../lib/marks";
import { endsRow } from "../preview/cells";
import { draftField } from "../text/draft";
import { addedBy, cardCondition } from "./groups";
import { Inserted, InsertedRows } from "./inserted";
import { keepLineEnds } from "./line-end";
import { activeMark, type Placed, placedMarks, struckRange } from "./placement";
import { nameOf } from "./spoken";
import type { MarkStore } from "./store";
import { changeViews } from "./tracking";

/** A screen reader tells the element's kind, and whose it is. */
function marked(tagName: string, className: string, mark?: Mark): Decoration {
  const attributes = mark && { "aria-description": nameOf(mark) };
  return Decoration.mark({ tagName, class: className, attributes });
}

/** The rows that a suggestion adds to a drawn table, if that is all it does. */
function addedRows(state: EditorState, placed: Placed): string | undefined {
  if (!placed.mark.content?.includes("\n|")) return undefined;
  const [{ removed }, added] = [changeOf(placed.mark), addedBy(state, placed)];
  const onlyRows = !removed && /^(\n\|.*)+$/.test(added);
  return onlyRows && endsRow(state, struckRange(placed).to) ? added : undefined;
}

export function inlineMarks(store: MarkStore): Extension {
  const isDrafted = (state: EditorState, { mark }: Placed) => {
    const draft = state.field(draftField);
    return draft !== null && store.currentId(mark.id) === store.currentId(draft.id);
  };
  const isActive = (state: EditorState, { mark }: Placed) => {
    const id = state.field(activeMark);
    return id !== null && (store.marks.get(id)?.group ?? id) === cardOf(mark);
  };
  // These add to the height of the text, so they cannot depend on what is in view.
  const rows = (state: EditorState) => {
    const ranges = state.field(placedMarks).flatMap((placed) => {
      if (isChange(placed.mark)) return changeViews()?.linesGone(state, placed) ?? [];
      const added = addedRows(state, placed);
      if (!added || isDrafted(state, placed) || cardCondition(state, placed) !== "sound") return [];
      const { id } = placed.mark;
      const widget = new InsertedRows(
        id,
        added,
        isActive(state, placed) ? "inserted is-active" : "inserted",
      );
      return Decoration.widget({ widget, block: true, side: 1 }).range(struckRange(placed).to);
    });
    return Decoration.set(ranges, true);
  };
  const rowsField = StateField.define({
    create: rows,
    update: (_rows, tr) => rows(tr.state),
    provide: (field) => EditorView.decorations.from(field),
  });
  const decorations = EditorView.decorations.of(({ state, viewport }) => {
    const ranges: Range<Decoration>[] = [];
    const add = (decoration: Decoration, from: number, to: number) => {
      if (from < to) ranges.push(decoration.range(from, to));
    };
    const draft = state.field(draftField);
    for (const placed of state.field(placedMarks)) {
      const { mark, from, to } = placed;
      if (to < viewport.from || from > viewport.to || isDrafted(state, placed)) continue;
      const active = isActive(state, placed) ? " is-active" : "";
      if (isChange(mark)) {
        for (const range of changeViews()?.drawn(state, placed) ?? []) ranges.push(range);
      } else if (!isSuggestion(mark)) {
        const resolved = mark.resolved ? " is-resolved" : "";
        add(marked("mark", `commented${active}${resolved}`, mark), from, to);
      } else if (cardCondition(state, placed) !== "sound") {
        add(marked("mark", `outdated${active}`, mark), from, to);
      } else {
        const range = struckRange(placed);
        const added = addedBy(state, placed);
        add(marked("del", `struck${active}`, mark), range.from, range.to);
        // The caret at that place stands after the new words, where typing would continue them.
        const widget = new Inserted(mark.id, added, `inserted${active}`);
        if (added && !addedRows(state, placed))
          ranges.push(Decoration.widget({ widget, side: -1 }).range(range.to));
      }
    }
    if (draft) {
      add(marked("del", "struck"), draft.from, draft.mid);
      add(marked("ins", "inserted"), draft.mid, draft.to);
    }
    return Decoration.set(ranges, true);
  });
  // Low precedence puts these around the syntax colours, so a mark stays one element.
  return Prec.low([decorations, rowsField, keepLineEnds(rowsField)]);
}
