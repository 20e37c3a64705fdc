// Sends the entries of every tab and link, each with its own link, until the server has taken or
// refused it. A page sends its own, and those of pages that have closed.
import { messageOf, Refusal, signInNeeded } from "../lib/api";
import { LOCAL } from "../lib/marks";
import { debounce, Signal, sleep } from "../lib/signal";
import { noteSigned } from "../lib/signed";
import { randomId } from "../lib/storage";
import { askForGrant, reasonFor } from "../net/grants";
import type { Sending } from "./context";
import { type AnyEntry, fromShelf, requestOf, shelfKey } from "./entries";

const TYPING_PAUSE_MS = 600;
export const RETRY_MS = 2000;
const NEWS_PATIENCE_MS = 5000;
const NEWS_STEP_MS = 50;
/** The server remembers an idempotency key for a day. */
const KEY_LIFE_MS = 23 * 3600_000;

/** The entries of one link share a lane, in which one request is under way at a time. */
export const laneOf = ({ slug, token }: { slug: string; token: string }) => `${slug}:${token}`;

const isTransient = (error: unknown) => error instanceof Refusal && error.transient;

const isSettled = (error: unknown) =>
  error instanceof Refusal && error.code === "NOT_FOUND" && "markId" in error.facts;

const isAccepted = (error: unknown) =>
  error instanceof Refusal && error.facts.markStatus === "accepted";

/** A range whose words have all been deleted is refused as an empty one. */
const isUnplaced = (error: unknown) =>
  error instanceof Refusal && (error.code === "ANCHOR_NOT_FOUND" || error.facts.field === "range");

/** The server words some for programs, and some as a state that may end before the offer does. */
function wordsFor(error: unknown, type: string): string {
  if (isSettled(error) && type === "comment.reply")
    return "The thread had ended or been deleted by then.";
  if (isAccepted(error) && type === "suggestion.withdraw") return "It had been accepted by then.";
  if (isSettled(error)) return "The suggestion was settled before this arrived.";
  if (reasonFor(error) === "paused") return "Sharing was paused before it arrived.";
  if (reasonFor(error) === "in-trash")
    return "The document was put in the trash before it arrived.";
  if (isUnplaced(error))
    return "The words there had changed by then, had been moved or put back, or were never saved.";
  return messageOf(error);
}

/** These rest on nothing in the text, so they hold in a new history too. */
const PLACELESS = ["title", "suggestion.withdraw"];

export class Post {
  /** It carries its receipt. */
  readonly delivered = new Signal<AnyEntry>();
  readonly refused = new Signal<AnyEntry>();
  /** In order, the refused ones too. */
  readonly entries: () => AnyEntry[];
  /** Whether this page still shows the mark as open. */
  isShown = (_markId: string) => false;
  private busy = new Set<string>();
  /** The key of an entry that the next keystroke may replace. */
  private typing: string | undefined;

  constructor(private queue: Sending) {
    const { shelf } = queue;
    this.entries = shelf.derived(["outbox"], () =>
      [...shelf.all<AnyEntry>("outbox")].map(fromShelf).sort((a, b) => a.order - b.order),
    );
    shelf.arriving.on(([kind, value]) => {
      if (kind !== "outbox") return;
      const entry = value as AnyEntry;
      if (entry.receipt) {
        // The page that sent it may not have seen what this one added a moment ago.
        shelf.together(() => {
          this.readdress(entry, queue.tabs.id);
          this.delivered.emit(entry);
        });
      } else if (entry.refusal) this.refused.emit(entry);
    });
  }

  get waiting(): AnyEntry[] {
    return this.entries().filter(({ refusal, receipt }) => !refusal && !receipt);
  }

  add(given: Omit<AnyEntry, "key" | "order" | "at">): void {
    const order = Math.max(Date.now(), (this.entries().at(-1)?.order ?? 0) + 1);
    const key = randomId();
    this.typing = given.intent.type.startsWith("comment.") ? undefined : key;
    this.afterTyping();
    this.store({ ...given, key, order, at: new Date().toISOString(), tab: this.queue.tabs.sign() });
  }

  remove(entry: AnyEntry): void {
    this.queue.shelf.remove(shelfKey(entry));
  }

  flush(): void {
    for (const entry of this.entries()) {
      if (entry.receipt && !this.queue.tabs.isOpen(entry.tab)) this.remove(entry);
    }
    for (const lane of new Set(this.waiting.map(laneOf))) {
      if (this.busy.has(lane)) continue;
      this.busy.add(lane);
      void this.drain(lane).finally(() => {
        this.queue.tabs.release(`post:${lane}`);
        this.busy.delete(lane);
      });
    }
  }

  private afterTyping = debounce(TYPING_PAUSE_MS, () => {
    this.typing = undefined;
    this.flush();
  });

  private store(entry: AnyEntry): void {
    void this.queue.shelf.set(shelfKey(entry), entry);
  }

  private next(lane: string): AnyEntry | undefined {
    const { tabs, connection } = this.queue;
    const down = connection && !["live", "stopped"].includes(connection.state.name);
    if (down && laneOf(connection.api) === lane) return undefined;
    // An anchor may rest on text typed a moment ago, so nothing goes out before that is saved.
    if (this.queue.unsent().some((edits) => laneOf(edits) === lane)) return undefined;
    const earlier = new Set<string>();
    return this.waiting.find((entry) => {
      const subject = `${entry.slug}:${entry.markId}`;
      const first = !earlier.has(subject);
      earlier.add(subject);
      const ours = entry.tab === tabs.id || !tabs.isOpen(entry.tab);
      return first && ours && laneOf(entry) === lane && entry.key !== this.typing;
    });
  }

  /** Each wait is followed by a new look at the shelf, which other pages change too. */
  private async drain(lane: string): Promise<void> {
    const { queue } = this;
    let claimed = false;
    let asked: { run?: string } | undefined;
    for (let entry = this.next(lane); entry; entry = this.next(lane)) {
      const { connection } = queue;
      const live = connection?.state.name === "live" && laneOf(connection.api) === lane;
      try {
        if (entry.tab !== queue.tabs.id && !claimed) {
          claimed = await queue.tabs.claim(`post:${lane}`);
          if (!claimed) return;
        } else if (!live && !asked) {
          asked = await this.askForRun(entry);
        } else {
          await this.deliver(entry, live ? connection.visit?.run : asked?.run);
          queue.noteDelay(lane, undefined);
        }
      } catch (error) {
        asked = undefined;
        queue.noteDelay(lane, reasonFor(error));
        await sleep(RETRY_MS);
      }
    }
  }

  /** A refusal is left for the entry itself to meet, as one that has landed is still answered. */
  private async askForRun(entry: AnyEntry): Promise<{ run?: string }> {
    try {
      return await askForGrant(this.queue.api(entry), entry.by);
    } catch (error) {
      if (isTransient(error)) throw error;
      return {};
    }
  }

  /** Throws if the entry is to be sent again. */
  private async deliver(entry: AnyEntry, run = entry.run): Promise<void> {
    const { tried, triedAt = Date.now(), intent } = entry;
    try {
      if (!tried && entry.run !== run && !PLACELESS.includes(intent.type)) {
        throw new Error("The document's history was replaced before it could be sent.");
      }
      if (Date.now() - triedAt > KEY_LIFE_MS) {
        throw new Error("It was sent long ago and never answered. See whether it arrived.");
      }
      if (!tried) this.store({ ...entry, tried: true, triedAt });
      type Reply = { markId?: string; revision?: number };
      const reply = await this.queue.api(entry).send<Reply>(...requestOf(entry), entry.key);
      const { markId = entry.markId, revision } = reply;
      if (revision === undefined) throw signInNeeded();
      if (intent.type !== "title") noteSigned(entry, entry.by, { markIds: [markId] });
      this.queue.shelf.together(() => this.confirm({ ...entry, receipt: { markId, revision } }));
    } catch (error) {
      if (isTransient(error)) throw error;
      if (isSettled(error) && intent.type === "suggestion.modify") await this.awaitNews(entry);
      this.queue.shelf.together(() => this.refuse(entry, error));
    }
  }

  /** Once the page hears how the suggestion ended, it makes a new one of the words nobody saw. */
  private async awaitNews(entry: AnyEntry): Promise<void> {
    // It has not landed, so something else may take its place again.
    if (this.waiting.some(({ key }) => key === entry.key)) this.store({ ...entry, tried: false });
    for (let left = NEWS_PATIENCE_MS; left > 0 && this.isShown(entry.markId); left -= NEWS_STEP_MS)
      await sleep(NEWS_STEP_MS);
  }

  private after(entry: AnyEntry): AnyEntry[] {
    return this.waiting.filter(
      (other) =>
        other.key !== entry.key && other.slug === entry.slug && other.markId === entry.markId,
    );
  }

  /** What follows a suggestion now changes the wording that has landed, under the server's id. */
  private readdress(entry: AnyEntry, onlyOfTab?: string): void {
    const markId = entry.receipt?.markId ?? entry.markId;
    if (!("kind" in entry.intent)) return;
    for (const later of this.after(entry)) {
      if (onlyOfTab && later.tab !== onlyOfTab) continue;
      const { intent, tried } = later;
      const again = "kind" in intent && !tried;
      this.store({
        ...later,
        markId,
        intent: again
          ? { ...intent, type: "suggestion.modify", knownAt: entry.receipt?.revision }
          : intent,
      });
    }
  }

  private confirm(entry: AnyEntry): void {
    this.readdress(entry);
    this.store(entry);
    this.delivered.emit(entry);
    this.remove(entry);
  }

  private refuse(entry: AnyEntry, error: unknown): void {
    // Another page has had it answered, or the person has discarded it.
    if (!this.waiting.some(({ key }) => key === entry.key)) return;
    const { type } = entry.intent;
    const later = this.after(entry).find(({ intent }) => !intent.type.startsWith("comment."));
    // A later version of the same suggestion holds all of its text, and takes its place.
    if (later?.intent.type === "suggestion.modify" && type === "suggestion.add") {
      this.store({ ...later, intent: { ...later.intent, type } });
    }
    const outdone = later && later.tab === entry.tab && !type.startsWith("comment.");
    const absent = (isSettled(error) && !isAccepted(error)) || entry.markId.startsWith(LOCAL);
    if ((type === "suggestion.withdraw" && absent) || outdone) this.remove(entry);
    else {
      const refusal = wordsFor(error, type);
      this.store({ ...entry, refusal });
      this.refused.emit({ ...entry, refusal });
    }
  }
}
