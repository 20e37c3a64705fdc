// What this browser has written through a link, so that a new name can be put on that and no more.
import { load, save } from "./storage";

export interface Signed {
  /** The names that it may stand under. */
  names: string[];
  /** The marks that it made or replied to. */
  markIds: string[];
  /** The Yjs clients that it typed as. */
  clients: number[];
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

const joined = <Item>(known: Item[], more: Item[] = [], most = MOST.others) =>
  [...new Set([...known, ...more])].slice(-most);

export function noteSigned(link: Link, name: string, more: Partial<Signed> = {}): void {
  const { names, markIds, clients } = signedBy(link);
  save(signedKey(link), {
    names: joined(names, [name], MOST.names),
    markIds: joined(markIds, more.markIds),
    clients: joined(clients, more.clients),
  });
}

export function forgetNames(link: Link, gone: string[]): void {
  const signed = signedBy(link);
  save(signedKey(link), { ...signed, names: signed.names.filter((name) => !gone.includes(name)) });
}
