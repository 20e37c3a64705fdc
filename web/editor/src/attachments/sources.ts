// An address for an `<img>` that is harmless when it is opened in a tab of its own.
//
// A `blob:` address has this page's origin, and so could read every link that the browser holds.
// It is therefore given a type that a browser never runs, whatever the bytes are. SVG shows only
// under its own type, so it gets a `data:` address, whose origin is shared with nothing.

const SAMPLE_BYTES = 1024;

const SIGNATURES: [RegExp, string][] = [
  [/^.PNG/s, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^.{4}ftypavi[fs]/s, "image/avif"],
];

const SVG = "image/svg+xml";

/** The same bytes, with the type that they show themselves to have. */
export async function asImage(file: Blob): Promise<Blob> {
  const sample = await file.slice(0, SAMPLE_BYTES).arrayBuffer();
  if (/^\s*</.test(new TextDecoder().decode(sample))) return new Blob([file], { type: SVG });
  const start = String.fromCharCode(...new Uint8Array(sample));
  const [, type = "application/octet-stream"] = SIGNATURES.find(([sign]) => sign.test(start)) ?? [];
  return new Blob([file], { type });
}

export function dataAddress(image: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(image);
  });
}

/** Takes what `asImage` gives. */
export async function sourceFor(image: Blob): Promise<string> {
  return image.type === SVG ? dataAddress(image) : URL.createObjectURL(image);
}
