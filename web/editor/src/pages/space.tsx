// The page at /s/:spaceId.

import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { completeMentions } from "../account/mentions";
import { InboxButton } from "../account/notices";
import { LeftWork } from "../banners/left";
import { followSpace, startHosted } from "../host/hosted";
import { signInUrl, withToken } from "../lib/account";
import { ENDED, ENDED_MESSAGE } from "../lib/ending";
import { held, isHosted, rootOfPage } from "../lib/held";
import { recentSpaces } from "../lib/spaces";
import { accountIn } from "../lib/standin";
import { applyTheme } from "../lib/theme";
import { mendCrossings } from "../queue/crossing";
import { startQueue } from "../queue/start";
import { openImport } from "../space/importing";
import { useMedia } from "../space/media";
import { SpaceMenu } from "../space/menu";
import { Overview } from "../space/overview";
import { shortcutsOf, Views, viewWanted } from "../space/panel";
import { droppedOn } from "../space/picking";
import { openSharing } from "../space/sharing";
import { Space } from "../space/space";
import { keepTokenFromFields } from "../space/token";
import { listenAnywhere } from "../surface/anywhere";
import { Banner } from "../ui/banner";
import { Button } from "../ui/button";
import { Unread } from "../ui/form";
import { useSignals, useWindowEvent } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { raiseNotices } from "../ui/notice";
import { Toast } from "../ui/toast";

const root = rootOfPage();
const id = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

function useDrops(space: Space): void {
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    const { dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (space.canEdit && !document.querySelector("dialog[open]"))
      openImport(space, "", droppedOn(dataTransfer));
  });
}

const followFragment = () => location.hash === "#review" && viewWanted.emit("Review");

function Content({ space }: { space: Space }) {
  const isWide = useMedia("(min-width: 801px)");
  useLayoutEffect(() => void followFragment(), []);
  useWindowEvent("hashchange", followFragment);
  return (
    <>
      <nav class="space-panel" aria-label="Space">
        <Views space={space} views={isWide ? ["Files", "Search"] : ["Files", "Search", "Review"]} />
      </nav>
      {isWide && <Overview space={space} />}
    </>
  );
}

function SpacePage({ space }: { space: Space }) {
  useSignals([space.changed]);
  useDrops(space);
  const name = space.name || "Space";
  useLayoutEffect(() => {
    document.title = `${name} · coedit`;
  }, [name]);
  const isOurs = (slug: string) => space.hasVisited(slug);
  return (
    <>
      <header>
        <div class="topbar">
          <a
            class="icon-button home-link"
            hidden={Boolean(held)}
            href={space.api.root.href}
            aria-label="All documents"
            title="All documents"
          >
            <Icon name="home" />
          </a>
          <h1 class="grow">
            <bdi>{name}</bdi>
          </h1>
          {space.role && space.api.account && (
            <InboxButton root={root} account={space.api.account} />
          )}
          <Button kind="primary" hidden={!space.canShare} onClick={() => openSharing(space)}>
            Share
          </Button>
          <SpaceMenu space={space} />
        </div>
        <div class="banners">
          {space.problem === ENDED_MESSAGE ? (
            <div role="status">
              <Banner {...ENDED} />
            </div>
          ) : (
            <Unread problem={space.problem} />
          )}
          {space.needsSignIn && (
            <p class="sign-in-first">
              <a class="button primary" href={signInUrl(root)}>
                Sign in
              </a>
            </p>
          )}
          <LeftWork queue={space.queue} about={isOurs} />
        </div>
      </header>
      <main>
        {space.role && <Content space={space} />}
        <Toast />
      </main>
    </>
  );
}

function start(token: string): Space {
  const space = new Space(
    startQueue(root, accountIn(token), async () => mendCrossings),
    id,
    token,
  );
  keepTokenFromFields(space);
  if (space.api.account) completeMentions(space.api);
  render(<SpacePage space={space} />, document.body);
  raiseNotices();
  const shortcuts = shortcutsOf(space);
  listenAnywhere(undefined, (pressed) => shortcuts.find(({ key }) => key === pressed)?.run);
  void space.follow();
  return space;
}

applyTheme();
if (isHosted()) void startHosted(start).then(followSpace);
else {
  const kept = recentSpaces().find(({ spaceId }) => spaceId === id)?.token;
  void withToken(root, kept, `spaces/${encodeURIComponent(id)}`, start);
}
