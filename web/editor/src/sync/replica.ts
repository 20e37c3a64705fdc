// This browser's copy of one run of a document, kept in IndexedDB between visits.
import { IndexeddbPersistence } from "y-indexeddb";
import { Awareness } from "y-protocols/awareness";
import * as Y from "yjs";
import { Signal } from "../lib/signal";
import { load, loadAll, save } from "../lib/storage";

/** How long to wait for a browser that denies IndexedDB without saying so. */
const LOAD_TIMEOUT_MS = 5000;

export class Replica {
  readonly doc = new Y.Doc();
  readonly text = this.doc.getText("markdown");
  readonly awareness = new Awareness(this.doc);
  readonly edited = new Signal();
  private stored: IndexeddbPersistence;

  /**
   * Each tab keeps a stored count of its unacknowledged edits. A tab that opens later loads those
   * edits with the rest, so it answers for the counts it found too, unless they have moved since.
   */
  private owed: Map<string, number>;

  private constructor(
    name: string,
    readonly run: string,
  ) {
    this.owed = loadAll(`unsaved:${name}:`);
    const ownKey = `unsaved:${name}:${this.doc.clientID}`;
    let edits = 0;
    this.doc.on("update", (_update, _origin, _doc, transaction) => {
      if (!transaction.local) return;
      edits += 1;
      this.owed.set(ownKey, edits);
      save(ownKey, edits);
      this.edited.emit();
    });
    this.stored = this.persist(`coedit:${name}`);
  }

  /** Another tab may erase the database, or the person may clear it. Then it is written anew. */
  private persist(name: string): IndexeddbPersistence {
    const stored = new IndexeddbPersistence(name, this.doc);
    const reopen = () => {
      if (stored._destroyed) return;
      void stored.destroy();
      this.stored = this.persist(name);
    };
    stored.once("synced", () => {
      stored.db?.addEventListener("versionchange", reopen);
      stored.db?.addEventListener("close", reopen);
    });
    return stored;
  }

  /** Edits made under one link or run are never sent under another. */
  static async open(slug: string, link: string, run: string): Promise<Replica> {
    const replica = new Replica(`${slug}:${link}:${run}`, run);
    const timeout = new Promise((resolve) => setTimeout(resolve, LOAD_TIMEOUT_MS));
    await Promise.race([replica.stored.whenSynced, replica.stored._db.then(() => timeout), timeout])
      // Without IndexedDB the replica lives in memory, and leaving with unsaved work still warns.
      .catch((error) => console.warn("This browser keeps no offline copy.", error));
    return replica;
  }

  get unsaved(): boolean {
    return this.owed.size > 0;
  }

  /** Whether it has ever held the document. Every run has at least its marker. */
  get filled(): boolean {
    return this.doc.store.clients.size > 0;
  }

  markSaved(): void {
    for (const [key, edits] of this.owed) if (load(key) === edits) save(key, undefined);
    this.owed.clear();
  }

  async erase(): Promise<void> {
    await this.stored.clearData().catch(() => undefined);
    this.markSaved();
  }
}
