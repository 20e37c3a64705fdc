// On the home page: all that an account may read, and one search over it.
import { useLayoutEffect, useState } from "preact/hooks";
import { type Api, documentUrl } from "../lib/api";
import { count, when } from "../lib/format";
import type { Library } from "../lib/server";
import { spaceUrl } from "../lib/spaces";
import { UNTITLED } from "../lib/visits";
import { atLine, atMark } from "../space/anchors";
import { SpaceIcon } from "../space/icons";
import { type Extent, Snippet, stepThrough, useLag } from "../space/search";
import { Button } from "../ui/button";
import { Input, Unread } from "../ui/form";
import { useRead } from "../ui/requests";

interface Result {
  slug: string;
  title?: string | null;
  path?: string | null;
  line: number | null;
  markId?: string | null;
  snippet: string;
}

const PAUSE_MS = 200;
const AT_A_TIME = 20;

export function SearchAll({ server }: { server: Api }) {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useLayoutEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, problem, reload } = useRead(async () => {
    if (!query) return undefined;
    const route = `me/search?${new URLSearchParams({ q: query, prefix: "true" })}`;
    return { query, ...(await server.get<Extent & { results: Result[] }>(route)) };
  }, [query]);
  const lag = useLag({ data, reload });
  const found = data?.results.length ?? 0;
  const tally = data?.more ? `The best ${found} results.` : `${count(found, "result")}.`;
  return (
    <search class="search-all" onKeyDown={stepThrough}>
      <Input
        type="search"
        aria-label="Search all your documents"
        placeholder="Search all your documents"
        enterKeyHint="search"
        value={typed}
        onValue={setTyped}
      />
      <Unread problem={problem} />
      <p class="hint" aria-live="polite">
        {data && `${found ? tally : "No document has all of these words."} ${lag}`}
      </p>
      <ul>
        {data?.results.map(({ slug, title, path, line, markId, snippet }) => (
          <li key={`${slug} ${line} ${markId}`}>
            <a
              href={`${documentUrl(server.root, slug, server.token)}#${markId ? atMark(markId) : atLine(line ?? 1)}`}
            >
              <bdi>{title || path || UNTITLED}</bdi>
              <Snippet text={snippet} query={data.query} isComment={Boolean(markId)} />
            </a>
          </li>
        ))}
      </ul>
    </search>
  );
}

export function Shelves({ server: { root, token }, library }: { server: Api; library: Library }) {
  const [most, setMost] = useState(AT_A_TIME);
  const { spaces } = library;
  const documents = library.documents.toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  const names = new Map(spaces.map(({ spaceId, name }) => [spaceId, name]));
  return (
    <>
      {spaces.length > 0 && (
        <section class="recent" aria-label="Your spaces">
          <h2>Your spaces</h2>
          <ul>
            {spaces.map(({ spaceId, name, role }) => (
              <li key={spaceId}>
                <a href={spaceUrl(root, spaceId, token)}>
                  <SpaceIcon name="folder" />
                  <bdi>{name}</bdi>
                  <small>{role}</small>
                </a>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="recent" aria-label="Your documents">
        <h2>Your documents</h2>
        {documents.length === 0 && (
          <p class="hint">Those that you make, or are added to, are listed here.</p>
        )}
        <ul>
          {documents.slice(0, most).map(({ slug, title, path, role, ...rest }) => {
            const facts = [
              names.get(rest.spaceId ?? "") ?? role,
              rest.shareState !== "ACTIVE" && "paused",
              rest.reviewRequested && "review asked for",
              rest.openMarks > 0 && `${rest.openMarks} open`,
              when(rest.updatedAt),
            ];
            return (
              <li key={slug}>
                <a href={documentUrl(root, slug, token)}>
                  <SpaceIcon name="document" />
                  <bdi>{title || path || UNTITLED}</bdi>
                  <small>{facts.filter(Boolean).join(" · ")}</small>
                </a>
              </li>
            );
          })}
        </ul>
        {documents.length > most && (
          <Button kind="quiet" onClick={() => setMost(most * 5)}>
            Show more of the {count(documents.length, "document")}
          </Button>
        )}
      </section>
    </>
  );
}
