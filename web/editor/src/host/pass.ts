// The pass in hand, and getting the next one from the host before it expires.
import { messageOf, Refusal, readJson, request } from "../lib/api";
import type { Holder } from "../lib/held";
import { Signal, sleep } from "../lib/signal";
import { tell } from "./messages";

interface Standing {
  holder: string | null;
  secondsLeft: number | null;
  problem?: string;
}

/** The share of a pass's time after which the next is asked for. */
const RENEW_AT = 2 / 3;
const FIRST_RETRY_MS = 2000;
const MAX_RETRY_MS = 30_000;
/** How long typing goes on with an expired pass. Then the person at the keys may be another. */
const GRACE_MS = 10_000;

export class Pass implements Holder {
  token = "";
  /** Names the user and the place. It is the same for each of their passes. */
  holder = "";
  readonly changed = new Signal();
  /** Why a pass that was offered could not be taken. */
  readonly failed = new Signal<string>();

  private timer: number | undefined;
  private expiresAt = Infinity;
  private offers = 0;
  private isEnded = false;
  private grace: Promise<unknown> | undefined;

  constructor(
    private root: URL,
    /** Another user's pass has come. This page must not go on. */
    private displaced: (token: string) => void,
  ) {}

  get hasExpired(): boolean {
    return Date.now() > this.expiresAt;
  }

  /** Of several that are offered, the last is taken. */
  async take(token: string): Promise<void> {
    const offer = ++this.offers;
    const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
    let standing: Standing;
    try {
      standing = await readJson(await request(new URL("embed/pass", this.root), { headers }));
    } catch (error) {
      this.failed.emit(messageOf(error));
      if (!(error instanceof Refusal && error.transient)) return;
      await sleep(FIRST_RETRY_MS);
      return offer === this.offers ? this.take(token) : undefined;
    }
    if (!standing.holder) return this.failed.emit(String(standing.problem));
    if (offer !== this.offers || token === this.token) return;
    if (this.holder && standing.holder !== this.holder) return this.displaced(token);
    Object.assign(this, { token, holder: standing.holder, isEnded: false, grace: undefined });
    clearTimeout(this.timer);
    const leftMs = (standing.secondsLeft ?? Infinity) * 1000;
    this.expiresAt = Date.now() + leftMs;
    if (leftMs < Infinity) this.timer = setTimeout(() => this.ask(), leftMs * RENEW_AT);
    this.changed.emit();
  }

  /** Asks again and again, until a pass is taken. */
  ask(retryMs = FIRST_RETRY_MS): void {
    clearTimeout(this.timer);
    tell({ type: "coedit:pass-wanted" });
    this.timer = setTimeout(() => this.ask(Math.min(retryMs * 2, MAX_RETRY_MS)), retryMs);
  }

  async replaces(refused: string): Promise<boolean> {
    if (refused === this.token && !this.isEnded) {
      if (!this.grace) this.ask();
      this.grace ??= Promise.race([this.next(), sleep(GRACE_MS)]);
      await this.grace;
    }
    return refused !== this.token;
  }

  /** The host wants this user out, so it is not asked to let them in again. */
  noteEnded(token: string): void {
    if (token !== this.token || this.isEnded) return;
    this.isEnded = true;
    clearTimeout(this.timer);
    tell({ type: "coedit:pass-ended" });
  }

  next(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.changed.on(() => {
        stop();
        resolve();
      });
    });
  }

  /** It makes no entry in the browser's history, which would keep the pass. */
  go(address: string): void {
    const url = new URL(address);
    url.hash = [this.token, url.hash.slice(1)].join("&");
    location.replace(url);
  }
}
