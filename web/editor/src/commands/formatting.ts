// Commands that write markdown.
import { syntaxTree } from "@codemirror/language";
import type { ChangeSpec, EditorState, Line, TransactionSpec } from "@codemirror/state";
import type { Command } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";

export function command(plan: (state: EditorState) => TransactionSpec | undefined): Command {
  return (view) => {
    const spec = view.state.readOnly ? undefined : plan(view.state);
    if (spec) view.dispatch({ ...spec, userEvent: "input.format", scrollIntoView: true });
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

/** The selection without its outer spaces, which markdown does not allow inside a marker. */
function wordsOf(state: EditorState): { from: number; to: number } {
  const { from, to, empty } = state.selection.main;
  const word = empty && state.wordAt(from);
  if (word && word.from < from && from < word.to) return word;
  const text = state.sliceDoc(from, to);
  const start = to - text.trimStart().length;
  return { from: start, to: start + text.trim().length };
}

function toggleInline(nodeName: RegExp, marker: string): Command {
  return command((state) => {
    const { empty, head } = state.selection.main;
    const node = enclosing(state, nodeName);
    if (node?.firstChild && node.lastChild) {
      // At the end of the words, the shortcut means "stop", not "undo".
      if (empty && head === node.lastChild.from) return { selection: { anchor: node.to } };
      return { changes: [node.firstChild, node.lastChild].map(({ from, to }) => ({ from, to })) };
    }
    const { from, to } = wordsOf(state);
    const size = marker.length;
    return {
      changes: [
        { from, insert: marker },
        { from: to, insert: marker },
      ],
      selection: empty ? { anchor: head + size } : { anchor: from + size, head: to + size },
    };
  });
}

export const toggleBold = toggleInline(/^StrongEmphasis$/, "**");
export const toggleItalic = toggleInline(/^Emphasis$/, "*");
export const toggleStrike = toggleInline(/^Strikethrough$/, "~~");
export const toggleCode = toggleInline(/^InlineCode$/, "`");

export const insertLink = command((state) => {
  const url = enclosing(state, /^Link$/)?.getChild("URL");
  if (url) return { selection: { anchor: url.from, head: url.to } };
  const { from, to } = wordsOf(state);
  const isAddress = /^https?:\/\/\S+$/.test(state.sliceDoc(from, to));
  return {
    changes: [
      { from, insert: isAddress ? "[](" : "[" },
      { from: to, insert: isAddress ? ")" : "]()" },
    ],
    selection: { anchor: isAddress || from === to ? from + 1 : to + 3 },
  };
});

function selectedLines(state: EditorState): Line[] {
  const { from, to, empty } = state.selection.main;
  const first = state.doc.lineAt(from).number;
  const last = state.doc.lineAt(empty ? to : to - 1).number;
  const lines = Array.from({ length: last - first + 1 }, (_, i) => state.doc.line(first + i));
  return lines.length > 1 ? lines.filter((line) => line.text.trim()) : lines;
}

function keepingCaret(state: EditorState, specs: ChangeSpec): TransactionSpec {
  const changes = state.changes(specs);
  return { changes, selection: state.selection.map(changes, 1) };
}

const BLOCK_PREFIX = /^((?:\s*> ?)*\s*)(#{1,6} |[-*+] \[[ xX]\] |[-*+] |\d+[.)] )?/;
const QUOTE_PREFIX = /^()(> ?)?/;

/** Gives each selected line the prefix, or takes it away if they all have it. */
function togglePrefix(pattern: RegExp, has: RegExp, make: (index: number) => string): Command {
  return command((state) => {
    const found = selectedLines(state).map((line) => {
      const [, lead = "", prefix = ""] = pattern.exec(line.text) ?? [];
      return { from: line.from + lead.length, prefix };
    });
    const remove = found.every(({ prefix }) => has.test(prefix));
    return keepingCaret(
      state,
      found.map(({ from, prefix }, i) => ({
        from,
        to: from + prefix.length,
        insert: remove ? "" : make(i),
      })),
    );
  });
}

export const toggleHeading = (level: number) =>
  togglePrefix(BLOCK_PREFIX, new RegExp(`^#{${level}} `), () => `${"#".repeat(level)} `);
export const toggleBullets = togglePrefix(BLOCK_PREFIX, /^[-*+] $/, () => "- ");
export const toggleNumbers = togglePrefix(BLOCK_PREFIX, /^\d/, (index) => `${index + 1}. `);
export const toggleTasks = togglePrefix(BLOCK_PREFIX, /\[/, () => "- [ ] ");
export const toggleQuote = togglePrefix(QUOTE_PREFIX, />/, () => "> ");

export const tickTask = command((state) => {
  const box = enclosing(state, /^Task$/)?.getChild("TaskMarker");
  if (!box) return undefined;
  const insert = state.sliceDoc(box.from, box.to) === "[ ]" ? "x" : " ";
  return { changes: { from: box.from + 1, to: box.to - 1, insert } };
});

export const insertTable = command((state) => {
  const line = state.doc.lineAt(state.selection.main.to);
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
  };
});

/** Enter on an empty item or quote line. Without a blank line, the next words would be part of it. */
export const leaveBlock = command((state) => {
  const { empty, head } = state.selection.main;
  const { from, to, text, number } = state.doc.lineAt(head);
  const bare = /^(>|[-*+]( \[ \])?|\d+[.)]) $/.test(text);
  if (!empty || head < to || !bare || number === 1 || enclosing(state, /Code/)) return undefined;
  const insert = state.doc.line(number - 1).length > 0 ? "\n" : "";
  return { changes: { from, to, insert }, selection: { anchor: from + insert.length } };
});

/** How far an item's text is from its marker's start: the indentation that nests under it. */
function markerWidth(item: SyntaxNode | null | undefined): number {
  const mark = item?.getChild("ListMark");
  return mark ? mark.to - mark.from + 1 : 0;
}

/** Outside lists and code these do nothing, so Tab moves the focus on as it does elsewhere. */
function shiftItems(direction: 1 | -1): Command {
  return command((state) => {
    const lines = selectedLines(state);
    const [first] = lines;
    const lead = (line: Line) => BLOCK_PREFIX.exec(line.text)?.[1] ?? "";
    let item = first && syntaxTree(state).resolveInner(first.from + lead(first).length, 1);
    while (item && item.name !== "ListItem") item = item.parent ?? undefined;
    if (!item) return undefined;
    const width = markerWidth(direction > 0 ? item.prevSibling : item.parent?.parent);
    const changes = lines.map((line) => {
      const at = line.from + lead(line).length;
      if (direction > 0) return { from: at, insert: " ".repeat(width) };
      const indent = lead(line).endsWith("\t")
        ? 1
        : lead(line).length - lead(line).trimEnd().length;
      return { from: at - Math.min(width, indent), to: at };
    });
    // A nested numbered list must start at 1, or it reads as more of the paragraph above.
    const mark = item.getChild("ListMark");
    const opensList = direction > 0 && width > 0 && !item.prevSibling?.getChild("OrderedList");
    const restart = opensList && mark && item.parent?.name === "OrderedList";
    const number = restart ? { from: mark.from, to: mark.to - 1, insert: "1" } : [];
    return keepingCaret(state, [changes, number]);
  });
}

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

export const indent: Command = (view) => shiftCode(1)(view) || shiftItems(1)(view);
export const outdent: Command = (view) => shiftCode(-1)(view) || shiftItems(-1)(view);
