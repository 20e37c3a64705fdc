// Who is here: this person, the other people, and the agents with what they are doing.

import { fill, h } from "../lib/dom";
import { clip } from "../lib/format";
import { displayName, hueClass, MAX_NAME_LENGTH, ownName, saveOwnName } from "../lib/people";
import type { Agent } from "../net/feed";
import { jumpTo } from "../preview/links";
import type { Page } from "../surface/page";
import { type Peer, peersOf, selectionOf } from "../text/cursors";
import { ask } from "../ui/dialog";
import { menu } from "../ui/menu";
import { avatar, nameTag } from "../ui/person";

const MAX_AVATARS = 4;

/** An agent never says goodbye, so it is shown for this long after it was last heard from. */
const AGENT_STAYS_MS = 5 * 60_000;

export function presence(page: Page): HTMLElement {
  const { connection, surface } = page;
  const opener = h("button", { type: "button", class: "presence" });
  const activity = h("span", { class: "activity" });
  let agents = new Map<string, Agent & { heardAt: number }>();
  let drawn = "";

  const peers = () => (connection.replica ? peersOf(connection.replica.awareness) : []);
  const present = () =>
    [...agents.values()].filter(({ heardAt }) => Date.now() - heardAt < AGENT_STAYS_MS);
  const nameOf = (agent: Agent) => agent.name || agent.id;

  const draw = () => {
    const people = [connection.name, ...peers().map(({ name }) => name)];
    const here = present();
    const drawing = JSON.stringify([people, here]);
    if (drawing === drawn) return;
    drawn = drawing;
    const faces = [
      ...here.map((a) => avatar(nameOf(a), "agent")),
      ...people.reverse().map((name) => avatar(name, "human")),
    ];
    const hidden = faces.length - MAX_AVATARS;
    fill(
      opener,
      hidden > 0 && h("span", { class: "avatar", "data-initial": `+${hidden}` }),
      ...faces.slice(-MAX_AVATARS),
    );
    const names = [...people.reverse(), ...here.map((agent) => displayName(nameOf(agent)))];
    opener.title = `Here now: ${names.join(", ")}`;
    opener.ariaLabel = opener.title;
    const latest = here.sort((a, b) => a.heardAt - b.heardAt).at(-1);
    fill(
      activity,
      ...(latest?.status ? [h("bdi", {}, displayName(nameOf(latest))), `: ${latest.status}`] : []),
    );
  };

  const announce = () => {
    // Other Yjs editors draw a cursor in the colour that its owner gives.
    const color = getComputedStyle(document.documentElement).getPropertyValue(
      `--${hueClass(connection.name)}`,
    );
    connection.replica?.awareness.setLocalStateField("user", { name: connection.name, color });
    draw();
  };

  const rename = () =>
    ask({
      title: "Your name",
      text: "Others see it on your cursor, comments and edits. This browser remembers it.",
      confirm: "Save",
      input: { label: "Name", value: connection.name, maxlength: MAX_NAME_LENGTH },
      action(name) {
        saveOwnName(name);
        connection.rename(ownName());
        announce();
      },
    });

  const personRow = (peer: Peer) => {
    const go = () => {
      const selection = selectionOf(surface.view, peer);
      if (selection) jumpTo(surface.view, selection.to);
    };
    const attributes = { type: "button", title: "Go to their cursor", onclick: go };
    return h("button", attributes, avatar(peer.name, "human"), nameTag(peer.name, "human"));
  };

  const agentRow = (agent: Agent) => {
    const doing = h(
      "small",
      { dir: "auto" },
      clip([agent.status, agent.details].filter(Boolean).join(": "), 200),
    );
    const name = nameOf(agent);
    return h(
      "div",
      { class: "menu-row" },
      avatar(name, "agent"),
      h("div", {}, nameTag(name, "agent"), doing),
    );
  };

  const ownRow = () =>
    h(
      "button",
      { type: "button", disabled: Boolean(connection.visit?.name), onclick: rename },
      avatar(connection.name, "human"),
      nameTag(connection.name, "human"),
      h("kbd", {}, connection.visit?.name ? "You, as your link is named" : "Change your name"),
    );

  connection.replaced.on(({ awareness }) => {
    awareness.on("change", draw);
    announce();
  });
  connection.messages.on((message) => {
    if (!message.agents) return;
    // Times are this browser's own, since its clock may differ from the server's.
    const heardAt = (agent: Agent) => {
      const known = agents.get(agent.id);
      return known?.at === agent.at ? known.heardAt : Date.now();
    };
    agents = new Map(
      message.agents.map((agent) => [agent.id, { ...agent, heardAt: heardAt(agent) }]),
    );
    setTimeout(draw, AGENT_STAYS_MS + 1000);
    draw();
  });
  draw();
  const list = menu(opener, () => [[ownRow(), ...peers().map(personRow)], present().map(agentRow)]);
  return h("div", { class: "row" }, activity, list);
}
