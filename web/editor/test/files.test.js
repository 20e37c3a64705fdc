import { equal } from "node:assert/strict";
import { test } from "node:test";
import { asFile } from "../src/lib/files";

const CASES = [
  ["é\n", "utf-8", true, "\r\n", "efbbbfc3a90d0a"],
  ["😀\n", "utf-16le", true, "\n", "fffe3dd800de0a00"],
  ["é\n", "utf-16be", false, "\r", "00e9000d"],
  ["é\n", "windows-1252", false, "\r\n", "e90d0a"],
  ["日本a", "shift_jis", false, "\n", "93fa967b61"],
  ["日\n", "windows-1252", false, "\r\n", "e697a50d0a"],
];

for (const [text, encoding, bom, eol, hex] of CASES) {
  test(`${JSON.stringify(text)} in a ${encoding} file has the bytes that the server gives`, async () => {
    const bytes = await asFile(text, { encoding, bom, eol }).arrayBuffer();
    equal(Buffer.from(bytes).toString("hex"), hex);
  });
}
