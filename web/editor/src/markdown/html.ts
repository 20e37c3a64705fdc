// The HTML that a document may use, from the engine's list, and where a block of HTML ends.
import type { BlockContext, Element, Line, MarkdownConfig } from "@lezer/markdown";
import safe from "../../../../engine/coedit_engine/markdown/safe_html.json";
import { isLazy } from "./internals";

const SAFE_TAGS = new Set(safe.tags);

export const ENTITY = /&#?\w{1,32};/g;

const MARKUP =
  /<!--(?:-?>|.*?(?:-->|$))|<\/?([A-Za-z][A-Za-z0-9-]*)(?=[\s/>])(?:[^<>"']|"[^"]*"|'[^']*')*>/gs;

export interface Tag {
  from: number;
  to: number;
  /** Empty for a comment. */
  name: string;
  source: string;
}

/** The safe tags and the comments in HTML that starts at `offset`. The rest of it is text. */
export function* markup(html: string, offset = 0): Generator<Tag> {
  for (const { 0: source, 1: written = "", index } of html.matchAll(MARKUP)) {
    const [name, from] = [written.toLowerCase(), offset + index];
    if (!name || SAFE_TAGS.has(name)) yield { from, to: from + source.length, name, source };
  }
}

/** GitHub draws this as it does a fence. A comment is matched too, with no source, to pass over it. */
export const PRE_DIAGRAM =
  /<!--.*?-->|<pre lang=["']?mermaid["']?>(?:<code>)?(.*?)(?:<\/code>\s*)?<\/pre>/gis;

const PAIR = /([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?/g;
const SAFE_ATTRIBUTES: Record<string, string[]> = safe.attributes;

/** Those on the list, with their entities unread. The first of a name counts. */
export function attributesOf({ name: tag, source }: Tag): Map<string, string> {
  const found = new Map<string, string>();
  for (const [, written = "", ...value] of source.slice(tag.length + 1).matchAll(PAIR)) {
    const name = written.toLowerCase();
    const listed = [tag, "*"].some((key) => SAFE_ATTRIBUTES[key]?.includes(name));
    if (listed && !found.has(name)) found.set(name, value.join(""));
  }
  return found;
}

export const attribute = (tag: Tag, name: string): string => attributesOf(tag).get(name) ?? "";

const BLOCK_TAGS = `address article aside base basefont blockquote body caption center col colgroup
  dd details dialog dir div dl dt fieldset figcaption figure footer form frame frameset h[1-6] head
  header hr html iframe legend li link main menu menuitem nav noframes ol optgroup option p param
  search section summary table tbody td tfoot th thead title tr track ul`.replace(/\s+/g, "|");
const ATTRIBUTE = /\s+[a-z:_][\w.:-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^']*'|"[^"]*"))?/.source;

/** CommonMark's seven kinds: how each starts, and what ends it if a blank line does not. */
const KINDS: [start: RegExp, end?: RegExp][] = [
  [/^<(?:script|pre|style|textarea)(?:\s|>|$)/i, /<\/(?:script|pre|style|textarea)>/i],
  [/^<!--/, /-->/],
  [/^<\?/, /\?>/],
  [/^<![A-Za-z]/, />/],
  [/^<!\[CDATA\[/, /\]\]>/],
  [new RegExp(`^</?(?:${BLOCK_TAGS})(?:\\s|/?>|$)`, "i")],
  [new RegExp(`^<(?:/[a-z][a-z\\d-]*\\s*|[a-z][a-z\\d-]*(?:${ATTRIBUTE})*\\s*/?)>\\s*$`, "i")],
];

function kindOf(line: Line): number {
  if (line.next !== "<".charCodeAt(0)) return -1;
  const text = line.text.slice(line.pos);
  return KINDS.findIndex(([start]) => start.test(text));
}

export function startsHtml(_: BlockContext, line: Line): boolean {
  const kind = kindOf(line);
  return kind >= 0 && kind < KINDS.length - 1;
}

/** Lezer's own misses `<img />`, and reads on past a blank line in a quote or with a CR. */
export const htmlBlocks: MarkdownConfig = {
  parseBlock: [
    {
      name: "HTMLBlock",
      parse(context, line) {
        const kind = kindOf(line);
        if (kind < 0) return false;
        const [from, end] = [context.lineStart + line.pos, KINDS[kind]?.[1]];
        const marks: Element[] = [];
        let to = from;
        for (;;) {
          if (line.next >= 0 || line.markers.length) to = context.lineStart + line.text.length;
          const closed = end?.test(line.text.slice(line.pos));
          if (!context.nextLine() || closed || isLazy(context, line)) break;
          if (!end && line.next < 0) break;
          marks.push(...line.markers);
        }
        context.addElement(context.elt(kind === 1 ? "CommentBlock" : "HTMLBlock", from, to, marks));
        return true;
      },
    },
  ],
};
