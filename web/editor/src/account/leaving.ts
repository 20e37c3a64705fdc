// Signing out. The browser then keeps nothing of the account but the work that was never sent.
import { noteAccount } from "../lib/account";
import { type Api, Refusal } from "../lib/api";
import { loadAll } from "../lib/storage";
import { forgetVisit, type Visit } from "../lib/visits";
import type { Crossing } from "../queue/crossing";
import type { Queue } from "../queue/queue";
import { copyName } from "../queue/unsent";
import type { Attempt } from "../ui/action";
import { ask } from "../ui/dialog";
import type { Runner } from "../ui/requests";

/** Unsent edits need their document's stored copy, and an open tab may be about to offer it. */
async function forgetDocuments(queue: Queue, token: string): Promise<void> {
  for (const [key, { account }] of queue.shelf.all<Crossing>("crossing")) {
    if (account) queue.shelf.remove(key);
  }
  const needed = new Set(queue.waiting().map(({ slug }) => slug));
  for (const visit of loadAll<Visit>("visit:").values()) {
    if (visit.token !== token || needed.has(visit.slug)) continue;
    forgetVisit(visit.slug, token);
    await queue.browser.copies.erase(copyName({ ...visit, name: "" }));
  }
}

export function signOut(server: Api, queue: Queue, { run }: Runner): void {
  const work = async (attempt: Attempt) => {
    await attempt
      .send(server, "POST", "auth/sign-out", {}, "You are signed out.")
      .catch((error) => {
        if (!(error instanceof Refusal && error.status === 401)) throw error;
      });
    await forgetDocuments(queue, server.token);
    noteAccount(undefined);
    location.assign(new URL("sign-in", server.root));
  };
  const unsent =
    queue.waiting().some(({ token }) => token === server.token) ||
    queue.offered().some(({ account }) => account);
  if (!unsent) void run({ doing: "Signing out", work });
  else
    ask({
      title: "Sign out with unsaved work?",
      text: "The server does not have some of what you wrote. It stays in this browser until you sign in here again, and is not shown to anyone else who signs in.",
      confirm: "Sign out",
      doing: "Signing out",
      action: (_answer, attempt) => work(attempt),
    });
}
