// Undoing a paste takes out only what was pasted. When an undo then brings the passage back to where
// it was cut, this takes along what others have meanwhile typed or deleted in it.
import * as Y from "yjs";
import { type Carried, CONTEXT, carry, LEAST_CONTEXT, MOST_EDITS } from "../queue/carrying";

type Step = Y.UndoManager["undoStack"][number];
type DeleteSet = Step["deletions"];
type Span = Carried["target"];

/** How many steps may lie between a cut and its paste. */
const MOST_STEPS = 10;
/** Stands for a character that someone has deleted, and that Yjs has forgotten. No text has one. */
const UNKNOWN = "\0";

/** Text that an undo took out in one piece. An edit's `target` counts in its `words`. */
interface Passage {
  words: string;
  edits: Carried[];
}

/** Each step notes which text is older than itself. That is around its words, and never in them. */
export function historyOf(text: Y.Text, origin: unknown): Y.UndoManager {
  const history = new Y.UndoManager(text, { trackedOrigins: new Set([origin]) });
  history.on("stack-item-added", ({ stackItem }) =>
    stackItem.meta.set("known", Y.decodeStateVector(Y.encodeStateVector(history.doc))),
  );
  return history;
}

/** It is all one transaction, so one Redo takes it back. */
export function undoWithGuests(history: Y.UndoManager, text: Y.Text): void {
  try {
    const step = history.doc.transact((undoing) => {
      // Of text that was written again and then typed in, Yjs would take out only the first piece.
      const next = history.undoStack.at(-1);
      if (next) next.insertions = withCopies(undoing, next.insertions);
      const undone = history.undo();
      history.undoing = true; // until the transaction has ended
      if (undone) carryGuests(text, undoing, undone, history.redoStack.slice(-MOST_STEPS));
      return undone;
    }, history);
    if (step) history.redoStack.at(-1)?.meta.set("undid", step);
  } finally {
    history.undoing = false;
  }
}

function carryGuests(text: Y.Text, undoing: Y.Transaction, step: Step, earlier: Step[]): void {
  const restored = restoredBy(text, undoing);
  if (!restored.some(({ words }) => words.length >= LEAST_CONTEXT)) return;
  const now = { deletions: Y.mergeDeleteSets([undoing.deleteSet]), meta: new Map() };
  now.meta.set("undid", step);
  for (const { deletions, meta } of [now, ...earlier.reverse()]) {
    const undone: Step | undefined = meta.get("undid");
    if (!undone?.insertions.clients.size) continue;
    const carried = placed(passagesOf(text, undoing, undone, deletions), restored);
    if (carried.length === 0) continue;
    meta.delete("undid");
    carry(text, carried);
    return;
  }
}

/** The ids under which an undo or a redo has written those items again. */
function copiesOf(items: Y.Item[]): DeleteSet {
  const copies = Y.createDeleteSet();
  for (const { redone, length } of items) {
    if (!redone) continue;
    const run = { clock: redone.clock, len: length };
    if (!copies.clients.get(redone.client)?.push(run)) copies.clients.set(redone.client, [run]);
  }
  return Y.mergeDeleteSets([copies]);
}

/** Splits items, so that each is wholly in the set or out of it. */
function itemsIn(transaction: Y.Transaction, ids: DeleteSet): Y.Item[] {
  const items: Y.Item[] = [];
  Y.iterateDeletedStructs(transaction, ids, (item) => item instanceof Y.Item && items.push(item));
  return items;
}

function withCopies(transaction: Y.Transaction, ids: DeleteSet): DeleteSet {
  const all = [];
  for (let some = ids; some.clients.size > 0; some = copiesOf(itemsIn(transaction, some)))
    all.push(some);
  return Y.mergeDeleteSets(all);
}

function* itemsOf(text: Y.Text): Generator<[item: Y.Item, at: number]> {
  for (let item = text._start, at = 0; item; item = item.right) {
    yield [item, at];
    if (!item.deleted) at += item.length;
  }
}

const wordsOf = ({ content }: Y.Item) => (content instanceof Y.ContentString ? content.str : "");

function restoredBy(text: Y.Text, { beforeState }: Y.Transaction) {
  const runs: { at: number; words: string }[] = [];
  for (const [item, at] of itemsOf(text)) {
    if (item.deleted || item.id.clock < (beforeState.get(item.id.client) ?? 0)) continue;
    const last = runs.at(-1);
    if (last && last.at + last.words.length === at) last.words += wordsOf(item);
    else runs.push({ at, words: wordsOf(item) });
  }
  return runs;
}

function passagesOf(text: Y.Text, undoing: Y.Transaction, step: Step, taken: DeleteSet): Passage[] {
  const known: Map<number, number> = step.meta.get("known");
  const older = Y.createDeleteSet();
  for (const [client, len] of known) older.clients.set(client, [{ clock: 0, len }]);
  const [written, around] = [withCopies(undoing, step.insertions), withCopies(undoing, older)];
  itemsIn(undoing, taken);
  let passage: Passage = { words: "", edits: [] };
  const passages = [passage];
  const editHere = (): Carried => {
    const { length } = passage.words;
    if (passage.edits.at(-1)?.target[1] !== length)
      passage.edits.push({ typed: [], target: [length, length] });
    return passage.edits.at(-1) as Carried;
  };
  for (const [item, at] of itemsOf(text)) {
    const { id, length } = item;
    if (Y.isDeleted(taken, id)) {
      passage.words += wordsOf(item);
    } else if (item.deleted) {
      if (item.redone || !Y.isDeleted(written, id)) continue;
      editHere().target[1] += length;
      passage.words += UNKNOWN.repeat(length);
    } else if (!Y.isDeleted(around, id)) {
      editHere().typed.push([at, at + length]);
    } else if (passage.words || passage.edits.length > 0) {
      passage = { words: "", edits: [] };
      passages.push(passage);
    }
  }
  const whole = text.toString();
  for (const each of passages) each.edits = each.edits.filter((edit) => isIn(each, edit, whole));
  return passages;
}

/** What is typed at an end of a passage belongs to it only if it goes on with its line. */
function isIn({ words }: Passage, { typed, target: [from, to] }: Carried, text: string): boolean {
  if (from < to || (from > 0 && to < words.length)) return true;
  const added = typed.map((span) => text.slice(...span)).join("");
  return words !== "" && !/[\r\n]/.test(added + words.charAt(Math.max(from - 1, 0)));
}

/** Each edit is known by the text on both sides, which must have come back just once. */
function placed(passages: Passage[], restored: { at: number; words: string }[]): Carried[] {
  const all = passages.flatMap(({ words, edits }) => edits.map((edit) => ({ words, ...edit })));
  const carried: Carried[] = [];
  for (const { words, typed, target } of all.slice(0, MOST_EDITS)) {
    const [from, to] = target;
    const before = words.slice(Math.max(from - CONTEXT, 0), from).trimStart();
    const around = before + words.slice(from, to) + words.slice(to, to + CONTEXT).trimEnd();
    if (around.replaceAll(UNKNOWN, "").replace(/\s/g, "").length < LEAST_CONTEXT) continue;
    const places = restored.flatMap((run) => placesOf(around, run.words).map((at) => run.at + at));
    const start = (places[0] ?? 0) + before.length;
    const goal: Span = [start, start + to - from];
    const overlaps = carried.some(({ target: [a, b] }) => a < goal[1] && goal[0] < b);
    if (places.length === 1 && !overlaps) carried.push({ typed, target: goal });
  }
  return carried;
}

/** The first two. */
function placesOf(pattern: string, text: string): number[] {
  const parts = [...pattern.matchAll(/[^\0]+/g)];
  const longest = parts.reduce((one, other) => (other[0].length > one[0].length ? other : one));
  const places: number[] = [];
  let at = text.indexOf(longest[0], longest.index);
  for (; at >= 0 && places.length < 2; at = text.indexOf(longest[0], at + 1)) {
    const start = at - longest.index;
    const reads = parts.every((part) => text.startsWith(part[0], start + part.index));
    if (reads && start + pattern.length <= text.length) places.push(start);
  }
  return places;
}
