// Finds what others wrote into a passage that an unsent edit deletes. Yjs would keep just their new
// words, which mean nothing without the rest.
import * as Y from "yjs";
import type { Carried, Span } from "./carrying";

export interface Reworded {
  /** The passage as the server has it. */
  passage: string;
  /** What brings the rest of it back. */
  missing: Carried[];
}

/** A stretch of the server's text, and where it is or would be in the merged one. */
interface Part {
  from: number;
  to: number;
  at: number;
  side: Side;
}

/** Kept, new from the server, deleted by us alone, or deleted by both. */
type Side = "k" | "n" | "o" | "b";

const BLOCK = /.+?(?:(?:\r?\n){2,}|$)/gs;
/** New words in the midst of our deletion, or in the place of some of it. */
const CROSSED = /on+o|bn|nb/;

/**
 * Call it from an observer of `arrival`. `served` is the update that arrived: Yjs does not tell
 * which of our deletions it has too. Passages that `carried` goes to are left to that.
 */
export function reworded(
  text: Y.Text,
  arrival: Y.Transaction,
  ours: Uint8Array[],
  served: Uint8Array,
  carried: Carried[],
): Reworded[] {
  const { theirs, sides, parts, typed } = serversText(text, arrival, ours, served);
  const merged = text.toString();
  const found: Reworded[] = [];
  const isEdge = (at: number) => /^[\r\n]?$/.test(theirs.charAt(at));
  let next = 0;
  for (const run of sides.matchAll(/[^k]+/g)) {
    if (!run[0].includes("n") || !/[ob]/.test(run[0])) continue;
    let isGlued = false;
    for (const block of theirs.slice(run.index, run.index + run[0].length).matchAll(BLOCK)) {
      const from = run.index + block.index;
      const to = from + block[0].length;
      while ((parts[next] as Part).to <= from) next += 1;
      const within: Part[] = [];
      for (let part = parts[next]; part && part.from < to; part = parts[next + within.length]) {
        const start = Math.max(part.from, from);
        const at = part.side === "n" ? part.at + start - part.from : part.at;
        within.push({ from: start, to: Math.min(part.to, to), at, side: part.side });
      }
      const words = (part: Part) => (part.side === "b" ? "" : theirs.slice(part.from, part.to));
      const has = (side: Side) => within.some((part) => part.side === side && words(part).trim());
      const isLines = isEdge(from - 1) && (isEdge(to - 1) || isEdge(to));
      const isTarget = ({ side, at, from, to }: Part) =>
        side === "n" && carried.some(({ target: [a, b] }) => a < at + to - from && at < b);
      const crossed = CROSSED.test(sides.slice(from, to)) || (isLines && has("o"));
      if (!crossed || !has("n") || within.some(isTarget)) {
        isGlued ||= block.index === 0 && !isEdge(from - 1);
        continue;
      }
      const missing = within.filter(({ side }) => side === "o" && has("o"));
      const pieces = missing.map((part) => ({ at: part.at, words: words(part) }));
      // The break before it went with the paragraph before.
      if (isGlued && within[0]) pieces.unshift({ at: within[0].at, words: "\n\n" });
      isGlued = false;
      const clash = has("o") ? undefined : bothWordings(within, typed, merged, carried);
      if (clash?.seam !== undefined) pieces.push({ at: clash.seam, words: " " });
      found.push({
        passage: (clash?.passage ?? within.map(words).join("")).trim(),
        missing: pieces.map(({ at, words }) => ({ typed: [], target: [at, at], words })),
      });
    }
  }
  return found;
}

/** If both sides put words in the place of the same ones: how they read, and where a space is due. */
function bothWordings(within: Part[], typed: Span[], merged: string, carried: Carried[]) {
  const added = within.filter(({ side }) => side === "n");
  const [first, last] = [added[0] as Part, added.at(-1) as Part];
  const [start, end] = [first.at, last.at + last.to - last.from];
  const ours = typed.find(([from, to]) => to === start || from === end);
  if (!ours) return undefined;
  const move = carried.find((each) => each.typed.some(([from]) => from === ours[0]));
  const at = move?.target[0] ?? (ours[1] === start ? start : end);
  if (at !== start && at !== end) return undefined;
  const [own, other] = [merged.slice(...ours), merged.slice(start, end)];
  const [left, right] = at === start ? [own, other] : [other, own];
  if (/\s$/.test(left) || /^\s/.test(right)) return { passage: left + right };
  return { passage: `${left} ${right}`, seam: at };
}

/** With what both sides deleted as spaces. `sides` has a letter for each of its characters. */
function serversText(text: Y.Text, arrival: Y.Transaction, ours: Uint8Array[], served: Uint8Array) {
  const { structs, ds } = Y.decodeUpdate(Y.mergeUpdates(ours));
  const firstUnsent = new Map(structs.reverse().map(({ id }) => [id.client, id.clock]));
  const parts: Part[] = [];
  const typed: Span[] = [];
  let [theirs, sides, at] = ["", "", 0];
  if (ds.clients.size === 0) return { theirs, sides, parts, typed };
  const gone = Y.decodeUpdate(served).ds;
  const add = (side: Side, words: string) => {
    const last = parts.at(-1);
    if (last?.side === side && side !== "n" && last.at === at) last.to += words.length;
    else parts.push({ from: theirs.length, to: theirs.length + words.length, at, side });
    theirs += words;
    sides += side.repeat(words.length);
  };
  for (let item = text._start; item; item = item.right) {
    if (!(item.content instanceof Y.ContentString)) continue;
    const { client, clock } = item.id;
    const words = item.content.str;
    const stored = (firstUnsent.get(client) ?? Number.POSITIVE_INFINITY) - clock;
    const old = words.slice(0, Math.max(stored, 0));
    const arrived = clock >= (arrival.beforeState.get(client) ?? 0);
    if (!item.deleted) {
      if (old) add(arrived ? "n" : "k", old);
      if (old !== words) {
        const last = typed.at(-1);
        if (last?.[1] === at + old.length) last[1] = at + words.length;
        else typed.push([at + old.length, at + words.length]);
      }
      at += words.length;
    } else if (!arrived) {
      // Neighbours that were deleted at different times may have become one item.
      for (let unit = 0; unit < old.length; unit++) {
        const id = Y.createID(client, clock + unit);
        if (!Y.isDeleted(ds, id)) continue;
        if (Y.isDeleted(gone, id)) add("b", " ");
        else add("o", old.charAt(unit));
      }
    }
  }
  return { theirs, sides, parts, typed };
}
