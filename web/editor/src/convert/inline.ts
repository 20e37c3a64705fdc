// Styled runs of text, written as one paragraph of markdown that reads the same.
import { parser, Strikethrough } from "@lezer/markdown";
import { escaped as escapedHtml } from "../lib/escape";
import type { Surroundings } from "./content";
import { codeSpan, escaped } from "./escapes";
import type { Look } from "./styles";

export interface Run extends Look {
  /** A line break is "\n". */
  text: string;
  /** It is markdown already: a picture or a formula. */
  written?: boolean;
  /** What such a run is in a block of HTML, if not its text. */
  html?: string;
}

export const ALONE: Surroundings = { before: "", after: "", inside: [] };

const LAYERS = ["link", "italic", "bold", "strike", "script", "code"] as const;
type Layer = (typeof LAYERS)[number];

const EMPHASIS = { bold: ["**", "strong"], italic: ["*", "em"], strike: ["~~", "del"] } as const;
const LEVEL = "0123456789+-−=()";
const SCRIPTS = { sup: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" };

export const destination = (address: string) =>
  address.replace(/[\s<>\\|]/g, encodeURIComponent).replace(/[()]|&(?=#?\w+;)/g, "\\$&");

/** A bare address, less the punctuation after it, or a dollar outside one. */
const DOLLAR = /\bhttps?:\/\/(?:[^\s<>*`[\]\\()]|\([^\s<>*`[\]\\()]*\))+(?<![.,:;!?'"])|\$/g;

/** A backslash would become part of a bare address, so one with a dollar gets angle brackets. */
function escapeDollars(text: string, inLink: boolean): string {
  if (inLink) return text.replaceAll("$", "\\$");
  return text.replace(DOLLAR, (found) => {
    if (found === "$") return "\\$";
    return found.includes("$") ? `<${found}>` : found;
  });
}

const checker = parser.configure(Strikethrough);

class Writer {
  /** The length of each emphasis written with markers, in the order that they end. */
  spans: number[] = [];

  constructor(
    private useTags: boolean,
    private escapesDollars: boolean,
    private isHtml = false,
    private tagsCode = false,
  ) {}

  write(runs: Run[], layers: readonly Layer[]): string {
    let markdown = "";
    for (let at = 0; at < runs.length; ) {
      const first = runs[at] as Run;
      // The style that lasts longest goes outermost, and code always innermost.
      let layer: Layer | undefined;
      let end = at + 1;
      for (const each of layers.filter((name) => first[name])) {
        const fits = (run?: Run) =>
          run?.[each] === first[each] &&
          (each !== "code" || layers.every((name) => name === each || !run?.[name]));
        let last = at;
        while (fits(runs[last])) last++;
        if (last > at && (!layer || last > end)) [layer, end] = [each, last];
      }
      const rest = layers.filter((name) => name !== layer);
      const piece = layer ? this.styled(runs.slice(at, end), layer, rest) : this.text(first);
      if (!this.isHtml && piece.startsWith("[") && markdown.endsWith("!"))
        markdown = `${markdown.slice(0, -1)}\\!`;
      // A dollar that runs into a word closes no formula.
      if (runs[at - 1]?.written && /[^$]\$$/.test(markdown) && /^[A-Za-z\d]/.test(piece))
        markdown += "<wbr>";
      markdown += piece;
      at = end;
    }
    return markdown;
  }

  private text({ text, written, html, link }: Run): string {
    if (this.isHtml) return html ?? escapedHtml(text);
    if (written) return text;
    return this.escapesDollars ? escapeDollars(escaped(text), Boolean(link)) : escaped(text);
  }

  private styled(runs: Run[], layer: Layer, rest: Layer[]): string {
    const shown = runs.map(({ text }) => text).join("");
    const inner = layer === "code" ? shown : this.write(runs, rest);
    const words = inner.trim();
    if (!words) return inner;
    // Markdown allows no space just inside a marker.
    const start = inner.length - inner.trimStart().length;
    const wrapped = this.wrap(words, layer, runs[0] as Run, shown.trim());
    return inner.slice(0, start) + wrapped + inner.slice(start + words.length);
  }

  private wrap(words: string, layer: Layer, { link = "", script = "sup" }: Run, shown: string) {
    if (this.isHtml && layer === "code") return `<code>${escapedHtml(words)}</code>`;
    if (this.isHtml && layer === "link") return `<a href="${escapedHtml(link)}">${words}</a>`;
    // At the start of a line, a link with `]:` in its code would be read as a definition.
    if (layer === "code" && (this.tagsCode || (link && words.includes("]:"))))
      return `<code>${escaped(words)}</code>`;
    if (layer === "code") return words.split("\n").map(codeSpan).join("\n");
    if (layer === "link") {
      const bare = shown === link && words === link && /^https?:[^\s<>|]+$/.test(link);
      return bare ? `<${link}>` : `[${words}](${destination(link)})`;
    }
    if (layer === "script") {
      const raised = [...words].map((character) => SCRIPTS[script][LEVEL.indexOf(character)]);
      return raised.every(Boolean) ? raised.join("") : `<${script}>${words}</${script}>`;
    }
    const [marker, tag] = EMPHASIS[layer];
    if (this.useTags) return `<${tag}>${words}</${tag}>`;
    this.spans.push(words.length + 2 * marker.length);
    return marker + words + marker;
  }
}

function spansRead(markdown: string): number[] {
  const spans: number[] = [];
  checker.parse(`x ${markdown.replaceAll("\n", " ")}`).iterate({
    enter: () => true,
    leave({ name, from, to }) {
      if (/(Emphasis|Strikethrough)$/.test(name)) spans.push(to - from);
    },
  });
  return spans;
}

/** Neighbours that look alike become one run, so that syntax split between them is escaped. */
function joined(runs: Run[]): Run[] {
  const result: Run[] = [];
  for (const run of runs) {
    const last = result.at(-1);
    const alike = last && LAYERS.every((name) => (last[name] || false) === (run[name] || false));
    if (alike && !last.written && !run.written) last.text += run.text;
    else result.push({ ...run, code: run.code && !run.written });
  }
  return result;
}

/** Whether a dollar of the text could pair with another, of its own or of the paragraph it joins. */
function pairsDollars(text: string, [earlier, later] = ["", ""]): boolean {
  if (!text.includes("$")) return false;
  const lead = /\$[^$]*$/.exec(earlier.split(/\n\s*\n/).at(-1) ?? "")?.[0] ?? "";
  const trail = /^[^$]*\$.?/.exec(later.split(/\n\s*\n/)[0] ?? "")?.[0] ?? "";
  // Prices are left alone: a dollar between a space and a digit closes no formula.
  return /\$[^$]*(?:[^ $]\$|\$(?!\d))|\$\$/.test(lead + text + trail);
}

/** Line breaks stay "\n". Where markers would not be read as such, as in `**(a)**b`, tags are used. */
export function inline(given: Run[], { before, after, inside, isHtml, near } = ALONE): string {
  const runs = joined(given);
  const layers = LAYERS.filter((name) => !inside.includes(name));
  if (isHtml) return new Writer(true, false, true).write(runs, layers);
  const mayBeMaths = pairsDollars(runs.map(({ text }) => text).join(""), near);
  const writer = new Writer(false, mayBeMaths);
  const markdown = writer.write(runs, layers);
  const meets = (sign: string) =>
    (before === sign && markdown.startsWith(sign)) || (after === sign && markdown.endsWith(sign));
  // Two spans that touch would run their markers together. One that is around this does no harm.
  const touches = (meets("*") || meets("~")) && !inside.some((name) => name in EMPHASIS);
  // A marker next to the selection would be counted as one of the paste's own.
  const plain = (character: string) => character.replace(/[*_~`\\]/, ".");
  const sound =
    !writer.spans.length ||
    `${spansRead(plain(before) + markdown + plain(after))}` === `${writer.spans}`;
  const written =
    sound && !touches && !meets("`")
      ? markdown
      : new Writer(true, mayBeMaths, false, meets("`")).write(runs, layers);
  // Before a link, it would make an image of that.
  const ended = after === "[" ? written.replace(/!$/, "\\!") : written;
  // After a bracket, it would be read as a link's address.
  return before === "]" ? ended.replace(/^\(/, "\\(") : ended;
}
