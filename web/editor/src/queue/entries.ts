// Comments, suggestions and titles on their way to the server, and the request that each becomes.
import type { Anchor, Proposal } from "../lib/marks";
import type { Offer } from "./offers";

/**
 * A reply's `twins` counts the thread's earlier replies that have the same name and text.
 * A rewording's `knownAt` is the revision of the wording that it grew from.
 */
export type Intent =
  | { type: "comment.add"; text: string; source: string; anchor: Anchor | null }
  | { type: "comment.reply"; text: string; twins?: number }
  | ({ type: "suggestion.add" | "suggestion.modify"; knownAt?: number } & Proposal)
  | { type: "suggestion.withdraw" };

export interface Entry<What = Intent> {
  /** Also its idempotency key. */
  key: string;
  slug: string;
  token: string;
  tab?: string;
  order: number;
  at: string;
  by: string;
  run: string;
  /** Entries with the same one go out in order. */
  markId: string;
  intent: What;
  /** It may have landed, so it can only be sent again exactly as it is. */
  tried?: boolean;
  triedAt?: number;
  /** The first release tried it, and sent no quote with a change of a suggestion. */
  unquoted?: boolean;
  refusal?: string;
  /** Set for a moment before it is removed, which is how other pages hear of it. */
  receipt?: { markId: string; revision: number };
}

export type AnyEntry = Entry<Intent | { type: "title"; text: string }>;

export const shelfKey = ({ slug, token, key }: AnyEntry) => `outbox:${slug}:${token}:${key}`;

/** The first release had the document and the link in the key alone. */
export function fromShelf([key, entry]: [string, AnyEntry]): AnyEntry {
  if (entry.slug) return entry;
  const [, slug = "", ...rest] = key.split(":");
  // It also kept refusals as the server words them for programs.
  const refusal = entry.refusal?.replace(/ [^.]*`[^`]*`[^.]*\.$/, "");
  return { ...entry, slug, token: rest.slice(0, -1).join(":"), refusal, unquoted: entry.tried };
}

function opOf({ markId, by, unquoted }: AnyEntry, intent: Intent): object {
  const { type } = intent;
  switch (intent.type) {
    case "comment.add":
      return { type, by, text: intent.text, range: intent.anchor ?? undefined };
    case "comment.reply":
      return { type, by, markId, text: intent.text };
    case "suggestion.withdraw":
      return { type, by, markId };
    default: {
      const { kind, anchor: range, source } = intent;
      const quote = unquoted && type === "suggestion.modify" ? undefined : source || undefined;
      if (type === "suggestion.modify")
        return {
          type,
          by,
          markId,
          kind,
          range,
          content: intent.content,
          quote,
          unlessModifiedAfter: intent.knownAt,
        };
      const content = kind === "delete" ? undefined : intent.content;
      return { type, by, kind, range, content, quote };
    }
  }
}

export function requestOf(entry: AnyEntry): [method: string, path: string, body: object] {
  const { intent, by } = entry;
  if (intent.type === "title") return ["PUT", "title", { title: intent.text, by }];
  return ["POST", "ops", opOf(entry, intent)];
}

export function refusedOffer(entry: AnyEntry): Offer {
  const { slug, intent, refusal: why } = entry;
  const offer = { key: shelfKey(entry), slug, at: Date.parse(entry.at), why };
  if (intent.type === "suggestion.withdraw") return { ...offer, kind: "withdrawal", text: "" };
  const on = "source" in intent ? intent.source : undefined;
  if ("text" in intent) {
    return { ...offer, kind: intent.type === "title" ? "title" : "comment", text: intent.text, on };
  }
  if (intent.kind === "delete") return { ...offer, kind: "deletion", text: intent.source };
  return { ...offer, kind: "suggestion", text: intent.content, on };
}
