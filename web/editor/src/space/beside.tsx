// The space around an open document: its panel, and the document's links into it.
import { EditorView } from "@codemirror/view";
import { ENDED_MESSAGE } from "../lib/ending";
import { Signal } from "../lib/signal";
import { load, save } from "../lib/storage";
import { pasteFilters } from "../paste/paste";
import { neighbours } from "../preview/links";
import { listenAnywhere } from "../surface/anywhere";
import type { Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { Banner } from "../ui/banner";
import { ActionButton, Unread } from "../ui/form";
import { useListener, useSignals, useWindowEvent } from "../ui/hooks";
import { isPlain } from "./anchors";
import { completion } from "./completion";
import { SpaceIcon } from "./icons";
import { recall } from "./kept";
import { SpaceMenu } from "./menu";
import { imageIn, neighboursOf } from "./neighbours";
import { shortcutsOf, Views, viewWanted } from "./panel";
import { followFragments, goTo, pointedLine } from "./places";
import { Space } from "./space";
import { keepTokenFromFields, withoutToken } from "./token";
import { readTrash, restore } from "./trash";

const CLOSED = "space-panel-closed";

/** As in panel.css. The panel then lies over the text, and opens only when it is asked to. */
const covers = () => matchMedia("(max-width: 1100px)").matches;

class Drawer {
  readonly changed = new Signal();
  isOpen = !covers() && !load(CLOSED);

  set(isOpen: boolean): void {
    this.isOpen = isOpen;
    if (!covers()) save(CLOSED, !isOpen || undefined);
    this.changed.emit();
  }
}

function Opener({ space, drawer }: { space: Space; drawer: Drawer }) {
  useSignals([drawer.changed, space.changed]);
  return (
    <button
      type="button"
      class="icon-button space-opener"
      aria-label="Space"
      title={[space.name, space.current?.path].filter(Boolean).join(": ")}
      aria-pressed={drawer.isOpen}
      onClick={() =>
        drawer.isOpen ? drawer.set(false) : viewWanted.emit(recall(space, "view") ?? "Files")
      }
    >
      <SpaceIcon name="folder" />
    </button>
  );
}

function Trashed({ page: { connection }, space }: { page: Page; space: Space }) {
  const id = useSignals([connection.changed], () => {
    const { name, reason } = connection.state;
    // Once it is erased, or the link is revoked, there is nothing to restore.
    return name === "stopped" && reason !== "paused" ? undefined : connection.trashId;
  });
  useSignals([space.changed]);
  const work = async (attempt: Attempt) => {
    const entry = (await readTrash(space)).find((each) => each.id === id);
    if (entry) await restore(space, entry, attempt);
  };
  return (
    <div aria-live="assertive">
      {id && (
        <Banner
          tone="warning"
          title="This document is in the trash."
          text="It can only be read until it is restored, with any folder that it was deleted in."
          data-cause="in-trash"
        >
          {space.canEdit && (
            <ActionButton doing="Restoring" work={work}>
              Restore
            </ActionButton>
          )}
        </Banner>
      )}
    </div>
  );
}

/** Each document shows what is on offer for it, and the space's page shows it for all. */
function hasWorkLeft(space: Space): boolean {
  const isNeighbour = (other: string) => other !== space.slug && space.hasVisited(other);
  return space.queue.offered().some((offer) => offer.kind !== "copy" && isNeighbour(offer.slug));
}

function Panel({ page: { surface }, space, drawer }: { page: Page; space: Space; drawer: Drawer }) {
  useSignals([drawer.changed, space.changed]);
  const workLeft = useSignals([space.queue.changed], () => hasWorkLeft(space));
  useListener([viewWanted], () => drawer.set(true));
  const giveWay = ({ target }: Event) => {
    if (drawer.isOpen && covers() && surface.view.dom.contains(target as Node)) drawer.set(false);
  };
  useWindowEvent("focusin", giveWay);
  useWindowEvent("pointerdown", giveWay);
  const onKeyDown = ({ key, target }: KeyboardEvent) => {
    if (key === "Escape" && !(target as Element).closest(".menu")) surface.view.focus();
  };
  const home = space.api.address(space.api.token);
  const goHome = (event: MouseEvent) => {
    if (!isPlain(event)) return;
    event.preventDefault();
    void space.leaveFor(home);
  };
  return (
    <nav
      class="space-panel is-beside"
      aria-label="Space"
      hidden={!drawer.isOpen}
      onKeyDown={onKeyDown}
    >
      <div class="row panel-head">
        <a class="grow" dir="auto" href={home} onClick={goHome}>
          {space.name || "Space"}
        </a>
        <SpaceMenu space={space} />
      </div>
      {space.problem !== ENDED_MESSAGE && <Unread problem={space.problem} />}
      {workLeft && (
        <p class="panel-note">
          Work of yours in another document was not saved.{" "}
          <a href={home} onClick={goHome}>
            See it
          </a>
        </p>
      )}
      <Views
        space={space}
        views={["Files", "Search", "Review", "Backlinks"]}
        shown={drawer.isOpen}
      />
    </nav>
  );
}

/** A phone's keyboard types what is on its clipboard, with no paste. */
const typedWithoutToken = (space: Space) =>
  EditorView.inputHandler.of((view, from, to, text) => {
    const insert = withoutToken(space, text);
    if (insert === text) return false;
    const selection = { anchor: from + insert.length };
    view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
    return true;
  });

/** The text is drawn again only when a link or an image could lead elsewhere. */
function resolveLinks({ surface }: Page, space: Space): void {
  const lasting = [
    completion(space, surface.view),
    pointedLine,
    pasteFilters.of((pasted) => withoutToken(space, pasted)),
    typedWithoutToken(space),
  ];
  const lookForImages = () => surface.files.lookIn((path) => imageIn(space, path));
  let links: unknown[] = [];
  let images = "";
  surface.extend(lasting);
  lookForImages();
  space.changed.on(() => {
    const { paths, current, canEdit, entries = [] } = space;
    const now = [paths, current?.path, canEdit];
    if (now.some((part, index) => part !== links[index]))
      surface.extend([lasting, current ? neighbours.of(neighboursOf(space, current.path)) : []]);
    links = now;
    const files = entries.flatMap(({ path, sha256 }) => (sha256 ? path + sha256 : []));
    const shown = current ? [current.path, ...files].join("\n") : "";
    if (images && shown !== images) lookForImages();
    if (space.entries || space.problem) images = shown || "none";
  });
}

export function surround(page: Page, spaceId: string) {
  const { api, connection, surface } = page;
  const space = new Space(connection.queue, spaceId, api.token, api.slug);
  const drawer = new Drawer();
  resolveLinks(page, space);
  space.jumped.on((fragment) => goTo(surface, fragment));
  followFragments(page);
  keepTokenFromFields(space);

  const shortcuts = shortcutsOf(space);
  surface.spaceShortcuts = shortcuts;
  listenAnywhere(
    surface.view.contentDOM,
    (pressed) => shortcuts.find(({ key }) => key === pressed)?.run,
  );

  void space.follow();
  return {
    opener: <Opener space={space} drawer={drawer} />,
    banner: <Trashed page={page} space={space} />,
    panel: <Panel page={page} space={space} drawer={drawer} />,
  };
}
