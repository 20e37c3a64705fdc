// The document's files as this page can show or save them: from the queue, or from the server.
import { Facet } from "@codemirror/state";
import { type Api, messageOf, Refusal } from "../lib/api";
import { Signal } from "../lib/signal";
import type { Upload } from "../queue/uploads";
import type { Connection } from "../sync/connection";
import { attachedAt, routeOf } from "./addresses";
import { asImage, sourceFor } from "./sources";

/** With neither, it is on its way. */
export interface Shown {
  /** For an `<img>`. */
  src?: string;
  file?: Blob;
  /** Why there is none. */
  cause?: string;
}

interface Entry extends Shown {
  path: string;
  changed: Signal;
  watchers: number;
  /** The entity tag of what `src` shows. */
  tag?: string;
  /** The time from which it is worth asking for, if anything shows it. */
  due: number;
  failures: number;
  busy?: boolean;
}

/** A browser has six connections to a server, and comments and uploads need some. */
const AT_ONCE = 3;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 300_000;

const isAbsent = (error: unknown) => error instanceof Refusal && error.code === "NOT_FOUND";

const NOTHING = { src: undefined, file: undefined, tag: undefined };
const ABSENT = "The server does not have this file. It may still be on its way.";

export class Files {
  /** Of each image that has been drawn, by its address, so that it takes its room at once. */
  readonly sizes = new Map<string, { width: number; height: number }>();
  /** Someone has opened a link to the file with this path. */
  readonly opened = new Signal<string>();
  /** In a space, its own files come before the document's. */
  private inSpace: ((path: string) => Promise<{ api: Api; route: string } | undefined>) | undefined;
  private entries = new Map<string, Entry>();
  private queued = new Set<string>();
  private fetching = 0;
  private timer: number | undefined;

  constructor(private connection: Connection) {
    connection.messages.on(({ type, events = [] }) => {
      // Nothing was heard while the socket was down.
      if (type === "document") this.doubt(this.absent);
      const told = events.filter(({ type }) => type.startsWith("attachment."));
      this.doubt(told.flatMap(({ data }) => data.path ?? []));
    });
    let wasLive: boolean | undefined;
    connection.changed.on(() => {
      const live = connection.state.name === "live";
      if (live && wasLive === false) this.doubt(this.entries.keys());
      if (live || wasLive) wasLive = live;
    });
    connection.queue.shelf.changed.on((kind) => kind === "upload" && this.followQueue());
    this.followQueue();
  }

  /** Calls `show` now and after each change, until the function that it returns is called. */
  watch(path: string, show: (shown: Shown) => void, afterMs = 0): () => void {
    const entry = this.entries.get(path) ?? {
      path,
      changed: new Signal(),
      watchers: 0,
      due: Date.now() + (this.queued.has(path) ? 0 : afterMs),
      failures: 0,
    };
    this.entries.set(path, entry);
    entry.watchers += 1;
    const stop = entry.changed.on(() => show(entry));
    show(entry);
    this.fetchDue();
    return () => {
      stop();
      entry.watchers -= 1;
      if (!entry.watchers && !entry.src && !entry.cause && !entry.busy) this.entries.delete(path);
    };
  }

  /** Call it again whenever it would give other answers. */
  lookIn(space: Files["inSpace"]): void {
    this.inSpace = space;
    this.doubt(this.entries.keys());
  }

  /** Resolves once the image has come or has failed to. */
  async load(path: string): Promise<Shown> {
    let stop = () => {};
    const shown = await new Promise<Shown>((resolve) => {
      stop = this.watch(
        path,
        ({ src, file, cause }) => (src || cause) && resolve({ src, file, cause }),
      );
    });
    stop();
    return shown;
  }

  /** For a download, so it is not kept. */
  async bytesOf(path: string, signal: AbortSignal): Promise<Blob> {
    try {
      return this.unsent(path)?.file ?? (await this.connection.api.file(routeOf(path), signal));
    } catch (error) {
      throw isAbsent(error) ? new Error(ABSENT) : error;
    }
  }

  private get absent(): string[] {
    return [...this.entries.values()].filter(({ cause }) => cause).map(({ path }) => path);
  }

  private unsent(path: string): Upload | undefined {
    const { queue, api } = this.connection;
    return queue.uploads.of(api.slug).find((upload) => upload.path === path && !upload.refusal);
  }

  /** One that has left the queue may have been stored, refused or cancelled. The server knows. */
  private followQueue(): void {
    const { queue, api } = this.connection;
    const before = this.queued;
    const waiting = queue.uploads.of(api.slug).filter(({ refusal }) => !refusal);
    this.queued = new Set(waiting.map(({ path }) => path));
    const either = [...before, ...this.queued];
    this.doubt(either.filter((path) => before.has(path) !== this.queued.has(path)));
  }

  private doubt(paths: Iterable<string>): void {
    for (const path of paths) {
      const entry = this.entries.get(path);
      if (entry) Object.assign(entry, { due: 0, failures: 0 });
    }
    this.fetchDue();
  }

  private fetchDue(): void {
    let next = Infinity;
    for (const entry of this.entries.values()) {
      if (!entry.watchers || entry.busy) continue;
      if (entry.due > Date.now()) next = Math.min(next, entry.due);
      else if (this.fetching < AT_ONCE || this.queued.has(entry.path)) void this.fetch(entry);
    }
    clearTimeout(this.timer);
    if (next < Infinity) this.timer = setTimeout(() => this.fetchDue(), next - Date.now());
  }

  private async fetch(entry: Entry): Promise<void> {
    const { path, src, cause } = entry;
    Object.assign(entry, { busy: true, due: Infinity });
    this.fetching += 1;
    try {
      const unsent = this.unsent(path);
      const own = { api: this.connection.api, route: routeOf(path) };
      const { api, route } = (!unsent && (await this.inSpace?.(path))) || own;
      const found = unsent
        ? { file: unsent.file, tag: `"${unsent.hash}"` }
        : await api.newer(route, entry.tag);
      if (found && (!found.tag || found.tag !== entry.tag)) {
        const file = await asImage(found.file);
        Object.assign(entry, {
          src: await sourceFor(file),
          file,
          tag: found.tag,
          cause: undefined,
        });
      }
    } catch (error) {
      const waitMs = Math.min(FIRST_RETRY_MS * 2 ** entry.failures++, LAST_RETRY_MS);
      // An event tells when a file comes. Many texts name some that never will, and each request
      // counts against the link's rate, so only uploads are also asked for.
      if (!isAbsent(error) || attachedAt(path))
        entry.due = Math.min(entry.due, Date.now() + waitMs);
      // What is on the screen stays there, unless the server says that it has no such file.
      if (isAbsent(error)) Object.assign(entry, { ...NOTHING, cause: ABSENT });
      else if (!src) entry.cause = messageOf(error);
    }
    entry.busy = false;
    this.fetching -= 1;
    if (entry.src !== src || entry.cause !== cause) entry.changed.emit();
    if (src && entry.src !== src) URL.revokeObjectURL(src);
    this.fetchDue();
  }
}

export const documentFiles = Facet.define<Files, Files | undefined>({ combine: ([one]) => one });
