// The blocks that a paste holds, and their markdown.
import { codeSpan, continued, escapeStart, longerThanIn } from "./escapes";
import { ALONE, inline, type Run } from "./inline";

/** Lists are flat, as word processors have them: `level` says what is under what. */
export interface Item {
  kind: "item";
  level: number;
  /** Undefined for a bullet, and "next" where the source counts in letters. */
  number: number | "next" | undefined;
  checked: boolean | undefined;
  blocks: Block[];
}

export interface Table {
  kind: "table";
  rows: Block[][][];
  /** The row of dashes, which holds each column's alignment. */
  dashes: string[];
}

export type Block =
  | { kind: "paragraph"; runs: Run[] }
  | { kind: "heading"; level: number; runs: Run[] }
  /** `byFont` is a paragraph in a fixed-width font, which the next such paragraph continues. */
  | { kind: "code"; text: string; language: string; byFont?: boolean }
  | { kind: "quote"; blocks: Block[]; callout?: { kind: string; title: Block[] } }
  | { kind: "rule" }
  | Item
  | Table;

const boxOf = ({ checked }: Item) => (checked === undefined ? "" : checked ? "[x] " : "[ ] ");
const numberOf = ({ number }: Item, previous = 0) => (number === "next" ? previous + 1 : number);

/** Without block syntax, a line for each paragraph, item or row. `depth` is that of the items. */
export function wordsOf(blocks: Block[], around = ALONE, depth = 0): string {
  const within = { ...ALONE, isHtml: around.isHtml };
  let previous: number | undefined;
  const lines = nested(blocks).map((block) => {
    if (block.kind !== "item") previous = undefined;
    switch (block.kind) {
      case "paragraph":
      case "heading":
        return inline(block.runs, around);
      case "code":
        if (around.isHtml) return inline([{ text: block.text.trim(), code: true }], within);
        return block.text.trim().split("\n").map(codeSpan).join("\n");
      case "quote": {
        const { kind = "", title = [] } = block.callout ?? {};
        const name = wordsOf(title, within) || kind.replace(/./, (first) => first.toUpperCase());
        return [name, wordsOf(block.blocks, within)].filter(Boolean).join("\n");
      }
      case "item": {
        const bullet = block.checked === undefined ? "•" : block.checked ? "☑" : "☐";
        previous = numberOf(block, previous);
        const marker = previous === undefined ? bullet : `${previous}.`;
        return `${"&emsp;".repeat(depth)}${marker} ${wordsOf(block.blocks, within, depth + 1)}`;
      }
      case "table":
        return block.rows
          .map((row) => row.map((cell) => wordsOf(cell, within)).join("; "))
          .join("\n");
      default:
        return "";
    }
  });
  return lines.filter(Boolean).join("\n");
}

function tableOf({ rows, dashes }: Table): string {
  // A table's head is bold as it is.
  const head = { ...ALONE, inside: ["bold"] };
  const cells = rows.map((row, index) =>
    row.map((cell) =>
      wordsOf(cell, index ? ALONE : head)
        .replaceAll("|", "\\|")
        .replaceAll("\n", "<br>"),
    ),
  );
  cells.splice(1, 0, dashes);
  return cells.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** Each outermost item, with the deeper ones that follow it moved inside. */
export function nested<Each extends Block>(blocks: Each[]): Each[] {
  const outermost: Each[] = [];
  for (const block of blocks) {
    const last = outermost.at(-1);
    if (block.kind !== "item") outermost.push(block);
    else if (last?.kind === "item" && block.level > last.level) last.blocks.push(block);
    else outermost.push({ ...block, blocks: [...block.blocks] });
  }
  return outermost;
}

export const itemText = (item: Item) => boxOf(item) + markdownOf(item.blocks, true);

function listOf(items: Item[]): string {
  let previous: number | undefined;
  let sign = ".";
  const lines = nested(items).map((item) => {
    const number = numberOf(item, previous);
    // Markdown counts on from a list's first number, and only another sign starts a new list.
    if (number !== undefined && previous !== undefined && number !== previous + 1) {
      sign = sign === "." ? ")" : ".";
    }
    previous = number;
    const marker = number === undefined ? "- " : `${number}${sign} `;
    const text = itemText(item);
    return text ? marker + continued(text, " ".repeat(marker.length)) : marker.trimEnd();
  });
  return lines.join("\n");
}

function blockOf(block: Exclude<Block, Item>, around = ALONE): string {
  switch (block.kind) {
    case "paragraph":
      return inline(block.runs, around).split("\n").map(escapeStart).join("\\\n");
    case "heading": {
      const words = inline(block.runs, { ...ALONE, inside: ["bold"] }).replaceAll("\n", " ");
      // Its end would be read as closing marks, or as its id.
      const text = words.replace(/(^| )(#+)$/, "$1\\$2").replace(/\{(#[^{}\s]+\})$/, "{\\$1");
      return `${"#".repeat(block.level)} ${text}`;
    }
    case "code": {
      const text = block.text.replace(/^\n+/, "").trimEnd();
      if (block.byFont && !text.includes("\n")) return codeSpan(text.trim());
      const fence = longerThanIn(text, 3);
      return `${fence}${block.language}\n${text}\n${fence}`;
    }
    case "quote": {
      const { callout, blocks } = block;
      if (!callout) return `> ${continued(markdownOf(blocks), "> ")}`;
      const title = wordsOf(callout.title, { ...ALONE, inside: ["bold"] }).replaceAll("\n", " ");
      const head = `[!${callout.kind.toUpperCase()}] ${title}`.trimEnd();
      const gap = blocks[0]?.kind === "paragraph" ? "\n" : "\n\n";
      return `> ${continued((head + gap + markdownOf(blocks)).trimEnd(), "> ")}`;
    }
    case "table":
      return tableOf(block);
    default:
      return "***";
  }
}

/** A first or a last paragraph joins the text that is `around` the blocks. */
export function markdownOf(blocks: Block[], inItem = false, around = ALONE): string {
  let markdown = "";
  for (let at = 0; at < blocks.length; ) {
    const block = blocks[at] as Block;
    const start = at++;
    while (block.kind === "item" && blocks[at]?.kind === "item") at++;
    const before = start === 0 ? around.before : "";
    const after = at === blocks.length ? around.after : "";
    const [earlier = "", later = ""] = around.near ?? [];
    const near: [string, string] = [start === 0 ? earlier : "", at === blocks.length ? later : ""];
    const text =
      block.kind === "item"
        ? listOf(blocks.slice(start, at) as Item[])
        : blockOf(block, { ...ALONE, before, after, near });
    // Only a list that starts with a bullet or at 1 may follow a paragraph with no blank line.
    const tight = inItem && block.kind === "item" && /^(-|1\.) /.test(text);
    markdown += (markdown && (tight ? "\n" : "\n\n")) + text;
  }
  return markdown;
}
