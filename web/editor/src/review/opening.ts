// Keeps the drafts in the view in step with the person's own suggestions in the store.
import { type EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { isSuggestion } from "../lib/marks";
import type { Range } from "../text/anchors";
import { shelterComposition } from "../text/composition";
import {
  type Draft,
  draftsAt,
  draftsField,
  movedBy,
  setDrafts,
  sharedText,
  toShared,
  unshared,
  wordsOf,
} from "../text/draft";
import { asLines } from "../text/returns";
import { beforeRemoteChange } from "../text/steady";
import { activeMark, conditionOf, type Placed, placedMarks, setActive } from "./placement";
import type { MarkStore } from "./store";

const touches = (a: Range, b: Range) => a.from <= b.to && b.from <= a.to;

/** The server gives new words the document's line ends. */
const readAlike = (a: string, b: string) => a.replace(/\r\n?/g, "\n") === b.replace(/\r\n?/g, "\n");

const struckBy = ({ mark, from, to }: Placed): Range => ({
  from: mark.kind === "insert" ? to : from,
  to,
});

const MARKER = /^[\s>]*((#+|[-+*]|\d+[.)]) (\[.\])?)?/;

/** Old and new block syntax side by side, such as two fences, would be read as something else. */
function isTangled(state: EditorState, { mark, from }: Placed): boolean {
  if (mark.kind !== "replace") return false;
  const line = state.doc.lineAt(from);
  const marker = MARKER.exec(line.text)?.[0] ?? "";
  return /```|~~~|\$\$|\|/.test(mark.source) || from < line.from + marker.length;
}

function mayOpen(state: EditorState, placed: Placed, store: MarkStore): boolean {
  const { mark } = placed;
  if (!isSuggestion(mark) || mark.group || !mark.anchor || !store.isOwn(mark)) return false;
  // A mark that has just been changed or settled is still placed for a moment.
  if (store.marks.get(mark.id) !== mark) return false;
  if (isTangled(state, placed) && !touches(placed, state.selection.main)) return false;
  return conditionOf(state, placed) === "sound";
}

/**
 * The drafts that no longer stand for a suggestion as it is. That at the caret is given leeway,
 * unless its suggestion has gone elsewhere with its passage.
 */
export function staleDrafts({ state, composing }: EditorView, store: MarkStore): Draft[] {
  const drafts = state.field(draftsField);
  if (drafts.length === 0) return [];
  const places = new Map(state.field(placedMarks).map((placed) => [placed.mark.id, placed]));
  // Deleting a passage brings all of its drafts to one point, where a key would join them.
  const { head } = state.selection.main;
  const [atCaret] = draftsAt(state, { from: head, to: head });
  return drafts.filter((draft) => {
    const id = store.currentId(draft.id);
    const [mark, placed] = [store.marks.get(id), places.get(id)];
    const words = state.sliceDoc(draft.mid, draft.to);
    const isHeld = touches(draft, state.selection.main);
    // Retyping a word suggests nothing at the moment when it reads as before.
    if (!mark) return !(isHeld && readAlike(words, state.sliceDoc(draft.from, draft.mid)));
    if (!readAlike(words, mark.content ?? "")) return true;
    if (!placed || placed.mark !== mark) return false;
    const { from, to } = struckBy(placed);
    const isThere =
      toShared(state, to) === toShared(state, draft.mid) &&
      sharedText(state, from, to) === sharedText(state, draft.from, draft.mid);
    const mayStay = mayOpen(state, placed, store);
    return draft === atCaret ? !isThere && mayStay && !composing : !isThere || !mayStay;
  });
}

/** As with someone else's edit, the screen, a composition and the open card stay as they are. */
function quietly(view: EditorView, spec: TransactionSpec): void {
  view.dispatch(spec, {
    effects: setActive.of(view.state.field(activeMark)),
    annotations: [unshared.of(true), Transaction.remote.of(true)],
    filter: false,
  });
}

function prepare(view: EditorView): void {
  beforeRemoteChange(view);
  shelterComposition(view);
}

/** Takes their words out of the view. The suggestions themselves live on as marks. */
export function closeDrafts(
  view: EditorView,
  drafts: readonly Draft[] = view.state.field(draftsField),
): void {
  if (drafts.length === 0) return;
  const ids = new Set(drafts.map(({ id }) => id));
  prepare(view);
  const all = view.state.field(draftsField);
  const changes = view.state.changes(all.filter(({ id }) => ids.has(id)).map(wordsOf));
  const left = all.filter(({ id }) => !ids.has(id)).map((draft) => movedBy(changes, draft));
  quietly(view, { changes, effects: setDrafts.of(left) });
}

/** Each own suggestion that is not in the view yet, as an empty draft and the words for it. */
function closed(state: EditorState, store: MarkStore): [Draft, string][] {
  const open = new Set(state.field(draftsField).map(({ id }) => store.currentId(id)));
  const found: [Draft, string][] = [];
  for (const placed of state.field(placedMarks)) {
    const { id, content = "" } = placed.mark;
    if (open.has(id) || !mayOpen(state, placed, store)) continue;
    const { from, to } = struckBy(placed);
    const last = found.at(-1)?.[0];
    // Two at one point, or one inside another, have no order. The later stays a widget.
    const clashes = (other: Draft) => other.mid === to || (other.from < to && from < other.to);
    if (draftsAt(state, { from, to }).some(clashes) || (last && (from < last.to || clashes(last))))
      continue;
    found.push([{ id, from, mid: to, to }, asLines(content)]);
  }
  return found;
}

/** Returns the ids of the drafts that it opened. */
export function openDrafts(view: EditorView, store: MarkStore): Set<string> {
  if (closed(view.state, store).length === 0) return new Set();
  prepare(view);
  const { state } = view;
  const found = closed(state, store);
  const changes = state.changes(found.map(([{ mid }, insert]) => ({ from: mid, insert })));
  const drafts = [
    ...state.field(draftsField).map((draft) => movedBy(changes, draft)),
    ...found.map(([draft, words]) => movedBy(changes, { ...draft, to: draft.mid + words.length })),
  ];
  // A caret at that place stood after the words while they were a widget.
  const selection = state.selection.map(changes, 1);
  const effects = setDrafts.of(drafts.sort((a, b) => a.mid - b.mid));
  quietly(view, { changes, selection, effects });
  return new Set(found.map(([{ id }]) => id));
}
