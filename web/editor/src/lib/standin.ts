// An account has no token in the browser: its cookie speaks for it. Where a link has its token, an
// account has a stand-in that names it, so its work is never taken for another account's.
import { HELD } from "./held";

const SIGN = "@";

export const standIn = (accountId: string) => SIGN + accountId;

/** For a page that needs an account and has none. No account has this id. */
export const NOBODY = standIn("nobody");

/** Undefined for a link's token. */
export const accountIn = (token: string | undefined) =>
  token?.startsWith(SIGN) ? token.slice(SIGN.length) : undefined;

/** A page's address never holds a stand-in. */
export function pageUrl(root: URL, path: string, token: string): string {
  if (token === HELD) return new URL(`embed/${path}`, root).href;
  const query = accountIn(token) ? "" : `?${new URLSearchParams({ token })}`;
  return new URL(path + query, root).href;
}
