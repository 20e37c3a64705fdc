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
  asks?: boolean;
}

export const BEAT_MS = 1000;
const SILENT_MS = 5000;
/** A browser may run the timers of a hidden tab only once a minute. */
const LONG_SILENT_MS = 150_000;
/** Time for a claim to reach the other pages. */
const CLAIM_MS = 100;
/** A hidden page hears of this beat at once, however slow its timers are, and answers with its own. */
const ROLL_CALL = "tab:roll-call";

export class Tabs {
  readonly id = randomId();
  private key = `tab:${this.id}`;
  private jobs = new Set<string>();
  private tickedAt = Date.now();
  private wokeAt = 0;
  private left = false;

  constructor(
    private shelf: Shelf,
    private browser: Browser,
  ) {
    shelf.arriving.on(
      ([, value]) => (value as Beat).asks && this.beats.has(this.key) && this.beat(),
    );
  }

  isOpen(tab: string | undefined): boolean {
    const beat = this.beats.get(`tab:${tab}`);
    return tab === this.id || (beat !== undefined && Math.abs(Date.now() - beat.at) < SILENT_MS);
  }

  /** As `isOpen`, where taking a hidden page for a closed one would mislead. */
  mayBeOpen(tab: string | undefined): boolean {
    const beat = this.beats.get(`tab:${tab}`);
    if (tab === this.id || !beat) return tab === this.id;
    const call = this.beats.get(ROLL_CALL);
    if (call && call.at > beat.at && this.silenceOf(call) >= SILENT_MS) return false;
    return this.silenceOf(beat) < (beat.hidden ? LONG_SILENT_MS : SILENT_MS);
  }

  /** Finds the hidden pages that were killed, which could not say that they left. */
  callRoll(): void {
    if (![...this.beats.values()].some(({ hidden }) => hidden)) return;
    void this.shelf.set(ROLL_CALL, { at: Date.now(), jobs: [], hidden: false, asks: true });
  }

  /** Call it before shelving anything under this tab's id. Returns that id. */
  sign(): string {
    if (Date.now() - (this.beats.get(this.key)?.at ?? 0) >= BEAT_MS) this.beat();
    return this.id;
  }

  tick(holdsWork: boolean): void {
    this.wokeAt = this.awakeSince;
    this.tickedAt = Date.now();
    if (holdsWork || this.jobs.size > 0) this.beat();
    else if (this.beats.has(this.key)) this.shelf.remove(this.key);
    for (const [key, beat] of this.beats) {
      if (this.silenceOf(beat) > LONG_SILENT_MS) this.shelf.remove(key);
    }
  }

  /** A closing page runs on for a moment, and a beat in that moment would outlast it. */
  leave(): void {
    this.left = true;
    this.shelf.remove(this.key);
  }

  comeBack(): void {
    this.left = false;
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

  private get awakeSince(): number {
    return Date.now() - this.tickedAt > SILENT_MS ? Date.now() : this.wokeAt;
  }

  /** Time in which this page did not run either, as on a closed laptop, does not count. */
  private silenceOf({ at }: Beat): number {
    return Math.min(Math.abs(Date.now() - at), Math.abs(Date.now() - this.awakeSince));
  }

  private get beats(): ReadonlyMap<string, Beat> {
    return this.shelf.all("tab");
  }

  private beat(): void {
    if (this.left) return;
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
