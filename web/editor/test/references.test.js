// A file's path is the one that the server gives it, and its reference suits the place.
import { deepEqual, equal } from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { test } from "node:test";
import cases from "../../../tests/support/file_paths.json";
import { pathOf } from "../src/attachments/addresses";
import { readAndHash } from "../src/attachments/hashing";
import { uploadPath } from "../src/attachments/naming";
import { placeReferences, referenceTo } from "../src/paste/references";
import { Spot } from "../src/paste/spot";
import { Typist } from "./typist";

test("names and addresses give the paths that the server gives", () => {
  for (const [name, path] of cases.uploads) equal(uploadPath(name, cases.sha256), path);
  for (const [address, path] of cases.references) equal(pathOf(address) ?? null, path, address);
});

test("a file is copied and hashed whole, whatever its size", async () => {
  for (const size of [0, 1, 256 * 1024, 600_001]) {
    const bytes = randomBytes(size);
    const { file, hash } = await readAndHash(new Blob([bytes]), new AbortController().signal);
    equal(hash, createHash("sha256").update(bytes).digest("hex"));
    deepEqual(Buffer.from(await file.arrayBuffer()), bytes);
  }
});

test("a name stays text in its reference", () => {
  const written = (name) => referenceTo(new File([], name), "p");
  equal(written("My *shot* [1].PNG"), "![My \\*shot\\* \\[1\\]](p)");
  equal(written("^$5$ <b>\nplan.pdf"), "[\\^\\$5\\$ \\<b> plan.pdf](p)");
  equal(written("photo.heic"), "[photo.heic](p)");
});

const [A, B] = ["![a](a)", "[b](b)"];
const PLACES = [
  ["‸", `${A}\n\n${B}`],
  ["One\n‸\nTwo", `One\n\n${A}\n\n${B}\n\nTwo`],
  ["Look!‸", `Look! ${A} ${B}`],
  ["One ‸old‸ two", `One ${A} ${B} two`],
  ["One‸two", `One ${A} ${B} two`],
  ["‸# Title", `${A}\n\n${B}\n\n# Title`],
  ["- one\n- ‸\n- two", `- one\n- ${A} ${B}\n- two`],
  ["> One\n>\n> ‸", `> One\n>\n> ${A}\n>\n> ${B}`],
  ["| h |\n|---|\n| ‸ |", `| h |\n|---|\n| ${A}<br>${B} |`],
  ["A [li‸nk](x) b", `A [link](x) ${A} ${B} b`],
  ["A `co‸de` b", `A \`code\`${A} ${B} b`],
  ["See https://exam‸ple.org now", `See https://example.org ${A} ${B} now`],
  ["```\nco‸de\n```\nNext", `\`\`\`\ncode\n\`\`\`\n\n${A}\n\n${B}\n\nNext`],
  ["- ```\n  co‸de\n  ```", `- \`\`\`\n  code\n  \`\`\`\n\n  ${A}\n\n  ${B}`],
  ["```\nco‸de", `${A}\n\n${B}\n\n\`\`\`\ncode`],
  ["    co‸de", `    code\n\n${A}\n\n${B}`],
  ["‸---\na: 1\n---\nText", `---\na: 1\n---\n\n${A}\n\n${B}\n\nText`],
  ["One\n\n***‸", `One\n\n***\n\n${A}\n\n${B}`],
  ["$$\nx‸\n$$", `$$\nx\n$$\n\n${A}\n\n${B}`],
  ["```\ncode\n```‸", `\`\`\`\ncode\n\`\`\`\n\n${A}\n\n${B}`],
  ["Title\n===‸", `Title\n===\n\n${A}\n\n${B}`],
  ["One\r\n\r\n‸\r\nTwo", `One\r\n\r\n${A}\r\n\r\n${B}\r\n\r\nTwo`],
];

for (const [before, after] of PLACES) {
  test(`files go into ${JSON.stringify(before)}`, () => {
    const { state } = new Typist(before);
    const spec = placeReferences(new Spot(state), [A, B]);
    equal(state.update({ ...spec, userEvent: "input.paste" }).newDoc.toString(), after);
  });
}
