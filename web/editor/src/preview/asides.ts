// How the live preview draws what stands beside the prose: callouts, footnotes and front matter.
import type { SyntaxNode } from "@lezer/common";
import { noteKey } from "../markdown/labels";
import { type Callout, calloutOf } from "../markdown/shown";
import { directionOf } from "../text/lines";
import { depthOf, indentOf } from "./blocks";
import type { Canvas } from "./canvas";
import { linesOf, rankOf } from "./nesting";
import { Glyph } from "./widgets";

/** How many blocks above the view a `:::` callout may start and still be drawn around it. */
const REACH = 200;

function drawBar(canvas: Canvas, node: SyntaxNode, to: number, name?: string, inner = 0): void {
  const first = canvas.state.doc.lineAt(node.from);
  const attributes = {
    class: "md-quote",
    dir: directionOf(first),
    style: `--inset:${depthOf(node, "ListItem")}`,
    role: name ? "note" : "blockquote",
    ...(name && { "data-callout": name }),
  };
  canvas.block({ from: first.from, to }, attributes, rankOf(node, inner));
}

function drawTitle(canvas: Canvas, { name, marks }: Callout): void {
  const line = canvas.state.doc.lineAt(marks[0]?.from ?? 0);
  if (name) canvas.line(line, "md-callout-title");
  if (canvas.hasCaret(line) || canvas.isExposed(marks)) return;
  if (!name) canvas.line(line, "md-collapsed");
  for (const mark of marks) {
    if (mark.text) canvas.replace(mark, new Glyph("", mark.text));
    else canvas.replace(canvas.withSpace(mark));
  }
}

export function drawQuote(canvas: Canvas, quote: SyntaxNode): void {
  const callout = calloutOf(quote, canvas.source.read);
  drawBar(canvas, quote, linesOf(canvas, quote).to, callout?.name);
  if (callout) drawTitle(canvas, callout);
}

/** Lists and code hide their own indentation, so this is for the other lines. */
function unindent(canvas: Canvas, parent: SyntaxNode): void {
  const { from, to } = canvas.viewport;
  for (let block = parent.childAfter(from); block && block.from <= to; block = block.nextSibling) {
    if (/Code|List$|^Callout$|^Table$/.test(block.name)) continue;
    for (const line of canvas.lines(block)) {
      if (line.from > parent.from) canvas.replace(indentOf(line));
    }
  }
}

/** MkDocs' `!!! note`, with its indented body. */
export function drawCallout(canvas: Canvas, node: SyntaxNode): void {
  const callout = node.firstChild && calloutOf(node.firstChild, canvas.source.read);
  if (!callout) return;
  drawBar(canvas, node, linesOf(canvas, node).to, callout.name);
  drawTitle(canvas, callout);
  unindent(canvas, node);
}

/** How a block changes the number of open `:::` callouts. */
function stepOf(canvas: Canvas, block: SyntaxNode): number {
  if (block.name !== "CalloutFence") return 0;
  return calloutOf(block, canvas.source.read)?.name ? 1 : -1;
}

/** Either of the `:::` lines of a callout. The blocks between them are its siblings. */
export function drawFence(canvas: Canvas, fence: SyntaxNode): void {
  const callout = calloutOf(fence, canvas.source.read);
  if (!callout) return;
  drawTitle(canvas, callout);
  if (!callout.name) return;
  let [last, open, deepest] = [fence, 1, 1];
  while (open > 0 && last.to < canvas.viewport.to) {
    const next = last.nextSibling;
    if (!next) break;
    open += stepOf(canvas, next);
    [last, deepest] = [next, Math.max(deepest, open)];
  }
  drawBar(canvas, fence, last.to, callout.name, -Math.min(deepest - 1, 1));
}

export function drawFencesAbove(canvas: Canvas, top: SyntaxNode): void {
  let [block, closed] = [top.childBefore(canvas.viewport.from), 0];
  for (let steps = 0; block && steps < REACH; steps++, block = block.prevSibling) {
    const step = stepOf(canvas, block);
    if (step > 0 && closed === 0) drawFence(canvas, block);
    else closed -= step;
  }
}

export function drawFootnote(canvas: Canvas, note: SyntaxNode): void {
  const label = note.firstChild;
  if (!label) return;
  const { read, labels } = canvas.source;
  for (const line of canvas.lines(note)) {
    canvas.line(line, line.from <= note.from ? "md-note has-marker" : "md-note");
  }
  unindent(canvas, note);
  const number = labels().notes.get(noteKey(label, read));
  if (number && !canvas.showsSource(label)) {
    canvas.replace(canvas.withSpace(label), new Glyph("md-marker md-note-number", `${number}.`));
  }
}

export function drawFrontMatter(canvas: Canvas, node: SyntaxNode): void {
  const { doc } = canvas.state;
  const fences = [doc.lineAt(node.from), doc.lineAt(node.to)];
  // With nothing between them, the fences are all there is to see.
  const hidden = doc.lineAt(node.to).number > 2 && canvas.conceal(node, fences);
  const role = { role: "group", "aria-label": "Front matter" };
  canvas.block(node, { class: "md-front-matter", spellcheck: "false", ...role }, 100);
  for (const line of canvas.lines(node)) {
    const isFence = line.from === node.from || line.to === node.to;
    if (isFence && hidden) canvas.line(line, "md-collapsed");
    const key = isFence ? line.text : /^\t*[\w"'. -]{1,80}[:=]|^ *#.*/.exec(line.text)?.[0];
    if (key) canvas.mark({ from: line.from, to: line.from + key.length }, "tok-syntax");
  }
}
