// The page at /: make a document, or go back to one.

import { leftWork } from "../banners/left";
import { documentUrl, messageOf, Refusal, readJson, request } from "../lib/api";
import { button, fill, h } from "../lib/dom";
import { when } from "../lib/format";
import { applyTheme } from "../lib/theme";
import { forgetDocument, recentVisits, type Visit } from "../lib/visits";
import { Action, type Attempt } from "../ui/action";
import { ask } from "../ui/dialog";
import { icon, iconButton } from "../ui/icons";

const root = new URL(".", location.href.replace(/\/?([?#].*)?$/, "/"));
const problem = h("div", { role: "alert", class: "problem" });
const recent = h("section", { class: "recent" });

/** The key can make documents for anyone, so it is kept only for as long as the tab. */
const API_KEY = "coedit:api-key";

const CREATING = "Creating the document";

async function post(attempt: Attempt, file: File | undefined, key: string | null): Promise<void> {
  const url = new URL("documents", root);
  if (file) url.searchParams.set("title", file.name.replace(/\.(md|markdown|txt)$/i, ""));
  const headers = {
    "Content-Type": file ? "text/markdown" : "application/json",
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  const body = file ?? JSON.stringify({ markdown: "" });
  const send = (idempotencyKey: string) =>
    request(url, {
      method: "POST",
      headers: { ...headers, "Idempotency-Key": idempotencyKey },
      body,
    });
  const identity = JSON.stringify([file?.name, file?.size, file?.lastModified]);
  const link = h("a", {}, "Open it");
  const done = h("span", {}, "The document was created. ", link);
  const reply = await attempt.write(identity, send, done);
  const { slug, ownerSecret } = await readJson<{ slug: string; ownerSecret: string }>(reply);
  if (key) sessionStorage.setItem(API_KEY, key);
  link.href = documentUrl(root, slug, ownerSecret);
  if (attempt.signal.aborted) return;
  location.assign(link.href);
  // This page takes clicks until the next one has loaded, so it goes on waiting.
  await new Promise((resolve) => {
    attempt.signal.addEventListener("abort", () => resolve(stop()));
    addEventListener("pagehide", resolve, { once: true });
  });
}

function askForKey(file: File | undefined): void {
  ask({
    title: "API key",
    text: "This server needs its API key to make a document. Whoever runs it can give you the key.",
    confirm: "Create document",
    doing: CREATING,
    input: { label: "API key", type: "password" },
    action: (key, attempt) => {
      if (!/^[ -~]+$/.test(key.trim()))
        throw new Error("An API key is plain letters, digits and signs.");
      return post(attempt, file, key.trim());
    },
  });
}

const creating = new Action((error) => {
  problem.textContent = messageOf(error);
});

function create(file?: File): void {
  problem.textContent = "";
  const work = async (attempt: Attempt) => {
    try {
      await post(attempt, file, sessionStorage.getItem(API_KEY));
    } catch (error) {
      if (attempt.signal.aborted) throw error;
      if (error instanceof Refusal && error.status === 401) askForKey(file);
      else
        throw new Error(`${file?.name ?? "The document"} could not be added. ${messageOf(error)}`);
    }
  };
  void creating.run({ doing: CREATING, control: file ? openButton : newButton, work });
}

function visitRow({ slug, token, title, role, openedAt }: Visit): HTMLElement {
  const name = title || "Untitled";
  const forget = () =>
    ask({
      title: `Remove “${name}” from this list?`,
      text: `The document stays on the server, but you will need its link to open it again${role === "owner" ? ", and an owner's link cannot be recovered" : ""}.`,
      confirm: "Remove",
      action: () => {
        forgetDocument(slug);
        drawRecent();
      },
    });
  const details = h("small", {}, `${role} · ${when(openedAt)}`);
  return h(
    "li",
    {},
    h("a", { href: documentUrl(root, slug, token) }, icon("home"), h("bdi", {}, name), details),
    iconButton("close", `Remove ${name} from this list`, forget),
  );
}

function drawRecent(): void {
  const visits = recentVisits();
  const empty = h("p", { class: "hint" }, "Documents you open in this browser are listed here.");
  fill(
    recent,
    h("h2", {}, "Recent documents"),
    visits.length > 0 ? h("ul", {}, ...visits.map(visitRow)) : empty,
  );
}

const picker = h("input", {
  type: "file",
  hidden: true,
  accept: ".md,.markdown,.txt,text/markdown,text/plain",
  onchange: () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) create(file);
  },
});

const newButton = button("New document", () => create(), "primary");
const openButton = button("Open a file", () => picker.click());

applyTheme();
document.body.append(
  h(
    "main",
    {},
    h("h1", {}, "coedit"),
    h("p", { class: "lead" }, "Write markdown together with people and agents, live."),
    h(
      "div",
      { class: "drop-zone" },
      h("div", { class: "row" }, newButton, openButton),
      h("p", { class: "hint" }, "or drop a markdown file anywhere on this page"),
      picker,
    ),
    problem,
    leftWork(root),
    recent,
    h(
      "p",
      { class: "hint" },
      "Bringing an agent? Point it at the ",
      h("a", { href: new URL("agent-docs", root) }, "agent guide"),
      ".",
    ),
  ),
);
drawRecent();
addEventListener("pageshow", drawRecent);
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("is-dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("is-dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("is-dropping");
  const [file] = event.dataTransfer?.files ?? [];
  if (file) create(file);
});
