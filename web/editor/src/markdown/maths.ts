// `$inline$` and `$$display$$` maths. Both lie inside a paragraph, and so hold no blank line.
import { tags } from "@lezer/highlight";
import type {
  BlockContext,
  InlineContext,
  LeafBlock,
  LeafBlockParser,
  Line,
  MarkdownConfig,
} from "@lezer/markdown";
import { lineAt } from "./internals";

const DEEPEST = 25;
const INTERRUPTS = /^[ \t\r>]*(?:$|```|~~~|#{1,6}[ \t]|<[A-Za-z/!?]|:::|!!!|\?\?\?|\[\^)/;

/** The next dollar outside braces. */
function nextDollar({ text, offset }: InlineContext, from: number): number {
  for (let at = from - offset, depth = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === "$" && depth === 0) return at + offset;
    else if (character === "{" && ++depth > DEEPEST) break;
    else if (character === "}" && --depth < 0) break;
  }
  return -1;
}

/** A closing dollar follows a word, runs into none and is not in code, so "$5-$10" is text. */
function endOf(context: InlineContext, from: number): number {
  const isDouble = (at: number) => context.slice(at, at + 2) === "$$";
  const close = nextDollar(context, from + (isDouble(from) ? 2 : 1));
  if (close < 0) return -1;
  if (isDouble(from)) return isDouble(close) ? close + 2 : -1;
  const edges = context.slice(from + 1, from + 2) + context.slice(close - 1, close);
  if (edges !== "``" && context.slice(from, close).includes("`")) return -1;
  const runsOn = /[A-Za-z0-9]/.test(context.slice(close + 1, close + 2));
  return runsOn || /[ \t\r\n]/.test(edges) ? -1 : close + 1;
}

/** Knows how far the display maths that a paragraph has opened goes. */
class Display implements LeafBlockParser {
  lastLine = -1;

  nextLine(context: BlockContext, { text, pos }: Line): boolean {
    if (context.lineStart <= this.lastLine || !text.startsWith("$$", pos)) return false;
    if (text.includes("$$", pos + 2)) return false;
    for (let from = context.lineStart + text.length + 1; ; ) {
      const next = lineAt(context, from);
      if (INTERRUPTS.test(next)) return false;
      if (next.includes("$$")) {
        this.lastLine = from;
        return false;
      }
      from += next.length + 1;
    }
  }

  finish(): boolean {
    return false;
  }
}

/** Between the dollars, a line such as `=` or `+ b` starts nothing. To be asked before the rest. */
export function shieldMaths(context: BlockContext, line: Line, leaf: LeafBlock): boolean {
  const [display] = leaf.parsers;
  const inside = display instanceof Display && context.lineStart <= display.lastLine;
  if (inside && /[-+*=_|:\d]/.test(line.text.charAt(line.pos))) line.next = "%".charCodeAt(0);
  return false;
}

export const maths: MarkdownConfig = {
  defineNodes: [{ name: "Maths", style: tags.monospace }],
  parseBlock: [
    {
      name: "Maths",
      before: "LinkReference",
      leaf(context, leaf) {
        const display = new Display();
        const text = lineAt(context, context.lineStart);
        display.nextLine(context, { text, pos: leaf.start - context.lineStart } as Line);
        return display;
      },
    },
  ],
  parseInline: [
    {
      name: "Maths",
      parse(context, next, from) {
        const to = next === 36 ? endOf(context, from) : -1;
        return to < 0 ? -1 : context.addElement(context.elt("Maths", from, to));
      },
    },
  ],
};
