// The converter's entry. It and what only it imports are fetched apart from the first load.
import { type Block, type Item, itemText, markdownOf, nested, wordsOf } from "./blocks";
import type { Content, PathOf, Surroundings } from "./content";
import type { Losses } from "./losses";
import { Reader } from "./reader";
import { picturesIn } from "./rtf";
import { Source } from "./styles";
import { gridOf } from "./values";
import { fromWord } from "./word";

export { decoded, lengthOfMarkup } from "./inlined";
export { TooManyCells } from "./tables";

function contentOf(blocks: Block[], around: Surroundings, losses: string[]): Content {
  const [first, ...rest] = blocks;
  const only = rest.length === 0 ? first : undefined;
  const isLine = only?.kind === "code" && !only.text.trim().includes("\n");
  const grid = only?.kind === "table" ? only.rows : undefined;
  const isItem = (block: Block): block is Item => block.kind === "item";
  // Only the form that suits the place is ever written.
  return {
    get markdown() {
      return markdownOf(blocks, false, around);
    },
    get words() {
      return wordsOf(blocks, around);
    },
    get opening() {
      if (!first || !("runs" in first)) return undefined;
      return { words: wordsOf([first], around), rest: markdownOf(rest) };
    },
    get items() {
      return blocks.every(isItem) ? nested(blocks).map(itemText) : undefined;
    },
    get grid() {
      return grid?.map((row) => row.map((cell) => wordsOf(cell)));
    },
    isEmpty: !first,
    isPhrase: only?.kind === "paragraph" || only?.kind === "heading" || isLine,
    joins: { start: first?.kind === "paragraph", end: blocks.at(-1)?.kind === "paragraph" },
    isFlattened: !grid && blocks.some(({ kind }) => /table|heading|quote|rule/.test(kind)),
    losses,
  };
}

export function fromCode(text: string, language: string, around: Surroundings): Content {
  return contentOf([{ kind: "code", text, language }], around, []);
}

/** A copy from inside a grid of lines has their ends only in its plain text. */
function withLinesOf(plain: string, blocks: Block[]): Block[] {
  const [only, other] = blocks;
  if (other || only?.kind !== "code" || only.text.trim().includes("\n")) return blocks;
  const signs = (text: string) => text.replace(/\s/g, "");
  if (!plain.trim().includes("\n") || signs(plain) !== signs(only.text)) return blocks;
  return [{ ...only, text: plain.replaceAll("\u00a0", " ") }];
}

const HASHES = /^#{2,}$/;

/** Excel's HTML has hashes for a value that is too wide for its column, as its screen does. */
function restoreValues(plain: string, blocks: Block[], losses: Losses): void {
  const [first] = blocks;
  const rows = first?.kind === "table" ? first.rows : [[blocks]];
  const values = gridOf(plain);
  const fits =
    values.length === rows.length && rows.every(({ length }, i) => length === values[i]?.length);
  for (const [i, row] of rows.entries()) {
    for (const [j, [block, more]] of row.entries()) {
      const runs = block?.kind === "paragraph" ? block.runs : [];
      const run = block?.kind === "code" ? block : runs[0];
      if (!run || more || runs.length > 1 || !HASHES.test(run.text)) continue;
      run.text = (fits && values[i]?.[j]?.trim()) || run.text;
      if (HASHES.test(run.text))
        losses.note(
          "Excel gave #### for a cell. If it holds a value, widen its column and copy again.",
        );
    }
  }
}

/** Undefined where the HTML says nothing that the plain text does not. */
export function fromHtml(
  html: string,
  plain: string,
  around: Surroundings,
  pathOf: PathOf,
  rtf = "",
): Content | undefined {
  const source = new Source(html);
  const reader = new Reader(source, pathOf, picturesIn(rtf));
  const isExcel = html.includes("schemas-microsoft-com:office:excel");
  if (!isExcel) fromWord(source, reader.losses);
  if (!source.body.querySelector(":not(div, span, br, meta), [data-css], [class]"))
    return undefined;
  const blocks = withLinesOf(plain, reader.read(source.body));
  if (isExcel) restoreValues(plain, blocks, reader.losses);
  const losses = reader.losses.sentences;
  return blocks.length || losses.length ? contentOf(blocks, around, losses) : undefined;
}
