// All that this browser holds and the server does not, whichever tab or link it came from. Every
// page has one of these, and they share what is on the shelf.
import { Api } from "../lib/api";
import { Signal, sleep } from "../lib/signal";
import type { Reason } from "../net/machine";
import type { Browser } from "./browser";
import type { Link, OwnConnection, Sending } from "./context";
import { Courier } from "./courier";
import { draftOffer, leftDrafts, splitJottings } from "./drafts";
import { refusedOffer } from "./entries";
import { type Offer, Offers } from "./offers";
import { laneOf, Post } from "./post";
import { STORAGE_TIMEOUT_MS } from "./replica";
import { Shelf } from "./shelf";
import { BEAT_MS, Tabs } from "./tabs";
import { type Edits, unsentOn } from "./unsent";
import { Uploads } from "./uploads";

/** The queue's requests are safe to repeat, so it gives up on a silent one early. */
const SILENCE_MS = 15_000;

export class Queue implements Sending {
  readonly changed = new Signal();
  readonly shelf: Shelf;
  readonly tabs: Tabs;
  readonly offers: Offers;
  readonly post: Post;
  readonly uploads: Uploads;
  readonly unsent: () => Edits[];
  /** Until then, the browser may hold more than this page knows of. */
  readonly ready: Promise<unknown>;
  connection: OwnConnection | undefined;

  private courier = new Courier(this);
  private apis = new Map<string, Api>();
  private delays = new Map<string, Reason>();
  private flushing = false;

  constructor(readonly browser: Browser) {
    this.shelf = new Shelf(browser);
    this.tabs = new Tabs(this.shelf, browser);
    this.offers = new Offers(this.shelf, browser);
    this.post = new Post(this);
    this.uploads = new Uploads(this);
    this.uploads.changed.on(() => this.changed.emit());
    this.unsent = unsentOn(this.shelf);
    const loaded = Promise.all([
      this.shelf.reload(),
      browser.moveRescued((slug, at, text) =>
        this.offers.setAside({ slug, kind: "edits", text }, at),
      ),
    ]);
    splitJottings(this);
    this.tabs.callRoll();
    this.ready = Promise.race([loaded, sleep(STORAGE_TIMEOUT_MS)]);
    this.shelf.changed.on((kind) => {
      if (kind === "tab") return;
      this.changed.emit();
      this.flush();
    });
    setInterval(() => this.tick(), BEAT_MS);
  }

  api(link: Link): Api {
    const lane = laneOf(link);
    const api =
      this.apis.get(lane) ?? new Api(this.browser.root, link.slug, link.token, SILENCE_MS);
    this.apis.set(lane, api);
    return api;
  }

  /** What is still to be sent, for one document or for all. */
  waiting(slug?: string): (Link & { tab?: string })[] {
    const all = [...this.unsent(), ...this.post.waiting, ...this.uploads.waiting];
    return all.filter((work) => !slug || work.slug === slug);
  }

  /** What will never be sent, oldest first. Files come last, as there may be hundreds. */
  offered(slug?: string): Offer[] {
    const refused = this.post.entries().filter(({ refusal }) => refusal);
    const left = leftDrafts(this).map(([key, draft]) =>
      draftOffer(key, draft, "Its tab was closed."),
    );
    return [...this.offers.stored, ...refused.map(refusedOffer), ...left]
      .sort((a, b) => a.at - b.at)
      .concat(this.uploads.offered)
      .filter((offer) => !slug || offer.slug === slug);
  }

  /** Why the server cannot take what is waiting just now. */
  delay(slug: string): Reason | undefined {
    const delays = this.waiting(slug).map((work) => this.delays.get(laneOf(work)));
    return delays.find(Boolean) ?? this.uploads.delay(slug);
  }

  noteDelay(lane: string, reason: Reason | undefined): void {
    if (this.delays.get(lane) === reason) return;
    if (reason) this.delays.set(lane, reason);
    else this.delays.delete(lane);
    this.changed.emit();
  }

  /** Sends what can be sent, once the changes under way are made. */
  flush(): void {
    if (this.flushing) return;
    this.flushing = true;
    void this.ready.then(() => {
      this.flushing = false;
      const lanes = new Set(this.waiting().map(laneOf));
      for (const lane of this.delays.keys()) if (!lanes.has(lane)) this.delays.delete(lane);
      this.post.flush();
      this.courier.flush();
      this.uploads.flush();
    });
  }

  /** No event tells that a page has crashed, so time is what hands its work over. */
  private tick(): void {
    const drafts = [...this.shelf.all<{ tab?: string }>("draft").values()];
    const work = [...this.waiting(), ...drafts];
    this.tabs.tick(work.some(({ tab }) => tab === this.tabs.id));
    if (work.length > 0) this.changed.emit();
    this.flush();
  }
}
