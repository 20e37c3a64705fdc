// How Temml is called, in the editor, on paper and for the server's export. It needs no page.
import type { Options } from "temml";

const LONGEST = 10_000;

const DOLLARS = /^(\$\$?)(`?)(.*)\2\1$/s;
const NUMBERED = /(\\(?:begin|end)\s*\{(?:align|alignat|equation|gather|multline))\}/g;
const TAGS_ROWS = /\\begin\s*\{(?:align|alignat|gather)\*\}/;
const LABEL = /\\label\s*\{([^{}]*)\}/g;
const REFERENCE = /\\(eq)?ref\s*\{([^{}]*)\}/g;

const asText = (label: string) => label.replace(/[^\p{L}\p{N}_:.-]/gu, " ").replaceAll("_", "\\_");

/**
 * Each formula is typeset alone, and the editor draws only those in view, so nothing can count
 * equations. Temml would leave a reference empty. Here both ends of one show the label instead.
 */
function named(written: string, display: boolean): string {
  const tex = written.replace(NUMBERED, "$1*}").replace(REFERENCE, (_, bracketed, label) => {
    return bracketed ? `\\text{(${asText(label)})}` : `\\text{${asText(label)}}`;
  });
  const hasRoom = tex.match(LABEL)?.length === 1 || TAGS_ROWS.test(tex);
  if (!display || !hasRoom || /\\tag\b/.test(tex)) return tex;
  return tex.replace(LABEL, (_, label) => `\\tag{${asText(label)}}`);
}

/**
 * GitHub reads markdown's escapes and entities before the maths, so texts for it have `\\{` for `\{`.
 * In TeX that ends a row. It is taken for an escape only where a row is not likely to be meant.
 */
function escapedOnce(written: string): string {
  const hasRows = /\\(?:begin|substack)\b/.test(written);
  const hasBraces = written.includes("\\\\{") && written.includes("\\\\}");
  return written
    .replace(/&([lg])t;/g, (_, side) => (side === "l" ? "<" : ">"))
    .replace(/\\\\([{}%,;:!#_|])?/g, (all, sign = "") =>
      sign && (/[{}]/.test(sign) ? hasBraces : !hasRows) ? `\\${sign}` : all,
    );
}

/** Without its dollars and markdown's escapes. */
export function texOf(source: string): string {
  const [, dollars, backtick, inner = source] = DOLLARS.exec(source) ?? [];
  const tex = (backtick ? inner : escapedOnce(inner))
    .replace(/\n[ \t]*/g, "\n")
    .replace(/\\./g, (escaped) => (escaped === "\\*" ? "*" : escaped));
  return named(tex, dollars === "$$");
}

/** Throws for a formula that is too long. */
export function optionsFor(tex: string, display: boolean): Options {
  if (tex.length > LONGEST) throw new Error(`It is longer than ${LONGEST} characters.`);
  // Without `trust`, no command can add a link, a class or a style.
  const limits = { maxExpand: 1000, trust: false };
  return { displayMode: display, throwOnError: true, maxSize: [50, 500], ...limits };
}

export const faultOf = (error: unknown): string =>
  (error as Error).message.split(/ at (?:position|end)|\n/)[0]?.trim() || "Error";
