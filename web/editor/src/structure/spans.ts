// Bold, italic, strikethrough, code and links, written so that markdown reads them as such.
import { syntaxTree } from "@codemirror/language";
import {
  type ChangeSet,
  type ChangeSpec,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { escaped } from "../lib/escape";
import { labelsIn, targetOf } from "../markdown/labels";
import { calloutOf, givenId, headingLevel } from "../markdown/shown";
import type { Range } from "../text/anchors";
import { unshared } from "../text/draft";
import { cellAt, marginOf } from "./grid";
import { labelsOnFormatting } from "./labels";
import {
  closest,
  editsOf,
  instead,
  isLocalEdit,
  nodeAt,
  type Plan,
  refusal,
  suggests,
  trial,
} from "./plans";
import { asTags, EMPHASIS, meetsLetter, tagsAround, tagsFor } from "./unspaced";

const HOLDS_WORDS = /^(Paragraph|Task|TableCell|(ATX|Setext)Heading\d)$/;
const NO_MARKUP = /Code$|^CodeBlock$|^FrontMatter$|^HTMLBlock$|Math/;

export function trimmed(state: EditorState, { from, to }: Range): Range {
  const text = state.sliceDoc(from, to);
  const start = to - text.trimStart().length;
  return { from: start, to: start + text.trim().length };
}

/** The node of that kind around a whole range. */
export function around(
  state: EditorState,
  { from, to }: Range,
  name: RegExp,
): SyntaxNode | undefined {
  return ([1, -1] as const)
    .map((side) => nodeAt(state, from, side, name))
    .find((node) => node && node.to >= to);
}

/** Widens a range until it cuts no link, code or other emphasis in two. */
function uncut(parent: SyntaxNode, range: Range): Range {
  let { from, to } = range;
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node.to <= range.from || node.from >= range.to) continue;
    const [open, close] =
      node.name === "Link" ? node.getChildren("LinkMark") : [node.firstChild, node.lastChild];
    const nests = node.name === "Link" || EMPHASIS.test(node.name);
    if (nests && open && close && open.to <= from && close.from >= to) return uncut(node, range);
    [from, to] = [Math.min(from, node.from), Math.max(to, node.to)];
  }
  return { from, to };
}

/** A block without its marks. A callout's first paragraph is its title and then its body. */
function wordsOf(state: EditorState, node: SyntaxNode): Range[] {
  const read = (from: number, to: number) => state.sliceDoc(from, to);
  const [name] = (node.parent?.name === "Blockquote" && calloutOf(node.parent, read)?.marks) || [];
  if (name?.from === node.from) {
    const { to } = state.doc.lineAt(name.to);
    const body = to < node.to ? to + 1 + marginOf(state.doc.lineAt(to + 1)).length : node.to;
    return [
      { from: name.to, to },
      { from: body, to: node.to },
    ];
  }
  const marks = [...node.getChildren("HeaderMark"), ...node.getChildren("TaskMarker")];
  const id = headingLevel(node.name) ? givenId(node, read) : undefined;
  const from = marks.find((mark) => mark.from === node.from)?.to ?? node.from;
  return [{ from, to: (id ?? marks.find((mark) => mark.from > node.from))?.from ?? node.to }];
}

/** The words of the selection in each block or cell, as no marker can reach from one to the next. */
function stretches(state: EditorState): Range[] {
  const { main } = state.selection;
  const word = main.empty && state.wordAt(main.head);
  const { from, to } = word && word.from < main.head && main.head < word.to ? word : main;
  const found: Range[] = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter({ node }) {
      if (!HOLDS_WORDS.test(node.name)) return !NO_MARKUP.test(node.name);
      for (const part of wordsOf(state, node)) {
        let start = Math.max(from, part.from);
        const takeUpTo = (end: number) => {
          const words = trimmed(state, {
            from: start,
            to: Math.max(Math.min(to, part.to, end), start),
          });
          if (words.from < words.to) found.push(uncut(node, words));
        };
        // With a marker on its line, displayed maths would no longer be a block.
        for (const maths of node.getChildren("Maths")) {
          const line = state.doc.lineAt(maths.from);
          if (!/^[\s>\d.*+-]*\$\$$/.test(state.sliceDoc(line.from, maths.from + 2))) continue;
          takeUpTo(line.from);
          start = Math.max(start, maths.to + state.sliceDoc(maths.to, node.to).search(/[^\s>]|$/));
        }
        takeUpTo(to);
      }
      return false;
    },
  });
  return found;
}

const marksOf = ({ firstChild, lastChild }: SyntaxNode): Range[] =>
  [firstChild, lastChild].flatMap((mark) => (mark ? { from: mark.from, to: mark.to } : []));

/** The markers of the spans of a kind within a range, which one span around it all replaces. */
function marksWithin(state: EditorState, range: Range, name: RegExp): Range[] {
  const marks: Range[] = [];
  syntaxTree(state).iterate({
    ...range,
    enter({ node }) {
      if (name.test(node.name) && node.from >= range.from && node.to <= range.to)
        marks.push(...marksOf(node));
    },
  });
  return marks;
}

function wrapped(state: EditorState, range: Range, name: RegExp, marker: string): ChangeSpec {
  const inner = marksWithin(state, range, name);
  let [open, close] = [marker, marker];
  if (marker === "`" && inner.length === 0) {
    const runs = state.sliceDoc(range.from, range.to).match(/`+/g) ?? [];
    const ticks = marker.repeat(Math.max(0, ...runs.map(({ length }) => length)) + 1);
    if (runs.length) [open, close] = [`${ticks} `, ` ${ticks}`];
  }
  return [{ from: range.from, insert: open }, inner, { from: range.to, insert: close }];
}

/** The markers around the caret. While words are typed between them, they need not parse. */
interface Pair {
  open: Range;
  close: Range;
}

const opened = StateEffect.define<Pair>();

/** The markers that end right after a position, with those that they close. */
function pairAt(state: EditorState, position: number): Pair | undefined {
  if (!/[*_~]/.test(state.sliceDoc(position, position + 1))) return undefined;
  let pair: Pair | undefined;
  let node = nodeAt(state, position, 1, EMPHASIS);
  for (; node; node = closest(node.parent, EMPHASIS)) {
    const [open, close] = marksOf(node);
    if (!open || close?.from !== (pair?.close.to ?? position)) break;
    if (pair && open.to !== pair.open.from) break;
    pair = { open: { ...open, to: pair?.open.to ?? open.to }, close: { ...close, from: position } };
  }
  return pair;
}

/** The markers that an edit comes up against from the inside. */
function pairBeside(state: EditorState, { from, to }: Range): Pair | undefined {
  const opens = from > 0 && /[*_~]/.test(state.sliceDoc(from - 1, from));
  const node = opens ? nodeAt(state, from, -1, EMPHASIS) : undefined;
  const close = node?.firstChild?.to === from ? node.lastChild : undefined;
  return pairAt(state, close && close.from >= to ? close.from : to);
}

/** The pair after some changes, unless they touch a marker. */
function mapped(pair: Pair, changes: ChangeSet): Pair | undefined {
  const [open, close] = [pair.open, pair.close].map(({ from, to }) => {
    const now = { from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) };
    return now.to - now.from === to - from ? now : undefined;
  });
  return open && close && { open, close };
}

const typedIn = StateField.define<Pair | undefined>({
  create: () => undefined,
  update(before, tr) {
    for (const effect of tr.effects) if (effect.is(opened)) return effect.value;
    const { startState, changes } = tr;
    const keyed = tr.isUserEvent("input") || tr.isUserEvent("delete");
    const [edit] = keyed ? editsOf(changes) : [];
    const known =
      before ??
      (edit && (pairAt(startState, startState.selection.main.to) ?? pairBeside(startState, edit)));
    const pair = known && mapped(known, changes);
    const { from, to } = tr.newSelection.main;
    return pair && from >= pair.open.to && to <= pair.close.from ? pair : undefined;
  },
});

/** Markers with a space inside them are no markers, and markers around nothing are a rule or a fence. */
function tidied(state: EditorState, { open, close }: Pair): ChangeSpec {
  const words = trimmed(state, { from: open.to, to: close.from });
  if (words.from === words.to) return [open, close];
  return [
    { from: open.from, insert: state.sliceDoc(open.to, words.from) },
    { from: open.to, to: words.from },
    { from: words.to, to: close.from },
    { from: close.to, insert: state.sliceDoc(words.to, close.from) },
  ];
}

function needsTags(state: EditorState, { open, close }: Pair): boolean {
  const whole = { from: open.from, to: close.to };
  const isEmphasis = /^[*_~]+$/.test(state.sliceDoc(open.from, open.to));
  return isEmphasis && meetsLetter(state, whole) && !around(state, whole, EMPHASIS);
}

const tidyOnLeaving = EditorState.transactionFilter.of((tr) => {
  const state = tr.startState;
  const pair = state.field(typedIn);
  if (!pair || !tr.selection || tr.docChanged || tr.annotation(unshared)) return tr;
  const { from, to } = tr.selection.main;
  if (from >= pair.open.to && to <= pair.close.from) return tr;
  let changes = state.changes(tidied(state, pair));
  if (changes.empty && needsTags(state, pair))
    changes = state.changes(asTags(state, pair.open, pair.close));
  if (changes.empty) return tr;
  return { changes, selection: tr.selection.map(changes, 1), userEvent: "input.format" };
});

export const tidyOnReplacing = EditorState.transactionFilter.of((tr) => {
  const state = tr.startState;
  if (!isLocalEdit(tr) || !tr.isUserEvent("input.replace") || state.facet(suggests)) return tr;
  const pairs = new Map<number, Pair>();
  for (const edit of editsOf(tr.changes)) {
    const known = /^\S(.*\S)?$/.test(edit.insert) ? undefined : pairBeside(state, edit);
    const pair = known && mapped(known, tr.changes);
    if (pair) pairs.set(pair.open.from, pair);
  }
  if (pairs.size === 0) return tr;
  const changes = [...pairs.values()].map((pair) => tidied(tr.state, pair));
  return [tr, { changes, sequential: true }];
});

/** The markers go with the last of their words. */
const tidyOnDeleting = EditorState.transactionFilter.of((tr) => {
  if (!isLocalEdit(tr) || !tr.isUserEvent("delete") || tr.startState.facet(suggests)) return tr;
  const [edit, other] = editsOf(tr.changes);
  const pair = edit && !other && (tr.startState.field(typedIn) ?? pairAt(tr.startState, edit.to));
  if (!pair || pair.open.to !== edit.from || pair.close.from !== edit.to) return tr;
  const { from } = pair.open;
  return instead(tr, { changes: { from, to: pair.close.to }, selection: { anchor: from } });
});

export const spans: Extension = [typedIn, tidyOnLeaving, tidyOnDeleting, labelsOnFormatting];

/** Markers for the words about to be typed, or the way out of those that the caret ends. */
function atCaret(state: EditorState, name: RegExp, marker: string): TransactionSpec | undefined {
  const { head } = state.selection.main;
  const typing = state.field(typedIn, false);
  const pair = typing?.close.from === head ? typing : pairAt(state, head);
  const closing = pair ? state.sliceDoc(pair.close.from, pair.close.to).replaceAll("_", "*") : "";
  const stars = closing.split("*").length - 1;
  const has = marker === "*" ? stars % 2 === 1 : closing.includes(marker);
  // At the end of the words, the shortcut means "stop", not "undo".
  if (pair && has) return { selection: { anchor: pair.close.to } };
  const node = around(state, state.selection.main, name);
  if (node && head === node.lastChild?.from) return { selection: { anchor: node.to } };
  if (node) return { changes: marksOf(node) };
  const unused = { from: Math.max(0, head - marker.length), to: head + marker.length };
  const alone = ![unused.from - 1, unused.to].some(
    (at) => at >= 0 && state.sliceDoc(at, at + 1) === marker[0],
  );
  if (alone && state.sliceDoc(unused.from, unused.to) === marker + marker)
    return { changes: unused };
  if (stretches(state).length > 0) return undefined;
  const place = cellAt(state, head)?.cell.words;
  const from = place && head < place.from ? place.from : head;
  const at = from + marker.length;
  if (marker === "~~" && nodeAt(trial(state, { from, insert: "~~~~" }), at, 1, /^FencedCode$/)) {
    return refusal("At the start of a line, type the words first and then strike them.");
  }
  const outer = pair && pair.open.to === head ? pair : { open: { from }, close: { to: from } };
  return {
    changes: { from, insert: marker + marker },
    selection: { anchor: at },
    effects: opened.of({
      open: { from: outer.open.from, to: at },
      close: { from: at, to: outer.close.to + 2 * marker.length },
    }),
  };
}

export const NOT_HERE = "Markdown has no way to format that.";

/** Takes a span off a range, and leaves it on the words to either side, less a `gap` next to those. */
function lifted(state: EditorState, range: Range, node: SyntaxNode, gap: RegExp) {
  const [open, close] = marksOf(node) as [Range, Range];
  let { from, to } = range;
  // A link or other emphasis is not cut.
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.from < to && child.to > from)
      [from, to] = [Math.min(from, child.from), Math.max(to, child.to)];
  while (from > open.to && gap.test(state.sliceDoc(from - 1, from))) from--;
  while (to < close.from && gap.test(state.sliceDoc(to, to + 1))) to++;
  const insert = state.sliceDoc(open.from, open.to);
  const [before, after] = [from > open.to, to < close.from];
  return {
    changes: [before ? { from, insert } : open, after ? { from: to, insert } : close],
    kept: [
      before ? { from: open.to, to: from } : [],
      after ? { from: to, to: close.from } : [],
    ].flat(),
  };
}

function unwrapped(state: EditorState, ranges: Range[], name: RegExp): TransactionSpec {
  for (const gap of [/\s/, /[\s,.;:!?–—-]/]) {
    const each = ranges.map((range) =>
      lifted(state, range, around(state, range, name) as SyntaxNode, gap),
    );
    const changes = state.changes(each.map((one) => one.changes));
    const after = trial(state, changes);
    const holds = ({ from, to }: Range) => {
      const words = { from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) };
      const node = around(after, words, name);
      return node?.firstChild?.to === words.from && node.lastChild?.from === words.to;
    };
    if (each.every(({ kept }) => kept.every(holds))) return { changes };
  }
  return refusal(NOT_HERE);
}

/** The span of a kind that fills a range, within other emphasis that does. Or else the range. */
function innermost(state: EditorState, range: Range, name: RegExp): Range {
  for (let { from, to } = range; ; ) {
    const node = nodeAt(state, from, 1, EMPHASIS);
    const [open, close] = node?.from === from && node.to === to ? marksOf(node) : [];
    if (!node || !open || !close) return range;
    if (name.test(node.name)) return { from, to };
    [from, to] = [open.to, close.from];
  }
}

export function toggleSpan(name: RegExp, marker: string): Plan {
  return (state) => {
    const { main } = state.selection;
    const literal = around(state, main, NO_MARKUP);
    const inside = literal && main.from > literal.from && main.from < literal.to;
    const typing = state.field(typedIn, false);
    if (inside && main.empty && !typing && !name.test(literal.name)) return refusal(NOT_HERE);
    const spec = main.empty && atCaret(state, name, marker);
    if (spec) return spec;
    const ranges = stretches(state).map((range) => innermost(state, range, name));
    if (ranges.length === 0) return refusal(NOT_HERE);
    const tags = ranges.map((range) => tagsAround(state, range, marker));
    const marked = ranges.filter((_, i) => !tags[i]);
    const plain = marked.filter((range) => !around(state, range, name));
    if (plain.length === 0) {
      const { changes, effects } = unwrapped(state, marked, name);
      return changes ? { changes: [changes, tags.flatMap((pair) => pair ?? [])] } : { effects };
    }
    const unread = (each: Range[]) => {
      const changes = state.changes(each.map((range) => wrapped(state, range, name, marker)));
      const after = trial(state, changes);
      return each.filter(({ from, to }) => {
        const span = { from: changes.mapPos(from, -1), to: changes.mapPos(to, 1) };
        const within = { from: span.from + marker.length, to: span.to - marker.length };
        const node = around(after, within, name);
        return (
          !node ||
          /^[*~]/.test(after.sliceDoc(node.to, span.to).replace(/[*~]+$/, "")) ||
          node.from < span.from
        );
      });
    };
    // Between a letter and punctuation a marker is not read as one. Where words have no spaces,
    // tags are used, and elsewhere the whole word is tried next.
    const tagged = marker === "`" ? [] : unread(plain).filter((range) => meetsLetter(state, range));
    const rest = plain.filter((range) => !tagged.includes(range));
    const [opener, closer] = tagsFor(marker);
    for (const each of [rest, rest.map((range) => wholeWords(state, range))]) {
      if (unread(each).length > 0) continue;
      const changes = state.changes([
        each.map((range) => wrapped(state, range, name, marker)),
        tagged.map((range) => [
          { from: range.from, insert: opener },
          marksWithin(state, range, name),
          { from: range.to, insert: closer },
        ]),
      ]);
      const all = [...each, ...tagged].sort((a, b) => a.from - b.from);
      const [first, last] = [all[0], all.at(-1)] as [Range, Range];
      const [anchor, head] = [
        changes.mapPos(first.from, -1) + (tagged.includes(first) ? opener : marker).length,
        changes.mapPos(last.to, 1) - (tagged.includes(last) ? closer : marker).length,
      ];
      return { changes, selection: main.empty ? state.selection.map(changes) : { anchor, head } };
    }
    return refusal(NOT_HERE);
  };
}

function wholeWords(state: EditorState, range: Range): Range {
  const block = around(state, range, HOLDS_WORDS);
  const [from, to] = [
    state.wordAt(range.from)?.from ?? range.from,
    state.wordAt(range.to)?.to ?? range.to,
  ];
  return block ? uncut(block, { from, to }) : range;
}

/** Brackets that the parser takes for a link are one only if they have an address. */
function isLink(state: EditorState, node: SyntaxNode): boolean {
  const read = (from: number, to: number) => state.sliceDoc(from, to);
  const labels = () => labelsIn(syntaxTree(state), read);
  return node.name === "Link" && targetOf(node, read, labels) !== undefined;
}

/** The escapes that a link's words need for their loose brackets. Undefined if they hold a link. */
function escapedBrackets(state: EditorState, { from, to }: Range) {
  let text = state.sliceDoc(from, to);
  let nests = false;
  syntaxTree(state).iterate({
    from,
    to,
    enter({ node, name }) {
      if (node.from < from || node.to > to) return;
      nests ||= name === "FootnoteRef" || isLink(state, node);
      if (/^(InlineCode|Maths|Image|HTMLTag|Escape)$/.test(name))
        text = text.slice(0, node.from - from).padEnd(node.to - from) + text.slice(node.to - from);
    },
  });
  if (nests) return undefined;
  return [...text.matchAll(/[[\]]/g)].map(({ index }) => ({ from: from + index, insert: "\\" }));
}

/** A link that starts right after an exclamation mark would be read as an image. */
export const escapedBang = (state: EditorState, from: number) =>
  /(?<!\\)(\\\\)*!$/.test(state.sliceDoc(Math.max(0, from - 40), from))
    ? [{ from: from - 1, insert: "\\" }]
    : [];

export const NESTED = "A link cannot hold another link or a footnote.";
/** The address of an `<a>` that is still open at the end. */
const OPEN_ANCHOR = /<a\s[^<>]*?href=("[^"]*"|'[^']*'|[^\s>]+)(?!.*<\/a>)/dis;

/** Gives the selected words a pasted address. Undefined if they cannot be one link's words. */
export function linkTo(
  state: EditorState,
  address: string,
  inHtml?: boolean,
): TransactionSpec | undefined {
  const { main } = state.selection;
  const [words, more] = inHtml ? [trimmed(state, main)] : stretches(state);
  if (!words || more || (!inHtml && around(state, main, NO_MARKUP))) return undefined;
  const { from, to } = words;
  const text = state.sliceDoc(from, to);
  if (inHtml && /[<>]/.test(text)) return undefined;
  const isAddress = /^<?(https?:\/\/|www\.)\S+$/.test(text);
  const shown = isAddress ? { from, to, insert: address } : [];
  const full = address.replace(/^www\./, "https://www.");
  const quoted = `"${escaped(full)}"`;
  const start = around(state, words, /^HTMLBlock$/)?.from ?? state.doc.lineAt(from).from;
  const old = OPEN_ANCHOR.exec(state.sliceDoc(start, from))?.indices?.[1];
  if (old && (inHtml || nodeAt(state, start + old[0], 1, /^HTMLTag$/)))
    return { changes: [shown, { from: start + old[0], to: start + old[1], insert: quoted }] };
  const insert = full.replace(/\([^()]*\)|[()]/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
  const link = around(state, words, /^Link$/);
  const [, close, paren] = link?.getChildren("LinkMark") ?? [];
  const url = link?.getChildren("URL").find(({ from }) => paren && from >= paren.to);
  if (url) return { changes: [shown, { from: url.from, to: url.to, insert }] };
  // A definition may serve other links, so only this one leaves it.
  if (link && close && to <= close.from && isLink(state, link))
    return { changes: [shown, { from: close.to, to: link.to, insert: `(${insert})` }] };
  if (link || isAddress) return undefined;
  const brackets = escapedBrackets(state, words);
  if (!brackets) return refusal(NESTED);
  return {
    changes: [
      { from, insert: inHtml ? `<a href=${quoted}>` : "[" },
      inHtml ? [] : [escapedBang(state, from), brackets],
      { from: to, insert: inHtml ? "</a>" : `](${insert})` },
    ],
  };
}

export const makeLink: Plan = (state) => {
  const { main } = state.selection;
  const link = around(state, main, /^Link$/);
  const paren = link?.getChildren("LinkMark")[2];
  if (link && paren) {
    const url = link.getChildren("URL").find(({ from }) => from >= paren.to);
    return { selection: { anchor: url?.from ?? paren.to, head: url?.to ?? paren.to } };
  }
  if (link && isLink(state, link)) return refusal("This link's address is in its definition.");
  const [words] = stretches(state);
  if (!words && (!main.empty || around(state, main, NO_MARKUP))) return refusal(NOT_HERE);
  const { from, to } = words ?? main;
  const isAddress = /^https?:\/\/\S+$/.test(state.sliceDoc(from, to));
  const brackets = isAddress ? [] : escapedBrackets(state, { from, to });
  if (!brackets) return refusal(NESTED);
  const bang = escapedBang(state, from);
  const anchor = isAddress || from === to ? from + 1 : to + brackets.length + 3;
  return {
    changes: [
      bang,
      { from, insert: isAddress ? "[](" : "[" },
      brackets,
      { from: to, insert: isAddress ? ")" : "]()" },
    ],
    selection: { anchor: anchor + bang.length },
  };
};

/** An address may hold one level of brackets, and need not parse yet. */
const LINK = /\[((?:\\.|[^[\]\\])*)\]\(((?:[^()]|\([^()]*\))*)\)/g;
const LINK_REACH = 2000;

/** Enter or Tab in a link goes on to what it lacks, and then out of it. */
export const leaveLink: Plan = (state) => {
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  const start = Math.max(line.from, from - LINK_REACH);
  const text = state.sliceDoc(start, Math.min(line.to, from + LINK_REACH));
  for (const { 0: all, 1: label = "", 2: address = "", index } of text.matchAll(LINK)) {
    const end = start + index + all.length;
    if (from <= start + index || to >= end || around(state, { from, to }, NO_MARKUP)) continue;
    const opening = end - address.length - 1;
    if (from < opening && !address) return { selection: { anchor: opening } };
    // A space ends an address, unless it is in angle brackets or a title follows.
    const spaced = /^[^<"']*\S\s+[^\s"'(][^"']*$/.test(address.trim());
    const changes = state.changes([
      label ? [] : { from: start + index + 1, insert: address.replace(/[[\]]/g, "\\$&") },
      spaced
        ? [
            { from: opening, insert: "<" },
            { from: end - 1, insert: ">" },
          ]
        : [],
      address.startsWith("www.") ? { from: opening, insert: "https://" } : [],
    ]);
    return { changes, selection: { anchor: changes.mapPos(end) } };
  }
  return undefined;
};

/** Before Enter: the caret goes to a place between spans, which one is split to make if need be. */
export const betweenSpans: Plan = (state) => {
  const { head, empty } = state.selection.main;
  const typing = state.field(typedIn, false);
  if (!empty) return undefined;
  if (typing?.close.from === head) return { selection: { anchor: typing.close.to } };
  const SPAN = /^(Emphasis|StrongEmphasis|Strikethrough|InlineCode)$/;
  let [at, closing, opening] = [head, "", ""];
  for (let node = nodeAt(state, head, 1, SPAN); node; node = closest(node.parent, SPAN)) {
    const [open, close] = marksOf(node);
    if (!open || !close) continue;
    const marker = state.sliceDoc(open.from, open.to);
    if (!closing && at <= open.to) at = Math.min(at, node.from);
    else if (!closing && at >= close.from) at = Math.max(at, node.to);
    else [closing, opening] = [closing + marker, marker + opening];
  }
  if (!closing) return at === head ? undefined : { selection: { anchor: at } };
  const from = at - (/ *$/.exec(state.sliceDoc(Math.max(0, at - 8), at))?.[0].length ?? 0);
  const to = at + state.sliceDoc(at, at + 8).search(/[^ ]|$/);
  return {
    changes: { from, to, insert: closing + opening },
    selection: { anchor: from + closing.length },
  };
};
