// Suggesting mode: turns each draft into a suggestion in the store, and keeps its own undo.
import { EditorState, type Extension, Prec } from "@codemirror/state";
import {
  type Command,
  type EditorView,
  keymap,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type * as Y from "yjs";
import { command } from "../commands/formatting";
import type { Mark, Proposal } from "../lib/marks";
import { absolute, anchorAt, locate, type Range, relative } from "../text/anchors";
import { draftField, sharedText } from "../text/draft";
import { closeDraft, drafted, intoOwnWords, redirect, scattered } from "./drafting";
import { type MarkStore, newLocalId } from "./store";

/** What each suggestion was before one undo step. Null where there was none. */
type Step = Map<string, Proposal | null>;

const GROUP_MS = 500;

function proposalAt(state: EditorState, range: Range, content: string): Proposal | null {
  const source = sharedText(state, range.from, range.to);
  if (source === content) return null;
  const kind = source ? (content ? "replace" : "delete") : "insert";
  return { kind, source, content, anchor: anchorAt(state, range) };
}

function proposalOf(mark: Mark | undefined): Proposal | null {
  if (!mark?.anchor || mark.kind === "comment" || mark.kind === "change") return null;
  return { kind: mark.kind, source: mark.source, content: mark.content ?? "", anchor: mark.anchor };
}

class Suggester {
  private past: Step[] = [];
  private future: Step[] = [];
  private lastEdit = 0;
  private times = new WeakMap<Step, number>();
  /** The shared character after the open draft, which is still after it once it is accepted. */
  private follower: Y.RelativePosition | undefined;
  /** The same at its first key. Accepted words may come between the two before the news does. */
  private opened: { id: string; follower: Y.RelativePosition | undefined } | undefined;
  /** What the open draft struck at its last key. */
  private struck = "";
  private unsubscribe: (() => void)[];

  constructor(
    private view: EditorView,
    private store: MarkStore,
  ) {
    this.unsubscribe = [
      store.settled.on((mark) => this.carryOn(mark)),
      store.changed.on(() => queueMicrotask(() => this.yieldToOthers())),
      // Its text is in a banner now, and must not go on looking like a suggestion.
      store.refused.on(({ markId }) => {
        const draft = view.state.field(draftField);
        if (draft && store.currentId(draft.id) === markId) endDraft(view);
      }),
    ];
  }

  update({ transactions }: ViewUpdate): void {
    for (const tr of transactions) {
      const { state } = tr;
      for (const { from, to, insert } of tr.annotation(scattered) ?? []) {
        this.propose(newLocalId(), proposalAt(state, { from, to }, insert));
      }
      const id = tr.annotation(drafted);
      if (!id) continue;
      const draft = state.field(draftField);
      const content = draft ? state.sliceDoc(draft.mid, draft.to) : "";
      this.propose(id, draft && proposalAt(state, { from: draft.from, to: draft.mid }, content));
      this.follower = draft ? relative(state, draft.to) : undefined;
      if (this.opened?.id !== id) this.opened = { id, follower: this.follower };
      this.struck = draft ? sharedText(state, draft.from, draft.mid) : "";
    }
  }

  destroy(): void {
    for (const stop of this.unsubscribe) stop();
  }

  travel(direction: "undo" | "redo"): void {
    const [source, target] =
      direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = source.pop();
    if (!step) return;
    endDraft(this.view);
    const reverse: Step = new Map();
    for (const [id, proposal] of step) {
      const current = this.current(id);
      reverse.set(id, current);
      this.store.suggest(id, proposal);
      const anchor = (proposal ?? current)?.anchor;
      const range = anchor && locate(this.view.state, anchor);
      if (range) this.view.dispatch({ selection: { anchor: range.to }, scrollIntoView: true });
    }
    target.push(reverse);
    this.times.set(reverse, performance.now());
    this.lastEdit = 0;
  }

  timeOf(direction: "undo" | "redo"): number {
    const step = (direction === "undo" ? this.past : this.future).at(-1);
    return (step && this.times.get(step)) ?? 0;
  }

  private current(id: string): Proposal | null {
    return proposalOf(this.store.marks.get(this.store.currentId(id)));
  }

  private propose(id: string, proposal: Proposal | null): void {
    if (Date.now() - this.lastEdit > GROUP_MS) this.past.push(new Map());
    this.lastEdit = Date.now();
    this.future = [];
    const step = this.past.at(-1);
    if (step) this.times.set(step, performance.now());
    if (step && !step.has(id)) step.set(id, this.current(id));
    this.store.suggest(id, proposal);
  }

  /** Another tab or person has reworded the open draft. The next key goes on from their words. */
  private yieldToOthers(): void {
    const { state } = this.view;
    const draft = state.field(draftField);
    const current = draft && this.current(draft.id);
    if (current && current.content !== state.sliceDoc(draft.mid, draft.to)) endDraft(this.view);
  }

  /** Someone settled the suggestion while it was being typed. What they did not see goes on. */
  private carryOn(mark: Mark): void {
    const isThis = (id: string) => this.store.currentId(id) === mark.id;
    this.past = this.past.filter((step) => ![...step.keys()].some(isThis));
    this.future = [];
    const draft = this.view.state.field(draftField);
    if (!draft || !isThis(draft.id)) return;
    const { state } = this.view;
    const typed = state.sliceDoc(draft.mid, draft.to);
    const seen = mark.content ?? "";
    // The caret may be inside the words, with some that were seen after it.
    const caret = Math.max(draft.mid, state.selection.main.head);
    const afterCaret = caret < draft.to ? state.sliceDoc(caret, draft.to) : "";
    const tail = seen.endsWith(afterCaret) ? afterCaret : "";
    const head = seen.slice(0, seen.length - tail.length);
    const goesOn =
      typed.length >= seen.length &&
      typed.startsWith(head) &&
      this.struck === (mark.kind === "insert" ? "" : mark.source);
    // Otherwise the change is still sent, is refused, and is shown with its text.
    if (goesOn) this.store.suggest(mark.id, null);
    endDraft(this.view);
    const end = this.placeAfter(seen);
    if (end === undefined) return;
    const accepted = this.view.state.sliceDoc(Math.max(0, end - seen.length), end) === seen;
    const at = accepted ? end - tail.length : end;
    const insert = goesOn ? typed.slice(head.length, typed.length - tail.length) : "";
    this.view.dispatch({
      changes: { from: at, insert },
      selection: { anchor: at + insert.length },
    });
  }

  /** Where the draft was, past its words if they have been put in the text. */
  private placeAfter(words: string): number | undefined {
    const { state } = this.view;
    const [end, first = 0] = [this.follower, this.opened?.follower].map(
      (follower) => follower && absolute(state, follower),
    );
    if (end === undefined) return undefined;
    const past = end + words.length;
    return past <= first && state.sliceDoc(end, past) === words ? past : end;
  }
}

export function endDraft(view: EditorView): void {
  const draft = view.state.field(draftField);
  if (draft) view.dispatch(closeDraft(draft));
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
    Prec.highest(
      keymap.of([{ key: "Backspace", run: command((state) => intoOwnWords(state, store)) }]),
    ),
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

export const undoSuggestion = travel("undo");
export const redoSuggestion = travel("redo");
