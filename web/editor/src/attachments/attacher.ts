// Takes the files that a person adds: checks them, names them, and queues them for the server.
import { atLeast } from "../lib/api";
import { Signal, sleep } from "../lib/signal";
import { STORAGE_TIMEOUT_MS } from "../queue/replica";
import { type NewUpload, tooLarge, type Upload } from "../queue/uploads";
import type { Connection } from "../sync/connection";
import { uploadPath } from "./naming";

export const MOST_FILES = 200;

/** Where the references to some files are to be written. */
export interface Destination {
  /** Whether the text refers to this path already. */
  mentions(path: string): boolean;
  /** Takes a path for each file. False if the place has gone. */
  write(paths: string[]): boolean;
}

const UNREADABLE = "The browser cannot read it. It may have been moved, or be closed to you.";
const UNFETCHED = "A part of this page did not arrive. Reload it once the server answers.";
const DISPLACED = "The text was locked or replaced before it could go in.";

export const notAdded = (name: string, among: number, why: string) =>
  `${name} could not be added${among > 1 ? ", so none was" : ""}. ${why}`;

export class Attacher {
  /** The person has called off an upload, so the text should no longer refer to it. */
  readonly cancelled = new Signal<string>();
  /** Each waits for those before it, so that they are written in the order they came. */
  private last: Promise<unknown> = Promise.resolve();
  private unwritten = new Set<string>();
  /** Fetched at once, so that a file can be added offline later. */
  private hashing = import("./hashing").catch(() => undefined);

  constructor(private connection: Connection) {}

  /** Those that the text refers to and the server does not have yet. */
  get waiting(): Upload[] {
    const { queue, api } = this.connection;
    return queue.uploads
      .of(api.slug)
      .filter(({ refusal, path }) => !refusal && !this.unwritten.has(path));
  }

  /** Why this person cannot add a file, if they cannot. */
  get obstacle(): string | undefined {
    const { role, paused } = this.connection;
    if (atLeast(role, "editor")) return undefined;
    if (!role) return "This page is not connected to the document.";
    if (paused) return "Sharing is paused.";
    const able = role === "commenter" ? "comment and suggest text" : "read";
    return `Adding images and files needs an editor's link, and this one can only ${able}.`;
  }

  whyNot({ size }: Blob): string | undefined {
    return this.obstacle ?? tooLarge(size, this.connection.visit?.maxFileBytes);
  }

  /** All of them or none. Each is in the browser's queue before the text refers to it. */
  add(files: File[], destination: Destination, signal: AbortSignal): Promise<void> {
    const { queue, api } = this.connection;
    const added = this.last
      .then(() => this.take(files, destination, signal))
      .finally(queue.uploads.expect(api));
    this.last = added.catch(() => undefined);
    return added;
  }

  cancel(upload: Upload): void {
    // It may have arrived while the person was making up their mind.
    if (!this.waiting.some(({ key }) => key === upload.key)) return;
    this.connection.queue.uploads.remove(upload);
    if (!upload.known) this.cancelled.emit(upload.path);
  }

  private async take(files: File[], destination: Destination, signal: AbortSignal): Promise<void> {
    const { queue, api, name: by } = this.connection;
    const { slug, token } = api;
    const uploads: NewUpload[] = [];
    const hashing = await this.hashing;
    for (const source of files) {
      const { name } = source;
      if (!hashing) throw new Error(notAdded(name, files.length, UNFETCHED));
      const { file, hash } = await hashing.readAndHash(source, signal).catch(() => {
        signal.throwIfAborted();
        throw new Error(notAdded(name, files.length, UNREADABLE));
      });
      const path = uploadPath(name, hash);
      uploads.push({ slug, token, by, name, file, hash, path, known: destination.mentions(path) });
    }
    const paths = uploads.map(({ path }) => path);
    this.unwritten = new Set(paths);
    try {
      const storing = uploads.map((upload) => queue.uploads.add(upload));
      await Promise.race([Promise.all(storing), sleep(STORAGE_TIMEOUT_MS)]);
      const unknown = uploads.filter(({ known }) => !known);
      if (signal.aborted) for (const upload of unknown) queue.uploads.remove(upload);
      else if (!destination.write(paths)) {
        const displaced = { refusal: DISPLACED, unplaced: true };
        for (const upload of unknown) void queue.uploads.add({ ...upload, ...displaced });
      }
    } finally {
      this.unwritten = new Set();
    }
    signal.throwIfAborted();
  }
}
