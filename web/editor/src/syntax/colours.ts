// Syntax colours for the blocks in view. The stock highlighter steps over every block above them.
import { syntaxTree } from "@codemirror/language";
import { type Extension, Prec, RangeSetBuilder } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { type Highlighter, highlightTree } from "@lezer/highlight";
import { drawnRanges } from "../text/drawn";

function coloursInView(view: EditorView, style: Highlighter): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const range of drawnRanges(view)) {
    let block = syntaxTree(view.state).topNode.childAfter(range.from);
    for (; block && block.from <= range.to; block = block.nextSibling) {
      const start = block.from;
      const add = (from: number, to: number, classes: string) =>
        builder.add(start + from, start + to, Decoration.mark({ class: classes }));
      const [from, to] = [Math.max(range.from, start), Math.min(range.to, block.to)];
      highlightTree(block.toTree(), style, add, from - start, to - start);
    }
  }
  return builder.finish();
}

export function colours(style: Highlighter): Extension {
  const plugin = ViewPlugin.define(
    (view) => ({
      marks: coloursInView(view, style),
      update({ state, startState, changes, viewportChanged }: ViewUpdate) {
        const tree = syntaxTree(state);
        if (tree.length < view.viewport.to) this.marks = this.marks.map(changes);
        else if (viewportChanged || tree !== syntaxTree(startState))
          this.marks = coloursInView(view, style);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
  return Prec.high(plugin);
}
