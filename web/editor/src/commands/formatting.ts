// Commands that write markdown.
import {
  deleteMarkupBackward,
  insertNewlineContinueMarkupCommand,
} from "@codemirror/lang-markdown";
import { syntaxTree } from "@codemirror/language";
import {
  type EditorState,
  type Extension,
  type Line,
  Prec,
  type TransactionSpec,
} from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { newCodeLine } from "../structure/fences";
import { newFormulaLine } from "../structure/formulas";
import { endOf, linesOf, marginOf, tableAt } from "../structure/grid";
import { itemAt, itemOn } from "../structure/items";
import * as list from "../structure/lists";
import { flowsOn, keepingCaret, nodeAt, type Plan, refusal, reshapes } from "../structure/plans";
import { betweenSpans, leaveLink, makeLink, spans, toggleSpan } from "../structure/spans";
import { leaveAnchor, makeAnchor, toggleTag } from "./tags";

export function command(plan: Plan): Command {
  return (view) => {
    const spec = view.state.readOnly ? undefined : plan(view.state);
    if (spec) view.dispatch({ userEvent: "input.format", scrollIntoView: true, ...spec });
    return spec !== undefined;
  };
}

/** The innermost node of that kind around the whole selection. */
export function enclosing(state: EditorState, name: RegExp): SyntaxNode | undefined {
  const { from, to } = state.selection.main;
  for (const side of [1, -1] as const) {
    let node: SyntaxNode | null = syntaxTree(state).resolveInner(from, side);
    for (; node; node = node.parent) if (name.test(node.name) && node.to >= to) return node;
  }
  return undefined;
}

const either = (inHtml: Plan, inMarkdown: Plan) =>
  command((state) => inHtml(state) ?? inMarkdown(state));

export const toggleBold = either(toggleTag("strong", "b"), toggleSpan(/^StrongEmphasis$/, "**"));
export const toggleItalic = either(toggleTag("em", "i"), toggleSpan(/^Emphasis$/, "*"));
export const toggleStrike = either(toggleTag("del", "s"), toggleSpan(/^Strikethrough$/, "~~"));
export const toggleCode = either(toggleTag("code"), toggleSpan(/^InlineCode$/, "`"));
export const insertLink = either(makeAnchor, makeLink);

const isWrap = (state: EditorState, line: Line) =>
  line.from > 0 && state.facet(flowsOn).some((flows) => flows(state, line));

/** From the start of the selection's first line to the end of its last, as they are shown. */
function selectedSpan(state: EditorState) {
  const { doc, selection } = state;
  const { from, to, empty } = selection.main;
  let [first, last] = [doc.lineAt(from), doc.lineAt(empty ? to : to - 1)];
  while (isWrap(state, first)) first = doc.line(first.number - 1);
  while (last.number < doc.lines && isWrap(state, doc.line(last.number + 1)))
    last = doc.line(last.number + 1);
  return { from: first.from, to: last.to };
}

function selectedLines(state: EditorState): Line[] {
  const { from, to } = selectedSpan(state);
  const lines = linesBetween(state, from, to);
  return lines.length > 1 ? lines.filter((line) => /[^\s>]/.test(line.text)) : lines;
}

function linesBetween({ doc }: EditorState, from: number, to: number): Line[] {
  return linesOf(doc, doc.lineAt(from).number, doc.lineAt(to).number);
}

/** Blocks whose lines cannot be given a prefix one by one. */
const SOLID = /^(Table|FencedCode|CodeBlock|FrontMatter|HTMLBlock)$/;

/** The outermost list, table, code or formula that a position's line is in. */
function blockAt(state: EditorState, position: number): SyntaxNode | undefined {
  const line = state.doc.lineAt(position);
  let block = inFormula(state, line) ? nodeAt(state, endOf(line), -1, /^Paragraph$/) : undefined;
  let node: SyntaxNode | null | undefined = nodeAt(state, line.to, -1, /./);
  for (; node; node = node.parent)
    if (SOLID.test(node.name) || /List$/.test(node.name)) block = node;
  return block;
}

const BLOCK_PREFIX = /^((?:\s*> ?)*[ \t]*)(#{1,6} )?/;

const NOT_PROSE = "A table, a formula, code or a line of markup cannot hold a heading or a list.";

const underlineOf = (state: EditorState, line: Line) =>
  nodeAt(state, line.to, -1, /^SetextHeading/)?.getChild("HeaderMark");

const isUnderline = (state: EditorState, line: Line) =>
  (underlineOf(state, line)?.from ?? Infinity) < line.to;

/** Whether the line is one of several that a formula has. */
function inFormula(state: EditorState, line: Line): boolean {
  const node = nodeAt(state, endOf(line), -1, /^Maths$/);
  return node !== undefined && (node.from < line.from || node.to > line.to);
}

/** Whether the line opens something that a prefix would undo, or leave as an empty item. */
function isMarkup(state: EditorState, line: Line): boolean {
  const start = line.from + marginOf(line).length;
  const kinds = /^(HorizontalRule|LinkReference|FootnoteLabel|CommentBlock|Callout(Fence|Title))$/;
  return Boolean(nodeAt(state, start, 1, kinds)) || /^[\s>]*> *\[![a-z-]+\]/i.test(line.text);
}

/** Where the prefix of each selected line of prose goes, in place of a heading's or a task's box. */
function prefixes(state: EditorState): { line: Line; from: number; to: number }[] {
  const lines = selectedLines(state).filter(
    (line) =>
      !nodeAt(state, line.to, -1, SOLID) &&
      !inFormula(state, line) &&
      !isMarkup(state, line) &&
      !isWrap(state, line) &&
      !isUnderline(state, line),
  );
  return lines.map((line) => {
    const item = itemOn(state, line);
    const start = item?.words ?? line.from;
    const [all = "", lead = ""] = BLOCK_PREFIX.exec(state.sliceDoc(start, line.to)) ?? [];
    return { line, from: item?.box.from ?? start + lead.length, to: start + all.length };
  });
}

export const toggleHeading = (level: number) =>
  command((state) => {
    const found = prefixes(state);
    if (found.length === 0) return refusal(NOT_PROSE);
    const marks = `${"#".repeat(level)} `;
    const insert = found.every(({ from, to }) => state.sliceDoc(from, to) === marks) ? "" : marks;
    // A heading with marks before it is one line.
    const joins = selectedLines(state).flatMap((line) => {
      const breakBefore = (at: number) => endOf(state.doc.lineAt(state.doc.lineAt(at).from - 1));
      const underline = underlineOf(state, line);
      if (underline)
        return { from: breakBefore(underline.from), to: endOf(state.doc.lineAt(underline.from)) };
      if (!isWrap(state, line)) return [];
      return { from: breakBefore(line.from), to: line.from + marginOf(line).length, insert: " " };
    });
    return keepingCaret(state, [found.map(({ from, to }) => ({ from, to, insert })), joins]);
  });

function beginList(state: EditorState, marker: (index: number) => string): TransactionSpec {
  const found = prefixes(state).filter(({ line }) => !itemAt(state, line.to));
  const [first] = found;
  if (!first) return refusal(NOT_PROSE);
  const { line, from, to } = first;
  if (to < endOf(line)) {
    return keepingCaret(
      state,
      found.map(({ from, to }, i) => ({ from, to, insert: marker(i) })),
    );
  }
  // Next to a paragraph, an empty item would be read as its underline, or take in its words.
  const gap = (position: number) => {
    const beside = position >= 0 && position <= state.doc.length && state.doc.lineAt(position);
    const isProse = beside && /[^\s>]/.test(beside.text) && !itemAt(state, position);
    return isProse ? `\n${state.sliceDoc(line.from, from)}` : "";
  };
  const opening = gap(line.from - 1) + marker(0);
  return {
    changes: { from, to, insert: opening + gap(line.to + 1) },
    selection: { anchor: from + opening.length },
  };
}

const toggleList = (kind: list.ListKind, marker: (index: number) => string) =>
  command((state) => {
    const solid = nodeAt(state, state.doc.lineAt(state.selection.main.from).to, -1, SOLID);
    return (solid ? undefined : list.changeKind(kind)(state)) ?? beginList(state, marker);
  });

export const toggleBullets = toggleList("bullets", () => "- ");
export const toggleNumbers = toggleList("numbers", (index) => `${index + 1}. `);
export const toggleTasks = toggleList("tasks", () => "- [ ] ");

/** A list, a table or code goes into a quote as a whole. */
export const toggleQuote = command((state) => {
  const { from, to: end } = selectedSpan(state);
  const lines = linesBetween(
    state,
    blockAt(state, from)?.from ?? from,
    blockAt(state, end)?.to ?? end,
  );
  const marks = lines.map((line) => ({ line, size: /^> ?/.exec(line.text)?.[0].length ?? 0 }));
  const remove =
    marks.some(({ size }) => size) && marks.every(({ line, size }) => size || !line.text.trim());
  const changes = marks.map(({ line: { from, text }, size }) => {
    if (remove) return { from, to: from + size };
    return size ? [] : { from, insert: text.trim() || lines.length === 1 ? "> " : ">" };
  });
  return {
    ...keepingCaret(state, changes),
    annotations: tableAt(state, from) || tableAt(state, end) ? reshapes.of(true) : [],
  };
});

export const tickTask = command((state) => {
  const box = enclosing(state, /^Task$/)?.getChild("TaskMarker");
  if (!box) return undefined;
  const insert = state.sliceDoc(box.from, box.to) === "[ ]" ? "x" : " ";
  return { changes: { from: box.from + 1, to: box.to - 1, insert } };
});

export const insertTable = command((state) => {
  const { to } = state.selection.main;
  const line = state.doc.lineAt(blockAt(state, to)?.to ?? to);
  const above =
    line.length > 0
      ? 2
      : Number(/.\n$/.test(state.sliceDoc(Math.max(0, line.from - 2), line.from)));
  const below = /^\n./.test(state.sliceDoc(line.to, line.to + 2)) ? "\n" : "";
  const table = "| Column 1 | Column 2 | Column 3 |\n| --- | --- | --- |\n|  |  |  |";
  const anchor = line.to + above + "| ".length;
  return {
    changes: { from: line.to, insert: "\n".repeat(above) + table + below },
    selection: { anchor, head: anchor + "Column 1".length },
    annotations: reshapes.of(true),
  };
});

/** Enter on an empty quote line. Without a blank line, the next words would be part of the quote. */
const leaveQuote = command((state) => {
  const { empty, head } = state.selection.main;
  const { from, to, text, number } = state.doc.lineAt(head);
  if (!empty || head < to || text !== "> " || number === 1 || enclosing(state, /Code/))
    return undefined;
  const insert = state.doc.line(number - 1).length > 0 ? "\n" : "";
  return { changes: { from, to, insert }, selection: { anchor: from + insert.length } };
});

/** Enter keeps the rest of a footnote or a `!!!` callout in it, which takes an indent. */
const newNoteLine: Plan = (state) => {
  const { from, to } = state.selection.main;
  const note = nodeAt(
    state,
    from,
    -1,
    /^(Footnote|Callout|ListItem|Blockquote|Table)$|Code$|Block$/,
  );
  if (!note?.firstChild || !/^(Footnote|Callout)$/.test(note.name)) return undefined;
  if (from < note.firstChild.to || !/[^\s>]/.test(state.sliceDoc(to, Math.max(to, note.to))))
    return undefined;
  const line = state.doc.lineAt(from);
  const outer = state.sliceDoc(state.doc.lineAt(note.from).from, note.from).replace(/[^\s>]/g, " ");
  const isBlank = from <= line.from + marginOf(line).length;
  const start = isBlank ? line.from : from;
  const insert = `${isBlank ? outer.trimEnd() : ""}\n${outer}    `;
  const last = state.doc.lineAt(to);
  const words = Math.max(to, Math.min(last.from + marginOf(last).length, endOf(last)));
  const end = words + state.sliceDoc(words, last.to).search(/[^ \t]|$/);
  return {
    changes: { from: start, to: end, insert },
    selection: { anchor: start + insert.length },
    userEvent: "input",
  };
};

/** Shift+Enter. Without the two spaces, or in HTML the tag, readers would join the lines. */
const hardBreak: Plan = (state) => {
  const { from } = state.selection.main;
  const line = state.doc.lineAt(from);
  const margin = marginOf(line);
  const node = nodeAt(state, from, -1, /^(Paragraph|Maths|HTMLBlock)$/);
  const inHtml = node?.name === "HTMLBlock" && /^[^>]*</.test(state.sliceDoc(from, node.to));
  if (!(inHtml || node?.name === "Paragraph") || from <= line.from + margin.length)
    return undefined;
  return { ...state.replaceSelection(inHtml ? "<br>" : `  \n${margin}`), userEvent: "input" };
};

/** A hard break can be inside emphasis, but not against one of its markers. */
const outOfSpan: Plan = (state) => {
  const step = hardBreak(state) && betweenSpans(state);
  return step?.changes ? undefined : step;
};

const shiftCode = (direction: 1 | -1) =>
  command((state) => {
    if (!enclosing(state, /^FencedCode$/)) return undefined;
    const changes = selectedLines(state).map(({ from, text }) =>
      direction > 0
        ? { from, insert: text.startsWith("\t") ? "\t" : "  " }
        : { from, to: from + (/^(\t| {1,2})/.exec(text)?.[0].length ?? 0) },
    );
    return keepingCaret(state, changes);
  });

/** Outside links, lists and code these do nothing, so Tab moves the focus on as it does elsewhere. */
export const indent: Command = (view) => shiftCode(1)(view) || command(list.indentItems)(view);
export const outdent: Command = (view) => shiftCode(-1)(view) || command(list.outdentItems)(view);

/** Runs a step that readies the text for a key, and leaves the key to the commands after it. */
const first =
  (plan: Plan): Command =>
  (view) => {
    command(plan)(view);
    return false;
  };

const dropSelection: Plan = (state) => {
  const { empty, from } = state.selection.main;
  if (empty || !itemAt(state, from) || tableAt(state, from)) return undefined;
  return { ...state.replaceSelection(""), userEvent: "delete.selection" };
};

/** The keys that write markdown, in the live preview and in the source. */
export const writingKeys: Extension = [
  spans,
  // These come before the keys of a table.
  Prec.highest(
    keymap.of(["Enter", "Tab"].map((key) => ({ key, run: either(leaveAnchor, leaveLink) }))),
  ),
  Prec.high(
    keymap.of([
      ...[
        first(dropSelection),
        first(betweenSpans),
        command(newCodeLine),
        command(newFormulaLine),
        command(list.leaveItem),
        command(list.splitItem),
        command(newNoteLine),
        leaveQuote,
        insertNewlineContinueMarkupCommand({ nonTightLists: false }),
      ].map((run) => ({ key: "Enter", run })),
      ...[first(dropSelection), first(outOfSpan), command(list.breakItem), command(hardBreak)].map(
        (run) => ({ key: "Shift-Enter", run }),
      ),
      { key: "Backspace", run: command(list.liftItem) },
      { key: "Backspace", run: deleteMarkupBackward },
    ]),
  ),
];
