import type { Api } from "../lib/api";
import { UNTITLED } from "../lib/visits";
import type { Connection } from "../sync/connection";
import type { Outbox } from "../sync/outbox";
import { NOT_SAVED_YET, waitOut } from "../sync/saving";
import type { Surface } from "./surface";

/** The parts of an open document that every panel may use. */
export interface Page {
  api: Api;
  connection: Connection;
  outbox: Outbox;
  surface: Surface;
}

export function titleOf({ connection, outbox }: Page): string {
  return (outbox.title ?? connection.visit?.title) || UNTITLED;
}

/** For requests that must come after all that this browser holds for the document. */
export function everythingSaved({ api, connection }: Page, signal?: AbortSignal): Promise<void> {
  return waitOut(() => {
    if (connection.queue.waiting(api.slug).length > 0 || connection.replica?.unsaved)
      return NOT_SAVED_YET;
    return !connection.saved && "This page is not connected to the server. Try again once it is.";
  }, signal);
}
