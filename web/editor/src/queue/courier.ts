// Sends the text that a closed page left, over a socket of its own and with the link it was typed
// under. What that link may no longer send goes on offer.
import { sleep } from "../lib/signal";
import { askForGrant, bars, reasonFor, reasonForClose, reportUnsent } from "../net/grants";
import { isFinal, isRejected, type Reason } from "../net/machine";
import type { Sending } from "./context";
import { laneOf, RETRY_MS } from "./post";
import { Replica } from "./replica";
import { copyName, jobOf, type Origin } from "./unsent";

export class Courier {
  private busy = new Set<string>();

  constructor(private queue: Sending) {}

  /** The oldest edits of a run go first, as later ones may build on them. */
  flush(): void {
    this.queue.connection?.inherit();
    for (const { slug, link, token, run, name, tab } of this.queue.unsent()) {
      const origin = { slug, link, token, run, name };
      const stream = copyName(origin);
      if (this.busy.has(stream) || this.queue.tabs.isOpen(tab)) continue;
      this.busy.add(stream);
      void this.carry(origin).finally(() => this.busy.delete(stream));
    }
  }

  private async carry(origin: Origin): Promise<void> {
    const { queue } = this;
    if (!(await queue.tabs.claim(jobOf(origin)))) return;
    const { session, barred } = await this.ask(origin);
    let reason = barred;
    if (!reason || isFinal(reason) || isRejected(reason)) {
      const replica = await Replica.open(queue, origin, false);
      if (!reason) await replica.inherit();
      if (session && replica.unsaved) reason ??= await this.send(replica, session);
      if (reason && (isFinal(reason) || isRejected(reason)) && replica.unsaved) {
        await replica.setAside(reason);
        reason = undefined;
      } else replica.close();
    }
    queue.tabs.release(jobOf(origin));
    queue.noteDelay(laneOf(origin), reason);
    if (reason) await sleep(RETRY_MS);
  }

  private async ask(origin: Origin): Promise<{ session?: string; barred?: Reason }> {
    try {
      const api = this.queue.api(origin);
      const grant = await askForGrant(api, origin.name);
      const barred = bars(grant, origin.run);
      if (barred) reportUnsent(api, origin.name);
      return { session: grant.session, barred };
    } catch (error) {
      return { barred: reasonFor(error) };
    }
  }

  /** Resolves to what ended the attempt, or to nothing once the edits are stored. */
  private async send(replica: Replica, session: string): Promise<Reason | undefined> {
    let finish: (reason?: Reason) => void = () => undefined;
    const outcome = new Promise<Reason | undefined>((resolve) => {
      finish = resolve;
    });
    const socket = this.queue.browser.socket(replica.origin.slug, replica, {
      acknowledged: () => finish(),
      closed: (reason) => finish(reasonForClose(reason)),
    });
    socket.open(session);
    const reason = await outcome;
    socket.destroy();
    if (!reason) replica.markSaved();
    return reason;
  }
}
