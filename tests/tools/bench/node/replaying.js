// One writer streams a recorded editing session while one watcher follows.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import * as Y from "yjs";
import { Client, check, docOf, textOf } from "./client.js";

const WINDOW = 2000;

/** Writes each transaction of a trace as a Yjs update, with the writer's clock after it. */
export function encode({ trace, encoded }) {
  const { txns, endContent } = JSON.parse(gunzipSync(readFileSync(trace)));
  const doc = new Y.Doc();
  const text = doc.getText("markdown");
  const to = encoding.createEncoder();
  doc.on("update", (update) => {
    encoding.writeVarUint(to, Y.getState(doc.store, doc.clientID));
    encoding.writeVarUint8Array(to, update);
  });
  for (const { patches } of txns) {
    doc.transact(() => {
      for (const [at, deleted, inserted] of patches) {
        text.delete(at, deleted);
        text.insert(at, inserted);
      }
    });
  }
  check(textOf(doc) === endContent, "the trace does not end on its `endContent`");
  // Only an insertion moves the clock, which is how the watcher knows that it has everything.
  text.insert(text.length, "\n");
  writeFileSync(encoded, encoding.toUint8Array(to));
  return {};
}

class Stream {
  updates = [];
  /** For each clock, how many updates it takes to get there. */
  #counts = new Map([[0, 0]]);
  sent = 0;
  seen = 0;

  static async open({ encoded, rooms: [room] }) {
    return new Stream(encoded, await Client.join(room, 0), await Client.join(room, 1));
  }

  constructor(encoded, writer, watcher) {
    const from = decoding.createDecoder(readFileSync(encoded));
    while (decoding.hasContent(from)) {
      const clock = decoding.readVarUint(from);
      this.updates.push(decoding.readVarUint8Array(from));
      if (!this.#counts.has(clock)) this.#counts.set(clock, this.updates.length);
    }
    [this.id] = Y.parseUpdateMeta(this.updates[0]).to.keys();
    this.frames = this.updates.map((update) => writer.updateFrame(update));
    this.writer = writer;
    this.watcher = watcher;
  }

  countIn(doc) {
    return this.#counts.get(Y.getState(doc.store, this.id));
  }

  /** Streams until the watcher has it all, or `isEnough`. */
  async run(isEnough) {
    const { updates } = this.watcher;
    let wake = () => {};
    Promise.race([this.writer.closed, this.watcher.closed]).then(() => wake());
    while (this.seen < this.frames.length && !isEnough()) {
      this.writer.checkOpen();
      this.watcher.checkOpen();
      this.#send(Math.min(this.seen + WINDOW, this.frames.length));
      const read = updates.length;
      await new Promise((resolve) => {
        wake = resolve;
        this.watcher.onUpdate = () => {
          this.watcher.onUpdate = () => {};
          setImmediate(resolve);
        };
      });
      for (let last = updates.length - 1; last >= read; last--) {
        const clock = Y.parseUpdateMeta(updates[last]).to.get(this.id);
        if (clock === undefined) continue;
        this.seen = this.#counts.get(clock);
        break;
      }
    }
  }

  #send(upTo) {
    this.writer.sendTogether(this.frames.slice(this.sent, upTo));
    this.sent = upTo;
  }

  /** Sends on to the next insertion, and no further. */
  stopSoon() {
    this.frames.length = this.#counts.values().find((count) => count >= this.sent);
  }
}

/** A server that needs more than `seconds` is measured on the part that it got through. */
export async function replay(job, ask) {
  const stream = await Stream.open(job);
  await ask("begin");
  const start = performance.now();
  await stream.run(() => performance.now() - start > job.seconds * 1000);
  stream.stopSoon();
  await stream.run(() => false);
  const figures = { updates: stream.seen, rate: stream.seen / ((performance.now() - start) / 1000) };
  await ask("end");

  const expected = textOf(docOf(stream.updates.slice(0, stream.seen)));
  check(textOf(stream.watcher.doc()) === expected, "the watcher got the wrong text");
  if (!job.join || stream.seen < stream.updates.length) return figures;

  await Promise.all([stream.writer.close(), stream.watcher.close()]);
  await ask("stop");
  await ask("start");
  const joining = performance.now();
  const newcomer = await Client.join(job.rooms[0]);
  const join = performance.now() - joining;
  return { ...figures, join: textOf(newcomer.doc()) === expected ? join : "lost text" };
}

export async function crash(job, ask) {
  const stream = await Stream.open(job);
  await stream.run(() => stream.seen >= job.after);
  // The stream goes on, so that the kill finds the server in the middle of its work.
  await Promise.allSettled([ask("kill"), stream.run(() => false), stream.watcher.closed]);
  await ask("start");
  const seen = stream.watcher.doc();
  const kept = (await Client.join(job.rooms[0])).doc();
  const lost = Math.max(0, stream.countIn(seen) - stream.countIn(kept));
  // A lost deletion does not show in the clocks.
  const before = textOf(kept);
  Y.applyUpdate(kept, Y.encodeStateAsUpdate(seen));
  return { seen: stream.countIn(seen), lost: lost || Number(textOf(kept) !== before) };
}
