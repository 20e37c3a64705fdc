// Live preview: markdown drawn as it reads, with its syntax shown only at the caret.
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { IterMode, type SyntaxNode } from "@lezer/common";
import { keyLabel } from "../lib/format";
import type { Range } from "./anchors";
import { Canvas, exposed } from "./canvas";
import { headingLevel } from "./headings";
import { linkClicks, safeImage, safeLink, Targets } from "./links";
import { drawTable } from "./tables";
import { Glyph, Picture, TaskBox } from "./widgets";

const BULLETS = ["•", "◦", "▪"];
const ENTITIES: Record<string, string> = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&nbsp;": "\u00a0",
  "&copy;": "©",
  "&mdash;": "—",
  "&ndash;": "–",
};

function drawHeading(canvas: Canvas, node: SyntaxNode, level: number): void {
  const marks = node.getChildren("HeaderMark");
  const underline = node.name.startsWith("Setext") ? marks[0] : undefined;
  for (const line of canvas.lines(node)) {
    if (line.to < (underline?.from ?? Infinity)) canvas.line(line, `md-heading md-h${level}`);
    else if (canvas.conceal(node, [line])) canvas.line(line, "md-collapsed");
  }
  if (!underline)
    canvas.conceal(
      node,
      marks.map((mark) => canvas.withSpace(mark)),
    );
}

function drawCode(canvas: Canvas, node: SyntaxNode): void {
  const marks = node.getChildren("CodeMark");
  for (const line of canvas.lines(node)) {
    const fence = marks.find((mark) => mark.from >= line.from && mark.to <= line.to);
    const edges = `${line.from <= node.from ? " is-first" : ""}${line.to >= node.to ? " is-last" : ""}`;
    canvas.line(line, `md-code${edges}${fence ? " is-fence" : ""}`);
  }
  canvas.conceal(node, marks);
}

function depthOf(node: SyntaxNode): number {
  let depth = 0;
  for (let at: SyntaxNode | null = node; at; at = at.parent) if (at.name === "ListItem") depth += 1;
  return depth;
}

/** Where a line's own indentation begins: after its quote marks. */
function afterQuotes(canvas: Canvas, position: number): number {
  const line = canvas.state.doc.lineAt(position);
  return line.from + (/^(\s*> ?)*/.exec(line.text)?.[0].length ?? 0);
}

function drawListItem(canvas: Canvas, item: SyntaxNode): void {
  const { state } = canvas;
  const mark = item.getChild("ListMark");
  if (!mark) return;
  const depth = depthOf(item);
  const first = state.doc.lineAt(mark.from);
  const task = item.getChild("Task");
  const box = task?.getChild("TaskMarker");
  const marker = canvas.withSpace({ from: mark.from, to: (box ?? mark).to });
  // A lone dash may yet become a rule or a word.
  if (marker.to === mark.to && canvas.hasCaret(mark)) return;

  const indent = { from: afterQuotes(canvas, mark.from), to: mark.from };
  if (!state.sliceDoc(indent.from, indent.to).trim()) {
    canvas.line(first, "md-item has-marker", `--depth:${depth}`);
    canvas.replace(indent);
  }
  for (const block of [task, ...item.getChildren("Paragraph")]) {
    for (const line of block ? canvas.lines(block) : []) {
      if (line.number === first.number) continue;
      const from = afterQuotes(canvas, line.from);
      canvas.line(line, "md-item", `--depth:${depth}`);
      canvas.replace({ from, to: line.to - state.sliceDoc(from, line.to).trimStart().length });
    }
  }

  const shown =
    canvas.hasCaret({ from: marker.from, to: marker.to - 1 }) || canvas.isExposed([marker]);
  if (task && box && !shown) {
    const checked = state.sliceDoc(box.from, box.to) !== "[ ]";
    const label = state.sliceDoc(marker.to, first.to) || "Task";
    canvas.replace(marker, new TaskBox(checked, label, state.readOnly));
    if (checked) canvas.mark({ from: marker.to, to: task.to }, "md-done");
  } else if (shown || item.parent?.name === "OrderedList") {
    canvas.wrap(marker, "md-marker");
  } else {
    canvas.replace(marker, new Glyph("md-marker md-bullet", BULLETS[(depth - 1) % 3] ?? ""));
  }
}

function markLink(canvas: Canvas, range: Range, target: string): void {
  const address = safeLink(target);
  const title = address ? `${address}\n${keyLabel("Mod")}+click to open` : target;
  canvas.mark(range, "md-link", address ? { "data-href": address, title } : { title });
}

function drawLink(canvas: Canvas, node: SyntaxNode, target: string | undefined): void {
  const [open, close] = node.getChildren("LinkMark");
  if (!open || !close || target === undefined) return;
  const label = { from: open.to, to: close.from };
  const tail = { from: close.from, to: node.to };
  if (node.name === "Link") {
    markLink(canvas, label, target);
    if (label.from === label.to || !canvas.conceal(node, [open, tail]))
      canvas.mark(tail, "tok-syntax");
    return;
  }
  const picture = new Picture(safeImage(target), canvas.state.sliceDoc(label.from, label.to));
  if (canvas.hasCaret(node) || canvas.isExposed([node])) {
    canvas.mark(node, "tok-syntax");
    canvas.inner.push(Decoration.widget({ widget: picture, side: 1 }).range(node.to));
  } else {
    canvas.replace(node, picture);
  }
}

function draw(canvas: Canvas, targets: Targets, node: SyntaxNode): void {
  const { state } = canvas;
  switch (node.name) {
    case "Emphasis":
    case "StrongEmphasis":
      canvas.conceal(node, node.getChildren("EmphasisMark"));
      break;
    case "Strikethrough":
      canvas.conceal(node, node.getChildren("StrikethroughMark"));
      break;
    case "InlineCode":
      canvas.mark(node, "md-inline-code", { spellcheck: "false" });
      canvas.conceal(node, node.getChildren("CodeMark"));
      break;
    case "Escape":
      canvas.conceal(node, [{ from: node.from, to: node.from + 1 }]);
      break;
    case "HardBreak":
      canvas.conceal(node, [{ from: node.from, to: node.to - 1 }]);
      break;
    case "Entity": {
      const character = ENTITIES[state.sliceDoc(node.from, node.to)];
      if (character && !canvas.hasCaret(node) && !canvas.isExposed([node])) {
        canvas.replace(node, new Glyph("", character));
      }
      break;
    }
    case "Link":
    case "Image":
      drawLink(canvas, node, targets.of(node));
      break;
    case "Autolink":
      canvas.conceal(node, node.getChildren("LinkMark"));
      break;
    case "URL":
      if (!/^(Link|Image)$/.test(node.parent?.name ?? "")) {
        markLink(canvas, node, state.sliceDoc(node.from, node.to));
      }
      break;
    case "Blockquote":
      for (const line of canvas.lines(node)) canvas.line(line, "md-quote");
      break;
    case "QuoteMark":
      canvas.conceal(state.doc.lineAt(node.from), [canvas.withSpace(node)]);
      break;
    case "ListItem":
      drawListItem(canvas, node);
      break;
    case "HorizontalRule":
      if (canvas.conceal(node, [node])) canvas.line(state.doc.lineAt(node.from), "md-rule");
      break;
    case "FencedCode":
    case "CodeBlock":
    case "FrontMatter":
      drawCode(canvas, node);
      break;
    case "HTMLBlock":
    case "CommentBlock":
    case "LinkReference":
      for (const line of canvas.lines(node)) canvas.line(line, "md-raw");
      break;
    case "Table":
      drawTable(canvas, node);
      break;
    default: {
      const level = headingLevel(node.name);
      if (level) drawHeading(canvas, node, level);
    }
  }
}

class Preview {
  inner: DecorationSet = Decoration.none;
  outer: DecorationSet = Decoration.none;

  constructor(view: EditorView) {
    this.build(view);
  }

  update(update: ViewUpdate): void {
    const { state, startState, view } = update;
    if (view.composing && update.docChanged) {
      // Redrawing the syntax around a composition would end it.
      this.inner = this.inner.map(update.changes);
      this.outer = this.outer.map(update.changes);
    } else if (
      update.docChanged ||
      update.viewportChanged ||
      update.selectionSet ||
      update.focusChanged ||
      state.readOnly !== startState.readOnly ||
      state.facet(exposed) !== startState.facet(exposed) ||
      syntaxTree(state) !== syntaxTree(startState)
    ) {
      this.build(view);
    }
  }

  private build(view: EditorView): void {
    const canvas = new Canvas(view);
    const targets = new Targets(view.state);
    for (const line of canvas.lines(view.viewport)) {
      if (line.length === 0) canvas.line(line, "md-blank");
    }
    syntaxTree(view.state).iterate({
      ...view.viewport,
      mode: IterMode.IgnoreMounts,
      enter: ({ node }) => draw(canvas, targets, node),
    });
    this.inner = Decoration.set(canvas.inner, true);
    this.outer = Decoration.set(canvas.outer, true);
  }
}

const plugin = ViewPlugin.fromClass(Preview, { decorations: (value) => value.inner });

export const preview: Extension = [
  plugin,
  EditorView.outerDecorations.of((view) => view.plugin(plugin)?.outer ?? Decoration.none),
  EditorView.editorAttributes.of({ class: "is-preview" }),
  linkClicks,
];
