// The paper as one file of HTML, which runs nothing and has the document's own images inside it.
import mathsStyles from "temml/dist/Temml-Local.css" with { type: "text" };
import styles from "../../../../engine/coedit_engine/export/page.css" with { type: "text" };
import { pathOf, themeFragment } from "../attachments/addresses";
import { dataAddress } from "../attachments/sources";
import { drawDiagram } from "../diagrams/diagrams";
import { escaped } from "../lib/escape";
import { h } from "../text/nodes";
import type { Supplies } from "./supplies";

const HEAD = `<!doctype html>
<html class="paper" lang="und">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">`;

async function addDarkForm(image: HTMLElement): Promise<void> {
  const dark = await drawDiagram(image.dataset.source ?? "", true);
  if ("fault" in dark) return;
  const media = "screen and (prefers-color-scheme: dark)";
  const picture = image.ownerDocument.createElement("picture");
  image.replaceWith(picture);
  picture.append(h("source", { media, srcset: dark.url }), image);
}

export async function fileOf(
  paper: HTMLElement,
  title: string,
  { files }: Supplies,
): Promise<string> {
  // In a document with no window, an image's address can change and nothing is fetched.
  const page = document.implementation.createHTMLDocument().importNode(paper, true);
  page.querySelector(".front-matter")?.remove();
  for (const scrolling of page.querySelectorAll("table, .display"))
    scrolling.setAttribute("tabindex", "0");
  for (const image of page.querySelectorAll<HTMLElement>("[data-src]")) {
    const address = image.dataset.src ?? "";
    const path = pathOf(address);
    delete image.dataset.src;
    if (image instanceof HTMLImageElement) {
      const { file } = path ? await files.load(path) : {};
      if (file) image.src = (await dataAddress(file)) + themeFragment(address);
    } else if (/^https?:\/\//i.test(address)) {
      // It could not be loaded here and now, but may be by whoever opens the file.
      image.outerHTML = `<img alt="${escaped(image.title)}" src="${escaped(address)}">`;
    }
  }
  for (const link of page.querySelectorAll<HTMLElement>("a[data-href]")) {
    const address = link.dataset.href ?? "";
    delete link.dataset.href;
    // It leads to a file beside this one, if it has no scheme however a browser reads it.
    if (!/^[^/?#]*:/.test(address)) link.setAttribute("href", address);
  }
  for (const source of page.querySelectorAll("source:not([srcset^='https://'])")) {
    const path = pathOf(/\S*[^\s,]/.exec(source.getAttribute("srcset") ?? "")?.[0] ?? "");
    const { file } = path ? await files.load(path) : {};
    if (file) source.setAttribute("srcset", await dataAddress(file));
    else source.remove();
  }
  await Promise.all([...page.querySelectorAll<HTMLElement>(".diagram")].map(addDarkForm));
  const style = `<style>\n${page.querySelector("math") ? mathsStyles : ""}${styles}</style>`;
  return `${HEAD}\n${style}\n<title>${escaped(title)}</title>\n<body id="${page.id}">\n${page.innerHTML}</body>\n</html>\n`;
}
