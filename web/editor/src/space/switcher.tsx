// The quick switcher: a few letters of a name, a folder or a title open a document.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { count } from "../lib/format";
import { recentVisits, UNTITLED } from "../lib/visits";
import { openDialog } from "../ui/dialog";
import { Unread } from "../ui/form";
import { useSignals } from "../ui/hooks";
import { PathName } from "./anchors";
import type { DocumentEntry } from "./api";
import { matching } from "./matching";
import { askForDocument } from "./new";
import { nameOf, withoutEnding } from "./paths";
import type { Space } from "./space";

const MOST_LISTED = 50;

/** What this browser opened last comes first, so the key and Enter go back to it. */
function byRecency(space: Space): DocumentEntry[] {
  const opened = new Map(recentVisits().map(({ slug, openedAt }) => [slug, openedAt]));
  opened.set(space.slug ?? "", -1);
  return space.documents.sort((a, b) => (opened.get(b.slug) ?? 0) - (opened.get(a.slug) ?? 0));
}

/** Unless it only repeats the file's name. */
export function titleOf({ path, title }: { path: string; title?: string | null }): string {
  const known = [UNTITLED, nameOf(path), withoutEnding(nameOf(path))];
  return title && !known.includes(title) ? title : "";
}

function Switcher({ space, start, close }: { space: Space; start: string; close: () => void }) {
  useSignals([space.changed]);
  const [query, setQuery] = useState(start);
  const [at, setAt] = useState(0);
  const documents = useMemo(() => byRecency(space), [space.entries]);
  const found = useMemo(() => matching(documents, query, MOST_LISTED), [documents, query]);
  const options = found.map((entry) => ({
    key: entry.slug,
    run: (): unknown => space.open(entry.slug),
    label: (
      <>
        <PathName path={entry.path} />
        {titleOf(entry) && <small dir="auto">{entry.title}</small>}
      </>
    ),
  }));
  if (space.canEdit && space.entries && found.length === 0 && query.trim()) {
    const run = () => askForDocument(space, query.trim());
    options.push({ key: "", run, label: <>Create “{query.trim()}”</> });
  }
  const chosen = Math.min(at, options.length - 1);
  const choose = (index: number) => {
    close();
    options[index]?.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    if (options.length === 0) return;
    if (step === 0) choose(chosen);
    else setAt((chosen + step + options.length) % options.length);
  };
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => list.current?.children[chosen]?.scrollIntoView({ block: "nearest" }),
    [chosen, query],
  );
  return (
    <>
      <input
        autofocus
        type="text"
        role="combobox"
        dir="auto"
        autocomplete="off"
        autocapitalize="off"
        aria-label="Name or title"
        placeholder="Name or title"
        aria-expanded={options.length > 0}
        aria-controls="switcher-list"
        aria-activedescendant={options.length > 0 ? `switcher-${chosen}` : undefined}
        value={query}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          setAt(0);
        }}
        onKeyDown={onKeyDown}
      />
      <Unread problem={space.problem} />
      <p class="hint" aria-live="polite">
        {query.trim() &&
          space.entries &&
          found.length === 0 &&
          `None of ${count(documents.length, "document")} matches.`}
      </p>
      <div
        ref={list}
        id="switcher-list"
        class="choices"
        role="listbox"
        aria-label="Documents"
        tabIndex={-1}
        hidden={options.length === 0}
      >
        {options.map(({ key, label }, index) => (
          // biome-ignore lint/a11y: the field keeps the focus, and takes the keys
          <div
            key={key}
            id={`switcher-${index}`}
            role="option"
            aria-selected={index === chosen}
            onClick={() => choose(index)}
          >
            {label}
          </div>
        ))}
      </div>
    </>
  );
}

export function openSwitcher(space: Space, start = ""): void {
  openDialog({ title: "Go to a document", class: "switcher" }, (close) => (
    <Switcher space={space} start={start} close={close} />
  ));
}
