// The one rule that keeps a drawn table whole: an edit made here reaches only the words of cells,
// whichever key, paste, drop or command it comes from. A table goes only when all of it is selected.
import {
  ChangeSet,
  type ChangeSpec,
  EditorSelection,
  EditorState,
  type Line,
  type Text,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import type { Range } from "../text/anchors";
import { draftsAt } from "../text/draft";
import {
  barePipes,
  besideEscape,
  cellAt,
  cellsOf,
  endOf,
  isEmpty,
  marginOf,
  type Place,
  RULE,
  type Table,
  tableAt,
} from "./grid";
import { clamp, type Edit, editsOf, instead, isLocalEdit, refusal, suggests, trial } from "./plans";
import { oneLine, widened } from "./tables";

/** A list or a quote moves its table by the margin of each line, and by a gap under the last. */
function movesWhole(table: Table, line: Line, { from, to, insert }: Edit): boolean {
  const before = table.state.sliceDoc(from < table.to ? line.from : from, to);
  return to < table.start || !/[^\s>]/.test(before + insert);
}

/** What a transaction's edits come to. */
class Confined {
  readonly edits: Edit[] = [];
  /** The cells whose words change, by where they begin. */
  readonly cells = new Map<number, Place>();
  /** The tables in or next to the edits that must still be there afterwards. */
  readonly tables = new Map<number, Table>();

  constructor(
    private state: EditorState,
    private isCommand: boolean,
  ) {}

  add(edit: Edit, isOneOfMany: boolean): void {
    const { state } = this;
    const spared = (position: number) => {
      const table = position >= 0 && position <= state.doc.length && tableAt(state, position);
      if (!table || (edit.from <= table.start && edit.to >= endOf(state.doc.lineAt(table.to)))) {
        return undefined;
      }
      this.tables.set(table.from, table);
      return table;
    };
    const [first, last] = [state.doc.lineAt(edit.from), state.doc.lineAt(edit.to)];
    const start = spared(edit.from);
    if (start && edit.to <= start.to) {
      if (isOneOfMany && movesWhole(start, first, edit)) this.edits.push(edit);
      else this.inTable(start, edit);
      return;
    }
    const end = first.number === last.number ? undefined : spared(edit.to);
    spared(first.from - 1);
    spared(last.to + 1);
    if (start) this.inTable(start, edit);
    const [from, to] = [start ? start.to + 1 : edit.from, end ? end.from - 1 : edit.to];
    if (from <= to) this.edits.push({ from, to, insert: start ? "" : edit.insert });
    if (end) this.inTable(end, { ...edit, insert: "" });
  }

  private inTable(table: Table, edit: Edit): void {
    const { doc } = this.state;
    const [first, last] = [doc.lineAt(clamp(edit.from, table)), doc.lineAt(clamp(edit.to, table))];
    if (this.isHandwritten(table, first, edit)) {
      // Until it has a row, a table is only a line of dashes that someone is still typing.
      if (table.height === 1 && !this.isCommand) this.tables.delete(table.from);
      this.edits.push(edit);
      return;
    }
    let { insert } = edit;
    if (insert && table.rowOf(first) === RULE) {
      this.inCell(cellAt(this.state, first.from - 1), { from: first.from, to: first.from, insert });
      insert = "";
    }
    for (let number = first.number; number <= last.number; number++) {
      const line = doc.line(number);
      const row = table.rowOf(line);
      if (row === RULE) continue;
      const cells = table.cells(row);
      if (row > 0 && edit.from < line.from && edit.to >= (cells.at(-1)?.words.to ?? 0)) {
        this.edits.push({ from: line.from - 1, to: line.to, insert: "" });
        continue;
      }
      for (const [column, cell] of cells.entries()) {
        if (cell.to < edit.from || (cell.from >= edit.to && column > 0)) continue;
        this.inCell({ table, row, column, cell }, { ...edit, insert });
        insert = "";
      }
    }
  }

  /** The caret gets onto the dashes, or past a row's last pipe, only by typing them. */
  private isHandwritten(table: Table, line: Line, { from, to, insert }: Edit): boolean {
    const { head, empty } = this.state.selection.main;
    if (!empty || head < from || head > to || from < line.from || to > line.to) return false;
    const row = table.rowOf(line);
    if (row === RULE) return true;
    if (row === 0 || from !== endOf(line)) return false;
    const cells = table.cells(row);
    const closed = cells.at(-1)?.closed;
    if (insert.includes("\n")) return Boolean(closed) && insert[0] === "\n" && to >= table.to - 1;
    if (!closed) return insert === "|" && Boolean(cells[0]?.opened) && !/\\\r?$/.test(line.text);
    return cells.length < table.width && !/[|\\]/.test(insert);
  }

  private inCell(place: Place | undefined, edit: Edit): void {
    if (!place) return;
    const { state } = this;
    const { words, inner } = place.cell;
    // Spaces that were just typed after the words are not padding yet.
    const caret = state.selection.main.to;
    const open = { ...words, to: caret > words.to && caret <= inner.to ? caret : words.to };
    let [from, to] = [clamp(edit.from, open), clamp(edit.to, open)];
    // Shift+Enter brings the row's indentation along, and a copied line its line break.
    const isBreak = /^\n\s*$/.test(edit.insert);
    const insert = oneLine(isBreak ? "\n" : edit.insert.replace(/^\n+|\n+$/g, ""));
    if (from === to && !insert) return;
    [from, to] = [besideEscape(state, from, from < to ? -1 : 1), besideEscape(state, to, 1)];
    if (!insert && this.skipsOut(open, { from, to })) return;
    this.edits.push({ from, to, insert });
    this.cells.set(inner.from, place);
  }

  /** When suggesting, deleting struck text takes the character beyond it, which may be a pipe. */
  private skipsOut(words: Range, { from, to }: Range): boolean {
    const draft = draftsAt(this.state, { from, to }).find(({ mid }) => to <= mid);
    const { empty, head } = this.state.selection.main;
    if (!draft || !empty || from < draft.from) return false;
    return head === to ? draft.from <= words.from : draft.mid === draft.to && draft.to >= words.to;
  }
}

/** Insertions into the edited text. The caret stays after those in `before`, and before the rest. */
interface Repairs {
  before: ChangeSpec[];
  after: ChangeSpec[];
}

function repairCell({ cell }: Place, changes: ChangeSet, doc: Text, repairs: Repairs): void {
  const [from, to] = [changes.mapPos(cell.inner.from, -1), changes.mapPos(cell.inner.to, 1)];
  const text = doc.sliceString(from, to);
  for (const at of barePipes(text)) repairs.after.push({ from: from + at, insert: "\\" });
  if (cell.closed && text.endsWith("\\")) repairs.after.push({ from: to, insert: " " });
  const emptied = !text.trim() && !isEmpty(cell);
  if (!cell.closed && (emptied || text.endsWith("\\")))
    repairs.after.push({ from: to, insert: " |" });
  // With no pipe before them, such words could begin a list, a heading or the next cell.
  if (!cell.opened && /^([^\p{L}\p{N}]|\d+[.)]|$)/u.test(text)) {
    repairs.before.push({ from, insert: "| " });
  }
}

/** Text directly under a table is read as its rows, and a list directly above takes in its head. */
function repairGaps(
  table: Table,
  tr: Transaction,
  changes: ChangeSet,
  doc: Text,
  repairs: Repairs,
) {
  const head = doc.lineAt(changes.mapPos(table.from, 1));
  const last = doc.lineAt(changes.mapPos(table.to, -1));
  const quotes = marginOf(last).split(">").length;
  const isBlank = (text: string) => /^[\s>]*$/.test(text) && text.split(">").length <= quotes;
  const beside = (text: Text, number: number) =>
    number >= 1 && number <= text.lines ? text.line(number).text : "";
  const above = beside(table.state.doc, table.first - 1);
  const below = beside(table.state.doc, table.last + 1);
  if (isBlank(above) && !isBlank(beside(doc, head.number - 1))) {
    repairs.after.push({ from: head.from - 1, insert: `\n${above}` });
  }
  const next = beside(doc, last.number + 1);
  if (!isBlank(below) || isBlank(next)) return;
  if (!tr.isUserEvent("input.type") || !/^[\s>]*\|\s*$/.test(next)) {
    repairs.before.push({ from: last.to + 1, insert: `${below}\n` });
  } else if (!isBlank(beside(doc, last.number + 2))) {
    // A typed pipe begins a row, and then the gap goes under that.
    repairs.after.push({ from: last.to + 1 + next.length, insert: `\n${below}` });
  }
}

function survives(table: Table, changes: ChangeSet, after: EditorState): boolean {
  const now = tableAt(after, changes.mapPos(table.line(0).to, -1));
  if (!now || now.width < table.width || now.from > changes.mapPos(table.start, 1)) return false;
  const { number } = after.doc.lineAt(changes.mapPos(table.to, -1));
  const handwritten = now.last === number + 1 && cellsOf(after.doc.line(now.last))[0]?.opened;
  return now.last === number || Boolean(handwritten);
}

/** Where a key that deletes nothing leaves the caret: in its cell, or one step on over the gap. */
function steppedOver(state: EditorState, { from, to }: Range): TransactionSpec {
  const { head, empty } = state.selection.main;
  const target = !empty || tableAt(state, head) ? head : head === to ? from : to;
  const words = cellAt(state, target)?.cell.words;
  return { selection: { anchor: words ? clamp(target, words) : target }, scrollIntoView: true };
}

function hold(tr: Transaction): Transaction | TransactionSpec {
  if (!isLocalEdit(tr)) return tr;
  const state = tr.startState;
  const given = editsOf(tr.changes);
  const confined = new Confined(state, tr.isUserEvent("input.format"));
  for (const edit of given) confined.add(edit, given.length > 1);
  const { edits, cells, tables } = confined;
  const [first] = given;
  if (!first || tables.size === 0) return tr;

  const same = JSON.stringify(edits) === JSON.stringify(given);
  let changes = same ? tr.changes : state.changes(edits);
  const doc = same ? tr.newDoc : changes.apply(state.doc);
  const repairs: Repairs = { before: [], after: [] };
  for (const place of cells.values()) repairCell(place, changes, doc, repairs);
  for (const table of tables.values()) repairGaps(table, tr, changes, doc, repairs);
  const beyond = [...cells.values()].filter(({ table, column }) => column >= table.width);
  const repaired = repairs.before.length + repairs.after.length + beyond.length > 0;
  // Most keys end here, with no more parsing than they would have had.
  if (same && !repaired && cells.size > 0 && given.length === 1) return tr;

  const caret = edits[0] && edits[0].from + edits[0].insert.length;
  let selection = same ? tr.newSelection : state.selection.map(changes);
  const replaces =
    given.length === 1 || (tr.newSelection.main.empty && !state.selection.main.empty);
  if (!same && replaces && caret !== undefined) selection = EditorSelection.single(caret);
  const then = (more: ChangeSet, side: -1 | 1) => {
    selection = selection.map(more, side);
    changes = changes.compose(more);
  };
  const after = ChangeSet.of(repairs.after, doc.length, "\n");
  then(after, -1);
  then(ChangeSet.of(repairs.before, doc.length, "\n").map(after, true), 1);
  const suggesting = state.facet(suggests);
  const widest = beyond.sort((a, b) => b.column - a.column)[0];
  if (widest && first.insert) {
    if (suggesting)
      return refusal("This cell is beyond the table's columns, so it is not exported.");
    then(state.changes(widened(widest.table, widest.column + 1)).map(changes), -1);
  }

  const result = same && !repaired ? tr.state : trial(state, changes);
  if (result.doc.eq(state.doc) && !first.insert) return steppedOver(state, first);
  if (![...tables.values()].every((table) => survives(table, changes, result))) {
    return refusal("That would break the table. Its markdown source can still be edited.");
  }
  if (same && !repaired) return tr;
  if (!suggesting || edits.length === given.length) return instead(tr, { changes, selection });
  // One draft would strike the pipes between the cells too.
  return first.insert
    ? refusal("Suggest new words for one cell at a time.")
    : { changes, userEvent: "input.scattered" };
}

export const tableGuard = EditorState.transactionFilter.of(hold);

/** Whether taking back some changes would strand words that someone has since put in their cell. */
export function strandsWords(state: EditorState, changes: ChangeSet): boolean {
  const goes = (position: number) =>
    changes.mapPos(position, 1) >= changes.mapPos(position + 1, -1);
  return editsOf(changes).some(({ from, to }) => {
    const place = from < to && cellAt(state, to);
    if (!place || place.row === RULE) return false;
    const { words, inner, closed } = place.cell;
    // This deletion stops short of the last word, and another takes the pipe after it.
    return closed && from < words.from && to < words.to && goes(inner.to);
  });
}
