// From signals to components. Preact draws in a microtask, so before the next key, click or frame.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Signal } from "../lib/signal";

type Source<Value> = Pick<Signal<Value>, "on">;

/** Calls the newest `listener` while the component is on the page. The signals must not change. */
export function useListener<Value>(signals: Source<Value>[], listener: (value: Value) => void) {
  const newest = useRef(listener);
  newest.current = listener;
  // A plain effect would wait for a frame, and miss what is emitted until then.
  useLayoutEffect(() => {
    const stops = signals.map((signal) => signal.on((value) => newest.current(value)));
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
}

/**
 * Draws the component again after any of the signals. With `read`, it gives that plain data and
 * draws only when the data has changed, which suits a signal that comes with every key.
 */
export function useSignals<Data = void>(signals: Source<unknown>[], read?: () => Data): Data {
  const [, redraw] = useState({});
  const data = read?.() as Data;
  useListener(signals, () => {
    if (!read || JSON.stringify(read()) !== JSON.stringify(data)) redraw({});
  });
  return data;
}

interface Events extends WindowEventMap {
  visibilitychange: Event;
}

/** The same as `useListener`, for an event that reaches the window. */
export function useWindowEvent<Type extends keyof Events>(
  type: Type,
  listener: (event: Events[Type]) => void,
) {
  const on = (call: typeof listener) => {
    addEventListener(type, call as EventListener);
    return () => removeEventListener(type, call as EventListener);
  };
  useListener([{ on }], listener);
}
