// The TeX of a formula on the clipboard. Chromium copies only what a page shows, which leaves out
// the TeX that KaTeX puts beside its MathML, so that is written anew from the MathML.

export const FUNCTION =
  /^(arc(sin|cos|tan)|(sin|cos|tan|cot)h?|sec|csc|arg|deg|det|dim|exp|gcd|inf|ker|lg|lim|ln|log|max|min|Pr|sup)$/;
const INVISIBLE = /[\u200b\u2061-\u2064]/g;
const TAKES_LIMITS = /^(\\[A-Za-z]+|[∏-∑∫-∳⋀-⋃⨀-⨆])$/;

export const SIGNS: Record<string, string> = {
  "\\": "\\backslash",
  "^": "\\hat{}",
  "~": "\\sim",
  "−": "-",
  "′": "\\prime",
};
const FENCES: Record<string, string> = { "∣": "\\vert", "∥": "\\Vert", "‖": "\\Vert", "": "." };
const FONTS: Record<string, string> = {
  normal: "mathrm",
  italic: "mathit",
  bold: "mathbf",
  "bold-italic": "boldsymbol",
  "double-struck": "mathbb",
  script: "mathcal",
  fraktur: "mathfrak",
  "sans-serif": "mathsf",
  monospace: "mathtt",
};
const OVER: Record<string, string> = {
  "^": "hat",
  "~": "tilde",
  ˉ: "bar",
  "¯": "bar",
  "‾": "overline",
  "˙": "dot",
  "¨": "ddot",
  "\u20d7": "vec",
  "→": "overrightarrow",
  "⏞": "overbrace",
};
const UNDER: Record<string, string> = { "‾": "underline", _: "underline", "⏟": "underbrace" };

export class NoTex extends Error {}

const textOf = (element: Element) => element.textContent.replace(INVISIBLE, "");
export const signs = (text: string) => text.replace(/[{}%#&$_]/g, "\\$&");
export const group = (tex: string) => (tex.length === 1 ? tex : `{${tex}}`);

function token(element: Element): string {
  const text = textOf(element).trim();
  if (FUNCTION.test(text)) return `\\${text}`;
  const isWord = /^[A-Za-z]{2}/.test(text);
  const font = FONTS[element.getAttribute("mathvariant") ?? (isWord ? "normal" : "")];
  const tex = SIGNS[text] ?? signs(text);
  return font && /[\p{L}\p{N}]/u.test(text) ? `\\${font}{${tex}}` : tex;
}

const isFence = (element?: Element) => element?.matches("mo[fence=true]");

function fence(element: Element | false | undefined): string {
  const sign = element ? token(element) : "";
  return FENCES[sign] ?? sign;
}

function row(element: Element): string {
  const children = [...element.children];
  const left = children.length > 1 && isFence(children[0]) && children.shift();
  const right = (left || children.length > 1) && isFence(children.at(-1)) && children.pop();
  const inner = children.map(written).filter(Boolean).join(" ");
  if (!left && !right) return inner;
  return `\\left${fence(left)} ${inner} \\right${fence(right)}`;
}

function table(element: Element): string {
  const rows = [...element.children].map((line) => {
    const cells = [...line.children].map(row);
    // An equation's number is its row's first child, and is drawn last.
    if (line.localName === "mlabeledtr") cells.push(...cells.splice(0, 1));
    return cells.join(" & ");
  });
  const name = element.getAttribute("columnalign")?.startsWith("right left") ? "aligned" : "matrix";
  return `\\begin{${name}} ${rows.join(" \\\\ ")} \\end{${name}}`;
}

function stacked(base: string, mark: string, accent: string | undefined, isOver: boolean): string {
  if (accent) return `\\${accent}{${base}}`;
  if (TAKES_LIMITS.test(base)) return `${base}${isOver ? "^" : "_"}${group(mark)}`;
  return `\\${isOver ? "overset" : "underset"}{${mark}}{${base}}`;
}

function written(element: Element): string {
  const tag = element.localName;
  if (/^m[ino]$/.test(tag)) return element.firstElementChild ? row(element) : token(element);
  if (/^(math|semantics|mrow|mstyle|mpadded)$/.test(tag)) return row(element);
  if (/^(annotation(-xml)?|mphantom)$/.test(tag)) return "";
  if (element.matches("mspace[linebreak=newline]")) return "\\\\";
  if (tag === "mspace")
    return Number.parseFloat(element.getAttribute("width") ?? "") > 0 ? "\\;" : "";
  if (tag === "mtext") {
    const text = textOf(element).replace(/\s/g, " ");
    if (/[\\^~]/.test(text)) throw new NoTex();
    return text.trim() ? `\\text{${signs(text)}}` : text && "\\;";
  }
  if (tag === "msqrt") return `\\sqrt{${row(element)}}`;
  if (tag === "mtable") return table(element);
  const [a = "", b = "", c = ""] = [...element.children].map(written);
  const base = TAKES_LIMITS.test(a) ? a : group(a);
  const mark = element.children[1]?.textContent.trim() ?? "";
  switch (tag) {
    case "mfrac":
      return Number.parseFloat(element.getAttribute("linethickness") ?? "") === 0
        ? `{${a} \\atop ${b}}`
        : `\\frac{${a}}{${b}}`;
    case "mroot":
      return `\\sqrt[${group(b)}]{${a}}`;
    case "msub":
      return `${base}_${group(b)}`;
    case "msup":
      return `${base}^${group(b)}`;
    case "msubsup":
    case "munderover":
      return `${base}_${group(b)}^${group(c)}`;
    case "mover":
      return stacked(a, b, OVER[mark], true);
    case "munder":
      return stacked(a, b, UNDER[mark], false);
    default:
      throw new NoTex();
  }
}

export const FORMULA = `math, .katex, .mwe-math-element, :is(.maths[title], mjx-container):has(math),
  span:is(.MathJax, .MathJax_CHTML, .MathJax_SVG)`;

/** On one line. Empty if it has neither TeX nor MathML that TeX can be written for. */
export function texIn(formula: Element): string {
  const math = formula.closest("math") ?? formula.querySelector("math");
  const source =
    formula.querySelector("annotation[encoding='application/x-tex']")?.textContent ??
    formula.querySelector("img[class*=mwe-math]")?.getAttribute("alt") ??
    /^(\$\$?)(`?)(.*)\2\1$/s.exec(formula.getAttribute("title") ?? "")?.[3];
  // A comment would run to the formula's end.
  if (source)
    return source
      .replace(/(\\.)|%.*/g, "$1")
      .trim()
      .replace(/\s+/g, " ");
  try {
    return math ? written(math) : "";
  } catch (error) {
    if (error instanceof NoTex) return "";
    throw error;
  }
}

/** Its signs in a row, and only once where a page has drawn them a second time. */
export const signsIn = (formula: Element): string =>
  textOf(formula.querySelector("math") ?? formula)
    .trim()
    .replace(/\s+/g, " ");
