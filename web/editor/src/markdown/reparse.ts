// Keeps the cost of parsing again after a key nearly the same however long the text is.
import { type Input, Parser, type PartialParse, TreeFragment } from "@lezer/common";
import { OPENS } from "./front-matter";

/**
 * The markdown parser reuses old subtrees only up to a quarter of the size of what it has read so
 * far. From the very start that is nothing, so it copies every block before the edit one by one.
 * Made to start again at these positions, it takes ever larger pieces.
 */
const RESTARTS = [4000, 32_000, 256_000, 2_048_000];

/** To the parser each cut looks like an edit, so it is as safe as one. */
function cut(fragment: TreeFragment): TreeFragment[] {
  const { from, to, tree, offset, openStart, openEnd } = fragment;
  const starts = [from, ...RESTARTS.filter((at) => at > from * 2 && at * 2 < to)];
  return starts.map((start, i) => {
    const end = starts[i + 1] ?? to;
    return new TreeFragment(start, end, tree, offset, openStart || i > 0, openEnd || end < to);
  });
}

/**
 * Gives up the old nodes that an edit can change from afar: the start of a text, which a later
 * line makes front matter, a footnote or callout, which an indented line joins, and the lines around
 * a link definition, which are one paragraph.
 */
function trusted(fragment: TreeFragment, input: Input): TreeFragment[] {
  const { tree, offset, openStart, openEnd } = fragment;
  let { from, to } = fragment;
  const firstLine = () => input.read(0, Math.min(input.length, 200)).split("\n")[0] ?? "";
  if (from === 0 && (openStart || OPENS.test(firstLine()))) from = 1;
  if (openEnd) {
    const start = Math.max(from, to - 1000);
    to = start + input.read(start, to).trimEnd().length;
  }
  const parts = from < to ? cut(new TreeFragment(from, to, tree, offset, openStart, openEnd)) : [];
  return parts.flatMap((part) => betweenParagraphs(part, input));
}

const NEAR = 2000;

function betweenParagraphs(fragment: TreeFragment, input: Input): TreeFragment[] {
  const { tree, offset, openStart, openEnd } = fragment;
  let { from, to } = fragment;
  if (openStart)
    from += Math.max(0, input.read(from, Math.min(to, from + NEAR)).search(/\n\s*\n|$/));
  if (openEnd && from < to) {
    const last =
      input
        .read(Math.max(from, to - NEAR), to)
        .split(/\n\s*\n/)
        .at(-1) ?? "";
    if (last.includes("]:")) to -= last.length;
  }
  return from < to ? [new TreeFragment(from, to, tree, offset, openStart, openEnd)] : [];
}

export class Reparser extends Parser {
  constructor(private inner: Parser) {
    super();
  }

  createParse(
    input: Input,
    fragments: readonly TreeFragment[],
    ranges: readonly { from: number; to: number }[],
  ): PartialParse {
    const kept = fragments.flatMap((fragment) => trusted(fragment, input));
    return this.inner.createParse(input, kept, ranges);
  }
}
