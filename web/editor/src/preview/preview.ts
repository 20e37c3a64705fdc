// Live preview: markdown drawn as it reads, with its syntax shown only at the caret.
import { forceParsing, syntaxTree } from "@codemirror/language";
import { type Extension, StateEffect } from "@codemirror/state";
import {
  BlockWrapper,
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { IterMode, type SyntaxNode } from "@lezer/common";
import { headingLevel, swapsOf } from "../markdown/shown";
import { libraryLoaded } from "../syntax/libraries";
import { drawnRanges } from "../text/drawn";
import {
  drawCallout,
  drawFence,
  drawFencesAbove,
  drawFootnote,
  drawFrontMatter,
  drawQuote,
} from "./asides";
import { drawCode, drawHeading, drawListItem } from "./blocks";
import { brokenLinks } from "./broken";
import { Canvas, commented, embedded, exposed } from "./canvas";
import { cellMoves } from "./cells";
import { drawTag } from "./html";
import { drawLink, drawNoteReference, drawSwaps, drawWikiLink, markLink } from "./inline";
import { linkBubble, linkClicks, neighbours } from "./links";
import { drawMaths, drawMathsFence } from "./maths";
import { drawList } from "./nesting";
import { reflow } from "./reflow";
import { drawTable } from "./tables";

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
      canvas.mark(node, "md-inline-code", { role: "code", spellcheck: "false" });
      canvas.conceal(node, [...node.getChildren("CodeMark"), ...swapsOf(node, canvas.source)]);
      break;
    case "Escape":
    case "HardBreak":
    case "Entity":
    case "Emoji":
      drawSwaps(canvas, node);
      break;
    case "HTMLTag":
    case "Comment":
      drawTag(canvas, node);
      break;
    case "Link":
    case "Image":
      drawLink(canvas, node);
      break;
    case "WikiLink":
      drawWikiLink(canvas, node);
      break;
    case "FootnoteRef":
      drawNoteReference(canvas, node);
      break;
    case "Maths":
      drawMaths(canvas, node);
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
    case "BulletList":
    case "OrderedList":
      drawList(canvas, node);
      break;
    case "ListItem":
      drawListItem(canvas, node);
      break;
    case "HorizontalRule":
      if (canvas.conceal(node, [node]))
        canvas.line(state.doc.lineAt(node.from), "md-rule", { role: "separator" });
      break;
    case "FencedCode":
      if (!drawMathsFence(canvas, node)) drawCode(canvas, node);
      break;
    case "CodeBlock":
      drawCode(canvas, node);
      break;
    case "FrontMatter":
      drawFrontMatter(canvas, node);
      break;
    case "Footnote":
      drawFootnote(canvas, node);
      break;
    case "Callout":
      drawCallout(canvas, node);
      break;
    case "CalloutFence":
      drawFence(canvas, node);
      break;
    case "Document":
      drawFencesAbove(canvas, node);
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

const redraw = StateEffect.define();

class Preview {
  inner: DecorationSet = Decoration.none;
  outer: DecorationSet = Decoration.none;
  blocks = BlockWrapper.set([]);
  private frame = 0;
  private stopWaiting: () => void;

  constructor(view: EditorView) {
    this.stopWaiting = libraryLoaded.on(() => view.dispatch({ effects: redraw.of(null) }));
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
      state.facet(commented) !== startState.facet(commented) ||
      state.facet(embedded) !== startState.facet(embedded) ||
      state.facet(neighbours) !== startState.facet(neighbours) ||
      update.transactions.some(({ effects }) => effects.some((effect) => effect.is(redraw))) ||
      syntaxTree(state) !== syntaxTree(startState)
    ) {
      this.build(view);
    }
  }

  destroy(): void {
    this.stopWaiting();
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
    let done = -1;
    for (const range of drawnRanges(view)) {
      syntaxTree(view.state).iterate({
        ...range,
        mode: IterMode.IgnoreMounts,
        enter({ node }) {
          if (node.parent && canvas.isEmbedded(node)) return false;
          if (node.from > done) draw(canvas, node);
          return true;
        },
      });
      done = range.to;
    }
    canvas.finish();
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
  brokenLinks,
  EditorView.editorAttributes.of({ class: "is-preview" }),
  linkClicks,
];
