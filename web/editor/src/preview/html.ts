// What a safe tag looks like, and how one is drawn inside a line of markdown. No tag becomes an
// element of its own name, and no attribute is used before it has been checked.
import type { EditorState } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import type { ImageSpec } from "../attachments/image";
import { isDark } from "../lib/theme";
import { BLOCKS } from "../markdown/elements";
import { attributesOf, ENTITY, markup, type Tag } from "../markdown/html";
import { sourceOf } from "../syntax/source";
import type { Canvas } from "./canvas";
import { linkAttributes } from "./inline";
import { Break, Glyph, Picture } from "./widgets";

const ROLES: Record<string, string> = {
  blockquote: "blockquote",
  hr: "separator",
  li: "listitem",
  ol: "list",
  table: "table",
  tbody: "rowgroup",
  td: "cell",
  tfoot: "rowgroup",
  th: "columnheader",
  thead: "rowgroup",
  tr: "row",
  ul: "list",
};
const COUNTERS: Record<string, string> = {
  a: "lower-alpha",
  A: "upper-alpha",
  i: "lower-roman",
  I: "upper-roman",
};
const SIZE = /^\d{1,4}(?:\.\d+)?(?!\d)%?/;

/** Each value, or as much of its start as fits the pattern. */
function readerOf(state: EditorState, tag: Tag) {
  const written = attributesOf(tag);
  return (name: string, pattern = /.+/s) =>
    pattern.exec(written.get(name)?.replace(ENTITY, sourceOf(state).entity).trim() ?? "")?.[0];
}

export function lookOf(state: EditorState, tag: Tag) {
  const { name } = tag;
  const read = readerOf(state, tag);
  const [level, address, width] = [/^h(\d)$/.exec(name)?.[1], read("href"), read("width", SIZE)];
  const [start, value] = ["start", "value"].map((key) => read(key, /^\d{1,9}/));
  const counter = COUNTERS[read("type", /^.$/) ?? ""];
  const styles = [
    width && `width:${width}${width.endsWith("%") ? "" : "px"}`,
    start && `counter-reset:item ${Number(start) - 1}`,
    value && `counter-set:item ${value}`,
    counter && `--numbers:${counter}`,
  ];
  const all = {
    class: `md-element md-html-${name}${address ? " md-link" : ""}${BLOCKS.has(name) ? " md-block" : ""}`,
    tabindex: name === "table" && state.readOnly && "0",
    role: level ? "heading" : ROLES[name],
    "aria-level": level,
    "data-align": read("align", /^(left|center|right|justify|middle)$/i)?.toLowerCase(),
    "data-valign": read("valign", /^(top|bottom)$/i)?.toLowerCase(),
    colspan: read("colspan", /^\d{1,2}$/),
    rowspan: read("rowspan", /^\d{1,3}$/),
    dir: read("dir", /^(ltr|rtl|auto)$/i),
    lang: read("lang", /^[a-z]{2,3}(-[a-z\d]+)*$/i),
    title: read("title"),
    style: styles.filter(Boolean).join(";"),
    ...(address && linkAttributes(state, address)),
  };
  const attributes = Object.fromEntries(
    Object.entries(all).filter((pair): pair is [string, string] => Boolean(pair[1])),
  );
  // Only a real cell can span others.
  return { tagName: /^t[dh]$/.test(name) ? "td" : "span", attributes };
}

class HtmlPicture extends Picture {
  private key: string;

  constructor(
    image: ImageSpec,
    private align: string | undefined,
  ) {
    super(image);
    this.key = JSON.stringify([{ ...image, typed: undefined }, align]);
  }

  override eq(other: HtmlPicture): boolean {
    return other.key === this.key;
  }

  override toDOM(view: EditorView): HTMLElement {
    const element = super.toDOM(view);
    if (this.align) element.dataset.float = this.align;
    return element;
  }
}

/** The theme that was chosen here counts, whatever the system's is. */
function applies(media = "all"): boolean {
  const scheme = /\(\s*prefers-color-scheme\s*:\s*(dark|light)\s*\)/gi;
  const settled = (_: string, side: string) =>
    (side.toLowerCase() === "dark") === isDark() ? "(min-width: 0)" : "(max-width: 0)";
  return matchMedia(media.replace(scheme, settled)).matches;
}

/** `sources` are the `source` tags of the `picture` that it lies in. */
export function imageOf(state: EditorState, tag: Tag, sources: Tag[] = [], typed = false): Picture {
  const read = readerOf(state, tag);
  const chosen = sources
    .map((source) => readerOf(state, source))
    .find((of) => applies(of("media")));
  const image = {
    address: chosen?.("srcset", /^\S*[^\s,]/) ?? read("src") ?? "",
    alt: read("alt") ?? "",
    title: read("title"),
    width: read("width", SIZE),
    height: read("height", SIZE),
    typed,
  };
  return new HtmlPicture(image, read("align", /^(left|right|center|middle)$/i)?.toLowerCase());
}

const LONGEST_NOTE = 60;

/** What stands for a comment. Only one that stands alone shows its first words. */
export function noteOf({ source }: Tag, alone: boolean): Glyph {
  const words = source
    .replace(/^<!--|-->$/g, "")
    .replace(/\s+/g, " ")
    .trim();
  const short = words.length > LONGEST_NOTE ? `${words.slice(0, LONGEST_NOTE)}…` : words;
  return new Glyph("md-note-html", `<!-- ${alone ? short : "…"} -->`);
}

/** How many nodes on a tag may close. */
const REACH = 100;
/** These need the lines of a block around them, so inside a line they show as source. */
const LAID_OUT = /^(caption|t(able|body|[dhr]|foot|head))$/;

function tagOf(canvas: Canvas, node: SyntaxNode): Tag | undefined {
  const [tag] = /^(HTMLTag|Comment)$/.test(node.name)
    ? markup(canvas.source.read(node.from, node.to), node.from)
    : [];
  return tag?.from === node.from ? tag : undefined;
}

const closes = (tag: Tag) => tag.source.startsWith("</");

function closerOf(canvas: Canvas, node: SyntaxNode, name: string): Tag | undefined {
  let [next, depth] = [node.nextSibling, 1];
  for (let steps = 0; next && steps < REACH; steps++, next = next.nextSibling) {
    const tag = tagOf(canvas, next);
    if (tag?.name === name) depth += closes(tag) ? -1 : 1;
    if (depth === 0) return tag;
  }
  return undefined;
}

function sourcesBefore(canvas: Canvas, image: SyntaxNode): Tag[] {
  const sources: Tag[] = [];
  for (let node = image.prevSibling; node; node = node.prevSibling) {
    const tag = tagOf(canvas, node);
    if (tag?.name !== "source") return tag?.name === "picture" ? sources : [];
    sources.unshift(tag);
  }
  return [];
}

function drawImage(canvas: Canvas, node: SyntaxNode, tag: Tag): void {
  const widget = imageOf(canvas.state, tag, sourcesBefore(canvas, node), canvas.hasCaret(tag));
  if (canvas.showsSource(tag))
    canvas.inner.push(Decoration.widget({ widget, side: 1 }).range(tag.to));
  else canvas.replaceLines(tag, widget);
}

export function drawTag(canvas: Canvas, node: SyntaxNode): void {
  canvas.mark(node, "md-tag", { spellcheck: "false" });
  const tag = tagOf(canvas, node);
  if (tag && !tag.name && !canvas.showsSource(tag)) canvas.replaceLines(tag, noteOf(tag, false));
  if (!tag?.name || closes(tag) || LAID_OUT.test(tag.name)) return;
  const { name } = tag;
  if (name === "br") {
    // The caret beside it is in the line before or after, as it is with any line break.
    const inside = { from: tag.from + 1, to: tag.to - 1 };
    const endsLine = tag.to === canvas.state.doc.lineAt(tag.to).to;
    if (!canvas.showsSource(inside)) canvas.replace(tag, endsLine ? undefined : new Break());
    return;
  }
  if (name === "img") {
    drawImage(canvas, node, tag);
    return;
  }
  const closer = closerOf(canvas, node, name);
  const whole = { from: tag.from, to: (closer ?? tag).to };
  if (!closer && !/^(source|wbr)$/.test(name) && !tag.source.endsWith("/>")) return;
  const tags = closer ? [tag, closer] : [tag];
  const hidden = !tags.some((one) => canvas.showsSource(one)) && canvas.conceal(whole, tags);
  if (!closer || tag.to === closer.from) return;
  const { attributes } = lookOf(canvas.state, tag);
  if (!hidden && BLOCKS.has(name)) return;
  // With its tags, so that it goes around an image at either end.
  const range = hidden ? whole : { from: tag.to, to: closer.from };
  const spec = { attributes, inclusiveStart: hidden, inclusiveEnd: hidden };
  canvas.inner.push(Decoration.mark(spec).range(range.from, range.to));
}
