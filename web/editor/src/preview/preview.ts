// Live preview: markdown drawn as it reads, with its syntax shown only at the caret.
import { forceParsing, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import {
  BlockWrapper,
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { IterMode, type SyntaxNode } from "@lezer/common";
import { keyLabel } from "../lib/format";
import type { Range } from "../text/anchors";
import { drawCode, drawHeading, drawListItem, drawQuote } from "./blocks";
import { Canvas, exposed } from "./canvas";
import { cellMoves } from "./cells";
import { headingLevel } from "./headings";
import { linkBubble, linkClicks, safeImage, safeLink, targetOf } from "./links";
import { reflow } from "./reflow";
import { drawTable } from "./tables";
import { Glyph, Picture } from "./widgets";

const entities = new Map<string, string>();

function drawEntity(canvas: Canvas, node: SyntaxNode): void {
  if (canvas.hasCaret(node) || canvas.isExposed([node])) return;
  // The grammar admits only `&name;` and `&#number;` here, so there is no markup to parse.
  const entity = canvas.state.sliceDoc(node.from, node.to);
  let character = entities.get(entity);
  character ??= new DOMParser().parseFromString(entity, "text/html").body.textContent;
  entities.set(entity, character);
  if (character) canvas.replace(node, new Glyph("", character));
}

function markLink(canvas: Canvas, range: Range, target: string): void {
  const address = safeLink(target);
  const title = address ? `${address}\n${keyLabel("Mod")}+click to open` : target;
  canvas.mark(range, "md-link", address ? { "data-href": address, title } : { title });
}

function drawLink(canvas: Canvas, node: SyntaxNode, target: string | undefined): void {
  const [open, close] = node.getChildren("LinkMark");
  if (!open || !close) return;
  const label = { from: open.to, to: close.from };
  if (/^\^\S+$/.test(canvas.state.sliceDoc(label.from, label.to)) && close.to === node.to) {
    const caret = { from: open.from, to: open.to + 1 };
    if (canvas.conceal(node, [caret, close])) canvas.mark(node, "md-footnote");
    return;
  }
  if (target === undefined) return;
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

function draw(canvas: Canvas, node: SyntaxNode): void {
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
    case "Entity":
      drawEntity(canvas, node);
      break;
    case "HTMLTag":
    case "Comment":
      canvas.mark(node, "md-tag", { spellcheck: "false" });
      break;
    case "Link":
    case "Image":
      drawLink(canvas, node, targetOf(state, node));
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
      drawQuote(canvas, node);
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

const CATCH_UP_MS = 200;

class Preview {
  inner: DecorationSet = Decoration.none;
  outer: DecorationSet = Decoration.none;
  blocks = BlockWrapper.set([]);
  private frame = 0;

  constructor(view: EditorView) {
    this.build(view);
  }

  update(update: ViewUpdate): void {
    const { state, startState, view } = update;
    // Redrawing the syntax around a composition would end it, and redrawing it before the parser
    // has caught up would show bare markdown for a moment.
    if (update.docChanged && (view.composing || !this.parsed(view))) {
      this.inner = this.inner.map(update.changes);
      this.outer = this.outer.map(update.changes);
      this.blocks = this.blocks.map(update.changes);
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

  destroy(): void {
    cancelAnimationFrame(this.frame);
  }

  /** If the text in view is not parsed yet, that is done before the next paint. */
  private parsed(view: EditorView): boolean {
    if (syntaxTree(view.state).length >= view.viewport.to) return true;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => forceParsing(view, view.viewport.to, CATCH_UP_MS));
    return false;
  }

  private build(view: EditorView): void {
    this.parsed(view);
    const canvas = new Canvas(view);
    for (const line of canvas.lines(view.viewport)) {
      if (line.length === 0) canvas.line(line, "md-blank");
    }
    syntaxTree(view.state).iterate({
      ...view.viewport,
      mode: IterMode.IgnoreMounts,
      enter: ({ node }) => draw(canvas, node),
    });
    this.inner = Decoration.set(canvas.inner, true);
    this.outer = Decoration.set(canvas.outer, true);
    this.blocks = BlockWrapper.set(canvas.blocks, true);
  }
}

const plugin = ViewPlugin.fromClass(Preview, { decorations: (value) => value.inner });

export const preview: Extension = [
  plugin,
  EditorView.outerDecorations.of((view) => view.plugin(plugin)?.outer ?? Decoration.none),
  EditorView.blockWrappers.of((view) => view.plugin(plugin)?.blocks ?? BlockWrapper.set([])),
  reflow,
  cellMoves,
  linkBubble,
  EditorView.editorAttributes.of({ class: "is-preview" }),
  linkClicks,
];
