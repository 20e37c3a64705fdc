// Cuts a diagram that would be too small to read on one page into strips, a page for each.
import type { Drawn } from "../diagrams/messages";
import { h } from "../text/nodes";

/** In pixels: A4 between its margins, and the tallest picture that page.css allows. */
const PAGE = { width: 658, height: 860 };
const SMALLEST = 0.6;

/** The middle of the widest stretch without a label, between two heights. */
function cutBetween(from: number, to: number, { labels }: Drawn): number {
  const inside = labels.map(({ y }) => y).filter((y) => y > from && y < to);
  const stops = [from, ...inside.sort((a, b) => a - b), to];
  let [cut, widest] = [to, 0];
  for (const [i, y] of stops.entries()) {
    const gap = y - (stops[i - 1] ?? y);
    if (gap >= widest) [cut, widest] = [y - gap / 2, gap];
  }
  return cut;
}

/** The image itself, if one page will do. Each strip is the same image, seen through a window. */
export function inStrips(image: HTMLImageElement, diagram: Drawn): HTMLElement {
  const { width, height } = diagram;
  const tallest = PAGE.height / Math.min(1, PAGE.width / width);
  if (height <= tallest || PAGE.height / height >= SMALLEST) return image;
  const strips = h("div", { class: "strips" });
  for (let top = 0; top < height; ) {
    const end = top + tallest;
    const bottom = end >= height ? height : cutBetween(end - tallest / 5, end, diagram);
    const strip = top ? Object.assign(image.cloneNode() as HTMLImageElement, { alt: "" }) : image;
    strip.style.aspectRatio = `${width} / ${bottom - top}`;
    strip.style.objectPosition = `0 ${(100 * top) / (height - bottom + top)}%`;
    strips.append(strip);
    top = bottom;
  }
  return strips;
}
