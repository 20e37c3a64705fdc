// What a page on paper needs besides its text: libraries, images and diagrams.
//
// A browser's own Print gives no time to wait for any of them, so they are fetched ahead of it.
import type { SyntaxNode, Tree } from "@lezer/common";
import { DIRECT, pathOf, unescaped } from "../attachments/addresses";
import type { Files } from "../attachments/files";
import { type Diagram, drawDiagram } from "../diagrams/diagrams";
import { dialect } from "../markdown/dialect";
import { embedOf } from "../markdown/embed";
import { attribute, ENTITY, markup, PRE_DIAGRAM } from "../markdown/html";
import { type Labels, labelsIn, targetOf } from "../markdown/labels";
import { htmlOf, type Source } from "../markdown/shown";
import { grammarOf } from "../syntax/code";
import { emojiCodes, typesetter } from "../syntax/libraries";
import { entity } from "../syntax/source";
import { h } from "../text/nodes";
import { codeOf } from "./blocks";

/** A text with none of these needs nothing. */
export const MAY_NEED = /\$|:[\w+-]{1,60}:|```|~~~|!\[|<img|<pre|\]:/i;

export const parser = dialect();

export function sourceFor(text: string, tree: Tree): Source {
  const read = (from: number, to: number) => text.slice(from, to);
  let known: Labels | undefined;
  const labels = () => (known ??= labelsIn(tree, read));
  return { read, labels, entity, emoji: (code) => emojiCodes()?.get(code) };
}

/** The first address of a picture's `source`, if that is meant for the light theme or for any. */
export function lightAddress(media: string, srcset: string): string | undefined {
  const isLight = /^\s*(all|\(\s*prefers-color-scheme\s*:\s*light\s*\))?\s*$/i.test(media);
  return isLight ? /\S*[^\s,]/.exec(srcset)?.[0] : undefined;
}

/** A diagram's source as it is both in the text and in the page, which drops a first line end. */
export const inPre = (code: string) =>
  code
    .replace(/\r\n?/g, "\n")
    .replace(/<br\s*\/?>/gi, "<br>")
    .trim();

interface Needs {
  libraries: Set<Promise<unknown>>;
  images: Set<string>;
  diagrams: Set<string>;
}

function note(needs: Needs, node: SyntaxNode, source: Source): void {
  const { read, labels } = source;
  if (node.name === "Maths") needs.libraries.add(typesetter.fetched());
  else if (node.name === "Emoji") needs.libraries.add(emojiCodes.fetched());
  else if (node.name === "Image") {
    const target = targetOf(node, read, labels);
    const embed = target === undefined ? embedOf(read(node.from, node.to)) : undefined;
    needs.images.add(embed?.address ?? unescaped(target ?? "", entity));
  } else if (node.name === "FencedCode") {
    const { code, language } = codeOf(node, source);
    if (language === "mermaid") needs.diagrams.add(code);
    const library = language === "math" ? typesetter.fetched() : grammarOf(language)?.load();
    if (library) needs.libraries.add(library.catch(() => {}));
  } else if (node.name === "HTMLTag" || node.name === "HTMLBlock") {
    const html = node.name === "HTMLBlock" ? htmlOf(node, read) : "";
    for (const [, code] of html.matchAll(PRE_DIAGRAM))
      if (code) needs.diagrams.add(inPre(code.replace(ENTITY, entity)));
    for (const tag of markup(read(node.from, node.to))) {
      const value = (name: string) => attribute(tag, name).replace(/&#?\w+;/g, entity);
      const light = tag.name === "source" && lightAddress(value("media"), value("srcset"));
      if (light || tag.name === "img") needs.images.add(light || value("src"));
    }
  }
}

/** Awaited between the small steps of the work. */
type Pause = () => Promise<void> | undefined;

async function needsOf(text: string, pause: Pause): Promise<Needs> {
  const needs: Needs = { libraries: new Set(), images: new Set(), diagrams: new Set() };
  if (!MAY_NEED.test(text)) return needs;
  const parse = parser.startParse(text);
  let tree = parse.advance();
  for (; !tree; tree = parse.advance()) await pause();
  const source = sourceFor(text, tree);
  for (let block = tree.topNode.firstChild; block; block = block.nextSibling) {
    block.cursor().iterate(({ node }) => note(needs, node, source));
    await pause();
  }
  return needs;
}

/** Resolves to the image once it has loaded, and to nothing if it cannot. */
function preloaded(src: string): Promise<HTMLImageElement | undefined> {
  return new Promise((resolve) => {
    const image: HTMLImageElement = h("img", {
      referrerpolicy: "no-referrer",
      fetchpriority: "low",
      onload: () => resolve(image),
      onerror: () => resolve(undefined),
      src,
    });
  });
}

export class Supplies {
  /** By address. An image that is held here can be drawn again at once. */
  readonly images = new Map<string, HTMLImageElement>();
  readonly diagrams = new Map<string, Diagram & { image?: HTMLImageElement }>();

  /** How to stop following each of the document's own images, which may come late or change. */
  private followed = new Map<string, () => void>();

  constructor(readonly files: Files) {}

  /** Fetches what the text needs and is not here yet, and lets go of the rest. Never rejects. */
  async fetch(text: string, pause: Pause = () => undefined): Promise<void> {
    const { libraries, images, diagrams } = await needsOf(text, pause);
    for (const [held, needed] of [
      [this.images, images],
      [this.diagrams, diagrams],
    ] as const)
      for (const key of held.keys()) if (!needed.has(key)) held.delete(key);
    for (const [address, stop] of this.followed) {
      if (images.has(address)) continue;
      stop();
      this.followed.delete(address);
    }
    // A few at a time, so that what is on the screen never waits behind all of them.
    const inTurn = async (keys: Iterator<string>, fetch: (key: string) => Promise<void>) => {
      for (let key = keys.next(); !key.done; key = keys.next()) await fetch(key.value).then(pause);
    };
    const own = [...images].filter((address) => !DIRECT.test(address)).values();
    const others = [...images].filter((address) => DIRECT.test(address));
    await Promise.all([
      ...libraries,
      ...others.map((address) => this.fetchImage(address)),
      ...[own, own].map((shared) => inTurn(shared, (address) => this.fetchImage(address))),
      inTurn(diagrams.values(), (code) => this.draw(code)),
    ]);
  }

  private async fetchImage(address: string): Promise<void> {
    const path = pathOf(address);
    if (!path) return this.hold(address, DIRECT.test(address) ? address : undefined);
    await this.hold(address, (await this.files.load(path)).src);
    if (this.followed.has(address)) return;
    this.followed.set(
      address,
      this.files.watch(path, ({ src }) => void this.hold(address, src)),
    );
  }

  private async hold(address: string, src: string | undefined): Promise<void> {
    if (src && this.images.get(address)?.getAttribute("src") === src) return;
    const image = src && (await preloaded(src));
    if (image) this.images.set(address, image);
    else this.images.delete(address);
  }

  private async draw(code: string): Promise<void> {
    const held = this.diagrams.get(code);
    if (held && !("passing" in held)) return;
    const diagram = await drawDiagram(code, false);
    const image = "url" in diagram ? await preloaded(diagram.url) : undefined;
    this.diagrams.set(code, { ...diagram, image });
  }
}
