// What a node of the tree shows, as plain text. It needs no page.
import { IterMode, type SyntaxNode } from "@lezer/common";
import { attribute, ENTITY, markup } from "./html";
import { type Labels, labelKey, noteKey, type Read, targetOf } from "./labels";

/** A text, and what its reader must look up. */
export interface Source {
  read: Read;
  labels: () => Labels;
  entity: (written: string) => string;
  emoji: (code: string) => string | undefined;
}

/** Source that is hidden, or shown as other text. */
export interface Swap {
  from: number;
  to: number;
  text?: string;
}

export interface Callout {
  name: string;
  /** Its marks, which show as its name if it has no title. */
  marks: Swap[];
}

const MARKS =
  /^(Header|Quote|List|Emphasis|Strikethrough|Code)Mark$|^(CodeInfo|TaskMarker|TableDelimiter|LinkReference|FootnoteLabel)$/;
const ALERT = /^(> {0,4})(\[!([A-Za-z][A-Za-z-]*)\][+-]?)(?![^ \t\r\n])[ \t\r]*(.?)/;
const HEADING_ID = /(?<!\\)\{#([\w.:-]+)\}(?=\s*$)/;

const capitalised = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

export function headingLevel(nodeName: string): number {
  return Number(/^(?:ATX|Setext)Heading(\d)$/.exec(nodeName)?.[1] ?? 0);
}

/** The `{#id}` that may end a heading. */
export function givenId(heading: SyntaxNode, read: Read): (Swap & { id: string }) | undefined {
  const last = heading.lastChild;
  const to = last?.name === "HeaderMark" && last.from > heading.from ? last.from : heading.to;
  const start = Math.max(heading.from, to - 300);
  const found = HEADING_ID.exec(read(start, to));
  if (!found?.[1]) return undefined;
  return { from: start + found.index, to: start + found.index + found[0].length, id: found[1] };
}

/** Of a quote that starts with `[!name]`, or of a `!!!` or `:::` line. The last line has no name. */
export function calloutOf(node: SyntaxNode, read: Read): Callout | undefined {
  const start = read(node.from, Math.min(node.to, node.from + 200));
  if (node.name === "Blockquote") {
    const [, lead = "", mark = "", written, titled] = ALERT.exec(start) ?? [];
    if (!written) return undefined;
    const [name, from] = [written.toLowerCase(), node.from + lead.length];
    return {
      name,
      marks: [{ from, to: from + mark.length, text: titled ? "" : capitalised(name) }],
    };
  }
  const name = /[A-Za-z][\w-]*/.exec(start)?.[0].toLowerCase() ?? "";
  const marks = node.getChildren("CalloutMark").map(({ from, to }) => {
    return { from, to, text: from === node.from && to === node.to ? capitalised(name) : "" };
  });
  return { name, marks };
}

/** `[[name]]` is a link in brackets, as on GitHub, where `name` has a definition. */
export function definedTarget(wiki: SyntaxNode, { read, labels }: Source): string | undefined {
  return labels().links.get(labelKey(read(wiki.from + 2, wiki.to - 2)));
}

/** What a node itself hides or swaps. Its children have their own. */
export function swapsOf(node: SyntaxNode, source: Source): Swap[] {
  const { from, to, name } = node;
  const { read } = source;
  switch (name) {
    case "Escape":
      return [{ from, to: from + 1 }];
    case "HardBreak":
      return [{ from, to: to - 1 }];
    case "Entity":
      return /^&#(\d{8}|x\w{7})/i.test(read(from, to))
        ? []
        : [{ from, to, text: source.entity(read(from, to)) }];
    case "Emoji": {
      const text = source.emoji(read(from + 1, to - 1));
      return text ? [{ from, to, text }] : [];
    }
    case "FootnoteRef":
      return source.labels().notes.has(noteKey(node, read)) ? [{ from, to }] : [];
    case "Autolink":
      return node.getChildren("LinkMark");
    case "WikiLink":
      if (definedTarget(node, source) === undefined) return node.getChildren("WikiMark");
      return [from + 1, to - 2].map((at) => ({ from: at, to: at + 1 }));
    case "Link":
    case "Image": {
      const [open, close] = node.getChildren("LinkMark");
      const isLink = open && close && targetOf(node, read, source.labels) !== undefined;
      return isLink ? [open, { from: close.from, to }] : [];
    }
    case "InlineCode":
      if (!inCell(node)) return [];
      return [...read(from, to).matchAll(/\\\|/g)].map(({ index }) => {
        return { from: from + index, to: from + index + 1 };
      });
    case "HTMLTag":
    case "Comment":
    case "HTMLBlock":
    case "CommentBlock":
      return htmlSwaps(node, source);
    case "HorizontalRule":
      return [node];
    case "Blockquote":
    case "CalloutTitle":
    case "CalloutFence":
      return calloutOf(node, read)?.marks ?? [];
    default: {
      const id = headingLevel(name) && givenId(node, read);
      return id ? [id] : MARKS.test(name) ? [node] : [];
    }
  }
}

function inCell(node: SyntaxNode | null): boolean {
  return node !== null && (node.name === "TableCell" || inCell(node.parent));
}

/** A formula's source, less the backslashes that keep its bars from ending a cell. */
export function mathsOf(node: SyntaxNode, read: Read): string {
  const written = htmlOf(node, read);
  return inCell(node) ? written.replaceAll("\\|", "|") : written;
}

/** The HTML of a node, with the marks of the quote that it lies in made blank. */
export function htmlOf(node: SyntaxNode, read: Read): string {
  let [html, at] = ["", node.from];
  for (const mark of node.getChildren("QuoteMark")) {
    html += `${read(at, mark.from)} `;
    at = mark.to;
  }
  return html + read(at, node.to);
}

function htmlSwaps(node: SyntaxNode, { read, entity }: Source): Swap[] {
  const html = htmlOf(node, read);
  const swaps: Swap[] = [...markup(html, node.from)].map((tag) => {
    const alt = tag.name === "img" ? attribute(tag, "alt").replace(ENTITY, entity) : "";
    return { from: tag.from, to: tag.to, text: tag.name === "br" ? " " : alt };
  });
  if (!node.type.is("Block")) return swaps[0]?.from === node.from ? swaps : [];
  for (const { 0: written, index } of html.matchAll(ENTITY)) {
    const from = node.from + index;
    swaps.push({ from, to: from + written.length, text: entity(written) });
  }
  return swaps;
}

export function shownText(node: SyntaxNode, source: Source, images = true): string {
  const swaps: Swap[] = [];
  node.cursor(IterMode.IgnoreMounts).iterate((inner) => {
    const own = swapsOf(inner.node, source);
    const isImage = inner.name === "Image" || inner.name === "HTMLTag";
    if (!images && isImage && own.length) swaps.push({ from: inner.from, to: inner.to });
    else for (const swap of own) swaps.push(swap);
  });
  let [text, at] = ["", node.from];
  for (const swap of swaps.sort((a, b) => a.from - b.from || b.to - a.to)) {
    if (swap.from < at) continue;
    text += source.read(at, swap.from) + (swap.text ?? "");
    at = swap.to;
  }
  return text + source.read(at, node.to);
}

/** As GitHub makes it, before a repeated one gets its number. */
export const idFor = (words: string) =>
  words
    .trim()
    .toLowerCase()
    .split("\n")
    .map((line) => line.trim())
    .join("")
    .replace(/[^\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc} -]/gu, "")
    .replaceAll(" ", "-");

/** The id of each heading, in order. An emoji counts by its code, and an image not at all. */
export function headingIds(headings: SyntaxNode[], source: Source): string[] {
  const counts = new Map<string, number>();
  const coded = { ...source, emoji: () => undefined };
  return headings.map((heading) => {
    const wanted = givenId(heading, source.read)?.id ?? idFor(shownText(heading, coded, false));
    let id = wanted;
    while (counts.has(id)) {
      counts.set(wanted, (counts.get(wanted) ?? 0) + 1);
      id = `${wanted}-${counts.get(wanted)}`;
    }
    counts.set(id, 0);
    return id;
  });
}

/** Other tools make their ids with other punctuation, and GitHub with a prefix. */
export const looseId = (name: string) =>
  name.toLowerCase().replace(/^user-content-|[^\p{L}\p{N}]/gu, "");
