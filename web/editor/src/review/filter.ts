// Which marks have a card, are stepped through and count as "all". The text shows every mark.
import type { EditorState } from "@codemirror/state";
import { COMPOSING, cardOf, isChange, isSuggestion, type Mark } from "../lib/marks";
import { displayName } from "../lib/people";
import { cardCondition, oneEach, partsOf } from "./groups";
import { activePlaced, type Filter, type Placed, placedMarks, reviewFilter } from "./placement";

export const authorOf = ({ by, authorKind }: Mark) =>
  `${displayName(by)}${authorKind === "agent" ? ", agent" : ""}`;

/** A person can take any name, also one that ends in ", agent". */
export const authorKey = ({ by, authorKind }: Mark) => `${authorKind} ${by}`;

export const kindOf = (mark: Mark) =>
  isSuggestion(mark) ? "suggestion" : isChange(mark) ? "change" : "comment";

export const narrows = (filter: Filter | null) => Object.values(filter ?? {}).some(Boolean);

export function matches(state: EditorState, placed: Placed, filter = state.field(reviewFilter)) {
  if (!filter) return true;
  const { mark } = placed;
  if (filter.author && filter.author !== authorKey(mark)) return false;
  if (filter.kind && filter.kind !== kindOf(mark)) return false;
  if (!filter.state) return true;
  if (mark.resolved || filter.state === "resolved")
    return Boolean(mark.resolved) && filter.state === "resolved";
  if (filter.state === "replied")
    return partsOf(state, placed).some((part) => part.mark.replies?.length);
  return (cardCondition(state, placed) === "sound") === (filter.state === "sound");
}

/** One for each card that there is, filtered or not. */
export const everyCard = (state: EditorState) =>
  oneEach(state.field(placedMarks)).filter(({ mark }) => mark.id !== COMPOSING);

const lists = new WeakMap<EditorState, Placed[]>();

/** One for each card that the filter lets through. */
export function listed(state: EditorState): Placed[] {
  const list = lists.get(state) ?? everyCard(state).filter((placed) => matches(state, placed));
  lists.set(state, list);
  return list;
}

/** Where the open card stands among those, such as "3 of 40". */
export function positionOf(state: EditorState): string {
  const open = activePlaced(state)?.mark;
  if (!open || open.id === COMPOSING) return "";
  const list = listed(state);
  const index = list.findIndex(({ mark }) => cardOf(mark) === cardOf(open));
  return index < 0 ? "Not in the filter" : `${index + 1} of ${list.length}`;
}

/** The next of those from the open card, or else from the caret. After the last comes the first. */
export function following(state: EditorState, direction: 1 | -1): Placed | undefined {
  const [all, list, open] = [state.field(placedMarks), listed(state), activePlaced(state)];
  const at = open && all.indexOf(partsOf(state, open)[0] ?? open);
  const { head } = state.selection.main;
  const beyond = new Set(
    at === undefined
      ? all.filter(({ from }) => from >= head === direction > 0)
      : all.filter((_, i) => (i - at) * direction > 0),
  );
  const inOrder = direction > 0 ? list : list.toReversed();
  return inOrder.find((placed) => beyond.has(placed)) ?? inOrder[0];
}
