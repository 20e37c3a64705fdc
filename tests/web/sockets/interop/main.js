// Answers a test's calls: one line of JSON in, one out.
import { createInterface } from "node:readline";
import * as Y from "yjs";
import { Peer } from "./peer.js";
import { replay } from "./traces.js";

const peers = new Map();
const calls = {
  create: (id) => void peers.set(id, new Peer(id)),
  peer: (id, method, argument) => peers.get(id)[method](argument),
  // No message is read between these edits, so none of them has seen another.
  editTogether: (edits) => edits.forEach(([id, patch]) => peers.get(id).edit([patch])),
  agree(ids) {
    const [first, ...rest] = ids.map((id) => Y.snapshot(peers.get(id).doc));
    return rest.every((snapshot) => Y.equalSnapshots(first, snapshot));
  },
  replay: (file, ids) =>
    replay(
      file,
      ids.map((id) => peers.get(id)),
    ),
};

console.log = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  process.stdout.write(`${JSON.stringify((await calls[name](...given)) ?? null)}\n`);
}
process.exit();
