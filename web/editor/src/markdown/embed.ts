// Obsidian's `![[name.png|100]]`, which the parser takes for an image with no address.

/** In a table, the bar has a backslash before it. */
const EMBED =
  /^!\[\[([^|[\]\n]+\.(?:avif|bmp|gif|jpe?g|png|svg|webp))(?:#[\w-]*)?(?:\\?\|(?:(\d{1,4})(?:x\d+)?|([^[\]\n]*)))?\]\]$/i;

export function embedOf(written: string) {
  const [, name, width, alt] = EMBED.exec(written) ?? [];
  if (!name) return undefined;
  return { address: name.replace(/[%#?]/g, encodeURIComponent), alt: alt ?? name, width };
}
