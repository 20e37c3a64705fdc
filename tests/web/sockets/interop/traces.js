// Replays recorded editing sessions. Their characters are all one UTF-16 unit long.
import { readFileSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import * as Y from "yjs";
import { Peer } from "./peer.js";

/** Sends an update for each transaction, and returns the text that the trace should end on. */
export async function replay(file, writers) {
  const { txns, endContent } = JSON.parse(gunzipSync(readFileSync(file)));
  if (writers.length === 1) {
    for (const [index, { patches }] of txns.entries()) {
      writers[0].edit(patches);
      if (index % 500 === 0) await breathe();
    }
  } else {
    const steps = stepsOfTwo(txns);
    await Promise.all(writers.map((writer, agent) => play(writer, steps[agent])));
  }
  return endContent;
}

// A patch's offsets count in the text that its author saw, and a live document may be ahead of
// that. So each update is made on a copy that holds exactly the transaction's ancestors.
function stepsOfTwo(txns) {
  const authors = [new Peer(101), new Peer(102)];
  const steps = [[], []];
  const heard = [0, 0];
  const versions = [];
  for (const { agent, parents, patches } of txns) {
    const other = 1 - agent;
    const { doc } = authors[agent];
    const version = [0, 1].map((a) => Math.max(0, ...parents.map((p) => versions[p][a])));
    while (heard[agent] < version[other]) Y.applyUpdate(doc, steps[other][heard[agent]++].update);
    const otherId = authors[other].doc.clientID;
    const needs = [otherId, Y.getState(doc.store, otherId)];
    doc.once("update", (update) => steps[agent].push({ update, needs }));
    authors[agent].edit(patches);
    version[agent] = steps[agent].length;
    versions.push(version);
  }
  return steps;
}

/** Before each step, what its author had seen of the other must have come through the server. */
async function play({ doc }, steps) {
  for (const { update, needs } of steps) {
    while (Y.getState(doc.store, needs[0]) < needs[1]) {
      await new Promise((resolve) => doc.once("update", resolve));
    }
    Y.applyUpdate(doc, update);
  }
}
