// Clipboard HTML as an inert document, and the styles that its elements declare.
import { symbolFont } from "./symbols";

export type Style = Record<string, string | undefined>;

function declared(css: string): Style {
  const style: Style = {};
  for (const declaration of css.toLowerCase().split(";")) {
    const colon = declaration.indexOf(":");
    if (colon > 0) style[declaration.slice(0, colon).trim()] = declaration.slice(colon + 1).trim();
  }
  return style;
}

/** A quoted value may hold angle brackets. */
const TAG = /<[a-z][^<>=]*(?:=(?:"[^"]*"|'[^']*'|(?!["']))[^<>=]*)*>/gi;

export class Source {
  readonly body: HTMLElement;
  /** Excel and Pages keep a cell's or a word's look in a class. */
  private classes = new Map<string, Style>();

  constructor(html: string) {
    // The page's policy covers a parsed document too, and would report each style as a violation.
    const renamed = html
      .replace(/<(\/?)style\b/gi, "<$1noframes")
      .replace(/<base\b/gi, "<meta")
      .replace(TAG, (tag) => tag.replace(/(\s)style=/i, "$1data-css="));
    // A parsed document runs no script and loads no image.
    const parsed = new DOMParser().parseFromString(renamed, "text/html");
    this.body = parsed.body;
    for (const sheet of parsed.querySelectorAll("noframes")) {
      for (const rule of sheet.textContent.split("}")) {
        const [selectors = "", css = ""] = rule.split("{");
        const name = /(?:^|\s)\w*\.([\w-]+)\s*$/.exec(selectors.slice(-200))?.[1];
        if (name) this.classes.set(name, declared(css));
      }
    }
  }

  styleOf(element: Element): Style {
    const fromClasses = [...element.classList].map((name) => this.classes.get(name));
    return Object.assign({}, ...fromClasses, declared(element.getAttribute("data-css") ?? ""));
  }

  isHidden(element: Element, style = this.styleOf(element)): boolean {
    return (
      style.display === "none" ||
      style.visibility === "hidden" ||
      style["mso-hide"] === "all" ||
      element.matches("[hidden], script, noframes, noscript, template, title, select, rp") ||
      this.isForReaders(element, style)
    );
  }

  /** Words that only a screen reader gets. A clipped box, head or formula is drawn another way. */
  isForReaders(element: Element, style = this.styleOf(element)): boolean {
    if (element.matches(".sr-only")) return true;
    const clipped =
      /^rect\(([01](px)?[, ]*){4}\)/.test(style.clip ?? "") ||
      /^inset\((50|100)%\)/.test(style["clip-path"] ?? "");
    return clipped && !element.matches("input, thead, tr, th, td, math, :has(math, input, table)");
  }
}

/** What an element's text inherits. */
export interface Look {
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  script?: "sup" | "sub";
  link?: string;
  /** In a fixed-width font, which is how a word processor shows code. */
  fixed?: boolean;
  /** The font, if it draws signs for letters. */
  symbols?: string;
  keepsSpaces?: boolean;
  underlined?: boolean;
  colour?: string;
  background?: string;
}

const FIXED = /mono(?!type|ton)|courier|consolas|menlo|monaco|source code|fira code|lucida console/;
const NO_BACKGROUND = /^(transparent|white|#fff(fff)?$|rgb\(255, 255, 255|rgba\(.*, 0\)|ini|inh)/;

/** A style outranks its tag: Google Docs wraps everything in a `<b>` that is not bold. */
export function lookOf(element: Element, style: Style, outer: Look): Look {
  const look = { ...outer };
  const tag = element.localName;
  if (/^(b|strong|dt|summary)$/.test(tag)) look.bold = true;
  if (/^(i|em|cite|dfn|var)$/.test(tag)) look.italic = true;
  if (/^(code|tt|kbd|samp)$/.test(tag)) look.code = true;
  if (tag === "sup" || style["vertical-align"] === "super") look.script = "sup";
  if (tag === "sub" || style["vertical-align"] === "sub") look.script = "sub";
  const { "font-weight": weight, "font-style": slant, "white-space": spaces } = style;
  if (weight && weight !== "inherit") look.bold = /bold|[6-9]00/.test(weight);
  if (slant && slant !== "inherit") look.italic = /italic|oblique/.test(slant);
  if (spaces) look.keepsSpaces = /^(pre|break-spaces)/.test(spaces);
  const font = style["font-family"] ?? element.getAttribute("face")?.toLowerCase();
  if (font) look.fixed = FIXED.test(font);
  // On a list or an item, such a font is meant for the bullet.
  if (font || style.font)
    look.symbols = /^(li|ul|ol)$/.test(tag) ? undefined : symbolFont(font ?? "");
  const lines = style["text-decoration"] ?? style["text-decoration-line"] ?? "";
  // A run in a cell of Excel has a whole font of its own, which outranks the cell's.
  if (lines === "none" && element.matches("td > font[class^=font]")) look.strike = false;
  look.strike ||= /^(s|del|strike)$/.test(tag) || lines.includes("line-through");
  look.underlined ||= tag === "u" || lines.includes("underline");
  look.colour = style.color ?? element.getAttribute("color") ?? look.colour;
  const background =
    style["background-color"] ?? style.background ?? (tag === "mark" ? "yellow" : "");
  if (background && !NO_BACKGROUND.test(background)) look.background = background;
  return look;
}
