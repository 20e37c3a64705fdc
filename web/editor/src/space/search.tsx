// Search over the whole space, and the links to the open document. Each result opens at its line.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "../lib/format";
import { Input, Unread } from "../ui/form";
import { type Reading, useRead } from "../ui/requests";
import { atLine, atMark, DocumentLink, PathName } from "./anchors";
import { useKept } from "./kept";
import { splitAtWords } from "./matching";
import type { Space } from "./space";

const PAUSE_MS = 200;
const RECHECK_MS = 1000;
const MOST_RESULTS = "50";

interface Passage {
  slug: string;
  path: string;
  line: number | null;
  /** Set if the words are in a comment. */
  markId?: string | null;
  snippet: string;
}

interface Extent {
  /** There are others, which are not listed. */
  more: boolean;
  /** How many documents the index still lags behind. */
  indexing: number;
}

/** Reads again until the index has caught up. It gives what to say until then. */
function useLag({ data, reload }: Pick<Reading<Extent | undefined>, "data" | "reload">): string {
  useLayoutEffect(() => {
    if (!data?.indexing) return;
    const timer = setTimeout(reload, RECHECK_MS);
    return () => clearTimeout(timer);
  }, [data]);
  return data?.indexing
    ? `Still reading ${count(data.indexing, "document")}, so there may be more.`
    : "";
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

/** A list comes anew with each page, so it is scrolled to where the person was in it. */
export function useCurrentInView(items: unknown) {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(
    () => list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
    [Boolean(items)],
  );
  return list;
}

export function Snippet({
  text,
  query,
  isComment,
}: {
  text: string;
  query: string;
  isComment: boolean;
}) {
  return (
    <span class="passage" dir="auto">
      {isComment && <span class="badge">Comment</span>}
      {splitAtWords(text, query).map((piece, at) => (at % 2 ? <mark>{piece}</mark> : piece))}
    </span>
  );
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
    <ul ref={useCurrentInView(found)} class="results">
      {found.map(({ slug, path, line, markId, snippet }) => (
        <li key={`${slug} ${line}`} aria-current={slug === space.slug ? "page" : undefined}>
          <DocumentLink
            space={space}
            slug={slug}
            fragment={markId ? atMark(markId) : atLine(line ?? 1)}
          >
            <PathName path={path} />
            <Snippet text={snippet} query={query} isComment={Boolean(markId)} />
          </DocumentLink>
        </li>
      ))}
    </ul>
  );
}

/** A search as one types. `shown` is its field, with what went wrong or how much was found. */
export function useSearch<Result>(
  [typed, setTyped]: readonly [string, (typed: string) => void],
  field: { "aria-label": string; placeholder: string },
  find: (parameters: URLSearchParams) => Promise<Extent & { results: Result[] }>,
  /** The search is made again when this changes. */
  scope?: unknown,
) {
  const [query, setQuery] = useState(typed.trim());
  useLayoutEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, problem, reload } = useRead(async () => {
    if (!query) return undefined;
    return { query, ...(await find(new URLSearchParams({ q: query, prefix: "true" }))) };
  }, [query, scope]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    setQuery(typed.trim());
    reload();
  };
  const lag = useLag({ data, reload });
  const found = data?.results.length ?? 0;
  const tally = data?.more ? `The best ${found} results.` : `${count(found, "result")}.`;
  const shown = (
    <>
      <Input
        type="search"
        {...field}
        enterKeyHint="search"
        value={typed}
        onValue={setTyped}
        onKeyDown={onKeyDown}
      />
      <Unread problem={problem} />
      <p class="hint" aria-live="polite">
        {data && `${found ? tally : "No document has all of these words."} ${lag}`}
      </p>
    </>
  );
  return { shown, data };
}

export function Search({ space }: { space: Space }) {
  const { shown, data } = useSearch<Passage>(
    useKept(space, "query", ""),
    { "aria-label": "Search the space", placeholder: "Text, titles and comments" },
    (parameters) => space.api.get(`search?${parameters}&limit=${MOST_RESULTS}`),
    space.paths,
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its field and links
    <div class="panel-list" onKeyDown={stepThrough}>
      {shown}
      {data && <Passages space={space} found={data.results} query={data.query} />}
    </div>
  );
}

type Backlink = Omit<Passage, "snippet"> & { text: string };

export function Backlinks({ space }: { space: Space }) {
  const path = space.current?.path;
  const { data, problem, reload } = useRead(async () => {
    const route = path && `backlinks?${new URLSearchParams({ path })}`;
    return route ? space.api.get<Extent & { links: Backlink[] }>(route) : undefined;
  }, [space.entries]);
  const lag = useLag({ data, reload });
  const found = data?.links.map((link) => ({ ...link, snippet: link.text }));
  const amount = `${data?.more ? "The first " : ""}${count(found?.length ?? 0, "link")}`;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its links
    <div class="panel-list" onKeyDown={stepThrough}>
      <Unread problem={problem} />
      <p class="hint">
        {found &&
          (found.length === 0 ? "No document links to this one." : `${amount} to this document`)}
      </p>
      {lag && <p class="hint">{lag}</p>}
      {found && <Passages space={space} found={found} />}
    </div>
  );
}
