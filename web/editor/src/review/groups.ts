// A suggestion may have several parts. Each is a mark of its own, and together they are one card.
import type { EditorState } from "@codemirror/state";
import { cardOf, changeOf } from "../lib/marks";
import { sharedText } from "../text/draft";
import { type Condition, conditionOf, type Placed, placedMarks } from "./placement";

const indexes = new WeakMap<Placed[], Map<string, Placed[]>>();

/** All the parts that are settled with this one, in the order of the text. */
export function partsOf(state: EditorState, placed: Placed): Placed[] {
  const { group } = placed.mark;
  if (!group) return [placed];
  const all = state.field(placedMarks);
  let index = indexes.get(all);
  if (!index) {
    index = new Map();
    for (const part of all) {
      const id = part.mark.group;
      if (id && !index.get(id)?.push(part)) index.set(id, [part]);
    }
    indexes.set(all, index);
  }
  return index.get(group) ?? [placed];
}

/** The first part of each card. */
export function oneEach(placed: Placed[]): Placed[] {
  const seen = new Set<string>();
  return placed.filter(({ mark }) => !seen.has(cardOf(mark)) && seen.add(cardOf(mark)));
}

/** That of its worst part. */
export function cardCondition(state: EditorState, placed: Placed): Condition {
  const conditions = partsOf(state, placed).map((part) => conditionOf(state, part));
  if (conditions.includes("orphaned")) return "orphaned";
  return conditions.includes("outdated") ? "outdated" : "sound";
}

/** The words that a part adds. A move brings its passage as that reads now. */
export function addedBy(state: EditorState, placed: Placed): string {
  const { added } = changeOf(placed.mark);
  if (!added || !placed.mark.move) return added;
  const origin = partsOf(state, placed).find(({ mark }) => mark.move?.end === "from");
  if (!origin) return added;
  return added.replace(origin.mark.source, () => sharedText(state, origin.from, origin.to));
}
