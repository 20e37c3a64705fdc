import { ENDED_MESSAGE, hasReviewEnded, noteAnswer } from "./ending";
import { HELD, held } from "./held";
import { Signal } from "./signal";
import { accountIn, pageUrl } from "./standin";

export type Role = "viewer" | "commenter" | "editor" | "owner";
export type AuthorKind = "human" | "agent";

export const ROLES: Role[] = ["viewer", "commenter", "editor", "owner"];

export function atLeast(role: Role | undefined, needed: Role): boolean {
  return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** A refusal from the server. With status 0, no answer came from it. */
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
    if (this.code === "INTERNAL") return false;
    return this.status === 0 || this.status >= 500 || this.facts.retryable === true;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SILENCE_MS = 60_000;
const NOT_MODIFIED = 304;
/** `fetch` says nothing of an upload's progress, so a body is given the time it takes at this pace. */
const SLOWEST_BYTES_PER_MS = 5;

const UNREACHABLE = "The server cannot be reached. Check your connection.";

const unreachable = (facts = {}) =>
  new Refusal(0, "OFFLINE", hasReviewEnded() ? ENDED_MESSAGE : UNREACHABLE, facts);

/** Something between the browser and the server answered in its place. */
export const signInNeeded = () =>
  new Refusal(0, "SIGN_IN", "A sign-in page answered in place of the server. Sign in again.");

interface Answer {
  body: Blob;
  response: Response;
}

/**
 * Reads the whole reply, so that a connection lost halfway is a `Refusal` like any other. It may
 * take any time while bytes keep coming. Aborting `init.signal` throws that signal's reason.
 */
async function exchange(url: URL, init: RequestInit, silenceMs: number): Promise<Answer> {
  const silence = new AbortController();
  const signal = AbortSignal.any([silence.signal, ...(init.signal ? [init.signal] : [])]);
  const uploadMs = new Blob([(init.body ?? "") as BlobPart]).size / SLOWEST_BYTES_PER_MS;
  let timer = setTimeout(() => silence.abort(), silenceMs + uploadMs);
  let response: Response;
  const parts: BlobPart[] = [];
  try {
    response = await fetch(url, { cache: "no-store", redirect: "manual", ...init, signal });
    for (const reader = response.body?.getReader(); reader; ) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), silenceMs);
      const { value } = await reader.read();
      if (!value) break;
      parts.push(value);
    }
  } catch {
    init.signal?.throwIfAborted();
    throw unreachable({ silent: silence.signal.aborted });
  } finally {
    clearTimeout(timer);
  }
  const body = new Blob(parts);
  if (!response.ok && response.status !== NOT_MODIFIED) throw await refusalIn(response, body);
  // The server sends HTML here only as a file to download.
  const { headers } = response;
  const isPage = headers.get("Content-Type")?.startsWith("text/html");
  if (isPage && !headers.has("Content-Disposition")) throw signInNeeded();
  noteAnswer();
  return { body, response };
}

export async function request(url: URL, init: RequestInit = {}): Promise<Blob> {
  return (await exchange(url, init, SILENCE_MS)).body;
}

export interface Watching {
  signal: AbortSignal;
  progress(sentBytes: number): void;
}

/** Bytes count as sent once the system has taken them, and it may hold this many. */
const BUFFERED_BYTES = 256_000;

/** Only XMLHttpRequest tells how far a body has got, and so a slow link from a dead one. */
async function upload(
  url: URL,
  headers: Record<string, string>,
  file: Blob,
  { signal, progress }: Watching,
  patienceMs: number,
): Promise<Blob> {
  signal.throwIfAborted();
  const sending = new XMLHttpRequest();
  let timer: number | undefined;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => sending.abort(), patienceMs);
  };
  sending.open("POST", url);
  sending.responseType = "blob";
  for (const [name, value] of Object.entries(headers)) sending.setRequestHeader(name, value);
  sending.upload.onprogress = ({ loaded }) => {
    expectMore();
    progress(loaded);
  };
  signal.addEventListener("abort", () => sending.abort());
  await new Promise((resolve) => {
    sending.onloadend = resolve;
    expectMore();
    sending.send(file);
  });
  clearTimeout(timer);
  signal.throwIfAborted();
  const { status, response: body } = sending;
  if (status === 0) throw unreachable();
  if (status >= 300) throw await refusalIn({ status, type: "basic" }, body);
  return body;
}

/** Each of the server's own refusals has a code. Any other is from a proxy. */
async function refusalIn(
  { status, type }: Pick<Response, "status" | "type">,
  body: Blob,
): Promise<Refusal> {
  const facts = await readJson<Record<string, unknown> | null>(body).catch(() => null);
  if (typeof facts?.code === "string" && typeof facts.error === "string") {
    return new Refusal(status, facts.code, facts.error, facts);
  }
  if (type === "opaqueredirect" || [401, 403, 407, 511].includes(status)) return signInNeeded();
  if (status >= 500 || [404, 408, 429].includes(status)) return unreachable();
  return new Refusal(status, "", `The server answered with status ${status}.`);
}

export async function readJson<Reply>(body: Blob): Promise<Reply> {
  const text = await body.text();
  try {
    return JSON.parse(text);
  } catch {
    throw signInNeeded();
  }
}

/** The server words these for programs, with headers to send and routes to call. */
const FOR_A_PERSON: Record<string, string> = {
  "signed-out": "You are not signed in any more.",
  "not-a-member": "You are not a member.",
  "member-removed": "You are not a member any more.",
  "account-disabled": "Your account was disabled.",
  "pass-ended": "Your access was ended.",
  "pass-expired": "Your access has expired.",
  UNAUTHORIZED: "The link no longer opens the document. Ask the owner for a new link.",
  PROJECTION_STALE: "The stored history of the document is damaged, so nothing was written.",
  OUTCOME_UNKNOWN: "The server's storage failed just then, so this may or may not have been saved.",
};

function reworded(error: unknown): never {
  if (error instanceof Refusal)
    error.message =
      FOR_A_PERSON[String(error.facts.cause)] ??
      FOR_A_PERSON[error.code] ??
      error.message.replace(/^`(path|to)`/, "The path");
  throw error;
}

export function documentUrl(root: URL, slug: string, token: string): string {
  return pageUrl(root, `d/${encodeURIComponent(slug)}`, token);
}

const MAX_DOUBLINGS = 4;

/** The handles that a write has mentioned, and that no member has. */
export const notTold = new Signal<string[]>();

/** The routes of one document, called with one link. */
export class Api {
  /** Requests in a row that met silence. Each doubles the wait, in case the link is only slow. */
  private silences = 0;
  /** The name that writes are on record under, unless they give one. */
  signer: (() => string) | undefined;

  constructor(
    readonly root: URL,
    readonly slug: string,
    readonly token: string,
    private silenceMs = SILENCE_MS,
  ) {}

  url(path: string): URL {
    return new URL(`documents/${encodeURIComponent(this.slug)}/${path}`, this.root);
  }

  /** The page that a link of this document opens. */
  address(token: string): string {
    return documentUrl(this.root, this.slug, token);
  }

  async file(path: string, signal?: AbortSignal): Promise<Blob> {
    return (await this.call(path, { signal })).body;
  }

  /** Undefined if the file still has the entity tag `known`. */
  async newer(path: string, known?: string): Promise<{ file: Blob; tag?: string } | undefined> {
    const headers = known ? { "If-None-Match": known } : undefined;
    const { body, response } = await this.call(path, { headers });
    if (response.status === NOT_MODIFIED) return undefined;
    return { file: body, tag: response.headers.get("ETag") ?? undefined };
  }

  /** `failures` counts this file's earlier tries. Each doubles the wait, as a silence does. */
  async upload<Reply>(path: string, file: Blob, watching: Watching, failures = 0): Promise<Reply> {
    const headers = () => ({ ...this.authorization, "Content-Type": "application/octet-stream" });
    const usualMs = this.silenceMs + Math.min(file.size, BUFFERED_BYTES) / SLOWEST_BYTES_PER_MS;
    const patienceMs = usualMs * 2 ** Math.min(failures, MAX_DOUBLINGS);
    const send = () => upload(this.url(path), headers(), file, watching, patienceMs);
    return readJson(await this.renewing(send).catch(reworded));
  }

  async get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
    return readJson(await this.file(path, signal));
  }

  async send<Reply>(
    method: string,
    path: string,
    body: object = {},
    key?: string,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const headers = {
      "Content-Type": "application/json",
      Prefer: "return=minimal",
      ...(key && { "Idempotency-Key": key }),
    };
    const signed = JSON.stringify({ by: this.signer?.(), ...body });
    const answer = await this.call(path, { method, headers, body: signed, signal });
    const reply = await readJson<Reply & { notTold?: string[] }>(answer.body);
    if (reply?.notTold) notTold.emit(reply.notTold);
    return reply;
  }

  /** Unset for a link. */
  get account(): string | undefined {
    return accountIn(this.token);
  }

  get authorization(): Record<string, string> {
    // The cookie may be the next person's by now. The server then refuses the request.
    if (this.account) return { "Coedit-Account": this.account };
    // A mangled link may hold characters that a header cannot carry.
    return { Authorization: `Bearer ${encodeURI(this.pass?.token ?? this.token)}` };
  }

  private get pass() {
    return this.token === HELD ? held : undefined;
  }

  /** What an expired pass was refused is sent again with the next. */
  private async renewing<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    const { pass } = this;
    for (let token = pass?.token; pass && token; token = pass.token) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 401)) throw error;
        // The server forgets a pass some time after it has expired.
        if (pass.hasExpired) error.facts.cause ??= "pass-expired";
        if (error.facts.cause === "pass-ended") pass.noteEnded(token);
        else if (error.facts.cause !== "pass-expired") throw error;
        if (!(await pass.replaces(token))) throw error;
      }
    }
    return send();
  }

  private async call(path: string, init: RequestInit): Promise<Answer> {
    const headers = () => ({ ...init.headers, ...this.authorization });
    const silenceMs = this.silenceMs * 2 ** Math.min(this.silences, MAX_DOUBLINGS);
    try {
      const answer = await this.renewing(() =>
        exchange(this.url(path), { ...init, headers: headers() }, silenceMs),
      );
      this.silences = 0;
      return answer;
    } catch (error) {
      if (error instanceof Refusal && error.facts.silent) this.silences += 1;
      return reworded(error);
    }
  }
}
