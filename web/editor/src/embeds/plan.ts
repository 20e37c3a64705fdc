// Where a text's HTML and diagrams are, and how each would be drawn. Only a change to one of them
// makes the plan anew: any other moves it along.
import type { ChangeDesc, EditorState } from "@codemirror/state";
import { ENTITY, PRE_DIAGRAM } from "../markdown/html";
import { htmlOf } from "../markdown/shown";
import { depthOf } from "../preview/blocks";
import { rankOf } from "../preview/nesting";
import { sourceOf } from "../syntax/source";
import type { Range } from "../text/anchors";
import { type Block, type Layout, layOut } from "./layout";
import { type Found, moved, nodeOf, scan } from "./scan";

export interface Fence extends Range {
  /** It stays the same through edits. */
  id: symbol;
  source: string;
}

export interface Plan extends Layout {
  found: Found[];
  fences: Fence[];
}

/** HTML past this many characters in a text shows as its source. */
const MOST_HTML = 300_000;

function blockOf(state: EditorState, found: Found): Block {
  const { from, to, kind } = found;
  const node = nodeOf(state, found);
  const parent = (kind === "closer" ? node?.parent : node)?.parent;
  return {
    from,
    to,
    html: node ? htmlOf(node, (a, b) => state.sliceDoc(a, b)) : state.sliceDoc(from, to),
    limit: parent?.parent ? parent.to : state.doc.length,
    inline: kind === "closer",
    depth: node ? depthOf(node, "ListItem") : 0,
    rank: node ? rankOf(node) : 99,
  };
}

function fenceOf(state: EditorState, found: Found, before: Fence[]): Fence[] {
  const node = nodeOf(state, found);
  const known = before.find(({ from }) => from === found.from);
  const read = ({ from, to }: Range) => state.sliceDoc(from, to);
  let source = read(found);
  if (source[0] === "<")
    source = source
      .replace(PRE_DIAGRAM, "$1")
      .replace(/^[ >]*>/gm, "")
      .replace(ENTITY, sourceOf(state).entity);
  else if (!node) return known ? [known] : [];
  // One that is still open runs to the end of the text.
  else if (node.getChildren("CodeMark").length !== 2) return [];
  else source = node.getChildren("CodeText").map(read).join("");
  return source.trim()
    ? [{ id: known?.id ?? Symbol(), from: found.from, to: found.to, source }]
    : [];
}

export function planOf(state: EditorState, found = scan(state), before: Fence[] = []): Plan {
  let room = MOST_HTML;
  const blocks = found
    .filter(({ kind, from, to }) => {
      if (kind === "diagram" || to - from > room) return false;
      room -= to - from;
      return true;
    })
    .map((block) => blockOf(state, block));
  const fences = found.flatMap((one) =>
    one.kind === "diagram" ? fenceOf(state, one, before) : [],
  );
  return { found, fences, ...layOut(state, blocks) };
}

const alike = (a: Found, b?: Found) => a.from === b?.from && a.to === b.to && a.kind === b.kind;

/** `anew` says whether it had to be made anew. */
export function nextPlan(plan: Plan, changes: ChangeDesc, before: EditorState, state: EditorState) {
  const move = <Item extends Range>(items: Item[]) => items.map((item) => moved(item, changes));
  const expected = move(plan.found);
  const found = scan(state, expected);
  let touched = false;
  changes.iterChangedRanges((from, to) => {
    const [start, end] = [before.doc.lineAt(from).from - 1, before.doc.lineAt(to).to + 1];
    const near = (range: Range) => range.from <= end && range.to >= start;
    touched ||= plan.found.some(near) || plan.units.some(near);
  });
  if (touched || found.length !== expected.length || !found.every((f, i) => alike(f, expected[i])))
    return { plan: planOf(state, found, move(plan.fences)), anew: true };
  const folds = plan.folds.map((fold) => {
    return { ...moved(fold, changes), button: changes.mapPos(fold.button) };
  });
  const frames = plan.frames.map((frame) => {
    return { ...frame, from: changes.mapPos(frame.from, -1), to: changes.mapPos(frame.to, 1) };
  });
  const [units, fences] = [move(plan.units), move(plan.fences)];
  return { plan: { found, folds, frames, units, fences }, anew: false };
}
