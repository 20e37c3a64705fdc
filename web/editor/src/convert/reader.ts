// Reads clipboard HTML into blocks, as the program that it came from showed it.
import { escaped as escapedHtml } from "../lib/escape";
import type { Block, Item, Table } from "./blocks";
import type { PathOf } from "./content";
import { escaped } from "./escapes";
import { FORMULA, signsIn, texIn } from "./formulas";
import { standApart } from "./gaps";
import { nameChoice, nameIcons } from "./icons";
import { destination, type Run } from "./inline";
import { Losses } from "./losses";
import type { Picture } from "./rtf";
import { type Look, lookOf, Source, type Style } from "./styles";
import { asDrawn, symbolFont } from "./symbols";
import { readTable } from "./tables";

const BLOCK =
  /^(address|article|aside|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|header|li|main|nav|p|section|summary|tr)$/;
const WEB = /^https?:\/\//i;
/** GitHub names a grammar's scope, whose later parts are no part of the language's name. */
const SCOPE = /(?:^|\s)highlight-(?:source|text)-([\w+#]+)/;
const LANGUAGE = /(?:^|\s)(?:language|lang|highlight)-(?!(?:default|none)\b)([\w+#-]+)/;
const DISPLAYED =
  ".katex-display, .maths.display, math[display=block], mjx-container[display=true]";
const CALLOUT_TITLE = ".markdown-alert-title, .callout-title";
/** The signs that stand for a quotation's marks, and for a reading's place above its word. */
const AROUND = new Map(Object.entries({ q: "“”", rt: "()" }));
const LETTERS = "A list's letters became numbers.";
const SYMBOLS = "Some signs of a symbol font, such as Wingdings, became other characters.";

const isElement = (node: Node): node is HTMLElement => node.nodeType === Node.ELEMENT_NODE;
const isBlank = ({ text }: Run) => !text.trim();
/** A block of code could not show a link, or that its words are struck. */
const isLineOfCode = (run: Run) =>
  run.fixed && !(run.code || run.link || run.strike || run.written);

/** Blocks so far, and the paragraph that is still open. */
class Flow {
  blocks: Block[] = [];
  private runs: Run[] = [];

  add(run: Run): void {
    const open = !/[ \n]$/.test(this.runs.at(-1)?.text ?? " ");
    const text = open || run.keepsSpaces ? run.text : run.text.replace(/^ /, "");
    if (text) this.runs.push({ ...run, text });
  }

  push(blocks: Block[]): void {
    this.endParagraph();
    for (const block of blocks) this.blocks.push(block);
  }

  endParagraph(): Block[] {
    const { runs, blocks } = this;
    this.runs = [];
    const last = blocks.at(-1);
    const code = last?.kind === "code" && last.byFont ? last : undefined;
    const words = runs.filter((run) => !isBlank(run));
    if (words.length === 0) {
      if (code && runs.length > 0) code.text += "\n";
    } else if (words.every(isLineOfCode)) {
      const text = runs.map((run) => run.text.replaceAll("\u00a0", " ")).join("");
      if (code) code.text += `\n${text.trimEnd()}`;
      else blocks.push({ kind: "code", text: text.trimEnd(), language: "", byFont: true });
    } else {
      blocks.push({ kind: "paragraph", runs: trimmed(runs) });
    }
    return blocks;
  }
}

/** With no space at either end of a line, where markdown would read it as syntax. */
function trimmed(all: Run[]): Run[] {
  const hasWords = (run: Run) => !isBlank(run);
  const runs = all.slice(all.findIndex(hasWords), all.findLastIndex(hasWords) + 1);
  let atStart = true;
  return runs.map((run, index) => {
    let text = run.text.replace(/\n[^\S\n]+/g, "\n");
    if (atStart) text = text.replace(index ? /^[^\S\n]+/ : /^\s+/, "");
    if (index === runs.length - 1) text = text.trimEnd();
    if (text) atStart = text.endsWith("\n");
    return { ...run, text, code: run.code || run.fixed };
  });
}

/** An empty item stays only between others, where it keeps the count. */
function withoutEmptyEnds(blocks: Block[]): Block[] {
  const kept: Block[] = [];
  let empty: Block[] = [];
  for (const block of blocks) {
    if (block.kind === "item" && block.blocks.length === 0) {
      empty.push(block);
      continue;
    }
    const last = kept.at(-1);
    if (block.kind === "item" && last?.kind === "item") for (const item of empty) kept.push(item);
    kept.push(block);
    empty = [];
  }
  return kept;
}

export class Reader {
  readonly losses = new Losses();
  /** The ticked state of a checkbox that the item being read began with. */
  private checked: boolean | undefined;

  constructor(
    private source: Source,
    private pathOf: PathOf,
    private inRtf: (id: string) => Picture | undefined,
  ) {}

  read(element: Element, look: Look = {}): Block[] {
    const flow = new Flow();
    this.children(element, look, flow);
    return withoutEmptyEnds(flow.endParagraph());
  }

  private children(element: Element, look: Look, flow: Flow): void {
    // The parts of a flex box or a grid stand apart with no space between their tags.
    const apart = /flex|grid/.test(this.source.styleOf(element).display ?? "");
    let last: Node | undefined;
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.COMMENT_NODE && (!apart || node.textContent?.trim())) {
        if (last && (isElement(last) || isElement(node)))
          if (apart || standApart(last, node, this.source))
            flow.add({ ...look, text: " ", keepsSpaces: false });
        last = node;
      }
      if (isElement(node)) this.element(node, look, flow);
      else if (node.nodeType === Node.TEXT_NODE) this.text(node.textContent ?? "", look, flow);
    }
  }

  private text(data: string, look: Look, flow: Flow): void {
    const drawn = look.symbols
      ? asDrawn(data, look.symbols, () => this.losses.note(SYMBOLS))
      : data;
    const text = look.keepsSpaces ? drawn : drawn.replace(/[ \t\n\r]+/g, " ");
    if (text.trim()) this.losses.see(look);
    flow.add({ ...look, text });
  }

  private element(element: HTMLElement, outer: Look, flow: Flow): void {
    const style = this.source.styleOf(element);
    if (element.matches(".comment-indicator + :is(comment, .comment)")) {
      this.losses.note("Comments on cells were left out.");
      return;
    }
    if (this.source.isHidden(element, style)) return;
    // A paragraph of Word that was moved into an item does not take on that item's look.
    const look = lookOf(element, style, element.matches("p > p") ? {} : outer);
    const blocks = this.structure(element, style, look);
    if (blocks) {
      flow.push(blocks);
      return;
    }
    const run = this.atom(element);
    if (run) {
      flow.add({ ...look, ...run });
      return;
    }
    if (element.localName === "a") look.link = this.address(element);
    const isBlock =
      BLOCK.test(element.localName) || /^(block|table-row)$/.test(style.display ?? "");
    if (style.display === "table-cell") flow.add({ ...look, text: " ", keepsSpaces: false });
    const signs = AROUND.get(element.localName);
    if (isBlock) flow.endParagraph();
    if (signs) flow.add({ ...look, text: signs.charAt(0) });
    this.children(element, look, flow);
    if (signs) flow.add({ ...look, text: signs.charAt(1) });
    if (isBlock) flow.endParagraph();
  }

  /** The blocks of an element that is more than a paragraph. */
  private structure(element: HTMLElement, style: Style, look: Look): Block[] | undefined {
    const tag = element.localName;
    const level = headingLevel(element);
    if (level) {
      const marker = this.markerOf(element);
      marker?.replaceChildren(`${marker.textContent.trim()} `);
      const blocks = this.read(element, { ...look, fixed: false });
      const runs = blocks.flatMap((block) => {
        if (block.kind === "code") return [{ text: " " }, { text: block.text, code: true }];
        return "runs" in block ? [{ text: " " }, ...block.runs] : [];
      });
      const others = blocks.filter((block) => !("runs" in block || block.kind === "code"));
      return runs.length ? [{ kind: "heading", level, runs: runs.slice(1) }, ...others] : others;
    }
    // A code editor writes a `div` for each line, inside one that sets the font.
    if (tag === "pre" || (tag === "div" && look.fixed && style["white-space"] === "pre")) {
      const text = this.codeIn(element).replaceAll("\u00a0", " ");
      return text.trim() ? [{ kind: "code", text, language: languageOf(element) }] : [];
    }
    if (tag === "hr") return [{ kind: "rule" }];
    if (tag === "ul" || tag === "ol") return this.list(element, look, 1);
    if (tag === "table") return this.table(element as HTMLTableElement, look);
    const title =
      element.matches(".markdown-alert, .callout") && element.querySelector(CALLOUT_TITLE);
    if (title) return [this.callout(element, title, look)];
    if (tag === "blockquote" || element.matches(".MsoQuote, .MsoIntenseQuote")) {
      const blocks = this.read(element, look);
      return blocks.length ? [{ kind: "quote", blocks }] : [];
    }
    const wordLevel = /level(\d+)/.exec(style["mso-list"] ?? "")?.[1];
    if (!wordLevel) return undefined;
    // "List Bullet 2" and its like are each the first level of a list of their own.
    const named = /MsoList(?:Bullet|Number)(\d)/.exec(element.className)?.[1] ?? 1;
    // One that was moved into an item is at its depth already.
    const stated = element.matches("p > p") ? 1 : Number(wordLevel);
    return this.wordItem(element, look, Math.max(stated, Number(named)));
  }

  /** An alert of GitHub, or a callout of the export. A title that only names its kind is left out. */
  private callout(element: Element, title: Element, look: Look): Block {
    const kind = /\b(tip|important|warning|caution)\b/.exec(element.className)?.[1] ?? "note";
    for (const icon of title.querySelectorAll("svg")) icon.remove();
    const isOwn = title.textContent.trim().toLowerCase() !== kind;
    const words = isOwn ? this.read(title, look) : [];
    title.remove();
    return { kind: "quote", blocks: this.read(element, look), callout: { kind, title: words } };
  }

  /** What stands for an element whose children are not read as text. */
  private atom(element: HTMLElement): Run | undefined {
    const tag = element.localName;
    if (tag === "br") return { text: "\n" };
    if (tag === "img") return this.picture(element);
    if (tag === "input") {
      const type = element.getAttribute("type") ?? "text";
      const checked = element.hasAttribute("checked");
      if (type === "checkbox" && element.closest("li")) this.checked ??= checked;
      else if (/^(checkbox|radio)$/.test(type)) return { text: checked ? "☑" : "☐" };
      else if (!/^(hidden|password)$/.test(type))
        return { text: element.getAttribute("value") ?? "" };
      return { text: "" };
    }
    // MathJax 2 keeps a formula's MathML in an attribute.
    const mathml = element.getAttribute("data-mathml");
    const math = mathml && new Source(mathml).body.querySelector<HTMLElement>("math");
    if (math) return this.atom(math);
    if (element.matches(FORMULA)) {
      const tex = texIn(element);
      const isDisplay = element.closest(DISPLAYED);
      const sign = isDisplay ? "$$" : "$";
      if (tex) return { text: sign + tex + sign, written: true };
      this.losses.note("A formula lost its layout.");
      const text = signsIn(element);
      if (text) return { text };
    }
    // MathJax draws its signs with styles or paths, which leave no text.
    if (tag === "mjx-container" && !element.textContent.trim()) {
      this.losses.count("formula");
      return { text: element.matches(DISPLAYED) ? " " : "" };
    }
    if (/^(video|audio|iframe|embed|object)$/.test(tag)) {
      const link = (element.querySelector("source") ?? element).getAttribute("src") ?? "";
      this.losses.count(WEB.test(link) ? "linkedEmbed" : "embed");
      return WEB.test(link) ? { text: element.title || link, link } : { text: "" };
    }
    if (tag !== "svg" && tag !== "canvas") return undefined;
    const isIcon = element.closest("a, button, [aria-hidden=true]");
    if (!isIcon) this.losses.count("drawing");
    return { text: "" };
  }

  private picture(image: Element): Run {
    const alt = (image.getAttribute("alt") ?? "").replace(/\s+/g, " ").trim();
    if (image.matches("[aria-roledescription=checkbox]")) return { text: "" };
    if (/^\p{Extended_Pictographic}\P{L}*$/u.test(alt)) return { text: alt };
    const shape = image.getAttribute("data-shape");
    const held = shape ? this.inRtf(shape) : undefined;
    // What was cut off a screenshot may not be meant for others to see.
    const path = this.pathOf(image, held?.cropped ? undefined : held?.file);
    if (path && held?.turned) this.losses.note("A picture may have lost its rotation or flip.");
    const address = path ?? image.getAttribute("src") ?? "";
    if (!path && !WEB.test(address)) {
      const kind = image.hasAttribute("data-drawing") ? "drawing" : "picture";
      this.losses.count(held?.cropped ? "cropped" : kind);
      return { text: "" };
    }
    const html = `<img src="${escapedHtml(address)}" alt="${escapedHtml(alt)}">`;
    return { text: `![${escaped(alt)}](${destination(address)})`, written: true, html };
  }

  private address(link: Element): string | undefined {
    const address = link.getAttribute("href")?.trim();
    if (address && /^(https?:\/\/|mailto:|tel:)/i.test(address)) return address;
    if (address && link.textContent.trim()) this.losses.count("link");
    return undefined;
  }

  private codeIn(element: Element): string {
    let code = "";
    // A span that its style made a line may have a line end after it too.
    let ended = false;
    for (const node of element.childNodes) {
      const text = node.nodeType === Node.TEXT_NODE ? (node.textContent ?? "") : "";
      code += ended ? text.replace(/^\n/, "") : text;
      ended = false;
      if (!isElement(node) || this.source.isHidden(node) || node.localName === "button") continue;
      const inner = node.localName === "br" ? "\n" : this.codeIn(node);
      const isBlock = BLOCK.test(node.localName);
      if (isBlock || this.isStyledAsLine(node, element)) {
        code += `${code && !code.endsWith("\n") ? "\n" : ""}${inner.replace(/\n$/, "")}\n`;
        ended = !isBlock && !inner.endsWith("\n");
      } else code += inner;
    }
    return code;
  }

  /** Chromium copies none of the line ends between the items of a grid. */
  private isStyledAsLine(element: Element, parent: Element): boolean {
    const { display = "", float = "", position = "" } = this.source.styleOf(element);
    if (element.localName === "br" || /left|right|absolute/.test(float + position)) return false;
    const around = parent.matches("pre, code") ? this.source.styleOf(parent) : {};
    const stacks = around.display === "grid" || around["flex-direction"] === "column";
    return stacks || /^(block|flex|grid|list-item|table-row)$/.test(display);
  }

  /** GitHub gives each line of a gist or a diff a row, and draws its number and sign with styles. */
  private codeInRows(table: HTMLTableElement): Block | undefined {
    if (!table.querySelector("[data-line-number]")) return undefined;
    const lines: string[] = [];
    for (const row of table.rows) {
      const cells = [...row.cells];
      const last = cells.pop();
      if (!last || this.source.isHidden(row)) continue;
      if (cells.some((cell) => cell.textContent.trim())) return undefined;
      const sign = row.querySelector("[data-code-marker]")?.getAttribute("data-code-marker") ?? "";
      lines.push(sign + this.codeIn(last).replace(/^\n+|\n\s*$/g, ""));
    }
    const language = table.querySelector("[data-code-marker]") ? "diff" : "";
    return { kind: "code", text: lines.join("\n").replaceAll("\u00a0", " "), language };
  }

  /** Google Docs puts a list directly in a list, and Word for the web makes one for each item. */
  private list(list: Element, look: Look, depth: number): Block[] {
    const ordered = list.localName === "ol";
    const step = list.hasAttribute("reversed") ? -1 : 1;
    let next = (list as HTMLOListElement).start ?? 1;
    if (step < 0 && !list.hasAttribute("start")) next = list.querySelectorAll(":scope > li").length;
    const blocks: Block[][] = [];
    for (const node of list.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE && !isElement(node)) continue;
      // Words directly in a list are shown all the same.
      const child = isElement(node) ? node : list.ownerDocument.createElement("li");
      if (child !== node) child.textContent = node.textContent;
      if (child !== node && !child.textContent.trim()) continue;
      const style = this.source.styleOf(child);
      if (this.source.isHidden(child, style)) continue;
      const inner = lookOf(child, style, look);
      if (child.matches("ul, ol")) {
        blocks.push(this.list(child, inner, depth + 1));
        continue;
      }
      const numbering = style["list-style-type"] ?? this.source.styleOf(list)["list-style-type"];
      if (
        ordered &&
        /alpha|latin|roman|^[ai]$/i.test(numbering ?? list.getAttribute("type") ?? "")
      ) {
        this.losses.note(LETTERS);
      }
      const stated = child.getAttribute("data-aria-level") ?? child.getAttribute("aria-level");
      next = Math.max(0, Number.parseInt(child.getAttribute("value") ?? "", 10) || next);
      // A list of Word for the web that names no start goes on from the one before.
      const goesOn = child.hasAttribute("data-listid") && !list.hasAttribute("start");
      const number = goesOn ? "next" : next;
      if (!goesOn) next += step;
      blocks.push(this.item(child, inner, Number(stated) || depth, ordered ? number : undefined));
    }
    return blocks.flat();
  }

  private markerOf(paragraph: Element): Element | undefined {
    const own = [...paragraph.querySelectorAll("span")].filter(
      (span) => span.closest("p, h1, h2, h3, h4, h5, h6, li, div") === paragraph,
    );
    return own.find((span) => this.source.styleOf(span)["mso-list"] === "ignore");
  }

  /** Word writes an item as a paragraph that begins with its marker as text. */
  private wordItem(paragraph: Element, look: Look, level: number): Block[] {
    const marker = this.markerOf(paragraph);
    const sign = marker?.textContent.trim() ?? "";
    const digits = /^\(?(\d{1,9})[.)、]?$/.exec(sign)?.[1];
    const lettered = /^\(?(?:(\p{L})\1*|[ivxlcdm]+)[.)]$/iu.test(sign);
    // The text refers to "REQ-4" or "3.2", so that stays among the words. One letter is a bullet.
    const isLabel = !digits && !lettered && /\p{N}|\p{L}.|.\p{L}/u.test(sign);
    const font = marker?.parentElement && this.source.styleOf(marker.parentElement)["font-family"];
    const drawn = asDrawn(sign, symbolFont(font ?? "") ?? "", () => {});
    if (/^[☐☑☒]$/.test(drawn)) paragraph.setAttribute("aria-checked", `${drawn !== "☐"}`);
    // A tick or a cross says whether its item holds.
    if (isLabel || /^[✓✔✗✘]$/.test(drawn)) marker?.replaceChildren(`${sign} `);
    else marker?.remove();
    if (lettered) this.losses.note(LETTERS);
    const number = digits ? Number(digits) : lettered ? "next" : undefined;
    return this.item(paragraph, look, level, number);
  }

  private item(element: Element, look: Look, level: number, number: Item["number"]): Block[] {
    const outer = this.checked;
    const state = element.getAttribute("aria-checked");
    this.checked = state ? state === "true" : undefined;
    // Google Docs keeps spaces in an item, though not the line breaks between its tags.
    const blocks = this.read(element, { ...look, keepsSpaces: false });
    const { checked } = this;
    this.checked = outer;
    return blocks.length || number !== undefined
      ? [{ kind: "item", level, number, checked, blocks }]
      : [];
  }

  private table(element: HTMLTableElement, look: Look): Block[] {
    const caption = element.caption ? this.read(element.caption, look) : [];
    const table = readTable(element, this.source, (cell) => {
      nameChoice(cell, this.source);
      nameIcons(cell, this.source, this.losses);
      const row = cell.parentElement as Element;
      const outer = lookOf(row, this.source.styleOf(row), look);
      return this.read(cell, lookOf(cell, this.source.styleOf(cell), outer));
    });
    const cells = table.rows.flat();
    // One cell is only its value. Mail and older pages also use tables to lay out their blocks.
    if (cells.length <= 1 || element.getAttribute("role") === "presentation") {
      return [...caption, ...cells.flat()];
    }
    const code = cells.flat().every(({ kind }) => kind === "code") && this.codeInRows(element);
    if (code) return [...caption, code];
    if (isNumberedCode(table)) return [...caption, ...cells.slice(1).flat()];
    if (table.merged) this.losses.note("Merged cells were split, with the value in the first.");
    if (table.shifted)
      this.losses.note("The copy seems to start inside a table's row. Check that row's columns.");
    if (cells.flat().some(({ kind }) => /table|heading|quote/.test(kind))) {
      this.losses.note("Tables, headings and quotes inside a cell became lines of text.");
    }
    return [...caption, table];
  }
}

/** Pygments and others put a block's line numbers in a cell beside it. */
function isNumberedCode({ rows }: Table): boolean {
  const [numbers, code, ...more] = rows.flat(2);
  if (rows.length > 1 || more.length > 0 || numbers?.kind !== "code" || code?.kind !== "code")
    return false;
  const lines = numbers.text.trim().split("\n").map(Number);
  return !numbers.byFont && lines.every((number, i) => number === (lines[0] ?? 0) + i);
}

function headingLevel(element: Element): number {
  if (/^h[1-6]$/.test(element.localName)) return Number(element.localName[1]);
  if (element.matches(".MsoTitle")) return 1;
  if (element.getAttribute("role") !== "heading") return 0;
  return Math.min(Math.max(Number(element.getAttribute("aria-level")) || 2, 1), 6);
}

function languageOf(pre: Element): string {
  const [code, frame] = [pre.querySelector("code"), pre.parentElement];
  // Sphinx names it on a second frame.
  const outer = frame?.matches(".highlight") ? frame.parentElement : undefined;
  const classes = [code, pre, frame, outer].map((each) => each?.className).join(" ");
  const stated = code?.getAttribute("data-language") || pre.getAttribute("lang") || "";
  return (SCOPE.exec(classes) ?? LANGUAGE.exec(classes) ?? /^([\w+#-]+)$/.exec(stated))?.[1] ?? "";
}
