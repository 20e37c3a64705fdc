// The keys, clicks and taps of a drawn table, and the rules that hold while syntax is hidden.
import { type EditorState, type Extension, Facet, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { command } from "../commands/formatting";
import { copyGuard } from "../structure/copies";
import { fenceCloses } from "../structure/fences";
import { gapGuard } from "../structure/gaps";
import { cellAt, isEmpty, tableAt } from "../structure/grid";
import { strandsWords, tableGuard } from "../structure/guard";
import { headingGuard } from "../structure/headings";
import { htmlGuard } from "../structure/html";
import { labelGuard } from "../structure/labels";
import { listGuard } from "../structure/markers";
import * as move from "../structure/moves";
import { pairGuard } from "../structure/pairs";
import { clamp } from "../structure/plans";
import { tidyOnReplacing } from "../structure/spans";
import { unspacedGuard } from "../structure/unspaced";
import { undoVeto } from "../text/binding";

/** Present while tables are drawn, and not shown as their source. */
export const drawn = Facet.define<true>();

/** Whether rows added at this position would be drawn as part of a table's body. */
export function endsRow(state: EditorState, position: number): boolean {
  const place = state.facet(drawn).length > 0 && cellAt(state, position);
  return Boolean(place && place.row !== 0 && state.doc.lineAt(position).to === position);
}

/** Within a cell whose words wrap, the key does what it does anywhere. */
function vertically(step: 1 | -1): Command {
  const leaveCell = command(move.cellBeside(step));
  return (view) => {
    const { main } = view.state.selection;
    const words = cellAt(view.state, main.head)?.cell.words;
    if (!words) return false;
    const top = (position: number, side: 1 | -1) => view.coordsAtPos(position, side) ?? undefined;
    const here = top(main.head, main.assoc || (main.head === words.from ? 1 : -1));
    const edge = step > 0 ? top(words.to, -1) : top(words.from, 1);
    const wraps = here && edge && (step > 0 ? edge.top >= here.bottom : edge.bottom <= here.top);
    if (!wraps) return leaveCell(view);
    const y = (here.top + here.bottom) / 2 + step * (here.bottom - here.top) * 1.2;
    const anchor = clamp(view.posAtCoords({ x: here.left, y }, false), words);
    view.dispatch({ selection: { anchor }, userEvent: "select", scrollIntoView: true });
    return true;
  };
}

/** The browser finds no text to put the caret in in an empty cell, and its third click takes a row. */
const cellClicks = EditorView.domEventHandlers({
  mousedown({ target, detail, button, shiftKey }, view) {
    const element = target instanceof Element ? target.closest(".md-cell") : null;
    const line = element?.closest(".md-row");
    if (!element || !line || button !== 0 || shiftKey) return false;
    const position = view.posAtDOM(line);
    const table = tableAt(view.state, position);
    const column = [...line.querySelectorAll(".md-cell")].indexOf(element);
    const cell = table?.cells(table.rowOf(view.state.doc.lineAt(position)))[column];
    if (!cell || (detail < 3 && !isEmpty(cell))) return false;
    view.focus();
    view.dispatch({
      selection: { anchor: cell.words.from, head: cell.words.to },
      userEvent: "select.pointer",
    });
    return true;
  },
});

export const cellMoves: Extension = [
  drawn.of(true),
  // Filters run from the last to the first, so that of tables sees what the others made of an edit.
  Prec.high(tableGuard),
  move.caretInWords,
  htmlGuard,
  unspacedGuard,
  gapGuard,
  pairGuard,
  labelGuard,
  listGuard,
  fenceCloses,
  headingGuard,
  tidyOnReplacing,
  copyGuard,
  cellClicks,
  undoVeto.of((state, changes) =>
    strandsWords(state, changes)
      ? "That step was skipped: someone else has written in its cells."
      : undefined,
  ),
  Prec.highest(
    keymap.of([
      { key: "Tab", run: command(move.nextCell), shift: command(move.previousCell) },
      { key: "Enter", run: command(move.cellBelow) },
      { key: "Backspace", run: command(move.removeEmptyRow) },
      { key: "ArrowDown", run: vertically(1) },
      { key: "ArrowUp", run: vertically(-1) },
      {
        key: "Home",
        run: command(move.cellEdge("from")),
        shift: command(move.cellEdge("from", true)),
      },
      { key: "End", run: command(move.cellEdge("to")), shift: command(move.cellEdge("to", true)) },
    ]),
  ),
];
