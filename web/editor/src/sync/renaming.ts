// After a change of name, has the server put it on what this browser wrote under the earlier ones.
import { atLeast, Refusal } from "../lib/api";
import { sleep } from "../lib/signal";
import { forgetNames, noteSigned, signedBy } from "../lib/signed";
import { RETRY_MS } from "../queue/post";
import type { Connection } from "./connection";
import type { Outbox } from "./outbox";

/** The name may have changed on another page or offline, so every page looks for work to do. */
export function followName(connection: Connection, outbox: Outbox): void {
  const { api } = connection;
  let busy = false;
  /** The name for which there is nothing left to do, until more is delivered. */
  let done: string | undefined;
  const look = async () => {
    const { name, role, saved } = connection;
    if (busy || done === name || !saved || !atLeast(role, "commenter")) return;
    if (outbox.waiting.some(({ by }) => by !== name)) return;
    const { names, ...work } = signedBy(api);
    const formerly = names.filter((each) => each !== name);
    done = name;
    if (formerly.length === 0) return;
    busy = true;
    try {
      // Noted first, as the request may land and its answer be lost.
      noteSigned(api, name);
      await api.send("POST", "authors/rename", { by: name, formerly, ...work });
      forgetNames(api, formerly);
    } catch (error) {
      // After a lasting refusal the names stay noted, and the next page tries again.
      if (error instanceof Refusal && error.transient) done = undefined;
      await sleep(RETRY_MS);
    }
    busy = false;
    void look();
  };
  outbox.delivered.on(({ entry }) => {
    if (entry.by !== done) done = undefined;
  });
  for (const { changed } of [connection, outbox]) changed.on(() => void look());
}
