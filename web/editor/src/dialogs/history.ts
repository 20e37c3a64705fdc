// Versions: compare any two word by word, name the present one, restore an old one.

import { Refusal } from "../lib/api";
import { button, type Child, fill, form, h, select, submitButton } from "../lib/dom";
import { count, when } from "../lib/format";
import { displayName } from "../lib/people";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { ask, Dialog } from "../ui/dialog";

interface Version {
  id: string | number;
  name: string | null;
  revision: number;
  createdAt: string;
  authors: string[];
}

interface Change {
  op: "equal" | "insert" | "delete";
  text: string;
}

interface Session {
  session: { snapshotVersion: number };
}

const CONTEXT_LINES = 3;

const labelOf = ({ name, createdAt }: Version) => name || when(createdAt);

/** A long unchanged stretch shows only its ends until it is asked for. */
function unchanged(text: string, isFirst: boolean, isLast: boolean): Child[] {
  const lines = text.split(/(?<=\n)/);
  const from = isFirst ? 0 : CONTEXT_LINES;
  const to = lines.length - (isLast ? 0 : CONTEXT_LINES);
  if (to - from <= CONTEXT_LINES || (isFirst && isLast)) return [text];
  const more: HTMLElement = button(
    `Show ${count(to - from, "unchanged line")}`,
    () => more.replaceWith(lines.slice(from, to).join("")),
    "quiet fold",
  );
  return [lines.slice(0, from).join(""), more, lines.slice(to).join("")];
}

function diffOf(changes: Change[]): Child[] {
  const same = changes.every(({ op }) => op === "equal");
  const parts = changes.flatMap(({ op, text }, i) => {
    if (op === "equal") return unchanged(text, i === 0, i === changes.length - 1);
    return op === "insert"
      ? h("ins", { class: "inserted" }, text)
      : h("del", { class: "struck" }, text);
  });
  return [same && h("p", { class: "hint" }, "No differences."), ...parts];
}

class History {
  private list = h("div", { class: "versions" });
  private controls = h("div", { class: "row compare" });
  private diff = h("div", { class: "diff", role: "region", "aria-label": "Changes", tabindex: 0 });
  private dialog: Dialog;
  private versions: Version[] = [];
  private request = 0;

  constructor(private page: Page) {
    const name = h("input", {
      "aria-label": "Version name",
      placeholder: "Name this version",
      dir: "auto",
      required: true,
    });
    const submit = async () => {
      const work = (attempt: Attempt) => this.name(name, attempt);
      if (await run({ doing: "Saving the version", control: naming, work })) this.refresh();
    };
    const naming = form("row", submit, name, submitButton("Save"));
    this.dialog = new Dialog(
      "Version history",
      "history",
      h("div", { class: "history-side" }, page.surface.actions.canEdit && naming, this.list),
      h("div", { class: "history-main" }, this.controls, this.diff),
    );
    const run = this.dialog.action();
    this.refresh();
  }

  private refresh(): void {
    void this.dialog.read(this.list, () => this.load());
  }

  private async load(): Promise<void> {
    const { versions } = await this.page.api.get<{ versions: Version[] }>("versions");
    this.versions = versions.reverse().sort((a, b) => b.revision - a.revision);
    const rows = this.versions.map((version) => {
      const details = [
        version.name && when(version.createdAt),
        ...version.authors.map(displayName),
      ];
      const row = h(
        "button",
        {
          type: "button",
          class: version.name ? "is-named" : false,
          onclick: () => this.choose(version, row),
        },
        h("bdi", {}, labelOf(version)),
        h("small", {}, details.filter(Boolean).join(" · ")),
      );
      return row;
    });
    fill(this.list, ...rows);
    if (rows[0]) rows[0].click();
    else
      fill(
        this.diff,
        h("p", { class: "hint" }, "No versions yet. One is kept after each pause in editing."),
      );
  }

  private choose(version: Version, row: HTMLElement): void {
    for (const other of this.list.children) other.ariaCurrent = other === row ? "true" : null;
    const others = this.versions.filter((other) => other !== version);
    const options = others.map((other): [string, string] => [String(other.id), labelOf(other)]);
    const target = select("Compare with", [["", "the current text"], ...options], "");
    const compare = () =>
      this.compare(
        version,
        others.find(({ id }) => String(id) === target.value),
      );
    target.addEventListener("change", compare);
    const restore =
      this.page.surface.actions.canEdit &&
      button("Restore this version", () => this.restore(version), "primary");
    fill(this.controls, h("span", {}, "Compare with"), target, restore);
    compare();
  }

  /** Always from the older to the newer, so that inserted means "added since". */
  private compare(version: Version, other: Version | undefined): void {
    const [from, to] =
      other && other.revision < version.revision ? [other, version] : [version, other];
    const query = new URLSearchParams({ from: String(from.id), ...(to && { to: String(to.id) }) });
    const request = ++this.request;
    void this.dialog.read(this.diff, async () => {
      const { changes } = await this.page.api.get<{ changes: Change[] }>(`diff?${query}`);
      if (request === this.request) fill(this.diff, ...diffOf(changes));
    });
  }

  private async name(input: HTMLInputElement, attempt: Attempt): Promise<void> {
    const { api, connection } = this.page;
    const body = { name: input.value.trim(), by: connection.name };
    await everythingSaved(this.page, attempt.signal);
    await attempt.send(api, "POST", "versions", body, "The version was saved.");
    input.value = "";
  }

  private restore(version: Version): void {
    const { api, connection, toast } = this.page;
    const path = `versions/${version.id}/restore`;
    const done = "The version was restored. The text before it is in the version history.";
    const send = (attempt: Attempt, baseRevision?: number) =>
      attempt.send(api, "POST", path, { by: connection.name, baseRevision }, done);
    // A request can be held up on its way for long after Cancel. With a base, it then cannot
    // wipe what was typed meanwhile. A retry keeps the base, to be the same request.
    let base: number | undefined;
    ask({
      title: `Restore “${labelOf(version)}”?`,
      text: "The text goes back to this version for everyone. The current text is kept as a version, so you can return to it.",
      confirm: "Restore",
      doing: "Restoring the version",
      action: async (_answer, attempt) => {
        await everythingSaved(this.page, attempt.signal);
        base ??= (await api.get<Session>("collab-session", attempt.signal)).session.snapshotVersion;
        try {
          await send(attempt, base);
        } catch (error) {
          if (!(error instanceof Refusal && error.code === "STALE_BASE")) throw error;
          // Someone else is writing, which must not keep a restore out.
          await send(attempt);
        }
        if (attempt.signal.aborted) return this.refresh();
        this.dialog.close();
        toast("Version restored.");
      },
    });
  }
}

export function openHistory(page: Page): void {
  new History(page);
}
