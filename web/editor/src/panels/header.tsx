import { atLeast } from "../lib/api";
import { held } from "../lib/held";
import type { Page } from "../surface/page";
import { Button, IconButton } from "../ui/button";
import { useSignals } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { AccountPart } from "./account";
import { DocumentMenu } from "./menu";
import { withLater } from "./opening";
import { Presence } from "./presence";
import { SpacePart } from "./space";
import { Status } from "./status";
import { Title } from "./title";

export function Header({ page }: { page: Page }) {
  const { api, connection, surface } = page;
  useSignals([surface.configured]);
  const canShare = !held && connection.role && atLeast(connection.visit?.role, "editor");
  return (
    <div class="topbar">
      <a
        class="icon-button home-link"
        hidden={Boolean(held)}
        href={api.root.href}
        aria-label="All documents"
        title="All documents"
      >
        <Icon name="home" />
      </a>
      <SpacePart name="opener" />
      <div class="identity">
        <Title page={page} />
        <Status page={page} />
      </div>
      <Presence page={page} />
      <AccountPart page={page} />
      <IconButton
        icon="history"
        label="Version history"
        hidden={!connection.role}
        onClick={() => withLater(page, ({ openHistory }) => openHistory(page))}
      />
      <Button
        kind="primary"
        hidden={!canShare}
        onClick={() => withLater(page, ({ openShare }) => openShare(page))}
      >
        Share
      </Button>
      <DocumentMenu page={page} />
    </div>
  );
}
