// Footnotes, and the callouts of MkDocs (`!!! note`) and Docusaurus (`:::note`).
import { tags } from "@lezer/highlight";
import type { BlockContext, Element, Line, MarkdownConfig } from "@lezer/markdown";

const NOTE = /^\[\^[^[\]]+\]:/;
const FENCE = /^:{3,}(?:[ \t]*[A-Za-z][\w-]*(?:\[(.*)\]|[ \t]+(\S.*))?)?$/ds;
const BANGS = /^(?:!!!|\?\?\?\+?) +[A-Za-z][\w-]{2,}(?: [A-Za-z][\w-]*)*(?: +"(.*)")?$/ds;

const rest = (line: Line) => line.text.slice(line.pos).trimEnd();

const starts = (pattern: RegExp, first: string) => (_: BlockContext, line: Line) =>
  first.includes(String.fromCharCode(line.next)) && pattern.test(rest(line));

/** Their bodies are indented, and go on past blank lines. */
function indented(_: BlockContext, line: Line, width: number): boolean {
  if (line.next >= 0 && line.indent < line.baseIndent + width) return false;
  line.moveBaseColumn(line.baseIndent + width);
  return true;
}

/** A callout's first or last line, which is all marks but for its title. */
function edge(context: BlockContext, line: Line, name: string, pattern: RegExp): Element {
  const text = rest(line);
  const from = context.lineStart + line.pos;
  const [start, end] = pattern.exec(text)?.indices?.slice(1).find(Boolean) ?? [0, 0];
  const mark = (a: number, b: number) =>
    a < b ? [context.elt("CalloutMark", from + a, from + b)] : [];
  const title = context.parser.parseInline(text.slice(start, end), from + start);
  const children =
    start < end ? [...mark(0, start), ...title, ...mark(end, text.length)] : mark(0, text.length);
  return context.elt(name, from, from + text.length, children);
}

const [startsNote, startsFence] = [starts(NOTE, "["), starts(FENCE, ":")];
const startsCallout = starts(BANGS, "!?");

export const containers: MarkdownConfig = {
  defineNodes: [
    { name: "Footnote", block: true, composite: indented },
    { name: "FootnoteLabel", style: tags.labelName },
    { name: "Callout", block: true, composite: indented },
    { name: "CalloutTitle", block: true },
    { name: "CalloutFence", block: true },
    { name: "CalloutMark", style: tags.processingInstruction },
  ],
  parseBlock: [
    {
      name: "Footnote",
      after: "FencedCode",
      endLeaf: startsNote,
      parse(context, line) {
        if (!startsNote(context, line)) return false;
        const end = line.text.indexOf("]:", line.pos) + 2;
        const { lineStart } = context;
        context.startComposite("Footnote", line.pos, 4);
        context.addElement(context.elt("FootnoteLabel", lineStart + line.pos, lineStart + end));
        line.moveBase(line.skipSpace(end));
        return null;
      },
    },
    {
      name: "Callout",
      after: "FencedCode",
      endLeaf: startsCallout,
      parse(context, line) {
        if (!startsCallout(context, line)) return false;
        context.startComposite("Callout", line.pos, line.indent - line.baseIndent + 4);
        context.addElement(edge(context, line, "CalloutTitle", BANGS));
        context.nextLine();
        return true;
      },
    },
    {
      name: "CalloutFence",
      after: "FencedCode",
      endLeaf: startsFence,
      parse(context, line) {
        if (!startsFence(context, line)) return false;
        context.addElement(edge(context, line, "CalloutFence", FENCE));
        context.nextLine();
        return true;
      },
    },
  ],
};
