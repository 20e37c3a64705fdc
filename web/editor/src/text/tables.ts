// Tables stay lines of text with their cells laid out side by side, so they can be edited in
// place and carry cursors, comments and suggestions like any other text.
import type { Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import type { Range } from "./anchors";
import type { Canvas } from "./canvas";

/** Column widths come from this many rows, so a long table costs no more than a short one. */
const SAMPLED_ROWS = 40;

/** A cell starts at its pipe, so that even an empty one has something to lay out. */
function cellsOf(line: Line, start: number): Range[] {
  const text = line.text.trimEnd();
  const starts = [start];
  for (const { 0: found, index } of text.matchAll(/\\.|\|/g)) {
    const closing = index === text.length - 1;
    if (found === "|" && index > start && !closing) starts.push(index);
  }
  return starts.map((from, i) => ({
    from: line.from + from,
    to: line.from + (starts[i + 1] ?? line.length),
  }));
}

/** Where the row begins, after any quote marks or indentation. */
const rowStart = (line: Line) => /^[\s>]*/.exec(line.text)?.[0].length ?? 0;

function columnsOf(canvas: Canvas, first: number, last: number): string[] {
  const { state } = canvas;
  const read = (number: number) => {
    const line = state.doc.line(number);
    return cellsOf(line, rowStart(line)).map(({ from, to }) =>
      state
        .sliceDoc(from, to)
        .replace(/^\||\|\s*$|\]\([^)]*\)/g, "")
        .trim(),
    );
  };
  const rules = read(first + 1);
  const lengths = rules.map(() => 0);
  for (let number = first; number <= Math.min(last, first + SAMPLED_ROWS); number++) {
    if (number === first + 1) continue;
    for (const [i, cell] of read(number).slice(0, rules.length).entries()) {
      lengths[i] = Math.max(lengths[i] ?? 0, cell.length);
    }
  }
  // Coarse steps keep the columns still while someone types in them.
  const weights = lengths.map((length) => Math.min(6, 1 + Math.ceil(length / 8)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return rules.map((rule, i) => {
    const align = rule.endsWith(":") ? (rule.startsWith(":") ? "center" : "end") : "start";
    return `width:${Math.floor(((weights[i] ?? 1) / total) * 998) / 10}%;text-align:${align}`;
  });
}

export function drawTable(canvas: Canvas, table: SyntaxNode): void {
  const { doc } = canvas.state;
  const first = doc.lineAt(table.from).number;
  const columns = columnsOf(canvas, first, doc.lineAt(table.to).number);
  for (const line of canvas.lines(table)) {
    const isRule = line.number === first + 1;
    if (isRule && canvas.conceal(line, [line])) {
      canvas.line(line, "md-collapsed");
      continue;
    }
    canvas.line(line, line.number === first ? "md-row md-head" : "md-row");
    const pipes: Range[] = [];
    for (const [i, cell] of cellsOf(line, rowStart(line)).entries()) {
      canvas.wrap(cell, "md-cell", columns[i]);
      const text = doc.sliceString(cell.from, cell.to);
      const lead = /^\|?\s*/.exec(text)?.[0].length ?? 0;
      const trail = /\s*((?<!\\)\|\s*)?$/.exec(text.slice(lead))?.[0].length ?? 0;
      pipes.push({ from: cell.from, to: cell.from + lead }, { from: cell.to - trail, to: cell.to });
    }
    canvas.conceal(line, pipes);
  }
}
