// What each banner says: what happened, then what to do.
import type { Role } from "../lib/api";
import { clip } from "../lib/format";
import type { Cause, Reason } from "../net/machine";
import type { Crossing } from "../queue/crossing";
import type { Offer } from "../queue/offers";
import type { News } from "../sync/connection";

export interface Words {
  tone: "info" | "warning" | "danger";
  title: string;
  text: string;
}

/** What becomes of the edits while the server cannot take them. */
export const KEPT = "Keep writing: your edits are kept in this browser and are saved afterwards.";
export const NOT_KEPT =
  "This browser cannot store your edits, so keep this page open or copy them.";

export const STATE_WORDS: Partial<Record<Reason, Words>> = {
  "session-stale": {
    tone: "info",
    title: "Your session is stale.",
    text: "Someone changed how this document is shared. Asking for a new one with your link…",
  },
  "live-authority-unavailable": {
    tone: "warning",
    title: "Live authority unavailable.",
    text: "The server cannot get its turn to write this document, which is unharmed.",
  },
  "store-unavailable": {
    tone: "warning",
    title: "Storage unavailable.",
    text: "The server cannot use its database just now.",
  },
  internal: {
    tone: "warning",
    title: "The server has a fault.",
    text: "Its log describes it, so tell whoever runs the server if this lasts.",
  },
  restarting: { tone: "info", title: "The server is restarting.", text: "" },
  "too-slow": {
    tone: "info",
    title: "This page fell behind.",
    text: "Changes came faster than it could take them, so it is catching up.",
  },
  "rate-limited": {
    tone: "warning",
    title: "The server asks this page to slow down.",
    text: "It was sent too much in a short time.",
  },
  "client-too-old": {
    tone: "warning",
    title: "This page is too old for the server.",
    text: "Reload it to get the current editor.",
  },
  "sign-in": {
    tone: "warning",
    title: "Sign in again.",
    text: "A sign-in page answered in place of the server. What is waiting is sent once you have.",
  },
  forbidden: {
    tone: "warning",
    title: "This link cannot use your name.",
    text: "It is an agent's link, and the name begins with “human:”. Change your name.",
  },
  max_open_files: {
    tone: "warning",
    title: "The server is full.",
    text: "It has as many open files as it may. You will join as soon as there is room.",
  },
  max_connections: {
    tone: "warning",
    title: "This document is full.",
    text: "It has as many connections as the server allows. You will join as soon as one closes.",
  },
  paused: {
    tone: "warning",
    title: "Sharing is paused.",
    text: "The owner or the server's operator has paused this document, so editing is locked until it is resumed.",
  },
  "in-trash": {
    tone: "warning",
    title: "This document is in the trash.",
    text: "Someone who can edit its space can restore it. It then opens here by itself.",
  },
  unauthorized: {
    tone: "danger",
    title: "Your access was removed.",
    text: "This link does not open the document any more. Ask the owner for a new link.",
  },
  "unknown-link": {
    tone: "danger",
    title: "The server no longer knows this link.",
    text: "It may have gone back to a backup from before the link was made. Ask the owner for a new one.",
  },
  "not-a-member": {
    tone: "warning",
    title: "You are not a member of this document.",
    text: "Ask its owner to add you under Share. It then opens here by itself.",
  },
  "member-removed": {
    tone: "danger",
    title: "You are no longer a member.",
    text: "An owner removed you from this document or its space. It opens here again if they add you back.",
  },
  "account-disabled": {
    tone: "danger",
    title: "Your account was disabled.",
    text: "An admin of this server can enable it again.",
  },
  "signed-out": {
    tone: "warning",
    title: "You are signed out.",
    text: "Your session was ended, here or on another device, or it has expired. Sign in to go on.",
  },
  "pass-ended": {
    tone: "danger",
    title: "Your access was ended.",
    text: "The site that shows this document signed you out of it, or removed you.",
  },
  "pass-expired": {
    tone: "warning",
    title: "Your access has expired.",
    text: "The site that shows this document did not renew it. Sign in there again, or reload it.",
  },
  deleted: {
    tone: "danger",
    title: "This document is gone.",
    text: "Its owner or the server's operator deleted it.",
  },
  "not-found": {
    tone: "danger",
    title: "The server does not have this document.",
    text: "It may have gone back to a backup from before the document was made, or have purged it.",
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

export const SIGN_IN_FIRST: Words = {
  tone: "info",
  title: "Sign in to open this document.",
  text: "With no account, ask its owner for a link that ends in ?token=…",
};

export const NO_DOCUMENT: Words = {
  tone: "danger",
  title: "There is no such document.",
  text: "Check the address with whoever sent it.",
};

export const NO_STORAGE: Words = {
  tone: "warning",
  title: "Keep this page open.",
  text: "This browser's storage is denied or full, so what the server does not have ends with this page.",
};

export const UNREACHABLE: Words = {
  tone: "warning",
  title: "The server cannot be reached.",
  text: "The document will open by itself as soon as it can.",
};

export const OWN_PAUSE: Words = {
  tone: "info",
  title: "Sharing is paused.",
  text: "Nobody can write, and only the owner can open this document. Resume sharing under Share.",
};

const ABILITIES: Record<Role, string> = {
  viewer: "You can now only read this document.",
  commenter: "You can now comment and suggest, but not edit directly.",
  editor: "You can now edit this document.",
  owner: "You now own this document.",
};

/** `alone` says that nothing is on offer beside it. */
export function newsWords(news: News, alone = true): Words {
  switch (news.type) {
    case "session-renewed": {
      const outcome = news.merged
        ? "Your unsaved edits were merged. "
        : alone
          ? "Nothing was lost. "
          : "";
      return {
        tone: "info",
        title: "Your session was stale and has been renewed.",
        text: `Someone changed how this document is shared. ${outcome}You can carry on.`,
      };
    }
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
        text: "You now see the new text.",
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

const CAUSES: Record<Cause, string> = {
  "history-replaced": "The document's history was replaced, by its owner or from a backup.",
  "read-only": "Their link was not allowed to edit by then.",
  "too-large": "They were too large for this server's size limit. Add less, or split the document.",
  "bad-update": "The server could not read them.",
  paused: "Sharing was paused before they arrived.",
  "in-trash": "The document was put in the trash before they arrived.",
  unauthorized: "Their link was revoked.",
  "unknown-link": "The server did not know the link any more.",
  "not-a-member": "You were not a member of the document by then.",
  "member-removed": "You were removed from the document before they arrived.",
  "account-disabled": "Your account was disabled before they arrived.",
  "signed-out": "You were signed out before they arrived.",
  "pass-ended": "Your access was ended before they arrived.",
  "pass-expired": "Your access expired before they arrived.",
  deleted: "The document was deleted.",
  "not-found": "The server did not have the document any more.",
  "projection-stale": "The document's stored history was damaged.",
};

const quoted = (text: string) => `“${clip(text.trim().replace(/\s+/g, " "), 60)}”`;

export function crossingWords({ kind, text, count }: Crossing): Words {
  const what = quoted(text) + (count > 1 ? `, and ${count - 1} more` : "");
  const [title, outcome] =
    kind === "reworded"
      ? [
          "Text that you deleted was changed meanwhile.",
          `The change is kept, so this is there now: ${what}`,
        ]
      : ["Text that you typed into was removed meanwhile.", `Your words are where it was: ${what}`];
  return { tone: "warning", title, text: outcome };
}

const endOf = (text: string) =>
  text.length > 50 ? `…${text.slice(-51).replace(/^\S*\s+(?=\S)/, "")}` : text;

/** `time` is when it was set aside, in the reader's own words for a time. */
export function offerWords(offer: Offer, time: string): Words {
  const { kind, cause, why, text, typed, on, account } = offer;
  const lowered = account && cause === "read-only" && "Your role did not allow editing by then.";
  const reason = why ?? (lowered || (cause ? CAUSES[cause] : ""));
  const size = `${text.length.toLocaleString("en")} characters`;
  const kept = `Here is the text as you had it at ${time} (${size})`;
  switch (kind) {
    case "edits": {
      const mark = typed?.trim() ? `with ${quoted(typed)}` : `ending ${quoted(endOf(text))}`;
      return {
        tone: "danger",
        title: "Some of your edits were not saved.",
        text: `${reason} ${kept}, ${mark}.`,
      };
    }
    case "copy":
      return { tone: "warning", title: "The earlier text is kept.", text: `${reason} ${kept}.` };
    case "keys":
      return {
        tone: "danger",
        title: `What you typed next${text && `, ${quoted(text)},`} is not in the document.`,
        text: "The place where you were typing was locked or replaced.",
      };
    case "draft":
      return {
        tone: "warning",
        title: `Your comment ${quoted(text)} was never posted.`,
        text: reason,
      };
    case "deletion":
      return {
        tone: "danger",
        title: `Your suggestion to delete ${quoted(text)} was not saved.`,
        text: reason,
      };
    case "file":
      return { tone: "danger", title: `Your file ${quoted(text)} was not saved.`, text: reason };
    case "withdrawal":
      return { tone: "warning", title: "One of your suggestions was not withdrawn.", text: reason };
    default:
      return {
        tone: "danger",
        title: `Your ${kind}${text && ` ${quoted(text)}`} was not saved.`,
        text: on ? `It was on ${quoted(on)}. ${reason}` : reason,
      };
  }
}
