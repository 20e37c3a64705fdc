// Link definitions open a paragraph, so a line right under one is read as a paragraph's next line
// is. Lezer starts afresh there, and would see code, a list or HTML, or the end of a quote.
import type { BlockContext, LeafBlock, LeafBlockParser, Line } from "@lezer/markdown";
import { type LeafStart, leafAt, readOn } from "./internals";

class Definition implements LeafBlockParser {
  /** Set on the leaves that `nextLine` reads itself, so that many in a row take no stack. */
  onEnd: (() => void) | undefined;

  constructor(private inner: LeafBlockParser) {}

  nextLine(context: BlockContext, line: Line, leaf: LeafBlock): boolean {
    if (!this.inner.nextLine(context, line, leaf)) return false;
    if (this.onEnd) this.onEnd();
    else readRest(context, line);
    return true;
  }

  finish(context: BlockContext, leaf: LeafBlock): boolean {
    return this.inner.finish(context, leaf);
  }
}

function readRest(context: BlockContext, line: Line): void {
  for (let more = true; more; ) {
    more = false;
    for (const mark of line.markers) context.addElement(mark);
    // A rule cannot underline a definition.
    if (line.indent < line.baseIndent + 4 && /^-{3,}\s*$/.test(line.text.slice(line.pos))) {
      line.markers.length = 0;
      return;
    }
    const leaf = leafAt(context, line);
    for (const parser of leaf.parsers)
      if (parser instanceof Definition)
        parser.onEnd = () => {
          more = true;
        };
    readOn(context, line, leaf);
  }
}

export const inParagraph =
  (start: LeafStart): LeafStart =>
  (context, leaf) => {
    const inner = start(context, leaf);
    return inner && new Definition(inner);
  };
