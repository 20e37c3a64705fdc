// The save state. "Saved" means that this browser holds nothing more for the document.
import { sleep } from "../lib/signal";
import { isFinal, type Reason } from "../net/machine";
import type { Connection } from "./connection";

export type SaveState =
  "Connecting" | "Saved" | "Saving" | "Offline" | "Not saved" | "Copy kept" | "Disconnected";

const UNREACHABLE: Reason[] = ["offline", "restarting", "max_connections", "max_open_files"];

/** After these the page tries again at once, and expects to get through. */
const ROUTINE: Reason[] = ["access-changed", "session-stale", "session-expired", "too-slow"];

/** What keeps this page from following the document. Bytes that are moving outdate the last failure. */
export function obstacleOf({ state, transfer }: Connection): Reason | undefined {
  return transfer ? undefined : state.reason;
}

export function saveState(connection: Connection): SaveState {
  const { state, replica, queue, api } = connection;
  const reason = obstacleOf(connection);
  const waiting = replica?.unsaved || queue.waiting(api.slug).length > 0;
  const offered = queue.offered(api.slug);
  const refused = offered.some(({ kind }) => kind !== "copy");
  if (reason && isFinal(reason)) return waiting || refused ? "Not saved" : "Disconnected";
  if (reason && UNREACHABLE.includes(reason)) return "Offline";
  if (refused) return "Not saved";
  const held = (reason && !ROUTINE.includes(reason)) || queue.delay(api.slug);
  if (waiting) return held ? "Not saved" : "Saving";
  if (state.name !== "live") return "Connecting";
  return offered.length > 0 ? "Copy kept" : "Saved";
}

const SAVE_TIMEOUT_MS = 15_000;

export const NOT_SAVED_YET = "Your changes are not saved yet. Try again once they are.";

/** Holds a request back while `obstacle` gives a sentence. If that lasts, the sentence is thrown. */
export async function waitOut(obstacle: () => string | false, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const deadline = Date.now() + SAVE_TIMEOUT_MS;
  for (let why = obstacle(); why; why = obstacle()) {
    if (Date.now() > deadline) throw new Error(why);
    await sleep(100);
    signal?.throwIfAborted();
  }
}
