// People typing at a steady rate, and connections that do nothing.
import { setTimeout as sleep } from "node:timers/promises";
import * as decoding from "lib0/decoding";
import * as Y from "yjs";
import { Client, check, docOf, fill, textOf, until } from "./client.js";

const LETTERS = "the quick brown fox jumps over the lazy dog ";
const GOLDEN_RATIO = 0.618033988749895;

/** Each key is one character, so a key's number is its Yjs clock. */
class Typist {
  sentAt = [];
  keys = [];

  constructor(client, count, at, presence) {
    const doc = docOf([client.initial]);
    const text = doc.getText("markdown");
    this.client = client;
    this.id = doc.clientID;
    doc.on("update", (update) => this.keys.push({ update, frames: [client.updateFrame(update)] }));
    for (let key = 0; key < count; key++) {
      text.insert(at + key, LETTERS[key % LETTERS.length]);
      if (!presence) continue;
      const head = Y.createRelativePositionFromTypeIndex(text, at + key + 1, -1);
      const state = { user: { name: "Writer", color: "#30bced" }, cursor: { anchor: head, head } };
      this.keys[key].frames.push(client.presenceFrame(this.id, key + 1, state));
    }
  }

  press() {
    const { frames } = this.keys[this.sentAt.length];
    this.sentAt.push(performance.now());
    for (const frame of frames) this.client.send(frame);
  }

  get sent() {
    return this.keys.slice(0, this.sentAt.length).map((key) => key.update);
  }
}

/** Each key falls somewhere in its typist's time slot, the same for every server. */
async function play(typists, rate, isOver) {
  let turn = 0;
  const plan = typists
    .flatMap((typist) =>
      typist.keys.map((_, key) => ({ typist, due: (key + ((++turn * GOLDEN_RATIO) % 1)) / rate })),
    )
    .sort((a, b) => a.due - b.due);
  const start = performance.now();
  for (const { typist, due } of plan) {
    const wait = start + due * 1000 - performance.now();
    if (wait > 0) await sleep(wait);
    if (isOver()) return;
    typist.press();
  }
}

/** Reads, a bit at a time, which of the others' keys and cursors have reached one client. */
class Tally {
  #read = 0;

  constructor(client, typists, latencies) {
    this.client = client;
    this.latencies = latencies;
    const others = typists.filter((typist) => typist.client !== client);
    this.others = new Map(others.map((typist) => [typist.id, { typist, keys: 0, cursor: 0 }]));
  }

  hasEveryKey() {
    const { updates, arrivals } = this.client;
    this.client.checkOpen();
    for (; this.#read < updates.length; this.#read++) {
      const { from, to } = Y.parseUpdateMeta(updates[this.#read]);
      for (const [id, clock] of to) {
        const other = this.others.get(id);
        if (!other) continue;
        check(from.get(id) <= other.keys, "a client missed a key");
        for (; other.keys < clock; other.keys++) {
          this.latencies.push(arrivals[this.#read] - other.typist.sentAt[other.keys]);
        }
      }
    }
    return this.others.values().every(({ typist, keys }) => keys === typist.sentAt.length);
  }

  hasEveryCursor() {
    for (const update of this.client.presence.splice(0)) {
      const from = decoding.createDecoder(update);
      for (let left = decoding.readVarUint(from); left > 0; left--) {
        const other = this.others.get(decoding.readVarUint(from));
        const clock = decoding.readVarUint(from);
        decoding.readVarUint8Array(from);
        if (other) other.cursor = clock;
      }
    }
    return this.others.values().every(({ typist, cursor }) => cursor === typist.sentAt.length);
  }
}

/** With `beside`, the typing lasts until the driver has done its own work. */
export async function type(job, ask) {
  const { clients, typists = clients, rate, seconds, at = 0, presence, subscribe, beside } = job;
  const latencies = [];
  const filled = await fill(job.rooms, clients);
  if (subscribe) await Promise.all(filled.flat().map((client) => client.subscribe()));
  const rooms = filled.map((seated) => {
    const typing = seated.slice(0, typists).map((c) => new Typist(c, rate * seconds, at, presence));
    return { seated, typing, tallies: seated.map((c) => new Tally(c, typing, latencies)) };
  });
  const everyone = rooms.flatMap((room) => room.typing);
  const tallies = rooms.flatMap((room) => room.tallies);

  await ask("begin");
  let isOver = false;
  const work = beside && ask("work").then(() => (isOver = true));
  await play(everyone, rate, () => isOver);
  await work;
  // Reading every tally now would hold up the last arrivals.
  await sleep(100);
  await until(() => rooms.every((room) => room.tallies.at(-1).hasEveryKey()), "keys never arrived");
  await ask("end");

  await until(() => tallies.every((tally) => tally.hasEveryKey()), "keys never arrived");
  if (presence) await until(() => tallies.every((t) => t.hasEveryCursor()), "cursors never arrived");
  for (const { seated, typing } of rooms) {
    const last = seated.at(-1);
    const sent = typing.flatMap((typist) => typist.sent);
    const newcomer = await Client.join(last.room);
    const expected = docOf([last.initial, ...sent, ...(beside ? last.updates : [])]);
    check(textOf(newcomer.doc()) === textOf(expected), "a newcomer got the wrong text");
  }
  latencies.sort((a, b) => a - b);
  return {
    keys: everyone.reduce((sum, typist) => sum + typist.sentAt.length, 0),
    p50: latencies[Math.floor(latencies.length * 0.5)],
    p99: latencies[Math.floor(latencies.length * 0.99)],
    slowest: latencies.at(-1),
  };
}

export async function idle({ rooms, clients, seconds }, ask) {
  await ask("begin");
  const start = performance.now();
  const everyone = (await fill(rooms, clients)).flat();
  const joins = everyone.length / ((performance.now() - start) / 1000);
  await sleep(seconds * 1000);
  await ask("end");
  for (const client of everyone) client.checkOpen();
  return { joins };
}
