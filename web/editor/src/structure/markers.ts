// In the live preview a list's markers are not text: the caret passes over them, and an edit that
// runs across items leaves those after it in a list.
import {
  type ChangeSet,
  type ChangeSpec,
  EditorState,
  type Extension,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { unshared } from "../text/draft";
import { endOf, marginOf } from "./grid";
import { Item, isBare, itemAt, itemOn, laidOut } from "./items";
import { parted, withLetter } from "./lists";
import { type Edit, editsOf, instead, isLocalEdit, nodeAt, suggests, trial } from "./plans";

const caretInWords = EditorState.transactionFilter.of((tr) => {
  if (!tr.selection?.main.empty || tr.docChanged || !tr.isUserEvent("select")) return tr;
  const state = tr.startState;
  const { head } = tr.selection.main;
  const item = itemOn(state, state.doc.lineAt(head));
  if (!item || head >= item.words) return tr;
  const was = state.selection.main;
  // Home goes to the line's start and stays. Left goes one step, and so on to the line above.
  const left = was.empty && was.head === item.words && head === item.words - 1;
  const back = left && item.line.from > 0 && !tr.isUserEvent("select.pointer");
  return [
    tr,
    { selection: { anchor: back ? endOf(state.doc.lineAt(item.line.from - 1)) : item.words } },
  ];
});

/** The edit, with each end moved out of any marker that it would cut. */
function aroundMarkers(state: EditorState, edit: Edit): Edit {
  let { from, to } = edit;
  const [first, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
  const [start, end] = [itemOn(state, first), itemOn(state, last)];
  const wholeLines = from === first.from && to === last.from && from < to && !edit.insert;
  if (wholeLines || (from === 0 && to === state.doc.length && from < to)) return edit;
  if (end && to < end.words) {
    const selected = !state.selection.main.empty && to === last.from && from < to;
    to = selected ? endOf(state.doc.lineAt(to - 1)) : end.words;
  }
  if (start && from < start.words) from = start.words;
  // A later line of an item is joined without its indentation, which is not shown.
  if (!end && first.number < last.number && itemAt(state, to)) {
    to = Math.max(to, last.from + marginOf(last).length);
  }
  return { from, to: Math.max(from, to), insert: edit.insert };
}

/** Items whose parent or first sibling an edit takes become the children of the item before it. */
function adopted(state: EditorState, { from, to }: Edit): ChangeSpec {
  const [first, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
  if (first.number === last.number) return [];
  const cut = itemAt(state, to === last.from ? to - 1 : to);
  const host = itemAt(state, from === first.from ? Math.max(0, from - 1) : from);
  const column = host && host.mark.from < from ? host.inner : 0;
  const orphans: Item[] = [];
  for (let item = cut; item && item.mark.from >= from; item = item.parent) {
    if (item === cut) orphans.push(...item.children.filter(({ line }) => line.from >= to));
    if (item.column >= column) orphans.push(...item.followers);
  }
  const [eldest] = orphans;
  if (!eldest?.opensLine) return [];
  return laidOut(
    orphans,
    eldest.restart(),
    column || eldest.margin.replace(/(^|(?<=> ))\s*$/, "").length,
  );
}

/** Directly under a paragraph, a list that begins at 2 or with an empty item is more of its words. */
function gapAbove(
  state: EditorState,
  { from, to }: Edit,
  changes: ChangeSet,
): ChangeSet | undefined {
  const last = state.doc.lineAt(to);
  // Typing in a line that has words already changes nothing for the line below.
  if (from >= last.from && /[^\s>]/.test(last.text)) return undefined;
  const item = itemOn(state, state.doc.lineAt(Math.min(last.to + 1, state.doc.length)));
  if (!item || item.line.from <= to) return undefined;
  const after = trial(state, changes);
  const line = after.doc.lineAt(changes.mapPos(item.line.to, -1));
  if (itemOn(after, line)) return undefined;
  return after.changes({ from: line.from - 1, insert: `\n${item.margin.trimEnd()}` });
}

/** Words typed on a blank line inside an item join it. At the margin they would cut off its rest. */
function inItsItem(state: EditorState, edit: Edit): Edit {
  const line = state.doc.lineAt(edit.from);
  if (!edit.insert.trim() || edit.to > line.to || /[^\s>]/.test(line.text)) return edit;
  const node = nodeAt(state, line.to, 1, /^ListItem$/);
  const margin = node && node.from < line.from ? new Item(state, node).innerMargin : "";
  const typed = state.sliceDoc(line.from, edit.from);
  if (margin.length <= typed.length || !margin.startsWith(typed)) return edit;
  return { ...edit, insert: margin.slice(typed.length) + edit.insert };
}

const isKeyed = (tr: Transaction) =>
  isLocalEdit(tr) && ["input.type", "input.paste", "delete"].some((name) => tr.isUserEvent(name));

const markersStay = EditorState.transactionFilter.of((tr) => {
  const [given, other] = isKeyed(tr) ? editsOf(tr.changes) : [];
  if (!given || other) return tr;
  const state = tr.startState;
  // Within one line, a paste has chosen its place, and may bring a marker for the one it replaces.
  if (tr.isUserEvent("input.paste") && given.to <= state.doc.lineAt(given.from).to) return tr;
  const edit = inItsItem(state, aroundMarkers(state, given));
  const repairs = state.changes(state.facet(suggests) ? [] : adopted(state, edit));
  const same = repairs.empty && JSON.stringify(edit) === JSON.stringify(given);
  let changes = same ? tr.changes : state.changes([edit, repairs]);
  const gap = gapAbove(state, edit, changes);
  if (same && !gap) return tr;
  if (gap) changes = changes.compose(gap);
  const selection = { anchor: edit.from + edit.insert.length };
  if (!gap || !changes.apply(state.doc).eq(state.doc)) return instead(tr, { changes, selection });
  return { selection: { anchor: state.selection.main.head === edit.to ? edit.from : edit.to } };
});

/** Whether the last thing done on this page was an edit. Passing through a text never changes it. */
const editing = StateField.define<boolean>({
  create: () => false,
  update: (was, tr) => (tr.annotation(unshared) ? was : tr.docChanged || (was && !tr.selection)),
});

/** Left empty, a first nested item would be read as an underline, or as more of its parent's words. */
const emptyItemStays = EditorState.transactionFilter.of((tr) => {
  const state = tr.startState;
  if (tr.annotation(unshared) || !(tr.docChanged || (tr.selection && state.field(editing))))
    return tr;
  const { newDoc } = tr;
  const { from, to } = tr.newSelection.main;
  const left = newDoc.lineAt(tr.changes.mapPos(state.selection.main.from, -1));
  const below = newDoc.lineAt(Math.min(newDoc.lineAt(to).to + 1, newDoc.length));
  const changes = (tr.docChanged && below.from !== left.from ? [left, below] : [left]).flatMap(
    (line) => {
      if (!isBare(line) || (from >= line.from && to <= line.to)) return [];
      const { filled } = withLetter(tr.state, line);
      const item = itemOn(filled, filled.doc.line(line.number));
      if (!item || item.isTask || item.previous || item.parent?.wordsEnd.to !== line.from - 1)
        return [];
      // An item with no words ends at a blank line.
      return isBare(item.parent.line)
        ? []
        : { from: line.from - 1, insert: `\n${item.margin.trimEnd()}` };
    },
  );
  return changes.length ? [tr, { changes, sequential: true }] : tr;
});

/** The item below one that Backspace took out of its list, for as long as only deleting follows. */
const below = StateField.define<number | undefined>({
  create: () => undefined,
  update(at, tr) {
    for (const effect of tr.effects) if (effect.is(parted)) return effect.value;
    const goesOn = tr.isUserEvent("delete") || tr.annotation(unshared) || !tr.selection;
    return at !== undefined && goesOn ? tr.changes.mapPos(at, 1) : undefined;
  },
});

/** Once Backspace has gone on into the item above, the list closes up again. */
const closesUp = EditorState.transactionFilter.of((tr) => {
  const at = tr.startState.field(below, false);
  if (at === undefined || !isLocalEdit(tr) || !tr.isUserEvent("delete")) return tr;
  const { newDoc, newSelection } = tr;
  const { number } = newDoc.lineAt(tr.changes.mapPos(at, 1));
  const caret = newDoc.lineAt(newSelection.main.head);
  if (caret.number !== number - 2 || !/[^\s>]/.test(caret.text)) return tr;
  const gap = newDoc.line(number - 1);
  if (/[^\s>]/.test(gap.text) || !itemAt(tr.state, endOf(caret))) return tr;
  return [tr, { changes: { from: gap.from, to: gap.to + 1 }, sequential: true }];
});

export const listGuard: Extension = [
  editing,
  below,
  closesUp,
  emptyItemStays,
  markersStay,
  caretInWords,
];
