// On the home page: all that an account may read, and one search over it.
import { useState } from "preact/hooks";
import { type Api, documentUrl } from "../lib/api";
import { count, when } from "../lib/format";
import { roleName } from "../lib/roles";
import type { Library } from "../lib/server";
import { spaceUrl } from "../lib/spaces";
import { UNTITLED } from "../lib/visits";
import { atLine, atMark } from "../space/anchors";
import { SpaceIcon } from "../space/icons";
import { Snippet, stepThrough, useSearch } from "../space/search";
import { Button } from "../ui/button";

interface Result {
  slug: string;
  title?: string | null;
  path?: string | null;
  line: number | null;
  markId?: string | null;
  snippet: string;
}

const AT_A_TIME = 20;

export function SearchAll({ server }: { server: Api }) {
  const { shown, data } = useSearch<Result>(
    useState(""),
    { "aria-label": "Search all your documents", placeholder: "Search all your documents" },
    (parameters) => server.get(`me/search?${parameters}`),
  );
  return (
    <search class="search-all" onKeyDown={stepThrough}>
      {shown}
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
                  <small>{roleName(role)}</small>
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
              names.get(rest.spaceId ?? "") ?? roleName(role),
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
