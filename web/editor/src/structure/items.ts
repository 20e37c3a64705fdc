// Reads list items, and moves one to another depth or marker with all that is under it.
import { type ChangeSpec, countColumn, type EditorState, type Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import type { Range } from "../text/anchors";
import { closest, nodeAt } from "./plans";

const ITEM = /^ListItem$/;

const columnAt = (line: Line, position: number) => countColumn(line.text, 4, position - line.from);

export class Item {
  readonly line: Line;
  readonly mark: Range;
  readonly marker: string;
  /** A task's box with its space, or the empty place for one. */
  readonly box: Range;
  /** The columns of the marker, and of what nests under it. */
  readonly column: number;
  readonly inner: number;
  private quotes: RegExp;

  constructor(
    readonly state: EditorState,
    readonly node: SyntaxNode,
  ) {
    const { from, to } = node.getChild("ListMark") ?? node;
    this.mark = { from, to };
    this.marker = state.sliceDoc(from, to);
    this.line = state.doc.lineAt(from);
    const rest = state.sliceDoc(to, Math.min(this.line.to, to + 16));
    const [, space = "", box = ""] = /^( {1,4}(?=\S)|[ \t]?)(\[[ xX]\] )?/.exec(rest) ?? [];
    this.box = { from: to + space.length, to: to + space.length + box.length };
    this.column = columnAt(this.line, from);
    this.inner = columnAt(this.line, this.box.from) + Number(!space);
    let depth = 0;
    for (let at = node.parent; at; at = at.parent) depth += Number(at.name === "Blockquote");
    this.quotes = new RegExp(`^((?:[ \\t]*> ?){${depth}})[ \\t]*`);
  }

  /** Where its words begin. */
  get words(): number {
    return this.box.to;
  }

  get isTask(): boolean {
    return this.box.from < this.box.to;
  }

  get isOrdered(): boolean {
    return /\d/.test(this.marker);
  }

  /** False for the inner item of `- - a`, which has no indentation of its own to change. */
  get opensLine(): boolean {
    return this.indentOf(this.line)?.to === this.mark.from;
  }

  /** What comes before the marker, as a later line would repeat it. */
  get margin(): string {
    return this.state.sliceDoc(this.line.from, this.mark.from).replace(/[^\s>]/g, " ");
  }

  /** What puts a later line inside it. */
  get innerMargin(): string {
    return this.margin + " ".repeat(this.inner - this.column);
  }

  /** The last line of its first paragraph. */
  get wordsEnd(): Line {
    const first = this.node.getChild("Paragraph") ?? this.node.getChild("Task");
    return first && first.from <= this.line.to ? this.state.doc.lineAt(first.to) : this.line;
  }

  get parent(): Item | undefined {
    const node = this.node.parent?.parent;
    return node?.name === "ListItem" ? new Item(this.state, node) : undefined;
  }

  get siblings(): Item[] {
    return itemsOf(this.state, this.node.parent);
  }

  get followers(): Item[] {
    return this.siblings.filter(({ mark }) => mark.from > this.mark.from);
  }

  get previous(): Item | undefined {
    return this.siblings.findLast(({ mark }) => mark.from < this.mark.from);
  }

  /** The items of the list that it ends with. */
  get children(): Item[] {
    return itemsOf(this.state, this.node.lastChild);
  }

  /** The markers from this one on. A list that is written 1, 1, 1 stays so. */
  counter(first = this.marker): (index: number) => string {
    const [one, two] = this.node.parent?.getChildren("ListItem").slice(0, 2) ?? [];
    const repeats =
      one && two && new Item(this.state, one).marker === new Item(this.state, two).marker;
    return counting(first, repeats ? 0 : 1);
  }

  /** The markers of a new list of its kind. A nested one that began at 2 would be read as words. */
  restart(): (index: number) => string {
    return this.counter(this.marker.replace(/\d+/, "1"));
  }

  private indentOf(line: Line): Range | undefined {
    const [all, quotes = ""] = this.quotes.exec(line.text) ?? [];
    return all === undefined
      ? all
      : { from: line.from + quotes.length, to: line.from + all.length };
  }

  private shifted(line: Line, by: number): ChangeSpec {
    const indent = this.indentOf(line);
    if (!indent || by === 0 || /^\r?$/.test(this.state.sliceDoc(indent.to, line.to))) return [];
    if (by > 0) return { from: indent.to, insert: " ".repeat(by) };
    const width = Math.max(0, columnAt(line, indent.to) + by);
    let from = indent.to;
    while (from > indent.from && columnAt(line, from) > width) from -= 1;
    return { from, to: indent.to, insert: " ".repeat(Math.max(0, width - columnAt(line, from))) };
  }

  /** Shifts its lines after `line`. */
  shiftedAfter(line: Line, by: number): ChangeSpec {
    const { doc } = this.state;
    const count = by ? doc.lineAt(this.node.to).number - line.number : 0;
    return Array.from({ length: count }, (_, i) => this.shifted(doc.line(line.number + 1 + i), by));
  }

  moved(marker: string, column = this.column): ChangeSpec {
    const by = column - this.column;
    return [
      this.shifted(this.line, by),
      marker === this.marker ? [] : { ...this.mark, insert: marker },
      this.shiftedAfter(this.line, by + marker.length - this.marker.length),
    ];
  }
}

export const counting =
  (first: string, step = 1) =>
  (index: number) =>
    first.replace(/\d+/, (digits) =>
      index * step ? String(Number(digits) + index * step) : digits,
    );

const itemsOf = (state: EditorState, list: SyntaxNode | null) =>
  list?.getChildren("ListItem").map((node) => new Item(state, node)) ?? [];

/** The innermost item that a position's line belongs to. */
export function itemAt(state: EditorState, position: number): Item | undefined {
  const line = state.doc.lineAt(position);
  const end = line.from + line.text.trimEnd().length;
  const node = end > line.from ? nodeAt(state, end, -1, ITEM) : undefined;
  return node && new Item(state, node);
}

/** The item whose marker is on that line. A lone dash is none, as it may yet become a rule. */
export function itemOn(state: EditorState, line: Line): Item | undefined {
  if (!/^[\s>]*([-*+]|\d+[.)])[ \t]/.test(line.text)) return undefined;
  const item = itemAt(state, line.to);
  return item?.line.number === line.number ? item : undefined;
}

/** The items of one list that the selection is in, at the deepest level that holds all of it. */
export function selectedItems(state: EditorState): Item[] {
  const { from, to, empty } = state.selection.main;
  const end = empty ? to : to - 1;
  let node = itemAt(state, from)?.node;
  while (node?.parent && node.parent.to < state.doc.lineAt(end).from) {
    const outer = closest(node.parent, ITEM);
    if (!outer) break;
    node = outer;
  }
  const start = node?.from ?? 0;
  const items = itemsOf(state, node?.parent ?? null);
  return items.filter((item) => item.node.from >= start && item.line.from <= end);
}

export const laidOut = (items: Item[], marker: (index: number) => string, column?: number) =>
  items.map((item, i) => item.moved(marker(i), column));

export const isBare = (line: Line) => /^[\s>]*([-*+]|\d+[.)])( \[[ xX]\])? +\r?$/.test(line.text);
