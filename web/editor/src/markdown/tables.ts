// Tables, with the nodes of Lezer's own. That one misses a table in a quote or with a space after
// its dashes, and takes a table with a rule under it for a heading.
import { tags } from "@lezer/highlight";
import type {
  BlockContext,
  Element,
  LeafBlock,
  LeafBlockParser,
  Line,
  MarkdownConfig,
} from "@lezer/markdown";
import { isInside, isLazy } from "./internals";

const PIPE = /(?<!\\)\|/;

function cellsIn(row: string): string[] {
  const cells = row.trim().split(PIPE);
  return cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1);
}

function isRuleOf(rule: string, head: string): boolean {
  if (!/^[ \t\r|:-]+$/.test(rule) || !rule.includes("|") || !PIPE.test(head)) return false;
  const cells = cellsIn(rule);
  const dashed = cells.length > 0 && cells.every((cell) => /^:?-+:?$/.test(cell.trim()));
  return dashed && cells.length === cellsIn(head).length;
}

function row(context: BlockContext, name: string, text: string, from: number): Element {
  const children: Element[] = [];
  let at = from;
  for (const padded of text.split(PIPE)) {
    if (at > from) children.push(context.elt("TableDelimiter", at - 1, at));
    const words = padded.trim();
    const start = at + padded.indexOf(words);
    if (words) {
      const inline = context.parser.parseInline(words, start);
      children.push(context.elt("TableCell", start, start + words.length, inline));
    }
    at += padded.length + 1;
  }
  return context.elt(name, from, from + text.length, children);
}

class Rows implements LeafBlockParser {
  rows: Element[] = [];
  private tried = false;

  nextLine(context: BlockContext, line: Line, leaf: LeafBlock): boolean {
    const [text, from] = [line.text.slice(line.pos), context.lineStart + line.pos];
    const indented = line.indent >= line.baseIndent + 4;
    if (this.rows.length) this.rows.push(row(context, "TableRow", text, from));
    else if (!this.tried && "|:-".includes(String.fromCharCode(line.next))) {
      if (!indented && !isLazy(context, line) && isRuleOf(text, leaf.content)) {
        const rule = context.elt("TableDelimiter", from, from + text.length);
        this.rows = [row(context, "TableHeader", leaf.content, leaf.start), rule];
        leaf.parsers.splice(0, Infinity, this);
      }
    }
    this.tried = true;
    return false;
  }

  finish(context: BlockContext, leaf: LeafBlock): boolean {
    if (!this.rows.length) return false;
    const to = leaf.start + leaf.content.length;
    context.addLeafElement(leaf, context.elt("Table", leaf.start, to, this.rows));
    return true;
  }
}

export const isTable = ({ parsers: [first] }: LeafBlock) =>
  first instanceof Rows && first.rows.length > 0;

/** Only a row that starts with a pipe can begin a table right under a paragraph. */
function interrupts(context: BlockContext, line: Line): boolean {
  if (line.next !== "|".charCodeAt(0)) return false;
  const next = context.peekLine();
  const lead = /^[ \t>]*/.exec(next)?.[0] ?? "";
  const quotes = Array.from({ length: context.depth }, (_, depth) => context.parentType(depth));
  return (
    isRuleOf(next.slice(lead.length), line.text.slice(line.pos)) &&
    lead.split(">").length === quotes.filter(({ name }) => name === "Blockquote").length + 1 &&
    isInside(context, next) &&
    (context.depth > 1 || lead.replace("\t", "    ").length < 4)
  );
}

export const tables: MarkdownConfig = {
  defineNodes: [
    { name: "Table", block: true },
    { name: "TableHeader", style: { "TableHeader/...": tags.heading } },
    "TableRow",
    { name: "TableCell", style: tags.content },
    { name: "TableDelimiter", style: tags.processingInstruction },
  ],
  parseBlock: [
    {
      name: "Table",
      before: "SetextHeading",
      leaf: (_, leaf) => (leaf.content.includes("|") ? new Rows() : null),
      endLeaf: (context, line, leaf) =>
        isTable(leaf)
          ? isLazy(context, line) || /^-{3,}$/.test(line.text.slice(line.pos).trimEnd())
          : interrupts(context, line),
    },
  ],
};
