// The editor's reading of the dialect that docs/markdown.md describes.
import { commonmarkLanguage } from "@codemirror/lang-markdown";
import {
  Autolink,
  type BlockContext,
  type MarkdownConfig,
  type MarkdownExtension,
  type MarkdownParser,
  TaskList,
} from "@lezer/markdown";
import { containers } from "./containers";
import { inParagraph } from "./definitions";
import { frontMatter } from "./front-matter";
import { htmlBlocks, startsHtml } from "./html";
import { inline } from "./inline";
import { continuations, type EndsLeaf, isInside, isLazy, leafEnds, leafStarts } from "./internals";
import { maths, shieldMaths } from "./maths";
import { inPieces } from "./pieces";
import { isTable, tables } from "./tables";

/** Quotes and lists are text from this depth on, as walking a tree takes stack. */
const DEEPEST = 200;

const ITEM = /(?:[-+*]|(\d{1,9})[.)])(?:[ \t\r]+|$)/y;

/** Whether the next line would be outside the list after an empty item, and inside it after words. */
const runsOn = (context: BlockContext) =>
  /^[\s>]*(?![\s>]|(?:[-+*]|\d{1,9}[.)])[ \t]|$)/.test(context.peekLine()) &&
  !isInside(context, context.peekLine());

/** Right under a paragraph, a list must have words and count from one. Lezer's rule is looser. */
const startsItem: EndsLeaf = (context, line, leaf) => {
  ITEM.lastIndex = line.pos;
  const item = line.next === line.text.charCodeAt(line.pos) && ITEM.exec(line.text);
  if (!item) return false;
  const sound = ITEM.lastIndex < line.text.length && Number(item[1] ?? 1) === 1;
  // Enter and Tab leave an empty item under an item's words, which must not jump to a heading.
  const nesting = context.parentType().name === "ListItem" && Number(item[1] ?? 1) === 1;
  return (
    sound ||
    (nesting && item[0].endsWith(" ") && !runsOn(context)) ||
    isLazy(context, line) ||
    isTable(leaf)
  );
};

const shallow: MarkdownConfig = {
  parseBlock: [
    {
      name: "TooDeep",
      before: "IndentedCode",
      parse(context, line) {
        if (context.depth > DEEPEST) line.next = "%".charCodeAt(0);
        return false;
      },
    },
  ],
};

/** The stock `markdown()` would add full grammars of HTML, CSS and JavaScript to the first load. */
export function dialect(more: MarkdownExtension = []): MarkdownParser {
  const parser = (commonmarkLanguage.parser as MarkdownParser).configure([
    [tables, TaskList, Autolink, inline, maths, containers, htmlBlocks, frontMatter, shallow],
    more,
  ]);
  // Lezer's own are for a heading, a fence, a quote, two kinds of list, a rule and HTML.
  const ends = leafEnds(parser);
  ends.splice(6, 1, startsHtml);
  ends.splice(3, 2, startsItem);
  ends.unshift(shieldMaths);
  // A `>` that is indented as far as code does not go on with a quote.
  const quote = parser.nodeSet.types.findIndex(({ name }) => name === "Blockquote");
  const inQuote = continuations(parser)[quote];
  continuations(parser)[quote] = (block, context, line) =>
    line.indent < line.baseIndent + 4 && Boolean(inQuote?.(block, context, line));
  const { blockNames, leafBlockParsers } = leafStarts(parser);
  const at = blockNames.indexOf("LinkReference");
  const definition = leafBlockParsers[at];
  leafBlockParsers[at] = definition && inParagraph(definition);
  parser.parseInline = inPieces(parser.parseInline.bind(parser), parser.nodeSet);
  return parser;
}
