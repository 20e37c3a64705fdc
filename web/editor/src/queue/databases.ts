// What is kept in IndexedDB. A browser may deny it or fill it, so each write says how it went.
import * as idb from "lib0/indexeddb";
import * as Y from "yjs";
import { PREFIX } from "../lib/storage";
import type { Browser, StoredCopy } from "./browser";

const MAX_ROWS = 500;

async function open(name: string, store: string): Promise<IDBDatabase> {
  return idb.openDB(PREFIX + name, (db) => db.createObjectStore(store, { autoIncrement: true }));
}

function close(database: Promise<IDBDatabase>): Promise<void> {
  return database.then((db) => db.close()).catch(() => undefined);
}

async function readAll<Value>(database: Promise<IDBDatabase>, store: string): Promise<Value[]> {
  return idb.getAll((await database).transaction(store).objectStore(store));
}

/** A full disk shows only when the transaction ends, after its requests have succeeded. */
async function write(
  database: Promise<IDBDatabase>,
  store: string,
  action: (store: IDBObjectStore) => void,
): Promise<boolean> {
  try {
    const transaction = (await database).transaction(store, "readwrite");
    action(transaction.objectStore(store));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  } catch {
    return false;
  }
}

async function names(): Promise<string[]> {
  try {
    const found = await indexedDB.databases();
    return found.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

async function erase(name: string): Promise<void> {
  try {
    await idb.deleteDB(PREFIX + name);
  } catch {
    // Denied storage holds nothing.
  }
}

function compact(store: IDBObjectStore): void {
  const reading = store.getAll();
  reading.onsuccess = () => {
    const doc = new Y.Doc();
    doc.transact(() => {
      for (const row of reading.result) Y.applyUpdate(doc, row);
    });
    store.clear();
    store.add(Y.encodeStateAsUpdate(doc));
  };
}

class Copy implements StoredCopy {
  erased = false;
  private failed = false;
  private rows = 0;
  private database: Promise<IDBDatabase>;

  constructor(name: string) {
    this.database = open(name, "updates");
    const gone = () => {
      this.erased = true;
    };
    const watch = (db: IDBDatabase) => {
      db.addEventListener("versionchange", gone);
      db.addEventListener("close", gone);
    };
    this.database.then(watch, () => undefined);
  }

  async read(): Promise<Uint8Array[]> {
    const rows = await readAll<Uint8Array>(this.database, "updates").catch(() => []);
    this.rows = rows.length;
    return rows;
  }

  append(update: Uint8Array): void {
    if (this.failed) return;
    this.rows = this.rows < MAX_ROWS ? this.rows + 1 : 0;
    const compacting = this.rows === 0;
    void write(this.database, "updates", (store) => {
      store.add(update);
      if (compacting) compact(store);
      else store.transaction.commit();
    }).then((written) => {
      this.failed ||= !written;
    });
  }

  close(): void {
    void close(this.database);
  }
}

export const copies: Browser["copies"] = { names, erase, open: (name) => new Copy(name) };

/** For a page that is to leave no text behind. It cannot start offline. */
export const noCopies: Browser["copies"] = {
  names: async () => [],
  erase: async () => undefined,
  open: () => ({ read: async () => [], append() {}, erased: false, close() {} }),
};

export function spill(): Browser["spill"] {
  const channel = new BroadcastChannel(`${PREFIX}spill`);
  let database = open("spill", "values");
  return {
    all: async () => new Map(await readAll<[string, unknown]>(database, "values").catch(() => [])),
    async set(key, value) {
      channel.postMessage([key, value]);
      const written = await write(database, "values", (store) => {
        if (value === undefined) store.delete(key);
        else store.put([key, value], key);
        // Otherwise a tab that closes now takes the write with it.
        store.transaction.commit();
      });
      // Clearing the site's data closes the database.
      if (!written) {
        void close(database);
        database = open("spill", "values");
        database.catch(() => undefined);
      }
      return written;
    },
    watch: (listener) =>
      channel.addEventListener("message", ({ data }) => listener(data[0], data[1])),
  };
}

export const moveRescued: Browser["moveRescued"] = async (take) => {
  for (const name of await names()) {
    const slug = name.match(/^(.+):rescued$/)?.[1];
    if (!slug) continue;
    const texts = await readAll<{ at: number; text: string }>(open(name, "texts"), "texts").catch(
      () => undefined,
    );
    const kept = texts && (await Promise.all(texts.map(({ at, text }) => take(slug, at, text))));
    if (kept?.every(Boolean)) void erase(name);
  }
};
