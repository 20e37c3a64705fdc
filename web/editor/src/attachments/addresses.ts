// Which of the document's files an address in its text names.

const ESCAPE = /\\([!-/:-@[-`{-~])|&#?\w+;/g;

/** An address or a description as markdown reads it, with no backslash escapes or entities. */
export function unescaped(written: string, entity: (written: string) => string): string {
  return written.replace(ESCAPE, (found, sign) => sign ?? entity(found));
}

/** A `%` that starts no escape stands for itself. */
function decoded(address: string): string {
  return address.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    const bytes = escapes.slice(1).split("%");
    return new TextDecoder().decode(Uint8Array.from(bytes, (hex) => Number.parseInt(hex, 16)));
  });
}

/** Undefined for an address with a scheme or a host, or one that names no file. */
export function pathOf(address: string): string | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return undefined;
  const written = decoded(address.replace(/[?#].*/s, ""));
  const parts: string[] = [];
  for (const part of written.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  if (parts.length === 0 || parts.at(-1) === "..") return undefined;
  return (written.startsWith("/") ? "/" : "") + parts.join("/");
}

/** The path of a link's address, if it is where uploads are put. */
export function attachedAt(address: string): string | undefined {
  const path = address.includes("attachments/") ? pathOf(address) : undefined;
  return path?.startsWith("attachments/") ? path : undefined;
}

/** A browser would fold `../` away, and so send the link to some other route. */
export function routeOf(path: string): string {
  const parts = path.split("/").map(encodeURIComponent);
  return `attachments/${parts.join(/^(\.\.)?\//.test(path) ? "%2F" : "/")}`;
}
