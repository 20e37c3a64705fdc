// The cards of the marks in view, each beside its line. On a narrow screen the style sheet shows
// only the open one, as a sheet at the bottom.
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { h } from "../lib/dom";
import { COMPOSING, type Mark } from "../lib/marks";
import { iconButton } from "../ui/icons";
import type { Actions } from "./actions";
import { type Absence, Card } from "./card";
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

/** A reply that was on its way to a settled suggestion is refused, and shows in a banner. */
function asStored(mark: Mark): Mark {
  const replies = mark.replies?.filter(({ unsent }) => !unsent);
  return replies?.length === mark.replies?.length ? mark : { ...mark, replies };
}

class Margin {
  private cards = new Map<string, Card>();
  private shown: Placed[] = [];
  private list = h("div");
  private adder: HTMLElement;
  private element: HTMLElement;
  private resizes = new ResizeObserver(() => this.layOut());
  private scheduled = false;

  constructor(
    private view: EditorView,
    private actions: Actions,
  ) {
    this.adder = iconButton("comment", "Comment on the selection", () => actions.comment());
    this.adder.addEventListener("mousedown", (event) => event.preventDefault());
    const label = "Comments and suggestions";
    const attributes = { class: "margin", "aria-label": label, tabindex: -1 };
    this.element = h("aside", attributes, this.adder, this.list);
    view.scrollDOM.append(this.element);
    actions.wantsText.on((id) =>
      // After the marks are placed again, which also waits for a microtask.
      queueMicrotask(() => this.cards.get(id)?.focusText()),
    );
    actions.waited.on(() => this.drawSoon());
    actions.store.changed.on(() => {
      if ([...this.cards.values()].some(({ inUse }) => inUse)) this.drawSoon();
    });
  }

  /** The view has a new state, in which no mark is placed yet. */
  restart(): void {
    const { length } = this.view.state.doc;
    this.move((position) => Math.min(position, length));
    this.draw();
  }

  update(update: ViewUpdate): void {
    if (update.docChanged) this.move((position) => update.changes.mapPos(position));
    if (update.transactions.length > 0 || update.viewportChanged) this.draw();
    else if (update.geometryChanged || update.focusChanged) this.layOut();
  }

  private move(map: (position: number) => number): void {
    this.shown = this.shown.map(({ mark, from, to }) => ({ mark, from: map(from), to: map(to) }));
  }

  /** After the marks are placed again, which also waits for a microtask. */
  private drawSoon(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() =>
      queueMicrotask(() => {
        this.scheduled = false;
        this.draw();
      }),
    );
  }

  /** The cards in use whose marks are no longer placed, each where it last stood. */
  private stranded(placed: Placed[]): Map<Placed, Absence> {
    const { marks, revision } = this.actions.store;
    const stranded = new Map<Placed, Absence>();
    for (const item of this.shown) {
      const { id } = item.mark;
      if (!this.cards.get(id)?.inUse || placed.some(({ mark }) => mark.id === id)) continue;
      const mark = marks.get(id);
      const settled = !mark && revision > 0;
      if (settled && id === COMPOSING) continue;
      const absence = mark?.resolved ? "resolved" : settled ? "settled" : "loading";
      stranded.set({ ...item, mark: mark ?? (settled ? asStored(item.mark) : item.mark) }, absence);
    }
    return stranded;
  }

  private remove(id: string, card: Card): void {
    // Keys meant for a card that someone else took away must not reach the text.
    if (card.element.contains(document.activeElement)) {
      if (card.settledHere) queueMicrotask(() => card.leave());
      else this.element.focus({ preventScroll: true });
    }
    this.resizes.unobserve(card.element);
    card.element.remove();
    this.cards.delete(id);
  }

  private draw(): void {
    const { state, viewport } = this.view;
    const active = state.field(activeMark);
    const placed = state.field(placedMarks);
    const stranded = this.stranded(placed);
    let room = MAX_CARDS;
    const wanted = ({ mark, from }: Placed) =>
      mark.id === active ||
      this.cards.get(mark.id)?.inUse ||
      this.actions.store.jotted(mark.id) ||
      (from >= viewport.from && from <= viewport.to && room-- > 0);
    this.shown = [...placed.filter(wanted), ...stranded.keys()].sort((a, b) => a.from - b.from);
    const ids = new Set(this.shown.map(({ mark }) => mark.id));
    for (const [id, card] of this.cards) if (!ids.has(id)) this.remove(id, card);
    // New cards go in at their place in reading order. Moving the others would drop their focus.
    let previous: HTMLElement | undefined;
    for (const item of this.shown) {
      let card = this.cards.get(item.mark.id);
      if (!card) {
        card = new Card(item.mark.id, this.view, this.actions, () => this.drawSoon());
        this.cards.set(item.mark.id, card);
        if (previous) previous.after(card.element);
        else this.list.prepend(card.element);
        this.resizes.observe(card.element);
      }
      card.draw(item, item.mark.id === active, stranded.get(item));
      previous = card.element;
    }
    this.element.classList.toggle("has-marks", placed.length + stranded.size > 0);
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

/** A view's cards outlive its state, so that a new history takes the focus from none of them. */
const margins = new WeakMap<EditorView, Margin>();

export function margin(actions: Actions): Extension {
  const plugin = ViewPlugin.define((view) => {
    const cards = margins.get(view) ?? new Margin(view, actions);
    margins.set(view, cards);
    cards.restart();
    return { update: (update) => cards.update(update) };
  });
  return [plugin, clearOfSheet];
}
