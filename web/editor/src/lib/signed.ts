// What this browser has written through a link, so that a new name can be put on that and no more.
import { load, save } from "./storage";

export interface Signed {
  /** The names that it may stand under. */
  names: string[];
  /** The marks that it made, replied to or settled. */
  markIds: string[];
  /** The Yjs clients that it typed as. */
  clients: number[];
  /** The revisions of its decisions, in which the server may have typed for it. */
  revisions?: number[];
  /** The reviews that it finished or asked for. */
  reviewIds?: number[];
}

interface Link {
  slug: string;
  token: string;
}

/** The most of each that the server takes. The oldest are forgotten. */
const MOST = { names: 20, others: 500 };

export const signedKey = ({ slug, token }: Link) => `signed:${slug}:${token}`;

export const signedBy = (link: Link): Signed =>
  load(signedKey(link)) ?? { names: [], markIds: [], clients: [] };

const joined = <Item>(known: Item[] = [], more: Item[] = [], most = MOST.others) =>
  [...new Set([...known, ...more])].slice(-most);

export function noteSigned(link: Link, name: string, more: Partial<Signed> = {}): void {
  const { names, markIds, clients, revisions, reviewIds } = signedBy(link);
  save(signedKey(link), {
    names: joined(names, [name], MOST.names),
    markIds: joined(markIds, more.markIds),
    clients: joined(clients, more.clients),
    revisions: joined(revisions, more.revisions),
    reviewIds: joined(reviewIds, more.reviewIds),
  });
}

export function forgetNames(link: Link, gone: string[]): void {
  const signed = signedBy(link);
  save(signedKey(link), { ...signed, names: signed.names.filter((name) => !gone.includes(name)) });
}
