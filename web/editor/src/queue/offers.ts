// Work that will never be sent. It is kept, as plain text or a file, until the person discards it.
import type { FileFormat } from "../lib/files";
import type { Cause } from "../net/machine";
import type { Browser } from "./browser";
import type { Shelf } from "./shelf";

export interface Offer {
  /** Its key on the shelf. */
  key: string;
  slug: string;
  /** Set if it is an account's, and then shown to that account alone. */
  account?: string;
  /** `edits` and `copy` are the whole text, with and without unsent edits in it. */
  kind:
    | "edits"
    | "copy"
    | "keys"
    | "comment"
    | "suggestion"
    | "deletion"
    | "withdrawal"
    | "title"
    | "draft"
    | "file";
  at: number;
  /** Of a file, its name. */
  text: string;
  file?: Blob;
  /** The file is worth sending again. */
  retries?: boolean;
  /** The words that a comment or a suggestion was on. */
  on?: string;
  cause?: Cause;
  /** The cause as a sentence, where it has no name. */
  why?: string;
  /** The start of what the unsent edits inserted. */
  typed?: string;
  format?: FileFormat;
  /** The document's title, as a revoked link leaves no visit to find it by. */
  title?: string;
  /** What may be erased once this offer is stored or discarded, and is not to be sent meanwhile. */
  replaces?: { keys: string[]; copy?: string };
}

export class Offers {
  constructor(
    private shelf: Shelf,
    private browser: Browser,
  ) {}

  get stored(): Offer[] {
    return [...this.shelf.all<Offer>("offer").values()];
  }

  put(offer: Offer): Promise<boolean> {
    return this.shelf.set(offer.key, offer);
  }

  /** Tabs that set the same text aside make one offer of it. */
  async setAside(given: Omit<Offer, "key" | "at">, at = Date.now()): Promise<boolean> {
    const key = `offer:${given.slug}:${fingerprint(given.text)}${given.account ?? ""}`;
    const same = this.find(key);
    const keys = [...(same?.replaces?.keys ?? []), ...(given.replaces?.keys ?? [])];
    const offer = { ...(same && given.kind === "copy" ? same : given), key, at };
    const replaces = { keys, copy: given.replaces?.copy };
    if (!(await this.put({ ...offer, replaces }))) return false;
    await this.erase(replaces);
    if (this.find(key)) void this.put({ ...offer, replaces: undefined });
    return true;
  }

  discard({ key }: Offer): void {
    void this.erase(this.find(key)?.replaces);
    this.shelf.remove(key);
  }

  /** A text that the server turns out to have needs no offer. */
  dropStored(slug: string, stored: () => string): void {
    const whole = this.stored.filter((offer) => offer.slug === slug && isWholeText(offer));
    const text = whole.length > 0 && stored();
    for (const offer of whole) if (offer.text === text) this.discard(offer);
  }

  replacesCopy(name: string): boolean {
    return this.stored.some(({ replaces }) => replaces?.copy === name);
  }

  private find(key: string): Offer | undefined {
    return this.shelf.all<Offer>("offer").get(key);
  }

  private async erase(replaced: Offer["replaces"]): Promise<void> {
    for (const key of replaced?.keys ?? []) this.shelf.remove(key);
    if (replaced?.copy) await this.browser.copies.erase(replaced.copy);
  }
}

export const isWholeText = ({ kind }: Offer) => kind === "edits" || kind === "copy";

/** The length and two 32-bit hashes. `crypto.subtle` is missing over plain HTTP. */
function fingerprint(text: string): string {
  let [a, b] = [0x811c9dc5, 0];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = (Math.imul(b, 65599) + text.charCodeAt(at)) | 0;
  }
  return [text.length, a >>> 0, b >>> 0].map((part) => part.toString(36)).join("-");
}
