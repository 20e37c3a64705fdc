// Comments, suggestions and titles on their way to the server, and the request that each becomes.
import type { Proposal } from "../review/marks";
import type { Anchor } from "../text/anchors";
import type { Offer } from "./offers";

export type Intent =
  | { type: "comment.add"; text: string; source: string; anchor: Anchor | null }
  | { type: "comment.reply"; text: string }
  | ({ type: "suggestion.add" | "suggestion.modify" } & Proposal)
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
  return { ...entry, slug, token: rest.slice(0, -1).join(":"), refusal };
}

function opOf({ markId, by }: AnyEntry, intent: Intent): object {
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
      if (type === "suggestion.modify")
        return { type, by, markId, kind, range, content: intent.content };
      const content = kind === "delete" ? undefined : intent.content;
      return { type, by, kind, range, content, quote: source || undefined };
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
  const text = "text" in intent ? intent.text : "content" in intent ? intent.content : "";
  const kind = intent.type.split(".")[0] as Offer["kind"];
  return { key: shelfKey(entry), slug, kind, at: Date.parse(entry.at), text, why };
}
