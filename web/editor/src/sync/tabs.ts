// Which pages are open, and which of them sees to what a closed one left.
//
// Web Locks would tell, but pages served over plain HTTP have none. So a page that holds work says
// so every second. Taking a slow page for a closed one does no harm: the server stores an update or
// an idempotency key once, however often it is sent.
import { sleep } from "../lib/signal";
import { randomId } from "../lib/storage";
import type { Browser } from "./browser";
import type { Shelf } from "./shelf";

interface Beat {
  at: number;
  jobs: string[];
  hidden: boolean;
}

export const BEAT_MS = 1000;
const SILENT_MS = 5000;
/** A browser may run the timers of a hidden tab only once a minute. */
const LONG_SILENT_MS = 150_000;
/** Time for a claim to reach the other pages. */
const CLAIM_MS = 100;

export class Tabs {
  readonly id = randomId();
  private key = `tab:${this.id}`;
  private jobs = new Set<string>();

  constructor(
    private shelf: Shelf,
    private browser: Browser,
  ) {}

  isOpen(tab: string | undefined, silentMs = SILENT_MS): boolean {
    const beat = this.beats.get(`tab:${tab}`);
    return tab === this.id || (beat !== undefined && Math.abs(Date.now() - beat.at) < silentMs);
  }

  /** As `isOpen`, where taking a hidden page for a closed one would mislead. */
  mayBeOpen(tab: string | undefined): boolean {
    return this.isOpen(tab, this.beats.get(`tab:${tab}`)?.hidden ? LONG_SILENT_MS : SILENT_MS);
  }

  /** Call it before shelving anything under this tab's id. Returns that id. */
  sign(): string {
    if (Date.now() - (this.beats.get(this.key)?.at ?? 0) >= BEAT_MS) this.beat();
    return this.id;
  }

  tick(holdsWork: boolean): void {
    if (holdsWork || this.jobs.size > 0) this.beat();
    else if (this.beats.has(this.key)) this.leave();
    for (const [key, { at }] of this.beats) {
      if (Date.now() - at > LONG_SILENT_MS) this.shelf.remove(key);
    }
  }

  leave(): void {
    this.shelf.remove(this.key);
  }

  /** Of pages that claim a job at the same moment, the one with the lowest id gets it. */
  async claim(job: string): Promise<boolean> {
    if (this.jobs.has(job) || this.rivals(job).length > 0) return false;
    this.take(job);
    await sleep(CLAIM_MS);
    const won = this.rivals(job).every((tab) => tab > this.id);
    if (!won) this.release(job);
    return won;
  }

  take(job: string): void {
    this.jobs.add(job);
    this.beat();
  }

  release(job: string): void {
    if (this.jobs.delete(job)) this.beat();
  }

  private get beats(): ReadonlyMap<string, Beat> {
    return this.shelf.all("tab");
  }

  private beat(): void {
    void this.shelf.set(this.key, {
      at: Date.now(),
      jobs: [...this.jobs],
      hidden: this.browser.hidden(),
    });
  }

  private rivals(job: string): string[] {
    return [...this.beats]
      .filter(([key, { jobs }]) => key !== this.key && jobs.includes(job))
      .map(([key]) => key.slice("tab:".length))
      .filter((tab) => this.isOpen(tab));
  }
}
