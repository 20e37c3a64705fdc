// What the server tells its operator, and asking for it.

export interface Actor {
  actor?: string | null;
  linkName?: string | null;
  handle?: string | null;
}

/** A line of the log. Its other fields depend on the event. */
export interface Line extends Actor {
  timestamp: string;
  event: string;
  level: string;
  slug: string | null;
  kind: string;
  replica: string;
}

export interface Connection {
  id: string;
  actor: string;
  link: string;
  protocol: string;
  accessEpoch: number;
  mayWrite: boolean;
  unstoredUpdates: number;
  openedAt: string;
}

export interface Room {
  slug: string;
  title: string | null;
  accessEpoch: number | null;
  revision: number | null;
  damage: string | null;
  blocked: boolean;
  holder: string | null;
  queued: number;
  /** The first few of them. */
  queue: { action: string; waitedMs: number }[];
  connectionCount: number;
  connections: Connection[];
}

export interface Replica {
  name: string;
  draining: boolean;
  writeFault: string | null;
  outOfFiles: boolean;
  roomCount: number;
  connectionCount: number;
  rooms: Room[];
}

export interface Head {
  slug: string;
  title: string | null;
  shareState: string;
  /** A space has no run and no epoch, and its id is in `slug`. */
  isSpace: 0 | 1;
  run: string | null;
  accessEpoch: number | null;
  revision: number;
  updatedAt: string;
  /** Given only while the disk is full. */
  bytes?: number;
}

export interface Link {
  id: string;
  name: string | null;
  role: string;
  kind: string;
  revoked: boolean;
  createdAt: string;
}

export interface SignOn {
  identityId: string;
  issuer: string;
  subject: string;
  email: string;
  joined: boolean;
  at: string;
}

export interface Account {
  accountId: string;
  handle: string;
  name: string;
  kind: string;
  email: string | null;
  admin: boolean;
  disabled: boolean;
  joined: boolean;
  signedInAt: string | null;
  invitedUntil: string | null;
  sessions: number;
  tokens: number;
  identities: SignOn[];
  waiting: SignOn[];
}

export interface AuditRow extends Actor {
  slug: string;
  at: string;
  accessEpoch: number | null;
  link: string | null;
  action: string;
  target: string | null;
  outcome: string;
  code: string | null;
}

/** What comes from the store is missing while it is away, or where the query has no use for it. */
export interface Overview {
  replicas: Replica[];
  silentReplicas: number;
  timeline: Line[];
  storeFault?: string;
  documentCount?: number;
  documents?: Head[];
  accountCount?: number;
  /** With a slug, only the account that has it as its id. */
  accounts?: Account[];
  links?: Link[];
  audit?: AuditRow[];
  failing?: Failing[];
}

/** A webhook of the document or space `slug`, or the mail of the account `id`. */
interface Failing {
  channel: "webhook" | "mail";
  id: string;
  slug: string | null;
  handle: string | null;
  since: string;
  error: string;
}

export interface Operation {
  /** Under the route of the document, the space or the account. */
  path: string;
  /** Left out, it is POST. */
  method?: string;
  fields?: object;
  label: string;
  question: string;
  done: string;
  /** Left out, it is offered in every state. */
  offered?: (shareState: string) => boolean;
  /** A new owner link is shown only once, so it stays while the lost one is being revoked. */
  keepsOwnerLink?: boolean;
}

/** Each is empty for "all". */
export type Query = Record<"slug" | "find" | "kind", string>;

/** The fragment of the page's address is the slug of its query. */
export const addressOf = (slug: string) => `#${slug}`;
export const openSlug = () => location.hash.slice(1);

/** An overview, with the query that it answers. */
export type Shown = Overview & Query;

export const accountOf = ({ slug, accounts }: Shown) => (slug ? accounts?.[0] : undefined);

type Answer<Reply> =
  (Reply & { success: true }) | { success?: false; code?: string; error: string };

const TIMEOUT_MS = 30_000;

export async function call<Reply>(
  token: string,
  method: string,
  path: string,
  fields?: object,
): Promise<Answer<Reply>> {
  // In a header, a token outside Latin-1 would make `fetch` throw.
  const headers = { Authorization: `Bearer ${token.replace(/[^ -ÿ]/g, "?")}` };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const body = fields ? JSON.stringify(fields) : null;
    return await (await fetch(path, { method, headers, body, signal })).json();
  } catch {
    return { error: "The server did not answer." };
  }
}

export function askForOverview(token: string, query: Query): Promise<Answer<Overview>> {
  const given = Object.entries(query).filter(([, value]) => value);
  return call(token, "GET", `admin/overview?${new URLSearchParams(given)}`);
}
