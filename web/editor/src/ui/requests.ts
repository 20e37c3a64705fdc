// What a component asks of the server: `useAction` writes, and `useRead` reads.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { messageOf, Refusal } from "../lib/api";
import type { Signal } from "../lib/signal";
import { Action, type Task } from "./action";
import { Notice } from "./notice";

const RETRY_MS = 2000;

/** Where a failure is told, and cleared with "". Each dialog has a place of its own. */
export const Report = createContext((problem: string) => {
  if (problem) new Notice().lasting(problem);
});

/** Emitted when the dialog around a component closes. */
export const Closing = createContext<Signal | undefined>(undefined);

export interface Runner {
  action: Action;
  busy: boolean;
  /** Does nothing while an earlier run is waiting. True if the work ran to its end uncancelled. */
  run(task: Task): Promise<boolean>;
}

/** It is cancelled when its dialog closes. With `shared`, only one of the two runs at a time. */
export function useAction(shared?: Runner): Runner {
  const report = useContext(Report);
  const closing = useContext(Closing);
  const [own] = useState(() => new Action((error) => report(messageOf(error))));
  const [busy, setBusy] = useState(false);
  // Not as the component goes: its own work may be what removes it, as with a row of a list.
  useLayoutEffect(() => void closing?.on(() => own.cancel()), []);
  const action = shared?.action ?? own;
  const run = async (task: Task) => {
    // Not `busy`, which is only as new as the last drawing.
    if (action.running) return false;
    report("");
    setBusy(true);
    const ended = await action.run(task);
    setBusy(false);
    return ended;
  };
  return { action, busy, run };
}

export interface Reading<Data> {
  /** It stays while newer data is on its way. */
  data: Data | undefined;
  /** For `aria-busy`. */
  busy: true | undefined;
  /** Why the last try failed, for `Unread`. Any `data` is then from an earlier one. */
  problem: string;
  reload(): void;
  set(data: Data): void;
}

/**
 * Loads at first, and again when one of `inputs` changes. An overtaken answer is dropped, and a
 * failure that may pass is tried again.
 */
export function useRead<Data>(load: () => Promise<Data>, inputs: unknown[] = []): Reading<Data> {
  const [data, set] = useState<Data>();
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState<true>();
  const [turn, setTurn] = useState({});
  useLayoutEffect(() => {
    let wanted = true;
    const read = async () => {
      try {
        const loaded = await load();
        if (!wanted) return;
        set(loaded);
        setProblem("");
      } catch (error) {
        if (!wanted) return;
        setProblem(messageOf(error));
        if (error instanceof Refusal && error.transient)
          setTimeout(() => wanted && read(), RETRY_MS);
      }
      setBusy(undefined);
    };
    setBusy(true);
    void read();
    return () => {
      wanted = false;
    };
  }, [turn, ...inputs]);
  return { data, busy, problem, reload: () => setTurn({}), set };
}
