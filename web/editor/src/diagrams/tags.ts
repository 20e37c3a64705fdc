// GitHub draws the labels of some diagrams as HTML. Here Mermaid knows only emphasis, links and
// line breaks, and would show any other tag as text.

const HAS_HTML = /^(flowchart|state)/;
const INLINE = /<(span|font|small|big|code|tt|kbd|mark)(?: [^<>]*)?>((?:(?!<\1[ >]).)*?)<\/\1>/gi;
const BLOCK = /<(div|p|center|h[1-6]|ul)(?: [^<>]*)?>((?:(?!<\1[ >]).)*?)<\/\1>/gi;
const DEEPEST = 5;
/** Stands for a block's edge, until it is known whether there are words on both sides. */
const EDGE = "\ue000";

/** With no tag before it, a sign would be read as part of the node's shape, as in `A[/a/]`. */
const shielded = (words: string) => words.replace(/^(?![\p{L}\p{N}<])|(?<=[/\\])$/gu, "\u200b");

function unwrapped(line: string): string {
  return line
    .replace(INLINE, (_, _name, words) => shielded(words))
    .replace(BLOCK, (_, name: string, words: string) => {
      const bullets = words.replace(/<li>/gi, `${EDGE}• `).replace(/<\/li>/gi, "");
      return EDGE + (/ul/i.test(name) ? bullets : shielded(words)) + EDGE;
    });
}

/** A tag goes only with its closing tag, so that `Vec<String>` and `<code>` stay. No line moves. */
export function withKnownTags(source: string, kind: string): string {
  if (!HAS_HTML.test(kind)) return source;
  return source.replace(/^.*<(?:\/|hr).*$/gim, (written) => {
    if (written.includes(EDGE)) return written;
    let line = written.replace(/<hr ?\/?>/gi, EDGE);
    for (let depth = 0; depth < DEEPEST; depth++) line = unwrapped(line);
    return line
      .replace(/(?<=["[({|]|<br ?\/?>)\ue000+|\ue000+(?=["\])}|]|<br|$)/gi, "")
      .replace(/\ue000+/g, "<br>");
  });
}
