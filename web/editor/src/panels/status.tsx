// The save state, and the warning on leaving.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Transfer } from "../net/socket";
import type { Page } from "../surface/page";
import { type SaveState, saveState } from "../sync/saving";
import { announce } from "../ui/announce";
import { useSignals, useWindowEvent } from "../ui/hooks";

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

/** Only "Saved" is ever held back. Every other state shows at once. */
function useSettled(state: SaveState): SaveState {
  const [last, setLast] = useState(state);
  const settling = state === "Saved" && last === "Saving";
  useLayoutEffect(() => {
    if (!settling) return setLast(state);
    const timer = setTimeout(() => setLast(state), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return settling ? last : state;
}

/** A screen reader hears of trouble and of its end, but not "Saving, Saved" after every key. */
function useSpoken(state: SaveState, explanation: string): void {
  const told = useRef<SaveState>("Saved");
  useLayoutEffect(() => {
    if (state === "Saving" || state === "Connecting" || state === told.current) return;
    told.current = state;
    announce(`${state}. ${explanation}`);
  }, [state]);
}

export function Status({ page: { connection, api } }: { page: Page }) {
  const { queue } = connection;
  const now = useSignals([connection.changed, queue.changed], () => ({
    state: saveState(connection),
    fragile: queue.shelf.fragile,
    progress: connection.transfer && progressOf(connection.transfer),
  }));
  const state = useSettled(now.state);
  const explanation = state === "Offline" && now.fragile ? FRAGILE : EXPLANATIONS[state];
  useSpoken(state, explanation);
  useWindowEvent("beforeunload", (event) => {
    const ours = (tab?: string) => tab === queue.tabs.id || !queue.tabs.isOpen(tab);
    const waiting = queue.waiting(api.slug).some(({ tab }) => ours(tab));
    if (waiting || queue.shelf.fragile) event.preventDefault();
  });
  return (
    <span
      role="status"
      class="save-state"
      data-state={state}
      data-progress={now.progress}
      title={explanation}
      aria-live="off"
    >
      {state}
    </span>
  );
}
