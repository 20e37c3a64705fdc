// Who is here: this person, the other people, and the agents with what they are doing.
import { useState } from "preact/hooks";
import { clip } from "../lib/format";
import { displayName, hueClass, MAX_NAME_LENGTH, ownName, saveOwnName } from "../lib/people";
import { Signal } from "../lib/signal";
import { watch } from "../lib/storage";
import type { Agent } from "../net/feed";
import { jumpTo } from "../preview/links";
import type { Page } from "../surface/page";
import type { Connection } from "../sync/connection";
import { type Peer, peersOf, selectionOf } from "../text/cursors";
import { ask } from "../ui/dialog";
import { useSignals } from "../ui/hooks";
import { Menu, MenuGroup } from "../ui/menu";
import { Avatar, NameTag, type Person } from "../ui/person";

const MAX_AVATARS = 4;

const nameOf = (agent: Agent) => agent.name || agent.id;

class Company {
  readonly changed = new Signal();
  private heard: (Agent & { until: number })[] = [];
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private connection: Connection) {
    connection.replaced.on(({ awareness }) => {
      awareness.on("change", () => this.changed.emit());
      this.announce();
    });
    connection.messages.on(({ agents }) => agents && this.hear(agents));
    watch((key, name) => key === "name" && typeof name === "string" && this.goBy(name));
  }

  get peers(): Peer[] {
    const { replica } = this.connection;
    return replica ? peersOf(replica.awareness) : [];
  }

  get agents() {
    return this.heard.filter(({ until }) => Date.now() < until);
  }

  rename(name: string): void {
    saveOwnName(name);
    this.goBy(ownName());
  }

  private goBy(name: string): void {
    this.connection.rename(name);
    this.announce();
  }

  private announce(): void {
    const { name, replica } = this.connection;
    // Other Yjs editors draw a cursor in the colour that its owner gives.
    const color = getComputedStyle(document.documentElement).getPropertyValue(
      `--${hueClass(name)}`,
    );
    replica?.awareness.setLocalStateField("user", { name, color });
    this.changed.emit();
  }

  private hear(agents: Agent[]): void {
    // Times are this browser's own, since its clock may differ from the server's.
    this.heard = agents.map((agent) => ({
      ...agent,
      until: Date.now() + agent.secondsLeft * 1000,
    }));
    for (const timer of this.timers) clearTimeout(timer);
    this.timers = agents.map(({ secondsLeft }) =>
      setTimeout(() => this.changed.emit(), (secondsLeft + 1) * 1000),
    );
    this.changed.emit();
  }
}

function Human({ name }: { name: string }) {
  return (
    <>
      <Avatar name={name} kind="human" />
      <NameTag name={name} kind="human" />
    </>
  );
}

function AgentRow({ agent }: { agent: Agent }) {
  const doing = [agent.status, agent.details].filter(Boolean).join(": ");
  return (
    <div class="menu-row">
      <Avatar name={nameOf(agent)} kind="agent" />
      <div>
        <NameTag name={nameOf(agent)} kind="agent" />
        <small dir="auto">{clip(doing, 200)}</small>
      </div>
    </div>
  );
}

function Everyone({ page: { connection, surface }, company }: { page: Page; company: Company }) {
  const { peers, agents } = company;
  const linkIsNamed = Boolean(connection.visit?.name);
  const rename = () =>
    ask({
      title: "Your name",
      text: "Others see it on your cursor, comments and edits. This browser remembers it.",
      confirm: "Save",
      input: { label: "Name", value: connection.name, maxLength: MAX_NAME_LENGTH },
      action: (name) => company.rename(name),
    });
  const goTo = (peer: Peer) => {
    const selection = selectionOf(surface.view, peer);
    if (selection) jumpTo(surface.view, selection.to);
  };
  return (
    <>
      <MenuGroup>
        <button type="button" disabled={linkIsNamed} onClick={rename}>
          <Human name={connection.name} />
          <kbd>
            {connection.api.account
              ? "You"
              : linkIsNamed
                ? "You, as your link is named"
                : "Change your name"}
          </kbd>
        </button>
        {peers.map((peer) => (
          <button type="button" title="Go to their cursor" onClick={() => goTo(peer)}>
            <Human name={peer.name} />
          </button>
        ))}
      </MenuGroup>
      {agents.length > 0 && (
        <MenuGroup>
          {agents.map((agent) => (
            <AgentRow key={agent.id} agent={agent} />
          ))}
        </MenuGroup>
      )}
    </>
  );
}

export function Presence({ page }: { page: Page }) {
  const [company] = useState(() => new Company(page.connection));
  const { people, agents } = useSignals([company.changed], () => ({
    people: [page.connection.name, ...company.peers.map(({ name }) => name)],
    agents: company.agents,
  }));
  const faces = [
    ...agents.map((agent): Person => ({ name: nameOf(agent), kind: "agent" })),
    ...people.toReversed().map((name): Person => ({ name, kind: "human" })),
  ];
  const unshown = faces.length - MAX_AVATARS;
  const label = `Here now: ${[...people, ...agents.map(nameOf).map(displayName)].join(", ")}`;
  const latest = agents.at(-1);
  const opener = (
    <button type="button" class="presence" title={label} aria-label={label}>
      {unshown > 0 && <span class="avatar" data-initial={`+${unshown}`} />}
      {faces.slice(-MAX_AVATARS).map((face) => (
        <Avatar {...face} />
      ))}
    </button>
  );
  return (
    <div class="row">
      <span class="activity">
        {latest?.status && (
          <>
            <bdi>{displayName(nameOf(latest))}</bdi>: {latest.status}
          </>
        )}
      </span>
      <Menu opener={opener}>
        <Everyone page={page} company={company} />
      </Menu>
    </div>
  );
}
