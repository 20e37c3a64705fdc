// Small values in localStorage. A browser may deny or fill it; the page then works from memory.

const PREFIX = "coedit:";

export function load<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saving `undefined` removes the key. */
export function save(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch (error) {
    console.warn("This browser did not keep a value for the next visit.", error);
  }
}

/** One key per item lets several tabs add and remove items without overwriting each other. */
export function loadAll<Value>(prefix: string): Map<string, Value> {
  const found = new Map<string, Value>();
  try {
    for (const stored of Object.keys(localStorage)) {
      if (!stored.startsWith(PREFIX + prefix)) continue;
      const key = stored.slice(PREFIX.length);
      const value = load<Value>(key);
      if (value !== undefined) found.set(key, value);
    }
  } catch {
    // Denied storage holds nothing.
  }
  return found;
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
}
