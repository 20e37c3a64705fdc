// The save state, and the warning on leaving.
import { h, setText } from "../lib/dom";
import { debounce } from "../lib/signal";
import type { Transfer } from "../net/socket";
import type { Page } from "../surface/page";
import { type SaveState, saveState } from "../sync/saving";

const EXPLANATIONS: Record<SaveState, string> = {
  Connecting: "Looking for the server.",
  Saved: "The server has stored all of your changes.",
  Saving: "Waiting for the server to store your latest changes.",
  Offline: "Your changes are kept in this browser, and are sent when the server is back.",
  "Not saved": "The server has not stored some of your changes.",
  "Copy kept": "Your changes are stored. This browser also has an earlier text, in the banner.",
  Disconnected: "This page no longer follows the document. The banner says why.",
};
const FRAGILE = "This browser cannot store your changes. Keep this page open until they are sent.";

/** "Saving" stays this much longer than it must, or it would flicker with every key. */
const SETTLE_MS = 300;

function progressOf({ what, done, total }: Transfer): string {
  const doing = { text: "loading", marks: "loading comments", edits: "sent" }[what];
  return `${doing} ${Math.floor((100 * done) / total)}%`;
}

export function status({ connection, api }: Page): HTMLElement {
  const { queue } = connection;
  const element = h("span", { role: "status", class: "save-state" });
  const show = (state: SaveState) => {
    const title = state === "Offline" && queue.shelf.fragile ? FRAGILE : EXPLANATIONS[state];
    if (element.title === title) return;
    setText(element, state);
    element.dataset.state = state;
    element.title = title;
    // A screen reader should hear of trouble, but not "Saving, Saved" after every key.
    element.ariaLive = state.startsWith("Sav") ? "off" : "polite";
  };
  const settle = debounce(SETTLE_MS, () => show(saveState(connection)));
  const draw = () => {
    const state = saveState(connection);
    if (state === "Saved" && element.textContent === "Saving") settle();
    else show(state);
    if (connection.transfer) element.dataset.progress = progressOf(connection.transfer);
    else delete element.dataset.progress;
  };
  for (const source of [connection, queue]) source.changed.on(draw);
  draw();
  addEventListener("beforeunload", (event) => {
    const ours = (tab?: string) => tab === queue.tabs.id || !queue.tabs.isOpen(tab);
    const waiting = queue.waiting(api.slug).some(({ tab }) => ours(tab));
    if (waiting || queue.shelf.fragile) event.preventDefault();
  });
  return element;
}
