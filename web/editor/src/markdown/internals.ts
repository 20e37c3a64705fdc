// What the dialect needs of Lezer's parser and its types leave out. The package is pinned, and
// the corpus of cases fails if one of these changes.
import type { Input } from "@lezer/common";
import type {
  BlockContext,
  Element,
  LeafBlock,
  LeafBlockParser,
  Line,
  MarkdownParser,
} from "@lezer/markdown";

export type EndsLeaf = (context: BlockContext, line: Line, leaf: LeafBlock) => boolean;

export const inputOf = (context: BlockContext) => (context as unknown as { input: Input }).input;

export const lineAt = (context: BlockContext, from: number) =>
  (context as unknown as { scanLine(from: number): { text: string } }).scanLine(from).text;

/** Whether the line lacks the marks or indentation of a quote or list that is still open. */
export const isLazy = (context: BlockContext, line: Line) =>
  (line as unknown as { depth: number }).depth < context.depth;

/** The tests of whether a line ends a paragraph, in the order that they are asked. */
export const leafEnds = (parser: MarkdownParser) =>
  (parser as unknown as { endLeafBlock: EndsLeaf[] }).endLeafBlock;

type Continues = (block: unknown, context: BlockContext, line: Line) => boolean;

/** By a node's type, the test of whether a line is still inside such a block. */
export const continuations = (parser: MarkdownParser) =>
  (parser as unknown as { skipContextMarkup: Record<number, Continues> }).skipContextMarkup;

export const childrenOf = (element: Element) =>
  (element as unknown as { children: Element[] }).children;

export type LeafStart = (context: BlockContext, leaf: LeafBlock) => LeafBlockParser | null;

/** What may take a paragraph for something else, by the name of each. */
export const leafStarts = (parser: MarkdownParser) =>
  parser as unknown as { blockNames: string[]; leafBlockParsers: (LeafStart | undefined)[] };

/** A paragraph that starts on this line, whatever the line looks like. */
export function leafAt(context: BlockContext, { text, pos }: Line): LeafBlock {
  const leaf = { start: context.lineStart + pos, content: text.slice(pos), marks: [], parsers: [] };
  const { leafBlockParsers } = leafStarts(context.parser);
  const parsers = leafBlockParsers.flatMap((start) => start?.(context, leaf) ?? []);
  return Object.assign(leaf, { parsers });
}

/** Reads a paragraph to its end, as Lezer does with those that it starts. */
export function readOn(context: BlockContext, line: Line, leaf: LeafBlock): void {
  const ends = leafEnds(context.parser);
  while (context.nextLine() && line.next >= 0) {
    if (line.indent < line.baseIndent + 4 && ends.some((end) => end(context, line, leaf))) break;
    if (leaf.parsers.some((parser) => parser.nextLine(context, line, leaf))) return;
    leaf.content += `\n${(line as unknown as { scrub(): string }).scrub()}`;
    (leaf as unknown as { marks: Element[] }).marks.push(...line.markers);
  }
  (context as unknown as { finishLeaf(leaf: LeafBlock): void }).finishLeaf(leaf);
}

/** Whether a later line has the marks and indentation of all the blocks that are open now. */
export function isInside(context: BlockContext, text: string): boolean {
  const { stack } = context as unknown as { stack: { value: number }[] };
  let margin = (/^[ \t>]*/.exec(text)?.[0] ?? "").replace(/ {0,3}\t/g, "    ");
  return stack.every(({ value }, depth) => {
    const { name } = context.parentType(depth);
    if (name === "Document" || name.endsWith("List")) return true;
    const own = (name === "Blockquote" ? /^ {0,3}> ?/ : new RegExp(`^ {${value}}`)).exec(margin);
    margin = margin.slice(own?.[0].length);
    return own !== null;
  });
}
