// Keeps the comment that is being written on its words. The server does that for stored marks.
import type { EditorState } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { COMPOSING, type Passage, type Seen } from "../lib/marks";
import { locate, type Range, seenAt } from "../text/anchors";
import { sharedText, toShared, toView } from "../text/draft";
import type { MarkStore } from "./store";

/** Fewer characters than this may be anyone's, unless they are a whole line. */
const DISTINCTIVE = 16;
const NEAR = 12;

function onlyPlace(text: string, passage: string): number | undefined {
  const at = text.indexOf(passage);
  return at >= 0 && !text.includes(passage, at + 1) ? at : undefined;
}

/** The words with less and less around them, as long as nothing else in the text reads so. */
export function passagesOf(text: string, { before, words, after }: Seen): Passage[] {
  const line = [before.replace(/.*\n/s, ""), after.replace(/\n.*/s, "")] as const;
  const sentence = [line[0].replace(/.*[.!?]\s/s, ""), line[1].replace(/([.!?])\s.*/s, "$1")];
  const near = [sentence[0]?.slice(-NEAR), sentence[1]?.slice(0, NEAR)];
  return [[before, after], line, sentence, near, ["", ""]]
    .map(([lead = "", trail = ""]): Passage => [lead, trail])
    .filter(([lead, trail], index) => {
      const passage = lead + words + trail;
      const isEnough = passage.length >= DISTINCTIVE || (index < 2 && passage !== words);
      return isEnough && onlyPlace(text, passage) !== undefined;
    });
}

/** Where the words have gone, if they have left `range`. Both are in the shared text. */
export function whereNow(
  text: string,
  { from, to }: Range,
  words: string,
  passages: Passage[],
): number | undefined {
  // A diff may leave a few words standing, and move their sentence.
  const [before = "", after = ""] = passages[0] ?? [];
  const hasNeighbour =
    text.endsWith(before.slice(-NEAR), from) || text.startsWith(after.slice(0, NEAR), to);
  if (hasNeighbour && text.slice(from, to) === words) return undefined;
  for (const [lead, trail] of passages) {
    const at = onlyPlace(text, lead + words + trail);
    if (at === undefined) continue;
    const start = at + lead.length;
    return start === from && start + words.length === to ? undefined : start;
  }
  return undefined;
}

function follow(state: EditorState, store: MarkStore): void {
  const { anchor, source = "" } = store.marks.get(COMPOSING) ?? {};
  const range = anchor && store.passages && locate(state, anchor);
  if (!range) return;
  const shared = { from: toShared(state, range.from), to: toShared(state, range.to) };
  const at = whereNow(sharedText(state), shared, source, store.passages ?? []);
  if (at === undefined) return;
  const found = { from: toView(state, at, 1), to: toView(state, at + source.length, -1) };
  store.moveComposed(seenAt(state, found, store.revision));
}

export const followComposed = ViewPlugin.define((view: EditorView, store: MarkStore) => {
  let stopped = false;
  const schedule = () => queueMicrotask(() => stopped || follow(view.state, store));
  schedule();
  return {
    update: ({ docChanged }: ViewUpdate) => docChanged && store.passages && schedule(),
    destroy() {
      stopped = true;
    },
  };
});
