// The commands of a list. An item takes its children along, and the numbers after it follow.
import { type ChangeSpec, type EditorState, type Line, StateEffect } from "@codemirror/state";
import { draftsAt } from "../text/draft";
import { endOf } from "./grid";
import { counting, type Item, isBare, itemAt, laidOut, selectedItems } from "./items";
import { nodeAt, type Plan, refusal, suggests, trial } from "./plans";

type ItemsPlan = (first: Item, last: Item, items: Item[]) => ChangeSpec | undefined;

/** An empty item cannot begin a nested list, so it is read as if its first letter were typed. */
export function withLetter(state: EditorState, line: Line) {
  const letter = state.changes(isBare(line) ? { from: endOf(line), insert: "x" } : []);
  return { filled: letter.empty ? state : trial(state, letter), undo: letter.invert(state.doc) };
}

function onItems(plan: ItemsPlan): Plan {
  return (state) => {
    const { filled, undo } = withLetter(state, state.doc.lineAt(state.selection.main.head));
    const items = selectedItems(filled);
    const [first, last] = [items[0], items.at(-1)];
    const specs = first && last && plan(first, last, items);
    if (!specs) return undefined;
    // The view then holds both the struck marker and the new one, which is no list to go by.
    const drafts = draftsAt(state, { from: first.line.from, to: first.words });
    if (
      drafts.some(({ from, mid }) => from < first.words && mid > Math.max(from, first.line.from))
    ) {
      return refusal(
        "This item's marker is part of your suggestion. Undo that to change it again.",
      );
    }
    const changes = filled.changes(specs);
    const { anchor, head } = filled.selection.main;
    // What is put in at an item's end goes after the caret, and at its start before it.
    const side = (at: number) =>
      items.some(({ words }) => at <= words && at >= first.line.from) ? 1 : -1;
    const without = undo.map(changes);
    const [from = 0, to] = [anchor, head].map((at) => without.mapPos(changes.mapPos(at, side(at))));
    return { changes: changes.map(undo), selection: { anchor: from, head: to } };
  };
}

/** Readers count for themselves, so a suggestion need not take in the rest of the list. */
const renumbered = (after: Item, marker: (index: number) => string) =>
  after.isOrdered && !after.state.facet(suggests) ? laidOut(after.followers, marker) : [];

/** Puts items at the end of what is nested in `host`, once that has been shifted `by` columns. */
function nested(items: Item[], host: Item, by = 0): ChangeSpec {
  const [first, last] = [items[0], host.children.at(-1)];
  if (!first) return [];
  if (!last) return laidOut(items, first.restart(), host.inner + by);
  const marker = last.counter();
  return laidOut(items, (i) => marker(i + 1), last.column + by);
}

export const indentItems = onItems((first, last, items) => {
  const host = first.previous;
  return host && first.opensLine ? [nested(items, host), renumbered(last, first.counter())] : [];
});

const outdented: ItemsPlan = (first, last, items) => {
  const { parent } = first;
  if (!parent || !first.opensLine) return [];
  const marker = parent.counter();
  const by = parent.column - last.column + marker(items.length).length - last.marker.length;
  return [
    laidOut(items, (i) => marker(i + 1), parent.column),
    // They stay where they are on the page, which is under the item that was moved out.
    nested(last.followers, last, by),
    renumbered(parent, (i) => marker(items.length + 1 + i)),
  ];
};

export const outdentItems = onItems(outdented);

const hasWords = ({ doc }: EditorState, number: number) =>
  number >= 1 && number <= doc.lines && /[^\s>]/.test(doc.line(number).text);

/** Without blank lines around it, a paragraph would be part of the item above and take the next. */
const unlisted: ItemsPlan = (first, last, items) => {
  const { state } = first;
  const gap = first.margin.trimEnd();
  const apart = items.map((item) => {
    const { line, wordsEnd } = item;
    const end = state.doc.lineAt(item.node.to);
    const below = new Set([wordsEnd.number, end.number]);
    return [
      item === first && item.opensLine && hasWords(state, line.number - 1)
        ? { from: line.from, insert: `${gap}\n` }
        : [],
      { from: item.mark.from, to: item.words },
      item.shiftedAfter(line, item.column - item.inner),
      [...below]
        .filter((number) => hasWords(state, number + 1))
        .map((number) => ({ from: state.doc.line(number).to, insert: `\n${gap}` })),
    ];
  });
  return [apart, renumbered(last, first.counter())];
};

const lifted: ItemsPlan = (first, ...rest) => (first.parent ? outdented : unlisted)(first, ...rest);

const atWords = ({ state, words, mark }: Item) => {
  const { empty, head } = state.selection.main;
  return empty && head === words && words > mark.to;
};

const lift = onItems((item, ...rest) => {
  if (!atWords(item)) return undefined;
  return item.isTask ? item.box : lifted(item, ...rest);
});

/** Where the item is that a blank line was put above, to keep it out of a new paragraph. */
export const parted = StateEffect.define<number>();

/** Backspace where an item's words begin. */
export const liftItem: Plan = (state) => {
  const spec = lift(state);
  const item = spec?.changes && itemAt(state, state.selection.main.head);
  const [next] = item && !item.parent && !item.isTask ? item.followers : [];
  if (!spec || !next || !hasWords(state, next.line.number - 1)) return spec;
  return { ...spec, effects: parted.of(state.changes(spec.changes).mapPos(next.words, 1)) };
};

/** Enter in an empty item. */
export const leaveItem: Plan = (state) =>
  isBare(state.doc.lineAt(state.selection.main.head))
    ? onItems((item, ...rest) => (atWords(item) ? lifted(item, ...rest) : undefined))(state)
    : undefined;

/** The item in whose first paragraph the caret is. */
function itemWithCaret(state: EditorState): Item | undefined {
  const { head, empty } = state.selection.main;
  const item = empty ? itemAt(state, head) : undefined;
  // Its words may begin with spaces, which the caret is then before.
  const start = item && (item.isTask ? item.words : item.mark.to + 1);
  const inWords = start && head >= start && head <= item.wordsEnd.to && item.words > item.mark.to;
  const block =
    inWords && nodeAt(state, item.wordsEnd.to, -1, /Code|^Table$|^Blockquote$|^ListItem$/);
  return block && block.name === "ListItem" ? item : undefined;
}

export const splitItem: Plan = (state) => {
  const item = itemWithCaret(state);
  if (!item) return undefined;
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  const marker = item.counter();
  const second = item.siblings[1];
  const loose = second && !hasWords(state, second.line.number - 1);
  const space = state.sliceDoc(item.mark.to, item.box.from);
  const insert = `${loose ? `\n${item.margin.trimEnd()}` : ""}\n${item.margin}${marker(1)}${space}${item.isTask ? "[ ] " : ""}`;
  const to = head + state.sliceDoc(head, line.to).search(/[^ \t]|$/);
  return {
    changes: [
      { from: head, to, insert },
      item.shiftedAfter(line, marker(1).length - item.marker.length),
      renumbered(item, (i) => marker(i + 2)),
    ],
    selection: { anchor: head + insert.length },
  };
};

/** Shift+Enter: a new line of the same item. */
export const breakItem: Plan = (state) => {
  const item = itemWithCaret(state);
  if (!item) return undefined;
  if (state.selection.main.head <= item.words) return {};
  return state.replaceSelection(`  \n${item.innerMargin}`);
};

export type ListKind = "bullets" | "numbers" | "tasks";

const kindOf = (item: Item): ListKind =>
  item.isTask ? "tasks" : item.isOrdered ? "numbers" : "bullets";

/** Undefined outside a list. Bullets or numbers are the whole list's, or it would fall in three. */
export const changeKind = (kind: ListKind) =>
  onItems((first, last, items) => {
    if (items.every((item) => kindOf(item) === kind)) return unlisted(first, last, items);
    if (kind === "tasks") {
      return items.map((item) => (item.isTask ? [] : { from: item.words, insert: "[ ] " }));
    }
    const ordered = kind === "numbers";
    const markers =
      ordered === first.isOrdered ? [] : laidOut(first.siblings, counting(ordered ? "1." : "-"));
    return [markers, items.map((item) => item.box)];
  });
