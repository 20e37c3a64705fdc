// The share dialog: links for people, links for agents, and the owner's controls.
import { type AuthorKind, documentUrl, type Role } from "../lib/api";
import { ask, Dialog } from "../lib/dialog";
import { button, type Child, field, fill, form, h, select, submitButton } from "../lib/dom";
import { when } from "../lib/format";
import { avatar, MAX_NAME_LENGTH, nameTag } from "../lib/people";
import { copyButton } from "../lib/transfer";
import type { Page } from "../page";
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
    this.dialog = new Dialog(
      "Share",
      "share",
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
    void this.dialog.attempt(() => this.loadLinks());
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
    const make = () =>
      this.dialog.attempt(async () => {
        const link = {
          kind,
          role: role.value as Role,
          name: name.value.trim() || (isAgent ? placeholder : undefined),
        };
        const { accessToken } = await api.send<{ accessToken: string }>(
          "POST",
          "access-links",
          link,
        );
        const shown = isAgent ? agentSetup(api, accessToken, link.role) : this.address(accessToken);
        fill(
          result,
          ...shown,
          h(
            "p",
            { class: "hint" },
            "Copy it now: it is shown only once. Anyone who has it gets this access.",
          ),
        );
        result.querySelector("button")?.focus();
        name.value = "";
        if (this.isOwner) await this.loadLinks();
      });
    const submit = submitButton(isAgent ? "Add agent" : "Create link");
    return [form("row fields", make, field("Name", name), field("Access", role), submit), result];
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

  private async loadLinks(): Promise<void> {
    const { links } = await this.page.api.get<{ links: Link[] }>("access-links");
    fill(this.links, ...links.map((link) => this.linkRow(link)));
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
    access.addEventListener("change", () =>
      this.dialog.attempt(() =>
        this.changeAccess("PATCH", path, { role: access.value }).catch(async (error) => {
          await this.loadLinks();
          throw error;
        }),
      ),
    );
    const revoke = () =>
      ask({
        title: `Revoke “${label}”?`,
        text: "Everyone using this link loses access at once. It cannot be brought back.",
        confirm: "Revoke",
        action: () => this.changeAccess("DELETE", path).then(() => this.loadLinks()),
      });
    return h("li", {}, ...who, access, button("Revoke", revoke, "quiet"));
  }

  private drawPause(paused: boolean): void {
    const toggle = () =>
      this.dialog.attempt(async () => {
        await this.changeAccess("POST", paused ? "resume" : "pause");
        this.drawPause(!paused);
        this.pausing.querySelector("button")?.focus();
      });
    const text = paused
      ? "Sharing is paused. Only the owner can open this document."
      : "Lock everyone else out for now. Their links work again when you resume.";
    fill(
      this.pausing,
      h("p", { class: "hint grow" }, text),
      button(paused ? "Resume sharing" : "Pause sharing", toggle),
    );
  }

  private changeAccess(method: string, path: string, body?: object): Promise<void> {
    return this.page.connection.changingAccess(this.page.api.send(method, path, body));
  }
}

export function openShare(page: Page): void {
  new Share(page);
}
