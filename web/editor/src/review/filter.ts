// Which marks have a card, are stepped through and count as "all". The text shows every mark.
import type { EditorState } from "@codemirror/state";
import { count } from "../lib/format";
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

/** What one "all" of the Review menu stands for. */
export interface Scope {
  marks: Placed[];
  /** Such as "all shown changes by Ann (3)". */
  label(noun?: string): string;
  /** A sentence on those that the filter keeps out of it, if it does. */
  leftOut: string;
}

/** The open marks of a kind that the filter shows and then, if several made them, each author's. */
export function scopesOf(state: EditorState, kind: Filter["kind"]): Scope[] {
  const isOpen = ({ mark }: Placed) => kindOf(mark) === kind && !mark.resolved && !mark.unsent;
  const [shown, every] = [listed(state).filter(isOpen), everyCard(state).filter(isOpen)];
  const all = narrows(state.field(reviewFilter)) ? "all shown" : "all";
  const scope = (author?: Mark): Scope => {
    const isOwn = ({ mark }: Placed) => !author || authorKey(mark) === authorKey(author);
    const marks = shown.filter(isOwn);
    const others = every.filter(isOwn).length - marks.length;
    const whose = author && `by ${authorOf(author)}`;
    return {
      marks,
      label: (noun) => [all, noun, whose, `(${marks.length})`].filter(Boolean).join(" "),
      leftOut: others ? ` The filter leaves out ${count(others, `other ${kind}`)}.` : "",
    };
  };
  const authors = [...new Map(shown.map(({ mark }) => [authorKey(mark), mark])).values()];
  return shown.length > 0 ? [scope(), ...(authors.length > 1 ? authors.map(scope) : [])] : [];
}
