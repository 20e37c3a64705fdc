// The share dialog: links for people, links for agents, and the owner's controls.

import { type AuthorKind, documentUrl, type Role } from "../lib/api";
import { button, type Child, field, fill, form, h, select, submitButton } from "../lib/dom";
import { when } from "../lib/format";
import { MAX_NAME_LENGTH } from "../lib/people";
import type { Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { ask, Dialog } from "../ui/dialog";
import { avatar, nameTag } from "../ui/person";
import { copyButton } from "../ui/transfer";
import { agentSetup } from "./agent";
import { rulesSection } from "./rules";

interface Link {
  tokenId: string;
  role: Role;
  name: string | null;
  kind: AuthorKind;
  createdAt: string;
}

const ROLE_NAMES: [Role, string][] = [
  ["editor", "Can edit"],
  ["commenter", "Can suggest"],
  ["viewer", "Can view"],
];

const PAUSE = {
  path: "pause",
  label: "Pause sharing",
  doing: "Pausing",
  done: "Sharing was paused.",
  text: "Lock everyone else out for now. Their links work again when you resume.",
};

const RESUME = {
  path: "resume",
  label: "Resume sharing",
  doing: "Resuming",
  done: "Sharing was resumed.",
  text: "Sharing is paused. Only the owner can open this document.",
};

function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "stack", "aria-label": title }, h("h3", {}, title), ...children);
}

class Share {
  private dialog: Dialog;
  private links = h("ul", { class: "items" });
  private pausing = h("div", { class: "row" });
  private isOwner: boolean;

  constructor(private page: Page) {
    this.isOwner = page.connection.visit?.role === "owner";
    this.dialog = new Dialog("Share", "share");
    this.dialog.body.append(
      section("Invite people", ...this.maker("human")),
      section("Add an agent", ...this.maker("agent")),
    );
    if (!this.isOwner) return;
    this.dialog.body.append(
      section("Links", this.links),
      section("Deny rules for agents", ...rulesSection(page.api, this.dialog)),
      section("Pause", this.pausing),
    );
    this.drawPause(page.connection.paused);
    this.loadLinks();
  }

  private maker(kind: AuthorKind): HTMLElement[] {
    const { api } = this.page;
    const isAgent = kind === "agent";
    const placeholder = isAgent ? "reviewer" : "Who is it for?";
    const name = h("input", {
      placeholder,
      dir: "auto",
      maxlength: MAX_NAME_LENGTH,
      autocomplete: "off",
    });
    const role = select("Access", ROLE_NAMES, isAgent ? "commenter" : "editor");
    const result = h("div", { class: "stack result" });
    const work = async (attempt: Attempt) => {
      const link = {
        kind,
        role: role.value as Role,
        name: name.value.trim() || (isAgent ? placeholder : undefined),
      };
      type Made = { accessToken: string };
      const done = "The link was made. The owner can revoke it under Share.";
      const { accessToken } = await attempt.send<Made>(api, "POST", "access-links", link, done);
      const shown = isAgent ? agentSetup(api, accessToken, link.role) : this.address(accessToken);
      const hint = "Copy it now: it is shown only once. Anyone who has it gets this access.";
      fill(result, ...shown, h("p", { class: "hint" }, hint));
      // The person may have gone on to type in another field.
      if (control.contains(document.activeElement)) result.querySelector("button")?.focus();
      name.value = "";
      if (this.isOwner) this.loadLinks();
    };
    const run = this.dialog.action();
    const control: HTMLElement = form(
      "row fields",
      () => run({ doing: "Making the link", control, work }),
      field("Name", name),
      field("Access", role),
      submitButton(isAgent ? "Add agent" : "Create link"),
    );
    return [control, result];
  }

  private address(token: string): HTMLElement[] {
    const value = documentUrl(this.page.api.root, this.page.api.slug, token);
    const input = h("input", {
      readonly: true,
      value,
      "aria-label": "New link",
      onfocus: () => input.select(),
    });
    return [
      h(
        "div",
        { class: "row" },
        input,
        copyButton(() => value, "Copy link"),
      ),
    ];
  }

  private loadLinks(): void {
    void this.dialog.read(this.links, async () => {
      const { links } = await this.page.api.get<{ links: Link[] }>("access-links");
      fill(this.links, ...links.map((link) => this.linkRow(link)));
    });
  }

  private linkRow({ tokenId, role, name, kind, createdAt }: Link): HTMLElement {
    const { connection } = this.page;
    const label = name || (role === "owner" ? "Owner" : "Unnamed link");
    const path = `access-links/${encodeURIComponent(tokenId)}`;
    const note =
      tokenId === connection.visit?.link
        ? "The link you are using. Keep it to yourself."
        : `Made ${when(createdAt)}`;
    const who = [
      avatar(label, kind),
      h("div", { class: "grow" }, nameTag(label, kind), h("small", {}, note)),
    ];
    if (role === "owner") return h("li", {}, ...who);

    const access = select(`Access for ${label}`, ROLE_NAMES, role);
    const work = async (attempt: Attempt) => {
      // Arrow keys go on to another choice while the first is on its way.
      for (let sent = ""; sent !== access.value; ) {
        sent = access.value;
        await this.changeAccess(attempt, "PATCH", path, "The access was changed.", { role: sent });
      }
    };
    const run = this.dialog.action();
    access.addEventListener("change", async () => {
      if (access.ariaBusy) return;
      if (await run({ doing: "Changing the access", control: access, work }))
        role = access.value as Role;
      else {
        access.value = role;
        this.loadLinks();
      }
    });
    const revoke = () =>
      ask({
        title: `Revoke “${label}”?`,
        text: "Everyone using this link loses access at once. It cannot be brought back.",
        confirm: "Revoke",
        doing: "Revoking the link",
        action: async (_answer, attempt) => {
          await this.changeAccess(attempt, "DELETE", path, "The link was revoked.");
          this.loadLinks();
        },
      });
    return h("li", {}, ...who, access, button("Revoke", revoke, "quiet"));
  }

  private drawPause(paused: boolean): void {
    const { path, label, doing, done, text } = paused ? RESUME : PAUSE;
    const work = async (attempt: Attempt) => {
      await this.changeAccess(attempt, "POST", path, done);
      const focused = document.activeElement === control;
      this.drawPause(!paused);
      if (focused) this.pausing.querySelector("button")?.focus();
    };
    const run = this.dialog.action();
    const control: HTMLElement = button(label, () => run({ doing, control, work }));
    fill(this.pausing, h("p", { class: "hint grow" }, text), control);
  }

  private changeAccess(attempt: Attempt, method: string, path: string, done: string, body = {}) {
    const { api, connection } = this.page;
    return connection.changingAccess(attempt.send(api, method, path, body, done));
  }
}

export function openShare(page: Page): void {
  new Share(page);
}
