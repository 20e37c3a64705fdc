// Reads a giant paragraph in pieces. Some inline markup costs the square of its length, and after a
// key only the pieces around it need reading again.
import { type NodeSet, NodeType, Tree } from "@lezer/common";
import { type Element, InlineContext, type MarkdownParser } from "@lezer/markdown";
import { childrenOf } from "./internals";

type ParseInline = MarkdownParser["parseInline"];

/** A paragraph up to this long is read whole. */
const WHOLE = 16_000;
const PIECE = 4000;
/** How many giant paragraphs are remembered. */
const KEPT = 4;

interface Piece {
  from: number;
  to: number;
  tree?: Tree;
}

interface Reading {
  text: string;
  pieces: Piece[];
}

const WORD = /[\w+/=]*/y;

/** A piece ends with a line, a sentence or a word if it can, where markup is least likely. */
function pieceEnd(text: string, from: number, end: number): number {
  if (end - from <= PIECE * 1.5) return end;
  // An image's data is one long word, which must stay whole.
  WORD.lastIndex = from + PIECE;
  const word = WORD.exec(text)?.[0].length ?? 0;
  if (word > 100) return Math.min(end, from + PIECE + word + 400);
  const piece = text.slice(from, from + PIECE);
  const cuts = ["\n", ". ", "。", " "].map((mark) => piece.lastIndexOf(mark) + mark.length);
  return from + (cuts.find((cut) => cut > PIECE / 2) ?? PIECE);
}

/** The old pieces that the text still starts and ends with, less the two beside what changed. */
function unchanged(text: string, old: Reading): [Piece[], Piece[]] {
  const shift = text.length - old.text.length;
  const differs = ({ from, to }: Piece, by: number) =>
    from + by < 0 || text.slice(from + by, to + by) !== old.text.slice(from, to);
  const first = old.pieces.findIndex((piece) => differs(piece, 0));
  if (first < 0 && shift === 0) return [old.pieces, []];
  const head = old.pieces.slice(0, first < 0 ? -1 : Math.max(0, first - 1));
  const start = head.at(-1)?.to ?? 0;
  const last = old.pieces.findLastIndex((p) => p.from + shift < start || differs(p, shift));
  const tail = old.pieces.slice(last + 2);
  return [head, tail.map(({ from, to, tree }) => ({ from: from + shift, to: to + shift, tree }))];
}

/** A nameless node, which whoever walks the tree looks through. */
function treeOf(text: string, parse: ParseInline, nodeSet: NodeSet): Tree {
  // The middle of a long word of data holds no markup, so the parser is spared it.
  const data = text.length > WHOLE ? /[A-Za-z0-9+/]{1000}[A-Za-z0-9+/]*/.exec(text) : null;
  const [at, spared] = data ? [data.index + 500, data[0].length - 1000] : [0, 0];
  const placed = (position: number) => (position > at ? position + spared : position);
  const buffer: number[] = [];
  const write = (element: Element) => {
    const start = buffer.length;
    childrenOf(element).forEach(write);
    buffer.push(element.type, placed(element.from), placed(element.to), buffer.length + 4 - start);
  };
  parse(text.slice(0, at) + text.slice(at + spared), 0).forEach(write);
  const { children, positions } = Tree.build({ buffer, nodeSet, topID: 0 });
  return new Tree(NodeType.none, children, positions, text.length);
}

export function inPieces(parse: ParseInline, nodeSet: NodeSet): ParseInline {
  let readings: Reading[] = [];
  return (text, offset) => {
    if (text.length <= WHOLE) return parse(text, offset);
    const { old, head, tail } = readings
      .map((old) => {
        const [head, tail] = unchanged(text, old);
        return { old, head, tail };
      })
      .find(({ head, tail }) => head.length + tail.length) ?? { head: [], tail: [] };
    const pieces: Piece[] = [...head];
    for (let from = head.at(-1)?.to ?? 0, end = tail[0]?.from ?? text.length; from < end; ) {
      const to = pieceEnd(text, from, end);
      pieces.push({ from, to });
      from = to;
    }
    pieces.push(...tail);
    readings = [{ text, pieces }, ...readings.filter((each) => each !== old)].slice(0, KEPT);
    return pieces.flatMap((piece) => {
      const { from, to } = piece;
      // The marks of a quote are blank here, and Lezer cannot put them back inside a tree.
      if (!piece.tree && text.slice(Math.max(0, from - 1), to).includes("\n "))
        return parse(text.slice(from, to), offset + from);
      piece.tree ??= treeOf(text.slice(from, to), parse, nodeSet);
      return InlineContext.prototype.elt(piece.tree, offset + from);
    });
  };
}
