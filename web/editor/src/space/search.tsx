// Search over the whole space, and the links to the open document. Each result opens at its line.
import { useLayoutEffect, useState } from "preact/hooks";
import { count } from "../lib/format";
import { Input, Unread } from "../ui/form";
import { useRead } from "../ui/requests";
import { atLine, atMark, DocumentLink, PathName } from "./anchors";
import { useKept } from "./kept";
import { splitAtWords } from "./matching";
import type { Space } from "./space";

const PAUSE_MS = 200;

interface Passage {
  slug: string;
  path: string;
  line: number | null;
  /** Set if the words are in a comment. */
  markId?: string | null;
  snippet: string;
}

/** Arrow keys go from a field through the links under it. */
export function stepThrough(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("input, a")];
  const at = stops.indexOf(event.target as HTMLElement);
  if (at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

function Passages({
  space,
  found,
  query = "",
}: {
  space: Space;
  found: Passage[];
  query?: string;
}) {
  return (
    <ul class="results">
      {found.map(({ slug, path, line, markId, snippet }, index) => (
        <li key={`${slug} ${line} ${found[index - 1]?.slug === slug ? index : ""}`}>
          <DocumentLink
            space={space}
            slug={slug}
            fragment={markId ? atMark(markId) : atLine(line ?? 1)}
          >
            <PathName path={path} />
            <span class="passage" dir="auto">
              {markId && <span class="badge">Comment</span>}
              {splitAtWords(snippet, query).map((piece, at) =>
                at % 2 ? <mark>{piece}</mark> : piece,
              )}
            </span>
          </DocumentLink>
        </li>
      ))}
    </ul>
  );
}

export function Search({ space }: { space: Space }) {
  const [typed, setTyped] = useKept(space, "query", "");
  const [query, setQuery] = useState(typed.trim());
  useLayoutEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, problem, reload } = useRead(async () => {
    if (!query) return undefined;
    const route = `search?${new URLSearchParams({ q: query })}`;
    return { query, ...(await space.api.get<{ results: Passage[]; more?: boolean }>(route)) };
  }, [query, space.paths]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    setQuery(typed.trim());
    reload();
  };
  const found = data?.results.length ?? 0;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its field and links
    <div class="panel-list" onKeyDown={stepThrough}>
      <Input
        type="search"
        aria-label="Search the space"
        placeholder="Text, titles and comments"
        enterKeyHint="search"
        value={typed}
        onValue={setTyped}
        onKeyDown={onKeyDown}
      />
      <Unread problem={problem} />
      <p class="hint" aria-live="polite">
        {data &&
          (found === 0
            ? "No document has all of these words."
            : data.more
              ? `The best ${found} results`
              : count(found, "result"))}
      </p>
      {data && <Passages space={space} found={data.results} query={data.query} />}
    </div>
  );
}

type Backlink = Omit<Passage, "snippet"> & { text: string };

export function Backlinks({ space }: { space: Space }) {
  const path = space.current?.path;
  const { data, problem } = useRead(async () => {
    if (!path) return undefined;
    const route = `backlinks?${new URLSearchParams({ path })}`;
    const { links } = await space.api.get<{ links: Backlink[] }>(route);
    return links.map((link) => ({ ...link, snippet: link.text }));
  }, [space.entries]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its links
    <div class="panel-list" onKeyDown={stepThrough}>
      <Unread problem={problem} />
      <p class="hint">
        {data &&
          (data.length === 0
            ? "No document links to this one."
            : `${count(data.length, "link")} to this document`)}
      </p>
      {data && <Passages space={space} found={data} />}
    </div>
  );
}
