// Large messages go in parts, each with a receipt, so that a slow link is seen to be moving.
import { MessageType } from "@hocuspocus/provider";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";

const PART = 100;
const RECEIPT = 101;
const PART_BYTES = 16 * 1024;
const MIN_WINDOW = 2;
const MAX_WINDOW = 64;
/** A transfer that ends sooner is not worth showing. */
const SHOW_AFTER_MS = 500;

/** A large message on its way, in bytes. `edits` go to the server, and the others come from it. */
export interface Transfer {
  what: "text" | "marks" | "edits";
  done: number;
  total: number;
}

interface Moving extends Transfer {
  startedAt: number;
}

interface Ends {
  write(frame: Uint8Array): void;
  deliver(frame: Uint8Array): void;
  progress(transfer: Transfer | undefined): void;
}

/** Stands between the provider and one socket. Every frame starts with the document's name. */
export class Parts {
  private prefix: Uint8Array;
  private waiting: Uint8Array[] = [];
  /** Bytes of the first waiting message that have been written. */
  private written = 0;
  private inFlight: number[] = [];
  private receipts: number[] = [];
  private upload: Moving | undefined;
  private download: (Moving & { frame: Uint8Array }) | undefined;
  private showing = false;

  constructor(
    name: string,
    private ends: Ends,
  ) {
    this.prefix = encoding.encode((encoder) => encoding.writeVarString(encoder, name));
  }

  /** Edits keep their order. Nothing else waits for them. */
  send(frame: Uint8Array): void {
    const message = frame.subarray(this.prefix.length);
    const isPlain = message.length <= PART_BYTES && this.waiting.length === 0;
    if (isPlain || message[0] !== MessageType.Sync) {
      this.ends.write(frame);
      return;
    }
    this.waiting.push(message);
    this.sendMore();
  }

  receive(frame: Uint8Array): void {
    const kind = frame[this.prefix.length];
    if (kind === PART) this.takePart(frame.subarray(this.prefix.length + 1));
    else if (kind === RECEIPT) this.takeReceipt();
    else this.ends.deliver(frame);
  }

  private takePart(body: Uint8Array): void {
    const decoder = decoding.createDecoder(body);
    const total = decoding.readVarUint(decoder);
    const part = decoding.readTailAsUint8Array(decoder);
    if (!this.download) {
      const what = part[0] === MessageType.Stateless ? "marks" : "text";
      const frame = new Uint8Array(this.prefix.length + total);
      frame.set(this.prefix);
      this.download = { what, done: 0, total, startedAt: performance.now(), frame };
    }
    const download = this.download;
    download.frame.set(part, this.prefix.length + download.done);
    download.done += part.length;
    this.write(Uint8Array.of(RECEIPT));
    if (download.done === total) this.download = undefined;
    this.report();
    if (download.done === total) this.ends.deliver(download.frame);
  }

  private takeReceipt(): void {
    const now = performance.now();
    this.receipts = [...this.receipts.filter((at) => now - at < 1000), now];
    if (this.upload) this.upload.done += this.inFlight.shift() ?? 0;
    this.sendMore();
    if (this.inFlight.length === 0) this.upload = undefined;
    this.report();
  }

  /** About a second's worth of parts is on its way, going by the last second. */
  private sendMore(): void {
    const recent = this.receipts.filter((at) => performance.now() - at < 1000).length;
    const window = Math.min(MIN_WINDOW + recent, MAX_WINDOW);
    for (let message = this.waiting[0]; message; message = this.waiting[0]) {
      if (message.length <= PART_BYTES) {
        this.write(message);
        this.written = message.length;
      } else if (this.inFlight.length < window) this.writePart(message);
      else return;
      if (this.written < message.length) continue;
      this.waiting.shift();
      this.written = 0;
    }
  }

  private writePart(message: Uint8Array): void {
    this.upload ??= { what: "edits", done: 0, total: 0, startedAt: performance.now() };
    if (this.written === 0) this.upload.total += message.length;
    const part = message.subarray(this.written, this.written + PART_BYTES);
    const total = encoding.encode((encoder) => encoding.writeVarUint(encoder, message.length));
    this.write(Uint8Array.of(PART), total, part);
    this.inFlight.push(part.length);
    this.written += part.length;
  }

  private write(...pieces: Uint8Array[]): void {
    const frame = encoding.encode((encoder) => {
      for (const piece of [this.prefix, ...pieces]) encoding.writeUint8Array(encoder, piece);
    });
    this.ends.write(frame);
  }

  private report(): void {
    const shown = [this.upload, this.download].find(
      (moving) => moving && performance.now() - moving.startedAt >= SHOW_AFTER_MS,
    );
    if (shown) this.ends.progress({ what: shown.what, done: shown.done, total: shown.total });
    else if (this.showing) this.ends.progress(undefined);
    this.showing = Boolean(shown);
  }
}
