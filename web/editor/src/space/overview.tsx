// Beside the panel on a space's own page: what awaits review, and what changed last.

import { useMemo, useRef } from "preact/hooks";
import { count, when } from "../lib/format";
import { useListener, useSignals } from "../ui/hooks";
import { KeyList } from "../ui/keys";
import { DocumentLink, PathName } from "./anchors";
import { AwaitingReview } from "./awaiting";
import { shortcutsOf, viewWanted } from "./panel";
import type { Space } from "./space";
import { titleOf } from "./switcher";

const MOST_RECENT = 8;

export function Overview({ space }: { space: Space }) {
  useSignals([space.changed]);
  const review = useRef<HTMLHeadingElement>(null);
  useListener([viewWanted], (view) => view === "Review" && review.current?.focus());
  const documents = useMemo(
    () => space.documents.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt)),
    [space.entries],
  );
  const files = (space.entries?.length ?? 0) - documents.length;
  return (
    <div class="overview">
      <section aria-label="Awaiting review">
        <h2 ref={review} tabIndex={-1}>
          Awaiting review
        </h2>
        <AwaitingReview space={space} />
      </section>
      <section aria-label="Changed last">
        <h2>Changed last</h2>
        <div class="panel-list">
          <ul class="results">
            {documents.slice(0, MOST_RECENT).map((entry) => (
              <li key={entry.slug}>
                <DocumentLink space={space} slug={entry.slug}>
                  <PathName path={entry.path} />
                  <span class="passage">
                    {titleOf(entry) && <bdi>{`${entry.title} · `}</bdi>}
                    {when(entry.updatedAt)}
                  </span>
                </DocumentLink>
              </li>
            ))}
          </ul>
          <p class="hint">
            {count(documents.length, "document")}
            {files > 0 && ` and ${count(files, "other file")}`}.
            {space.canEdit && " Drop a folder or a zip on this page to import it."}
          </p>
        </div>
      </section>
      <section aria-label="Keys">
        <h2>Keys</h2>
        <KeyList shortcuts={shortcutsOf(space)} />
      </section>
    </div>
  );
}
