// Strikethrough, emoji codes, wiki links and references to footnotes.
import { tags } from "@lezer/highlight";
import type { InlineContext, MarkdownConfig } from "@lezer/markdown";

const EMOJI = /(?<![A-Za-z0-9/]):[a-z0-9_+-]{1,60}:(?![A-Za-z0-9])/y;
const NOTE = /\[\^[^[\]\n]{1,200}\](?!\()/y;
const WIKI = /(?<!!)\[\[([^[\]|*`<\\&$~\n]+)(?:\|([^[\]*`<\\&$~\n]+))?\]\](?![([])/y;
const PLAIN_BRACKETS = /\[[^[\]*_`<\\&$~]*\](?![([])(?=[^[\]]*\]\()/y;

function match(pattern: RegExp, context: InlineContext, at: number): RegExpExecArray | null {
  pattern.lastIndex = at - context.offset;
  return pattern.exec(context.text);
}

/** A run of tildes closes only a run as long. */
const TILDES = [1, 2].map(() => ({ resolve: "Strikethrough", mark: "StrikethroughMark" }));

function tildes(context: InlineContext, from: number): number {
  let to = from;
  while (context.char(to) === 126) to++;
  const type = TILDES[to - from - 1];
  if (!type) return to;
  const [before, after] = [context.slice(from - 1, from), context.slice(to, to + 1)];
  const isSpace = (character: string) => !character.trim();
  const isWord = (character: string) => /[^\s\p{P}\p{S}]/u.test(character);
  // A single one does not count inside a word.
  const flanks = (inner: string, outer: string) =>
    !isSpace(inner) && (!isWord(outer) || (to - from === 2 && isWord(inner)));
  return context.addDelimiter(type, from, to, flanks(after, before), flanks(before, after));
}

function brackets(context: InlineContext, from: number): number {
  const note = match(NOTE, context, from);
  if (note) return context.addElement(context.elt("FootnoteRef", from, from + note[0].length));
  const wiki = match(WIKI, context, from);
  if (wiki) {
    const to = from + wiki[0].length;
    const words = to - 2 - (wiki[2] ?? wiki[1] ?? "").length;
    const marks = [context.elt("WikiMark", from, words), context.elt("WikiMark", to - 2, to)];
    return context.addElement(context.elt("WikiLink", from, to, marks));
  }
  // Lezer would take the inner brackets of `[[1]](address)` for the link.
  const inner = match(PLAIN_BRACKETS, context, from);
  return inner && context.hasOpenLink ? from + inner[0].length : -1;
}

/** Gives up on an address with brackets nested absurdly, which Lezer would read to its end. */
function unclosed({ text, offset }: InlineContext, from: number): number {
  let [at, depth] = [from - offset + 1, 0];
  do {
    const character = text[at++] ?? " ";
    if (character <= " ") break;
    depth += character === "(" ? 1 : character === ")" ? -1 : 0;
    if (depth > 33) return from + 1;
  } while (depth > 0);
  return -1;
}

function emoji(context: InlineContext, from: number): number {
  const code = match(EMOJI, context, from);
  return code ? context.addElement(context.elt("Emoji", from, from + code[0].length)) : -1;
}

const on = (character: string, parse: (context: InlineContext, from: number) => number) => {
  const code = character.charCodeAt(0);
  return (context: InlineContext, next: number, from: number) =>
    next === code ? parse(context, from) : -1;
};

export const inline: MarkdownConfig = {
  defineNodes: [
    { name: "Strikethrough", style: { "Strikethrough/...": tags.strikethrough } },
    { name: "StrikethroughMark", style: tags.processingInstruction },
    { name: "WikiMark", style: tags.processingInstruction },
    "WikiLink",
    "FootnoteRef",
    "Emoji",
  ],
  parseInline: [
    { name: "Strikethrough", parse: on("~", tildes) },
    { name: "Brackets", before: "Link", parse: on("[", brackets) },
    // An exclamation mark before a footnote starts no image.
    {
      name: "Exclamation",
      before: "Image",
      parse: on("!", (context, from) => (match(NOTE, context, from + 1) ? from + 1 : -1)),
    },
    { name: "Unclosed", before: "LinkEnd", parse: on("]", unclosed) },
    { name: "Emoji", parse: on(":", emoji) },
  ],
};
