// How keys and the pointer get into drawn HTML and diagrams, and out of them again.
import { EditorSelection, type Extension, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Range } from "../text/anchors";
import { embeds, holds, setWorking, sharesPlace } from "./field";
import { labelAt } from "./figure";
import { lastFrom } from "./layout";

/** The source comes after a click has had the time to become a double one. */
const DOUBLE_CLICK_MS = 350;

function drawnIn({ state }: EditorView): Range[] {
  const { plan, choice } = state.field(embeds);
  return [
    ...plan.units.filter((_, i) => choice.units[i]),
    ...plan.fences.filter((_, i) => choice.fences[i]),
  ];
}

function work(view: EditorView, positions: number[]): void {
  const { plan, working } = view.state.field(embeds);
  if (plan.found.length > 0 && String(positions) !== String(working))
    view.dispatch({ effects: setWorking.of(positions) });
}

/** A browser must not edit what is drawn, so the source comes before any key has its effect. */
function beforeKey(view: EditorView): boolean {
  const { anchor, head } = view.state.selection.main;
  const { plan, choice } = view.state.field(embeds);
  const unseen = [...drawnIn(view), ...plan.folds.filter((_, i) => choice.folds[i])];
  if (!view.state.readOnly && unseen.some((place) => holds(place, anchor) || holds(place, head)))
    view.dispatch({ effects: setWorking.of([anchor, head]) });
  return false;
}

class Clicks {
  private timer: number | undefined;
  private pressed = false;

  constructor(private view: EditorView) {
    addEventListener("mouseup", this.release);
  }

  update({ transactions, selectionSet, focusChanged, view }: ViewUpdate): void {
    if (transactions.some((tr) => tr.isUserEvent("select.pointer"))) this.settleSoon();
    else if (selectionSet) clearTimeout(this.timer);
    // In another window, the person has not left their place in this one.
    if (focusChanged && !view.hasFocus && document.hasFocus()) this.settleSoon();
  }

  destroy(): void {
    clearTimeout(this.timer);
    removeEventListener("mouseup", this.release);
  }

  press(): void {
    this.pressed = true;
    clearTimeout(this.timer);
  }

  private release = ({ target, detail }: MouseEvent) => {
    if (!this.pressed) return;
    this.pressed = false;
    const element = target instanceof Element && !target.closest("[data-href]") ? target : null;
    const button = element?.closest(".md-html-summary")?.querySelector<HTMLElement>(".md-fold");
    if (button && (detail > 1 || this.view.state.selection.main.empty)) button.click();
    else this.settleSoon();
  };

  private settleSoon(): void {
    clearTimeout(this.timer);
    if (!this.pressed) this.timer = setTimeout(() => this.settle(), DOUBLE_CLICK_MS);
  }

  private settle(): void {
    const { view } = this;
    const { plan, working } = view.state.field(embeds);
    const { anchor, empty } = view.state.selection.main;
    const editing = view.hasFocus && !view.state.readOnly;
    work(view, editing && (empty || sharesPlace(plan, working, anchor)) ? [anchor] : []);
  }
}

const clicks = ViewPlugin.fromClass(Clicks, {
  eventObservers: {
    mousedown({ button }) {
      if (button === 0) this.press();
    },
    keydown({ key, ctrlKey, metaKey }, view) {
      if (!ctrlKey && !metaKey && !/^(Shift|Alt|Escape|Tab|F\d+|Page.*)$/.test(key))
        beforeKey(view);
    },
    beforeinput: (_, view) => void beforeKey(view),
  },
});

/** CodeMirror takes the text of a line to run on in one direction, which that of cells does not. */
const inHtml = EditorView.mouseSelectionStyle.of((view, down) => {
  if (!(down.target instanceof Element) || !down.target.closest(".md-html")) return null;
  const rangeAt = ({ clientX: x, clientY: y, target }: MouseEvent) => {
    const image = target instanceof Element && target.closest(".md-image");
    const caret = document.caretPositionFromPoint?.(x, y);
    const node = image || caret?.offsetNode;
    const at =
      node && view.contentDOM.contains(node)
        ? view.posAtDOM(node, image ? 0 : caret?.offset)
        : view.posAtCoords({ x, y }, false);
    const unit = lastFrom(view.state.field(embeds).plan.units, at);
    const run = unit && down.detail > 2 && lastFrom(unit.parts.visible, at - unit.from);
    if (run) return { from: unit.from + run.from, to: unit.from + run.to };
    return (down.detail > 1 && view.state.wordAt(at)) || { from: at, to: at };
  };
  let [start, before]: [Range, EditorSelection] = [rangeAt(down), view.state.selection];
  return {
    update({ changes }) {
      start = { from: changes.mapPos(start.from), to: changes.mapPos(start.to) };
      before = before.map(changes);
    },
    get(event, extend) {
      const { from, to } = rangeAt(event);
      if (extend) return EditorSelection.single(before.main.anchor, to);
      if (from < start.from) return EditorSelection.single(start.to, from);
      return EditorSelection.single(start.from, Math.max(to, start.to));
    },
  };
});

/** A click on a diagram puts the caret at the words of the nearest label. */
function clickDiagram(view: EditorView, event: MouseEvent): void {
  const image = event.target;
  if (!(image instanceof HTMLElement) || !image.matches(".md-diagram img")) return;
  const fence = lastFrom(view.state.field(embeds).plan.fences, view.posAtDOM(image));
  if (!fence || view.state.readOnly) return;
  const body = view.state.doc.lineAt(fence.from).to + 1;
  const source = view.state.sliceDoc(body, fence.to);
  const words = labelAt(image, event) ?? "";
  const pattern = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, "[^\\p{L}\\p{N}]+");
  const places = [words, words.split(" ")[0] ?? ""].map((text) =>
    source.search(new RegExp(`(?<![\\p{L}\\p{N}])${pattern(text)}(?![\\p{L}\\p{N}])`, "u")),
  );
  view.focus();
  const anchor = body + (places.find((at) => at >= 0) ?? 0);
  view.dispatch({ selection: { anchor }, userEvent: "select", scrollIntoView: true });
}

const diagramClicks = ViewPlugin.define((view) => {
  const listener = (event: MouseEvent) => clickDiagram(view, event);
  view.contentDOM.addEventListener("click", listener);
  return { destroy: () => view.contentDOM.removeEventListener("click", listener) };
});

/** Left to itself the caret would pass over what is drawn, or stop at any place in it. */
function enter(forward: boolean): Command {
  return (view) => {
    const { main } = view.state.selection;
    if (!main.empty || view.state.readOnly) return false;
    const { plan, choice } = view.state.field(embeds);
    const closed = plan.folds.filter((_, i) => choice.folds[i]);
    const target = view.moveVertically(main, forward).head;
    const passed = drawnIn(view).filter(({ from, to }) =>
      forward ? main.head < from && from <= target : target <= to && to < main.head,
    );
    if (passed.length === 0) return false;
    let anchor = forward
      ? Math.min(...passed.map(({ from }) => from))
      : Math.max(...passed.map(({ to }) => to));
    // From below, a closed fold is entered at its summary.
    anchor = closed.find((fold) => !forward && holds(fold, anchor))?.button ?? anchor;
    view.dispatch({ selection: { anchor }, userEvent: "select", scrollIntoView: true });
    return true;
  };
}

export const input: Extension = [
  clicks,
  inHtml,
  diagramClicks,
  Prec.high(
    keymap.of([
      { key: "ArrowDown", run: enter(true) },
      { key: "ArrowUp", run: enter(false) },
    ]),
  ),
];
