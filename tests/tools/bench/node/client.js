// A client that costs next to nothing while the clock runs: it sends frames that were built
// beforehand, and keeps what arrives for real Yjs to check afterwards.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import WebSocket from "ws";
import * as Y from "yjs";

const [SYNC, AWARENESS, AUTH, STATELESS] = [0, 1, 2, 5];
const [STEP_1, STEP_2, UPDATE] = [0, 1, 2];
const PATIENCE_MS = 60_000;

export class Client {
  updates = [];
  arrivals = [];
  presence = [];
  onUpdate = () => {};
  onMarks = () => {};

  /** `room` has a `name`, `urls`, and `tokens` if it speaks Hocuspocus. Seats take them in turn. */
  static async join(room, seat = 0) {
    const client = new Client(room);
    const inTurn = (list) => list?.[seat % list.length];
    await client.#connect(inTurn(room.urls), inTurn(room.tokens));
    return client;
  }

  constructor(room) {
    this.room = room;
    this.hocuspocus = "tokens" in room;
    this.prefix = encoding.encode((to) => this.hocuspocus && encoding.writeVarString(to, room.name));
  }

  async #connect(url, token) {
    this.socket = new WebSocket(url, { perMessageDeflate: false });
    this.socket.on("upgrade", (response) => (this.tcp = response.socket));
    this.socket.on("message", (frame) => this.#receive(frame));
    this.socket.on("error", () => {});
    this.closed = new Promise((resolve) => {
      this.socket.on("close", (code, reason) => resolve((this.cause = `${code} ${reason}`.trim())));
    });
    const synced = new Promise((resolve) => (this.onSynced = resolve));
    await once(this.socket, "open");
    if (this.hocuspocus) this.send(this.#frame([AUTH, 0], Buffer.from(token)));
    this.send(this.#frame([SYNC, STEP_1], Uint8Array.of(0)));
    await Promise.race([synced, this.closed]);
    this.checkOpen();
  }

  checkOpen() {
    check(!this.cause, `a connection was closed (${this.cause})`);
  }

  #frame(head, payload) {
    const size = encoding.encode((to) => encoding.writeVarUint(to, payload.length));
    return Buffer.concat([this.prefix, Uint8Array.from(head), size, payload]);
  }

  updateFrame(update) {
    return this.#frame([SYNC, UPDATE], update);
  }

  presenceFrame(id, clock, state) {
    const entry = encoding.encode((to) => {
      for (const number of [1, id, clock]) encoding.writeVarUint(to, number);
      encoding.writeVarString(to, JSON.stringify(state));
    });
    return this.#frame([AWARENESS], entry);
  }

  /** Asks for marks and events, as coedit's editor does, and waits for the marks. */
  subscribe() {
    this.send(this.#frame([STATELESS], Buffer.from('{"type":"subscribe"}')));
    return Promise.race([new Promise((resolve) => (this.onMarks = resolve)), this.closed]);
  }

  send(frame) {
    this.socket.send(frame);
  }

  sendTogether(frames) {
    this.tcp.cork();
    for (const frame of frames) this.send(frame);
    this.tcp.uncork();
  }

  #receive(frame) {
    const at = this.prefix.length;
    if (frame[at] === AWARENESS) this.presence.push(payloadOf(frame, at + 1));
    if (frame[at] === STATELESS) this.onMarks();
    if (frame[at] !== SYNC) return;
    if (frame[at + 1] === STEP_1) {
      this.send(this.#frame([SYNC, STEP_2], Uint8Array.of(0, 0)));
    } else if (frame[at + 1] === STEP_2) {
      this.initial = payloadOf(frame, at + 2);
      this.onSynced();
    } else {
      this.arrivals.push(performance.now());
      this.updates.push(payloadOf(frame, at + 2));
      this.onUpdate();
    }
  }

  /** A Yjs document of all that it has received. */
  doc() {
    return docOf([this.initial, ...this.updates]);
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}

function payloadOf(frame, at) {
  const from = decoding.createDecoder(frame);
  from.pos = at;
  return decoding.readVarUint8Array(from);
}

export function docOf(updates) {
  const doc = new Y.Doc();
  doc.transact(() => {
    for (const update of updates) Y.applyUpdate(doc, update);
  });
  return doc;
}

export const textOf = (doc) => doc.getText("markdown").toString();

/** Seats `count` clients in each room, 50 at a time. */
export async function fill(rooms, count) {
  const seated = rooms.map(() => []);
  const seats = rooms.flatMap((_, room) => Array.from({ length: count }, (_, seat) => [room, seat]));
  const waiting = seats.values();
  const usher = async () => {
    for (const [room, seat] of waiting) seated[room][seat] = await Client.join(rooms[room], seat);
  };
  await Promise.all(Array.from({ length: 50 }, usher));
  return seated;
}

export async function until(condition, complaint) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!condition()) {
    check(performance.now() < deadline, complaint);
    await sleep(10);
  }
}

export function check(holds, complaint) {
  if (!holds) throw new Error(complaint);
}
