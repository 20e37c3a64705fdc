import { useMemo, useState } from "preact/hooks";
import { debounce, Signal } from "../lib/signal";
import { announce } from "./announce";
import { useListener, useWindowEvent } from "./hooks";

const TOAST_MS = 6000;

const said = new Signal<string>();

/** Says something in passing. Anything that needs a decision is a banner instead. */
export const toast = (text: string) => said.emit(text);

export function Toast() {
  const [text, setText] = useState("");
  const clearLater = useMemo(() => debounce(TOAST_MS, () => setText("")), []);
  useListener([said], (news) => {
    setText(news);
    announce(news);
    clearLater();
  });
  // It may cover the caret.
  useWindowEvent("keydown", ({ key }) => key === "Escape" && setText(""));
  return (
    <div class="toast" dir="auto">
      {text}
    </div>
  );
}
