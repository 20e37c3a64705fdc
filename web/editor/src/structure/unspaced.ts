// Markdown reads no marker between punctuation and a letter, as in `**注意：**这是`. Where a script
// puts no space there, such emphasis is written with tags, which every reader draws.
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import type { Range } from "../text/anchors";
import { closest, editsOf, isLocalEdit, nodeAt, trial } from "./plans";

export const EMPHASIS = /^(Emphasis|StrongEmphasis|Strikethrough)$/;
/** Korean has spaces, but none before a particle. */
const LETTER = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}ー]/u;
const ENDS = new RegExp(`${LETTER.source}$`, "u");
const STARTS = new RegExp(`^${LETTER.source}`, "u");
const SETTLE_MS = 50;

const before = (state: EditorState, at: number) => state.sliceDoc(Math.max(0, at - 2), at);
const after = (state: EditorState, at: number) => state.sliceDoc(at, at + 2);

export const meetsLetter = (state: EditorState, { from, to }: Range) =>
  ENDS.test(before(state, from)) || STARTS.test(after(state, to));

/** The opening and closing tags that stand for a run of opening markers. */
export function tagsFor(markers: string): [string, string] {
  const names = (markers.match(/~~?|[*_]{1,2}/g) ?? []).map((marker) =>
    marker.startsWith("~") ? "del" : marker.length > 1 ? "strong" : "em",
  );
  return [
    names.map((name) => `<${name}>`).join(""),
    names.reduce((all, name) => `</${name}>${all}`, ""),
  ];
}

export function asTags(state: EditorState, open: Range, close: Range): ChangeSpec {
  const [opener, closer] = tagsFor(state.sliceDoc(open.from, open.to));
  return [
    { from: open.from, to: open.to, insert: opener },
    { from: close.from, to: close.to, insert: closer },
  ];
}

/** The tags of a marker that are just around a range, or just inside its ends. */
export function tagsAround(state: EditorState, range: Range, marker: string): Range[] | undefined {
  const [opener, closer] = tagsFor(marker);
  const inner = { from: range.from + opener.length, to: range.to - closer.length };
  for (const { from, to } of opener ? [range, inner] : []) {
    const open = { from: Math.max(0, from - opener.length), to: from };
    const close = { from: to, to: to + closer.length };
    const whole = from < to ? state.sliceDoc(open.from, close.to) : "";
    const words = state.sliceDoc(from, Math.max(from, to));
    if (whole === opener + words + closer && !words.includes(closer)) return [open, close];
  }
  return undefined;
}

/** The outermost emphasis that ends (-1) or starts (1) at a position. */
function spanAt(state: EditorState, at: number, side: -1 | 1): SyntaxNode | undefined {
  let found: SyntaxNode | undefined;
  let node = nodeAt(state, at, side, EMPHASIS);
  for (; node; node = closest(node.parent, EMPHASIS))
    if ((side < 0 ? node.to : node.from) === at) found = node;
  return found;
}

/** Tags for the emphasis that only a letter at one of these positions keeps from being read. */
function mended(state: EditorState, positions: number[]): ChangeSpec[] {
  const edges = [...new Set(positions)].flatMap((at): { at: number; side: -1 | 1 }[] => {
    const [left, right] = [before(state, at), after(state, at)];
    const ends = /[*_~]$/.test(left) && STARTS.test(right);
    if (!ends && !(/^[*_~]/.test(right) && ENDS.test(left))) return [];
    return spanAt(state, at, -1) || spanAt(state, at, 1) ? [] : [{ at, side: ends ? -1 : 1 }];
  });
  if (edges.length === 0) return [];
  const spaces = state.changes(edges.map(({ at }) => ({ from: at, insert: " " })));
  const spaced = trial(state, spaces);
  const back = spaces.invertedDesc;
  const found = new Map<number, ChangeSpec>();
  for (const { at, side } of edges) {
    const node = spanAt(spaced, spaces.mapPos(at, side), side);
    if (!node?.firstChild || !node.lastChild) continue;
    const [open, close] = [node.firstChild, node.lastChild].map(({ from, to }) => {
      return { from: back.mapPos(from), to: back.mapPos(to) };
    }) as [Range, Range];
    found.set(node.from, asTags(state, open, close));
  }
  return [...found.values()];
}

const onEditing = EditorState.transactionFilter.of((tr) => {
  const keyed = ["input.type", "input.paste", "delete"].some((name) => tr.isUserEvent(name));
  if (!keyed || !isLocalEdit(tr) || tr.isUserEvent("input.type.compose")) return tr;
  const [edit, other] = editsOf(tr.changes);
  // A marker that is typed or deleted may be half of a longer one.
  const markers = /^[*_~]+$/;
  if (!edit || other || markers.test(edit.insert || tr.startState.sliceDoc(edit.from, edit.to)))
    return tr;
  const ends = [edit.from, edit.from + edit.insert.length];
  const near = (at: number) => tr.newDoc.sliceString(Math.max(0, at - 2), at + 2);
  if (!ends.some((at) => /[*_~]/.test(near(at)) && LETTER.test(near(at)))) return tr;
  const changes = mended(tr.state, ends);
  return changes.length ? [tr, { changes, sequential: true }] : tr;
});

/** A change beside a composition would end it, so its words are looked at afterwards. */
const onComposed = EditorView.domEventObservers({
  compositionend({ data }, view) {
    setTimeout(() => {
      const { state } = view;
      const { head } = state.selection.main;
      const from = Math.max(0, head - data.length);
      if (state.readOnly || view.composing || !data || state.sliceDoc(from, head) !== data) return;
      const changes = mended(state, [from, head]);
      if (changes.length) view.dispatch({ changes, userEvent: "input.format" });
    }, SETTLE_MS);
  },
});

export const unspacedGuard: Extension = [onEditing, onComposed];
