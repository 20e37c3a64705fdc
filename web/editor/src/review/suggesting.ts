// Suggesting mode: turns each draft into a suggestion in the store, and keeps its own undo.
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { type Command, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type * as Y from "yjs";
import type { Mark, Proposal } from "../lib/marks";
import { absolute, locate, relative, seenAt } from "../text/anchors";
import { type Draft, draftsAt, draftsField, sharedText } from "../text/draft";
import { drafted, redirect, withoutStruck } from "./drafting";
import { closeDrafts, openDrafts, staleDrafts } from "./opening";
import { placedMarks } from "./placement";
import type { MarkStore } from "./store";

/** What each suggestion was before one undo step. Null where there was none. */
type Step = Map<string, Proposal | null>;

const GROUP_MS = 500;

/** Where a draft was at its last key, by which it is found once its suggestion is settled. */
interface Bearings {
  /** The shared character after it, which is still after it once it is accepted. */
  follower: Y.RelativePosition;
  /** The same at its first key. Accepted words may come between the two before the news does. */
  first: Y.RelativePosition;
  struck: string;
}

function proposalAt(
  state: EditorState,
  { from, mid, to }: Draft,
  revision: number,
): Proposal | null {
  const [source, content] = [sharedText(state, from, mid), state.sliceDoc(mid, to)];
  if (source === content) return null;
  const kind = source ? (content ? "replace" : "delete") : "insert";
  return { kind, source, content, anchor: seenAt(state, { from, to: mid }, revision) };
}

function proposalOf(mark: Mark | undefined): Proposal | null {
  if (!mark?.anchor || mark.kind === "comment" || mark.kind === "change") return null;
  return { kind: mark.kind, source: mark.source, content: mark.content ?? "", anchor: mark.anchor };
}

/** How much two wordings have in common at their end, in whole characters. */
function commonTail(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-length - 1) === b.at(-length - 1)) length += 1;
  return length - Number(/^[\udc00-\udfff]/.test(a.slice(a.length - length)));
}

class Suggester {
  private past: Step[] = [];
  private future: Step[] = [];
  /** Undo passes over the steps of these suggestions, until they are reopened. */
  private settled = new Set<string>();
  private lastEdit = 0;
  private times = new WeakMap<Step, number>();
  private bearings = new Map<string, Bearings>();
  /** After an undo or a move: the suggestion that the caret goes into, and how far from its end. */
  private caretGoal: { id: string; tail: number } | undefined;
  private scheduled = false;
  private stopped = false;
  private unsubscribe: (() => void)[];

  constructor(
    private view: EditorView,
    private store: MarkStore,
  ) {
    this.unsubscribe = [
      store.settled.on((mark) => this.carryOn(mark)),
      store.changed.on(() => {
        for (const id of this.settled) if (store.marks.has(id)) this.settled.delete(id);
        this.schedule();
      }),
      // Its text is in a banner now, and must not go on looking like a suggestion.
      store.refused.on(({ markId }) => this.close(markId)),
    ];
    this.schedule();
  }

  update({ transactions, startState, state, selectionSet }: ViewUpdate): void {
    for (const tr of transactions) {
      const ids = tr.annotation(drafted);
      if (!ids) continue;
      const drafts = new Map(tr.state.field(draftsField).map((draft) => [draft.id, draft]));
      for (const id of ids) {
        const draft = drafts.get(id);
        this.propose(id, draft ? proposalAt(tr.state, draft, this.store.revision) : null);
        if (draft) this.takeBearings(tr.state, draft);
      }
    }
    const changed = (field: typeof placedMarks | typeof draftsField) =>
      state.field<unknown>(field) !== startState.field<unknown>(field);
    if (selectionSet || changed(placedMarks) || changed(draftsField)) this.schedule();
  }

  destroy(): void {
    this.stopped = true;
    for (const stop of this.unsubscribe) stop();
  }

  travel(direction: "undo" | "redo"): void {
    const [source, target] =
      direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = this.last(source);
    if (!step) return;
    source.splice(source.lastIndexOf(step), 1);
    const reverse: Step = new Map();
    for (const [id, proposal] of step) {
      const current = this.current(id);
      reverse.set(id, current);
      this.close(id);
      this.store.suggest(id, proposal);
      const anchor = (proposal ?? current)?.anchor;
      const range = anchor && locate(this.view.state, anchor);
      if (range) this.view.dispatch({ selection: { anchor: range.to }, scrollIntoView: true });
      const [now, was] = [proposal?.content ?? "", current?.content ?? ""];
      let head = 0;
      while (head < now.length && now[head] === was[head]) head += 1;
      const tail = commonTail(now.slice(head), was.slice(head));
      this.caretGoal = proposal ? { id, tail } : undefined;
    }
    target.push(reverse);
    this.times.set(reverse, performance.now());
    this.lastEdit = 0;
  }

  /** An undo step of its own, however soon it follows a key. */
  withdraw(id: string): void {
    this.lastEdit = 0;
    this.propose(id, null);
    this.lastEdit = 0;
  }

  timeOf(direction: "undo" | "redo"): number {
    const step = this.last(direction === "undo" ? this.past : this.future);
    return (step && this.times.get(step)) ?? 0;
  }

  private last(steps: Step[]): Step | undefined {
    const isSettled = (id: string) => this.settled.has(this.store.currentId(id));
    return steps.findLast((step) => ![...step.keys()].some(isSettled));
  }

  private current(id: string): Proposal | null {
    return proposalOf(this.store.marks.get(this.store.currentId(id)));
  }

  private propose(id: string, proposal: Proposal | null): void {
    if (Date.now() - this.lastEdit > GROUP_MS) this.past.push(new Map());
    this.lastEdit = Date.now();
    this.future = [];
    const step = this.last(this.past);
    if (step) this.times.set(step, performance.now());
    if (step && !step.has(id)) step.set(id, this.current(id));
    this.store.suggest(id, proposal);
  }

  private draftOf(id: string): Draft | undefined {
    const current = this.store.currentId(id);
    const drafts = this.view.state.field(draftsField);
    return drafts.find((draft) => this.store.currentId(draft.id) === current);
  }

  private close(id: string): void {
    const draft = this.draftOf(id);
    if (draft) closeDrafts(this.view, [draft]);
  }

  private takeBearings(state: EditorState, { id, from, mid, to }: Draft): void {
    const follower = relative(state, to);
    const { first = follower } = this.bearings.get(id) ?? {};
    this.bearings.set(id, { follower, first, struck: sharedText(state, from, mid) });
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() => {
      this.scheduled = false;
      if (!this.stopped) this.keepInStep();
    });
  }

  private keepInStep(): void {
    const { view, store } = this;
    const stale = staleDrafts(view, store);
    const { main } = view.state.selection;
    const [held] = draftsAt(view.state, main);
    const isLeft = main.empty && held && stale.includes(held) && main.head >= held.mid;
    const goal = this.caretGoal ?? (isLeft && { id: held.id, tail: held.to - main.head });
    closeDrafts(view, stale);
    const opened = openDrafts(view, store);
    if (opened.size === 0) return;
    for (const draft of view.state.field(draftsField)) {
      if (!opened.has(draft.id)) continue;
      this.bearings.delete(draft.id);
      this.takeBearings(view.state, draft);
      if (goal && store.currentId(goal.id) === draft.id)
        view.dispatch({ selection: { anchor: Math.max(draft.mid, draft.to - goal.tail) } });
    }
    this.caretGoal = undefined;
  }

  /** Someone settled the suggestion while it was being typed. What they did not see goes on. */
  private carryOn(mark: Mark): void {
    const { view, store } = this;
    this.settled.add(mark.id);
    this.future = [];
    const draft = this.draftOf(mark.id);
    const bearings = draft && this.bearings.get(draft.id);
    if (!draft || !bearings) return;
    const typed = view.state.sliceDoc(draft.mid, draft.to);
    const seen = mark.content ?? "";
    const { head: caret } = view.state.selection.main;
    const hasCaret = draft.from <= caret && caret <= draft.to;
    // The unseen words may be among the others, most likely just before the caret.
    const afterCaret = hasCaret ? draft.to - Math.max(draft.mid, caret) : 0;
    const fits = (length: number) =>
      length <= seen.length &&
      typed.endsWith(seen.slice(seen.length - length)) &&
      typed.slice(0, typed.length - length).startsWith(seen.slice(0, seen.length - length));
    const tail = [afterCaret, 0, commonTail(seen, typed)].find(fits);
    // Otherwise the change is still sent, is refused, and is shown with its text.
    const goesOn =
      tail !== undefined &&
      bearings.struck === (mark.kind === "insert" ? "" : mark.source) &&
      store.isRewordedHere(mark.id);
    if (goesOn) store.suggest(mark.id, null);
    this.close(mark.id);
    const insert = goesOn ? typed.slice(seen.length - tail, typed.length - tail) : "";
    const end = hasCaret || insert ? this.placeAfter(bearings, seen) : undefined;
    if (end === undefined) return;
    const accepted = view.state.sliceDoc(Math.max(0, end - seen.length), end) === seen;
    const at = accepted ? end - (tail ?? 0) : end;
    view.dispatch({
      changes: { from: at, insert },
      selection: hasCaret ? { anchor: at + insert.length } : undefined,
    });
  }

  /** Where the draft was, past its words if they have been put in the text. */
  private placeAfter({ follower, first }: Bearings, words: string): number | undefined {
    const { state } = this.view;
    const end = absolute(state, follower);
    if (end === undefined) return undefined;
    const past = end + words.length;
    return past <= (absolute(state, first) ?? 0) && state.sliceDoc(end, past) === words
      ? past
      : end;
  }
}

const plugin = ViewPlugin.define((view, store: MarkStore) => new Suggester(view, store), {
  eventObservers: {
    // A composition cannot be moved once it has begun, so the selection is struck first.
    compositionstart(_event, view) {
      if (view.state.selection.main.empty) return;
      view.dispatch(view.state.replaceSelection(""), { userEvent: "delete.selection" });
    },
  },
});

export function suggesting(store: MarkStore): Extension {
  return [
    // Filters run from the lowest precedence up, and this one must have the last word.
    Prec.highest(EditorState.transactionFilter.of((tr) => redirect(tr, store))),
    Prec.highest(EditorView.clipboardOutputFilter.of(withoutStruck)),
    plugin.of(store),
  ];
}

function travel(direction: "undo" | "redo"): Command {
  return (view) => {
    const suggester = view.plugin(plugin);
    suggester?.travel(direction);
    return suggester !== null;
  };
}

/** As `editTime`, and undefined outside Suggesting mode. */
export function suggestionTime(view: EditorView, direction: "undo" | "redo"): number | undefined {
  return view.plugin(plugin)?.timeOf(direction);
}

/** In Suggesting mode, Undo takes it back. */
export function withdraw(view: EditorView, store: MarkStore, id: string): void {
  const suggester = view.plugin(plugin);
  if (suggester) suggester.withdraw(id);
  else store.suggest(id, null);
}

export const undoSuggestion = travel("undo");
export const redoSuggestion = travel("redo");
