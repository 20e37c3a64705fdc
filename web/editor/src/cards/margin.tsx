// The cards of the marks in view, each beside its line. On a narrow screen the style sheet shows
// only the open one, as a sheet at the bottom.
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { createRef, render } from "preact";
import { COMPOSING, cardOf, type Mark } from "../lib/marks";
import type { Actions } from "../review/actions";
import { matches, positionOf } from "../review/filter";
import { cardCondition, partsOf } from "../review/groups";
import {
  activeMark,
  activePlaced,
  marksAt,
  type Placed,
  placedMarks,
  setActive,
} from "../review/placement";
import { summaryOf } from "../review/spoken";
import { announce } from "../ui/announce";
import { IconButton, isTouched, keepFocus } from "../ui/button";
import { type Absence, Card, type CardProps, differ } from "./card";
import { Writing } from "./writing";

const GAP_PX = 8;
const MARKED = ".commented, .struck, .inserted, .outdated";

/** A card that others have pushed further than this from its line no longer reads as beside it. */
const MAX_DRIFT_PX = 400;

/** More cards than this could not stand anywhere near their lines. */
const MAX_CARDS = 60;

interface Slot {
  card: HTMLElement;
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

/** The page hears no more of a settled suggestion, so it cannot say when a reply has arrived. */
function asStored(mark: Mark): Mark {
  const replies = mark.replies?.filter(({ unsent }) => !unsent);
  return replies?.length === mark.replies?.length ? mark : { ...mark, replies };
}

/** In reading order. While a card has the focus only new ones are, as moving it would drop that. */
function inPageOrder(last: CardProps[], wanted: CardProps[]): CardProps[] {
  if (!last.some(({ writing }) => writing.hasFocus)) return wanted;
  const cards = last.flatMap(
    ({ writing }) => wanted.find((card) => card.writing === writing) ?? [],
  );
  let previous = -1;
  for (const card of wanted) {
    if (!cards.includes(card)) cards.splice(previous + 1, 0, card);
    previous = cards.indexOf(card);
  }
  return cards;
}

class Margin {
  private writings = new Map<string, Writing>();
  private shown: Placed[] = [];
  /** As last drawn, in the order of the page. */
  private cards: CardProps[] = [];
  private element = document.createElement("aside");
  private adder = createRef<HTMLButtonElement>();
  private resizes = new ResizeObserver(() => this.layOut());
  private scheduled = false;
  /** Where in the text the screen began, when scrolling last came to rest. */
  private screenTop = 0;

  constructor(
    private view: EditorView,
    private actions: Actions,
  ) {
    const ariaLabel = "Comments and suggestions";
    Object.assign(this.element, { className: "margin", ariaLabel, tabIndex: -1 });
    view.scrollDOM.append(this.element);
    view.scrollDOM.addEventListener("scrollend", () => {
      const height = view.scrollDOM.getBoundingClientRect().top - view.documentTop;
      this.screenTop = height > 0 ? view.lineBlockAtHeight(height).to : 0;
      this.draw();
    });
    actions.wantsText.on((id) =>
      // After the marks are placed again, which also waits for a microtask.
      queueMicrotask(() => this.writings.get(id)?.focusText()),
    );
    actions.rewritten.on((id) => this.writings.get(id)?.refill());
    actions.stepped.on(() => this.followStep());
    actions.waited.on(() => this.drawSoon());
    actions.store.changed.on(() => {
      if ([...this.writings.values()].some(({ inUse }) => inUse)) this.drawSoon();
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
    if (update.selectionSet) this.readOut(update);
    if (update.transactions.length > 0 || update.viewportChanged) this.draw();
    else if (update.geometryChanged || update.focusChanged) this.layOut();
  }

  /** A card that opens at the caret, or by Next, is far from where a screen reader is. */
  private readOut({ state, startState }: ViewUpdate): void {
    if (state.field(activeMark) === startState.field(activeMark)) return;
    const placed = activePlaced(state);
    if (!placed || placed.mark.id === COMPOSING) return;
    const condition = cardCondition(state, placed);
    announce(summaryOf(placed.mark) + (condition === "sound" ? "" : ` (${condition})`));
  }

  /** A card that kept the focus would stay open beside the new one, and take the next keys. */
  private followStep(): void {
    if (!this.element.contains(document.activeElement)) return;
    this.element.focus({ preventScroll: true });
    const id = this.view.state.field(activeMark) ?? "";
    this.writings.get(id)?.card.current?.focus({ preventScroll: true });
  }

  private move(map: (position: number) => number): void {
    this.screenTop = map(this.screenTop);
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
      if (!this.writings.get(id)?.inUse || placed.some(({ mark }) => mark.id === id)) continue;
      const mark = marks.get(id);
      const settled = !mark && revision > 0;
      if (settled && id === COMPOSING) continue;
      const fate = item.mark.kind === "comment" ? "deleted" : "settled";
      const absence = mark?.resolved ? "resolved" : settled ? fate : "loading";
      stranded.set({ ...item, mark: mark ?? (settled ? asStored(item.mark) : item.mark) }, absence);
    }
    return stranded;
  }

  private propsOf(placed: Placed, absence: Absence | undefined): CardProps {
    const { view, actions } = this;
    const { mark } = placed;
    const writing =
      this.writings.get(mark.id) ?? new Writing(mark.id, view, actions, () => this.drawSoon());
    this.writings.set(mark.id, writing);
    const gone = absence !== undefined && absence !== "resolved";
    const canPost = actions.canReply(mark.id) && (!gone || absence === "settled");
    // On a narrow screen only an active card shows.
    const active =
      mark.id === view.state.field(activeMark) || writing.typing || absence !== undefined;
    return {
      writing,
      mark,
      parts: mark.group && !absence ? partsOf(view.state, placed).map((part) => part.mark) : [mark],
      condition: absence ? "sound" : cardCondition(view.state, placed),
      verbs: gone ? [] : actions.verbsFor(placed),
      pending: actions.pending(mark),
      active,
      position: mark.id === view.state.field(activeMark) ? positionOf(view.state) : "",
      over: Boolean(mark.resolved) || gone,
      hasBox: writing.inUse || (canPost && (active || mark.id === COMPOSING)),
      canPost,
      canAttach: !absence && actions.canAttach(placed),
      notice: actions.canComment ? absence : "locked",
    };
  }

  private release(writing: Writing): void {
    // Keys meant for a card that someone else took away must not reach the text.
    if (writing.hasFocus) {
      if (writing.settledHere && !isTouched()) queueMicrotask(() => writing.leave());
      else this.element.focus({ preventScroll: true });
    }
    if (writing.card.current) this.resizes.unobserve(writing.card.current);
    this.writings.delete(writing.id);
  }

  /** A key that changes no card draws none. */
  private show(wanted: CardProps[], canAdd: boolean): void {
    const last = this.cards;
    const cards = inPageOrder(last, wanted);
    const same =
      cards.length === last.length && cards.every((card, i) => last[i] && !differ(card, last[i]));
    if (same && this.adder.current?.hidden === !canAdd) return;
    this.cards = cards;
    for (const { writing } of last)
      if (!cards.some((card) => card.writing === writing)) this.release(writing);
    render(
      <>
        <IconButton
          ref={this.adder}
          icon="comment"
          label="Comment on the selection"
          hidden={!canAdd}
          onMouseDown={keepFocus}
          onClick={() => this.actions.comment()}
        />
        <div>
          {cards.map((card) => (
            <Card key={card.writing.id} {...card} />
          ))}
        </div>
      </>,
      this.element,
    );
    for (const { writing } of cards)
      if (writing.card.current) this.resizes.observe(writing.card.current);
  }

  private draw(): void {
    const { state, viewport } = this.view;
    const active = state.field(activeMark);
    const placed = state.field(placedMarks);
    const stranded = this.stranded(placed);
    const isNeeded = ({ mark }: Placed) =>
      mark.id === active || this.writings.get(mark.id)?.inUse || this.actions.store.jotted(mark.id);
    // A group's card stands beside the part that is in use, or else the first that is in view.
    const carded = new Set(
      placed.filter((item) => item.mark.group && isNeeded(item)).map(({ mark }) => cardOf(mark)),
    );
    const isNear = (item: Placed) => {
      if (isNeeded(item)) return false;
      const { mark, from } = item;
      if (from < viewport.from || from > viewport.to || carded.has(cardOf(mark))) return false;
      if (!matches(state, item)) return false;
      carded.add(cardOf(mark));
      return true;
    };
    const near = placed.filter(isNear);
    const above = near.filter(({ from }) => from < this.screenTop).length;
    const first = Math.max(0, Math.min(above - MAX_CARDS / 4, near.length - MAX_CARDS));
    const kept = new Set(near.slice(first, first + MAX_CARDS));
    const wanted = (item: Placed) => kept.has(item) || isNeeded(item);
    this.shown = [...placed.filter(wanted), ...stranded.keys()].sort((a, b) => a.from - b.from);
    const cards = this.shown.map((item) => this.propsOf(item, stranded.get(item)));
    this.show(cards, !state.selection.main.empty && this.actions.canComment);
    this.element.classList.toggle("has-marks", placed.length + stranded.size > 0);
    this.layOut();
  }

  private layOut(): void {
    this.view.requestMeasure({
      key: this,
      read: () => this.measure(),
      write: ({ slots, adderTop }) => {
        for (const { card, top } of slots) card.style.setProperty("--top", `${top}px`);
        if (this.adder.current) this.adder.current.style.top = `${adderTop}px`;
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
      const card = this.writings.get(mark.id)?.card.current;
      // New text ends at `to`, perhaps many lines below the character that it follows.
      const start =
        mark.kind === "insert" ? Math.max(to - 1, view.state.doc.lineAt(to).from) : from;
      const top = topAt(start) - GAP_PX;
      return card ? { card, top, height: card.offsetHeight } : [];
    });
    const active = view.state.field(activeMark);
    const open = this.shown.findIndex(({ mark }) => mark.id === active);
    const lines = slots.map(({ top }) => top);
    stack(slots, open);
    // Where marks are dense, the cards on the screen would be those of lines far from it.
    const first = this.shown.findIndex(({ from }) => from >= this.screenTop);
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    const openAt = origin + (lines[open] ?? Number.NaN) + GAP_PX;
    const drift = Math.abs((slots[first]?.top ?? 0) - (lines[first] ?? 0));
    if (drift > MAX_DRIFT_PX && !(top <= openAt && openAt <= bottom)) {
      for (const [i, slot] of slots.entries()) slot.top = lines[i] ?? 0;
      stack(slots, first);
    }
    const { from, empty } = view.state.selection.main;
    return { slots, adderTop: empty ? 0 : topAt(from) };
  }
}

/** The open card, where it is a sheet, must not cover the words that it is about. Escape closes it. */
const clearOfSheet = [
  EditorView.scrollMargins.of(({ scrollDOM }) => {
    const card = scrollDOM.querySelector(".card.is-active");
    if (!card?.checkVisibility() || getComputedStyle(card).position !== "fixed") return null;
    const top = card.getBoundingClientRect().top;
    return { bottom: scrollDOM.getBoundingClientRect().bottom - top + GAP_PX };
  }),
  EditorView.domEventObservers({
    keydown({ key, isComposing }, view) {
      if (key === "Escape" && !isComposing && view.state.field(activeMark))
        view.dispatch({ effects: setActive.of(null) });
    },
    // A card that was closed opens again from its words, although the caret is there already.
    click({ target }, view) {
      if (!(target as Element).closest(MARKED)) return;
      const { doc } = view.state;
      // After a tap, the view has yet to hear where the caret went.
      setTimeout(() => {
        const { state } = view;
        const { empty, head } = state.selection.main;
        if (state.field(activeMark) || !empty || state.doc !== doc) return;
        const [placed] = marksAt(state, head);
        if (placed) view.dispatch({ effects: setActive.of(placed.mark.id) });
      });
    },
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
