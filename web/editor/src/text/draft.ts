// A person's own suggestions while they are suggesting. The new words sit in the view, so that the
// caret, IME and every editing command work on them as usual, but never in the shared text.
import {
  Annotation,
  type ChangeDesc,
  type ChangeSpec,
  type EditorState,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { asWritten } from "./returns";

interface Range {
  from: number;
  to: number;
}

/** In view positions: `from` to `mid` is struck shared text, `mid` to `to` is the new text. */
export interface Draft extends Range {
  id: string;
  mid: number;
}

/** `shared` is where its new text is in the shared text. */
type Located = Draft & { shared: number };

/** All of them, in the order of the text. They do not overlap. */
export const setDrafts = StateEffect.define<readonly Draft[]>();

/** Marks a change to the view that must not be sent: someone else's, or a draft's. */
export const unshared = Annotation.define<true>();

function located(drafts: readonly Draft[]): Located[] {
  let before = 0;
  return drafts.map((draft) => {
    const shared = draft.mid - before;
    before += draft.to - draft.mid;
    return { ...draft, shared };
  });
}

export function movedBy(changes: ChangeDesc, draft: Draft): Draft {
  const mid = changes.mapPos(draft.mid, -1);
  const from = Math.min(changes.mapPos(draft.from, 1), mid);
  return { id: draft.id, from, mid, to: mid + draft.to - draft.mid };
}

export const draftsField = StateField.define<readonly Located[]>({
  create: () => [],
  update(drafts, tr) {
    for (const effect of tr.effects) if (effect.is(setDrafts)) return located(effect.value);
    if (drafts.length === 0 || !tr.docChanged) return drafts;
    return located(drafts.map((draft) => movedBy(tr.changes, draft)));
  },
});

/** How many pass the test, which only those at the start do. */
function leading(drafts: readonly Located[], test: (draft: Located) => boolean): number {
  let [low, high] = [0, drafts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(drafts[middle] as Located)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those that overlap the range or touch it. */
export function draftsAt(state: EditorState, { from, to }: Range): Draft[] {
  const drafts = state.field(draftsField, false) ?? [];
  return drafts.slice(
    leading(drafts, (draft) => draft.to < from),
    leading(drafts, (draft) => draft.from <= to),
  );
}

export function toShared(state: EditorState, position: number): number {
  const drafts = state.field(draftsField);
  const last = drafts[leading(drafts, ({ mid }) => mid < position) - 1];
  return last ? last.shared + Math.max(0, position - last.to) : position;
}

/** `side` decides for a shared position that is both before and after a draft's text. */
export function toView(state: EditorState, position: number, side: -1 | 1): number {
  const drafts = state.field(draftsField);
  const isPast = ({ shared }: Located) => shared < position || (shared === position && side > 0);
  const last = drafts[leading(drafts, isPast) - 1];
  return last ? last.to + position - last.shared : position;
}

/** What is left of a range of the view once these parts, which are in order, are taken out. */
export function without({ from, to }: Range, parts: Range[]): Range[] {
  const left: Range[] = [];
  for (const part of [...parts, { from: to, to }]) {
    if (from < Math.min(part.from, to)) left.push({ from, to: Math.min(part.from, to) });
    from = Math.max(from, part.to);
  }
  return left;
}

export const struckOf = ({ from, mid }: Draft): Range => ({ from, to: mid });
export const wordsOf = ({ mid, to }: Draft): Range => ({ from: mid, to });

/** A range of the view, less the drafts' words. */
export const sharedParts = (state: EditorState, range: Range) =>
  without(range, draftsAt(state, range).map(wordsOf));

/** The shared text between two view positions. */
export function sharedText(state: EditorState, from = 0, to = state.doc.length): string {
  return sharedParts(state, { from, to })
    .map((part) => asWritten(state, part.from, part.to))
    .join("");
}

/** Deletes a range of the shared text from the view, leaving the drafts' text in place. */
export function sharedDeletion(state: EditorState, from: number, to: number): ChangeSpec {
  return sharedParts(state, { from: toView(state, from, 1), to: toView(state, to, -1) });
}
