// Text that the server would not take. It is kept as plain text, which can never be sent by accident.
import * as idb from "lib0/indexeddb";
import { Signal } from "../lib/signal";

export interface Rescued {
  at: number;
  text: string;
}

const STORE = "texts";

export class Rescue {
  readonly changed = new Signal();
  copies: Rescued[] = [];
  private database: Promise<IDBDatabase>;

  constructor(slug: string) {
    this.database = idb.openDB(`coedit:${slug}:rescued`, (db) => db.createObjectStore(STORE));
  }

  async load(): Promise<void> {
    await this.inStore(async (store) => {
      this.copies = await idb.getAll(store);
    });
    this.changed.emit();
  }

  async keep(text: string): Promise<void> {
    if (this.copies.some((copy) => copy.text === text)) return;
    const copy = { at: Date.now(), text };
    this.copies.push(copy);
    this.changed.emit();
    await this.inStore((store) => idb.rtop(store.put(copy, copy.at)));
  }

  async discard(copy: Rescued): Promise<void> {
    this.copies = this.copies.filter((other) => other !== copy);
    this.changed.emit();
    await this.inStore((store) => idb.del(store, copy.at));
  }

  private async inStore(action: (store: IDBObjectStore) => Promise<unknown>): Promise<void> {
    try {
      await action((await this.database).transaction(STORE, "readwrite").objectStore(STORE));
    } catch (error) {
      console.warn("Unsaved text is kept only while this page is open.", error);
    }
  }
}
