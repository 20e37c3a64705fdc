import { openHistory } from "../dialogs/history";
import { openShare } from "../dialogs/share";
import { atLeast } from "../lib/api";
import { button, h } from "../lib/dom";
import { asFile } from "../lib/files";
import { keyLabel } from "../lib/format";
import { chooseTheme, chosenTheme, THEMES } from "../lib/theme";
import { everythingSaved, type Page, titleOf } from "../surface/page";
import type { Shortcut } from "../surface/shortcuts";
import { sharedText } from "../text/draft";
import { Action, type Attempt } from "../ui/action";
import { Dialog } from "../ui/dialog";
import { icon, iconButton } from "../ui/icons";
import { menu } from "../ui/menu";
import { download } from "../ui/transfer";
import { presence } from "./presence";
import { status } from "./status";
import { titleField } from "./title";

function openHelp({ surface }: Page): void {
  const row = ({ label, key }: Shortcut) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("kbd", {}, keyLabel(key))));
  const sections = Object.entries(surface.shortcuts).map(([title, group]) =>
    h("section", {}, h("h3", {}, title), h("dl", {}, ...Object.values(group).map(row))),
  );
  const note = h(
    "p",
    { class: "hint" },
    "To leave the text from inside a list, a table or code, press Escape and then Tab.",
  );
  new Dialog(
    "Keyboard shortcuts",
    "help",
    h("div", { class: "columns" }, ...sections),
    note,
  ).body.tabIndex = 0;
}

/** Gives what the menu item for this format does. */
function exporter(page: Page, format: "markdown" | "critic" | "html"): () => void {
  const { api, connection, surface } = page;
  const extension = { markdown: "md", critic: "critic.md", html: "html" }[format];
  const action = new Action((error) => surface.actions.failed.emit(error));
  const work = async ({ signal }: Attempt) => {
    // The server's copy lacks what is unsaved.
    const local = format === "markdown" && !connection.saved;
    if (local && !connection.role && surface.view.state.doc.length === 0)
      throw new Error("The document has not loaded, so there is nothing to download.");
    const behind = format !== "markdown" && connection.queue.waiting(api.slug).length > 0;
    if (behind) await everythingSaved(page, signal);
    const content = local
      ? asFile(sharedText(surface.view.state), connection.visit?.format)
      : await api.file(`export?format=${format}`, signal);
    download(content, titleOf(page), extension);
  };
  return () => void action.run({ doing: "Downloading", work });
}

function documentMenu(page: Page): HTMLElement {
  const { surface } = page;
  const { find, source, outline } = surface.shortcuts.Reading;
  const item = ({ label, key, run }: Shortcut) => ({ label, key, run: () => run(surface.view) });
  const downloads = [
    { label: "Download markdown", run: exporter(page, "markdown") },
    { label: "Download with review (CriticMarkup)", run: exporter(page, "critic") },
    { label: "Download HTML", run: exporter(page, "html") },
  ];
  return menu(iconButton("more", "Document menu"), () => [
    [
      item(find),
      { ...item(outline), checked: surface.options.outline },
      { ...item(source), checked: surface.options.source },
      {
        label: "Who wrote what",
        checked: surface.options.authors,
        run: () => surface.set({ authors: !surface.options.authors }),
      },
      { label: "Version history", run: () => openHistory(page) },
    ],
    [...downloads, { label: "Print", key: "Mod-p", run: () => print() }],
    THEMES.map(([theme, label]) => ({
      label,
      checked: theme === chosenTheme(),
      run: () => chooseTheme(theme),
    })),
    [{ label: "Keyboard shortcuts", run: () => openHelp(page) }],
  ]);
}

export function header(page: Page): HTMLElement {
  const { api, connection, surface } = page;
  const share = button("Share", () => openShare(page), "primary");
  const history = iconButton("history", "Version history", () => openHistory(page));
  const draw = () => {
    share.hidden = !connection.role || !atLeast(connection.visit?.role, "editor");
    history.hidden = !connection.role;
  };
  surface.configured.on(draw);
  draw();
  const home = {
    class: "icon-button home-link",
    href: api.root.href,
    "aria-label": "All documents",
    title: "All documents",
  };
  return h(
    "div",
    { class: "topbar" },
    h("a", home, icon("home")),
    h("div", { class: "identity" }, titleField(page), status(page)),
    presence(page),
    history,
    share,
    documentMenu(page),
  );
}
