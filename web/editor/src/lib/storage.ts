// Small values in the browser's storage. It may be denied or full; the page then works from memory.

/** Of every key, database and channel. */
export let PREFIX = "coedit:";
/** What tells of a document, on a page that is to leave no trace of it. */
let fleeting: Map<string, unknown> | undefined;

const isFleeting = (key: string) => /^(visit:|space:|signed:|options:|name$)/.test(key);

/** From now on this page shares its storage only with pages of the same holder of a pass. */
export function keepApart(holder: string): void {
  PREFIX = `coedit-${holder}:`;
  fleeting = new Map();
}

export function load<Value>(key: string): Value | undefined {
  if (fleeting && isFleeting(key)) return fleeting.get(key) as Value | undefined;
  try {
    return parse(localStorage.getItem(PREFIX + key)) as Value | undefined;
  } catch {
    return undefined;
  }
}

/** Saving `undefined` removes the key. Returns whether the browser took it. */
export function save(key: string, value: unknown): boolean {
  try {
    if (fleeting && isFleeting(key)) fleeting.set(key, value);
    else if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Tells of each value that another page saves or removes. */
export function watch(listener: (key: string, value: unknown) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), parse(newValue));
  });
}

function parse(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "null") ?? undefined;
  } catch {
    return undefined;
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

/** From sessionStorage, which lasts as long as the tab. */
export function loadInTab(key: string): string | undefined {
  try {
    return sessionStorage.getItem(`coedit:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saving `undefined` removes the key. */
export function saveInTab(key: string, value: string | undefined): void {
  try {
    if (value === undefined) sessionStorage.removeItem(`coedit:${key}`);
    else sessionStorage.setItem(`coedit:${key}`, value);
  } catch {
    // The next page starts without it.
  }
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");
}
