// The panel that a space's page and each of its documents have: the tree, search and review.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { keyLabel } from "../lib/format";
import { Signal } from "../lib/signal";
import { Button } from "../ui/button";
import { useListener, useSignals } from "../ui/hooks";
import { AwaitingReview, goToNext, NEXT_KEY } from "./awaiting";
import { SpaceIcon } from "./icons";
import { openImport } from "./importing";
import { useKept } from "./kept";
import { askForDocument } from "./new";
import { folderOf } from "./paths";
import { Backlinks, Search } from "./search";
import type { Space } from "./space";
import { openSwitcher } from "./switcher";
import { Tree } from "./tree";

export type View = "Files" | "Search" | "Review" | "Backlinks";

const SWITCHER_KEY = "Mod-Alt-p";

/** Someone wants this view, with the focus in it. */
export const viewWanted = new Signal<View>();

export function shortcutsOf(space: Space) {
  return [
    { label: "Go to a document", key: SWITCHER_KEY, run: () => openSwitcher(space) },
    { label: "Search the space", key: "Mod-Alt-f", run: () => viewWanted.emit("Search") },
    { label: "Go to the tree", key: "Mod-Alt-e", run: () => viewWanted.emit("Files") },
    { label: "Next document to review", key: NEXT_KEY, run: () => void goToNext(space) },
  ];
}

function Files({ space }: { space: Space }) {
  const { entries, canEdit } = space;
  const folder = folderOf(space.current?.path ?? "");
  return (
    <>
      <div class="row panel-tools">
        <button
          type="button"
          class="go-to"
          title={keyLabel(SWITCHER_KEY)}
          onClick={() => openSwitcher(space)}
        >
          Go to a document…
        </button>
        {canEdit && (
          <button
            type="button"
            class="icon-button"
            aria-label="New document"
            title="New document"
            onClick={() => askForDocument(space, folder && `${folder}/`)}
          >
            <SpaceIcon name="add" />
          </button>
        )}
      </div>
      {!entries && !space.problem && <div class="panel-list" aria-busy />}
      {entries?.length === 0 && (
        <div class="panel-list">
          <p class="hint">This space is empty.</p>
          {canEdit && <Button onClick={() => openImport(space)}>Import a folder or a zip</Button>}
        </div>
      )}
      {entries && entries.length > 0 && <Tree space={space} />}
    </>
  );
}

const CONTENTS = { Files, Search, Review: AwaitingReview, Backlinks };

/** The first that is there gets the focus. */
const STOPS = ['[role="treeitem"][tabindex="0"]', "input", '[aria-selected="true"]'];

export function Views({
  space,
  views,
  shown = true,
}: {
  space: Space;
  views: View[];
  shown?: boolean;
}) {
  useSignals([space.changed]);
  const [kept, setView] = useKept<View>(space, "view", "Files");
  const view = views.includes(kept) ? kept : "Files";
  const holder = useRef<HTMLDivElement>(null);
  const focusing = useRef<string[]>(undefined);
  const [, redraw] = useState({});
  const turnTo = (wanted: View | undefined, stops: string[]) => {
    if (!wanted || !views.includes(wanted)) return;
    focusing.current = stops;
    setView(wanted);
    redraw({});
  };
  useListener([viewWanted], (wanted) => turnTo(wanted, STOPS));
  useLayoutEffect(() => {
    if (!shown) return;
    const stops = focusing.current?.map((stop) => holder.current?.querySelector<HTMLElement>(stop));
    const stop = stops?.find(Boolean);
    stop?.focus();
    if (stop instanceof HTMLInputElement) stop.select();
    focusing.current = undefined;
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const at = views.indexOf(view);
    const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    turnTo(views.at(next % views.length), STOPS.slice(-1));
  };
  const Content = CONTENTS[view];
  return (
    <div class="panel-views" ref={holder}>
      <div class="tabs" role="tablist" aria-label="Views of the space" onKeyDown={onKeyDown}>
        {views.map((each) => (
          <button
            key={each}
            type="button"
            role="tab"
            aria-selected={each === view}
            tabIndex={each === view ? 0 : -1}
            onClick={() => turnTo(each, each === "Search" ? STOPS : [])}
          >
            {each}
            {each === "Review" && space.awaiting > 0 && <span class="badge">{space.awaiting}</span>}
          </button>
        ))}
      </div>
      <div class="panel-view" role="tabpanel" aria-label={view}>
        {shown && <Content space={space} />}
      </div>
    </div>
  );
}
