// In the live preview, a key at the edge of a heading, a quote or a selected line acts on its words.
import { EditorState, type Line, Transaction, type TransactionSpec } from "@codemirror/state";
import { draftsAt } from "../text/draft";
import { endOf, marginOf, tableAt } from "./grid";
import { itemOn } from "./items";
import { type Edit, editsOf, instead, isLocalEdit, nodeAt } from "./plans";

/** Where the words of a line of prose begin, after the marks of its quotes and its heading. */
export function wordsOn(state: EditorState, line: Line): number {
  const start = line.from + marginOf(line).length;
  const block = nodeAt(state, start, 1, /^(Paragraph|(ATX|Setext)Heading\d)$/);
  if (!block) return line.from;
  return (
    start +
    (block.name[0] === "A"
      ? (/^#+[ \t]+/.exec(state.sliceDoc(start, line.to))?.[0].length ?? 0)
      : 0)
  );
}

const writing = (edit: Edit): TransactionSpec => ({
  changes: edit,
  selection: { anchor: edit.from + edit.insert.length },
});

/** A third click selects a line with its break. New words take the place of the words alone. */
function overLines(state: EditorState, { from, to, insert }: Edit, typed: boolean) {
  const line = state.doc.lineAt(from);
  const isAll = from === 0 && to === state.doc.length;
  if (isAll || to !== state.doc.lineAt(to).from || !insert || insert.endsWith("\n")) return;
  if (tableAt(state, from) || tableAt(state, to - 1)) return;
  const words = wordsOn(state, line);
  const end = from + state.sliceDoc(from, to).trimEnd().length;
  if (from > (itemOn(state, line)?.words ?? words) || end <= words) return;
  // A paste may bring a block's marks of its own.
  const keepsMarks = typed || /^\p{L}.*$/u.test(insert);
  return writing({ from: keepsMarks ? words : from, to: end, insert });
}

function entered(state: EditorState, line: Line, head: number): TransactionSpec | undefined {
  const margin = marginOf(line);
  const words = wordsOn(state, line);
  if (words > line.from + margin.length && head <= words && words < endOf(line)) {
    const changes = state.changes({ from: line.from, insert: `${margin.trimEnd()}\n` });
    return { changes, selection: { anchor: changes.mapPos(head, 1) } };
  }
  const mark = nodeAt(state, head, -1, /^SetextHeading/)?.getChild("HeaderMark");
  const under = mark && state.doc.lineAt(mark.from);
  if (under?.from !== line.to + 1 || head <= words || itemOn(state, line)) return;
  const rest = state.sliceDoc(head, endOf(line)).trimStart();
  if (!rest) return writing({ from: endOf(under), to: endOf(under), insert: `\n${margin}` });
  const insert = `\n${under.text.trimEnd()}\n${margin}`;
  const changes = state.changes([
    { from: head, to: endOf(line) - rest.length, insert },
    { from: endOf(line), to: endOf(under) },
  ]);
  return { changes, selection: { anchor: head + insert.length } };
}

function meant(tr: Transaction, edit: Edit): TransactionSpec | undefined {
  const state = tr.startState;
  const { empty, head, from, to } = state.selection.main;
  const event = tr.annotation(Transaction.userEvent);
  const typed = tr.isUserEvent("input.type");
  if (!empty) {
    const replaces = (typed || event === "input.paste") && edit.from === from && edit.to === to;
    return replaces ? overLines(state, edit, typed) : undefined;
  }
  const line = state.doc.lineAt(head);
  if (event === "input" && /^\r?\n/.test(edit.insert)) return entered(state, line, head);
  const [marks] = /^[\s>]*(#+[ \t]+|> ?)/.exec(line.text) ?? [];
  if (!marks || head > line.from + marks.length) return;
  const words = wordsOn(state, line);
  const start = line.from + marginOf(line).length;
  if (event === "delete.backward" && head === words && start < words)
    return writing({ from: start, to: words, insert: "" });
  const isWord = event === "input.type" && edit.from === edit.to && /^\p{L}/u.test(edit.insert);
  return isWord && head < words ? writing({ ...edit, from: words, to: words }) : undefined;
}

export const headingGuard = EditorState.transactionFilter.of((tr) => {
  const [edit, other] = isLocalEdit(tr) ? editsOf(tr.changes) : [];
  const spec = edit && !other && draftsAt(tr.startState, edit).length === 0 && meant(tr, edit);
  return spec ? instead(tr, spec) : tr;
});
