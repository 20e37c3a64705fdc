// The save state. "Saved" means that the server has committed every edit, comment and suggestion.
import { h, setText } from "../lib/dom";
import { debounce } from "../lib/signal";
import type { Page } from "../page";

const EXPLANATIONS = {
  Connecting: "Looking for the server.",
  Saved: "The server has stored all of your changes.",
  Saving: "Waiting for the server to store your latest changes.",
  Offline: "Your changes are kept in this browser, and are sent when the server is back.",
  "Not saved": "The server has not stored some of your changes. The banner says why.",
  Disconnected: "This page no longer follows the document. The banner says why.",
};

/** "Saving" stays this much longer than it must, or it would flicker with every key. */
const SETTLE_MS = 300;

function saveState({ connection, outbox }: Page): keyof typeof EXPLANATIONS {
  const { state, replica, rescue } = connection;
  const pending = replica?.unsaved || outbox.waiting.length > 0;
  const refused = rescue.copies.length > 0 || outbox.entries.some(({ refusal }) => refusal);
  if (state.name === "stopped") return pending || refused ? "Not saved" : "Disconnected";
  if (state.reason === "offline" || state.reason === "max_connections") return "Offline";
  if (pending)
    return state.reason?.endsWith("unavailable") || outbox.delay ? "Not saved" : "Saving";
  if (refused) return "Not saved";
  return state.name === "live" ? "Saved" : "Connecting";
}

export function status(page: Page): HTMLElement {
  const { connection, outbox } = page;
  const element = h("span", { role: "status", class: "save-state" });
  const show = (state: keyof typeof EXPLANATIONS) => {
    if (element.textContent === state) return;
    setText(element, state);
    element.dataset.state = state;
    element.title = EXPLANATIONS[state];
    // A screen reader should hear of trouble, but not "Saving, Saved" after every key.
    element.ariaLive = state.startsWith("Sav") ? "off" : "polite";
  };
  const settle = debounce(SETTLE_MS, () => show(saveState(page)));
  const draw = () => {
    const state = saveState(page);
    if (state === "Saved" && element.textContent === "Saving") settle();
    else show(state);
  };
  for (const source of [connection, connection.rescue, outbox]) source.changed.on(draw);
  draw();
  addEventListener("beforeunload", (event) => {
    const unsaved = connection.replica?.unsaved || connection.rescue.copies.length > 0;
    if (unsaved || outbox.entries.length > 0) event.preventDefault();
  });
  return element;
}
