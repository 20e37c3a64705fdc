// Where each mark is in the view. Resolving an anchor walks the whole shared text, so a place is
// shifted along with the edits and looked up again only when an edit touches it.
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import {
  COMPOSING,
  changeOf,
  isChange,
  isSuggestion,
  type Mark,
  type OpenMark,
} from "../lib/marks";
import { commented } from "../preview/canvas";
import { allStand, locate, type Range } from "../text/anchors";
import { draftsAt, draftsField, sharedText, toShared, toView } from "../text/draft";
import { followComposed } from "./following";
import type { MarkStore } from "./store";

export interface Placed extends Range {
  mark: Mark;
}

const setPlaced = StateEffect.define<Placed[]>();
export const setActive = StateEffect.define<string | null>();
export const setShowResolved = StateEffect.define<boolean>();

/** In document order. A comment on the whole document is at 0. */
export const placedMarks = StateField.define<Placed[]>({
  create: () => [],
  update(placed, tr) {
    for (const effect of tr.effects) if (effect.is(setPlaced)) return effect.value;
    if (!tr.docChanged) return placed;
    return placed.map((item) => {
      const to = tr.changes.mapPos(item.to, -1);
      const from = Math.min(tr.changes.mapPos(item.from, 1), to);
      return from === item.from && to === item.to ? item : { mark: item.mark, from, to };
    });
  },
});

export const showResolved = StateField.define<boolean>({
  create: () => false,
  update: (shown, tr) => tr.effects.find((effect) => effect.is(setShowResolved))?.value ?? shown,
});

/** An empty part lets every mark through. `filter.ts` applies it. */
export interface Filter {
  author?: string;
  kind?: "" | "comment" | "suggestion" | "change";
  state?: "" | "sound" | "stale" | "replied" | "resolved";
}

export const setFilter = StateEffect.define<Filter | null>();

/** Null while its bar is closed. */
export const reviewFilter = StateField.define<Filter | null>({
  create: () => null,
  update(filter, tr) {
    for (const effect of tr.effects) if (effect.is(setFilter)) return effect.value;
    return filter;
  },
});

const placesResolved = (state: EditorState) =>
  state.field(showResolved) || state.field(reviewFilter)?.state === "resolved";

/** The narrowest first. */
export function marksAt(state: EditorState, at: number): Placed[] {
  // The words of a draft come after the range of its mark.
  const position = Math.min(at, draftsAt(state, { from: at, to: at })[0]?.mid ?? at);
  return state
    .field(placedMarks)
    .filter(({ mark, from, to }) => mark.anchor && from <= position && position <= to)
    .sort((a, b) => a.to - a.from - (b.to - b.from));
}

/** The mark whose card is open: the one chosen last, or the narrowest one at the caret. */
export const activeMark = StateField.define<string | null>({
  create: () => null,
  update(active, tr) {
    for (const effect of tr.effects) if (effect.is(setActive)) return effect.value;
    const moved = tr.isUserEvent("select");
    if (!tr.selection || !(moved || tr.docChanged)) return active;
    const { head, empty } = tr.newSelection.main;
    const around = marksAt(tr.state, head);
    // Typing closes a card once the caret has left its mark, but never opens one.
    if (!moved) return around.some(({ mark }) => mark.id === active) ? active : null;
    if (empty) return around[0]?.mark.id ?? null;
    // On a narrow screen only the open card shows, and an orphan is attached to a selection.
    const open = tr.state.field(placedMarks).find(({ mark }) => mark.id === active);
    return open && (open.mark.source ? open.from === open.to : open.mark.orphaned) ? active : null;
  },
});

export function activePlaced(state: EditorState): Placed | undefined {
  const id = state.field(activeMark);
  return state.field(placedMarks).find(({ mark }) => mark.id === id);
}

export type Condition = "sound" | "outdated" | "orphaned";

/** As on the server, a suggested " a" is not the start of " awful". */
const INSIDE_WORD = /[\p{Lu}\p{Ll}\p{Nd}]{2}/u;

export function conditionOf(state: EditorState, { mark, from, to }: Placed): Condition {
  if (!mark.anchor) return "sound";
  const current = sharedText(state, from, to);
  if (isChange(mark)) {
    const isWhole = current === mark.source || (mark.ids?.length && allStand(state, mark.ids));
    return isWhole && !mark.orphaned ? "sound" : "outdated";
  }
  if (mark.source ? !current : mark.orphaned) return "orphaned";
  // Whole lines move as they read by then.
  if (mark.move && !mark.move.byWords)
    return 2 * [...current].length < [...mark.source].length ? "outdated" : "sound";
  if (isSuggestion(mark) && current !== mark.source) return "outdated";
  const { before = "", after = "" } = mark.adds ?? {};
  const [start, end] = [toShared(state, from), toShared(state, to)];
  const slice = (at: number, length: number) =>
    at < 0 ? "" : sharedText(state, toView(state, at, 1), toView(state, at + length, -1));
  const stands = (words: string, at: number, farEdge: number) =>
    words &&
    slice(at, words.length) === words &&
    !(/\s/.test(words) && INSIDE_WORD.test(slice(farEdge - 1, 2)));
  const first = start - before.length;
  const isThere = stands(before, first, first) || stands(after, end, end + after.length);
  return isThere ? "outdated" : "sound";
}

/** The comments and suggestions. A tracked change is in the text already. */
export function openMarks(state: EditorState): OpenMark[] {
  return (state.field(placedMarks, false) ?? [])
    .filter(({ mark }) => !mark.resolved && !isChange(mark) && mark.id !== COMPOSING)
    .map((placed) => ({
      mark: placed.mark,
      from: toShared(state, placed.from),
      to: toShared(state, placed.to),
      sound: conditionOf(state, placed) === "sound",
    }));
}

/** The part of a sound suggestion's range that it strikes. */
export function struckRange({ mark, from, to }: Placed): Range {
  if (mark.move?.end === "before") return { from, to: from };
  const { offset, removed } = changeOf(mark);
  const kept = mark.source.length - offset - removed.length;
  const end = Math.max(from, to - kept);
  return { from: removed ? Math.min(from + offset, end) : end, to: end };
}

/** A suggestion being typed is already in the view, so its card need not hold up each key. */
const CARD_LAG_MS = 250;

class Placer {
  private touched = new Set<string>();
  private waitsForText = false;
  private scheduled = false;
  private stopped = false;
  private drafting = false;
  private timer: number | undefined;
  private unsubscribe: () => void;

  constructor(
    private view: EditorView,
    private store: MarkStore,
  ) {
    this.unsubscribe = store.changed.on(() => this.schedule());
    this.schedule();
  }

  update({ changes, docChanged, selectionSet, startState, state, transactions }: ViewUpdate): void {
    const { length } = state.field(draftsField);
    const sameDrafts = length > 0 && length === startState.field(draftsField).length;
    this.drafting = sameDrafts && transactions.some((tr) => tr.isUserEvent("input.type"));
    if (this.drafting || (this.timer && (selectionSet || !sameDrafts))) this.schedule();
    if (placesResolved(state) !== placesResolved(startState)) this.schedule();
    if (!docChanged) return;
    for (const { mark, from, to } of startState.field(placedMarks)) {
      if (mark.anchor && changes.touchesRange(from, to)) this.touched.add(mark.id);
    }
    if (this.touched.size > 0 || this.waitsForText) this.schedule();
  }

  destroy(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    this.unsubscribe();
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() => {
      this.scheduled = false;
      if (this.stopped) return;
      if (this.drafting) this.timer ??= setTimeout(() => this.place(), CARD_LAG_MS);
      else this.place();
      this.drafting = false;
    });
  }

  private place(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { state } = this.view;
    const known = new Map(state.field(placedMarks).map((item) => [item.mark.id, item]));
    const placed: Placed[] = [];
    this.waitsForText = false;
    for (const mark of this.store.marks.values()) {
      if (mark.resolved && !placesResolved(state)) continue;
      const before = known.get(mark.id);
      if (before?.mark === mark && !this.touched.has(mark.id)) {
        placed.push(before);
        continue;
      }
      const range = mark.anchor ? locate(state, mark.anchor) : { from: 0, to: 0 };
      if (range && mark.asBlock) range.from = range.to = state.doc.lineAt(range.to).to;
      // A change that only added words has nothing to show once they are gone.
      const isEmpty = range && range.from === range.to && !mark.content && !mark.replies?.length;
      if (isEmpty && isChange(mark)) continue;
      if (range) placed.push({ mark, ...range });
      else this.waitsForText = true;
    }
    this.touched.clear();
    placed.sort((a, b) => a.from - b.from || a.to - b.to);
    const active = state.field(activeMark);
    const renamed = active && this.store.currentId(active);
    const old = state.field(placedMarks);
    const same = ({ mark, from, to }: Placed, i: number) =>
      mark === old[i]?.mark && from === old[i].from && to === old[i].to;
    if (renamed === active && placed.length === old.length && placed.every(same)) return;
    this.view.dispatch({ effects: [setPlaced.of(placed), setActive.of(renamed)] });
  }
}

export function placement(store: MarkStore, filter: Filter | null = null): Extension {
  return [
    placedMarks,
    activeMark.init(() => (store.marks.has(COMPOSING) ? COMPOSING : null)),
    showResolved,
    reviewFilter.init(() => filter),
    commented.from(placedMarks),
    followComposed.of(store),
    ViewPlugin.define((view) => new Placer(view, store)),
  ];
}
