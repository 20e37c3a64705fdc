// Quotes, lists and tables are elements around their lines, which gives a screen reader their shape.
import type { SyntaxNode } from "@lezer/common";
import type { Range } from "../text/anchors";
import type { Canvas } from "./canvas";

/** An item leaves a rank free below it, for a `:::` callout that has others inside. */
const STEPS: Record<string, number> = {
  Blockquote: 1,
  Callout: 1,
  BulletList: 1,
  OrderedList: 1,
  ListItem: 3,
};

/** Lower for what lies deeper, and always above a table's. */
export function rankOf(node: SyntaxNode, inner = 0): number {
  let depth = inner;
  for (let at: SyntaxNode | null = node; at; at = at.parent) depth += STEPS[at.name] ?? 0;
  return Math.max(2, 99 - depth);
}

/**
 * A block's whole lines. One that ends in a table takes in its last line break, so that a suggested
 * row at the end is inside it. That takes in the line below too, which must be empty and without
 * the caret, as it is no part of the table.
 */
export function linesOf({ state: { doc }, caret }: Canvas, node: SyntaxNode): Range {
  let last: SyntaxNode | null = node;
  while (last && last.name in STEPS) last = last.lastChild;
  const below = node.to + 1;
  const goesOn =
    last?.name === "Table" && below <= doc.length && below !== caret && !doc.lineAt(below).length;
  return { from: doc.lineAt(node.from).from, to: goesOn ? below : node.to };
}

export function drawList(canvas: Canvas, list: SyntaxNode): void {
  canvas.block(linesOf(canvas, list), { role: "list" }, rankOf(list));
}

export function drawItemFrame(canvas: Canvas, item: SyntaxNode): void {
  canvas.block(linesOf(canvas, item), { role: "listitem" }, rankOf(item, -2));
}
