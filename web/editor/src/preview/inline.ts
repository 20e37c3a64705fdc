// How the live preview draws links, images, footnotes, emoji and HTML inside a line.
import { Decoration } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { unescaped } from "../attachments/addresses";
import { keyLabel } from "../lib/format";
import { attribute, markup, type Tag } from "../markdown/html";
import { noteKey, targetOf } from "../markdown/labels";
import { definedTarget, idFor, swapsOf } from "../markdown/shown";
import type { Range } from "../text/anchors";
import type { Canvas } from "./canvas";
import { safeLink } from "./links";
import { Break, Glyph, Picture } from "./widgets";

/** Hides or swaps what the dialect says the node does, unless its source must show. */
export function drawSwaps(canvas: Canvas, node: SyntaxNode): void {
  const swaps = swapsOf(node, canvas.source);
  if (canvas.hasCaret(node) || canvas.isExposed(swaps)) return;
  for (const swap of swaps) canvas.replace(swap, swap.text ? new Glyph("", swap.text) : undefined);
}

function linkAttributes(canvas: Canvas, target: string): Record<string, string> {
  const address = safeLink(target);
  if (!address) return { title: target };
  const keys = `${keyLabel("Mod")}+click or ${keyLabel("Alt-Enter")}`;
  const title = canvas.state.readOnly ? address : `${address}\n${keys} to open`;
  return { "data-href": address, title, role: "link", ...canvas.tabStop };
}

export function markLink(canvas: Canvas, range: Range, target: string): void {
  canvas.mark(range, "md-link", linkAttributes(canvas, target));
}

export function drawLink(canvas: Canvas, node: SyntaxNode): void {
  const { read, labels } = canvas.source;
  const [open, close] = node.getChildren("LinkMark");
  const target = targetOf(node, read, labels);
  if (!open || !close || target === undefined) return;
  const label = { from: open.to, to: close.from };
  const tail = { from: close.from, to: node.to };
  if (node.name === "Link") {
    markLink(canvas, label, target);
    if (label.from === label.to || !canvas.conceal(node, [open, tail]))
      canvas.mark(tail, "tok-syntax");
    return;
  }
  const picture = new Picture({
    address: unescaped(target, canvas.source.entity),
    alt: unescaped(read(label.from, label.to), canvas.source.entity),
    typed: canvas.hasCaret(node),
  });
  if (canvas.hasCaret(node) || canvas.isExposed([node])) {
    canvas.mark(node, "tok-syntax");
    canvas.inner.push(Decoration.widget({ widget: picture, side: 1 }).range(node.to));
  } else {
    canvas.replace(node, picture);
  }
}

/** Only one to a heading of this document leads anywhere. */
export function drawWikiLink(canvas: Canvas, node: SyntaxNode): void {
  const [page = ""] = canvas.source.read(node.from + 2, node.to - 2).split("|");
  const heading = page.startsWith("#") ? `#${idFor(page)}` : undefined;
  const target = definedTarget(node, canvas.source) ?? heading;
  if (target === undefined) canvas.mark(node, "md-wiki-link", { title: page });
  else markLink(canvas, node, target);
  drawSwaps(canvas, node);
}

export function drawNoteReference(canvas: Canvas, node: SyntaxNode): void {
  const key = noteKey(node, canvas.source.read);
  const number = canvas.source.labels().notes.get(key);
  if (!number) return;
  const link = {
    "data-href": `#^${encodeURIComponent(key)}`,
    role: "link",
    "aria-label": `Footnote ${number}`,
    ...canvas.tabStop,
  };
  if (canvas.showsSource(node)) canvas.mark(node, "md-link", link);
  else canvas.replace(node, new Glyph("md-footnote", String(number), link));
}

/** The tags that style the words between them. Any other shows as its source. */
const STYLING = new Set(
  `a abbr b cite code del dfn em i ins kbd mark q s samp small span strike strong sub sup time tt
  var`.split(/\s+/),
);
/** How many nodes on a tag may close. */
const REACH = 100;

function tagOf(canvas: Canvas, node: SyntaxNode): Tag | undefined {
  const [tag] =
    node.name === "HTMLTag" ? markup(canvas.source.read(node.from, node.to), node.from) : [];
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

/** No attribute but a link's address is used, and a tag never becomes an element. */
export function drawTag(canvas: Canvas, node: SyntaxNode): void {
  canvas.mark(node, "md-tag", { spellcheck: "false" });
  const tag = tagOf(canvas, node);
  if (!tag || closes(tag)) return;
  if (tag.name === "br") {
    // The caret beside it is in the line before or after, as it is with any line break.
    const inside = { from: tag.from + 1, to: tag.to - 1 };
    const endsLine = tag.to === canvas.state.doc.lineAt(tag.to).to;
    if (!canvas.showsSource(inside)) canvas.replace(tag, endsLine ? undefined : new Break());
    return;
  }
  const closer = STYLING.has(tag.name) && closerOf(canvas, node, tag.name);
  if (!closer) return;
  const words = { from: tag.to, to: closer.from };
  const address = tag.name === "a" && attribute(tag, "href").replaceAll("&amp;", "&");
  if (address) markLink(canvas, words, address);
  else canvas.mark(words, `md-html-${tag.name}`);
  canvas.conceal({ from: tag.from, to: closer.to }, [tag, closer]);
}
