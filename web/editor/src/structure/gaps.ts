// The line breaks that keep blocks apart. A key neither fills nor removes one that a block needs.
import {
  type ChangeSet,
  EditorState,
  type Extension,
  type Line,
  StateField,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { elementsOf } from "../markdown/elements";
import { endOf, isBlank, marginOf } from "./grid";
import { wordsOn } from "./headings";
import { cutsHtml } from "./html";
import { type Edit, editsOf, instead, isLocalEdit, isOwn, nodeAt, trial } from "./plans";

const BLOCK =
  /^(Paragraph|(ATX|Setext)Heading\d|HorizontalRule|LinkReference|Footnote|CodeBlock|FencedCode|HTMLBlock|ListItem|Table)$/;
const HTML = /^HTMLBlock$/;
/** Other blocks are words, which a person may well join to those above. */
const WORDLESS = /^(HorizontalRule|LinkReference|FencedCode|HTMLBlock)$/;

const startOf = (line: Line) => line.from + marginOf(line).length;
const lineAfter = ({ doc }: EditorState, { number }: Line) =>
  number < doc.lines ? doc.line(number + 1) : undefined;

/** The block that starts on the line, if it is part of the one above after the changes. */
function swallowed(state: EditorState, line: Line | undefined, changes: ChangeSet) {
  const block = line && !isBlank(line) && nodeAt(state, startOf(line), 1, BLOCK);
  if (!block || block.from < line.from) return undefined;
  const start = changes.mapPos(startOf(line), 1);
  const now = nodeAt(trial(state, changes), start, 1, BLOCK);
  if (!now || now.from >= changes.mapPos(block.from, 1)) return undefined;
  const byHtml = HTML.test(now.name);
  // Enter splits a block of HTML for a moment, and the next key makes it one again.
  if (byHtml && (HTML.test(block.name) || (block.name === "Paragraph" && /<\//.test(line.text))))
    return undefined;
  return { name: block.name, byHtml };
}

/** Whether the line ends a block of HTML that leaves no element open. */
function endsHtml(state: EditorState, line: Line): boolean {
  const node = nodeAt(state, line.to, -1, HTML);
  if (node?.to !== line.to || !/>\s*$/.test(line.text)) return false;
  const { from, to } = node;
  const block = { from, to, html: state.sliceDoc(from, to), limit: to };
  return !elementsOf([block]).tokens.get(block)?.at(-1)?.parent;
}

function writtenInGap(tr: Transaction, edit: Edit): Transaction | TransactionSpec {
  const state = tr.startState;
  const line = state.doc.lineAt(edit.from);
  const [letter] = edit.insert.trim();
  if (!letter || edit.to > line.to || !isBlank(line) || cutsHtml(state, line)) return tr;
  const gap = state.sliceDoc(line.from, edit.from);
  const end = `${state.sliceDoc(endOf(line), line.to)}\n`;
  const underHtml = line.from > 0 && endsHtml(state, state.doc.lineAt(line.from - 1));
  const above = underHtml && !/^\s*\n|^\s*</.test(edit.insert) ? end + gap : "";
  const typed = { ...edit, insert: above + edit.insert };
  const next = lineAfter(state, line);
  const lost = swallowed(state, next, state.changes(typed));
  // It may be one more of the same kind, such as a link's definition.
  const alike = next && state.sliceDoc(startOf(next), startOf(next) + 1) === letter;
  const below = lost && (lost.byHtml || (lost.name !== "Paragraph" && !alike));
  if (!above && !below) return tr;
  return instead(tr, {
    changes: [typed, below ? { from: endOf(line), insert: end + gap.trimEnd() } : []],
    selection: { anchor: tr.newSelection.main.head + above.length },
  });
}

/** A line that opens or closes code or front matter, or underlines a heading. */
function isFence(state: EditorState, line: Line): boolean {
  const node = nodeAt(state, startOf(line), 1, /^(FencedCode|FrontMatter|SetextHeading\d)$/);
  if (!node) return false;
  if (node.from >= line.from) return !node.name.startsWith("Setext");
  return node.to <= line.to && (node.name !== "FencedCode" || node.lastChild?.name === "CodeMark");
}

/** Whether keys have just made the caret's line what it is. A `***` may then be half of `***a***`. */
const typing = StateField.define<boolean>({
  create: () => false,
  update(was, tr) {
    if (!isOwn(tr) || !(tr.docChanged || tr.selection)) return was;
    const [edit] = editsOf(tr.changes);
    const inLine =
      edit && !edit.insert.includes("\n") && edit.to <= tr.startState.doc.lineAt(edit.from).to;
    return Boolean(inLine) && !tr.isUserEvent("input.paste");
  },
});

/** Whether the line is a closing fence, a rule or an underline, which more words would undo. */
function takesNoWords(state: EditorState, line: Line, insert: string): boolean {
  const close = nodeAt(state, startOf(line), 1, /^FencedCode$/)?.getChildren("CodeMark")[1];
  if (close)
    return close.from >= line.from && close.from <= line.to && /^[ \t]*[^\s`~]/.test(insert);
  const node = nodeAt(state, endOf(line), -1, /^(HorizontalRule|SetextHeading\d|FrontMatter)$/);
  if (!node || node.to > line.to || state.field(typing, false)) return false;
  const words = /^[ \t]*(\S.*)/.exec(insert)?.[1] ?? "";
  return [...words.trim()].some((sign) => sign !== line.text.trim().at(-1));
}

/** With words after it a closing fence closes nothing, and a rule is a rule no more. */
function writtenAfterFence(tr: Transaction, edit: Edit): TransactionSpec | undefined {
  const state = tr.startState;
  const line = state.doc.lineAt(edit.from);
  if (edit.from !== endOf(line) || !takesNoWords(state, line, edit.insert)) return undefined;
  const below = `${state.sliceDoc(edit.from, line.to)}\n${marginOf(line)}`;
  return instead(tr, {
    changes: { ...edit, insert: below + edit.insert },
    selection: { anchor: tr.newSelection.main.head + below.length },
  });
}

function joined(tr: Transaction, edit: Edit): Transaction | TransactionSpec {
  const state = tr.startState;
  const { empty, head } = state.selection.main;
  const [upper, lower] = [state.doc.lineAt(edit.from), state.doc.lineAt(edit.to)];
  if (!empty || lower.number !== upper.number + 1) return tr;
  if (edit.from < endOf(upper) || edit.to > startOf(lower)) return tr;
  const hasWords = !isBlank(upper) && !isBlank(lower);
  const lost = swallowed(state, isBlank(lower) ? lineAfter(state, lower) : lower, tr.changes);
  const fenced = hasWords && (isFence(state, upper) || isFence(state, lower));
  if (fenced || (lost && (lost.byHtml || WORDLESS.test(lost.name)))) {
    return { selection: { anchor: head === edit.to ? edit.from : edit.to }, scrollIntoView: true };
  }
  if (!hasWords || head !== edit.from) return tr;
  // The marks of a quote or a heading are hidden on the line that Delete brings up.
  const to = Math.max(startOf(lower), wordsOn(state, lower));
  const quoted = marginOf(lower).includes(">") && nodeAt(state, startOf(lower), 1, /^Blockquote$/);
  if (!quoted && to === startOf(lower)) return tr;
  return instead(tr, { changes: { from: head, to }, selection: { anchor: head } });
}

const keepGaps = EditorState.transactionFilter.of((tr) => {
  const [edit, other] = isLocalEdit(tr) ? editsOf(tr.changes) : [];
  if (!edit || other) return tr;
  if (tr.isUserEvent("input.type") || tr.isUserEvent("input.paste"))
    return writtenAfterFence(tr, edit) ?? writtenInGap(tr, edit);
  return tr.isUserEvent("delete") && !edit.insert ? joined(tr, edit) : tr;
});

export const gapGuard: Extension = [typing, keepGaps];
