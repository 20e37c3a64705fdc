import { fill, h } from "../lib/dom";
import { debounce } from "../lib/signal";
import { headings } from "../preview/headings";
import { jumpTo } from "../preview/links";
import type { Page } from "../surface/page";

const REFRESH_MS = 400;
const LOOK_AHEAD_PX = 100;

export function outline({ surface }: Page): HTMLElement {
  const { view } = surface;
  const element = h("nav", { class: "outline", "aria-label": "Outline", hidden: true });
  let drawn = "";
  let ends: number[] = [];

  const go = (index: number) => {
    const heading = headings(view.state)[index];
    // Where the outline covers the text, it gets out of the way.
    if (getComputedStyle(element).position === "absolute") surface.set({ outline: false });
    if (heading) jumpTo(view, heading.end);
  };

  /** Marks the section that is at the top of the screen. */
  const follow = () => {
    if (element.hidden) return;
    const top = view.scrollDOM.getBoundingClientRect().top + LOOK_AHEAD_PX;
    const { to } = view.lineBlockAtHeight(top - view.documentTop);
    const current = Math.max(
      0,
      ends.findLastIndex((end) => end <= to),
    );
    element.querySelectorAll("button").forEach((row, index) => {
      row.ariaCurrent = index === current ? "location" : null;
    });
  };

  const draw = () => {
    element.hidden = !surface.options.outline;
    if (element.hidden) return;
    const found = headings(view.state);
    ends = found.map(({ end }) => end);
    const drawing = JSON.stringify(found, ["level", "text"]);
    if (drawing === drawn) return;
    drawn = drawing;
    const rows = found.map(({ level, text }, index) =>
      h(
        "button",
        { type: "button", dir: "auto", class: `level-${level}`, onclick: () => go(index) },
        text,
      ),
    );
    const empty = rows.length === 0 && h("p", { class: "hint" }, "Headings you add appear here.");
    fill(element, h("h2", {}, "Outline"), empty, ...rows);
    follow();
  };

  const refresh = debounce(REFRESH_MS, draw);
  surface.updated.on(({ docChanged }) => docChanged && refresh());
  surface.configured.on(draw);
  view.scrollDOM.addEventListener("scroll", follow);
  return element;
}
