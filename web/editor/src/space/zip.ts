// Packs files as a zip, uncompressed, which is the one form in which the server takes many at once.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) crc = (CRC_TABLE[(crc ^ byte) & 0xff] ?? 0) ^ (crc >>> 8);
  return ~crc >>> 0;
}

const short = (value: number) => [value & 0xff, (value >>> 8) & 0xff];
const long = (value: number) => [...short(value), ...short(value >>> 16)];

const VERSION = short(20);
const UTF8_NAMES = short(0x800);
const STORED = short(0);
/** Midnight on 1 January 1980, the first that the format has. */
const TIME = [...short(0), ...short(0x21)];

export interface Packed {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** For fewer than 65,536 files, of under 4 GB in all. */
export function zipOf(files: Packed[]): Blob {
  const parts: BlobPart[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const { path, bytes } of files) {
    const name = new TextEncoder().encode(path);
    const sizes = [...long(bytes.length), ...long(bytes.length), ...short(name.length), 0, 0];
    const facts = [...VERSION, ...UTF8_NAMES, ...STORED, ...TIME, ...long(crc32(bytes)), ...sizes];
    const header = Uint8Array.from([...long(0x04034b50), ...facts, ...name]);
    const unused = Array<number>(10).fill(0);
    directory.push(...long(0x02014b50), ...VERSION, ...facts, ...unused, ...long(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const counts = [...short(files.length), ...short(files.length)];
  const end = [
    ...long(0x06054b50),
    ...long(0),
    ...counts,
    ...long(directory.length),
    ...long(offset),
  ];
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from([...end, 0, 0])]);
}
