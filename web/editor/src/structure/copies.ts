// A selection begins and ends in words, so one of several lines misses the marks at its two ends.
// What is cut or copied has them, and is the same heading, items or rows wherever it is pasted.
import { EditorState, type Extension, Prec, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Range } from "../text/anchors";
import { barePipes, cellAt, endOf, type Place } from "./grid";
import { wordsOn } from "./headings";
import { type Item, itemOn, laidOut } from "./items";
import { editsOf, instead, isLocalEdit, reshapes, suggests } from "./plans";

/** False for one line, and when suggesting, where the view also holds struck text. */
function isOfLines(state: EditorState): boolean {
  const { from, to } = state.selection.main;
  return to > state.doc.lineAt(from).to && !state.facet(suggests);
}

/** The selection, with the marks of the item, heading or table whose first word it starts at. */
function withMarks(state: EditorState): Range {
  const { from, to } = state.selection.main;
  const table = cellAt(state, from)?.table;
  const [first, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
  if (table) {
    const [start, end] = [table.cells(0)[0], table.cells(table.height - 1).at(-1)];
    if (!start || !end || from > start.words.from || to < end.words.to) return { from, to };
    const edge = endOf(state.doc.lineAt(table.to));
    return { from: Math.min(from, table.start), to: Math.max(to, edge) };
  }
  const words = (line = first) => itemOn(state, line)?.words ?? wordsOn(state, line);
  // The lines of one item's paragraph are only words.
  const item = itemOn(state, first);
  const isBlock = item ? to > item.wordsEnd.to : first.text.startsWith("#");
  if (!isBlock || from > words() || /^\s*>/.test(first.text)) return { from, to };
  return { from: first.from, to: to <= words(last) ? last.from : to };
}

/** Rows with their outer pipes, and with empty cells for those that were not selected. */
function wholeRows(text: string, { table, column }: Place, from: number): string {
  const lines = text.split(/\r?\n/).map((line, index) => {
    if (index) return line.replace(/^[\s>]*\|?/, "");
    // Nothing but the row's first pipe can come before the words of its first cell.
    const start = table.cells(table.rowOf(table.state.doc.lineAt(from)))[0]?.words.from ?? 0;
    return from < start ? line.replace(/^[\s>]*\|?/, "") : `${"  |".repeat(column)} ${line}`;
  });
  if (!lines.at(-1)?.trim()) lines.pop();
  const rows = lines.map((line) => {
    const row = `|${/^(\s|:?-+:?\|)/.test(line) ? "" : " "}${line.trimEnd()}`;
    const closed = /(?<!\\)\|$/.test(row) ? row : `${row} |`;
    return closed + "  |".repeat(Math.max(0, table.width + 1 - barePipes(closed).length));
  });
  return rows.join("\n");
}

const endOfItem = ({ state, node }: Item) => endOf(state.doc.lineAt(node.to));

/** The first of the whole items that are selected in a quote. */
function quotedItem(state: EditorState): Item | undefined {
  const { from, to } = state.selection.main;
  const item = itemOn(state, state.doc.lineAt(from));
  if (!item?.margin.includes(">") || from > item.words || to <= item.wordsEnd.to) return undefined;
  return item.opensLine && [item, ...item.followers].some((one) => endOfItem(one) === to)
    ? item
    : undefined;
}

function completed(text: string, state: EditorState): string {
  if (!isOfLines(state)) return text;
  const { main } = state.selection;
  const place = cellAt(state, main.from);
  if (place && main.to <= place.table.to) return wholeRows(text, place, main.from);
  const quoted = quotedItem(state);
  if (quoted) {
    const quotes = new RegExp(`^([ \\t]*> ?){${quoted.margin.split(">").length - 1}}`, "gm");
    return (state.sliceDoc(quoted.line.from, main.from) + text).replace(quotes, "");
  }
  const { from, to } = withMarks(state);
  const words = to < main.to ? text.slice(0, text.lastIndexOf("\n") + 1) : text;
  return state.sliceDoc(from, main.from) + words;
}

/** Takes out the rows whose words are all selected. A paste at the caret puts them back. */
function withoutRows(state: EditorState): TransactionSpec | undefined {
  const { from, to } = state.selection.main;
  const [start, end] = [cellAt(state, from), cellAt(state, to)];
  if (!start || !end || start.row < 1 || start.table.from !== end.table.from) return undefined;
  const { table } = start;
  const edge = (row: number, index: 0 | -1) => table.cells(row).at(index)?.words ?? { from, to };
  const stopsShort = end.row > start.row && to <= edge(end.row, 0).from;
  if (from > edge(start.row, 0).from || (!stopsShort && to < edge(end.row, -1).to))
    return undefined;
  return {
    changes: {
      from: table.line(start.row).from - 1,
      to: table.line(end.row - Number(stopsShort)).to,
    },
    selection: { anchor: edge(start.row - 1, -1).to },
  };
}

/** The same for the items of a list. */
function withoutItems(state: EditorState, { from, to }: Range): TransactionSpec | undefined {
  const first = itemOn(state, state.doc.lineAt(from));
  const last =
    first?.line.from === from &&
    first.opensLine &&
    [first, ...first.followers].find((item) => endOfItem(item) === to);
  if (!first || !last) return undefined;
  const [{ previous }, [next]] = [first, last.followers];
  if (next) {
    // The next item takes the first one's number, and those after it follow.
    const changes = state.changes([
      { from, to: next.line.from },
      laidOut(last.followers, first.counter()),
    ]);
    return { changes, selection: { anchor: changes.mapPos(next.words, 1) } };
  }
  const start = previous
    ? endOfItem(previous)
    : first.margin.includes(">")
      ? first.mark.from
      : from;
  return { changes: { from: start, to }, selection: { anchor: start } };
}

const cutsMarks = EditorState.transactionFilter.of((tr) => {
  const state = tr.startState;
  if (!isLocalEdit(tr) || !tr.isUserEvent("delete.cut")) return tr;
  const { from, to } = state.selection.main;
  // The words of one cell are only words, even in a table of one column.
  const ofCells =
    cellAt(state, from)?.column !== cellAt(state, to)?.column && !state.facet(suggests);
  const rows =
    (isOfLines(state) || ofCells || tr.isUserEvent("delete.cut.drag")) && withoutRows(state);
  const quoted = quotedItem(state);
  const items = quoted ? { from: quoted.line.from, to } : withMarks(state);
  const whole = rows || (isOfLines(state) && withoutItems(state, items));
  if (whole) return instead(tr, { ...whole, annotations: reshapes.of(true) });
  if (!isOfLines(state)) return tr;
  const [edit, range] = [editsOf(tr.changes)[0], withMarks(state)];
  if (edit?.from === range.from && edit.to === range.to) return tr;
  return instead(tr, { changes: range, selection: { anchor: range.from } });
});

export const copyGuard: Extension = [
  cutsMarks,
  Prec.high(EditorView.clipboardOutputFilter.of(completed)),
];
