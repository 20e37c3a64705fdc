// Files on their way to the server. A page sends its own and those of closed pages, one at a time,
// and apart from text and comments, which therefore never wait behind one.
import { atLeast, messageOf, Refusal, signInNeeded } from "../lib/api";
import { fileSize } from "../lib/format";
import { Signal } from "../lib/signal";
import { askForGrant, reasonFor } from "../net/grants";
import type { Reason } from "../net/machine";
import type { Link, Sending } from "./context";
import type { Offer } from "./offers";
import { laneOf, RETRY_MS } from "./post";

export interface Upload extends Link {
  /** Its key on the shelf. */
  key: string;
  tab: string;
  at: number;
  by: string;
  name: string;
  file: Blob;
  /** Its SHA-256, in hex. */
  hash: string;
  /** What the text calls it. The server works out the same path from the name and the bytes. */
  path: string;
  /** The text referred to this path before, so cancelling leaves the text alone. */
  known?: boolean;
  refusal?: string;
  /** It was refused before the text referred to it. */
  unplaced?: boolean;
}

export type NewUpload = Omit<Upload, "key" | "tab" | "at">;

interface Attempt {
  key: string;
  /** Unset until the file itself begins to go out. */
  sentBytes?: number;
  stop: AbortController;
}

interface Setback {
  reason: Reason;
  /** How often the file was sent in vain. */
  sendings: number;
  until: number;
}

const LONGEST_REST_MS = 60_000;

/** The same file, added twice, is sent once. */
const keyOf = (upload: NewUpload) => `upload:${laneOf(upload)}:${upload.path}`;

const REFUSALS: Partial<Record<Reason, string>> = {
  paused: "Sharing was paused before it arrived.",
  "in-trash": "The document was put in the trash before it arrived.",
  unauthorized: "Its link was revoked.",
  "unknown-link": "The server did not know the link any more.",
  deleted: "The document was deleted.",
  "not-found": "The server did not have the document any more.",
};

export function tooLarge(bytes: number, limit = Infinity): string | undefined {
  if (bytes <= limit) return undefined;
  const size = fileSize(bytes) === fileSize(limit) ? "" : ` ${fileSize(bytes)},`;
  return `It is${size} over this server's limit of ${fileSize(limit)} for a file (max_attachment_bytes).`;
}

/** Undefined if the same request may succeed soon. */
function refusalFor(error: unknown): string | undefined {
  if (!(error instanceof Refusal)) return messageOf(error);
  // Room for a file does not come back by itself, and each try sends all of it.
  if (/disk is full|No space left/.test(String(error.facts.fault)))
    return "The server's disk is full.";
  if (error.transient) return undefined;
  if (error.status === 413 && !error.code) return "It is too large for a proxy before the server.";
  return REFUSALS[reasonFor(error)] ?? error.message;
}

export class Uploads {
  /** Something changed that is not on the shelf. */
  readonly changed = new Signal();
  readonly progressed = new Signal();
  /** The one that this page is sending. */
  current: Attempt | undefined;

  private all: () => Upload[];
  private reading = new Set<Link & { tab: string }>();
  private setbacks = new Map<string, Setback>();

  constructor(private queue: Sending) {
    const { shelf } = queue;
    this.all = shelf.derived(["upload"], () =>
      [...shelf.all<Upload>("upload").values()].sort((a, b) => a.at - b.at),
    );
    shelf.changed.on((kind) => {
      if (kind !== "upload") return;
      for (const key of this.setbacks.keys()) if (!this.isWaiting(key)) this.setbacks.delete(key);
      if (this.current && !this.isWaiting(this.current.key)) this.current.stop.abort();
    });
  }

  /** Oldest first, the refused ones too. */
  of(slug: string): Upload[] {
    return this.all().filter((upload) => upload.slug === slug);
  }

  get waiting(): (Link & { tab: string })[] {
    return [...this.reading, ...this.all().filter(({ refusal }) => !refusal)];
  }

  get offered(): Offer[] {
    return this.all().flatMap(({ key, slug, at, name, file, unplaced, refusal: why }) =>
      why
        ? {
            key,
            slug,
            at,
            kind: "file" as const,
            text: name,
            file,
            retries: !unplaced && why !== REFUSALS.deleted,
            why,
          }
        : [],
    );
  }

  /** A file is waiting from the moment it is chosen. Call the result once it has been added. */
  expect({ slug, token }: Link): () => void {
    const work = { slug, token, tab: this.queue.tabs.id };
    this.reading.add(work);
    this.changed.emit();
    return () => {
      this.reading.delete(work);
      this.changed.emit();
    };
  }

  /** Resolves once the browser has stored it, or has failed to. */
  async add(given: NewUpload): Promise<void> {
    const key = keyOf(given);
    const at = Math.max(Date.now(), (this.all().at(-1)?.at ?? 0) + 1);
    const known = this.isWaiting(key) ? this.find(key)?.known : given.known;
    await this.queue.shelf.set(key, { ...given, key, at, known, tab: this.queue.tabs.sign() });
  }

  /** Puts one that is on offer back in the queue, with this page's link if that may edit. */
  tryAgain(key: string): void {
    const upload = this.find(key);
    if (!upload?.refusal) return;
    const { api, visit } = this.queue.connection ?? {};
    const { token } = api?.slug === upload.slug && atLeast(visit?.role, "editor") ? api : upload;
    void this.add({ ...upload, token, refusal: undefined }).then(() => {
      if (token !== upload.token) this.remove(upload);
    });
  }

  remove(upload: NewUpload): void {
    this.queue.shelf.remove(keyOf(upload));
  }

  /** Why the last try of this one failed. Bytes that are moving again outdate it. */
  setbackOf({ key }: Upload): Reason | undefined {
    const moving = this.current?.key === key && this.current.sentBytes !== undefined;
    return moving ? undefined : this.setbacks.get(key)?.reason;
  }

  delay(slug: string): Reason | undefined {
    return this.of(slug)
      .map((upload) => this.setbackOf(upload))
      .find(Boolean);
  }

  flush(): void {
    const upload = !this.current && this.all().find((each) => this.isDue(each));
    if (!upload) return;
    const current = { key: upload.key, stop: new AbortController() };
    this.current = current;
    void this.carry(upload, current).then((tried) => {
      this.current = undefined;
      this.changed.emit();
      if (tried) this.flush();
    });
  }

  private find(key: string): Upload | undefined {
    return this.queue.shelf.all<Upload>("upload").get(key);
  }

  private isWaiting(key: string): boolean {
    const upload = this.find(key);
    return upload !== undefined && !upload.refusal;
  }

  private isDue(upload: Upload): boolean {
    const { tabs, connection } = this.queue;
    const down = connection && !["live", "stopped"].includes(connection.state.name);
    if (upload.refusal || (down && laneOf(connection.api) === laneOf(upload))) return false;
    const resting = Date.now() < (this.setbacks.get(upload.key)?.until ?? 0);
    return !resting && (upload.tab === tabs.id || !tabs.isOpen(upload.tab));
  }

  /** False if another page sends it. */
  private async carry(upload: Upload, current: Attempt): Promise<boolean> {
    const { tabs, shelf } = this.queue;
    const { key } = upload;
    if (!(await tabs.claim(key))) return false;
    try {
      await this.send(upload, current);
      this.remove(upload);
    } catch (error) {
      const refusal = refusalFor(error);
      // It may have been cancelled meanwhile, or stored by another page.
      if (current.stop.signal.aborted) this.setbacks.delete(key);
      else if (refusal) void shelf.set(key, { ...upload, refusal });
      else {
        const before = this.setbacks.get(key)?.sendings ?? 0;
        const sendings = before + Number(current.sentBytes !== undefined);
        const rests = current.sentBytes === undefined ? 1 : 2 ** before;
        const until = Date.now() + Math.min(RETRY_MS * rests, LONGEST_REST_MS);
        this.setbacks.set(key, { reason: reasonFor(error), sendings, until });
      }
    }
    tabs.release(key);
    return true;
  }

  private async send(upload: Upload, current: Attempt): Promise<void> {
    const { by, name, file } = upload;
    const api = this.queue.api(upload);
    // A refusal that comes while a body is still going out reaches a page as a broken connection.
    const { role, maxFileBytes } = await askForGrant(api, by);
    if (!atLeast(role, "editor")) throw new Error("Its link was not allowed to edit by then.");
    const excess = tooLarge(file.size, maxFileBytes);
    if (excess) throw new Error(excess);
    const progress = (sentBytes: number) => {
      current.sentBytes = sentBytes;
      this.progressed.emit();
    };
    progress(0);
    this.changed.emit();
    const failures = this.setbacks.get(upload.key)?.sendings;
    const route = `attachments?${new URLSearchParams({ name, by })}`;
    const watching = { signal: current.stop.signal, progress };
    const { path } = await api.upload<{ path?: string }>(route, file, watching, failures);
    if (!path) throw signInNeeded();
    if (path !== upload.path)
      throw new Error(`The server stored it as ${path}. Write that instead.`);
  }
}
