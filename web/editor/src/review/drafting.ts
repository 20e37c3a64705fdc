// Suggesting mode, as a rewrite of transactions: what would have changed the text changes drafts.
import {
  Annotation,
  type ChangeSet,
  type ChangeSpec,
  EditorSelection,
  type EditorState,
  findClusterBreak,
  type Text,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { type Edit, editsOf } from "../structure/plans";
import type { Range } from "../text/anchors";
import {
  type Draft,
  draftsAt,
  draftsField,
  setDrafts,
  struckOf,
  unshared,
  without,
  wordsOf,
} from "../text/draft";
import { type MarkStore, newLocalId } from "./store";

/** The ids of the suggestions that a transaction changed, those that it joined to others first. */
export const drafted = Annotation.define<string[]>();

/** Each edit of such an event is a suggestion of its own. Those of any other are one together. */
const APART = ["input.replace", "input.scattered", "move"];

/** No character that a key deletes is longer than this. */
const CHARACTER_SPAN = 32;

/** A part of the view that becomes one suggestion: some edits, and the drafts that they touch. */
interface Stretch extends Range {
  edits: Edit[];
  drafts: Draft[];
}

/** Struck text is as good as gone, so Backspace and Delete take the character beyond it. */
function beyondStruck(state: EditorState, edit: Edit): Edit {
  const draft = draftsAt(state, edit).find(({ from, mid }) => from <= edit.from && edit.to <= mid);
  if (!draft) return edit;
  if (state.selection.main.head === edit.to) {
    const text = state.sliceDoc(Math.max(0, draft.from - CHARACTER_SPAN), draft.from);
    const from = draft.from - text.length + findClusterBreak(text, text.length, false);
    return { from, to: draft.from, insert: "" };
  }
  const text = state.sliceDoc(draft.mid, draft.mid + CHARACTER_SPAN);
  return { from: draft.mid, to: draft.mid + findClusterBreak(text, 0), insert: "" };
}

const isStruck = (state: EditorState, range: Range) =>
  draftsAt(state, range).some(({ from, mid }) => from < mid && from < range.to && range.from < mid);

function stretchesOf(state: EditorState, edits: Edit[], apart: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  for (const edit of edits) {
    const touched = draftsAt(state, edit);
    const from = Math.min(edit.from, touched[0]?.from ?? edit.from);
    const to = Math.max(edit.to, touched.at(-1)?.to ?? edit.to);
    const last = stretches.at(-1);
    if (last && (!apart || from <= last.to)) {
      last.to = to;
      last.edits.push(edit);
    } else stretches.push({ from, to, edits: [edit], drafts: [] });
  }
  for (const stretch of stretches) {
    // One that only borders on a touched draft is left as it is.
    const isInside = ({ from, to }: Draft) => from >= stretch.from && to <= stretch.to;
    stretch.drafts = draftsAt(state, stretch).filter(isInside);
  }
  return stretches;
}

/** The parts of the edited text that are the stretch's new words: all but what was struck. */
function wordsAfter({ from, to, edits, drafts }: Stretch, changes: ChangeSet): Range[] {
  const struck = drafts
    .flatMap((draft) => without(struckOf(draft), edits))
    .map((part) => ({ from: changes.mapPos(part.from, 1), to: changes.mapPos(part.to, -1) }));
  return without({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1) }, struck);
}

const textOf = (doc: Text, parts: Range[]) =>
  parts.map(({ from, to }) => doc.sliceString(from, to)).join("");

/** An edit among the words of one draft stays as it is, or a composition there would break. */
function changesTo({ to, edits, drafts }: Stretch, words: string): ChangeSpec {
  const start = drafts.length === 1 ? drafts[0]?.mid : undefined;
  const inPlace = start !== undefined && drafts[0]?.to === to;
  if (inPlace && edits.every(({ from }) => from >= start)) return edits;
  return [drafts.map(wordsOf), { from: to, insert: words }];
}

/** Of several suggestions that become one, that with a thread lives on. */
function survivor(drafts: Draft[], store: MarkStore): string {
  const answered = drafts.find(({ id }) => store.marks.get(store.currentId(id))?.replies?.length);
  return (answered ?? drafts[0])?.id ?? newLocalId();
}

function asDrafts(tr: Transaction, store: MarkStore): TransactionSpec {
  const state = tr.startState;
  const given = editsOf(tr.changes);
  const isKey = tr.isUserEvent("delete") && state.selection.main.empty && given.length === 1;
  const edits = given
    .filter((edit) => !(tr.isUserEvent("input.replace") && isStruck(state, edit)))
    .map((edit) => (isKey && !edit.insert ? beyondStruck(state, edit) : edit));
  const meant = state.changes(edits);
  const edited = meant.apply(state.doc);
  const apart = APART.some((name) => tr.isUserEvent(name));
  const stretches = stretchesOf(state, edits, apart);

  // How far the text before the stretch in hand has moved, in the view that results.
  let shift = 0;
  const made = stretches.map((stretch) => {
    const parts = wordsAfter(stretch, meant);
    const words = textOf(edited, parts);
    const old = stretch.drafts.reduce((sum, { mid, to }) => sum + to - mid, 0);
    const [from, mid] = [stretch.from + shift, stretch.to + shift - old];
    shift += words.length - old;
    const draft = { id: survivor(stretch.drafts, store), from, mid, to: mid + words.length };
    return { stretch, parts, draft, shift, changes: changesTo(stretch, words) };
  });

  /** Where a position of the edited text is in the view. The caret stays among its words. */
  const carry = (position: number) => {
    const last = made.findLast(({ stretch }) => meant.mapPos(stretch.from, -1) <= position);
    if (!last) return position;
    const past = position - meant.mapPos(last.stretch.to, 1);
    if (past > 0) return last.draft.to + past;
    const before = last.parts.map(({ from, to }) => Math.max(0, Math.min(position, to) - from));
    return before.reduce((sum, length) => sum + length, last.draft.mid);
  };
  const isAsGiven = edits.length === given.length && edits[0] === given[0];
  const wanted = isAsGiven
    ? tr.newSelection.main
    : tr.newSelection.main.map(tr.changes.invertedDesc).map(meant);
  const [first] = made;
  const key = isKey && !edits[0]?.insert ? edits[0] : undefined;
  const caret = key && !isAsGiven ? EditorSelection.cursor(key.from) : wanted;
  let selection = EditorSelection.single(carry(caret.anchor), carry(caret.head));
  // Backspace leaves the caret before what it struck.
  const strikes = key && !first?.stretch.drafts.some(({ mid, to }) => key.to > mid && key.to <= to);
  if (first && strikes && tr.isUserEvent("delete.backward"))
    selection = EditorSelection.single(first.draft.from);

  const taken = new Set(stretches.flatMap(({ drafts }) => drafts));
  const others = state.field(draftsField).flatMap((draft) => {
    if (taken.has(draft)) return [];
    const by = made.findLast(({ stretch }) => stretch.to <= draft.from)?.shift ?? 0;
    return { id: draft.id, from: draft.from + by, mid: draft.mid + by, to: draft.to + by };
  });
  const drafts = made.map(({ draft }) => draft);
  const ids = new Set(drafts.map(({ id }) => id));
  const joined = [...taken].map(({ id }) => id).filter((id) => !ids.has(id));
  const all = [...others, ...drafts.filter(({ from, to }) => from < to)];
  return {
    changes: made.map(({ changes }) => changes),
    selection,
    effects: setDrafts.of(all.sort((a, b) => a.from - b.from)),
    annotations: [unshared.of(true), drafted.of([...joined, ...ids])],
    userEvent: tr.annotation(Transaction.userEvent),
    scrollIntoView: tr.scrollIntoView || (!apart && tr.selection !== undefined),
  };
}

export function redirect(tr: Transaction, store: MarkStore): Transaction | TransactionSpec {
  return tr.docChanged && !tr.annotation(unshared) ? asDrafts(tr, store) : tr;
}

/** A copy reads as the text would once one's suggestions are accepted, unless all of it is struck. */
export function withoutStruck(text: string, state: EditorState): string {
  const { main } = state.selection;
  if (text !== state.sliceDoc(main.from, main.to)) return text;
  return textOf(state.doc, without(main, draftsAt(state, main).map(struckOf))) || text;
}
