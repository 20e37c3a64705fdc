// Markup that comes in two halves, such as a link's brackets, code's fences or an element's tags.
// A selection may take in one half unseen. An edit then leaves both or neither, and a copy has both.
import { syntaxTree } from "@codemirror/language";
import { EditorState, type Extension, Facet, Prec, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { IterMode, type SyntaxNode } from "@lezer/common";
import { BLOCKS, elementsOf, type HtmlBlock } from "../markdown/elements";
import { htmlOf } from "../markdown/shown";
import type { Range } from "../text/anchors";
import { draftsAt } from "../text/draft";
import { cellAt } from "./grid";
import { clamp, covers, type Edit, editsOf, instead, isLocalEdit, nodeAt, overlap } from "./plans";

/** The bodies of closed folds. One is deleted only with all of its element. */
export const folded = Facet.define<Range[], Range[]>({ combine: (lists) => lists.flat() });

interface Pair {
  /** Emphasis allows no space inside its halves. An element of a block stays when it is emptied. */
  kind: "emphasis" | "span" | "fence" | "block";
  open: Range;
  close: Range;
  /** Of a cell, its row. It goes only with that. */
  row?: Range;
}

const textOf = (state: EditorState, { from, to }: Range) => state.sliceDoc(from, to);
const isInline = ({ kind }: Pair) => kind === "emphasis" || kind === "span";
const wholeOf = ({ open, close }: Pair) => ({ from: open.from, to: close.to });

const REACH = 200;

/** With the line breaks and margins beside it, which a block's half needs. */
function padded(state: EditorState, { from, to }: Range): Range {
  const before = state.sliceDoc(Math.max(0, from - REACH), from);
  const lead = /\r?\n[\s>]*(?:(?:[-*+]|\d+[.)]) +)*$/.exec(before)?.[0] ?? "";
  const tail = /^[ \t]*\r?\n[\s>]*/.exec(state.sliceDoc(to, to + REACH))?.[0] ?? "";
  return { from: from - lead.length, to: to + tail.length };
}

function pairOf(state: EditorState, node: SyntaxNode): Pair | undefined {
  const { name, from, to } = node;
  const marks = ["EmphasisMark", "StrikethroughMark", "CodeMark", "LinkMark"];
  const [first, second] = marks.flatMap((mark) => node.getChildren(mark));
  if (name === "FrontMatter" || (name === "FencedCode" && second)) {
    const open = { from, to: state.doc.lineAt(from).to };
    return { kind: "fence", open, close: { from: second?.from ?? state.doc.lineAt(to).from, to } };
  }
  // Brackets alone are often no link, and then they show.
  if (!first || !second || name === "Image" || (name === "Link" && second.to === to)) return;
  const kind = /Emphasis|Strikethrough/.test(name) ? "emphasis" : "span";
  return { kind, open: { from, to: first.to }, close: { from: second.from, to } };
}

function htmlPairs(state: EditorState): Pair[] {
  const blocks: HtmlBlock[] = [];
  const read = (from: number, to: number) => state.sliceDoc(from, to);
  syntaxTree(state).iterate({
    mode: IterMode.IgnoreMounts,
    enter({ name, from, to, node }) {
      if (name === "HTMLBlock" || name === "HTMLTag")
        blocks.push({ from, to, html: htmlOf(node, read), limit: state.doc.length });
    },
  });
  return elementsOf(blocks).elements.flatMap(({ name, opener, closer, parent }) => {
    if (!closer) return [];
    const row = /^t[dh]$/.test(name) ? parent : undefined;
    return { kind: BLOCKS.has(name) ? "block" : "span", open: opener, close: closer, row };
  });
}

/** Those of which the selection has one half, or that it would take out of their row. */
function pairsCut(state: EditorState): Pair[] {
  const { main } = state.selection;
  const pairs = /[<>]/.test(textOf(state, main)) ? htmlPairs(state) : [];
  for (const end of [main.from, main.to]) {
    let node: SyntaxNode | null | undefined = nodeAt(state, end, 1, /./);
    for (; node; node = node.parent) {
      const pair = pairOf(state, node);
      if (pair && !pairs.some(({ open }) => open.from === pair.open.from)) pairs.push(pair);
    }
  }
  const cut = pairs.filter(
    (pair) =>
      (overlap(main, pair.open) || overlap(main, pair.close)) &&
      !covers(main, pair.row ?? wholeOf(pair)),
  );
  // Markup that is selected with no words can be seen, and is meant.
  const halves = cut.flatMap(({ open, close }) => [open, close]);
  const hasWords = without(main, halves).some((part) => textOf(state, part).trim());
  return hasWords ? cut.sort((a, b) => a.open.from - b.open.from) : [];
}

/** The parts of a range between the kept ones. The first is at its start, even if it is empty. */
function without(range: Range, kept: Range[]): Range[] {
  const parts: Range[] = [];
  let { from } = range;
  for (const one of kept.filter((it) => overlap(it, range)).sort((a, b) => a.from - b.from)) {
    if (one.from > from || parts.length === 0) parts.push({ from, to: Math.max(from, one.from) });
    from = clamp(one.to, { from, to: range.to });
  }
  return [...parts, { from, to: range.to }];
}

const halvesOf = (state: EditorState, pair: Pair) =>
  [pair.open, pair.close].map((half) => (isInline(pair) ? half : padded(state, half))) as [
    Range,
    Range,
  ];

/** Where two halves come to meet, their line breaks would add up to a blank line, which ends HTML. */
function withSingleGaps(state: EditorState, halves: Range[]): Range[] {
  const sorted = halves.map(({ from, to }) => ({ from, to })).sort((a, b) => a.from - b.from);
  for (const [i, next] of sorted.entries()) {
    const last = sorted[i - 1];
    if (!last || last.to > next.from) continue;
    const [tail = ""] = /\r?\n[\s>]*$/.exec(textOf(state, last)) ?? [];
    const [lead = ""] = /^\r?\n[\s>]*/.exec(textOf(state, next)) ?? [];
    if (tail.split("\n").length > lead.split("\n").length) next.from += lead.length;
    else last.to -= tail.length;
  }
  return sorted;
}

/** The edits that stand for one. The caret goes after the first. */
function sparing(state: EditorState, edit: Edit, cut: Pair[]): [Edit, ...Edit[]] {
  const range = { from: edit.from, to: edit.to };
  let pairs: Pair[] = [];
  for (const pair of cut.toReversed()) {
    const [open, close] = halvesOf(state, pair);
    const emptied = pair.kind !== "block" && range.from <= open.to && range.to >= close.from;
    if (!emptied) pairs.push(pair);
    else {
      range.from = Math.min(range.from, pair.open.from);
      range.to = Math.max(range.to, pair.close.to);
    }
  }
  const ending = () => pairs.filter((pair) => isInline(pair) && pair.open.from < range.from);
  const starting = () => pairs.filter((pair) => isInline(pair) && pair.close.to > range.to);
  const markupOf = (list: Pair[]) =>
    String(list.map(({ open, close }) => textOf(state, open) + textOf(state, close)));
  // The end of one and the start of the next would run together, unless a border stays between.
  const meet = cellAt(state, edit.from)?.cell.from === cellAt(state, edit.to)?.cell.from;
  if (meet && pairs.every(isInline) && markupOf(ending()) === markupOf(starting())) pairs = [];

  const folds = state.facet(folded).filter(({ to }) => pairs.some(({ close }) => close.to === to));
  const halves = pairs.flatMap((pair) => halvesOf(state, pair)).filter((it) => overlap(it, range));
  const kept = [...withSingleGaps(state, halves), ...folds];
  const parts = without(range, kept).map((part) => ({ ...part, insert: "" }));
  const [first, last] = [parts[0], parts.at(-1)] as [Edit, Edit];
  let { insert } = edit;
  const isWords = /^[^\n]*\S$/.test(insert);
  let spaces = "";
  if (!isWords && ending().some(({ kind }) => kind === "emphasis")) {
    spaces = /\s*$/.exec(state.sliceDoc(Math.max(0, first.from - REACH), first.from))?.[0] ?? "";
    first.from -= spaces.length;
  }
  const closed = Math.max(range.from, ...ending().map(({ close }) => close.to));
  const outside = spaces || (insert && !isWords);
  const place = (outside && parts.find(({ to }) => to >= closed)) || first;
  insert = spaces + insert;
  const moved: Edit[] = [];
  if (starting().some(({ kind }) => kind === "emphasis")) {
    const lead = /^\s*/.exec(state.sliceDoc(last.to, last.to + REACH))?.[0] ?? "";
    const from = Math.min(...starting().map(({ open }) => open.from));
    last.to += lead.length;
    moved.push({ from, to: from, insert: lead });
  }
  return [{ ...place, insert }, ...parts.filter((part) => part !== place), ...moved];
}

const REPLACES = ["input.type", "input.paste", "delete", "move.drop"];

function keepPairs(tr: Transaction) {
  const state = tr.startState;
  const { main } = state.selection;
  if (main.empty || !isLocalEdit(tr) || draftsAt(state, main).length > 0) return tr;
  const isEnter = tr.annotation(Transaction.userEvent) === "input";
  if (!isEnter && !REPLACES.some((name) => tr.isUserEvent(name))) return tr;
  const edits = editsOf(tr.changes);
  const edit = edits.find((one) => overlap(one, main));
  const cut = edit ? pairsCut(state) : [];
  if (!edit || cut.length === 0) return tr;
  const others = edits.filter((one) => one !== edit);
  const [typed, ...rest] = sparing(state, edit, cut);
  const changes = state.changes([typed, rest, others]);
  const { from, insert } = (tr.isUserEvent("move") && others[0]) || typed;
  const before = state.changes([typed, ...rest, ...others].filter((one) => one.from < from));
  const anchor = from + before.newLength - before.length + insert.length;
  return instead(tr, { changes, selection: { anchor } });
}

function completed(text: string, state: EditorState): string {
  const { main } = state.selection;
  if (main.empty || text !== textOf(state, main)) return text;
  let whole = text;
  for (const pair of pairsCut(state).toReversed()) {
    const { kind, open, close } = pair;
    const gap = kind === "fence" ? "\n" : "";
    const [before, after] = [
      state.sliceDoc(open.from, clamp(main.from, open)),
      state.sliceDoc(clamp(main.to, close), close.to),
    ];
    const [lead, tail] = kind === "emphasis" ? [/^\s*/, /\s*$/] : [/^/, /$/];
    if (before)
      whole = whole.replace(lead, (space) => space + before + (main.from > open.to ? gap : ""));
    if (after)
      whole = whole.replace(tail, (space) => (main.to < close.from ? gap : "") + after + space);
  }
  return whole;
}

export const pairGuard: Extension = [
  EditorState.transactionFilter.of(keepPairs),
  // Pasting knows this page's own text by what the filters before its own made of it.
  Prec.high(EditorView.clipboardOutputFilter.of(completed)),
];
