// Suggesting mode, as a rewrite of transactions: what would have changed the text changes a draft.
import {
  Annotation,
  EditorSelection,
  type EditorState,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import type { Range } from "../text/anchors";
import { type Draft, draftField, setDraft, sharedText, toShared, unshared } from "../text/draft";
import { isSuggestion } from "./marks";
import { conditionOf, placedMarks } from "./placement";
import { type MarkStore, newLocalId } from "./store";

export interface Edit extends Range {
  insert: string;
}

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
    if (conditionOf(state, placed) !== "sound") continue;
    const range = { from: toShared(state, from), to: toShared(state, to) };
    return { id: mark.id, ...range, content: mark.content ?? "" };
  }
  return undefined;
}

/** The edit, in the positions it would have if `piece` were open with nothing else in the view. */
function reopened(state: EditorState, piece: Piece, edit: Edit, backward: boolean): Edit {
  const from = toShared(state, edit.from);
  const to = toShared(state, edit.to);
  const { length } = piece.content;
  // Backspace just after one's own new words takes their last character, not the text before them.
  if (backward && to === piece.to && length > 0) {
    const last = Array.from(piece.content).at(-1) ?? "";
    return { from: to + length - last.length, to: to + length, insert: "" };
  }
  const shift = (position: number) => (position >= piece.to ? position + length : position);
  const end = to === piece.to && from < to ? to : shift(to);
  return { from: shift(from), to: end, insert: edit.insert };
}

function editsOf(tr: Transaction): Edit[] {
  const edits: Edit[] = [];
  tr.changes.iterChanges((from, to, _fromB, _toB, text) => {
    edits.push({ from, to, insert: text.toString() });
  });
  return edits;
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
  const backward = tr.isUserEvent("delete.backward");
  let edit = original;
  let piece: Piece;
  if (open && edit.from <= open.to && edit.to >= open.from) {
    piece = {
      id: open.id,
      from: open.from,
      to: open.mid,
      content: state.sliceDoc(open.mid, open.to),
    };
  } else {
    const at = toShared(state, edit.from);
    piece = ownSuggestion(state, store, edit) ?? {
      id: newLocalId(),
      from: at,
      to: at,
      content: "",
    };
    edit = reopened(state, piece, edit, backward);
  }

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

  // The caret keeps its place relative to what was typed. Backspace steps over struck text.
  const start = mid + head.length;
  const carry = (position: number) => start + clamp(position - original.from, edit.insert.length);
  const { anchor, head: caret } = tr.newSelection.main;
  const selection =
    backward && !edit.insert && edit.from < piece.to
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
    const edits = editsOf(tr);
    const apart = ["input.replace", "input.scattered", "move"].some((name) => tr.isUserEvent(name));
    return apart ? asScattered(state, edits) : asDraft(tr, store, spanning(tr, edits));
  }
  const draft = state.field(draftField);
  const { from, to } = tr.newSelection.main;
  const left = draft && tr.selection && (to < draft.from || from > draft.to);
  return left ? [tr, { ...closeDraft(draft), sequential: true }] : tr;
}
