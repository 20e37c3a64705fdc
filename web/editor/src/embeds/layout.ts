// Lays out blocks of HTML. Their words stay text, so they carry carets and marks like any other.
// Tags are hidden, the lines of an element are joined, and a styled span stands for the element.
import type { EditorState, Range as Placed } from "@codemirror/state";
import { Decoration, type WidgetType } from "@codemirror/view";
import {
  BLOCKS,
  type Element,
  elementsOf,
  GRIDS,
  type HtmlBlock,
  type Token,
} from "../markdown/elements";
import { attributesOf, ENTITY, type Tag } from "../markdown/html";
import type { Frame } from "../preview/canvas";
import { imageOf, lookOf, noteOf } from "../preview/html";
import { Break, Glyph } from "../preview/widgets";
import { sourceOf } from "../syntax/source";
import type { Range } from "../text/anchors";

export interface Block extends HtmlBlock {
  /** It is only a closing tag in a paragraph, whose line is drawn as markdown. */
  inline: boolean;
  /** How many list items it lies in. */
  depth: number;
  /** Of a frame that starts in it. */
  rank: number;
}

/** What is drawn, or shows its source, as one: a block, or a table with the markdown in it. */
export interface Unit extends Range {
  /** It always shows its source. */
  tooLong?: boolean;
  /** These count from its start, so a key elsewhere moves only `from` and `to`. */
  parts: {
    tags: Range[];
    visible: Range[];
    /** The markdown in its cells. */
    cells: Range[];
    inner: Placed<Decoration>[];
    outer: Placed<Decoration>[];
  };
}

/** A `details` element. Its body runs from `from` to `to`. */
export interface Fold extends Range {
  /** Where its button goes. */
  button: number;
  open: boolean;
  titled: boolean;
}

export interface Layout {
  units: Unit[];
  folds: Fold[];
  frames: Frame[];
}

/** One line of the view. `first` and `last` are the ends of what can be seen in it. */
interface Row extends Range {
  first: number;
  last: number;
  inline: boolean;
}

const hidden = Decoration.replace({});
const space = Decoration.replace({ widget: new Glyph("", " ") });
const lineBreak = Decoration.replace({ widget: new Break() });
const unsafe = Decoration.mark({ class: "md-tag" });
const around = { inclusiveStart: true, inclusiveEnd: true };
const stray = Decoration.mark({ class: "md-element", ...around });
const PIECES = new RegExp(`[ \\t\\r\\n]+|${ENTITY.source}`, "g");

/**
 * CodeMirror draws only a part of a line this long, and in a table it never settles on which part.
 * It does not count a hidden piece of `LONG_TAG` characters or more.
 */
const LONGEST_LINE = 20_000;
const LONG_TAG = 20;

function within(element: Element | undefined, name: string): Element | undefined {
  return !element || element.name === name ? element : within(element.parent, name);
}

/** One that holds markdown goes around lines. Cells stand side by side, which lines cannot. */
const isFrame = (element: Element) => element.last !== element.first && !within(element, "table");

const inGrid = ({ parent }: Token) => GRIDS.has(parent?.name ?? "");

const isBlockTag = (token?: Token) =>
  !token || (token.tag !== undefined && (!token.tag.name || BLOCKS.has(token.tag.name)));

class Drawer {
  readonly units: Unit[] = [];
  readonly rows: Row[] = [];
  private unit!: Unit;
  private row!: Row;
  private sources = new Map<Element, Tag[]>();

  constructor(private state: EditorState) {}

  /** `table` is the element that was open at the end of the block before, if it lies in a table. */
  add(block: Block, tokens: Token[], table: Element | undefined): void {
    if (table) {
      this.markdown({ from: this.unit.to, to: block.from }, GRIDS.has(table.name));
    } else {
      const parts = { tags: [], visible: [], cells: [], inner: [], outer: [] };
      this.unit = { from: block.from, to: block.to, parts };
      this.units.push(this.unit);
      this.startRow(block.from, block.inline);
    }
    this.unit.to = block.to;
    for (const [i, token] of tokens.entries()) {
      if (token.tag) this.tag(token, token.tag, tokens.length === 1);
      else this.text(block, token, isBlockTag(tokens[i - 1]), isBlockTag(tokens[i + 1]));
    }
    this.row.to = block.to;
  }

  /** Call it when the unit has all its blocks. */
  finish(depth: number): void {
    const { from, to, parts } = this.unit;
    const uncounted = parts.tags.map((tag) => tag.to - tag.from).filter((size) => size >= LONG_TAG);
    this.unit.tooLong = to - from - uncounted.reduce((sum, size) => sum + size, 0) >= LONGEST_LINE;
    for (const row of this.rows.slice(this.rows.findLastIndex((r) => r.from === this.unit.from))) {
      const line = this.state.doc.lineAt(row.from);
      const alone =
        /^[\s>]*$/.test(this.state.sliceDoc(line.from, row.from)) && row.first > row.last;
      const classes = `md-html${depth ? " md-item" : ""}${alone ? " md-collapsed" : ""}`;
      const attributes = { style: `--depth:${depth}` };
      if (!row.inline)
        this.put(Decoration.line({ class: classes, attributes }), line.from, line.from);
    }
  }

  private startRow(from: number, inline = false): void {
    this.row = { from, to: from, first: Infinity, last: -Infinity, inline };
    this.rows.push(this.row);
  }

  private relative({ from, to }: Range): Range {
    return { from: from - this.unit.from, to: to - this.unit.from };
  }

  private put(
    decoration: Decoration,
    from: number,
    to: number,
    layer: "inner" | "outer" = "inner",
  ) {
    this.unit.parts[layer].push(decoration.range(from - this.unit.from, to - this.unit.from));
  }

  private see(range: Range): void {
    this.unit.parts.visible.push(this.relative(range));
    this.row.first = Math.min(this.row.first, range.from);
    this.row.last = range.to;
  }

  private markdown(range: Range, outsideCells: boolean): void {
    const text = this.state.sliceDoc(range.from, range.to);
    if (!/[^\s>]/.test(text)) {
      if (text) this.put(outsideCells ? hidden : space, range.from, range.to);
      return;
    }
    this.see(range);
    this.unit.parts.cells.push(this.relative(range));
    if (outsideCells) this.put(stray, range.from, range.to, "outer");
    for (const { index } of text.matchAll(/\n/g))
      this.put(space, range.from + index, range.from + index + 1);
  }

  private widgetOf(token: Token, tag: Tag, alone: boolean): WidgetType | undefined {
    const picture = within(token.parent, "picture");
    if (tag.name === "source" && picture)
      this.sources.set(picture, [...(this.sources.get(picture) ?? []), tag]);
    if (tag.name === "br") return new Break();
    if (token.opens?.name === "img")
      return imageOf(this.state, tag, picture && this.sources.get(picture));
    if (tag.name || inGrid(token)) return undefined;
    return noteOf(tag, alone);
  }

  private tag(token: Token, tag: Tag, alone: boolean): void {
    const { opens } = token;
    const widget = this.widgetOf(token, tag, alone);
    this.unit.parts.tags.push(this.relative(tag));
    this.put(widget ? Decoration.replace({ widget }) : hidden, tag.from, tag.to);
    const untitled = opens?.name === "details" && !opens.summary && opens.closed;
    if (widget || untitled || /^(hr|summary|table)$/.test(opens?.name ?? "")) this.see(tag);
    if (!opens || widget || isFrame(opens)) return;
    const { tagName, attributes } = lookOf(this.state, tag);
    this.put(Decoration.mark({ tagName, attributes, ...around }), tag.from, opens.to, "outer");
  }

  private text(block: Block, token: Token, afterBlock: boolean, beforeBlock: boolean): void {
    const text = block.html.slice(token.from - block.from, token.to - block.from);
    const [lead, words] = [text.length - text.trimStart().length, text.trim()];
    const { parent } = token;
    const canSplit = !parent || isFrame(parent);
    const kept = within(parent, "pre");
    const shown = { from: token.from + lead, to: token.from + lead + words.length };
    let unseen = Boolean(words);
    const seeWords = () => {
      if (unseen) this.see(shown);
      unseen = false;
    };
    for (const { 0: piece, index } of text.matchAll(PIECES)) {
      const [from, to] = [token.from + index, token.from + index + piece.length];
      if (from >= shown.from) seeWords();
      if (piece.startsWith("&")) {
        const widget = new Glyph("", sourceOf(this.state).entity(piece));
        this.put(Decoration.replace({ widget }), from, to);
        continue;
      }
      if (!piece.includes("\n")) continue;
      if (kept && !isFrame(kept)) {
        for (const { index: at } of piece.matchAll(/\n/g)) {
          const first = from + at <= kept.opener.to + 1 && !piece.slice(0, at).includes(" ");
          this.put(first ? hidden : lineBreak, from + at, from + at + 1);
        }
      } else if (
        canSplit &&
        (kept || (from === token.from && afterBlock) || (to === token.to && beforeBlock))
      ) {
        const end = from + piece.lastIndexOf("\n");
        if (from < end) this.put(hidden, from, end);
        this.row.to = end;
        this.startRow(end + 1);
        if (end + 1 < to && !kept) this.put(hidden, end + 1, to);
      } else {
        this.put(inGrid(token) && !words ? hidden : space, from, to);
      }
    }
    seeWords();
    if (words && inGrid(token)) this.put(stray, shown.from, shown.to, "outer");
    for (const { 0: written, index } of text.matchAll(/<[A-Za-z/!?][^<>]*>/g))
      this.put(unsafe, token.from + index, token.from + index + written.length);
  }
}

/** The last that starts at or before the position. */
export function lastFrom<Item extends Range>(items: Item[], position: number): Item | undefined {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.from ?? 0) <= position) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

/** A frame takes whole lines: those at its ends only if something of it can be seen there. */
function frameOf(state: EditorState, element: Element, rows: Row[]): Frame {
  const { doc } = state;
  const [top, bottom] = [lastFrom(rows, element.from), lastFrom(rows, element.to)];
  const below = top && top.first < element.from && top.last <= element.from;
  const from = below ? doc.lineAt(top.to).to + 1 : doc.lineAt(top?.from ?? element.from).from;
  let to = element.to;
  if (bottom && bottom.to >= to && element.last) {
    const seen = bottom.inline || bottom.first < to;
    to = seen ? bottom.to : doc.lineAt(bottom.from).from - 1;
  }
  return {
    from,
    to,
    attributes: lookOf(state, element.opener).attributes,
    rank: (element.first as Block).rank,
  };
}

/** One that is never closed does not fold, or typing it would hide the rest of the text. */
function foldsOf(elements: Element[]): Fold[] {
  return elements.flatMap((details) => {
    if (details.name !== "details" || !details.closed) return [];
    const { summary } = details;
    const button = (summary ?? details).opener.to;
    const from = summary?.to ?? button;
    const open = attributesOf(details.opener).has("open");
    return from < details.to ? { from, to: details.to, button, open, titled: !!summary } : [];
  });
}

export function layOut(state: EditorState, blocks: Block[]): Layout {
  const { elements, tokens } = elementsOf(blocks);
  const drawer = new Drawer(state);
  let [table, depth]: [Element | undefined, number] = [undefined, 0];
  for (const [i, block] of blocks.entries()) {
    const own = tokens.get(block) ?? [];
    // With no safe tag in it, it is a script or the like, which reads better as it is written.
    if (!table && !own.some(({ tag }) => tag)) continue;
    if (!table) depth = block.depth;
    drawer.add(block, own, table);
    const open = own.at(-1)?.parent;
    const goesOn = (within(open, "table")?.to ?? 0) > block.to && blocks[i + 1];
    table = goesOn ? open : undefined;
    if (!table) drawer.finish(depth);
  }
  const frames = elements.filter(isFrame).map((element) => frameOf(state, element, drawer.rows));
  return {
    units: drawer.units,
    folds: foldsOf(elements),
    frames: frames.filter(({ from, to }) => from < to),
  };
}
