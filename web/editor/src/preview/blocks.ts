// How the live preview draws headings, code, quotes and lists.
import type { Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { givenId } from "../markdown/shown";
import type { Range } from "../text/anchors";
import type { Canvas } from "./canvas";
import { drawItemFrame } from "./nesting";
import { Glyph, TaskBox } from "./widgets";

const BULLETS = ["•", "◦", "▪"];

export function drawHeading(canvas: Canvas, node: SyntaxNode, level: number): void {
  const marks = node.getChildren("HeaderMark");
  const underline = node.name.startsWith("Setext") ? marks[0] : undefined;
  const role = { role: "heading", "aria-level": String(level) };
  for (const line of canvas.lines(node)) {
    if (line.to < (underline?.from ?? Infinity)) canvas.line(line, `md-heading md-h${level}`, role);
    else if (canvas.conceal(node, [line])) canvas.line(line, "md-collapsed");
  }
  const id = givenId(node, canvas.source.read);
  if (id && !canvas.conceal(node, [id])) canvas.mark(id, "tok-syntax");
  if (!underline)
    canvas.conceal(
      node,
      marks.map((mark) => canvas.withSpace(mark)),
    );
}

export function drawCode(canvas: Canvas, node: SyntaxNode): void {
  const marks = node.getChildren("CodeMark");
  const depth = depthOf(node, "ListItem");
  // Each line repeats the indentation that puts the block in its list, or that makes it code.
  const indent = indentOf(canvas.state.doc.lineAt(node.from));
  const width = Math.min(indent.to, node.from) - indent.from;
  for (const line of canvas.lines(node)) {
    const { from, to } = indentOf(line);
    const repeated = { from, to: Math.min(to, from + width) };
    canvas.conceal({ from, to: repeated.to - 1 }, [repeated]);
    const fence = marks.find((mark) => mark.from >= line.from && mark.to <= line.to);
    const edges = `${line.from <= node.from ? " is-first" : ""}${line.to >= node.to ? " is-last" : ""}`;
    canvas.line(line, `md-code${edges}${fence ? " is-fence" : ""}`, {
      style: `--depth:${depth}`,
      role: "code",
      spellcheck: "false",
    });
  }
  canvas.conceal(node, marks);
}

export function depthOf(node: SyntaxNode, name: string): number {
  let depth = 0;
  for (let at: SyntaxNode | null = node; at; at = at.parent) if (at.name === name) depth += 1;
  return depth;
}

/** A line's own indentation, which comes after its quote marks. */
export function indentOf(line: Line): Range {
  const [all = "", quotes = ""] = /^((?:[ \t]*> ?)*)[ \t]*/.exec(line.text) ?? [];
  return { from: line.from + quotes.length, to: line.from + all.length };
}

/** A list counts on from its first number, whatever the others say. */
function numberOf(canvas: Canvas, item: SyntaxNode): number {
  let [at, count] = [item, 0];
  for (let before = at.prevSibling; before && !canvas.numbers.has(at.from); ) {
    if (before.name === "ListItem") [at, count] = [before, count + 1];
    before = before.prevSibling;
  }
  const mark = at.getChild("ListMark") ?? at;
  const first = canvas.numbers.get(at.from) ?? parseInt(canvas.source.read(mark.from, mark.to), 10);
  canvas.numbers.set(item.from, first + count);
  return first + count;
}

function drawNumber(canvas: Canvas, item: SyntaxNode, mark: Range, marker: Range): void {
  const number = String(numberOf(canvas, item));
  const digits = { from: mark.from, to: mark.to - 1 };
  if (canvas.state.sliceDoc(digits.from, digits.to) !== number)
    canvas.replace(digits, new Glyph("", number));
  canvas.wrap(marker, "md-marker");
}

export function drawListItem(canvas: Canvas, item: SyntaxNode): void {
  const { state } = canvas;
  const mark = item.getChild("ListMark");
  if (!mark) return;
  drawItemFrame(canvas, item);
  const depth = depthOf(item, "ListItem");
  const first = state.doc.lineAt(mark.from);
  const task = item.getChild("Task");
  const box = task?.getChild("TaskMarker");
  const marker = canvas.withSpace({ from: mark.from, to: (box ?? mark).to });
  // A lone dash may yet become a rule or a word.
  if (marker.to === mark.to && canvas.hasCaret(mark)) return;

  const nesting = { style: `--depth:${depth}` };
  const indent = indentOf(first);
  if (indent.to === mark.from) {
    canvas.line(first, "md-item has-marker", nesting);
    canvas.replace(indent);
  }
  for (const block of [task, ...item.getChildren("Paragraph")]) {
    for (const line of block ? canvas.lines(block) : []) {
      if (line.number === first.number) continue;
      canvas.line(line, "md-item", nesting);
      canvas.replace(indentOf(line));
    }
  }

  const shown =
    canvas.hasCaret({ from: marker.from, to: marker.to - 1 }) || canvas.isExposed([marker]);
  const isOrdered = item.parent?.name === "OrderedList";
  if (task && box && !shown) {
    const checked = state.sliceDoc(box.from, box.to) !== "[ ]";
    const label = state.sliceDoc(marker.to, first.to) || "Task";
    if (isOrdered) drawNumber(canvas, item, mark, { from: marker.from, to: box.from });
    const from = isOrdered ? box.from : marker.from;
    canvas.replace({ from, to: marker.to }, new TaskBox(checked, label, state.readOnly));
    if (checked) canvas.mark({ from: marker.to, to: task.to }, "md-done");
  } else if (shown) {
    canvas.wrap(marker, "md-marker");
  } else if (isOrdered) {
    drawNumber(canvas, item, mark, marker);
  } else {
    canvas.replace(marker, new Glyph("md-marker md-bullet", BULLETS[(depth - 1) % 3] ?? ""));
  }
}
