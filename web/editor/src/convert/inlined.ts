// Pictures that are written into HTML, as `data:` addresses.

/** Fewer bytes than this are a spacer, or what a page shows until its picture has loaded. */
const FEWEST_BYTES = 64;

export function decoded(address: string): File | undefined {
  const [head, type = "", kind, options = ""] =
    /^data:(image\/([a-z]+)[^;,]*)([^,]{0,100}),/i.exec(address) ?? [];
  if (!head) return undefined;
  const data = address.slice(head.length);
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    const text = data.includes("%") ? decodeURIComponent(data) : data;
    if (/;base64$/i.test(options)) {
      const binary = atob(text);
      bytes = new Uint8Array(binary.length);
      for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    } else bytes = new TextEncoder().encode(text);
  } catch {
    return undefined;
  }
  const file = new File([bytes], `image.${kind}`, { type });
  return file.size >= FEWEST_BYTES ? file : undefined;
}

/** The length of HTML, without the pictures that are written into it. */
export function lengthOfMarkup(html: string): number {
  let length = html.length;
  for (const [data] of html.matchAll(/="data:image\/[^"]*/g)) length -= data.length;
  return length;
}
