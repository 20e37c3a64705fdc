// A blank line ends a block of HTML, and its later lines become code if they are indented. So an
// edit leaves such a line only under the caret, and only until the caret goes.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import {
  type ChangeSpec,
  EditorState,
  type Extension,
  type Line,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { elementsOf, GRIDS } from "../markdown/elements";
import { markup } from "../markdown/html";
import type { Range } from "../text/anchors";
import { unshared } from "../text/draft";
import { endOf, isBlank, marginOf } from "./grid";
import { editsOf, isLocalEdit, isOwn, nodeAt } from "./plans";

const PARSE_MS = 200;

/** The block of HTML that an edit is made in, as it lies afterwards. */
function blockOf(tr: Transaction, known: Range | undefined): Range | undefined {
  const [edit] = isOwn(tr) ? editsOf(tr.changes) : [];
  const holds = known && (!edit || (known.from <= edit.from && edit.from <= known.to));
  const block = holds ? known : edit && nodeAt(tr.startState, edit.from, -1, /^HTMLBlock$/);
  return block && { from: tr.changes.mapPos(block.from, -1), to: tr.changes.mapPos(block.to, -1) };
}

/** The parser loses sight of a block's end while the caret's line is blank. */
const edited = StateField.define<Range | undefined>({
  create: () => undefined,
  update(known, tr) {
    const lineOf = ({ doc, selection }: EditorState) => doc.lineAt(selection.main.head).number;
    const moved = !tr.docChanged && tr.selection && !tr.annotation(unshared);
    const left =
      moved && tr.newDoc.lineAt(tr.newSelection.main.head).number !== lineOf(tr.startState);
    return left ? undefined : blockOf(tr, known);
  },
});

function hasCode(state: EditorState, from: number, to: number): boolean {
  let found = false;
  (ensureSyntaxTree(state, to, PARSE_MS) ?? syntaxTree(state)).iterate({
    from,
    to,
    enter(node) {
      found ||= node.name === "CodeBlock" && node.from < to;
    },
  });
  return found;
}

/** Whether the line is the blank one that has just cut a block of HTML, and made code of its rest. */
export function cutsHtml(state: EditorState, line: Line): boolean {
  const block = state.field(edited, false);
  return Boolean(
    block && block.from < line.from && line.to < block.to && hasCode(state, line.to, block.to),
  );
}

/** Whether a position in a block of HTML is among its words, and in no tag, comment or source. */
export function isAmongWords(state: EditorState, block: Range, at: number): boolean {
  const html = state.sliceDoc(block.from, block.to);
  const inTag = [...markup(html, block.from)].some(({ from, to }) => from < at && at < to);
  const source = /<(pre|script|style|textarea)\b(?!.*<\/\1)|<[^\s<>][^<>]*$/is;
  return !inTag && !source.test(html.slice(0, at - block.from));
}

const removed = ({ from, to }: Line): ChangeSpec => ({ from: from - 1, to });

/** Among words a blank line becomes a line break. Between rows, cells or items it is nothing. */
function filled(state: EditorState, block: Range, lines: Line[]): ChangeSpec {
  const [from, to] = [block.from, lines[0]?.from ?? block.from];
  const above = { from, to, html: state.sliceDoc(from, to), limit: to };
  const name = elementsOf([above]).tokens.get(above)?.at(-1)?.parent?.name;
  if (!name || GRIDS.has(name) || /^([dou]l|picture)$/.test(name)) return lines.map(removed);
  const margin = marginOf(state.doc.lineAt(to - 1));
  return lines.map((line) => ({ from: line.from, to: endOf(line), insert: `${margin}<br>` }));
}

const keepWhole = EditorState.transactionFilter.of((tr) => {
  const { startState, newDoc, newSelection } = tr;
  const known = startState.field(edited, false);
  const leaves = known && !tr.docChanged && tr.selection && !tr.annotation(unshared);
  const block = (leaves || isLocalEdit(tr)) && blockOf(tr, known);
  if (!block) return tr;
  const start = editsOf(tr.changes)[0]?.from ?? startState.selection.main.head;
  const caret = newDoc.lineAt(newSelection.main.head).number;
  const first = newDoc.lineAt(start).number;
  const lines: Line[] = [];
  for (let number = first; number <= (leaves ? first : caret); number++) {
    const line = newDoc.line(number);
    if (number !== caret && isBlank(line) && block.from < line.from && line.to < block.to)
      lines.push(line);
  }
  const [blank] = lines;
  if (!blank || !hasCode(tr.state, blank.to, block.to)) return tr;
  if (!leaves) return [tr, { changes: filled(tr.state, block, lines), sequential: true }];
  const changes = startState.changes(removed(blank));
  return { changes, selection: newSelection.map(changes), userEvent: "input.format" };
});

export const htmlGuard: Extension = [edited, keepWhole];
