// Plain text is taken as markdown source, and changed only so that its place stays whole.
import type { TransactionSpec } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { codeSpan, continued, longerThanIn } from "../convert/escapes";
import { gridOf } from "../convert/values";
import { cellsOf, endOf, isEmpty, type Place, RULE } from "../structure/grid";
import { refusal, reshapes, suggests } from "../structure/plans";
import { fillCells, widened } from "../structure/tables";
import { marginAfter, type Spot } from "./spot";

const ITEM = /^[ \t]*(?:[-+*]|\d{1,9}[.)]) /;

const escapePipes = (text: string) =>
  text.replace(/\\.|\|/g, (found) => (found === "|" ? "\\|" : found));

/** Inline markdown, which stays in the one cell. */
export function intoCell(spot: Spot, { cell }: Place, markdown: string): TransactionSpec {
  const text = escapePipes(markdown).replaceAll("\n", "<br>");
  const within = (position: number) => Math.min(Math.max(position, cell.inner.from), cell.inner.to);
  const outside = within(spot.from) !== spot.from;
  const edge = spot.from < cell.inner.from ? cell.words.from : cell.words.to;
  const from = outside ? edge : spot.from;
  const to = spot.to === spot.from ? from : spot.to;
  // A backslash against the closing pipe would escape it.
  return spot.replace(text, {
    from,
    to,
    tail: text.endsWith("\\") && to === cell.inner.to ? " " : "",
  });
}

/** Rows of a markdown table go in below the caret's row, or in its place if it is empty. */
function asRows(spot: Spot, { table, row }: Place, lines: string[]): TransactionSpec {
  const rows = lines.filter((line) => !/^[\s|:]*-[\s|:-]*$/.test(line)).map((line) => line.trim());
  const widthOf = (text: string) => cellsOf(spot.state.toText(text).line(1)).length;
  const width = rows.reduce((most, text) => Math.max(most, widthOf(text)), table.width);
  if (width > table.width && spot.state.facet(suggests)) {
    return refusal("That needs more columns, which cannot be added as a suggestion.");
  }
  const line = table.line(row || RULE);
  const to = endOf(line);
  const isSpare = row > 0 && table.cells(row).every(isEmpty) && !spot.state.facet(suggests);
  const from = isSpare ? endOf(spot.state.doc.line(line.number - 1)) : to;
  const insert = spot.ended(rows.map((text) => `\n${table.margin}${text}`).join(""));
  const changes = spot.state.changes([widened(table, width), { from, to, insert }]);
  const anchor = changes.mapPos(to, 1);
  return { changes, selection: { anchor }, annotations: reshapes.of(true) };
}

function intoTable(spot: Spot, place: Place, text: string): TransactionSpec | undefined {
  // Text that opens with a blank line is meant to follow the table that it is put at the end of.
  if (spot.from >= endOf(spot.state.doc.line(place.table.last)) && text.startsWith("\n\n")) {
    return spot.replace(text);
  }
  const lines = text.trim().split("\n");
  if (lines.every((line) => /^\s*\|.*\|\s*$/.test(line))) return asRows(spot, place, lines);
  if (/\S.*\t|\t.*\t|\n.*\t/.test(text)) return fillCells(spot.state, spot.from, gridOf(text));
  return intoCell(spot, place, text.replace(/^\n+|\n+$/g, "").replace(/\n\s*\n/g, "\n"));
}

/** A fence in the text would end the block, so the block's own fences grow past it. */
function intoFence(spot: Spot, node: SyntaxNode, text: string, margin: string): TransactionSpec {
  const { state, from, to } = spot;
  const marks = node.getChildren("CodeMark");
  const fence = marks[0] ? state.sliceDoc(marks[0].from, marks[0].to) : "```";
  const closes = new RegExp(`^\\s*${fence}${fence[0]}*\\s*$`, "m").test(text);
  const more = longerThanIn(text, fence.length, fence[0]).slice(fence.length);
  const changes = state.changes([
    closes ? marks.map((mark) => ({ from: mark.from, insert: more })) : [],
    { from, to, insert: spot.ended(continued(text, margin)) },
  ]);
  return { changes, selection: { anchor: changes.mapPos(to, 1) } };
}

function intoCodeSpan(spot: Spot, node: SyntaxNode, text: string): TransactionSpec {
  const { state } = spot;
  const [open, close] = node.getChildren("CodeMark");
  if (!text.includes("`") || !open || !close) return spot.replace(text);
  const code = state.sliceDoc(open.to, spot.from) + text + state.sliceDoc(spot.to, close.from);
  return spot.replace(codeSpan(code), { from: node.from, to: node.to });
}

function intoVerbatim(spot: Spot, node: SyntaxNode, text: string, own: boolean): TransactionSpec {
  if (/^(Inline|Link$|Image|Autolink)/.test(node.name)) {
    const joined = text.replace(/^\n+|\n+$/g, "").replace(/\s*\n\s*/g, " ");
    const line = spot.cell ? escapePipes(joined) : joined;
    return node.name === "InlineCode" ? intoCodeSpan(spot, node, line) : spot.replace(line);
  }
  const markers = spot.state.sliceDoc(spot.state.doc.lineAt(node.from).from, node.from);
  // Lines copied from such a block in this text have their margin already.
  const margin = own || !/^[\s>\d.)*+-]*$/.test(markers) ? "" : marginAfter(markers);
  if (node.name === "FencedCode") return intoFence(spot, node, text, margin);
  // A blank line would end a formula.
  const blanks = spot.after ? /\n\s*(?=\n)/g : /\n\s*(?=\n|$)/g;
  return spot.replace(continued(node.name === "Maths" ? text.replace(blanks, "") : text, margin));
}

/** `own` is text that was copied from this editor. Undefined leaves it to CodeMirror. */
export function placePlain(spot: Spot, text: string, own = false): TransactionSpec | undefined {
  const { verbatim, cell, markers } = spot;
  if (cell && !verbatim) return intoTable(spot, cell, text);
  // CodeMirror puts back as a line what was copied as a line, with nothing selected.
  if (own && !cell && !/[\n`]/.test(text) && !ITEM.test(text)) return undefined;
  if (verbatim) return intoVerbatim(spot, verbatim, text, own);
  const later = text.split("\n").slice(1);
  const marker = /(?:[-+*]|\d+[.)])[ \t]+$/.exec(markers);
  if (marker && !spot.before && ITEM.test(text)) {
    // A list's first marker takes the place of the one that is there.
    const margin = marginAfter(markers.slice(0, marker.index));
    const from = spot.line.from + marker.index;
    return spot.replace(continued(text.trimStart(), own ? "" : margin), { from });
  }
  if (own && later.length === 0) return undefined;
  const hasMargins = own && later.some((line) => /^[\s>]/.test(line) || ITEM.test(line));
  const areItems = marker && later.some((line) => ITEM.test(line));
  const margin = marginAfter(areItems ? markers.slice(0, marker.index) : markers);
  return spot.replace(continued(text, hasMargins ? "" : margin));
}
