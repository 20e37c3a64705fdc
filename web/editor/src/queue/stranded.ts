// Finds the place of unsent edits whose passage was moved, or went and came back, meanwhile.
// To Yjs that passage is new text, so it leaves them where the old one was.
import * as Y from "yjs";
import { type Carried, CONTEXT, LEAST_CONTEXT, MOST_EDITS, type Span } from "./carrying";

/** `from` and `to` are in the text that it was made to. */
interface Edit {
  from: number;
  to: number;
  typed: Span[];
  /** In the merged text, the end of the old text before it, and the last place where it deletes. */
  edge: number;
  cut?: number;
  /** The text just before it that the server has deleted. */
  taken: string;
  /** What stood next to it has just been deleted. */
  loose: boolean;
  /** Set if that was so on its left, and then says whether it was on its right too. */
  enclosed?: boolean;
  /** It deletes for another tab, which sees to it. */
  foreign?: boolean;
}

/** A stretch of the server's text, and where it is in the merged one. */
interface Piece {
  from: number;
  to: number;
  at: number;
  arrived: boolean;
  /** It was put next to words of ours that the server already had. */
  knowing: boolean;
}

/**
 * Call it from an observer of `arrival`: after that, Yjs forgets the text that it deleted. Another
 * tab may hold the same `unsent` edits, so only `ours` are moved. `left` has the typed words whose
 * passage is gone and was not found.
 */
export function stranded(
  text: Y.Text,
  arrival: Y.Transaction,
  unsent: Uint8Array[],
  ours = unsent,
) {
  const { base, edits, theirs, pieces } = sides(text, arrival, unsent, ours);
  const carried: Carried[] = [];
  const loose = edits.filter(({ loose, foreign }) => loose && !foreign);
  const lost = new Set(loose.filter(({ enclosed }) => enclosed));
  for (const edit of loose.slice(0, MOST_EDITS)) {
    const { from, to, typed } = edit;
    const before = base.slice(Math.max(from - CONTEXT, 0), from).replace(/^.*[\r\n]/s, "");
    const passage = before + base.slice(from, to) + base.slice(to, to + CONTEXT).split(/[\r\n]/)[0];
    if (passage.replace(/\s/g, "").length < LEAST_CONTEXT || only(base, passage) < 0) continue;
    const found = only(theirs, passage);
    const parts = pieces.filter((each) => each.to > found && each.from < found + passage.length);
    if (found < 0 || !parts.some(({ arrived }) => arrived)) continue;
    const start = found + before.length;
    const end = start + to - from;
    const piece = (parts.find((each) => each.to > start) ?? parts.at(-1)) as Piece;
    const first = piece.at + start - piece.from;
    // What it would delete must be all new, with none of our words inside it.
    const doomed = parts.filter((each) => end > start && each.to > start && each.from < end);
    if (doomed.some((each) => !each.arrived || each.at - each.from !== first - start)) continue;
    const isThere = end === start && typed.length === 1 && typed[0]?.includes(first);
    const target: Span = [first, first + end - start];
    const overlaps = carried.some(({ target: [a, b] }) => a < target[1] && target[0] < b);
    if (!isThere && !overlaps) carried.push({ typed, target });
    if (isThere || !overlaps) lost.delete(edit);
  }
  const placed = new Set(carried.map(({ typed }) => typed));
  for (const edit of edits.filter(({ typed }) => typed.length > 0).slice(0, MOST_EDITS)) {
    if (edit.foreign || placed.has(edit.typed)) continue;
    const at = besideRewording(edit, theirs, pieces);
    if (at === undefined || carried.some(({ target: [a, b] }) => a < at && at < b)) continue;
    carried.push({ typed: edit.typed, target: [at, at] });
  }
  const merged = lost.size > 0 ? text.toString() : "";
  const left = [...lost].map(({ typed }) => typed.map((span) => merged.slice(...span)).join(""));
  return { carried, left: left.filter((words) => words.trim()) };
}

/**
 * A rewording goes in after the old words, as does what the other side adds there, and Yjs may put
 * either first. If it chose wrongly, this gives the right place for the typed words.
 */
function besideRewording(edit: Edit, theirs: string, pieces: Piece[]): number | undefined {
  const { edge, cut, taken, typed, loose, enclosed } = edit;
  const [start] = typed[0] as Span;
  const [, end] = typed.at(-1) as Span;
  if (pieces.some(({ knowing, at }) => knowing && edge <= at && at <= end)) return undefined;
  if (!loose) return cut === edge && start > cut ? cut : undefined;
  if (enclosed !== false || (cut !== undefined && cut <= end)) return undefined;
  let words = "";
  let next = edge;
  for (const piece of pieces) {
    if (next === start) next = end;
    if (!piece.arrived || piece.at !== next || next === cut) continue;
    words += theirs.slice(piece.from, piece.to);
    next += piece.to - piece.from;
  }
  // Lines that follow the rewording of part of a line are no part of it.
  const place = edge + (/[\r\n]/.test(taken) ? words.length : words.search(/[\r\n]|$/));
  if (place === start || next < start) return undefined;
  return place < start ? place : place + end - start;
}

function only(text: string, words: string): number {
  const at = text.indexOf(words);
  return text.includes(words, at + 1) ? -1 : at;
}

/** Takes the merged text apart: the text before either side's edits, ours, and the server's text. */
function sides(text: Y.Text, arrival: Y.Transaction, unsent: Uint8Array[], ours: Uint8Array[]) {
  const { structs, ds } = Y.decodeUpdate(Y.mergeUpdates(unsent));
  const own = Y.decodeUpdate(Y.mergeUpdates(ours));
  const typists = new Set(own.structs.map(({ id }) => id.client));
  const firstUnsent = new Map(structs.reverse().map(({ id }) => [id.client, id.clock]));
  const isUnsent = (id: Y.ID | null) =>
    id !== null && id.clock >= (firstUnsent.get(id.client) ?? Number.POSITIVE_INFINITY);
  const edits: Edit[] = [];
  const pieces: Piece[] = [];
  let [base, theirs, at, edge, justTaken] = ["", "", 0, 0, ""];
  const editHere = (): Edit => {
    const last = edits.at(-1);
    if (last?.to === base.length) return last;
    const [from, loose] = [base.length, justTaken !== ""];
    const edit: Edit = { from, to: from, typed: [], edge, taken: justTaken, loose };
    if (loose) edit.enclosed = false;
    edits.push(edit);
    return edit;
  };
  for (let item = text._start; item; item = item.right) {
    if (!(item.content instanceof Y.ContentString)) continue;
    const { id, deleted } = item;
    const words = item.content.str;
    const arrived = id.clock >= (arrival.beforeState.get(id.client) ?? 0);
    // One item may hold the last keys that were stored and the first that were not.
    const stored = (firstUnsent.get(id.client) ?? Number.POSITIVE_INFINITY) - id.clock;
    const taken = deleted && Y.isDeleted(arrival.deleteSet, id);
    const old = arrived || taken ? words : words.slice(0, Math.max(stored, 0));
    if (!arrived && old) {
      if (taken || !deleted) {
        if (taken && edits.at(-1)?.to === base.length) {
          const edit = editHere();
          edit.loose = true;
          if (edit.enclosed === false) edit.enclosed = true;
        }
        justTaken = taken ? justTaken + old : "";
        edge = taken ? at : at + old.length;
        base += old;
      } else if (Y.isDeleted(ds, id)) {
        const edit = editHere();
        edit.to += old.length;
        edit.cut = at;
        edit.foreign ||= !Y.isDeleted(own.ds, id);
        base += old;
      }
    }
    if (deleted) continue;
    const knowing = arrived && (isUnsent(item.origin) || isUnsent(item.rightOrigin));
    const from = theirs.length;
    if (old) pieces.push({ from, to: from + old.length, at, arrived, knowing });
    theirs += old;
    if (old !== words && typists.has(id.client))
      editHere().typed.push([at + old.length, at + words.length]);
    at += words.length;
  }
  return { base, edits, theirs, pieces };
}
