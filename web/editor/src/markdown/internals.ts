// What the dialect needs of Lezer's parser and its types leave out. The package is pinned, and
// the corpus of cases fails if one of these changes.
import type { Input } from "@lezer/common";
import type { BlockContext, LeafBlock, Line, MarkdownParser } from "@lezer/markdown";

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
