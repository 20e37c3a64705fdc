import { fill, h } from "../lib/dom";
import { keyLabel } from "../lib/format";
import { icon } from "./icons";

export interface Item {
  label: string;
  run: () => void;
  key?: string;
  checked?: boolean;
}

type Entry = Item | HTMLElement | false;

/** A button with a pop-up list. `groups` is read each time it opens; rules separate the groups. */
export function menu(opener: HTMLButtonElement, groups: () => Entry[][]): HTMLElement {
  const list = h("div", { class: "menu", popover: "auto", onkeydown: (e) => moveFocus(list, e) });
  const row = (item: Item) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": item.checked === undefined ? undefined : String(item.checked),
        onclick: () => {
          list.hidePopover();
          item.run();
        },
      },
      icon("check"),
      h("bdi", {}, item.label),
      item.key && h("kbd", { "aria-hidden": "true" }, keyLabel(item.key)),
    );
  list.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    const sections = groups()
      .map((group) => group.filter((entry) => entry !== false))
      .filter((group) => group.length > 0)
      .map((group) => h("div", {}, ...group.map((e) => (e instanceof HTMLElement ? e : row(e)))));
    fill(list, ...sections);
    list.querySelector("button")?.setAttribute("autofocus", "");
    const box = opener.getBoundingClientRect();
    list.style.setProperty("--top", `${box.bottom + 6}px`);
    list.style.setProperty("--right", `${innerWidth - box.right}px`);
  });
  opener.popoverTargetElement = list;
  return h("span", { class: "menu-holder" }, opener, list);
}

function moveFocus(list: HTMLElement, event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...list.querySelectorAll("button")];
  const at = buttons.indexOf(document.activeElement as HTMLButtonElement);
  buttons.at((at + step) % buttons.length)?.focus();
}
