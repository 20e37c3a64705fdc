// Word keeps equations and shapes in comments, and a list's nesting in its margins. This rewrites
// them as the elements that the reader knows.
import { mathOf } from "./equations";
import type { Losses } from "./losses";
import type { Source } from "./styles";

const SHAPE = /^v:(shape|group|rect|roundrect|oval|line|polyline|curve|arc|image)$/;
const POINTS: Record<string, number> = { in: 72, cm: 28.35, mm: 2.835, pt: 1, px: 0.75 };
/** Margins that differ by fewer points than this look level. */
const STEP = 6;

const all = (root: Element, tag: string) => [...root.getElementsByTagName(tag)];
const shapesNamedBy = (image: Element) => image.getAttribute("v:shapes")?.split(" ") ?? [];
const inside = ({ data }: Comment) => data.replace(/^[^>]*>|<!\[endif\]$/g, "");

function commentsIn(body: HTMLElement): Comment[] {
  const walker = body.ownerDocument.createTreeWalker(body, NodeFilter.SHOW_COMMENT);
  const comments: Comment[] = [];
  while (walker.nextNode()) comments.push(walker.currentNode as Comment);
  return comments;
}

/** Each takes the place of the picture of it that follows. */
function equations({ body }: Source): void {
  const comments = commentsIn(body);
  for (const [at, comment] of comments.entries()) {
    if (!/^\[if gte msEquation \d+\]>\s*<m:/.test(comment.data)) continue;
    comment.before(mathOf(inside(comment)));
    const start = comments[at + 1];
    if (start?.data !== "[if !msEquation]") continue;
    for (let [next, depth] = [at + 2, 1]; next < comments.length; next++) {
      const end = comments[next] as Comment;
      if (/^\[if [^\]]*\]$/.test(end.data)) depth++;
      if (end.data !== "[endif]" || --depth > 0) continue;
      const range = body.ownerDocument.createRange();
      range.setStartAfter(start);
      range.setEndBefore(end);
      range.deleteContents();
      break;
    }
  }
}

const outermostShapes = (root: Element) =>
  all(root, "*").filter(
    ({ localName, parentElement }) => SHAPE.test(localName) && !parentElement?.closest("v\\:group"),
  );

/** A shape is an `img`, which has its id in the RTF as `data-shape`, and then its words. */
function shapes({ body }: Source, losses: Losses): void {
  const page = body.ownerDocument;
  const places = outermostShapes(body).map((shape): [Element, ChildNode] => [shape, shape]);
  for (const comment of commentsIn(body)) {
    if (!comment.data.startsWith("[if gte vml 1]>")) continue;
    const parsed = new DOMParser().parseFromString(inside(comment), "text/html");
    for (const shape of outermostShapes(parsed.body)) places.push([shape, comment]);
  }
  const images = all(body, "img");
  for (const [shape, place] of places) {
    const boxes = all(shape, "v:textbox").filter((box) => box.textContent.trim());
    const [data] = shape.localName === "v:shape" && !boxes.length ? all(shape, "v:imagedata") : [];
    let image = images.find((each) => shapesNamedBy(each).includes(shape.id));
    if (!image) {
      const isShown = place.parentElement?.querySelector("img:not([v\\:shapes]), hr");
      if (isShown && place !== shape) continue;
      image = page.createElement(shape.hasAttribute("o:hr") ? "hr" : "img");
      image.setAttribute("v:shapes", shape.id);
      image.setAttribute("src", data?.getAttribute("src") ?? "");
      image.setAttribute("alt", shape.getAttribute("alt") ?? "");
      place.before(image);
    }
    const id = /^_x0000_([is]\d+)$/.exec(shape.getAttribute("o:spid") ?? shape.id)?.[1];
    const isAlone = shapesNamedBy(image).length === 1;
    if (data && id && isAlone) image.setAttribute("data-shape", id);
    if (!data) image.setAttribute("data-drawing", "");
    for (const box of boxes) {
      const words = page.createElement("div");
      words.append(...box.childNodes);
      place.before(words);
      losses.note("Text boxes became paragraphs.");
    }
    if (boxes.length > 0 && isAlone && shape.localName === "v:shape") image.remove();
  }
}

function pointsOf(length = ""): number {
  return Number.parseFloat(length) * (POINTS[length.slice(-2)] ?? 1);
}

/** Moves into an item the paragraphs that go on with it, and another list that is indented under it. */
function nest(source: Source): void {
  let open: { item: Element; list: string; level: number; margin: number }[] = [];
  const paragraphs = all(source.body, "p").map((paragraph) => ({
    paragraph,
    before: paragraph.previousElementSibling,
  }));
  let last: Element | undefined;
  for (const { paragraph, before } of paragraphs) {
    if (before !== last) open = [];
    last = paragraph;
    const style = source.styleOf(paragraph);
    const margin = pointsOf(style["margin-left"]);
    const [, list, level] = /(l\d+) level(\d+)/.exec(style["mso-list"] ?? "") ?? [];
    const goesOn = /MsoList(Paragraph|Continue)/.test(paragraph.className);
    const holds = (outer: (typeof open)[number]) => {
      if (!list) return goesOn && margin > outer.margin - STEP;
      return list === outer.list ? Number(level) > outer.level : margin > outer.margin + STEP;
    };
    open.length = open.findLastIndex(holds) + 1;
    open.at(-1)?.item.append(paragraph);
    // The reader goes no deeper than the stack.
    if (list && open.length < 20)
      open.push({ item: paragraph, list, level: Number(level), margin });
  }
}

export function fromWord(source: Source, losses: Losses): void {
  equations(source);
  shapes(source, losses);
  for (const element of source.body.querySelectorAll("[data-css*='mso-'], .msocomanchor")) {
    const style = source.styleOf(element);
    if (style["mso-ignore"] === "vglayout")
      element.querySelector("table")?.setAttribute("role", "presentation");
    const isComment =
      style["mso-element"] === "comment-list" || style["mso-special-character"] === "comment";
    if (!isComment && !element.matches(".msocomanchor")) continue;
    element.remove();
    losses.note("Comments were left out.");
  }
  nest(source);
}
