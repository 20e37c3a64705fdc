// When the page catches up with the server, takes what was typed meanwhile along with its passage.
import { shelfKey } from "../queue/entries";
import type { Replica } from "../queue/replica";
import { locate, type Range, seenAt } from "../text/anchors";
import { editHistory } from "../text/binding";
import { toShared, toView } from "../text/draft";
import { type Carried, carry, stranded } from "../text/stranded";
import type { Page } from "./page";

const CARRYING = Symbol();

function mend({ connection, outbox, surface }: Page, replica: Replica, carried: Carried[]): void {
  const { view } = surface;
  const { shelf, tabs } = connection.queue;
  const before = view.state;
  const comments = outbox.waiting.flatMap((entry) => {
    const { intent, tried, tab } = entry;
    if (intent.type !== "comment.add" || !intent.anchor?.seen || tried || tab !== tabs.id)
      return [];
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
  // The server follows a comment only from words that it has had.
  for (const { entry, intent, seen, range } of comments) {
    const moved = range && follow(range);
    const anchor = moved && seenAt(view.state, moved, seen.revision);
    if (anchor?.seen?.words === seen.words)
      void shelf.set(shelfKey(entry), { ...entry, intent: { ...intent, anchor } });
  }
  const selected = follow(before.selection.main);
  if (selected)
    view.dispatch({
      selection: { anchor: selected.from, head: selected.to },
      scrollIntoView: true,
    });
}

export function followPassages(page: Page): void {
  const { connection } = page;
  const watch = (replica: Replica) =>
    replica.text.observe((_event, arrival) => {
      if (arrival.local || !replica.unsaved || connection.state.name === "live") return;
      const carried = stranded(replica.text, arrival, replica.owedUpdates);
      // The view must have heard of the arrival first.
      if (carried.length > 0)
        replica.doc.once("afterAllTransactions", () => mend(page, replica, carried));
    });
  if (connection.replica) watch(connection.replica);
  connection.replaced.on(watch);
}
