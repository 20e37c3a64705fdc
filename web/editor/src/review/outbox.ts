// Comments and suggestions on their way to the server. They wait here, across reloads, until the
// server has taken or refused each one, and go out in order.
import { type Api, messageOf, Refusal } from "../lib/api";
import { debounce, Signal } from "../lib/signal";
import { loadAll, randomId, save } from "../lib/storage";
import type { Connection } from "../sync/connection";
import type { Anchor } from "../text/anchors";
import type { Proposal } from "./marks";

export type Intent =
  | { type: "comment.add"; text: string; source: string; anchor: Anchor | null }
  | { type: "comment.reply"; text: string }
  | ({ type: "suggestion.add" | "suggestion.modify" } & Proposal)
  | { type: "suggestion.withdraw" };

export interface Entry {
  /** Also its idempotency key. */
  key: string;
  order: number;
  at: string;
  by: string;
  run: string;
  markId: string;
  intent: Intent;
  /** It may have landed, so it can only be sent again exactly as it is. */
  tried?: boolean;
  refusal?: string;
}

export interface Receipt {
  entry: Entry;
  markId: string;
  revision: number;
}

const TYPING_PAUSE_MS = 600;
const RETRY_MS = 2000;

function bodyOf({ intent, markId, by }: Entry): object {
  const { type } = intent;
  switch (intent.type) {
    case "comment.add":
      return { type, by, text: intent.text, range: intent.anchor ?? undefined };
    case "comment.reply":
      return { type, by, markId, text: intent.text };
    case "suggestion.withdraw":
      return { type, by, markId };
    default: {
      const { kind, anchor: range, source } = intent;
      if (type === "suggestion.modify")
        return { type, by, markId, kind, range, content: intent.content };
      const content = kind === "delete" ? undefined : intent.content;
      return { type, by, kind, range, content, quote: source || undefined };
    }
  }
}

export class Outbox {
  readonly changed = new Signal();
  readonly delivered = new Signal<Receipt>();
  readonly refused = new Signal<Entry>();
  entries: Entry[];
  /** Why the server cannot take the first entry just now. */
  delay: Refusal | undefined;
  private sending = false;
  private typing = false;
  private prefix: string;

  constructor(
    private api: Api,
    private connection: Connection,
  ) {
    this.prefix = `outbox:${api.slug}:${api.token}:`;
    this.entries = [...loadAll<Entry>(this.prefix).values()].sort((a, b) => a.order - b.order);
    connection.changed.on(() => void this.flush());
  }

  get waiting(): Entry[] {
    return this.entries.filter((entry) => !entry.refusal);
  }

  add(markId: string, intent: Intent): void {
    const entry = {
      key: randomId(),
      order: Math.max(Date.now(), (this.entries.at(-1)?.order ?? 0) + 1),
      at: new Date().toISOString(),
      by: this.connection.name,
      run: this.connection.visit?.run ?? "",
      markId,
      intent,
    };
    this.entries.push(entry);
    this.store(entry);
    this.typing = intent.type.startsWith("suggestion.");
    if (this.typing) this.afterTyping();
    this.changed.emit();
    void this.flush();
  }

  remove(entry: Entry): void {
    this.entries = this.entries.filter((other) => other !== entry);
    save(this.prefix + entry.key, undefined);
    this.changed.emit();
  }

  private store(entry: Entry): void {
    save(this.prefix + entry.key, entry);
  }

  private afterTyping = debounce(TYPING_PAUSE_MS, () => {
    this.typing = false;
    void this.flush();
  });

  /** An anchor may rest on text typed a moment ago, so nothing goes out before that is saved. */
  private async flush(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    for (let entry = this.waiting[0]; entry; entry = this.waiting[0]) {
      const { state, saved } = this.connection;
      const stillTyping = this.typing && this.waiting.length === 1;
      if (stillTyping || !(saved || state.name === "stopped")) break;
      await this.deliver(entry);
      this.changed.emit();
      if (this.delay) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.sending = false;
  }

  private async deliver(entry: Entry): Promise<void> {
    this.delay = undefined;
    entry.tried = true;
    this.store(entry);
    try {
      if (entry.run !== this.connection.visit?.run) {
        throw new Error("The document's history was replaced before it could be sent.");
      }
      type Reply = { markId?: string; revision: number };
      const reply = await this.api.send<Reply>("POST", "ops", bodyOf(entry), entry.key);
      const markId = reply.markId ?? entry.markId;
      for (const later of this.entries) {
        if (later === entry || later.markId !== entry.markId) continue;
        later.markId = markId;
        this.store(later);
      }
      this.delivered.emit({ entry, markId, revision: reply.revision });
      this.remove(entry);
    } catch (error) {
      if (error instanceof Refusal && error.transient) this.delay = error;
      else this.refuse(entry, messageOf(error));
    }
  }

  private refuse(entry: Entry, refusal: string): void {
    const later = this.waiting.find((other) => other !== entry && other.markId === entry.markId);
    // A later version of the same suggestion holds all of its text, and takes its place.
    if (later?.intent.type === "suggestion.modify" && entry.intent.type === "suggestion.add") {
      later.intent.type = "suggestion.add";
      this.store(later);
    }
    if (entry.intent.type === "suggestion.withdraw" || (later && "kind" in later.intent)) {
      this.remove(entry);
    } else {
      entry.refusal = refusal;
      this.store(entry);
      this.refused.emit(entry);
    }
  }
}
