// An account's notices, kept up with by one long poll.
import { type Api, type AuthorKind, messageOf, Refusal } from "../lib/api";
import { Signal, sleep } from "../lib/signal";

export interface Notice {
  id: number;
  type: "mention" | "reply" | "review";
  slug: string;
  title: string | null;
  markId?: string | null;
  actor: string;
  actorKind?: AuthorKind;
  text: string | null;
  read: boolean;
  createdAt: string;
}

interface Reply {
  cursor: number;
  unread: number;
  notices: Notice[];
  mailFailing?: { since: string; error: string };
}

const POLL_SECONDS = 25;
const RETRY_MS = 3000;
const SHOWN = 100;

const visibilityChange = () =>
  new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));

export class Inbox {
  readonly changed = new Signal();
  readonly arrived = new Signal<Notice>();
  /** Newest first. Unset until they have come. */
  notices: Notice[] | undefined;
  unread = 0;
  problem = "";
  mailFailing: Reply["mailFailing"];
  private cursor = 0;

  constructor(readonly server: Api) {}

  /** A browser has six connections to a server for all its tabs, so a hidden one does not poll. */
  async follow(): Promise<void> {
    for (;;) {
      const hiding = new AbortController();
      const { signal } = hiding;
      addEventListener("visibilitychange", () => hiding.abort(), { signal });
      let isRefused = false;
      try {
        await this.read();
        while (!document.hidden) await this.poll(signal);
      } catch (error) {
        if (!signal.aborted) {
          isRefused = error instanceof Refusal && !error.transient;
          if (isRefused) Object.assign(this, { notices: [], unread: 0 });
          this.problem = messageOf(error);
          this.changed.emit();
          await sleep(RETRY_MS);
        }
      }
      hiding.abort();
      if (document.hidden || isRefused) await visibilityChange();
    }
  }

  /** Without ids, all that this page has heard of. */
  async markRead(ids?: number[]): Promise<void> {
    await this.server.send("POST", "me/inbox/read", ids ? { ids } : { upTo: this.cursor });
    await this.read();
  }

  async read(): Promise<void> {
    const { cursor, unread, notices, mailFailing } = await this.server.get<Reply>(
      `me/inbox?last=${SHOWN}`,
    );
    Object.assign(this, {
      cursor,
      unread,
      mailFailing,
      notices: notices.toReversed(),
      problem: "",
    });
    this.changed.emit();
  }

  private async poll(signal: AbortSignal): Promise<void> {
    const route = `me/inbox?after=${this.cursor}&wait=${POLL_SECONDS}`;
    const { cursor, unread, notices } = await this.server.get<Reply>(route, signal);
    this.cursor = cursor;
    if (notices.length > 0 || unread !== this.unread) await this.read();
    for (const notice of notices) this.arrived.emit(notice);
  }
}
