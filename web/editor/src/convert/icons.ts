// An icon beside words adorns them. One that is all of a cell, such as a tick, is that cell's value.
import { FORMULA } from "./formulas";
import type { Losses } from "./losses";
import type { Source } from "./styles";

const ICON = "svg, i[class]:empty, span:is([class*=icon], [class*=fa-], [role=img]):empty";

function nameOf(icon: Element, cell: Element, spoken?: Element): string {
  const labelled = icon.closest("[aria-label], [title]");
  const own = labelled && cell.contains(labelled) ? labelled : undefined;
  const words = icon.querySelector("title") ?? spoken;
  const name = own?.getAttribute("aria-label") || own?.getAttribute("title") || words?.textContent;
  return name?.trim() ?? "";
}

/** In a cell that shows nothing else, each icon becomes its name, or is counted as lost. */
export function nameIcons(cell: Element, source: Source, losses: Losses): void {
  if (cell.querySelector(`img, input, mjx-container, ${FORMULA}`)) return;
  const icons: Element[] = [];
  const hasWords = (node: Node): boolean => {
    if (!(node instanceof Element))
      return node.nodeType === Node.TEXT_NODE && Boolean(node.textContent?.trim());
    if (source.isHidden(node)) return false;
    if (!node.matches(ICON)) return [...node.childNodes].some(hasWords);
    icons.push(node);
    return false;
  };
  if (hasWords(cell)) return;
  const spoken = [...cell.querySelectorAll("*")].find((each) => source.isForReaders(each));
  // An icon that a style sheet draws leaves only its name.
  if (icons.length === 0) spoken?.replaceWith(spoken.textContent);
  for (const icon of icons) {
    const name = nameOf(icon, cell, spoken);
    if (!name) losses.count("icon");
    icon.replaceWith(`${name} `);
  }
}

/** A drop-down list beside words is a menu. One that is all of a cell shows that cell's value. */
export function nameChoice(cell: Element, source: Source): void {
  const list = cell.querySelector("select");
  if (!list || list.hidden || source.styleOf(list).display === "none") return;
  if (list.textContent.trim() !== cell.textContent.trim()) return;
  list.replaceWith([...list.selectedOptions].map(({ label }) => label).join(", "));
}
