// Which elements the blocks of HTML in a text make. An element may hold the markdown between them.
import { markup, type Tag } from "./html";

export interface HtmlBlock {
  from: number;
  to: number;
  html: string;
  /** The end of the quote or item that it lies in, or of the text. */
  limit: number;
}

export interface Element {
  name: string;
  opener: Tag;
  closer?: Tag;
  parent: Element | undefined;
  from: number;
  to: number;
  /** The blocks in which it starts and ends. One that is never closed may end in none. */
  first: HtmlBlock;
  last: HtmlBlock | undefined;
  closed: boolean;
  depth: number;
  /** The first `summary` in it. */
  summary?: Element;
}

/** A tag, a comment or the text between them. */
export interface Token {
  from: number;
  to: number;
  tag?: Tag;
  /** The element that the tag opens. */
  opens?: Element;
  /** The innermost element that is open after it. */
  parent: Element | undefined;
}

const names = (list: string) => new Set(list.split(" "));

export const BLOCKS = names(
  "blockquote caption dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre " +
    "summary table tbody td tfoot th thead tr ul",
);
/** They hold rows or cells, and no words. */
export const GRIDS = names("table tbody tfoot thead tr");
const TABLE_PARTS = names("caption tbody td tfoot th thead tr");
const EMPTY = names("br hr img source wbr");
const DEEPEST = 40;

/** The open elements that a tag ends by starting, and those past which it does not look. */
function endedBy(name: string): [ends: RegExp, stop: RegExp] | undefined {
  if (name === "li") return [/^li$/, /^([ou]l|table)$/];
  if (name === "a") return [/^a$/, /^table$/];
  if (/^d[dt]$/.test(name)) return [/^d[dt]$/, /^(dl|table)$/];
  if (/^t[dh]$/.test(name)) return [/^(t[dh]|caption)$/, /^table$/];
  if (name === "tr") return [/^(t[dhr]|caption)$/, /^table$/];
  return TABLE_PARTS.has(name) ? [/^(t([dhr]|body|head|foot)|caption)$/, /^table$/] : undefined;
}

class Builder {
  readonly elements: Element[] = [];
  readonly tokens = new Map<HtmlBlock, Token[]>();
  private open: Element[] = [];

  /** `whole` has the start of each table that may take in the text after its block. */
  constructor(private whole: Set<number>) {}

  add(block: HtmlBlock): void {
    const left = this.open.findIndex(({ first }) => first.limit < block.from);
    if (left >= 0) this.abandon(left);
    const tokens: Token[] = [];
    let at = block.from;
    const text = (to: number) => {
      if (at < to) tokens.push({ from: at, to, parent: this.open.at(-1) });
    };
    for (const tag of markup(block.html, block.from)) {
      text(tag.from);
      const closes = tag.source.startsWith("</");
      if (closes) this.close(tag, block);
      const opens = tag.name && !closes ? this.start(tag, block) : undefined;
      tokens.push({ from: tag.from, to: tag.to, tag, opens, parent: this.open.at(-1) });
      at = tag.to;
    }
    text(block.to);
    this.tokens.set(block, tokens);
    for (const element of this.open)
      if (element.first === block || GRIDS.has(element.name)) this.extend(element, block.to, block);
    const loose = this.open.findIndex(
      ({ name, from }) => name === "table" && !this.whole.has(from),
    );
    if (loose >= 0) this.abandon(loose);
  }

  /** Of the elements that are never closed, only a `div` takes in the markdown after it. */
  abandon(depth: number): void {
    const dropped = this.open.splice(depth);
    const inTable = (at?: Element): boolean =>
      Boolean(at && (at.name === "table" || inTable(at.parent)));
    for (const element of dropped.reverse()) {
      if (element.name === "div" && !inTable(element))
        this.extend(element, element.first.limit, undefined);
    }
  }

  private extend(element: Element, to: number, last: HtmlBlock | undefined): void {
    if (to >= element.to) Object.assign(element, { to, last });
  }

  /** The depth of the outermost open element that matches, short of one that stops the search. */
  private find(wanted: RegExp, stop: RegExp, innermost = false): number {
    let found = -1;
    for (const { name, depth } of this.open.toReversed()) {
      if (wanted.test(name)) found = depth;
      if (stop.test(name) || (innermost && found >= 0)) break;
    }
    return found;
  }

  private end(depth: number, to: number, block: HtmlBlock, closed: boolean): void {
    if (depth < 0) return;
    for (const element of this.open.splice(depth)) {
      element.closed = closed && element.depth === depth;
      // Markdown would have ended a paragraph or a span of words that is left open before it.
      const holdsBlocks = BLOCKS.has(element.name) && element.name !== "p";
      if (element.closed || holdsBlocks) this.extend(element, to, block);
      if (element.last === block) element.to = to;
    }
  }

  private close(tag: Tag, block: HtmlBlock): void {
    const wanted = new RegExp(`^${tag.name.replace(/^h\d$/, "h\\d")}$`);
    const depth = this.find(wanted, /^table$/, true);
    const element = this.open[depth];
    if (element) element.closer = tag;
    this.end(depth, tag.to, block, true);
  }

  private start(tag: Tag, block: HtmlBlock): Element | undefined {
    const { name, from, to } = tag;
    if (TABLE_PARTS.has(name) && !this.open.some((element) => element.name === "table")) return;
    const ended = endedBy(name);
    if (ended) this.end(this.find(...ended), from, block, false);
    if (BLOCKS.has(name)) this.end(this.find(/^p$/, /^table$/), from, block, false);
    const [parent, depth] = [this.open.at(-1), this.open.length];
    if (depth >= DEEPEST && !EMPTY.has(name)) return undefined;
    const place = { from, to, first: block, last: block, parent, depth };
    const element = { name, opener: tag, closed: false, ...place };
    this.elements.push(element);
    if (name === "summary" && parent) parent.summary ??= element;
    if (!EMPTY.has(name)) this.open.push(element);
    return element;
  }
}

/** A table is drawn as one line of the view, so it must end, and within this many characters. */
const LONGEST_TABLE = 100_000;

function wholeTables(blocks: HtmlBlock[]): Set<number> {
  const [whole, open]: [Set<number>, number[]] = [new Set(), []];
  for (const block of blocks.filter(({ html }) => /<\/?table/i.test(html))) {
    for (const { name, source, from } of markup(block.html, block.from)) {
      if (name !== "table") continue;
      if (!source.startsWith("</")) open.push(from);
      else {
        const start = open.pop();
        if (start !== undefined && from - start <= LONGEST_TABLE) whole.add(start);
      }
    }
  }
  return whole;
}

/** Tags that are left open or closed out of turn are read much as a browser reads them. */
export function elementsOf(blocks: HtmlBlock[]): Pick<Builder, "elements" | "tokens"> {
  const builder = new Builder(wholeTables(blocks));
  for (const block of blocks) builder.add(block);
  builder.abandon(0);
  return builder;
}
