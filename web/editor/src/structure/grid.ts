// Reads a table's rows and cells from its lines of text.
import type { EditorState, Line, Text } from "@codemirror/state";
import type { Range } from "../text/anchors";
import { nodeAt } from "./plans";

/** The cells of a row cover all of its line. Each begins with its pipe. */
export interface Cell extends Range {
  /** Between the pipes. */
  inner: Range;
  /** Without pipes and padding. */
  words: Range;
  /** The pipes at the two ends of a row are optional. */
  opened: boolean;
  closed: boolean;
}

/** The quote marks and indentation that a line begins with. */
export const marginOf = (line: Line) => /^[\s>]*/.exec(line.text)?.[0] ?? "";

/** Whether a line has nothing but its margin. */
export const isBlank = ({ text }: Line) => !/[^\s>]/.test(text);

/** Where a line's text ends, which is before the CR of a CRLF. */
export const endOf = (line: Line) => line.to - Number(line.text.endsWith("\r"));

/** On GitHub any backslash before a pipe escapes it, even one that is escaped itself. */
export const BARE_PIPE = /(?<!\\)\|/g;

export const barePipes = (text: string) => [...text.matchAll(BARE_PIPE)].map(({ index }) => index);

/** A position inside `\|` or `<br>` goes to one side of it, as each is seen as one character. */
export function besideEscape(state: EditorState, position: number, side: -1 | 1): number {
  const start = Math.max(0, position - 5);
  for (const { 0: found, index } of state
    .sliceDoc(start, position + 5)
    .matchAll(/\\\||<br ?\/?>/g)) {
    const [from, to] = [start + index, start + index + found.length];
    if (from < position && position < to) return side < 0 ? from : to;
  }
  return position;
}

export function cellsOf(line: Line, indent = marginOf(line).length): Cell[] {
  const text = line.text.trimEnd();
  const pipes = barePipes(text).filter((index) => index > indent);
  const starts = [0, ...pipes.filter((index) => index < text.length - 1)];
  return starts.map((start, i) => {
    const opening = Math.max(start, indent);
    const opened = text[opening] === "|";
    const inside = opening + Number(opened);
    const padded = line.text.slice(inside, pipes[i] ?? endOf(line) - line.from);
    const size = padded.trim().length;
    const lead = size ? padded.length - padded.trimStart().length : Math.min(1, padded.length);
    const from = line.from + inside;
    return {
      from: line.from + start,
      to: line.from + (starts[i + 1] ?? line.length),
      inner: { from, to: from + padded.length },
      words: { from: from + lead, to: from + lead + size },
      opened,
      closed: i < pipes.length,
    };
  });
}

export const isEmpty = ({ words }: Cell) => words.from === words.to;

/** The row of dashes, which is drawn as no row. */
export const RULE = -1;

/** Rows count from 0 for the head. The range is that of the table's whole lines. */
export class Table implements Range {
  readonly from: number;
  readonly to: number;
  /** The line numbers of the head and of the last row. */
  readonly first: number;
  readonly last: number;
  private indent: number;

  constructor(
    readonly state: EditorState,
    node: Range,
  ) {
    const [head, last] = [state.doc.lineAt(node.from), state.doc.lineAt(node.to)];
    [this.from, this.to, this.first, this.last] = [head.from, last.to, head.number, last.number];
    this.indent = node.from - head.from;
  }

  /** Where the head begins, after any marks of the quote or list item that it is in. */
  get start(): number {
    return this.from + this.indent;
  }

  get height(): number {
    return this.last - this.first;
  }

  get width(): number {
    return this.cells(0).length;
  }

  /** What puts a new row in the same quote or list item. */
  get margin(): string {
    return marginOf(this.line(RULE));
  }

  line(row: number): Line {
    return this.state.doc.line(this.first + (row === RULE ? 1 : row && row + 1));
  }

  rowOf({ number }: Line): number {
    return number === this.first + 1 ? RULE : Math.max(0, number - this.first - 1);
  }

  cells(row: number): Cell[] {
    // The head may share its line with the marker of a list item.
    return cellsOf(this.line(row), row === 0 ? this.indent : undefined);
  }

  /** The same table after changes that left its start alone. */
  within(state: EditorState, to: number): Table {
    return new Table(state, { from: this.start, to });
  }

  /** Every row, and the dashes. */
  get rows(): number[] {
    return Array.from({ length: this.height + 1 }, (_, i) => i - 1);
  }
}

export function tableAt(state: EditorState, position: number): Table | undefined {
  const line = state.doc.lineAt(position);
  const node = line.length ? nodeAt(state, line.to, -1, /^Table$/) : undefined;
  return node && new Table(state, node);
}

export interface Place {
  table: Table;
  row: number;
  column: number;
  cell: Cell;
}

/** The cell that a position is in, or is nearest to on its line. */
export function cellAt(state: EditorState, position: number): Place | undefined {
  const table = tableAt(state, position);
  if (!table) return undefined;
  const row = table.rowOf(state.doc.lineAt(position));
  const cells = table.cells(row);
  const column = cells.findIndex(({ to }) => position <= to);
  const cell = cells[column];
  return cell && { table, row, column, cell };
}

export const linesOf = (doc: Text, first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, i) => doc.line(first + i));

/** The range, less the pipes and padding of the table rows in it. */
export function withoutPipes(state: EditorState, { from, to }: Range): Range[] {
  const { doc } = state;
  if (!doc.sliceString(from, to).includes("|")) return [{ from, to }];
  return linesOf(doc, doc.lineAt(from).number, doc.lineAt(to).number).flatMap((line) => {
    const table = tableAt(state, line.from);
    const row = table?.rowOf(line) ?? RULE;
    const words = row === RULE ? undefined : table?.cells(row).map((cell) => cell.words);
    return (words ?? [line])
      .map((part) => ({ from: Math.max(from, part.from), to: Math.min(to, part.to) }))
      .filter((part) => part.from < part.to);
  });
}
