// The links this browser has opened: the home page's list, and what lets an editor start offline.
import { ROLES, type Role } from "./api";
import type { FileFormat } from "./files";
import { signedKey } from "./signed";
import { accountIn } from "./standin";
import { load, loadAll, save } from "./storage";

export interface Visit {
  slug: string;
  token: string;
  /** The id and the name of the link. */
  link: string;
  name: string | null;
  run: string;
  role: Role;
  title: string;
  format?: FileFormat;
  /** The server's limit on an attachment. */
  maxFileBytes?: number;
  /** Set if the link is a space's. */
  spaceId?: string;
  openedAt: number;
}

/** The title that the server gives a document which has none. */
export const UNTITLED = "Untitled";

const keyOf = (slug: string, token: string) => `visit:${slug}:${token}`;

export function findVisit(slug: string, token: string): Visit | undefined {
  return load(keyOf(slug, token));
}

export function visitsTo(slug: string): Visit[] {
  return [...loadAll<Visit>(keyOf(slug, "")).values()];
}

export function saveVisit(visit: Visit): void {
  save(keyOf(visit.slug, visit.token), visit);
}

export function forgetVisit(slug: string, token: string): void {
  for (const key of [keyOf(slug, token), signedKey({ slug, token })]) save(key, undefined);
}

export function forgetDocument(slug: string): void {
  for (const prefix of [keyOf(slug, ""), signedKey({ slug, token: "" })])
    for (const key of loadAll(prefix).keys()) save(key, undefined);
}

/** Newest first, each document once, by its strongest link. An account's visits are left out. */
export function recentVisits(counts = (_visit: Visit) => true): Visit[] {
  const best = new Map<string, Visit>();
  const visits = [...loadAll<Visit>("visit:").values()].sort((a, b) => b.openedAt - a.openedAt);
  for (const visit of visits.filter((each) => !accountIn(each.token) && counts(each))) {
    const known = best.get(visit.slug);
    if (!known) best.set(visit.slug, visit);
    else if (ROLES.indexOf(visit.role) > ROLES.indexOf(known.role)) {
      best.set(visit.slug, { ...known, token: visit.token, role: visit.role });
    }
  }
  return [...best.values()];
}
