export type Role = "viewer" | "commenter" | "editor" | "owner";
export type AuthorKind = "human" | "agent";

export const ROLES: Role[] = ["viewer", "commenter", "editor", "owner"];

export function atLeast(role: Role | undefined, needed: Role): boolean {
  return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** A refusal from the server. With status 0, no answer came. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly facts: Record<string, unknown> = {},
  ) {
    super(message);
  }

  /** Whether the same request, with the same idempotency key, may succeed later. */
  get transient(): boolean {
    return this.status === 0 || this.status >= 500 || this.facts.retryable === true;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const TIMEOUT_MS = 60_000;

/** Reads the whole reply, so that a connection lost halfway is a `Refusal` like any other. */
export async function request(url: URL, init: RequestInit = {}): Promise<Blob> {
  let response: Response;
  let body: Blob;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    response = await fetch(url, { cache: "no-store", signal, ...init });
    body = await response.blob();
  } catch {
    throw new Refusal(0, "OFFLINE", "The server cannot be reached. Check your connection.");
  }
  if (response.ok) return body;
  const facts = await readJson<Record<string, unknown>>(body).catch(() => undefined);
  const message = facts?.error ?? `The server answered with status ${response.status}.`;
  throw new Refusal(response.status, String(facts?.code ?? ""), String(message), facts);
}

export async function readJson<Reply>(body: Blob): Promise<Reply> {
  return JSON.parse(await body.text());
}

export function documentUrl(root: URL, slug: string, token: string): string {
  return new URL(`d/${encodeURIComponent(slug)}?${new URLSearchParams({ token })}`, root).href;
}

/** The routes of one document, called with one link. */
export class Api {
  constructor(
    readonly root: URL,
    readonly slug: string,
    readonly token: string,
  ) {}

  url(path: string): URL {
    return new URL(`documents/${encodeURIComponent(this.slug)}/${path}`, this.root);
  }

  file(path: string): Promise<Blob> {
    return request(this.url(path), { headers: this.credentials });
  }

  async get<Reply>(path: string): Promise<Reply> {
    return readJson(await this.file(path));
  }

  async send<Reply>(method: string, path: string, body: object = {}, key?: string): Promise<Reply> {
    const headers = {
      ...this.credentials,
      "Content-Type": "application/json",
      Prefer: "return=minimal",
      ...(key && { "Idempotency-Key": key }),
    };
    return readJson(await request(this.url(path), { method, headers, body: JSON.stringify(body) }));
  }

  private get credentials() {
    // A mangled link may hold characters that a header cannot carry.
    return { Authorization: `Bearer ${encodeURI(this.token)}` };
  }
}
