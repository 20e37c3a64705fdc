// Moving through a drawn table: the caret stays in the cells' words, and Tab and Enter add rows.
import { syntaxTree } from "@codemirror/language";
import {
  EditorSelection,
  EditorState,
  type Extension,
  Facet,
  type Line,
  Prec,
  type TransactionSpec,
} from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { command } from "../commands/formatting";
import { type Cell, cellsOf } from "../structure/grid";

interface Place {
  line: Line;
  cells: Cell[];
  column: number;
  /** The line numbers of the table's head and of its last row. */
  first: number;
  last: number;
}

function placeOf(state: EditorState, position: number): Place | undefined {
  const { doc } = state;
  const line = doc.lineAt(position);
  let table: SyntaxNode | null = syntaxTree(state).resolve(line.to, -1);
  while (table && table.name !== "Table") table = table.parent;
  if (!table || !line.text.includes("|")) return undefined;
  const cells = cellsOf(line);
  const column = cells.findIndex(({ to }) => position <= to);
  const [first, last] = [doc.lineAt(table.from).number, doc.lineAt(table.to).number];
  return { line, cells, column, first, last };
}

const drawn = Facet.define<true>();

/** Whether rows added at this position would be drawn as part of a table's body. */
export function endsRow(state: EditorState, position: number): boolean {
  const place = state.facet(drawn).length > 0 && placeOf(state, position);
  return Boolean(place && place.line.to === position && place.line.number > place.first);
}

const caretInWords = EditorState.transactionFilter.of((tr) => {
  if (!tr.selection?.main.empty || tr.docChanged || !tr.isUserEvent("select")) return tr;
  const { head, goalColumn } = tr.selection.main;
  const place = placeOf(tr.startState, head);
  const words = place?.cells[place.column]?.words;
  if (!place || !words || (head >= words.from && head <= words.to)) return tr;
  const { line, cells } = place;
  const sideways = !tr.isUserEvent("select.pointer") && goalColumn === undefined;
  // The ends of the line are where a column is added or a row is removed.
  if (sideways && (head === line.from || head === line.to)) return tr;
  const step = sideways ? head - tr.startState.selection.main.head : 0;
  let target = head < words.from ? words.from : words.to;
  if (step > 0) target = cells.find((cell) => cell.words.from > head)?.words.from ?? line.to;
  if (step < 0) target = cells.findLast((cell) => cell.words.to < head)?.words.to ?? line.from;
  const side = cells.some((cell) => cell.words.from === target) ? 1 : -1;
  return [
    tr,
    {
      selection: EditorSelection.create([
        EditorSelection.cursor(target, side, undefined, goalColumn),
      ]),
    },
  ];
});

function selecting(cell: Cell | undefined): TransactionSpec | undefined {
  return cell && { selection: { anchor: cell.words.from, head: cell.words.to } };
}

/** The cells of the row above or below, past the row of dashes. */
function nextRow(state: EditorState, { line, first, last }: Place, step: 1 | -1): Cell[] {
  const number = line.number + (line.number + step === first + 1 ? 2 * step : step);
  return number < first || number > last ? [] : cellsOf(state.doc.line(number));
}

function newRow(state: EditorState, { first, last }: Place): TransactionSpec {
  const { to, text } = state.doc.line(last);
  const opening = `\n${/^[\s>]*/.exec(text)?.[0]}|`;
  const insert = opening + "  |".repeat(cellsOf(state.doc.line(first)).length);
  return { changes: { from: to, insert }, selection: { anchor: to + opening.length + 1 } };
}

function inTable(plan: (state: EditorState, place: Place) => TransactionSpec | undefined) {
  return command((state) => {
    const place = placeOf(state, state.selection.main.head);
    return place && plan(state, place);
  });
}

const nextCell = inTable(
  (state, place) =>
    selecting(place.cells[place.column + 1] ?? nextRow(state, place, 1)[0]) ?? newRow(state, place),
);

const previousCell = inTable((state, place) =>
  selecting(place.cells[place.column - 1] ?? nextRow(state, place, -1).at(-1)),
);

const cellBelow = inTable((state, place) => {
  const { line, column, last } = place;
  const { head } = state.selection.main;
  // At either end of the line, someone is writing the table's syntax themselves.
  if (head === line.from || head === line.to) return undefined;
  if (line.number === last && /^[\s|]*$/.test(line.text)) {
    const changes = { from: line.from, to: line.to, insert: "\n" };
    return { changes, selection: { anchor: line.from + 1 } };
  }
  const below = nextRow(state, place, 1);
  const cell = below[column] ?? below.at(-1);
  return cell ? { selection: { anchor: cell.words.to } } : newRow(state, place);
});

export const cellMoves: Extension = [
  drawn.of(true),
  caretInWords,
  Prec.highest(
    keymap.of([
      { key: "Tab", run: nextCell, shift: previousCell },
      { key: "Enter", run: cellBelow },
    ]),
  ),
];
