// Blocks of HTML and diagrams in the live preview.
import type { Extension } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { isDark, onTheme } from "../lib/theme";
import { h } from "../text/nodes";
import { embeds, holds, refresh } from "./field";
import { diagramDrawn, Figure } from "./figure";
import { input } from "./input";

const refreshing = ViewPlugin.define((view) => {
  const stops = [
    diagramDrawn.on(() => view.dispatch({ effects: refresh.of("diagrams") })),
    onTheme(() => view.dispatch({ effects: refresh.of("theme") })),
  ];
  return {
    destroy() {
      for (const stop of stops) stop();
    },
  };
});

/** A diagram with less of itself on the screen than this is out of sight. */
const GLIMPSE_PX = 120;

/** While a long source pushes its diagram off the screen, a small copy stays in a corner. */
class Inset {
  private element = h("div", { class: "md-diagram-inset", inert: true });
  private shown: { figure: Figure; dom: HTMLElement } | undefined;

  constructor(private view: EditorView) {
    view.dom.append(this.element);
  }

  get height(): number {
    return this.shown ? this.element.offsetHeight : 0;
  }

  update(): void {
    const { view } = this;
    const { plan, working } = view.state.field(embeds);
    const fence = plan.fences.find((one) => working.some((at) => holds(one, at)));
    if (!fence && !this.shown) return;
    view.requestMeasure({
      key: this,
      read: () => {
        if (!fence) return false;
        const { bottom } = view.scrollDOM.getBoundingClientRect();
        const topOf = (at: number) => view.documentTop + view.lineBlockAt(at).top;
        return topOf(fence.from) < bottom && topOf(fence.to) > bottom - GLIMPSE_PX;
      },
      write: (wanted) =>
        this.show(wanted && fence ? new Figure(fence.id, fence.source, isDark()) : undefined),
    });
  }

  destroy(): void {
    this.element.remove();
  }

  private show(figure: Figure | undefined): void {
    const { shown, view } = this;
    if (figure && shown && figure.updateDOM(shown.dom, view, shown.figure)) shown.figure = figure;
    else {
      this.shown = figure && { figure, dom: figure.toDOM(view) };
      this.element.replaceChildren(...(this.shown ? [this.shown.dom] : []));
    }
  }
}

const inset = ViewPlugin.fromClass(Inset, {
  eventObservers: {
    scroll() {
      this.update();
    },
  },
  provide: (plugin) =>
    EditorView.scrollMargins.of((view) => ({ bottom: view.plugin(plugin)?.height ?? 0 })),
});

export const embedding: Extension = [embeds, input, refreshing, inset];
