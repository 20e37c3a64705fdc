// The cards of the marks in view, each beside its line. On a narrow screen the style sheet shows
// only the open one, as a sheet at the bottom.
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { h } from "../lib/dom";
import { iconButton } from "../lib/icons";
import type { Actions } from "./actions";
import { Card } from "./card";
import { activeMark, type Placed, placedMarks } from "./placement";

const GAP_PX = 8;

/** More cards than this could not stand anywhere near their lines. */
const MAX_CARDS = 60;

interface Slot {
  card: Card;
  top: number;
  height: number;
}

/** Moves cards apart. The one at `fixed` stays on its line, and the others give way to it. */
function stack(slots: Slot[], fixed: number): void {
  const pivot = slots[fixed];
  let ceiling = pivot?.top ?? 0;
  for (const slot of slots.slice(0, Math.max(0, fixed)).reverse()) {
    slot.top = Math.min(slot.top, ceiling - GAP_PX - slot.height);
    ceiling = slot.top;
  }
  let floor = GAP_PX;
  for (const slot of slots.slice(Math.max(0, fixed))) {
    slot.top = Math.max(slot.top, floor);
    floor = slot.top + slot.height + GAP_PX;
  }
}

class Margin {
  private cards = new Map<string, Card>();
  private shown: Placed[] = [];
  private list = h("div");
  private adder: HTMLElement;
  private element: HTMLElement;
  private resizes = new ResizeObserver(() => this.layOut());
  private unsubscribe: () => void;

  constructor(
    private view: EditorView,
    private actions: Actions,
  ) {
    this.adder = iconButton("comment", "Comment on the selection", () => actions.comment());
    this.adder.addEventListener("mousedown", (event) => event.preventDefault());
    const label = "Comments and suggestions";
    this.element = h("aside", { class: "margin", "aria-label": label }, this.adder, this.list);
    view.scrollDOM.append(this.element);
    this.unsubscribe = actions.wantsText.on((id) =>
      // After the marks are placed again, which also waits for a microtask.
      queueMicrotask(() => this.cards.get(id)?.focusText()),
    );
    this.draw();
  }

  update(update: ViewUpdate): void {
    if (update.transactions.length > 0 || update.viewportChanged) this.draw();
    else if (update.geometryChanged || update.focusChanged) this.layOut();
  }

  destroy(): void {
    this.unsubscribe();
    this.resizes.disconnect();
    this.element.remove();
  }

  private draw(): void {
    const { state, viewport } = this.view;
    const active = state.field(activeMark);
    const placed = state.field(placedMarks);
    let room = MAX_CARDS;
    this.shown = placed.filter(
      ({ mark, from }) =>
        mark.id === active || (from >= viewport.from && from <= viewport.to && room-- > 0),
    );
    const ids = new Set(this.shown.map(({ mark }) => mark.id));
    for (const [id, { element }] of this.cards) {
      if (ids.has(id)) continue;
      if (element.contains(document.activeElement)) queueMicrotask(() => this.view.focus());
      this.resizes.unobserve(element);
      element.remove();
      this.cards.delete(id);
    }
    // New cards go in at their place in reading order. Moving the others would drop their focus.
    let previous: HTMLElement | undefined;
    for (const item of this.shown) {
      let card = this.cards.get(item.mark.id);
      if (!card) {
        card = new Card(item.mark.id, this.view, this.actions);
        this.cards.set(item.mark.id, card);
        if (previous) previous.after(card.element);
        else this.list.prepend(card.element);
        this.resizes.observe(card.element);
      }
      card.draw(item, item.mark.id === active);
      previous = card.element;
    }
    this.element.classList.toggle("has-marks", placed.length > 0);
    this.adder.hidden = state.selection.main.empty || !this.actions.canComment;
    this.layOut();
  }

  private layOut(): void {
    this.view.requestMeasure({
      key: this,
      read: () => this.measure(),
      write: ({ slots, adderTop }) => {
        for (const { card, top } of slots) card.element.style.setProperty("--top", `${top}px`);
        this.adder.style.top = `${adderTop}px`;
      },
    });
  }

  private measure(): { slots: Slot[]; adderTop: number } {
    const { view } = this;
    const origin = this.element.getBoundingClientRect().top;
    const topAt = (position: number) =>
      (view.coordsAtPos(position)?.top ?? view.documentTop + view.lineBlockAt(position).top) -
      origin;
    const slots = this.shown.flatMap(({ mark, from, to }) => {
      const card = this.cards.get(mark.id);
      // New text ends at `to`, perhaps many lines below the character that it follows.
      const start =
        mark.kind === "insert" ? Math.max(to - 1, view.state.doc.lineAt(to).from) : from;
      const top = topAt(start) - GAP_PX;
      return card ? { card, top, height: card.element.offsetHeight } : [];
    });
    const active = view.state.field(activeMark);
    stack(
      slots,
      this.shown.findIndex(({ mark }) => mark.id === active),
    );
    return { slots, adderTop: this.adder.hidden ? 0 : topAt(view.state.selection.main.from) };
  }
}

/** The open card, where it is a sheet, must not cover the words that it is about. */
const clearOfSheet = [
  EditorView.scrollMargins.of(({ scrollDOM }) => {
    const card = scrollDOM.querySelector(".card.is-active");
    if (!card || getComputedStyle(card).position !== "fixed") return null;
    const top = card.getBoundingClientRect().top;
    return { bottom: scrollDOM.getBoundingClientRect().bottom - top + GAP_PX };
  }),
  EditorState.transactionExtender.of((tr) => {
    if (!tr.isUserEvent("select") || tr.scrollIntoView) return null;
    const active = tr.state.field(activeMark);
    const opened = active && active !== tr.startState.field(activeMark);
    return opened ? { effects: EditorView.scrollIntoView(tr.newSelection.main.head) } : null;
  }),
];

export function margin(actions: Actions): Extension {
  return [ViewPlugin.define((view) => new Margin(view, actions)), clearOfSheet];
}
