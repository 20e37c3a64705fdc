// One run of a document in this page: the stored copy, with the unsent edits laid over it.
import { fromBase64, toBase64 } from "lib0/buffer";
import { Awareness } from "y-protocols/awareness";
import * as Y from "yjs";
import { Signal, sleep } from "../lib/signal";
import { noteSigned } from "../lib/signed";
import { accountIn } from "../lib/standin";
import { findVisit } from "../lib/visits";
import { type Cause, isRefusedEdit } from "../net/machine";
import type { StoredCopy } from "./browser";
import type { Carried } from "./carrying";
import type { Keeping } from "./context";
import { copyName, type Edits, jobOf, type Origin, typedIn } from "./unsent";

/** How long to wait for a browser that denies IndexedDB without saying so. */
export const STORAGE_TIMEOUT_MS = 5000;
/** Keys are merged into one value up to this size, so that a key costs the same after hours. */
const PIECE_BYTES = 2000;
const EXCERPT_LENGTH = 200;

/** After these the server may lack text that it once stored, and this may be its last copy. */
const LOSSES: Cause[] = ["history-replaced", "projection-stale", "not-found", "unknown-link"];

export class Replica {
  readonly doc = new Y.Doc();
  readonly text = this.doc.getText("markdown");
  readonly awareness = new Awareness(this.doc);
  readonly edited = new Signal();
  served: Uint8Array | undefined;
  /** Set by a page that shows the text, to make these edits in its own way. */
  mender: ((edits: Carried[]) => void) | undefined;

  private copy: StoredCopy;
  /** What could not be read from the stored copy must not be erased with it. */
  private unread = false;
  /** The edits in `doc` that wait for an acknowledgement, its own and other tabs', by key. */
  private owed = new Map<string, Uint8Array | undefined>();
  /** Those of them that no other replica mends, each with the closed tab that left it, if one did. */
  private own = new Map<string, string | undefined>();
  /** Whether it has the claim to mend what closed tabs left. */
  private isHeir = false;
  private mending: Promise<unknown>;
  private piece: { key: string; update: Uint8Array } | undefined;
  private pieces = 0;
  private job: string;

  private constructor(
    private queue: Keeping,
    public origin: Origin,
    private isShown: boolean,
  ) {
    this.copy = queue.browser.copies.open(copyName(origin));
    this.job = jobOf(origin);
    // What unsent edits delete is kept, as that is how their passage is known.
    this.doc.on("afterTransaction", ({ local, origin }) => {
      this.doc.gc = !local && origin !== this;
    });
    this.mending = queue.browser
      .crossings()
      .then((mend) => mend(this, (key, value) => queue.shelf.set(key, value)), console.warn);
  }

  /** The edits of one that is not shown are left for any page to send. */
  static async open(queue: Keeping, origin: Origin, isShown = true): Promise<Replica> {
    const replica = new Replica(queue, origin, isShown);
    await replica.load();
    return replica;
  }

  get unsaved(): boolean {
    return this.owed.size > 0;
  }

  /** Whether it has ever held the document. Every run has at least its marker. */
  get filled(): boolean {
    return this.doc.store.clients.size > 0;
  }

  /** What is owed goes out under the new name too, so later edits never wait on another session. */
  rename(name: string): void {
    if (name === this.origin.name) return;
    this.origin = { ...this.origin, name };
    if (this.pieces > 0) this.noteTyping();
    for (const edits of this.queue.unsent()) {
      const owed = edits.update && this.owed.has(edits.key);
      if (owed) void this.queue.shelf.set(edits.key, { ...edits, name });
    }
  }

  /**
   * Takes over what closed tabs left, unless another replica has. That must happen before it hears
   * from the server, and `isInTime` says whether it still would.
   */
  async inherit(isInTime = () => true): Promise<void> {
    const { tabs } = this.queue;
    const left = () =>
      this.waiting().filter(
        ({ key, tab, update }) => update && !this.own.has(key) && !tabs.mayBeOpen(tab),
      );
    if (!isInTime() || left().length === 0) return;
    if (!this.isHeir && !(await tabs.claim(`${this.job}:heir`))) return;
    this.isHeir = true;
    await Promise.race([this.mending, sleep(STORAGE_TIMEOUT_MS)]);
    const edits = isInTime() ? left() : [];
    for (const { key, tab } of edits) this.own.set(key, tab);
    if (edits.length > 0) this.layOver(edits);
    else if (this.own.size === 0) this.disclaim();
  }

  markSaved(): void {
    const { browser, shelf, tabs } = this.queue;
    if (this.copy.erased) {
      this.copy = browser.copies.open(copyName(this.origin));
      this.copy.append(Y.encodeStateAsUpdate(this.doc));
      this.unread = false;
    } else if (this.unsaved) this.copy.append(Y.mergeUpdates(this.owedUpdates));
    const keys = [...this.owed.keys()];
    this.owed.clear();
    this.own.clear();
    this.served = undefined;
    this.piece = undefined;
    shelf.together(() => {
      for (const key of keys) shelf.remove(key);
    });
    tabs.release(this.job);
    this.disclaim();
  }

  /** Gives it up. What the server may not have is on offer at once, and only then erased. */
  async setAside(cause: Cause): Promise<void> {
    const { browser, offers } = this.queue;
    const { slug, token } = this.origin;
    const name = copyName(this.origin);
    const keys = [...this.owed.keys()];
    // Other tabs' edits need the stored copy to be read, unless it may hold what was refused.
    const needed = this.queue.unsent().some((e) => copyName(e) === name && !this.owed.has(e.key));
    const tainted = isRefusedEdit(cause) || this.owedUpdates.length < keys.length;
    const copy = !this.unread && (tainted || !needed) ? name : undefined;
    const typed = typedIn(this.owedUpdates);
    const whole = this.text.toString();
    const gaps = this.doc.store.pendingStructs !== null;
    const visit = findVisit(slug, token);
    this.close();
    if (this.unsaved || (LOSSES.includes(cause) && whole)) {
      await offers.setAside({
        slug,
        account: accountIn(token),
        kind: this.unsaved ? "edits" : "copy",
        cause,
        text: gaps ? [whole, typed].filter(Boolean).join("\n\n") : whole,
        typed: typed.slice(0, EXCERPT_LENGTH),
        format: visit?.format,
        title: visit?.title,
        replaces: { keys, copy },
      });
    } else if (copy) await browser.copies.erase(copy);
  }

  close(): void {
    this.doc.off("update", this.keep);
    this.awareness.destroy();
    this.copy.close();
    this.queue.tabs.release(this.job);
    this.own.clear();
    this.disclaim();
  }

  get owedUpdates(): Uint8Array[] {
    return [...this.owed.values()].filter((update) => update !== undefined);
  }

  /** A tab that was taken for closed, and is back, mends its edits itself. */
  get ownUpdates(): Uint8Array[] {
    const own = [...this.own].filter(([, tab]) => !this.queue.tabs.mayBeOpen(tab));
    return own.flatMap(([key]) => this.owed.get(key) ?? []);
  }

  private waiting(): Edits[] {
    return this.queue.unsent().filter((edits) => jobOf(edits) === this.job);
  }

  private async load(): Promise<void> {
    const { queue, doc, job } = this;
    if (this.waiting().length > 0) queue.tabs.take(job);
    const rows = queue.offers.replacesCopy(copyName(this.origin))
      ? undefined
      : await Promise.race([this.copy.read(), sleep(STORAGE_TIMEOUT_MS)]);
    this.unread = !rows;
    doc.transact(() => {
      for (const update of rows ?? []) Y.applyUpdate(doc, update);
    });
    this.layOver(this.waiting().filter(({ update }) => update || rows));
    if (!this.unsaved) queue.tabs.release(job);
    doc.on("update", this.keep);
  }

  private layOver(edits: Edits[]): void {
    const { doc, owed } = this;
    if (edits.length === 0) return;
    this.queue.tabs.take(this.job);
    doc.transact(() => {
      for (const { key, update } of edits) {
        const bytes = update ? fromBase64(update) : undefined;
        owed.set(key, bytes);
        if (bytes) Y.applyUpdate(doc, bytes);
      }
    }, this);
    this.edited.emit();
  }

  private disclaim(): void {
    if (this.isHeir) this.queue.tabs.release(`${this.job}:heir`);
    this.isHeir = false;
  }

  private noteTyping(): void {
    noteSigned(this.origin, this.origin.name, { clients: [this.doc.clientID] });
  }

  private keep = (change: Uint8Array, origin: unknown, _doc: Y.Doc, { local }: Y.Transaction) => {
    if (origin === this) return;
    if (!local) {
      this.copy.append(change);
      return;
    }
    const { shelf, tabs } = this.queue;
    const last = this.piece;
    const merged = last && last.update.length + change.length < PIECE_BYTES ? last : undefined;
    const update = merged ? Y.mergeUpdates([merged.update, change]) : change;
    if (this.pieces === 0) this.noteTyping();
    this.pieces += 1;
    const key = `unsent:${this.origin.slug}:${this.doc.clientID}:${this.pieces}`;
    this.piece = { key, update };
    this.owed.set(key, update);
    this.own.set(key, undefined);
    const edits: Edits = {
      ...this.origin,
      key,
      at: Date.now(),
      tab: this.isShown ? tabs.sign() : undefined,
      update: toBase64(update),
    };
    void shelf.set(key, edits).then((stored) => {
      if (!stored || !merged || !this.owed.delete(merged.key)) return;
      this.own.delete(merged.key);
      shelf.remove(merged.key);
    });
    this.edited.emit();
  };
}
