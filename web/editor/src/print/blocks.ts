// A parsed text as HTML, as the server's export writes it. It needs no page.
import type { SyntaxNode, Tree } from "@lezer/common";
import { escaped } from "../lib/escape";
import { noteKey } from "../markdown/labels";
import { calloutOf, givenId, headingIds, headingLevel, type Source } from "../markdown/shown";
import { childrenOf, Inline } from "./inline";
import { Unclosed } from "./unclosed";

const TONES = {
  tip: /^(tip|hint|success|check|done)$/,
  warning: /^(warning|attention|question|help|faq)$/,
  important: /^important$/,
  caution: /^(caution|danger|error|failure|fail|missing|bug)$/,
};
const DEEPEST_FENCE = 20;
const BLANK_LINE = /\n[ \t\r>]*\n/;

function callout(name: string): string {
  const [tone = ""] = Object.entries(TONES).find(([, names]) => names.test(name)) ?? [];
  return ` class="callout ${tone}" dir="auto"`;
}

const title = (html: string) => `<strong class="callout-title">${html}</strong>`;

const blocksOf = (node: SyntaxNode) => [...childrenOf(node)].filter(({ type }) => type.is("Block"));

/** What a block of code holds, and the first word after its fence. */
export function codeOf(node: SyntaxNode, { read }: Source): { code: string; language: string } {
  const info = node.getChild("CodeInfo");
  const lines = node.getChildren("CodeText").map(({ from, to }) => read(from, to));
  const [language = ""] = info ? read(info.from, info.to).toLowerCase().split(/\s/) : [];
  return { code: lines.join(""), language };
}

class Blocks {
  private inline: Inline;
  private ids: Map<number, string>;
  private notes = new Map<string, string>();

  constructor(
    private tree: Tree,
    private source: Source,
  ) {
    this.inline = new Inline(source, new Unclosed(tree, source.read));
    const headings: SyntaxNode[] = [];
    tree.iterate({
      enter(cursor) {
        if (headingLevel(cursor.name)) headings.push(cursor.node);
        return cursor.type.is("BlockContext");
      },
    });
    const ids = headingIds(headings, source);
    this.ids = new Map(headings.map(({ from }, i) => [from, ids[i] ?? ""]));
  }

  document(): string {
    const body = this.blocks(blocksOf(this.tree.topNode));
    const notes = [...this.source.labels().notes].map(([key, number]) => {
      const back = ` <a href="#fnref-${number}" title="Back to the text">↩</a>`;
      // The link goes in the note's last paragraph, which the end of the item closes.
      const note = (this.notes.get(key) ?? "").replace(/<\/p>\n$/, "");
      return `<li id="fn-${number}">${note}${this.inline.referred.has(number) ? back : ""}</li>\n`;
    });
    return notes.length
      ? `${body}<div class="footnotes" dir="auto"><ol>${notes.join("")}</ol></div>`
      : body;
  }

  /** The blocks between two `:::` lines are their siblings. */
  private blocks(blocks: SyntaxNode[], tight = false): string {
    let [html, open] = ["", 0];
    for (const block of blocks) {
      const name =
        block.name === "CalloutFence" ? calloutOf(block, this.source.read)?.name : undefined;
      if (name === undefined) html += this.safely(block, tight);
      else if (name && open < DEEPEST_FENCE) {
        open += 1;
        html += `<div${callout(name)}>${this.calloutTitle(block)}`;
      } else if (name) html += this.calloutTitle(block);
      else if (open > 0) {
        open -= 1;
        html += "</div>\n";
      }
    }
    return html + "</div>".repeat(open);
  }

  /** Emphasis can nest deeper than the stack. */
  private safely(block: SyntaxNode, tight: boolean): string {
    try {
      return this.block(block, tight);
    } catch {
      return `<pre>${escaped(this.source.read(block.from, block.to))}</pre>\n`;
    }
  }

  private block(node: SyntaxNode, tight: boolean): string {
    const { inline, source } = this;
    const paragraph = (html: string) => (tight ? `${html}\n` : `<p>${html}</p>\n`);
    if (headingLevel(node.name)) return this.heading(node);
    switch (node.name) {
      case "Paragraph":
        return paragraph(inline.words(node));
      case "Task": {
        const checked = source.read(node.from, node.from + 3) === "[ ]" ? "" : " checked";
        return paragraph(
          `<input type="checkbox" aria-label="Done" disabled${checked}>${inline.words(node)}`,
        );
      }
      case "BulletList":
      case "OrderedList":
        return this.list(node);
      case "Blockquote":
        return this.quote(node);
      case "Callout": {
        const [first = node, ...body] = blocksOf(node);
        const name = calloutOf(first, source.read)?.name ?? "";
        return `<div${callout(name)}>${this.calloutTitle(first)}${this.blocks(body)}</div>\n`;
      }
      case "FencedCode":
      case "CodeBlock": {
        const { code, language } = codeOf(node, source);
        return `<pre><code data-language="${escaped(language)}">${escaped(code)}</code></pre>\n`;
      }
      case "Table":
        return this.table(node);
      case "HorizontalRule":
        return "<hr>\n";
      case "HTMLBlock":
      case "CommentBlock":
        return `${inline.block(node)}\n`;
      case "Footnote": {
        const key = noteKey(node.firstChild ?? node, source.read);
        this.notes.set(key, (this.notes.get(key) ?? "") + this.blocks(blocksOf(node)));
        return "";
      }
      case "LinkReference":
        return "";
      case "FrontMatter": {
        const lines = source.read(node.from, node.to).split("\n").slice(1, -1);
        return `<pre class="front-matter">${escaped(lines.join("\n"))}</pre>\n`;
      }
      default:
        return paragraph(escaped(source.read(node.from, node.to)));
    }
  }

  private heading(node: SyntaxNode): string {
    const tag = `h${headingLevel(node.name)}`;
    const words = this.inline.words(node, node.from, givenId(node, this.source.read)?.from);
    return `<${tag} id="${escaped(this.ids.get(node.from) ?? "")}">${words.trim()}</${tag}>\n`;
  }

  private calloutTitle(line: SyntaxNode): string {
    const [first, last] = calloutOf(line, this.source.read)?.marks ?? [];
    return title(escaped(first?.text ?? "") || this.inline.words(line, first?.to, last?.from));
  }

  private quote(node: SyntaxNode): string {
    const { inline, source } = this;
    const alert = calloutOf(node, source.read);
    const blocks = blocksOf(node);
    const [[first, ...rest], mark] = [blocks, alert?.marks[0]];
    if (!alert || !mark || first?.name !== "Paragraph")
      return `<blockquote dir="auto">${this.blocks(blocks)}</blockquote>\n`;
    const lineEnd = mark.to + source.read(mark.to, first.to).search(/\n|$/);
    const last = first.childBefore(lineEnd);
    const end = last && last.from >= mark.to ? Math.max(lineEnd, last.to) : lineEnd;
    const words =
      escaped(mark.text ?? "") || inline.words(first, mark.to, end).replace(/<br>$/, "");
    const opening = `<p>${title(words)}${inline.words(first, end)}</p>\n`;
    return `<blockquote${callout(alert.name)}>${opening}${this.blocks(rest)}</blockquote>\n`;
  }

  /** A blank line between its items, or between an item's blocks, makes paragraphs of them all. */
  private list(node: SyntaxNode): string {
    const { read } = this.source;
    const endOf = (block: SyntaxNode): number => {
      const last =
        /List$|Item$/.test(block.name) && (blocksOf(block).at(-1) ?? block.getChild("ListMark"));
      return last ? endOf(last) : block.to;
    };
    const spaced = (blocks: SyntaxNode[]) =>
      blocks.some(
        (block, i) => i > 0 && BLANK_LINE.test(read(endOf(blocks[i - 1] ?? block), block.from)),
      );
    const items = blocksOf(node);
    const bodies = items.map(blocksOf);
    const tight = !spaced(items) && !bodies.some(spaced);
    const html = bodies.map((blocks) => `<li>${this.blocks(blocks, tight)}</li>\n`).join("");
    if (node.name === "BulletList") return `<ul dir="auto">${html}</ul>\n`;
    const mark = items[0]?.getChild("ListMark") ?? node;
    const start = Number.parseInt(read(mark.from, mark.to), 10);
    return `<ol${start === 1 ? "" : ` start="${start}"`} dir="auto">${html}</ol>\n`;
  }

  private table(node: SyntaxNode): string {
    const rule = node.getChild("TableDelimiter") ?? node;
    const dashes = this.source.read(rule.from, rule.to).match(/:?-+:?/g) ?? [];
    const aligns = dashes.map((cell) => {
      const [left, right] = [cell.startsWith(":"), cell.endsWith(":")];
      const side = left && right ? "center" : left ? "left" : right ? "right" : "";
      return side && ` align="${side}"`;
    });
    const row = (line: SyntaxNode, tag: string) => {
      const cells: string[] = [];
      let column = 0;
      for (const child of childrenOf(line)) {
        if (child.name === "TableCell") cells[column] = this.inline.words(child);
        else if (child.from > line.from) column += 1;
      }
      // A head of a thousand columns must not be repeated for each short row of a long table.
      const drawn = aligns.length > 100 && tag === "td" ? aligns.slice(0, cells.length) : aligns;
      return `<tr>${drawn.map((align, i) => `<${tag}${align}>${cells[i] ?? ""}</${tag}>`).join("")}</tr>\n`;
    };
    const head = row(node.getChild("TableHeader") ?? node, "th");
    const rows = node.getChildren("TableRow").map((line) => row(line, "td"));
    return `<div class="table-frame" dir="auto"><table><thead>${head}</thead>${rows.join("")}</table></div>\n`;
  }
}

/** Its addresses are as written, and its maths, code and diagrams are still source. */
export const htmlOfTree = (tree: Tree, source: Source): string =>
  new Blocks(tree, source).document();
