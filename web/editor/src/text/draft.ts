// The suggestion being typed. Its new text sits in the view, so that the caret, IME and every
// editing command work on it as usual, but it is never part of the shared text.
import {
  Annotation,
  type ChangeSpec,
  type EditorState,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { asWritten } from "./returns";

/** In view positions: `from` to `mid` is struck shared text, `mid` to `to` is the new text. */
export interface Draft {
  id: string;
  from: number;
  mid: number;
  to: number;
}

export const setDraft = StateEffect.define<Draft | null>();

/** Marks a change to the view that must not be sent: someone else's, or a draft's. */
export const unshared = Annotation.define<true>();

export const draftField = StateField.define<Draft | null>({
  create: () => null,
  update(draft, tr) {
    for (const effect of tr.effects) if (effect.is(setDraft)) return effect.value;
    if (!draft || !tr.docChanged) return draft;
    const mid = tr.changes.mapPos(draft.mid, -1);
    const from = Math.min(tr.changes.mapPos(draft.from, 1), mid);
    return { id: draft.id, from, mid, to: mid + draft.to - draft.mid };
  },
});

export function toShared(state: EditorState, position: number): number {
  const draft = state.field(draftField);
  if (!draft || position <= draft.mid) return position;
  return Math.max(draft.mid, position - (draft.to - draft.mid));
}

/** `side` decides for the one shared position that is both before and after the draft's text. */
export function toView(state: EditorState, position: number, side: -1 | 1): number {
  const draft = state.field(draftField);
  if (!draft || position < draft.mid || (position === draft.mid && side < 0)) return position;
  return position + draft.to - draft.mid;
}

/** The shared text between two view positions. */
export function sharedText(state: EditorState, from = 0, to = state.doc.length): string {
  const draft = state.field(draftField);
  if (!draft || to <= draft.mid || from >= draft.to) return asWritten(state, from, to);
  return (
    asWritten(state, Math.min(from, draft.mid), draft.mid) +
    asWritten(state, draft.to, Math.max(to, draft.to))
  );
}

/** Deletes a range of the shared text from the view, leaving the draft's text in place. */
export function sharedDeletion(state: EditorState, from: number, to: number): ChangeSpec {
  const draft = state.field(draftField);
  const start = toView(state, from, 1);
  const end = toView(state, to, -1);
  if (!draft || end <= draft.mid || start >= draft.to) return { from: start, to: end };
  return [
    { from: start, to: draft.mid },
    { from: draft.to, to: end },
  ];
}
