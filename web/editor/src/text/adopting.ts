// Words that the server writes back when a decision is undone are new characters. Those that stand
// for this person's own are put into the undo step that made the old ones, or it would leave them.
import { fromBase64 } from "lib0/buffer";
import * as Y from "yjs";
import type { Anchor } from "../lib/marks";
import { restsIn } from "./anchors";

/** Of the characters that it covers, in order. */
export function idsUnder({ doc }: Y.UndoManager, anchor: Anchor): Y.ID[] {
  const [first, last] = [anchor.start, anchor.end].map((edge) =>
    Y.decodeRelativePosition(fromBase64(edge)),
  );
  if (!first?.item || !last?.item || first.assoc < 0 || !restsIn(doc, anchor)) return [];
  const ids: Y.ID[] = [];
  let item: Y.Item | null = Y.getItem(doc.store, first.item);
  for (let skip = first.item.clock - item.id.clock; item; item = item.right, skip = 0) {
    const { client, clock } = item.id;
    const reach = client === last.item.client ? last.item.clock - clock + 1 : 0;
    const isLast = 0 < reach && reach <= item.length;
    const length = item.deleted ? 0 : isLast ? reach : item.length;
    for (let at = skip; at < length; at += 1) ids.push(Y.createID(client, clock + at));
    if (isLast) return ids;
  }
  return [];
}

/** `now` reads as `was` did. */
export function adopt({ undoStack }: Y.UndoManager, was: Y.ID[], now: Y.ID[]): void {
  if (was.length !== now.length) return;
  const rewritten = now.flatMap((id, at) => {
    const old = was[at];
    return old && !Y.compareIDs(old, id) ? { old, id } : [];
  });
  for (const step of undoStack) {
    const added = Y.createDeleteSet();
    for (const { old, id } of rewritten) {
      if (!Y.isDeleted(step.insertions, old)) continue;
      const run = { clock: id.clock, len: 1 };
      if (!added.clients.get(id.client)?.push(run)) added.clients.set(id.client, [run]);
    }
    if (added.clients.size > 0) step.insertions = Y.mergeDeleteSets([step.insertions, added]);
  }
}
