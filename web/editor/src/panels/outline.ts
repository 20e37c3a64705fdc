import { fill, h } from "../lib/dom";
import { debounce } from "../lib/signal";
import type { Page } from "../page";
import { headings } from "../text/headings";
import { jumpTo } from "../text/links";

const REFRESH_MS = 400;

export function outline({ surface }: Page): HTMLElement {
  const { view } = surface;
  const element = h("nav", { class: "outline", "aria-label": "Outline", hidden: true });
  let drawn = "";

  const go = (index: number) => {
    const heading = headings(view.state)[index];
    // Where the outline covers the text, it gets out of the way.
    if (getComputedStyle(element).position === "absolute") surface.set({ outline: false });
    if (heading) jumpTo(view, heading.end);
  };

  const draw = () => {
    element.hidden = !surface.options.outline;
    if (element.hidden) return;
    const found = headings(view.state).map(({ level, text }) => ({ level, text }));
    if (JSON.stringify(found) === drawn) return;
    drawn = JSON.stringify(found);
    const rows = found.map(({ level, text }, index) =>
      h(
        "button",
        { type: "button", dir: "auto", class: `level-${level}`, onclick: () => go(index) },
        text,
      ),
    );
    const empty = rows.length === 0 && h("p", { class: "hint" }, "Headings you add appear here.");
    fill(element, h("h2", {}, "Outline"), empty, ...rows);
  };

  const refresh = debounce(REFRESH_MS, draw);
  surface.updated.on(({ docChanged }) => docChanged && refresh());
  surface.configured.on(draw);
  return element;
}
