// Scales the tables, formulas and drawings in characters that are too wide for a printed page, which cannot scroll.

/** A table that would have to be smaller than this breaks its words first. A drawing wraps. */
const SMALLEST = 0.4;
const CROWDED = 0.55;
/** In pixels: a picture's own width, up to this, is not given to the words beside it. */
const PICTURE = 150;
const LONG_WORD = /\S{25}/;
/** The lines of a box, an arrow or a table, which make no sense once they wrap. */
const DRAWING = /[\u2500-\u257f]|[+|][-=]{3}|[-=]{3}[+|>]|<-{3}/;

/** How much room each has, as a share of the room that it needs. All are measured at once. */
function shares(elements: HTMLElement[]): number[] {
  return elements.map((element) => {
    const holder = element.closest(".maths") ?? element;
    const block = holder.parentElement?.closest(
      "div, p, li, dd, td, th, blockquote, details, figure",
    );
    return (block?.clientWidth ?? 0) / element.getBoundingClientRect().width;
  });
}

function scale(elements: HTMLElement[], largest = 1): number[] {
  const found = shares(elements);
  for (const [i, { style }] of elements.entries()) {
    const share = Math.min(found[i] ?? 1, largest);
    if (share > 0 && share < 1) style.setProperty("--fit", (share * 0.98).toFixed(3));
    else style.removeProperty("--fit");
  }
  return found;
}

/** The paper is put into the page for a moment, as wide as A4 between its margins. */
export function fit(paper: HTMLElement): void {
  const tables = [...paper.querySelectorAll<HTMLElement>("table:not(table table)")];
  const formulas = [...paper.querySelectorAll<HTMLElement>(".maths > math:not(table math)")];
  const drawings = [...paper.querySelectorAll<HTMLElement>("pre:not(table pre)")].filter(
    ({ textContent }) => DRAWING.test(textContent),
  );
  if (tables.length + formulas.length + drawings.length === 0) return;
  for (const drawing of drawings) drawing.classList.add("drawing");
  for (const cell of paper.querySelectorAll("td, th"))
    if (LONG_WORD.test(cell.textContent)) cell.classList.add("long-word");
  for (const image of paper.querySelectorAll<HTMLElement>(".table-frame img[width]")) {
    const width = Number.parseFloat(image.getAttribute("width")?.replace(/.*%/, "") ?? "");
    if (width) image.style.setProperty("--least", `${Math.min(width, PICTURE)}px`);
  }
  for (const table of paper.querySelectorAll("table")) table.classList.add("fitted");
  paper.classList.add("measured");
  document.body.prepend(paper);
  const found = scale([...tables, ...formulas, ...drawings]);
  const crowded = tables.filter((_, i) => (found[i] ?? 1) < SMALLEST);
  for (const table of crowded) table.classList.remove("fitted");
  scale(crowded, CROWDED);
  const tiny = drawings.filter((_, i) => (found.at(i - drawings.length) ?? 1) < SMALLEST);
  for (const { style } of tiny) style.removeProperty("--fit");
  paper.remove();
  paper.classList.remove("measured");
}
