// The path that an upload will have. The server works out the same one, from the same cases.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

const STEM_LENGTH = 40;
const HASH_LENGTH = 12;
const EXTENSION = /\.[A-Za-z0-9]{1,10}$/;
/** Hashed in about two milliseconds, so a key never waits long. */
const PIECE_BYTES = 256 * 1024;

export function uploadPath(fileName: string, hash: string): string {
  const name = fileName.normalize("NFC").split(/[/\\]/).at(-1) ?? "";
  const [extension = ""] = EXTENSION.exec(name) ?? [];
  const words = name.replace(EXTENSION, "").match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  const stem = [...words.join("-")].slice(0, STEM_LENGTH).join("").replace(/-$/, "");
  return `attachments/${stem || "file"}-${hash.slice(0, HASH_LENGTH)}${extension.toLowerCase()}`;
}

/** The name that a download is given. */
export const nameIn = (path: string) =>
  path.replace(/.*\//, "").replace(/-[0-9a-f]{12}(?=\.[^.]*$|$)/, "");

/**
 * A copy, which stays as it is if the file on the disk changes, and its SHA-256. `crypto.subtle`
 * is missing over plain HTTP.
 */
export async function readAndHash(source: Blob, signal: AbortSignal) {
  const hasher = sha256.create();
  const pieces: Blob[] = [];
  // A file that has gone from the disk has the size 0, and only reading it tells.
  for (let at = 0; at === 0 || at < source.size; at += PIECE_BYTES) {
    const piece = await source.slice(at, at + PIECE_BYTES).arrayBuffer();
    signal.throwIfAborted();
    hasher.update(new Uint8Array(piece));
    pieces.push(new Blob([piece]));
  }
  return { file: new Blob(pieces), hash: bytesToHex(hasher.digest()) };
}
