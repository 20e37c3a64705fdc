// The bar that sets the review's filter. It shows for as long as there is one.
import { useLayoutEffect, useRef } from "preact/hooks";
import { authorKey, authorOf, everyCard, listed, matches } from "../review/filter";
import { activePlaced, type Filter, reviewFilter, setActive, setFilter } from "../review/placement";
import type { Page } from "../surface/page";
import { announce } from "../ui/announce";
import { IconButton } from "../ui/button";
import { type Choices, Select } from "../ui/form";
import { useListener, useSignals } from "../ui/hooks";

const KINDS: Choices<string> = [
  ["comment", "Comments"],
  ["suggestion", "Suggestions"],
  ["change", "Changes"],
];

const STATES: Choices<string> = [
  ["sound", "Up to date"],
  ["stale", "Outdated or orphaned"],
  ["replied", "With replies"],
  ["resolved", "Resolved"],
];

/** Each choice says how many cards it would leave, with the other two lists as they are. */
function choicesOf({ surface: { view, actions } }: Page, names: Map<string, string>) {
  const { state } = view;
  const filter = state.field(reviewFilter) ?? {};
  const cards = everyCard(state);
  // These have no place in the view until they are asked for.
  const resolved = [...actions.store.marks.values()].flatMap((mark) =>
    mark.resolved ? { mark, from: 0, to: 0 } : [],
  );
  for (const { mark } of [...cards, ...resolved]) names.set(authorKey(mark), authorOf(mark));
  const counted = (name: keyof Filter, any: string, choices: Choices<string>): Choices<string> => [
    ["", any],
    ...choices.map(([value, label]): [string, string] => {
      const tried = { ...filter, [name]: value };
      const among = tried.state === "resolved" ? resolved : cards;
      return [value, `${label} (${among.filter((each) => matches(state, each, tried)).length})`];
    }),
  ];
  const authors = [...names].sort(([, a], [, b]) => a.localeCompare(b));
  return {
    filter,
    author: counted("author", "Anyone", authors),
    kind: counted("kind", "Any kind", KINDS),
    state: counted("state", "Any state", STATES),
    shown: `${listed(state).length} of ${cards.length} shown`,
  };
}

/** Calls back with the old key and the new when all of an author's marks have taken a new name. */
function useRenames({ surface }: Page, renamed: (from: string, to: string) => void): void {
  const { store } = surface.actions;
  const last = useRef(store.marks);
  useListener([store.changed], () => {
    const [before, now] = [last.current, store.marks];
    last.current = now;
    const present = new Set([...now.values()].map(authorKey));
    for (const [id, was] of before) {
      const [from, mark] = [authorKey(was), now.get(id)];
      if (!mark || present.has(from)) continue;
      present.add(from);
      // The store can change while the view is updating.
      queueMicrotask(() => renamed(from, authorKey(mark)));
    }
  });
}

export function FilterBar({ page }: { page: Page }) {
  const { view, updated, configured } = page.surface;
  const bar = useRef<HTMLDivElement>(null);
  // An author whose last mark is settled stays on the list, which may be set to them.
  const names = useRef(new Map<string, string>()).current;
  const data = useSignals([updated, configured], () => choicesOf(page, names));
  useRenames(page, (from, to) => {
    names.delete(from);
    const filter = view.state.field(reviewFilter);
    const author = filter?.author === from ? to : filter?.author;
    if (filter) view.dispatch({ effects: setFilter.of({ ...filter, author }) });
  });
  useLayoutEffect(() => bar.current?.querySelector("select")?.focus(), []);
  const set = (filter: Filter) => {
    const open = activePlaced(view.state);
    const closes = open && !matches(view.state, open, filter);
    view.dispatch({ effects: [setFilter.of(filter), ...(closes ? [setActive.of(null)] : [])] });
    // After the resolved comments are placed.
    queueMicrotask(() => announce(choicesOf(page, names).shown));
  };
  const clear = () => {
    bar.current?.parentElement?.querySelector<HTMLElement>(".reviewing [popovertarget]")?.focus();
    view.dispatch({ effects: setFilter.of(null) });
  };
  const select = (name: keyof Filter, label: string) => (
    <Select
      label={label}
      choices={data[name]}
      value={data.filter[name] ?? ""}
      onValue={(value) => set({ ...data.filter, [name]: value })}
    />
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form
    <div ref={bar} class="filter" role="group" aria-label="Filter">
      {select("author", "Author")}
      {select("kind", "Kind")}
      {select("state", "State")}
      <span class="hint">{data.shown}</span>
      <IconButton icon="close" label="Clear the filter" onClick={clear} />
    </div>
  );
}
