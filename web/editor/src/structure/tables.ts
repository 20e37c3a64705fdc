// Edits to a table's shape. Each touches only the pipes and cells that it adds or removes.
import type { ChangeSpec, EditorState, TransactionSpec } from "@codemirror/state";
import { BARE_PIPE, type Cell, cellAt, endOf, type Place, RULE, type Table } from "./grid";
import { type Plan, refusal, reshapes, suggests, trial } from "./plans";

export type Alignment = "left" | "center" | "right";

const blank = (row: number) => (row === RULE ? " --- |" : "  |");
const emptyRow = (table: Table, width: number) => `\n${table.margin}|${blank(0).repeat(width)}`;

/** Adds empty cells to a row that has fewer than `width`. */
function padded(table: Table, row: number, width: number): ChangeSpec {
  const cells = table.cells(row);
  const last = cells.at(-1);
  if (!last || cells.length >= width) return [];
  const insert = (last.closed ? "" : " |") + blank(row).repeat(width - cells.length);
  return { from: last.inner.to + Number(last.closed), insert };
}

/** A table has as many columns as its head, and GitHub shows no cell beyond them. */
export const widened = (table: Table, width: number): ChangeSpec =>
  [0, RULE].map((row) => padded(table, row, width));

/** Makes the changes, and leaves the caret at the end of a cell of the table that results. */
function reshaped(table: Table, specs: ChangeSpec, row: number, column: number): TransactionSpec {
  const changes = table.state.changes(specs);
  const after = cellAt(trial(table.state, changes), table.from)?.table;
  if (!after) return refusal("That would break this table. Change it in the markdown source.");
  const cells = after.cells(Math.min(row, after.height - 1));
  const anchor = (cells[column] ?? cells.at(-1))?.words.to ?? table.from;
  return { changes, selection: { anchor }, annotations: reshapes.of(true) };
}

/** Selects a cell's words, or goes to their end. A cell or a last row that is missing is added. */
export function goToCell(table: Table, row: number, column: number, select = false) {
  if (row === table.height) return rowAfter(table, row - 1, 0);
  const words = table.cells(row)[column]?.words;
  if (!words) return reshaped(table, padded(table, row, column + 1), row, column);
  return { selection: { anchor: select ? words.from : words.to, head: words.to } };
}

function rowAfter(table: Table, row: number, column: number): TransactionSpec {
  const line = table.line(row || RULE);
  // After a CR, the new line needs one of its own.
  const insert = emptyRow(table, table.width) + table.state.sliceDoc(endOf(line), line.to);
  return reshaped(table, { from: line.to, insert }, row + 1, column);
}

export function inCell(plan: (place: Place) => TransactionSpec | undefined): Plan {
  return (state) => {
    const place = cellAt(state, state.selection.main.head);
    return place && plan({ ...place, row: Math.max(0, place.row) });
  };
}

/** One suggestion is one stretch of text, and a column is a piece of every line. */
const inColumn = (plan: (place: Place) => TransactionSpec) =>
  inCell((place) =>
    place.table.state.facet(suggests)
      ? refusal("A column cannot be added or removed as a suggestion. Ask for it in a comment.")
      : plan(place),
  );

export const addRowBelow = inCell(({ table, row, column }) => rowAfter(table, row, column));

export const addRowAbove = inCell(({ table, row, column }) =>
  row ? rowAfter(table, row - 1, column) : refusal("No row can go above a table's head."),
);

export const removeTable = inCell(({ table }) => {
  const { start } = table;
  return {
    changes: { from: start, to: endOf(table.line(table.height - 1 || RULE)) },
    selection: { anchor: start },
    annotations: reshapes.of(true),
  };
});

export const removeRow = inCell(({ table, row, column }) => {
  if (row === 0) return refusal("A table needs its head. Delete the table, or retype the head.");
  const { from, to } = table.line(row);
  return reshaped(table, { from: from - 1, to }, row, column);
});

function addColumn(side: 0 | 1): Plan {
  return inColumn(({ table, row, column }) => {
    const at = Math.min(column + side, table.width);
    const changes = table.rows.map((each) => {
      const cell = table.cells(each)[at];
      if (!cell) return padded(table, each, at + 1);
      return { from: cell.inner.from, insert: cell.opened ? blank(each) : `|${blank(each)} ` };
    });
    return reshaped(table, changes, row, at);
  });
}

export const addColumnBefore = addColumn(0);
export const addColumnAfter = addColumn(1);

function withoutCell(cells: Cell[], column: number): ChangeSpec {
  const [cell, last] = [cells[column], cells.at(-1)];
  if (!cell || !last) return [];
  const { from, to } = cell.inner;
  if (cells.length === 1) return rewritten(cell, "");
  // With one column left, only the pipes around it say that it is a table.
  const closing = cell !== last && !last.closed && cells.length === 2;
  return [
    { from, to: to + Number(cell.opened && cell.closed) },
    closing ? { from: last.inner.to, insert: " |" } : [],
  ];
}

export const removeColumn = inColumn(({ table, row, column }) => {
  if (table.width === 1 && column === 0) return removeTable(table.state) ?? {};
  const changes = table.rows.map((each) => withoutCell(table.cells(each), column));
  return reshaped(table, changes, row, column);
});

export function alignmentOf(table: Table, column: number): Alignment | undefined {
  const words = table.cells(RULE)[column]?.words;
  const dashes = words ? table.state.sliceDoc(words.from, words.to) : "";
  if (dashes.endsWith(":")) return dashes.startsWith(":") ? "center" : "right";
  return dashes.startsWith(":") ? "left" : undefined;
}

export const alignColumn = (alignment: Alignment) =>
  inCell(({ table, column }) => {
    const words = table.cells(RULE)[column]?.words;
    if (!words || alignmentOf(table, column) === alignment) return {};
    const [left, right] = [alignment === "right" ? "" : ":", alignment === "left" ? "" : ":"];
    // The same width keeps the source's columns lined up.
    const dashes = "-".repeat(Math.max(1, words.to - words.from - left.length - right.length));
    return {
      changes: { ...words, insert: left + dashes + right },
      annotations: reshapes.of(true),
      // As an open draft, the old dashes and the new would stand side by side and be no rule.
      userEvent: "input.scattered",
    };
  });

export const oneLine = (text: string) => text.replace(/\r?\n/g, "<br>");

/** Inline markdown as a cell can hold it. */
function cellText(markdown: string): string {
  return oneLine(markdown.trim()).replace(BARE_PIPE, "\\|");
}

function rewritten(cell: Cell, text: string): ChangeSpec {
  const { words, inner, opened, closed } = cell;
  const space = text.endsWith("\\") && words.to === inner.to ? " " : "";
  return [
    opened ? [] : { from: inner.from, insert: "| " },
    { ...words, insert: text + space },
    closed ? [] : { from: inner.to, insert: " |" },
  ];
}

/**
 * Writes a grid of inline markdown over the cells from the one at `position`, and adds the rows and
 * columns that it needs. Undefined outside a table.
 */
export function fillCells(
  state: EditorState,
  position: number,
  grid: string[][],
): TransactionSpec | undefined {
  const place = cellAt(state, position);
  if (!place) return undefined;
  const { table, column } = place;
  const row = Math.max(0, place.row);
  const width = grid.reduce((most, { length }) => Math.max(most, column + length), table.width);
  if (state.facet(suggests) && width > table.width) {
    return refusal("That needs more columns, which cannot be added as a suggestion.");
  }
  const grown = table.rows.map((each) =>
    width > table.width || (each >= row && each < row + grid.length)
      ? padded(table, each, width)
      : [],
  );
  const rows = emptyRow(table, width).repeat(Math.max(0, row + grid.length - table.height));
  const room = state.changes(grown);
  const added = room.compose(
    trial(state, room).changes({ from: room.mapPos(table.to, 1), insert: rows }),
  );
  // The lines are known, so a table too long to be parsed at once is filled all the same.
  const roomy = table.within(trial(state, added), added.mapPos(table.to, 1));
  const texts = grid.map((values, i) => {
    const cells = roomy.cells(row + i).slice(column);
    return values.map((value, j) => {
      const [cell, text] = [cells[j], cellText(value)];
      if (!cell || roomy.state.sliceDoc(cell.words.from, cell.words.to) === text) return [];
      return rewritten(cell, text);
    });
  });
  const filled = roomy.state.changes(texts);
  const end = roomy.cells(row + Math.max(0, grid.length - 1))[
    column + Math.max(1, grid.at(-1)?.length ?? 0) - 1
  ];
  return {
    changes: added.compose(filled),
    selection: { anchor: filled.mapPos(end?.words.to ?? position, 1) },
    annotations: reshapes.of(true),
  };
}
