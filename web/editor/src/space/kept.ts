// What the panel shows is kept for the tab, since each document is a page of its own.

import { useState } from "preact/hooks";
import { loadInTab, saveInTab } from "../lib/storage";
import type { Space } from "./space";

const keyOf = (space: Space, name: string) => `panel:${space.id}${space.api.account ?? ""}:${name}`;

export function recall<Value>(space: Space, name: string): Value | undefined {
  try {
    return JSON.parse(loadInTab(keyOf(space, name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(space: Space, name: string, value: unknown): void {
  saveInTab(keyOf(space, name), JSON.stringify(value));
}

export function useKept<Value>(space: Space, name: string, first: Value) {
  const [value, set] = useState(() => recall<Value>(space, name) ?? first);
  const change = (next: Value) => {
    keep(space, name, next);
    set(next);
  };
  return [value, change] as const;
}
