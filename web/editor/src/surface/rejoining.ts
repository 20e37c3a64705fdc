// When typed words are taken along with their passage, the caret and queued marks go with them.
import type { EditorState } from "@codemirror/state";
import { type Carried, carry } from "../queue/carrying";
import { shelfKey } from "../queue/entries";
import type { Replica } from "../queue/replica";
import { locate, type Range, seenAt, sharedType } from "../text/anchors";
import { editHistory } from "../text/binding";
import { toShared, toView } from "../text/draft";
import type { Page } from "./page";

const CARRYING = Symbol();

/** Of a mark's words only the typed ones were left to follow. This takes in the rest again. */
function widened(state: EditorState, typed: Range, words: string): Range | undefined {
  const [from, to] = [toShared(state, typed.from), toShared(state, typed.to)];
  if (from === to) return words ? undefined : typed;
  const start = Math.max(0, to - words.length);
  const at = state
    .facet(sharedType)
    .toString()
    .slice(start, from + words.length)
    .indexOf(words);
  if (at < 0 || !words) return undefined;
  return { from: toView(state, start + at, 1), to: toView(state, start + at + words.length, -1) };
}

function mend({ connection, outbox, surface }: Page, replica: Replica, carried: Carried[]): void {
  const { view } = surface;
  const { shelf, tabs } = connection.queue;
  const before = view.state;
  const marks = outbox.waiting.flatMap((entry) => {
    const { intent, tried, tab } = entry;
    const ours = tab === tabs.id || !tabs.isOpen(tab);
    if (!("anchor" in intent) || !intent.anchor?.seen || tried || !ours) return [];
    return { entry, intent, seen: intent.anchor.seen, range: locate(before, intent.anchor) };
  });

  // It is a step of its own, or Undo would pass over the words that it has moved.
  const history = editHistory(view);
  history?.addTrackedOrigin(CARRYING);
  history?.stopCapturing();
  const placeOf = replica.doc.transact(() => carry(replica.text, carried), CARRYING);
  history?.stopCapturing();

  const follow = (range: Range): Range | undefined => {
    const [from, to] = [range.from, range.to].map((edge) => placeOf(toShared(before, edge)));
    if (from === undefined || to === undefined || to < from) return undefined;
    return { from: toView(view.state, from, from < to ? 1 : -1), to: toView(view.state, to, -1) };
  };
  const selected = follow(before.selection.main);
  // The server follows a mark only from words that it has had.
  shelf.together(() => {
    for (const { entry, intent, seen, range } of marks) {
      const typed = range && follow(range);
      const moved = typed && widened(view.state, typed, seen.words);
      if (!moved) continue;
      const anchor = seenAt(view.state, moved, seen.revision);
      void shelf.set(shelfKey(entry), { ...entry, intent: { ...intent, anchor } });
    }
  });
  if (selected)
    view.dispatch({
      selection: { anchor: selected.from, head: selected.to },
      scrollIntoView: true,
    });
}

export function followPassages(page: Page): void {
  const { connection } = page;
  const watch = (replica: Replica) => {
    replica.mender = (carried) => mend(page, replica, carried);
  };
  if (connection.replica) watch(connection.replica);
  connection.replaced.on(watch);
}
