// The part of the queue that this page shows and adds to: what was entered under its own link.
import { Signal } from "../lib/signal";
import { UNTITLED } from "../lib/visits";
import type { AnyEntry, Entry, Intent } from "../queue/entries";
import { laneOf, type Post } from "../queue/post";
import type { Connection } from "./connection";

export type { Entry };

export interface Receipt {
  entry: Entry;
  markId: string;
  revision: number;
}

export class Outbox {
  readonly changed = new Signal();
  readonly delivered = new Signal<Receipt>();
  readonly refused = new Signal<Entry>();
  private post: Post;

  constructor(private connection: Connection) {
    const { shelf, post } = connection.queue;
    this.post = post;
    shelf.changed.on((kind) => kind === "outbox" && this.changed.emit());
    post.refused.on((entry) => this.isMark(entry) && this.refused.emit(entry));
    post.delivered.on((entry) => {
      if (this.isMark(entry) && entry.receipt) this.delivered.emit({ entry, ...entry.receipt });
    });
  }

  get entries(): Entry[] {
    return this.post.entries().filter(this.isMark);
  }

  get waiting(): Entry[] {
    return this.post.waiting.filter(this.isMark);
  }

  /** The newest title that is on its way. */
  get title(): string | undefined {
    const intent = this.titles.at(-1)?.intent;
    return intent?.type === "title" ? intent.text : undefined;
  }

  add(markId: string, intent: Intent): void {
    this.enqueue(markId, intent);
  }

  remove(entry: Entry): void {
    this.post.remove(entry);
  }

  /**
   * It takes the place of this tab's earlier titles, unless they may have landed. Going back to the
   * stored title sends nothing, as that would undo a rename that this page has not heard of.
   */
  retitle(text: string): void {
    const { shelf, tabs } = this.connection.queue;
    const earlier = this.titles.filter(({ tab, tried }) => tab === tabs.id && !tried);
    const stored = this.connection.visit?.title || UNTITLED;
    const undone = earlier.length === this.titles.length && (text || UNTITLED) === stored;
    shelf.together(() => {
      if (!undone) this.enqueue("title", { type: "title", text });
      for (const entry of earlier) this.post.remove(entry);
    });
  }

  private get titles(): AnyEntry[] {
    const { slug } = this.connection.api;
    return this.post.waiting.filter(
      (entry) => entry.slug === slug && entry.intent.type === "title",
    );
  }

  private enqueue(markId: string, intent: AnyEntry["intent"]): void {
    const { api, name, visit } = this.connection;
    const { slug, token } = api;
    this.post.add({ slug, token, by: name, run: visit?.run ?? "", markId, intent });
  }

  private isMark = (entry: AnyEntry): entry is Entry =>
    laneOf(entry) === laneOf(this.connection.api) && entry.intent.type !== "title";
}
