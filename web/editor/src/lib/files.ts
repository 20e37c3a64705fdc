// Text as the bytes of the file that it came from, for when the server cannot make them.

export interface FileFormat {
  encoding: string;
  bom: boolean;
  /** What each LF of the text stands for. */
  eol: string;
}

const PLAIN: FileFormat = { encoding: "utf-8", bom: false, eol: "\n" };

function utf16(text: string, littleEndian: boolean): ArrayBuffer {
  const bytes = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) {
    bytes.setUint16(at * 2, text.charCodeAt(at), littleEndian);
  }
  return bytes.buffer;
}

/** A browser can only decode the older character sets, so its decoder is read backwards. */
function legacy(text: string, encoding: string): Uint8Array<ArrayBuffer> | undefined {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding);
  } catch {
    return undefined;
  }
  const table = new Map<string, number[]>();
  const learn = (...bytes: number[]) => {
    const character = decoder.decode(Uint8Array.from(bytes));
    const known = !character.includes("\ufffd");
    if (known && !table.has(character)) table.set(character, bytes);
    return known;
  };
  for (let first = 0; first < 256; first++) {
    if (learn(first)) continue;
    for (let second = 0; second < 256; second++) learn(first, second);
  }
  const bytes = Uint8Array.from([...text].flatMap((character) => table.get(character) ?? []));
  return decoder.decode(bytes) === text ? bytes : undefined;
}

/** As on the server, text that has outgrown its character set becomes UTF-8. */
export function asFile(text: string, { encoding, bom, eol }: FileFormat = PLAIN): Blob {
  const content = (bom ? "\ufeff" : "") + text.replaceAll("\n", eol);
  if (encoding === "utf-8") return new Blob([content]);
  if (encoding.startsWith("utf-16")) return new Blob([utf16(content, encoding === "utf-16le")]);
  return new Blob([legacy(content, encoding) ?? content]);
}
