// Tables stay lines of text, laid out as rows of cells, so they can be edited in place and carry
// cursors, comments and suggestions like any other text.
import type { SyntaxNode } from "@lezer/common";
import { type Cell, RULE, Table } from "../structure/grid";
import { alignmentOf } from "../structure/tables";
import type { Range } from "../text/anchors";
import { directionOf } from "../text/lines";
import type { Canvas } from "./canvas";
import { linesOf } from "./nesting";

/** A pipe shows only when the caret touches it, and padding only up to the caret. */
function drawCell(canvas: Canvas, cell: Cell, classes: string, role: string): void {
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
  canvas.wrap(cell, `md-cell ${classes}${wordy}`, true, role);
}

const ALIGNED = { left: "", center: "is-center", right: "is-end" };

export const columnClasses = (grid: Table) =>
  grid.cells(0).map((_, i) => ALIGNED[alignmentOf(grid, i) ?? "left"]);

export function drawTable(canvas: Canvas, table: SyntaxNode): void {
  const { state } = canvas;
  const head = state.doc.lineAt(table.from);
  const grid = new Table(state, table);
  const rule = grid.line(RULE);
  const classes = columnClasses(grid);
  const rows = linesOf(canvas, table);
  // A table runs one way as a whole, and scrolls sideways when it is wider than the column.
  canvas.block(rows, { class: "md-table-frame", dir: directionOf(head), ...canvas.tabStop }, 1);
  canvas.block(rows, { class: "md-table", role: "table", "aria-rowcount": String(grid.height) }, 0);
  for (const line of canvas.lines(table)) {
    if (line.number === rule.number && canvas.conceal(line, [line])) {
      canvas.line(line, "md-collapsed", { "aria-hidden": "true" });
      continue;
    }
    const row = grid.rowOf(line);
    // Only the rows in view are there, so each says which it is.
    const role = { role: "row", ...(row !== RULE && { "aria-rowindex": String(row + 1) }) };
    canvas.line(line, row === 0 ? "md-row md-head" : "md-row", role);
    for (const [i, cell] of grid.cells(row).entries()) {
      drawCell(canvas, cell, classes[i] ?? "is-extra", row === 0 ? "columnheader" : "cell");
    }
  }
}
