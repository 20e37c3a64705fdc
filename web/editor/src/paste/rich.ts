// Puts converted content in the form that suits the place where it lands.
import type { TransactionSpec } from "@codemirror/state";
import type { Content } from "../convert/content";
import { continued, escapeStart } from "../convert/escapes";
import { endOf } from "../structure/grid";
import { counting, itemAt, laidOut } from "../structure/items";
import { suggests } from "../structure/plans";
import { escapedBang } from "../structure/spans";
import { fillCells } from "../structure/tables";
import { intoBody } from "./callouts";
import { intoCell } from "./plain";
import { marginAfter, type Spot } from "./spot";

const BOX = /^\[[ xX]\] /;
const isBlank = (line: string) => /^[\s>]*$/.test(line);

/** Whether the selection is just before the syntax that opens a heading, an item or the like. */
function isBeforeBlock({ before, after }: Spot): boolean {
  const rest = after.trimStart();
  return !before.trim() && (escapeStart(rest) !== rest || /^(```|~~~|\$\$|\*\*\*$)/.test(rest));
}

/** Spaces that the source had at its ends, which HTML does not keep, where words would touch. */
function spaced(spot: Spot, words: string, plain: string): string {
  const lead = /^[ \u00a0]/.test(plain) && /\S$/.test(spot.before) ? " " : "";
  const trail = /[ \u00a0]$/.test(plain) && !/^\s/.test(spot.after) ? " " : "";
  return lead + words + trail;
}

function asPhrase(spot: Spot, words: string): TransactionSpec {
  const lines = words
    .split("\n")
    .map((line, index) => (index || !spot.before.trim() ? escapeStart(line) : line));
  return spot.replace(continued(lines.join("\\\n"), marginAfter(spot.markers)));
}

/** A blank line, if the line after `position` would otherwise go on from what was pasted. */
export function gapAfter({ state: { doc } }: Spot, position: number, margin: string): string {
  const { number } = doc.lineAt(position);
  return number < doc.lines && !isBlank(doc.line(number + 1).text) ? `\n${margin.trimEnd()}` : "";
}

/** The words go at the selection, and the blocks after `end`, so that what is there stays whole. */
function beside(spot: Spot, words: string, blocks: string, end: number): TransactionSpec {
  if (!blocks) return spot.replace(words);
  const margin = marginAfter(spot.markers);
  const insert = spot.ended(continued(`\n\n${blocks}`, margin));
  const gap = spot.ended(gapAfter(spot, end, margin));
  const changes = spot.state.changes([
    { from: spot.from, to: spot.to, insert: words },
    { from: end, insert: insert + gap },
  ]);
  return { changes, selection: { anchor: changes.mapPos(end, 1) - gap.length } };
}

/** A list that lands in an item becomes its neighbours, with its kind of marker. */
function asItems(
  spot: Spot,
  items: string[],
  marker: RegExpExecArray,
  own: boolean,
): TransactionSpec {
  const margin = marginAfter(spot.markers.slice(0, marker.index));
  const box = BOX.test(spot.before) ? "[ ] " : "";
  const keepsKinds = own && items.some((item) => BOX.test(item));
  const isFirst = !spot.before.replace(BOX, "").trim();
  const rest = spot.after.trimStart();
  const found = itemAt(spot.state, spot.from);
  const host = found?.mark.from === spot.line.from + marker.index ? found : undefined;
  const counter = host?.counter(marker[0]) ?? counting(marker[0]);
  const markerOf = (index: number) => counter(index + Number(!isFirst));
  const lines = items.map((item, index) => {
    const text = keepsKinds || BOX.test(item) ? item : box + item;
    return markerOf(index) + continued(text, " ".repeat(markerOf(index).length));
  });
  // Words that were all of their item keep its box as it was.
  const restBox = isFirst ? spot.before.trimStart() : box;
  const tail = rest && `\n${margin}${markerOf(items.length)}${restBox}${escapeStart(rest)}`;
  const text = continued((isFirst ? "" : "\n") + lines.join("\n"), margin);
  const from = isFirst ? spot.line.from + marker.index : spot.from - trailingSpace(spot.before);
  const spec = splitting(spot, text, from, tail);
  // Readers count for themselves, so a suggestion need not take in the rest of the list.
  if (!host?.isOrdered || spot.state.facet(suggests)) return spec;
  const later = host.followers.filter(({ line }) => line.from > spot.to);
  const count = items.length + Number(Boolean(tail));
  const numbers = laidOut(later, (index) => markerOf(count + index).trimEnd());
  return { ...spec, changes: [spec.changes ?? [], numbers] };
}

const trailingSpace = (text: string) => text.length - text.trimEnd().length;

/** `tail` ends with the rest of the line, which is left in place so that its marks stay. */
function splitting(spot: Spot, text: string, from: number, tail: string): TransactionSpec {
  const { after } = spot;
  let kept = 0;
  while (kept < after.trimStart().length && after.at(-kept - 1) === tail.at(-kept - 1)) kept++;
  const to = spot.to + after.length - kept;
  return spot.replace(text, { from, to, tail: tail.slice(0, tail.length - kept) });
}

function asBlocks(spot: Spot, { markdown, joins }: Content, plain: string): TransactionSpec {
  const { before, line, state } = spot;
  const margin = marginAfter(spot.markers);
  const gap = `\n${margin.trimEnd()}\n${margin}`;
  const rest = spot.after.trimStart();
  const text = continued(markdown, margin);
  let lead = "";
  let from = spot.from;
  if (before.trim() && joins.start) {
    lead = /^[ \u00a0]/.test(plain) && /\S$/.test(before) ? " " : "";
  } else if (before.trim()) {
    // A task with no words ends at a blank line.
    lead = before.replace(BOX, "") ? gap : `\n${margin}`;
    from -= trailingSpace(before);
  } else if (margin === spot.markers && line.number > 1) {
    if (!isBlank(state.doc.line(line.number - 1).text)) lead = `\n${margin}`;
  }
  if (isBeforeBlock(spot)) return splitting(spot, lead + text, from, gap + rest);
  if (rest && joins.end) return spot.replace(lead + text, { from });
  const tail = rest ? gap + escapeStart(rest) : gapAfter(spot, spot.to, margin);
  return splitting(spot, lead + text, from, tail);
}

/** A link that opens converted content stays one after an exclamation mark. */
export function keepingLink({ state, from, inHtml }: Spot, spec: TransactionSpec | undefined) {
  const bang = escapedBang(state, from);
  if (!spec?.selection || inHtml || bang.length === 0) return spec;
  const changes = state.changes(spec.changes);
  const at = changes.mapPos(from, -1);
  if (changes.apply(state.doc).sliceString(at - 1, at + 1) !== "![") return spec;
  const { anchor } = "main" in spec.selection ? spec.selection.main : spec.selection;
  return { ...spec, changes: [changes, bang], selection: { anchor: anchor + 1 } };
}

/** `plain` is the clipboard's plain text, and `own` says that it was copied from this editor. */
export function placeRich(
  spot: Spot,
  content: Content,
  plain: string,
  own = false,
): TransactionSpec | undefined {
  const inBody = intoBody(spot, (body) => placeRich(body, content, plain, own));
  if (inBody) return inBody;
  const { state, cell, heading, spans } = spot;
  if (spot.inHtml) return spot.replace(spaced(spot, content.words, plain).replaceAll("\n", "<br>"));
  if (cell) {
    const { grid } = content;
    if (grid) return fillCells(state, spot.from, grid);
    return intoCell(spot, cell, spaced(spot, content.words, plain));
  }
  const hasWords = Boolean(spot.before.trim() || spot.after.trim());
  // Neither a heading nor an emphasis or a link can hold a block, or be cut in two by one.
  if (heading || (spans.length > 0 && !content.isPhrase)) {
    const opening = content.isPhrase ? { words: content.words, rest: "" } : content.opening;
    const words = opening ? spaced(spot, opening.words.replaceAll("\n", " "), plain) : "";
    const end = endOf(state.doc.lineAt((heading ?? spans.at(-1))?.to ?? spot.to));
    return beside(spot, words, opening?.rest ?? content.markdown, end);
  }
  // On a line of its own, a heading stays a heading and a line of code a block.
  const isAlone = !hasWords && !content.joins.start && !/[^>\s]/.test(spot.markers);
  if (isBeforeBlock(spot)) return asBlocks(spot, content, plain);
  if (content.isPhrase && !isAlone) return asPhrase(spot, spaced(spot, content.words, plain));
  const marker = /(?:[-+*]|\d+[.)])[ \t]+$/.exec(spot.markers);
  const items = marker && content.items;
  return items ? asItems(spot, items, marker, own) : asBlocks(spot, content, plain);
}
