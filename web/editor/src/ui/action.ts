// Whatever a button asks of the server runs once, shows that it is waiting, and can be cancelled.
import type { ComponentChildren } from "preact";
import { type Api, messageOf, Refusal } from "../lib/api";
import { randomId } from "../lib/storage";
import { Notice } from "./notice";

/** Whether a write may have landed although no answer says so. A gateway's error is no answer. */
function unanswered(error: unknown): error is Refusal {
  if (!(error instanceof Refusal)) return false;
  const { status, code } = error;
  return status === 0 || code === "OUTCOME_UNKNOWN" || (status >= 500 && !code);
}

/** One run of an action. Its writes go through here, so that none starts after Cancel. */
export class Attempt {
  /** A write has gone out, and its answer has not come. */
  sending = false;
  /** What has landed so far, in a sentence. */
  done: ComponentChildren;

  constructor(
    readonly signal: AbortSignal,
    private keys: Map<string, string>,
  ) {}

  send<Reply>(
    api: Api,
    method: string,
    path: string,
    body: object,
    done: string,
    advice?: string,
  ): Promise<Reply> {
    const identity = JSON.stringify([method, path, body]);
    return this.write(
      identity,
      (key) => api.send<Reply>(method, path, body, key),
      () => done,
      advice,
    );
  }

  /** A write that got no answer has the same idempotency key when it is tried again. */
  async write<Reply>(
    identity: string,
    request: (key: string) => Promise<Reply>,
    done: (reply: Reply) => ComponentChildren,
    advice = "Trying again is safe.",
  ): Promise<Reply> {
    this.signal.throwIfAborted();
    const key = this.keys.get(identity) ?? randomId();
    this.keys.set(identity, key);
    this.sending = true;
    try {
      const reply = await request(key);
      this.keys.clear();
      this.done = done(reply);
      return reply;
    } catch (error) {
      if (!unanswered(error)) throw error;
      const doubt = `No answer came, so it may have been done all the same. ${advice}`;
      throw new Refusal(error.status, error.code, `${error.message} ${doubt}`, error.facts);
    } finally {
      this.sending = false;
    }
  }
}

export interface Task {
  /** What is being waited for, such as "Restoring the version". */
  doing: string;
  /** The dialog that it runs in has a Cancel button already. */
  hasCancel?: boolean;
  work: (attempt: Attempt) => unknown;
}

export class Action {
  private keys = new Map<string, string>();
  private stop: AbortController | undefined;

  constructor(private failed: (error: unknown) => void) {}

  get running(): boolean {
    return this.stop !== undefined;
  }

  /** Does nothing while an earlier run is waiting. True if the work ran to its end uncancelled. */
  async run({ doing, hasCancel, work }: Task): Promise<boolean> {
    if (this.running) return false;
    this.stop = new AbortController();
    const { signal } = this.stop;
    const attempt = new Attempt(signal, this.keys);
    const notice = new Notice();
    notice.waiting(`${doing}…`, hasCancel ? undefined : () => this.cancel());
    // A write that has gone out cannot be called back. Its answer is awaited, and then told.
    const cancelled = new Promise<void>((resolve) =>
      signal.addEventListener("abort", () => {
        if (attempt.sending) notice.waiting(`${doing} was already sent. Waiting for the answer…`);
        else resolve();
      }),
    );
    let failure: unknown;
    try {
      await Promise.race([work(attempt), cancelled]);
    } catch (error) {
      failure = error;
    }
    this.stop = undefined;
    if (!signal.aborted) {
      notice.remove();
      if (failure) this.failed(failure);
      return !failure;
    }
    if (unanswered(failure)) notice.lasting(`${doing} was already sent. ${messageOf(failure)}`);
    else if (attempt.done) notice.lasting("It was too late to cancel. ", attempt.done);
    else notice.passing(`${doing} was cancelled.`);
    return false;
  }

  cancel(): void {
    this.stop?.abort();
  }
}
