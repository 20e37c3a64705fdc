// Tables stay lines of text, laid out as rows of cells, so they can be edited in place and carry
// cursors, comments and suggestions like any other text.
import type { SyntaxNode } from "@lezer/common";
import { type Cell, RULE, Table } from "../structure/grid";
import { alignmentOf } from "../structure/tables";
import type { Range } from "../text/anchors";
import { directionOf } from "../text/lines";
import type { Canvas } from "./canvas";

/** A pipe shows only when the caret touches it, and padding only up to the caret. */
function drawCell(canvas: Canvas, cell: Cell, classes: string): void {
  const { words } = cell;
  const caret = canvas.caret ?? -1;
  const lead = { from: cell.from, to: words.from };
  const trail = { from: caret >= words.to && caret <= cell.to ? caret : words.to, to: cell.to };
  const touched = (piece: Range) =>
    caret >= piece.from &&
    caret <= piece.to &&
    canvas.state.sliceDoc(Math.max(piece.from, caret - 1), Math.min(piece.to, caret + 1)).trim();
  const blank = words.from === words.to;
  for (const piece of [lead, trail]) {
    const shown = touched(piece) && !(blank && caret === words.from);
    if (!shown && !canvas.isExposed([piece])) canvas.replace(piece);
  }
  const wordy = words.to - words.from > 30 ? " is-wordy" : "";
  // Unless it takes in its end, an empty cell is not drawn and its neighbour takes its place.
  canvas.wrap(cell, `md-cell ${classes}${wordy}`, true);
}

const ALIGNED = { left: "", center: "is-center", right: "is-end" };

export function drawTable(canvas: Canvas, table: SyntaxNode): void {
  const { state } = canvas;
  const head = state.doc.lineAt(table.from);
  const grid = new Table(state, table);
  const rule = grid.line(RULE);
  const classes = grid.cells(0).map((_, i) => ALIGNED[alignmentOf(grid, i) ?? "left"]);
  // With its last line break, so that a suggested row at the end is inside it. That takes in an
  // empty line below too, where CodeMirror would read a typed letter as replacing the line break.
  const end = canvas.caret === table.to + 1 ? table.to : Math.min(table.to + 1, state.doc.length);
  const rows = { from: head.from, to: end };
  // A table runs one way as a whole, and scrolls sideways when it is wider than the column.
  canvas.block(rows, { class: "md-table-frame", dir: directionOf(head) }, 1);
  canvas.block(rows, { class: "md-table" }, 0);
  for (const line of canvas.lines(table)) {
    if (line.number === rule.number && canvas.conceal(line, [line])) {
      canvas.line(line, "md-collapsed");
      continue;
    }
    canvas.line(line, line.number === head.number ? "md-row md-head" : "md-row");
    for (const [i, cell] of grid.cells(grid.rowOf(line)).entries()) {
      drawCell(canvas, cell, classes[i] ?? "is-extra");
    }
  }
}
