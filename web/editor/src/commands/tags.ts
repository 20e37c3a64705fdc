// Emphasis, code and links among the words of a block of HTML, where only tags are read.
import type { EditorState } from "@codemirror/state";
import { elementsOf } from "../markdown/elements";
import { ENTITY, markup } from "../markdown/html";
import { htmlOf } from "../markdown/shown";
import { marginOf } from "../structure/grid";
import { isAmongWords } from "../structure/html";
import { covers, type Plan, refusal } from "../structure/plans";
import { around, NESTED, NOT_HERE, trimmed } from "../structure/spans";
import type { Range } from "../text/anchors";
import { without } from "../text/draft";

/** The block of HTML that holds the selection. */
function blockOf(state: EditorState) {
  const node = around(state, state.selection.main, /^HTMLBlock$/);
  if (!node) return undefined;
  const html = htmlOf(node, (from, to) => state.sliceDoc(from, to));
  const block = { from: node.from, to: node.to, html, limit: node.to };
  const tags = [...markup(html, node.from)];

  /** The words between the tags in a range. Tags around each of these are sure to nest. */
  const runs = (range: Range) =>
    without(
      range,
      tags.filter(({ to }) => to > range.from),
    )
      .map(({ from, to }) => {
        const last = state.doc.lineAt(to);
        const end = last.from > from && to <= last.from + marginOf(last).length ? last.from : to;
        const lead = /^\s*\n[\s>]*/.exec(state.sliceDoc(from, end))?.[0].length ?? 0;
        return trimmed(state, { from: from + lead, to: end });
      })
      .filter(({ from, to }) => from < to && isAmongWords(state, block, from));

  /** The selection or the caret's word, with all of an entity that it would cut. */
  const { main } = state.selection;
  const word = main.empty && state.wordAt(main.head);
  let { from, to } = word && word.from < main.head && main.head < word.to ? word : main;
  for (const { 0: entity, index } of html.matchAll(ENTITY)) {
    const [start, end] = [node.from + index, node.from + index + entity.length];
    if (start < to && from < end) [from, to] = [Math.min(from, start), Math.max(to, end)];
  }
  const named = (names: string[]) =>
    elementsOf([block]).elements.flatMap(({ name, opener, closer }) =>
      closer && names.includes(name) ? { opener, closer, from: opener.to, to: closer.from } : [],
    );
  const isOpen = main.empty && main.head > block.from && isAmongWords(state, block, main.head);
  return { runs, named, words: runs({ from, to }), isOpen };
}

/** The first name is the one that is written. */
export const toggleTag =
  (...names: string[]): Plan =>
  (state) => {
    const block = blockOf(state);
    if (!block) return undefined;
    const { main } = state.selection;
    const { words, runs } = block;
    const [open, close] = [`<${names[0]}>`, `</${names[0]}>`];
    const wrap = ({ from, to }: Range) => [
      { from, insert: open },
      { from: to, insert: close },
    ];
    const bare = ({ from, to }: Range) => ({ from, to });
    const elements = block.named(names);
    const held = main.empty && elements.find((element) => covers(element, main));
    // At the end of the words, the shortcut means "stop", not "undo".
    if (held && held.to === main.head && held.from < held.to)
      return { selection: { anchor: held.closer.to } };
    if (held) return { changes: [held.opener, held.closer].map(bare) };
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) {
      if (!block.isOpen) return refusal(NOT_HERE);
      return { changes: wrap(main), selection: { anchor: main.head + open.length } };
    }
    const plain = words.filter((run) => !elements.some((element) => covers(element, run)));
    const lifted = () =>
      elements
        .filter((element) => words.some((run) => covers(element, run)))
        .map((element) => [
          [element.opener, element.closer].map(bare),
          without(element, [{ from: first.from, to: last.to }])
            .flatMap(runs)
            .map(wrap),
        ]);
    const changes = state.changes(plain.length > 0 ? plain.map(wrap) : lifted());
    const [anchor, head] = [changes.mapPos(first.from, 1), changes.mapPos(last.to, -1)];
    return { changes, selection: main.empty ? state.selection.map(changes) : { anchor, head } };
  };

const HREF = /\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/di;

function addressOf(state: EditorState, opener: Range): Range | undefined {
  const found = HREF.exec(state.sliceDoc(opener.from, opener.to))?.indices?.slice(1).find(Boolean);
  return found && { from: opener.from + found[0], to: opener.from + found[1] };
}

/** Leaves the caret where the address goes, or selects the one that the link has. */
export const makeAnchor: Plan = (state) => {
  const block = blockOf(state);
  if (!block) return undefined;
  const { main } = state.selection;
  const links = block.named(["a"]);
  const link = links.find(({ opener, closer }) => opener.from <= main.from && main.to <= closer.to);
  const address = link && addressOf(state, link.opener);
  if (address) return { selection: { anchor: address.from, head: address.to } };
  const { from } = block.words[0] ?? main;
  const { to } = block.words.at(-1) ?? main;
  if (links.some((other) => other.from < to && from < other.to)) return refusal(NESTED);
  // Only whole elements of a line can go into a link.
  let rest = state.sliceDoc(from, to).replace(/<(br|img|wbr)\b[^<>]*>/gi, "");
  const whole = /<(b|strong|i|em|s|del|code|kbd|sub|sup|span)\b[^<>]*>[^<]*<\/\1>/i;
  while (whole.test(rest)) rest = rest.replace(whole, "");
  if (rest.includes("<") || !(block.words[0] || block.isOpen)) return refusal(NOT_HERE);
  return {
    changes: [
      { from, insert: '<a href="">' },
      { from: to, insert: "</a>" },
    ],
    selection: { anchor: from + '<a href="'.length },
  };
};

/** Enter or Tab in the address goes past the link, which gets it for words if it has none. */
export const leaveAnchor: Plan = (state) => {
  for (const { opener, closer, from, to } of blockOf(state)?.named(["a"]) ?? []) {
    const address = addressOf(state, opener);
    if (!address || !covers(address, state.selection.main)) continue;
    const written = state.sliceDoc(address.from, address.to);
    const changes = state.changes([
      written.startsWith("www.") ? { from: address.from, insert: "https://" } : [],
      from === to ? { from, insert: written } : [],
    ]);
    return { changes, selection: { anchor: changes.mapPos(closer.to) } };
  }
  return undefined;
};
