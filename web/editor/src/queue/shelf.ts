// The values that make up the queue, as every open page sees them. A key begins with its kind.
import { Signal } from "../lib/signal";
import { accountIn } from "../lib/standin";
import type { Browser } from "./browser";

/** `unsaved` and `jottings` are what the first release left. */
const KINDS = [
  "unsent",
  "outbox",
  "upload",
  "offer",
  "crossing",
  "draft",
  "tab",
  "unsaved",
  "jottings",
] as const;
export type Kind = (typeof KINDS)[number];

/** Larger values would soon fill the few megabytes that can be written at once. */
const MAX_LOCAL_LENGTH = 200_000;

const kindOf = (key: string) => KINDS.find((kind) => key.startsWith(`${kind}:`));

export class Shelf {
  readonly changed = new Signal<Kind>();
  /** A value from another page, just before it takes its place. */
  readonly arriving = new Signal<[Kind, unknown]>();

  private values = new Map(KINDS.map((kind) => [kind, new Map<string, unknown>()]));
  private versions = new Map<Kind, number>();
  /** Once a key has spilled it stays there, so that its changes reach other pages in order. */
  private spilled = new Set<string>();
  /** Values that the browser would not store. They end with the last open page. */
  private unstored = new Set<string>();
  /** Keys that have changed since a reading of the spill began. */
  private newer: Set<string> | undefined;
  private deferred: Set<Kind> | undefined;

  constructor(private browser: Browser) {
    browser.local.watch((key, value) => this.spilled.has(key) || this.receive(key, value));
    browser.spill.watch((key, value) => {
      this.noteSpill(key, value);
      this.receive(key, value);
    });
  }

  /** What is local is there as soon as this is called. */
  async reload(): Promise<void> {
    const local = this.browser.local.all();
    const known = [...this.values.values()].flatMap((values) => [...values.keys()]);
    this.together(() => {
      for (const key of new Set([...known, ...local.keys()])) {
        if (!this.spilled.has(key)) this.place(key, local.get(key));
      }
    });
    const newer = new Set(this.unstored);
    this.newer = newer;
    const spill = await this.browser.spill.all();
    this.newer = undefined;
    this.together(() => {
      for (const key of new Set([...this.spilled, ...spill.keys()])) {
        if (newer.has(key)) continue;
        this.noteSpill(key, spill.get(key));
        this.place(key, spill.get(key));
      }
    });
  }

  all<Value>(kind: Kind): ReadonlyMap<string, Value> {
    return this.values.get(kind) as Map<string, Value>;
  }

  /** Returns a function that gives what `build` does, and builds again only after a change. */
  derived<Result>(kinds: Kind[], build: () => Result): () => Result {
    let built: { version: string; result: Result } | undefined;
    return () => {
      const version = kinds.map((kind) => this.versions.get(kind)).join();
      if (built?.version !== version) built = { version, result: build() };
      return built.result;
    };
  }

  /** Whether some work would be lost with this page. */
  get fragile(): boolean {
    return [...this.unstored].some((key) => kindOf(key) !== "tab");
  }

  /** Takes effect at once. Resolves to whether the value will outlast the page. */
  async set(key: string, value: object): Promise<boolean> {
    const { local, spill } = this.browser;
    // JSON cannot hold an upload's bytes.
    const isPlain = kindOf(key) !== "upload";
    const fits =
      isPlain && !this.spilled.has(key) && JSON.stringify(value).length <= MAX_LOCAL_LENGTH;
    if (fits && local.set(key, value)) {
      this.place(key, value);
      return true;
    }
    this.noteSpill(key, value);
    const writing = spill.set(key, value);
    this.place(key, value);
    const stored = await writing;
    if (!this.spilled.has(key)) return stored;
    if (stored) local.set(key, undefined);
    if (stored === this.unstored.has(key)) {
      this.unstored[stored ? "delete" : "add"](key);
      this.announce(kindOf(key));
    }
    return stored;
  }

  remove(key: string): void {
    this.browser.local.set(key, undefined);
    if (this.spilled.has(key)) void this.browser.spill.set(key, undefined);
    this.noteSpill(key, undefined);
    this.place(key, undefined);
  }

  /** Listeners hear of these changes only once all are made. */
  together(changes: () => void): void {
    const outer = this.deferred;
    const kinds = outer ?? new Set<Kind>();
    this.deferred = kinds;
    try {
      changes();
    } finally {
      this.deferred = outer;
    }
    if (!outer) for (const kind of kinds) this.changed.emit(kind);
  }

  private noteSpill(key: string, value: unknown): void {
    if (value !== undefined) this.spilled.add(key);
    else for (const keys of [this.spilled, this.unstored]) keys.delete(key);
  }

  /** Another account's work stays in the browser, but this page knows nothing of it. */
  private isForUs(value: unknown): boolean {
    if (value === undefined) return false;
    const { token, account = accountIn(token) } = value as { token?: string; account?: string };
    return !account || account === this.browser.account;
  }

  private receive(key: string, value: unknown): void {
    const kind = kindOf(key);
    if (this.isForUs(value) && kind) this.arriving.emit([kind, value]);
    this.place(key, value);
  }

  private place(key: string, value: unknown): void {
    const kind = kindOf(key);
    if (!kind) return;
    if (this.isForUs(value)) this.values.get(kind)?.set(key, value);
    else this.values.get(kind)?.delete(key);
    this.newer?.add(key);
    this.versions.set(kind, (this.versions.get(kind) ?? 0) + 1);
    this.announce(kind);
  }

  private announce(kind: Kind | undefined): void {
    if (!kind) return;
    if (this.deferred) this.deferred.add(kind);
    else this.changed.emit(kind);
  }
}
