// Finds the place of unsent edits whose passage was moved, or went and came back, meanwhile.
// To Yjs that passage is new text, so it leaves them where the old one was. It also settles those
// that meet new text at their own place, which Yjs puts side by side in either order.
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
  /** Where the server's deletion of the text just after it ends. */
  takenTo?: number;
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
    const { before, passage, found } = passageOf(edit, base, theirs);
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
  const merged = text.toString();
  const wordsOf = ({ typed }: Edit) => typed.map((span) => merged.slice(...span)).join("");
  const isFree = ([from, to]: Span) => !carried.some(({ target: [a, b] }) => a < to && from < b);
  for (const edit of edits.filter(({ typed }) => typed.length > 0).slice(0, MOST_EDITS)) {
    const { typed } = edit;
    if (edit.foreign || placed.has(typed)) continue;
    const twin = twinOf(edit, wordsOf(edit), base, theirs, pieces);
    if (twin && isFree(twin)) {
      // Ours replace the twin. If each dropped its own, two pages at once could leave neither.
      carried.push({ typed, target: twin });
      lost.delete(edit);
      continue;
    }
    if (isAnswered(edit, pieces)) continue;
    const at = besideRewording(edit, theirs, pieces);
    const mend: Carried | undefined =
      at === undefined ? besideLines(edit, base, merged, pieces) : { typed, target: [at, at] };
    if (mend && isFree(mend.target)) carried.push(mend);
  }
  const left = [...lost].filter((edit) => wordsOf(edit).trim());
  for (const edit of left.slice(0, MOST_EDITS))
    carried.push(...lineEndsFor(edit, base, merged).filter(({ target }) => isFree(target)));
  return { carried, left: left.map(wordsOf) };
}

/** What an edit is known by, and where the server has that. A row may have been padded anew. */
function passageOf({ from, to }: Edit, base: string, theirs: string) {
  const find = (before: string, after: string) => {
    const passage = before + base.slice(from, to) + after;
    const isKnown = passage.replace(/\s/g, "").length >= LEAST_CONTEXT && only(base, passage) >= 0;
    return { before, passage, found: isKnown ? only(theirs, passage) : -1 };
  };
  const before = base.slice(Math.max(from - CONTEXT, 0), from).replace(/^.*[\r\n]/s, "");
  const after = base.slice(to, to + CONTEXT).replace(/[\r\n].*/s, "");
  const inLine = find(before, after);
  if (inLine.found >= 0 || !(before + after).includes("|")) return inLine;
  return find(before.replace(/^.*\| */, ""), after.replace(/ *\|.*/, ""));
}

/** Words whose line has gone get its line ends back, or they would join a line that is still there. */
function lineEndsFor(edit: Edit, base: string, merged: string): Carried[] {
  const [start, end] = extentOf(edit);
  const [opening] = edit.taken.match(/\r?\n/) ?? [];
  const [closing] = base.slice(edit.to, edit.takenTo ?? edit.to).match(/\r?\n/) ?? [];
  const ends: Carried[] = [];
  if (opening && !isBreak(merged, start))
    ends.push({ typed: [], target: [start, start], words: opening });
  if (closing && !isBreak(merged, end))
    ends.push({ typed: [], target: [end, end], words: closing });
  return ends;
}

/** From the start of its first typed words to the end of its last. */
const extentOf = ({ typed }: Edit): Span => [(typed[0] as Span)[0], (typed.at(-1) as Span)[1]];

/** Whether someone who had seen its words has written next to them. */
function isAnswered(edit: Edit, pieces: Piece[]): boolean {
  const [, end] = extentOf(edit);
  return pieces.some(({ knowing, at }) => knowing && edit.edge <= at && at <= end);
}

/**
 * Where the merged text has `words` a second time, if the other side made the same edit. The two may
 * have cut it differently, so this compares how it reads from the word before to the word after.
 */
function twinOf(edit: Edit, words: string, base: string, theirs: string, pieces: Piece[]) {
  const { from, to } = edit;
  if (from === to && !words.trim()) return undefined;
  const before = base.slice(Math.max(from - CONTEXT, 0), from).match(/\S*\s*$/)?.[0] ?? "";
  const after = base.slice(to, to + CONTEXT).match(/^\s*\S*/)?.[0] ?? "";
  const passage = before + words + after;
  const [start, end] = extentOf(edit);
  const inTheirs = (place: number) => pieces.findLast(({ at }) => at < place)?.to ?? 0;
  const near = (text: string, left: number, right: number) => {
    const first = Math.max(left - passage.length, 0);
    const found = text.slice(first, right + passage.length).indexOf(passage);
    return found < 0 ? found : first + found;
  };
  const found = near(theirs, inTheirs(Math.min(edit.edge, start)), inTheirs(start));
  if (found < 0 || near(base, from, to) >= 0) return undefined;
  const [first, limit] = [found + before.length, found + before.length + words.length];
  // At an end of the text, ours may be only a part of their line.
  if ((!before && !startsLine(theirs, first)) || (!after && !isBreak(theirs, limit)))
    return undefined;
  const parts = pieces.filter((each) => each.to > first && each.from < limit);
  if (!parts.some(({ arrived }) => arrived) || parts.some(({ knowing }) => knowing))
    return undefined;
  const shift = (parts[0] as Piece).at - (parts[0] as Piece).from;
  const twin: Span = [first + shift, limit + shift];
  const isWhole = parts.every((each) => each.at - each.from === shift);
  return isWhole && (twin[1] <= start || end <= twin[0]) ? twin : undefined;
}

const startsLine = (text: string, at: number) => /^[\r\n]?$/.test(text.charAt(at - 1));
const endsLine = (text: string, at: number) => /^[\r\n]?$/.test(text.charAt(at));
const isBreak = (text: string, at: number) => startsLine(text, at) || endsLine(text, at);

/**
 * If both sides add at the start of a line, whole lines go first. At its end they go last. On an
 * empty line, each side's words get a line of their own.
 */
function besideLines(edit: Edit, base: string, merged: string, pieces: Piece[]) {
  const { from, to, edge, typed, loose } = edit;
  if (loose || from !== to) return undefined;
  const [start, end] = extentOf(edit);
  let limit = end;
  for (const piece of pieces)
    if (piece.arrived && piece.at === limit) limit += piece.to - piece.from;
  const isFirst = start === edge;
  if (isFirst === (limit === end)) return undefined;
  const seam = isFirst ? end : start;
  const [opens, closes] = [startsLine(base, from), endsLine(base, from)];
  if ((opens && startsLine(merged, seam)) || (closes && endsLine(merged, seam))) return undefined;
  const other = isFirst ? limit : edge;
  if ((opens && startsLine(merged, limit)) || (closes && endsLine(merged, edge)))
    return { typed, target: [other, other] } satisfies Carried;
  if (opens && closes) return { typed, target: [limit, limit], words: "\n" } satisfies Carried;
  return undefined;
}

/**
 * A rewording goes in after the old words, as does what the other side adds there, and Yjs may put
 * either first. If it chose wrongly, this gives the right place for the typed words.
 */
function besideRewording(edit: Edit, theirs: string, pieces: Piece[]): number | undefined {
  const { edge, cut, taken, loose, enclosed } = edit;
  const [start, end] = extentOf(edit);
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
        const last = edits.at(-1);
        if (taken && last && (last.takenTo ?? last.to) === base.length)
          last.takenTo = base.length + old.length;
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
