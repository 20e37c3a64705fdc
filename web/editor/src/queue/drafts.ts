// Comments and replies that are half written. Each tab has its own, and they outlast it.

import { type Anchor, COMPOSING, type Passage } from "../lib/marks";
import type { Keeping } from "./context";
import type { Offer } from "./offers";

export interface Draft {
  text: string;
  /** What a new comment is on. With `thread`, that is the new words of this suggestion. */
  target?: {
    run: string;
    source: string;
    anchor: Anchor | null;
    thread?: string;
    passages?: Passage[];
  };
}

export interface StoredDraft extends Draft {
  slug: string;
  /** The id of its mark. */
  id: string;
  at: number;
  tab?: string;
  account?: string;
}

/** The first release kept all the drafts of a document in one value. */
export function splitJottings({ shelf }: Keeping): void {
  type Jottings = { target?: Draft["target"]; texts: Record<string, string> };
  for (const [key, { target, texts }] of [...shelf.all<Jottings>("jottings")]) {
    const slug = key.slice("jottings:".length);
    const writes = Object.entries(texts).map(([id, text]) => {
      const draft = { slug, id, text, at: Date.now(), ...(id === COMPOSING && { target }) };
      return shelf.set(`draft:${slug}::${id}`, draft);
    });
    void Promise.all(writes).then((stored) => stored.every(Boolean) && shelf.remove(key));
  }
}

/** Those that no open page shows. */
export function leftDrafts({ shelf, tabs }: Keeping): [string, StoredDraft][] {
  return [...shelf.all<StoredDraft>("draft")].filter(([, { tab }]) => !tabs.mayBeOpen(tab));
}

export function draftOffer(key: string, { slug, at, text }: StoredDraft, why: string): Offer {
  return { key, slug, kind: "draft", at, text, why };
}

export class Drafts {
  private own = new Map<string, Draft>();
  /** Taken over from a closed tab, and not typed in since. */
  private inherited = new Set<string>();

  constructor(
    private queue: Keeping,
    private slug: string,
    private account?: string,
  ) {
    for (const [key, { slug: of, id, text, target }] of leftDrafts(queue)) {
      if (of !== slug || this.own.has(id)) continue;
      this.own.set(id, { text, target });
      this.inherited.add(id);
      void this.store(id, { text, target }).then((stored) => stored && queue.shelf.remove(key));
    }
  }

  all(): Map<string, Draft> {
    return new Map(this.own);
  }

  get(id: string): Draft | undefined {
    return this.own.get(id);
  }

  /** With no text it is dropped. */
  keep(id: string, draft: Draft): void {
    if (!draft.text) {
      this.drop(id);
      return;
    }
    if (draft.text !== this.own.get(id)?.text) this.inherited.delete(id);
    this.own.set(id, draft);
    void this.store(id, draft);
  }

  drop(id: string): void {
    this.inherited.delete(id);
    if (this.own.delete(id)) this.queue.shelf.remove(this.keyOf(id));
  }

  /** `why` is a sentence for the person. */
  offer(id: string, why: string): void {
    const text = this.own.get(id)?.text;
    if (!text) return;
    this.own.delete(id);
    this.inherited.delete(id);
    const replaces = { keys: [this.keyOf(id)] };
    const { slug, account } = this;
    void this.queue.offers.setAside({ slug, account, kind: "draft", text, why, replaces });
  }

  /** Offers what a closed tab left and this one has no box for. */
  offerInherited(why: string, hasBox: (id: string) => boolean = () => false): void {
    for (const id of [...this.inherited]) if (!hasBox(id)) this.offer(id, why);
  }

  private keyOf(id: string): string {
    return `draft:${this.slug}:${this.queue.tabs.id}:${id}`;
  }

  private store(id: string, draft: Draft): Promise<boolean> {
    const { shelf, tabs } = this.queue;
    const { slug, account } = this;
    const stored: StoredDraft = { ...draft, slug, account, id, at: Date.now(), tab: tabs.sign() };
    return shelf.set(this.keyOf(id), stored);
  }
}
