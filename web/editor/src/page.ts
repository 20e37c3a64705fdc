import type { Api } from "./lib/api";
import { UNTITLED } from "./lib/visits";
import type { Outbox } from "./review/outbox";
import type { Surface } from "./surface";
import type { Connection } from "./sync/connection";

/** The parts of an open document that every panel may use. */
export interface Page {
  api: Api;
  connection: Connection;
  outbox: Outbox;
  surface: Surface;
  /** Says something in passing. Anything that needs a decision is a banner instead. */
  toast(text: string): void;
}

export function titleOf({ connection, outbox }: Page): string {
  return (outbox.title ?? connection.visit?.title) || UNTITLED;
}

const SAVE_TIMEOUT_MS = 15_000;

/** For requests that must come after all that this browser holds for the document. */
export async function everythingSaved(
  { api, connection }: Page,
  signal?: AbortSignal,
): Promise<void> {
  signal?.throwIfAborted();
  const deadline = Date.now() + SAVE_TIMEOUT_MS;
  while (!connection.saved || connection.queue.waiting(api.slug).length > 0) {
    if (Date.now() > deadline)
      throw new Error("Your changes are not saved yet. Try again once they are.");
    await new Promise((resolve) => setTimeout(resolve, 100));
    signal?.throwIfAborted();
  }
}
