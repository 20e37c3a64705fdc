// Which one thing the page says about its connection, above whatever is on offer.

import { ENDED, hasReviewEnded } from "../lib/ending";
import { NOBODY } from "../lib/standin";
import type { Reason } from "../net/machine";
import type { Connection, News } from "../sync/connection";
import { obstacleOf } from "../sync/saving";
import {
  KEPT,
  NO_ACCESS,
  NO_DOCUMENT,
  NO_STORAGE,
  NOT_KEPT,
  newsWords,
  OWN_PAUSE,
  SIGN_IN_FIRST,
  STATE_WORDS,
  UNREACHABLE,
  type Words,
} from "./wording";

export interface Notice extends Words {
  cause: Reason | News["type"] | "own-pause" | "no-storage";
  /** It is over, and can be dismissed. */
  past?: boolean;
}

/** While these last, the person can go on writing but the server stores nothing. */
export const HOLDS: Notice["cause"][] = [
  "live-authority-unavailable",
  "store-unavailable",
  "internal",
];

/** Good news goes away by itself. */
const INFO_MS = 12_000;

export class Notices {
  private news: News | undefined;

  constructor(
    private connection: Connection,
    private changed: () => void,
  ) {
    connection.news.on((news) => {
      // A routine renewal does not push a warning aside.
      const warned = this.news && newsWords(this.news).tone !== "info";
      if (warned && news.type === "session-renewed") return;
      this.news = news;
      if (newsWords(news).tone === "info") {
        setTimeout(() => this.news === news && this.dismiss(), INFO_MS);
      }
      changed();
    });
  }

  dismiss(): void {
    this.news = undefined;
    this.changed();
  }

  current(): Notice | undefined {
    const { connection } = this;
    const { queue, api, state } = connection;
    const offered = queue.offered(api.slug);
    const trouble = this.trouble(obstacleOf(connection) ?? queue.delay(api.slug));
    const told = offered.some(({ cause }) => cause === this.news?.type);
    const outdated = trouble && (state.name === "stopped" || this.news?.type === "session-renewed");
    if (told || outdated) this.news = undefined;
    if (trouble) return trouble;
    const atRisk = offered.length > 0 || state.reason === "offline" || queue.delay(api.slug);
    if (queue.shelf.fragile && atRisk) return { ...NO_STORAGE, cause: "no-storage" };
    if (connection.paused) return { ...OWN_PAUSE, cause: "own-pause" };
    const { news } = this;
    return news && { ...newsWords(news, offered.length === 0), cause: news.type, past: true };
  }

  private trouble(cause: Reason | undefined): Notice | undefined {
    const words = cause && this.wordsFor(cause);
    return words && { ...words, cause };
  }

  private wordsFor(reason: Reason): Words | undefined {
    const { api, visit, role, queue, state } = this.connection;
    if (["offline", "restarting"].includes(reason) && hasReviewEnded()) return ENDED;
    if (reason === "offline") return role || state.reason !== reason ? undefined : UNREACHABLE;
    if (api.token === NOBODY && reason === "signed-out") return SIGN_IN_FIRST;
    if (!visit && ["unauthorized", "unknown-link"].includes(reason)) return NO_ACCESS;
    if (!visit && reason === "not-found") return NO_DOCUMENT;
    const words = STATE_WORDS[reason];
    if (!words || !role || !HOLDS.includes(reason)) return words;
    return { ...words, text: `${words.text} ${queue.shelf.fragile ? NOT_KEPT : KEPT}` };
  }
}
