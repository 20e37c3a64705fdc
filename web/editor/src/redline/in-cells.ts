// A suggestion that reaches across the cells or rows of a drawn table, as changes to each cell.
import { type EditorState, type Line, Text } from "@codemirror/state";
import { unchangedEnds } from "../lib/marks";
import { drawn } from "../preview/cells";
import { BARE_PIPE, cellsOf, linesOf, type Table, tableAt } from "../structure/grid";
import type { Edit } from "../structure/plans";
import type { Range } from "../text/anchors";

export interface InCells {
  table: Table;
  /** Each lies in the words of one cell. With `isCell`, its text is a new cell beside them. */
  edits: (Edit & { isCell?: boolean })[];
  /** New rows by the end of the line before them, each after a line break. */
  rows: Map<number, string>;
}

const MOST_COMPARISONS = 40_000;
/** Two that have nothing in common are still paired, where that parts no others. */
const UNLIKE = 0.01;

/** The old and the new items in order, paired so that the pairs are as alike as they can be. */
function paired<Old, New>(
  olds: Old[],
  news: New[],
  likeness: (old: Old, next: New) => number,
): [Old?, New?][] {
  if (olds.length * news.length > MOST_COMPARISONS)
    return Array.from({ length: Math.max(olds.length, news.length) }, (_, i) => [olds[i], news[i]]);
  const width = news.length + 1;
  const scores: number[] = new Array((olds.length + 1) * width).fill(0);
  const best = (i: number, j: number) => scores[i * width + j] ?? 0;
  const both = (i: number, j: number) =>
    likeness(olds[i] as Old, news[j] as New) + UNLIKE + best(i + 1, j + 1);
  for (let i = olds.length - 1; i >= 0; i--) {
    for (let j = news.length - 1; j >= 0; j--)
      scores[i * width + j] = Math.max(both(i, j), best(i + 1, j), best(i, j + 1));
  }
  const pairs: [Old?, New?][] = [];
  for (let [i, j] = [0, 0]; i < olds.length || j < news.length; ) {
    const [hasOld, hasNew] = [i < olds.length, j < news.length];
    if (hasOld && hasNew && best(i, j) === both(i, j)) pairs.push([olds[i++], news[j++]]);
    else if (hasOld && (!hasNew || best(i, j) === best(i + 1, j))) pairs.push([olds[i++]]);
    else pairs.push([undefined, news[j++]]);
  }
  return pairs;
}

type Words = Range & { text: string };

function rowOf(line: Line): { line: Line; cells: Words[] } {
  const textOf = ({ from, to }: Range) => line.text.slice(from - line.from, to - line.from);
  return { line, cells: cellsOf(line).map(({ words }) => ({ ...words, text: textOf(words) })) };
}

const alike = (a: Words, b?: Words) => Number(a.text === b?.text);

function cellEdits(olds: Words[], news: Words[]): InCells["edits"] {
  const pairs = paired(olds, news, olds.length === news.length ? () => 0 : alike);
  let at = olds[0]?.from ?? 0;
  return pairs.flatMap(([old, next]) => {
    const text = next?.text ?? "";
    if (!old) return { from: at, to: at, insert: text, isCell: true };
    at = old.to;
    if (old.text === text) return [];
    const { head, tail } = unchangedEnds(old.text, text);
    return { from: old.from + head, to: at - tail, insert: text.slice(head, text.length - tail) };
  });
}

/** Undefined unless the edit changes the rows of one table, and nothing else. */
export function inCells(state: EditorState, { from, to, insert }: Edit): InCells | undefined {
  const { doc } = state;
  if (!state.facet(drawn).length || (insert + doc.sliceString(from, to)).search(BARE_PIPE) < 0)
    return undefined;
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const after = doc.sliceString(first.from, from) + insert + doc.sliceString(to, last.to);
  const edited = Text.of(after.split("\n"));
  const olds = linesOf(doc, first.number, last.number);
  const news = linesOf(edited, 1, edited.lines);
  const same = (i: number) => olds.at(i) && olds.at(i)?.text.trim() === news.at(i)?.text.trim();
  let above = first.number - 1;
  for (; same(0); above++) for (const lines of [olds, news]) lines.shift();
  while (same(-1)) for (const lines of [olds, news]) lines.pop();

  const table = tableAt(state, olds[0]?.from ?? doc.line(Math.max(1, above)).from);
  if (!table || (olds.at(-1)?.number ?? 0) > table.last) return undefined;
  if (news.some(({ text }) => text.search(BARE_PIPE) < 0)) return undefined;
  const found: InCells = { table, edits: [], rows: new Map() };
  const pairs = paired(olds.map(rowOf), news.map(rowOf), (a, b) =>
    a.cells.reduce((sum, cell, i) => sum + alike(cell, b.cells[i]), 0),
  );
  for (const [old, next] of pairs) {
    if (old) {
      above = old.line.number;
      // A row with no words has nothing to strike but its pipes.
      const isBlank = !next && old.cells.every(({ text }) => !text);
      if (isBlank) found.edits.push({ from: old.line.from, to: old.line.to, insert: "" });
      // A new column shows in the other rows, and needs no dashes.
      else if (above !== table.first + 1 || old.cells.length === next?.cells.length)
        found.edits.push(...cellEdits(old.cells, next?.cells ?? []));
    } else if (above <= table.first) return undefined;
    else {
      const at = doc.line(above).to;
      found.rows.set(at, `${found.rows.get(at) ?? ""}\n${next?.line.text}`);
    }
  }
  // If only pipes or padding change, those have to show.
  return found.edits.length + found.rows.size > 0 ? found : undefined;
}
