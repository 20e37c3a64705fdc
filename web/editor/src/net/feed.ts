// What the server says about the document besides its text.
import type { AuthorKind } from "../lib/api";
import type { Change, Mark } from "../lib/marks";

export type Verdict = "approve" | "changes";

export interface Agent {
  id: string;
  name?: string;
  status?: string;
  details?: string;
  at: string;
  /** An agent seldom says goodbye, so the server says how much longer to show it. */
  secondsLeft: number;
}

/** Text that is arriving in pieces. */
export interface Stream {
  id: string;
  by: string;
  authorKind: AuthorKind;
  /** Where the next piece goes, as an encoded position. */
  at: string;
  /** Of the suggestion that takes its text. */
  markId: string | null;
}

/** A `document` message holds everything; a `change` holds only what changed. */
export interface FeedMessage {
  type: "document" | "change";
  revision: number;
  title?: string | null;
  marks?: Record<string, Mark>;
  changes?: Change[];
  tracking?: boolean;
  /** Of marks and changes alike. */
  removed?: string[];
  agents?: Agent[];
  /** All that are open. */
  streams?: Stream[];
  events?: {
    type: string;
    actor: string;
    data: { text?: string; path?: string; markId?: string; verdict?: Verdict | null };
  }[];
}
