// Asking the server what a link may do now.
import { type Api, type AuthorKind, atLeast, Refusal, type Role, signInNeeded } from "../lib/api";
import type { FileFormat } from "../lib/files";
import { type Cause, isFinal, parseReason, type Reason } from "./machine";

export interface Grant {
  session: string;
  run: string;
  role: Role;
  /** Only an owner gets a grant while this is true. */
  paused: boolean;
  link: string;
  name: string | null;
  format?: FileFormat;
  maxFileBytes?: number;
  spaceId?: string;
  /** Set while the document is in its space's trash, where only a space's link can read it. */
  trashId?: string;
}

interface Reply {
  session?: { token: string; run: string; role: Role; shareState: string };
  link: { id: string; name: string | null; kind: AuthorKind };
  fileFormat?: FileFormat;
  maxAttachmentBytes?: number;
  space?: { spaceId: string; trashId?: string };
}

export async function askForGrant(api: Api, name: string): Promise<Grant> {
  const path = `collab-session?${new URLSearchParams({ name })}`;
  const { session, link, fileFormat, maxAttachmentBytes, space } = await api.get<Reply>(path);
  if (!session) throw signInNeeded();
  // An agent's link cannot write over a socket, so in a browser it can only suggest.
  const lowered = link.kind === "agent" && atLeast(session.role, "editor");
  return {
    session: session.token,
    run: session.run,
    role: lowered ? "commenter" : session.role,
    paused: session.shareState === "PAUSED",
    link: link.id,
    name: link.name,
    format: fileFormat,
    maxFileBytes: maxAttachmentBytes,
    spaceId: space?.spaceId,
    trashId: space?.trashId,
  };
}

/** A grant with too few rights is no refusal, so the server is told, for its operator's record. */
export function reportUnsent(api: Api, name: string): void {
  api.get(`collab-session?${new URLSearchParams({ name, unsent: "true" })}`).catch(() => undefined);
}

/** Why edits that were made in `run` cannot be sent under this grant, if they cannot. */
export function bars(grant: Grant, run: string): Cause | undefined {
  if (grant.run !== run) return "history-replaced";
  if (grant.trashId) return "in-trash";
  if (grant.paused) return "paused";
  return atLeast(grant.role, "editor") ? undefined : "read-only";
}

export function reasonFor(error: unknown): Reason {
  if (!(error instanceof Refusal)) return "offline";
  const { shareState, revoked, cause } = error.facts;
  if (typeof cause === "string" && isFinal(cause)) return cause;
  switch (error.code) {
    case "FORBIDDEN":
      if (!shareState) return "forbidden";
      // To a link that outlasts it, a revoked document is a paused one.
      return revoked ? "unauthorized" : "paused";
    case "UNAUTHORIZED":
      return revoked === false ? "unknown-link" : "unauthorized";
    case "GONE":
      return "deleted";
    case "OUTCOME_UNKNOWN":
      return "store-unavailable";
    case "TOO_MANY_OPEN_FILES":
      return "max_open_files";
    default:
      return parseReason(error.code.toLowerCase().replaceAll("_", "-"));
  }
}

/** Two close reasons each stand for two causes, which a request for a new session tells apart. */
export function reasonForClose(reason: string): Reason {
  return ["unauthorized", "not-found"].includes(reason) ? "session-expired" : parseReason(reason);
}
