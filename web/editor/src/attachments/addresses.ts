// Which of the document's files an address in its text names.

const ESCAPE = /\\([!-/:-@[-`{-~])|&#?\w+;/g;

/** An address or a description as markdown reads it, with no backslash escapes or entities. */
export function unescaped(written: string, entity: (written: string) => string): string {
  return written.replace(ESCAPE, (found, sign) => sign ?? entity(found));
}

/** A `%` that starts no escape stands for itself. Undefined if the escapes are not UTF-8. */
export function decoded(address: string): string | undefined {
  try {
    return address.replace(/(%[0-9a-f]{2})+/gi, (escapes) => decodeURIComponent(escapes));
  } catch {
    return undefined;
  }
}

export const isElsewhere = (address: string) => /^\s*([a-z][a-z\d+.-]*:|\/\/)/i.test(address);

/** The addresses of images that are loaded as they are written. */
export const DIRECT = /^(https:\/\/|data:image\/)/i;

/** As the server spells it. Undefined for an address that is elsewhere, or names no file. */
export function pathOf(address: string): string | undefined {
  if (isElsewhere(address)) return undefined;
  const written = decoded(address.trim().replace(/[?#].*/s, ""))?.normalize("NFC") ?? "";
  const root = /^[/\\]/.test(written) ? "/" : "";
  const parts: string[] = [];
  for (const part of written.split(/[/\\]/)) {
    if (part === ".." && (root || (parts.length > 0 && parts.at(-1) !== ".."))) parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.length === 0 || parts.at(-1) === ".." ? undefined : root + parts.join("/");
}

/** The path of a link's address, if it is where uploads are put. */
export function attachedAt(address: string): string | undefined {
  const path = address.includes("attachments/") ? pathOf(address) : undefined;
  return path?.startsWith("attachments/") ? path : undefined;
}

/** A browser would fold `../` away, and so send the link to some other route. */
export function routeOf(path: string): string {
  if (/^(\.\.)?\//.test(path)) return `attachments/-?${new URLSearchParams({ path })}`;
  return `attachments/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** GitHub's fragment for an image that belongs to one theme. Empty if the address has none. */
export const themeFragment = (address: string): string =>
  /#gh-(dark|light)-mode-only$/.exec(address)?.[0] ?? "";
