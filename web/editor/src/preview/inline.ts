// How the live preview draws links, images, footnotes and emoji inside a line.
import type { EditorState } from "@codemirror/state";
import { Decoration } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { unescaped } from "../attachments/addresses";
import type { ImageSpec } from "../attachments/image";
import { keyLabel } from "../lib/format";
import { embedOf } from "../markdown/embed";
import { noteKey, targetOf } from "../markdown/labels";
import { swapsOf } from "../markdown/shown";
import type { Range } from "../text/anchors";
import type { Canvas } from "./canvas";
import { addressFor, looseWikiLink, neighbours, wikiTarget } from "./links";
import { Glyph, Picture } from "./widgets";

/** Hides or swaps what the dialect says the node does, unless its source must show. */
export function drawSwaps(canvas: Canvas, node: SyntaxNode): void {
  const swaps = swapsOf(node, canvas.source);
  if (canvas.hasCaret(node) || canvas.isExposed(swaps)) return;
  for (const swap of swaps) canvas.replace(swap, swap.text ? new Glyph("", swap.text) : undefined);
}

export function linkAttributes(state: EditorState, target: string): Record<string, string> {
  const { readOnly } = state;
  const address = addressFor(state, target);
  if (!address) return { title: target };
  const keys = `${keyLabel("Mod")}+click or ${keyLabel("Alt-Enter")}`;
  const { label = address, missing } = state.facet(neighbours)(target) ?? {};
  return {
    "data-href": address,
    title: readOnly ? label : `${label}\n${keys} to open`,
    role: "link",
    ...(missing && { "data-missing": "" }),
    ...(readOnly && { tabindex: "0" }),
  };
}

export function markLink(canvas: Canvas, range: Range, target: string): void {
  canvas.mark(range, "md-link", linkAttributes(canvas.state, target));
}

export function drawLink(canvas: Canvas, node: SyntaxNode): void {
  const { read, labels } = canvas.source;
  const [open, close] = node.getChildren("LinkMark");
  const target = targetOf(node, read, labels);
  if (target === undefined && node.name === "Image") drawEmbed(canvas, node);
  const loose = target === undefined && looseWikiLink(node, read);
  if (loose && canvas.state.facet(neighbours)(loose)) drawLooseLink(canvas, node, loose);
  if (!open || !close || target === undefined) return;
  const label = { from: open.to, to: close.from };
  const tail = { from: close.from, to: node.to };
  if (node.name === "Link") {
    // A mark goes around a widget only if it reaches past it.
    markLink(canvas, node.getChild("Image") || node.getChild("HTMLTag") ? node : label, target);
    if (label.from === label.to || !canvas.conceal(node, [open, tail]))
      canvas.mark(tail, "tok-syntax");
    return;
  }
  drawPicture(canvas, node, {
    address: unescaped(target, canvas.source.entity),
    alt: unescaped(read(label.from, label.to), canvas.source.entity),
  });
}

/** The node is the inner pair of brackets. What follows an embed's bar may be a size. */
function drawLooseLink(canvas: Canvas, node: SyntaxNode, written: string): void {
  const start = node.from - 1;
  const isEmbed = node.parent?.name === "Image" && node.parent.from === start - 1;
  const whole = { from: isEmbed ? start - 1 : start, to: node.to + 1 };
  const size = isEmbed ? written.search(/\\?\|\d+(x\d+)?\]\]$/) : -1;
  const name = (size < 0 && /^[^|]*\|(?!\s*\]\])/.exec(written)?.[0]) || "[[";
  const words = { from: start + name.length, to: size < 0 ? node.to - 1 : start + size };
  markLink(canvas, words, written);
  canvas.conceal(whole, [
    { from: whole.from, to: words.from },
    { from: words.to, to: whole.to },
  ]);
}

function drawEmbed(canvas: Canvas, node: SyntaxNode): void {
  const image = embedOf(canvas.source.read(node.from, node.to));
  if (image) drawPicture(canvas, node, image);
}

function drawPicture(canvas: Canvas, node: SyntaxNode, image: ImageSpec): void {
  const picture = new Picture({ ...image, typed: canvas.hasCaret(node) });
  if (canvas.showsSource(node)) {
    canvas.mark(node, "tok-syntax");
    canvas.inner.push(Decoration.widget({ widget: picture, side: 1 }).range(node.to));
  } else {
    canvas.replace(node, picture);
  }
}

/** Outside a space, only one to a heading of this document leads anywhere. */
export function drawWikiLink(canvas: Canvas, node: SyntaxNode): void {
  const [page = ""] = canvas.source.read(node.from + 2, node.to - 2).split("|");
  const target = wikiTarget(node, canvas.source);
  if (target.startsWith("[[") && !canvas.state.facet(neighbours)(target))
    canvas.mark(node, "md-wiki-link", { title: page });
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
