// Who is signed in at this browser, and with what a page opens.
import { type AuthorKind, Refusal, readJson, request } from "./api";
import { sleep } from "./signal";
import { accountIn, NOBODY, standIn } from "./standin";
import { load, loadInTab, save, saveInTab, watch } from "./storage";

export interface Me {
  accountId: string;
  handle: string;
  name: string;
  email: string | null;
  kind: AuthorKind;
  admin: boolean;
  mail: boolean;
  hasPassword: boolean;
}

const RETRY_MS = 2000;
/** In localStorage, who last signed in. In sessionStorage, whose this tab is. */
const KEY = "account";

export const accountsAreOn = () => document.documentElement.dataset.accounts === "on";

/** Tells the other open pages too. */
export function noteAccount(accountId: string | undefined): void {
  save(KEY, accountId);
  saveInTab(KEY, accountId);
}

/** Asks until the server says, since a guess could show one person's work to another. */
export async function whoIsSignedIn(root: URL): Promise<Me | undefined> {
  const waiting = Object.assign(document.createElement("p"), {
    className: "problem",
    role: "alert",
  });
  for (;;) {
    try {
      const me = await readJson<Me>(await request(new URL("me", root)));
      noteAccount(me.accountId);
      return me;
    } catch (error) {
      if (!(error instanceof Refusal) || [401, 403].includes(error.status)) return undefined;
      waiting.textContent = `${error.message} This page opens by itself as soon as it can.`;
      document.body.append(waiting);
      await sleep(RETRY_MS);
    } finally {
      waiting.remove();
    }
  }
}

/** The page starts afresh, and shows nothing meanwhile. What it holds stays in the queue. */
export function startAfresh(): void {
  document.body.hidden = true;
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
  location.reload();
}

/** With `orOut`, a sign-out ends the page too. Otherwise it stays, to offer what was not sent. */
export function endAtNextSignIn(accountId: string | undefined, orOut = false): void {
  const check = (now: unknown, strictly = orOut) =>
    now !== accountId && (now || strictly) && startAfresh();
  watch((key, value) => key === KEY && check(value));
  addEventListener("pageshow", ({ persisted }) => persisted && check(load(KEY), true));
}

/**
 * Starts the page of a document or a space with its token. One in the address decides. Next comes
 * the account, unless only the link that this browser has kept opens the route `probe`.
 */
export async function withToken(
  root: URL,
  kept: string | undefined,
  probe: string,
  start: (token: string) => void,
): Promise<void> {
  const given = new URLSearchParams(location.search).get("token");
  if (given && !accountIn(given)) return start(given);
  if (!accountsAreOn()) return start(given === null ? (kept ?? "") : "");
  const me = await whoIsSignedIn(root);
  const opens = () => request(new URL(probe, root)).then(Boolean, () => false);
  if (kept && !(me && (await opens()))) return start(kept);
  // A tab whose person was shut out goes on offering their text after a reload.
  const accountId = me?.accountId ?? loadInTab(KEY);
  endAtNextSignIn(accountId);
  start(accountId ? standIn(accountId) : NOBODY);
}

export function signInUrl(root: URL): string {
  const next = location.pathname + location.hash;
  return new URL(`sign-in?${new URLSearchParams({ next })}`, root).href;
}
