// An HTML table as a full grid, in which each value is under its own column.
import type { Block, Table } from "./blocks";
import type { Source } from "./styles";

/** A few merged cells can ask for a grid of any size. */
const MOST_CELLS = 50_000;

const DASHES: Record<string, string> = { center: ":---:", right: "---:" };

export class TooManyCells extends Error {}

/** The places of the rows that a cell spans, which end with its own group of rows. */
function rowsUnder({ rowSpan }: HTMLTableCellElement, rows: Element[], top: number): number[] {
  const group = rows[top]?.parentElement;
  const end = rowSpan ? top + rowSpan : rows.length;
  const places = [top];
  for (let at = top + 1; at < end && rows[at]?.parentElement === group; at++) places.push(at);
  return places;
}

function opensTheCopy(table: HTMLTableElement): boolean {
  for (let node: Node | null = table; node && node.nodeName !== "BODY"; node = node.parentNode) {
    for (let other = node.previousSibling; other; other = other.previousSibling) {
      const isShown = !/^(#comment|NOFRAMES)$/.test(other.nodeName);
      if (isShown && other.textContent?.trim()) return false;
    }
  }
  return !table.caption;
}

/** How many columns the first row lacks. A browser copies no cell before the selection's start. */
function columnsSkipped(table: HTMLTableElement, rows: HTMLTableRowElement[], source: Source) {
  const cellsOf = (row: HTMLTableRowElement) =>
    [...row.cells].filter((cell) => !source.isHidden(cell));
  const [first] = rows;
  if (!first || source.isHidden(first) || !opensTheCopy(table)) return 0;
  const widths = rows.map((row) => cellsOf(row).reduce((sum, { colSpan }) => sum + colSpan, 0));
  for (const cell of cellsOf(first)) {
    for (const at of rowsUnder(cell, rows, 0).slice(1))
      widths[at] = (widths[at] ?? 0) + cell.colSpan;
  }
  const [own = 0] = widths;
  return own && widths.reduce((most, width) => Math.max(most, width)) - own;
}

/** A merged cell's value goes in its first place, and the others stay empty. */
export function readTable(
  table: HTMLTableElement,
  source: Source,
  read: (cell: HTMLTableCellElement) => Block[],
): Table & { merged: boolean; shifted: boolean } {
  // Excel counts hidden rows among those that a cell spans.
  const all = [...table.rows];
  const shown = all.map((row) => !source.isHidden(row));
  const height = shown.filter(Boolean).length;
  const head = shown.indexOf(true);
  const grid: Block[][][] = all.map(() => []);
  const alignments: Set<string>[] = [];
  const skipped = columnsSkipped(table, all, source);
  let merged = false;
  let width = 0;
  all.forEach((row, top) => {
    let left = top === 0 ? skipped : 0;
    for (const cell of row.cells) {
      const style = source.styleOf(cell);
      if (source.isHidden(cell, style)) continue;
      while (grid[top]?.[left]) left++;
      const spanned = rowsUnder(cell, all, top);
      const covered = spanned.filter((at) => shown[at]);
      if (covered.length > 0) width = Math.max(width, left + cell.colSpan);
      if (Math.max(width * height, cell.colSpan * spanned.length) > MOST_CELLS)
        throw new TooManyCells();
      const blocks = covered.length > 0 ? read(cell) : [];
      for (const at of spanned) {
        const line = grid[at] ?? [];
        for (let across = 0; across < cell.colSpan; across++) {
          line[left + across] = at !== covered[0] || across ? [] : blocks;
        }
      }
      // Excel spans text that merely overflows into empty cells, and says so.
      merged ||= covered.length * cell.colSpan > 1 && !style["mso-ignore"];
      if ((covered[0] ?? 0) > head && blocks.length > 0 && cell.colSpan === 1) {
        const alignment = style["text-align"] ?? cell.align.toLowerCase();
        alignments[left] = (alignments[left] ?? new Set<string>()).add(DASHES[alignment] ?? "---");
      }
      left += cell.colSpan;
    }
  });
  const columns = Array.from({ length: width }, (_, column) => column);
  const dashes = columns.map((column) => {
    const [only = "---", other] = alignments[column] ?? [];
    return other ? "---" : only;
  });
  const rows = grid
    .filter((_, at) => shown[at])
    .map((row) => columns.map((column) => row[column] ?? []));
  return { kind: "table", rows, dashes, merged, shifted: skipped > 0 };
}
