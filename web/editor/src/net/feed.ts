// What the server says about the document besides its text.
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
  events?: {
    type: string;
    actor: string;
    data: { text?: string; path?: string; markId?: string; verdict?: Verdict | null };
  }[];
}
