// The states of the connection and every move between them. No I/O happens here.
//
//   authorizing ──granted──▶ joining ──synced──▶ live
//        ▲                      ▲                  │ dropped (from any of the three)
//        └──────retry───────────┴──── waiting ◀────┤
//        └──────retry──────────────── stopped ◀────┘

/** The server will not have this link until someone changes something. */
const FINAL = [
  "unauthorized",
  "unknown-link",
  "not-a-member",
  "member-removed",
  "account-disabled",
  "signed-out",
  "pass-ended",
  "pass-expired",
  "deleted",
  "not-found",
  "paused",
  "in-trash",
  "projection-stale",
] as const;

/** The server will never take the local edits, so they are set aside before joining again. */
const REJECTED = ["history-replaced", "read-only", "too-large", "bad-update"] as const;

/** The session is used up, but its link may still be good. */
const RENEW = ["session-stale", "session-expired", "sign-in", "forbidden"] as const;

/** The same session can try again. */
const PASSING = [
  "offline",
  "access-changed",
  "live-authority-unavailable",
  "store-unavailable",
  "max_connections",
  "max_open_files",
  "restarting",
  "too-slow",
  "rate-limited",
  "internal",
  "client-too-old",
] as const;

export type Final = (typeof FINAL)[number];
export type Rejected = (typeof REJECTED)[number];
/** Why edits were set aside. */
export type Cause = Final | Rejected;
export type Reason = Final | Rejected | (typeof RENEW)[number] | (typeof PASSING)[number];

/** What ended the last attempt, and how many attempts have ended since the last good one. */
interface Trouble {
  reason?: Reason;
  failures: number;
}

export type State =
  | ({ name: "authorizing" | "joining" } & Trouble)
  | ({ name: "waiting"; next: "authorizing" | "joining"; delayMs: number } & Trouble)
  | { name: "live"; reason?: undefined; failures: 0 }
  | { name: "stopped"; reason: Final; failures: 0 };

export type Event =
  { type: "granted" | "synced" | "retry" | "renew" } | { type: "dropped"; reason: Reason };

export const INITIAL: State = { name: "authorizing", failures: 0 };

function among<Member extends string>(list: readonly Member[], reason: string): reason is Member {
  return (list as readonly string[]).includes(reason);
}

export const isFinal = (reason: string): reason is Final => among(FINAL, reason);
export const isRejected = (reason: string): reason is Rejected => among(REJECTED, reason);
/** The edits themselves were at fault, and not the link or the run. */
export const isRefusedEdit = (reason: string) =>
  isRejected(reason) && reason !== "history-replaced";

/** A reason this editor does not know is treated as a lost connection. */
export function parseReason(reason: string): Reason {
  return among([...FINAL, ...REJECTED, ...RENEW, ...PASSING], reason) ? reason : "offline";
}

const MAX_DELAY_MS = 5000;

/** An event that means nothing in this state returns the same object. */
export function transition(state: State, event: Event): State {
  const { reason, failures } = state;
  switch (event.type) {
    case "granted": {
      if (state.name !== "authorizing") return state;
      const disproved = reason && (isFinal(reason) || among(["offline", "sign-in"], reason));
      // Only a socket finds damage, so only a socket can tell that it is gone.
      const kept = disproved && reason !== "projection-stale" ? undefined : reason;
      return { name: "joining", reason: kept, failures };
    }
    case "synced":
      return state.name === "joining" ? { name: "live", failures: 0 } : state;
    case "renew":
      return state.name === "stopped" ? state : { name: "authorizing", reason, failures };
    case "retry":
      if (state.name === "waiting") return { name: state.next, reason, failures };
      return state.name === "stopped" ? { name: "authorizing", reason, failures } : state;
    case "dropped": {
      if (state.name === "waiting" || state.name === "stopped") return state;
      if (isFinal(event.reason)) return { name: "stopped", reason: event.reason, failures: 0 };
      const keepsSession = state.name !== "authorizing" && among(PASSING, event.reason);
      // The server has just answered, so the failures before that are no cause to wait.
      const newlyStale = event.reason === "session-stale" && reason === "offline";
      return {
        name: "waiting",
        next: keepsSession ? "joining" : "authorizing",
        delayMs: failures === 0 || newlyStale ? 0 : Math.min(MAX_DELAY_MS, 100 * 2 ** failures),
        reason: event.reason,
        failures: failures + 1,
      };
    }
  }
}
