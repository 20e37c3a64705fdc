// A text as a plain page, for printing and for the HTML download. It waits for nothing: whatever
// has not been fetched shows as its source.

import { decoded } from "../attachments/addresses";
import { looseId } from "../markdown/shown";
import { colouredCode } from "../syntax/code";
import { typesetter } from "../syntax/libraries";
import { faultOf, optionsFor, texOf } from "../syntax/tex";
import { h } from "../text/nodes";
import { htmlOfTree } from "./blocks";
import { inStrips } from "./strips";
import { inPre, lightAddress, parser, type Supplies, sourceFor } from "./supplies";

/** For all of a text's maths and code. Past it they stay plain, and the page still prints. */
const TYPESETTING_MS = 20_000;
const OPENS = /^(https?:\/\/|ftp:\/\/|mailto:|tel:|xmpp:)/i;

const fault = (words: string) => h("span", { class: "fault" }, words);

function typeset(shown: Element): void {
  const temml = typesetter();
  const source = shown.textContent;
  const [tex, display] = [texOf(source), source.startsWith("$$")];
  const holder = h("span", { class: display ? "maths display" : "maths", title: source });
  try {
    temml?.render(tex, holder, optionsFor(tex, display));
    for (const named of holder.querySelectorAll("[id]")) named.removeAttribute("id");
    if (temml) shown.replaceWith(holder);
  } catch (error) {
    shown.after(" ", fault(faultOf(error)));
  }
}

/** The first use takes the image that was fetched, which is sure to be ready. */
const take = (image: HTMLImageElement, paper: HTMLElement) =>
  paper.contains(image) ? (image.cloneNode() as HTMLImageElement) : image;

function drawDiagram(code: Element, { diagrams }: Supplies, paper: HTMLElement): void {
  const diagram = diagrams.get(code.textContent);
  if (diagram?.image && "url" in diagram) {
    const { width, alt } = diagram;
    const image = Object.assign(take(diagram.image, paper), { width, alt, className: "diagram" });
    image.dataset.source = code.textContent;
    code.parentElement?.replaceWith(inStrips(image, diagram));
  } else {
    const cause = diagram && "fault" in diagram ? diagram.fault : "It was not drawn in time.";
    const caption = h("p", { class: "caption" }, "The source of a Mermaid diagram. ", fault(cause));
    code.parentElement?.after(caption);
  }
}

/** Paper is light. The image's own address becomes the last source, for a file read in the dark. */
function chooseLight(picture: Element, { images }: Supplies): void {
  const image = picture.querySelector("img");
  const address = [...picture.querySelectorAll("source")]
    .map(({ media, srcset }) => lightAddress(media, srcset))
    .find(Boolean);
  if (!image || !address || !images.has(address)) return;
  const own = image.dataset.src?.trim();
  if (own) image.before(h("source", { srcset: own.replace(/\s/g, encodeURIComponent) }));
  image.dataset.src = address;
}

function drawImage(written: HTMLImageElement, { images }: Supplies, paper: HTMLElement): void {
  const address = written.dataset.src ?? "";
  const held = images.get(address);
  if (held) {
    const image = take(held, paper);
    for (const name of image.getAttributeNames())
      if (!/^(src|referrerpolicy)$/.test(name)) image.removeAttribute(name);
    for (const { name, value } of written.attributes) image.setAttribute(name, value);
    written.replaceWith(image);
  } else if (/^data:image\//i.test(address)) written.src = address;
  else {
    const words = `Image: ${written.alt || address || "not available"}`;
    written.replaceWith(
      h("span", { class: "missing", "data-src": address, title: written.alt }, words),
    );
  }
}

/** A relative address would be read against the editor's own, which has the person's token in it. */
function checkLinks(paper: HTMLElement): void {
  const names = [...paper.querySelectorAll("[id], a[name]")].map(
    (named) => named.id || (named.getAttribute("name") ?? ""),
  );
  const exact = new Set(names);
  const loose = new Map(names.toReversed().map((name) => [looseId(name), name]));
  for (const link of paper.querySelectorAll<HTMLElement>("a[href]")) {
    const address = link.getAttribute("href") ?? "";
    if (OPENS.test(address)) continue;
    const asked = address.startsWith("#") ? decoded(address.slice(1)) : undefined;
    const name = asked === undefined || exact.has(asked) ? asked : loose.get(looseId(asked));
    const top = asked !== undefined && /^(top)?$/i.test(asked) ? paper.id : undefined;
    const target = name || top;
    if (target) link.setAttribute("href", `#${encodeURIComponent(target)}`);
    else {
      link.removeAttribute("href");
      link.dataset.href = address;
    }
  }
}

export function paperOf(text: string, supplies: Supplies): HTMLElement {
  const tree = parser.parse(text);
  const paper = h("div", { class: "paper", id: "top-of-document" });
  paper.innerHTML = htmlOfTree(tree, sourceFor(text, tree));
  for (const picture of paper.querySelectorAll("picture")) chooseLight(picture, supplies);
  for (const image of paper.querySelectorAll("img")) drawImage(image, supplies, paper);
  for (const pre of paper.querySelectorAll('pre[lang="mermaid" i]')) {
    const copy = pre.cloneNode(true) as Element;
    for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("<br>");
    const code = inPre(copy.textContent);
    if (supplies.diagrams.has(code))
      pre.replaceChildren(h("code", { "data-language": "mermaid" }, code));
  }
  for (const code of paper.querySelectorAll('[data-language="mermaid"]'))
    drawDiagram(code, supplies, paper);
  for (const code of paper.querySelectorAll('[data-language="math"]'))
    code.parentElement?.replaceWith(
      h("p", {}, h("span", { class: "maths-source" }, `$$${code.textContent}$$`)),
    );
  const end = performance.now() + TYPESETTING_MS;
  for (const source of paper.querySelectorAll(".maths-source"))
    if (performance.now() < end) typeset(source);
  for (const code of paper.querySelectorAll<HTMLElement>("[data-language]"))
    if (performance.now() < end)
      code.innerHTML = colouredCode(code.textContent, code.dataset.language ?? "");
  checkLinks(paper);
  return paper;
}
