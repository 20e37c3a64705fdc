import { fill, h } from "../lib/dom";
import { keyLabel } from "../lib/format";
import type { Mode } from "../surface/options";
import type { Page } from "../surface/page";
import type { Shortcut } from "../surface/shortcuts";
import { type IconName, iconButton } from "../ui/icons";
import { reviewMenu, tally } from "./review";

const MODE_NAMES: Record<Mode, string> = {
  editing: "Editing",
  suggesting: "Suggesting",
  viewing: "Viewing",
};

const FORMATS = [
  "undo",
  "redo",
  "heading",
  "bold",
  "italic",
  "code",
  "link",
  "bullets",
  "numbers",
  "task",
  "quote",
  "table",
] as const;

export function toolbar(page: Page): HTMLElement {
  const { surface } = page;
  const { view, actions, shortcuts } = surface;
  const tool = (name: IconName, { label, key, run }: Shortcut) => {
    const element = iconButton(name, label, () => run(view));
    element.title = `${label} (${keyLabel(key)})`;
    // Undo and Next are pressed many times in a row. A second Table or Link is a slip.
    element.toggleAttribute("data-repeats", ["undo", "redo", "up", "down"].includes(name));
    // The text keeps its focus and its selection.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    return element;
  };

  const outline = tool("outline", shortcuts.Reading.outline);
  const formats = FORMATS.map((name) => tool(name, shortcuts.Writing[name]));
  const formatting = h(
    "div",
    { class: "group formatting", onclick: () => view.focus() },
    ...formats,
  );
  const comment = tool("comment", shortcuts.Reviewing.comment);
  const steps = [tool("up", shortcuts.Reviewing.previous), tool("down", shortcuts.Reviewing.next)];
  const mode = h("select", {
    class: "mode",
    "aria-label": "Mode",
    onchange: () => surface.set({ mode: mode.value as Mode }),
  });

  const draw = () => {
    outline.ariaPressed = String(surface.options.outline);
    for (const element of formats) element.disabled = surface.mode === "viewing";
    comment.disabled = !actions.canComment;
    const allowed = surface.allowedModes;
    fill(mode, ...allowed.map((value) => h("option", { value }, MODE_NAMES[value])));
    mode.value = surface.mode;
    mode.dataset.mode = surface.mode;
    mode.disabled = allowed.length === 1;
  };
  surface.configured.on(draw);
  draw();
  return h(
    "div",
    { class: "toolbar" },
    outline,
    mode,
    formatting,
    comment,
    h("div", { class: "group reviewing" }, tally(page, steps), reviewMenu(page)),
  );
}
