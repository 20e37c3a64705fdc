// The TeX of an equation of Word, which is written in Office Math Markup (OMML).
import { FUNCTION, group, NoTex, SIGNS, signs } from "./formulas";

const OPERATORS: Record<string, string> = {
  "∑": "\\sum",
  "∏": "\\prod",
  "∐": "\\coprod",
  "∫": "\\int",
  "∬": "\\iint",
  "∭": "\\iiint",
  "∮": "\\oint",
  "⋃": "\\bigcup",
  "⋂": "\\bigcap",
  "⋁": "\\bigvee",
  "⋀": "\\bigwedge",
};
const ACCENTS: Record<string, string> = {
  "\u0300": "grave",
  "\u0301": "acute",
  "\u0302": "hat",
  "\u0303": "tilde",
  "\u0304": "bar",
  "\u0305": "bar",
  "\u0306": "breve",
  "\u0307": "dot",
  "\u0308": "ddot",
  "\u030c": "check",
  "\u20d7": "vec",
};
const BRACES: Record<string, string> = { "⏞": "overbrace", "⏟": "underbrace" };
const FENCES: Record<string, string> = {
  "": ".",
  "|": "\\vert",
  "‖": "\\Vert",
  "〈": "\\langle",
  "〉": "\\rangle",
  "\u2329": "\\langle",
  "\u232a": "\\rangle",
  "{": "\\lbrace",
  "}": "\\rbrace",
};
const FONTS: Record<string, string> = {
  "double-struck": "mathbb",
  script: "mathcal",
  fraktur: "mathfrak",
  "sans-serif": "mathsf",
  monospace: "mathtt",
  p: "mathrm",
  b: "mathbf",
  bi: "boldsymbol",
};

const nameOf = ({ localName }: Element) => localName.replace("m:", "");
const named = (parent: Element | undefined, name: string) =>
  [...(parent?.children ?? [])].filter((child) => nameOf(child) === name);

/** A property that has no value is on. */
function property(element: Element, name: string): string | undefined {
  const [found] = named(element, `${nameOf(element)}pr`).flatMap((all) => named(all, name));
  return found && (found.getAttribute("m:val") ?? "on");
}

function known(table: Record<string, string>, sign: string): string {
  if (!Object.hasOwn(table, sign)) throw new NoTex();
  return table[sign] ?? "";
}

function run(element: Element): string {
  const text = element.textContent.replace(/[\u200b\u2061-\u2064]/g, "").replace(/\s+/g, " ");
  if (property(element, "nor")) {
    if (/[\\^~]/.test(text)) throw new NoTex();
    return `\\text{${signs(text)}}`;
  }
  const style = property(element, "sty");
  const isName = style === "p" || element.parentElement?.localName === "m:fname";
  if (isName && FUNCTION.test(text)) return `\\${text} `;
  const inArray = element.parentElement?.parentElement?.localName === "m:eqarr";
  const tex = [...text]
    .map((sign) => {
      if (sign === " ") return "\\;";
      if (sign === "&" && inArray) return sign;
      return SIGNS[sign]?.replace(/[a-z]$/, "$& ") ?? signs(sign);
    })
    .join("");
  const font = FONTS[property(element, "scr") ?? ""] ?? FONTS[style ?? ""];
  if (!font || !/\p{L}/u.test(text)) return tex;
  return tex.replace(/(?:\\.|[^&])+/g, (part) => `\\${font}{${part}}`);
}

const row = (element: Element | undefined): string =>
  [...(element?.children ?? [])].map(written).join("").trim();

function written(element: Element): string {
  const name = nameOf(element);
  if (name.endsWith("pr")) return "";
  const part = (child: string) => row(named(element, child)[0]);
  const script = (sign: string, child: string) => {
    const tex = part(child);
    return tex && sign + group(tex);
  };
  const scripts = () => script("_", "sub") + script("^", "sup");
  const chr = property(element, "chr");
  switch (name) {
    case "r":
      return run(element);
    case "omath":
      return row(element);
    case "omathpara": {
      const lines = named(element, "omath").map(row);
      if (lines.length < 2) return lines.join("");
      return `\\begin{gathered} ${lines.join(" \\\\ ")} \\end{gathered}`;
    }
    case "f": {
      const [type, above, below] = [property(element, "type"), part("num"), part("den")];
      if (type === "noBar") return `{${above} \\atop ${below}}`;
      return type === "lin" ? `{${above}}/{${below}}` : `\\frac{${above}}{${below}}`;
    }
    case "ssub":
    case "ssup":
    case "ssubsup":
      return group(part("e")) + scripts();
    case "spre":
      return `{}${scripts()}${group(part("e"))}`;
    case "rad": {
      const degree = part("deg");
      return `\\sqrt${degree && `[${group(degree)}]`}{${part("e")}}`;
    }
    case "nary":
      return `${OPERATORS[chr ?? "∫"] ?? signs(chr ?? "")}${scripts()} ${part("e")}`;
    case "d": {
      const fence = (side: string, usual: string) => {
        const sign = property(element, side) ?? usual;
        return FENCES[sign] ?? signs(sign);
      };
      const inner = named(element, "e").map(row);
      const between = ` ${property(element, "sepchr") === "" ? "" : fence("sepchr", "|")} `;
      return `\\left${fence("begchr", "(")} ${inner.join(between)} \\right${fence("endchr", ")")} `;
    }
    case "func":
      return `${part("fname")} ${part("e")}`;
    case "limlow": {
      const base = part("e");
      const takesLimit = /^\\([a-z]+$|underbrace)/.test(base);
      return takesLimit ? base + script("_", "lim") : `\\underset{${part("lim")}}{${base}}`;
    }
    case "limupp":
      return `\\overset{${part("lim")}}{${part("e")}}`;
    case "acc":
      return `\\${known(ACCENTS, chr ?? "\u0302")}{${part("e")}}`;
    case "groupchr":
      return `\\${known(BRACES, chr ?? "⏟")}{${part("e")}}`;
    case "bar":
      return `\\${property(element, "pos") === "top" ? "over" : "under"}line{${part("e")}}`;
    case "box":
      return `{${part("e")}}`;
    case "borderbox":
      return `\\boxed{${part("e")}}`;
    case "eqarr":
      return `\\begin{aligned} ${named(element, "e").map(row).join(" \\\\ ")} \\end{aligned}`;
    case "m": {
      const rows = named(element, "mr").map((line) => named(line, "e").map(row).join(" & "));
      return `\\begin{matrix} ${rows.join(" \\\\ ")} \\end{matrix}`;
    }
    default:
      throw new NoTex();
  }
}

/** A `math` element that carries its TeX, or else only its signs. */
export function mathOf(markup: string): Element {
  // Word puts tags of HTML around the parts, and HTML has no tags that close themselves.
  const tags = markup
    .replace(/<\/?(?!m:)[a-z](?:"[^"]*"|'[^']*'|[^<>"'])*>/gi, "")
    .replace(/<(m:\w+)([^<>]*)\/>/g, "<$1$2></$1>");
  const page = new DOMParser().parseFromString(tags, "text/html");
  const math = page.createElement("math");
  if (page.body.firstElementChild?.localName === "m:omathpara")
    math.setAttribute("display", "block");
  try {
    const annotation = page.createElement("annotation");
    annotation.setAttribute("encoding", "application/x-tex");
    annotation.append(row(page.body));
    math.append(annotation);
  } catch (error) {
    if (!(error instanceof NoTex)) throw error;
    math.appendChild(page.createElement("merror")).append(page.body.textContent);
  }
  return math;
}
