// The spaces that this browser has opened, by their links.
import { ROLES, type Role } from "./api";
import { accountIn, pageUrl } from "./standin";
import { loadAll, save } from "./storage";
import { forgetVisit, type Visit } from "./visits";

export interface SpaceVisit {
  spaceId: string;
  token: string;
  name: string;
  role: Role;
  openedAt: number;
}

const PREFIX = "space:";

export function spaceUrl(root: URL, spaceId: string, token: string): string {
  return pageUrl(root, `s/${encodeURIComponent(spaceId)}`, token);
}

export const spaceVisits = () => [...loadAll<SpaceVisit>(PREFIX).values()];

export function saveSpaceVisit(visit: SpaceVisit): void {
  // The server lists an account's spaces.
  if (!accountIn(visit.token)) save(PREFIX + visit.token, visit);
}

/** The visits to its documents go too, since each holds the same token. */
export function forgetSpaceLink(token: string): void {
  if (accountIn(token)) return;
  save(PREFIX + token, undefined);
  for (const visit of loadAll<Visit>("visit:").values())
    if (visit.token === token) forgetVisit(visit.slug, token);
}

export function forgetSpace(spaceId: string): void {
  for (const visit of spaceVisits()) if (visit.spaceId === spaceId) forgetSpaceLink(visit.token);
}

/** Newest first, each space once, by its strongest link. */
export function recentSpaces(): SpaceVisit[] {
  const best = new Map<string, SpaceVisit>();
  for (const visit of spaceVisits().sort((a, b) => b.openedAt - a.openedAt)) {
    const known = best.get(visit.spaceId);
    if (!known) best.set(visit.spaceId, visit);
    else if (ROLES.indexOf(visit.role) > ROLES.indexOf(known.role))
      best.set(visit.spaceId, { ...known, token: visit.token, role: visit.role });
  }
  return [...best.values()];
}
