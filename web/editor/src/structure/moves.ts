// Moving through a drawn table. The caret stays in the words of cells, and Tab and Enter add rows.
import { EditorSelection, EditorState, type TransactionSpec } from "@codemirror/state";
import { besideEscape, cellAt, endOf, isEmpty, type Place, RULE, type Table } from "./grid";
import { clamp, type Plan, reshapes } from "./plans";
import { goToCell, inCell, removeRow } from "./tables";

/** The line above or below the table, if there is one. */
function outside(table: Table, step: number): number | undefined {
  const { doc } = table.state;
  const position = step < 0 ? table.from - 1 : table.to + 1;
  return position >= 0 && position <= doc.length ? endOf(doc.lineAt(position)) : undefined;
}

function stepFrom({ table, row, column }: Place, step: 1 | -1): number | undefined {
  const inTable = row + step >= 0 && row + step < table.height;
  const cell =
    table.cells(row)[column + step] ?? (inTable && table.cells(row + step).at(step > 0 ? 0 : -1));
  if (cell) return step > 0 ? cell.words.from : cell.words.to;
  const position = outside(table, step);
  return step > 0 && position !== undefined ? table.to + 1 : position;
}

export const caretInWords = EditorState.transactionFilter.of((tr) => {
  if (!tr.selection?.main.empty || tr.docChanged || !tr.isUserEvent("select")) return tr;
  const state = tr.startState;
  const { head, goalColumn } = tr.selection.main;
  const place = cellAt(state, head);
  if (!place) return tr;
  const { table, row, column, cell } = place;
  const was = state.selection.main;
  if (row !== RULE && head === clamp(head, cell.words)) {
    const anchor = besideEscape(state, head, head < was.head ? -1 : 1);
    return anchor === head ? tr : [tr, { selection: { anchor } }];
  }
  const words = row === RULE ? (table.cells(0)[column] ?? cell).words : cell.words;
  let target = clamp(head, words);
  const origin = cellAt(state, was.head);
  const sideways = was.empty && !tr.isUserEvent("select.pointer") && goalColumn === undefined;
  if (sideways && origin?.row === row && origin.table.from === table.from && row !== RULE) {
    const { from, to } = origin.cell.words;
    if (head > was.head && was.head >= to) target = stepFrom(origin, 1) ?? to;
    if (head < was.head && was.head <= from) target = stepFrom(origin, -1) ?? from;
  }
  const side = cellAt(state, target)?.cell.words.from === target ? 1 : -1;
  const cursor = EditorSelection.cursor(target, side, undefined, goalColumn);
  return [tr, { selection: EditorSelection.create([cursor]) }];
});

export const nextCell = inCell(({ table, row, column }) =>
  column + 1 < table.width
    ? goToCell(table, row, column + 1, true)
    : goToCell(table, row + 1, 0, true),
);

export const previousCell = inCell(({ table, row, column }) => {
  if (column > 0) return goToCell(table, row, column - 1, true);
  return row > 0 ? goToCell(table, row - 1, table.cells(row - 1).length - 1, true) : undefined;
});

/** Up and Down keep the column, and add nothing. */
export const cellBeside = (step: 1 | -1): Plan =>
  inCell(({ table, row, column, cell }) => {
    if (row + step < 0 || row + step === table.height) {
      return {
        selection: { anchor: outside(table, step) ?? cell.words[step < 0 ? "from" : "to"] },
      };
    }
    return goToCell(table, row + step, Math.min(column, table.cells(row + step).length - 1));
  });

export const cellEdge = (edge: "from" | "to", extend = false): Plan =>
  inCell(({ table, cell }) => {
    const head = edge === "to" && !cell.closed ? cell.inner.to : cell.words[edge];
    return { selection: { anchor: extend ? table.state.selection.main.anchor : head, head } };
  });

function leave(table: Table): TransactionSpec {
  const line = table.line(table.height - 1);
  const insert = `${table.margin.trimEnd()}\n${table.margin}`;
  const more = /[^\s>]/.test(table.state.doc.lineAt(outside(table, 1) ?? line.to).text);
  const gap = more && outside(table, 1) !== undefined ? `\n${table.margin.trimEnd()}` : "";
  return {
    changes: { from: line.from, to: endOf(line), insert: insert + gap },
    selection: { anchor: line.from + insert.length },
    annotations: reshapes.of(true),
  };
}

export const cellBelow = inCell(({ table, row, column, cell }) => {
  const { head, empty } = table.state.selection.main;
  const isLast = row === table.height - 1;
  // Past the last pipe, someone is writing the table's syntax themselves.
  if (isLast && empty && head > cell.inner.to) return undefined;
  if (isLast && empty && table.rowOf(table.state.doc.lineAt(head)) === RULE) return undefined;
  if (isLast && row > 0 && table.cells(row).every(isEmpty)) return leave(table);
  // There is no other way to get above a table that opens the document.
  if (
    table.start === 0 &&
    empty &&
    row + column === 0 &&
    head === cell.words.from &&
    !isEmpty(cell)
  ) {
    return {
      changes: { from: 0, insert: "\n\n" },
      selection: { anchor: 0 },
      annotations: reshapes.of(true),
    };
  }
  return goToCell(table, row + 1, column);
});

/** Backspace at the start of an empty row. */
export const removeEmptyRow = inCell(({ table, row, column }) => {
  const applies = row > 0 && column === 0 && table.state.selection.main.empty;
  return applies && table.cells(row).every(isEmpty) ? removeRow(table.state) : undefined;
});
