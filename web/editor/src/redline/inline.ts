// Marks in the text: highlighted, struck and inserted words.
import { type EditorState, type Extension, Prec, type Range, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { cardOf, isChange, isSuggestion, type Mark } from "../lib/marks";
import { exposed } from "../preview/canvas";
import { drawn } from "../preview/cells";
import { columnClasses } from "../preview/tables";
import { addedBy, cardCondition } from "../review/groups";
import { activeMark, type Placed, placedMarks, struckRange } from "../review/placement";
import { nameOf } from "../review/spoken";
import type { MarkStore } from "../review/store";
import { withoutPipes } from "../structure/grid";
import { type Draft, draftsAt, draftsField, struckOf, wordsOf } from "../text/draft";
import type { InCells } from "./in-cells";
import { Inserted, InsertedRows } from "./inserted";
import { keepLineEnds } from "./line-end";
import { changeViews } from "./tracking";

/** A screen reader tells the element's kind, and whose it is. */
function marked(tagName: string, className: string, mark?: Mark): Decoration {
  const attributes = mark && { "aria-description": nameOf(mark) };
  return Decoration.mark({ tagName, class: className, attributes });
}

const hasViews = StateField.define({ create: changeViews.isHere, update: changeViews.isHere });

function cellsChanged(state: EditorState, placed: Placed): InCells | undefined {
  const { mark } = placed;
  if (!isSuggestion(mark) || !(mark.source.includes("|") || mark.content?.includes("|")))
    return undefined;
  if (cardCondition(state, placed) !== "sound") return undefined;
  return changeViews()?.inCells(state, { ...struckRange(placed), insert: addedBy(state, placed) });
}

/** The lines that begin among a draft's words. In a table they are its new rows. */
function newLines({ doc }: EditorState, { mid, to }: Draft): Range<Decoration>[] {
  const ranges: Range<Decoration>[] = [];
  for (let at = doc.lineAt(mid).to + 1; at < to; at = doc.lineAt(at).to + 1)
    ranges.push(Decoration.line({ class: "is-suggested" }).range(at));
  return ranges;
}

export function inlineMarks(store: MarkStore): Extension {
  /** The marks that are drawn as such, and not as the text of a draft. */
  const undrafted = (state: EditorState) => {
    const ids = new Set(state.field(draftsField).map(({ id }) => store.currentId(id)));
    const placed = state.field(placedMarks);
    return ids.size ? placed.filter(({ mark }) => !ids.has(store.currentId(mark.id))) : placed;
  };
  const activeClass = (state: EditorState, mark?: Mark) => {
    const id = state.field(activeMark);
    return id && mark && (store.marks.get(id)?.group ?? id) === cardOf(mark) ? " is-active" : "";
  };
  // These add to the height of the text, so they cannot depend on what is in view.
  const rows = (state: EditorState) => {
    const ranges = undrafted(state).flatMap((placed) => {
      if (isChange(placed.mark)) return changeViews()?.linesGone(state, placed) ?? [];
      const cells = cellsChanged(state, placed);
      if (!cells) return [];
      const className = `inserted${activeClass(state, placed.mark)}`;
      return [...cells.rows].map(([at, text]) => {
        const widget = new InsertedRows(
          placed.mark.id,
          text,
          className,
          columnClasses(cells.table),
        );
        return Decoration.widget({ widget, block: true, side: 1 }).range(at);
      });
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
    for (const placed of undrafted(state)) {
      const { mark, from, to } = placed;
      if (to < viewport.from || from > viewport.to) continue;
      const active = activeClass(state, mark);
      if (isChange(mark)) {
        for (const range of changeViews()?.drawn(state, placed) ?? []) ranges.push(range);
      } else if (!isSuggestion(mark)) {
        const resolved = mark.resolved ? " is-resolved" : "";
        add(marked("mark", `commented${active}${resolved}`, mark), from, to);
      } else if (cardCondition(state, placed) !== "sound") {
        add(marked("mark", `outdated${active}`, mark), from, to);
      } else {
        const edits: InCells["edits"] = cellsChanged(state, placed)?.edits ?? [
          { ...struckRange(placed), insert: addedBy(state, placed) },
        ];
        for (const { from, to, insert, isCell } of edits) {
          add(marked("del", `struck${active}`, mark), from, to);
          const widget = new Inserted(
            mark.id,
            insert,
            `inserted${isCell ? " is-cell" : ""}${active}`,
          );
          // The caret at that place stands after the new words.
          if (insert || isCell) ranges.push(Decoration.widget({ widget, side: -1 }).range(to));
        }
      }
    }
    for (const draft of draftsAt(state, viewport)) {
      const mark = store.marks.get(store.currentId(draft.id));
      const active = activeClass(state, mark);
      for (const { from, to } of withoutPipes(state, struckOf(draft)))
        add(marked("del", `struck${active}`, mark), from, to);
      for (const { from, to } of withoutPipes(state, wordsOf(draft)))
        add(marked("ins", `inserted${active}`, mark), from, to);
      for (const range of newLines(state, draft)) ranges.push(range);
    }
    return Decoration.set(ranges, true);
  });
  const exposing = exposed.compute([placedMarks, draftsField, drawn, hasViews], (state) => [
    ...undrafted(state).flatMap((placed) => {
      const { mark } = placed;
      if (isSuggestion(mark)) return cellsChanged(state, placed)?.edits ?? struckRange(placed);
      // Whole new blocks read better as they are drawn.
      return isChange(mark) && !mark.source.includes("\n") ? placed : [];
    }),
    ...state.field(draftsField).flatMap((draft) => withoutPipes(state, draft)),
  ]);
  // Low precedence puts these around the syntax colours, so a mark stays one element.
  return Prec.low([decorations, rowsField, keepLineEnds(rowsField), hasViews, exposing]);
}
