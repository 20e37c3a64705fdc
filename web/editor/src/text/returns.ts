// Carriage returns. The shared text keeps each as it is. That of a CRLF is a hidden character in the
// view, and one with no LF after it is a line break there, as markdown ends a line at it.
import {
  type ChangeSet,
  type ChangeSpec,
  EditorSelection,
  EditorState,
  type Extension,
  MapMode,
  Prec,
  StateEffect,
  StateField,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";

const LONE = /\r(?!\n)/g;

/** The shared text as the view holds it, which is just as long. */
export const asLines = (text: string) => text.replace(LONE, "\n");

const found = StateEffect.define<number[]>();

const moved = (positions: number[], changes: ChangeSet) =>
  positions.flatMap((at) => changes.mapPos(at, 1, MapMode.TrackAfter) ?? []);

/** The line breaks of the view that stand for a CR. */
const lone = StateField.define<number[]>({
  create: () => [],
  update(before, { changes, effects }) {
    const added = effects.flatMap((effect) => (effect.is(found) ? effect.value : []));
    return changes.empty ? before : moved(before, changes).concat(added);
  },
});

export const loneReturns = (text: string): Extension =>
  lone.init(() => Array.from(text.matchAll(LONE), ({ index }) => index));

/** A part of the view, with the line ends that the shared text has there. */
export function asWritten(state: EditorState, from: number, to: number): string {
  const returns = new Set(state.field(lone, false));
  const text = state.sliceDoc(from, to);
  return returns.size
    ? text.replace(/\n/g, (end, at) => (returns.has(from + at) ? "\r" : end))
    : text;
}

/** What must follow changes that come from the shared text, which may part a CR and an LF or join them. */
export function returnsAfter(state: EditorState, changes: ChangeSet): TransactionSpec {
  const doc = changes.apply(state.doc);
  const returns = new Set(moved(state.field(lone), changes));
  const isFeed = (at: number) => doc.sliceString(at, at + 1) === "\n" && !returns.has(at);
  const swaps = new Map<number, string>();
  changes.iterChangedRanges((_fromA, _toA, fromB, toB) => {
    const from = Math.max(0, fromB - 1);
    for (const { index } of doc.sliceString(from, toB).matchAll(/\r/g))
      if (!isFeed(from + index + 1)) swaps.set(from + index, "\n");
    for (const at of [from, toB - 1]) if (returns.has(at) && isFeed(at + 1)) swaps.set(at, "\r");
  });
  return {
    changes: Array.from(swaps, ([from, insert]) => ({ from, to: from + 1, insert })),
    effects: swaps.size ? found.of([...swaps.keys()].filter((at) => swaps.get(at) === "\n")) : [],
    sequential: true,
  };
}

const followedBy = (tr: Transaction, changes: ChangeSpec[]) =>
  changes.length ? [tr, { changes, sequential: true }] : tr;

/** In a line that ends in CRLF, an edit treats that as one character, and its new lines end so too. */
function pairsStay(tr: Transaction) {
  const { startState, newDoc } = tr;
  const repairs: ChangeSpec[] = [];
  const isPair = (at: number) => at > 0 && startState.sliceDoc(at - 1, at + 1) === "\r\n";
  tr.changes.iterChangedRanges((fromA, toA, fromB, toB) => {
    if (!isPair(startState.doc.lineAt(fromA).to)) return;
    if (fromB === toB && toA === fromA + 1 && isPair(toA)) {
      repairs.push({ from: toB, to: toB + 1 });
      return;
    }
    const from = fromB - Number(isPair(fromA));
    const text = newDoc.sliceString(from, toB + Number(isPair(toA)));
    for (const { 0: end, index } of text.matchAll(/\r?\n|\r/g)) {
      const at = from + index;
      if (end === "\n") repairs.push({ from: at, insert: "\r" });
      else if (newDoc.sliceString(at + 1, at + 2) !== "\n") repairs.push({ from: at, to: at + 1 });
    }
  });
  return followedBy(tr, repairs);
}

/** A CR alone becomes an LF where an edit would make it read as part of another line end. */
function breaksStay(tr: Transaction) {
  const returns = new Set(moved(tr.startState.field(lone, false) ?? [], tr.changes));
  const joined = [...returns].filter(
    (at) =>
      (!returns.has(at + 1) && tr.newDoc.sliceString(at + 1, at + 2) === "\n") ||
      (at > 0 && tr.newDoc.sliceString(at - 1, at) === "\r"),
  );
  const repairs: ChangeSpec[] = [];
  for (let from of joined)
    for (; returns.delete(from); from--) repairs.push({ from, to: from + 1, insert: "\n" });
  return followedBy(tr, repairs);
}

/** Typing between a CR and its LF would split that line end in two. */
const caretBeforeReturn = EditorState.transactionFilter.of((tr) => {
  const { empty, head } = tr.newSelection.main;
  if (!tr.selection || !empty || head === 0) return tr;
  if (tr.newDoc.sliceString(head - 1, head + 1) !== "\r\n") return tr;
  const stepping = !tr.docChanged && tr.startState.selection.main.head === head - 1;
  const target = stepping && !tr.isUserEvent("select.pointer") ? head + 1 : head - 1;
  return [tr, { selection: EditorSelection.cursor(target), sequential: true }];
});

/** `isOwn` tells an edit that goes to the shared text. Filters run from the last to the first. */
export function lineEnds(isOwn: (tr: Transaction) => boolean): Extension {
  const onEdits = (filter: typeof pairsStay) =>
    EditorState.transactionFilter.of((tr) => (tr.docChanged && isOwn(tr) ? filter(tr) : tr));
  // A suggestion is made between the two, and the rules for tables and lists come before both.
  return [Prec.highest(onEdits(breaksStay)), Prec.high(onEdits(pairsStay)), caretBeforeReturn];
}
