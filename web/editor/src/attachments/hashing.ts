import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Hashed in about two milliseconds, so a key never waits long. */
const PIECE_BYTES = 256 * 1024;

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
