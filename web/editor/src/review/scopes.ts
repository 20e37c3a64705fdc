import type { EditorState } from "@codemirror/state";
import { count } from "../lib/format";
import type { Mark } from "../lib/marks";
import { authorKey, authorOf, everyCard, kindOf, listed, narrows } from "./filter";
import { type Filter, type Placed, reviewFilter } from "./placement";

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
