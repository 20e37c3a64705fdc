// An HTML table as a full grid, in which each value is under its own column.
import type { Block, Table } from "./blocks";
import type { Source } from "./styles";

/** A few merged cells can ask for a grid of any size. */
const MOST_CELLS = 50_000;

const DASHES: Record<string, string> = { center: ":---:", right: "---:" };

export class TooManyCells extends Error {}

/** A merged cell's value goes in its first place, and the others stay empty. */
export function readTable(
  table: HTMLTableElement,
  source: Source,
  read: (cell: HTMLTableCellElement) => Block[],
): Table & { merged: boolean } {
  const shown = [...table.rows].filter((row) => !source.isHidden(row));
  const grid: Block[][][] = shown.map(() => []);
  const alignments: Set<string>[] = [];
  let merged = false;
  let width = 0;
  shown.forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      const style = source.styleOf(cell);
      if (source.isHidden(cell, style)) continue;
      while (grid[top]?.[left]) left++;
      width = Math.max(width, left + cell.colSpan);
      if (width * grid.length > MOST_CELLS) throw new TooManyCells();
      const covered = grid.slice(top, cell.rowSpan ? top + cell.rowSpan : undefined);
      const blocks = read(cell);
      for (const [down, line] of covered.entries()) {
        for (let across = 0; across < cell.colSpan; across++) {
          line[left + across] = down || across ? [] : blocks;
        }
      }
      // Excel spans text that merely overflows into empty cells, and says so.
      merged ||= (covered.length > 1 || cell.colSpan > 1) && !style["mso-ignore"];
      if (top > 0 && blocks.length > 0 && cell.colSpan === 1) {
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
  const rows = grid.map((row) => columns.map((column) => row[column] ?? []));
  return { kind: "table", rows, dashes, merged };
}
