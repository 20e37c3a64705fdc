// What each banner says: what happened, then what to do.
import type { Role } from "../lib/api";
import type { News } from "../sync/connection";
import type { Reason } from "../sync/machine";

export interface Words {
  tone: "info" | "warning" | "danger";
  title: string;
  text: string;
}

const KEPT =
  "Keep writing: your edits are kept in this browser and are saved as soon as it is back.";

export const STATE_WORDS: Partial<Record<Reason, Words>> = {
  "session-stale": {
    tone: "warning",
    title: "Your session is stale.",
    text: "Access to this document changed. Asking for a new session with your link…",
  },
  "live-authority-unavailable": {
    tone: "warning",
    title: "Live authority unavailable.",
    text: `The server cannot get its turn to write this document, which is unharmed. ${KEPT}`,
  },
  "store-unavailable": {
    tone: "warning",
    title: "Storage unavailable.",
    text: `The server cannot reach its database. ${KEPT}`,
  },
  max_connections: {
    tone: "warning",
    title: "This document is full.",
    text: "It has as many connections as the server allows. You will join as soon as one closes.",
  },
  paused: {
    tone: "warning",
    title: "Sharing is paused.",
    text: "The owner has paused this document, so editing is locked. Try again once they resume it.",
  },
  unauthorized: {
    tone: "danger",
    title: "Your access was removed.",
    text: "This link does not open the document any more. Ask the owner for a new link.",
  },
  "not-found": {
    tone: "danger",
    title: "This document is gone.",
    text: "It was deleted, or the address is wrong. Check the link with whoever sent it.",
  },
  "projection-stale": {
    tone: "danger",
    title: "Projection stale.",
    text:
      "The stored history of this document is damaged, so this is its last good text, read-only. " +
      "The owner can start a new history from it, or the operator can restore a backup.",
  },
};

export const NO_ACCESS: Words = {
  tone: "danger",
  title: "This link gives no access.",
  text: "It is incomplete or was revoked. Ask the owner for a link that ends in ?token=…",
};

export const UNREACHABLE: Words = {
  tone: "warning",
  title: "The server cannot be reached.",
  text: "The document will open by itself as soon as it can.",
};

export const OWN_PAUSE: Words = {
  tone: "info",
  title: "Sharing is paused.",
  text: "Only the owner can open this document. Resume sharing under Share.",
};

const ABILITIES: Record<Role, string> = {
  viewer: "You can now only read this document.",
  commenter: "You can now comment and suggest, but not edit directly.",
  editor: "You can now edit this document.",
  owner: "You now own this document.",
};

export function newsWords(news: News): Words {
  switch (news.type) {
    case "session-renewed":
      return {
        tone: "info",
        title: "Your session was stale and has been renewed.",
        text: `${news.merged ? "Your unsaved edits were merged." : "Nothing was lost."} You can carry on.`,
      };
    case "role-changed":
      return news.lowered
        ? {
            tone: "warning",
            title: "Your access was lowered.",
            text: `${ABILITIES[news.role]} Ask the owner if you need more.`,
          }
        : { tone: "info", title: "Your access was raised.", text: ABILITIES[news.role] };
    case "read-only":
      return {
        tone: "warning",
        title: "This link cannot edit.",
        text: "Your last edits were refused. Ask the owner for an editor link.",
      };
    case "history-replaced":
      return {
        tone: "warning",
        title: "The document's history was replaced.",
        text: "You now see the new text. Paste back anything you miss from the text you had before.",
      };
    case "too-large":
      return {
        tone: "danger",
        title: "That edit was too large.",
        text:
          "It would take the document past this server's size limit, so the saved text is shown again. " +
          "Add less, or split the document.",
      };
    case "bad-update":
      return {
        tone: "danger",
        title: "The server could not read your last edits.",
        text: "The saved text is shown again. Paste back what is missing.",
      };
  }
}
