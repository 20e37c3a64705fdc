// Suggesting mode, as a rewrite of transactions: what would have changed the text changes a draft.
import {
  Annotation,
  EditorSelection,
  type EditorState,
  findClusterBreak,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { isSuggestion } from "../lib/marks";
import { type Edit, editsOf, reshapes } from "../structure/plans";
import type { Range } from "../text/anchors";
import {
  type Draft,
  draftField,
  setDraft,
  sharedText,
  toShared,
  toView,
  unshared,
} from "../text/draft";
import { conditionOf, placedMarks } from "./placement";
import { type MarkStore, newLocalId } from "./store";

/** Edits far apart, in shared positions. Each becomes a suggestion of its own. */
export const scattered = Annotation.define<Edit[]>();

/** The id of the suggestion that a transaction changed. */
export const drafted = Annotation.define<string>();

/** A suggestion in shared positions: `content` in place of the range. */
interface Piece extends Range {
  id: string;
  content: string;
}

const clamp = (value: number, max: number) => Math.max(0, Math.min(value, max));

/** Takes the draft's text out of the view. The suggestion itself lives on as a mark. */
export function closeDraft({ mid, to }: Draft): TransactionSpec {
  return {
    changes: { from: mid, to },
    effects: setDraft.of(null),
    annotations: unshared.of(true),
  };
}

/** The person's own suggestion that an edit touches, which the edit then continues. */
function ownSuggestion(state: EditorState, store: MarkStore, edit: Range): Piece | undefined {
  for (const placed of state.field(placedMarks)) {
    const { mark, to } = placed;
    const from = mark.kind === "insert" ? to : placed.from;
    if (from > edit.to || to < edit.from || !isSuggestion(mark) || !store.isOwn(mark)) continue;
    if (mark.group) continue;
    // A mark that has just been settled is still placed for a moment.
    if (!store.marks.has(store.currentId(mark.id))) continue;
    if (conditionOf(state, placed) !== "sound") continue;
    const range = { from: toShared(state, from), to: toShared(state, to) };
    return { id: mark.id, ...range, content: mark.content ?? "" };
  }
  return undefined;
}

/**
 * Backspace after the words of one's own closed suggestion. They are not in the view, so at the
 * start of a cell or an item the rules of tables and lists would see nothing to delete.
 */
export function intoOwnWords(state: EditorState, store: MarkStore): TransactionSpec | undefined {
  const { empty, head } = state.selection.main;
  if (!empty || head === 0 || state.field(draftField)) return undefined;
  const piece = ownSuggestion(state, store, { from: head, to: head });
  if (!piece?.content || piece.to !== head) return undefined;
  const changes = { from: head - 1, to: head };
  return { changes, userEvent: "delete.backward", annotations: reshapes.of(true) };
}

/** The edit, in the positions it would have if `piece` were open with nothing else in the view. */
function reopened(state: EditorState, piece: Piece, edit: Edit): Edit {
  const from = toShared(state, edit.from);
  const to = toShared(state, edit.to);
  const shift = (position: number) => position + (position >= piece.to ? piece.content.length : 0);
  return {
    from: shift(from),
    to: to === piece.to && from < to ? to : shift(to),
    insert: edit.insert,
  };
}

/** No character that a key deletes is longer than this. */
const CHARACTER_SPAN = 32;

function lastCharacter(text: string, end: number): Edit {
  return {
    from: end - text.length + findClusterBreak(text, text.length, false),
    to: end,
    insert: "",
  };
}

/** Struck text is as good as gone, so Backspace and Delete take the character beyond it. */
function beyondStruck(state: EditorState, piece: Piece, backward: boolean): Edit {
  if (backward) {
    const end = toView(state, piece.from, -1);
    return lastCharacter(sharedText(state, Math.max(0, end - CHARACTER_SPAN), end), piece.from);
  }
  const start = toView(state, piece.to, 1);
  const next = piece.content || sharedText(state, start, start + CHARACTER_SPAN);
  return { from: piece.to, to: piece.to + findClusterBreak(next, 0), insert: "" };
}

/** The suggestion that an edit belongs to, and the edit as it would be with only that one open. */
function aim(tr: Transaction, store: MarkStore, given: Edit): [Piece, Edit] {
  const state = tr.startState;
  const open = state.field(draftField);
  const deleting = tr.isUserEvent("delete") && !given.insert && state.selection.main.empty;
  const backward = state.selection.main.head === given.to;
  let piece: Piece;
  let edit = given;
  if (open && given.from <= open.to && given.to >= open.from) {
    piece = {
      id: open.id,
      from: open.from,
      to: open.mid,
      content: state.sliceDoc(open.mid, open.to),
    };
  } else {
    const at = toShared(state, given.from);
    piece = ownSuggestion(state, store, given) ?? {
      id: newLocalId(),
      from: at,
      to: at,
      content: "",
    };
    edit = reopened(state, piece, given);
    // The caret stood after the suggestion's new words, which were not yet text in the view.
    if (deleting && backward && piece.content && edit.to === piece.to) {
      return [piece, lastCharacter(piece.content, piece.to + piece.content.length)];
    }
  }
  const inStruck = edit.from >= piece.from && edit.to <= piece.to;
  return [piece, deleting && inStruck ? beyondStruck(state, piece, backward) : edit];
}

/** One edit that covers them all, such as both markers of a bold word and the word between. */
function spanning(tr: Transaction, edits: Edit[]): Edit {
  const from = edits[0]?.from ?? 0;
  const to = edits.at(-1)?.to ?? 0;
  return { from, to, insert: tr.newDoc.sliceString(from, tr.changes.mapPos(to, 1)) };
}

function asScattered(state: EditorState, edits: Edit[]): TransactionSpec[] {
  const draft = state.field(draftField);
  const shared = edits
    .filter(({ from, to }) => from === to || sharedText(state, from, to))
    .map(({ from, to, insert }) => ({
      from: toShared(state, from),
      to: toShared(state, to),
      insert,
    }));
  return [{ annotations: scattered.of(shared) }, draft ? closeDraft(draft) : {}];
}

function asDraft(tr: Transaction, store: MarkStore, original: Edit): TransactionSpec {
  const state = tr.startState;
  const open = state.field(draftField);
  const [piece, edit] = aim(tr, store, original);

  // From here on, positions are those of a view in which `piece` is the open draft.
  const { content } = piece;
  const shared = (position: number) => position - clamp(position - piece.to, content.length);
  const from = Math.min(piece.from, shared(edit.from));
  const mid = Math.max(piece.to, shared(edit.to));
  const head = content.slice(0, clamp(edit.from - piece.to, content.length));
  const text = head + edit.insert + content.slice(clamp(edit.to - piece.to, content.length));
  const draft = from === mid && !text ? null : { id: piece.id, from, mid, to: mid + text.length };

  const inPlace = open?.id === piece.id && mid === piece.to;
  const place = open && mid > open.mid ? mid + open.to - open.mid : mid;
  const changes = inPlace
    ? {
        from: mid + head.length,
        to: mid + clamp(edit.to - mid, content.length),
        insert: edit.insert,
      }
    : [open ? { from: open.mid, to: open.to } : [], { from: place, insert: text }];

  // The caret keeps its place relative to what was typed. Backspace leaves it before what it struck.
  const backward = tr.isUserEvent("delete.backward") && state.selection.main.empty && !edit.insert;
  const start = mid + head.length;
  const opened = (at: number) =>
    open?.id === piece.id ? at : reopened(state, piece, { from: at, to: at, insert: "" }).from;
  const carry = (position: number) => {
    const past = position - original.from - original.insert.length;
    if (position >= original.from && past <= 0) {
      return start + clamp(position - original.from, edit.insert.length);
    }
    // A command may change a line's start, far from the caret, which then stays among its words.
    const at = opened(past > 0 ? original.to + past : position);
    if (at < piece.to) return at;
    return at + (past > 0 ? text.length - content.length : mid - piece.to);
  };
  const { anchor, head: caret } = tr.newSelection.main;
  const selection =
    backward && shared(edit.from) < shared(edit.to) && edit.to <= mid
      ? EditorSelection.cursor(from)
      : EditorSelection.single(carry(anchor), carry(caret));
  const userEvent = tr.annotation(Transaction.userEvent);
  const annotations = [unshared.of(true), drafted.of(piece.id)];
  return {
    changes,
    selection,
    effects: setDraft.of(draft),
    annotations,
    userEvent,
    scrollIntoView: true,
  };
}

export function redirect(
  tr: Transaction,
  store: MarkStore,
): TransactionSpec | readonly TransactionSpec[] {
  if (tr.annotation(unshared)) return tr;
  const state = tr.startState;
  if (tr.docChanged) {
    const edits = editsOf(tr.changes);
    const apart = ["input.replace", "input.scattered", "move"].some((name) => tr.isUserEvent(name));
    return apart ? asScattered(state, edits) : asDraft(tr, store, spanning(tr, edits));
  }
  const draft = state.field(draftField);
  const { from, to } = tr.newSelection.main;
  const left = draft && tr.selection && (to < draft.from || from > draft.to);
  return left ? [tr, { ...closeDraft(draft), sequential: true }] : tr;
}
