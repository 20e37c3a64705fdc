// One browser profile with its tabs, a server, and a clock that moves only when told to.
import * as Y from "yjs";
import { Attacher } from "../src/attachments/attacher";
import { Files } from "../src/attachments/files";
import { Notices } from "../src/banners/notices";
import { accountIn } from "../src/lib/standin";
import { mendCrossings } from "../src/queue/crossing";
import { Queue } from "../src/queue/queue";
import { Connection } from "../src/sync/connection";
import { Outbox } from "../src/sync/outbox";
import { saveState } from "../src/sync/saving";
import { Server, SLUG } from "./server";

const STEP_MS = 50;
const never = () => new Promise(() => {});

export class World {
  /** What localStorage, the spill database and the stored copies hold. */
  local = {};
  spill = new Map();
  copies = new Map();
  rescued = [];
  localWorks = true;
  databasesWork = true;
  online = true;
  /** How fast an upload goes. At 0, the link is silent. */
  bytesPerSecond = Infinity;
  /** Set to a function that is given each answer, and returns what arrives in its place. */
  onAnswer = undefined;
  tabs = [];

  constructor(context, text = "Text") {
    this.server = new Server(text);
    this.server.link("ed");
    this.timers = context.mock.timers;
    this.timers.enable({ apis: ["setTimeout", "setInterval", "Date"], now: 1e12 });
    globalThis.fetch = (url, init) => this.tabs[url.port - 1].fetch(url, init);
    globalThis.XMLHttpRequest = Sending.bind(null, this);
    globalThis.localStorage = Object.defineProperties(this.local, {
      getItem: { value: (key) => this.local[key] ?? null },
      removeItem: { value: (key) => delete this.local[key] },
      setItem: {
        value: (key, value) => {
          if (!this.localWorks) throw new Error("The quota is exceeded.");
          this.local[key] = value;
        },
      },
    });
    context.after(() => {
      for (const tab of this.tabs) tab.crash();
    });
  }

  async pass(ms = 2000) {
    for (let left = ms; left > 0; left -= STEP_MS) {
      await new Promise(setImmediate);
      this.timers.tick(STEP_MS);
    }
  }

  /** With no token, it is the home page. */
  async open(token) {
    const tab = new Tab(this, token);
    await this.pass(500);
    return tab;
  }

  cut() {
    this.online = false;
    this.server.drop("");
  }

  async mend() {
    this.online = true;
    await this.pass(8000);
  }

  /** Opens a tab, does something in it with the network cut, and closes it. */
  async leave(token, work) {
    const tab = await this.open(token);
    this.cut();
    await work(tab);
    await this.pass(100);
    tab.close();
  }
}

class Tab {
  /** Each save state that it has shown. */
  states = [];
  hidden = false;
  #gone = false;
  #listeners = { local: [], spill: [] };
  #sockets = [];

  constructor(world, token) {
    this.world = world;
    const port = world.tabs.push(this);
    const browser = this.#browser(new URL(`http://coedit.test:${port}/`));
    this.queue = new Queue({ ...browser, account: accountIn(token) });
    if (!token) return;
    this.connection = new Connection(this.queue, { slug: SLUG, token });
    this.outbox = new Outbox(this.connection);
    this.attacher = new Attacher(this.connection);
    this.files = new Files(this.connection);
    this.notices = new Notices(this.connection, () => {});
    for (const { changed } of [this.queue, this.connection]) {
      changed.on(() => this.state !== this.states.at(-1) && this.states.push(this.state));
    }
    this.connection.start();
  }

  get state() {
    return saveState(this.connection);
  }

  get notice() {
    return this.notices.current();
  }

  get text() {
    return this.connection.replica?.text.toString();
  }

  get offered() {
    return this.queue.offered().map(({ text }) => text);
  }

  type(words) {
    const { text } = this.connection.replica;
    for (const key of words) text.insert(text.length, key);
  }

  /** Resolves once the file is queued and its path is in the text. */
  async attach(name, content = name, signal = new AbortController().signal) {
    const write = ([path]) => {
      this.connection.replica?.text.insert(this.text.length, ` ${path}`);
      return this.connection.replica !== undefined;
    };
    const mentions = (path) => Boolean(this.text?.includes(path));
    await this.attacher.add([new File([content], name)], { write, mentions }, signal);
  }

  get isGone() {
    return this.#gone;
  }

  comment(text) {
    this.outbox.add(`local:${text}`, { type: "comment.add", text, source: "", anchor: null });
  }

  suggest(type, content) {
    this.outbox.add("local:1", { type: `suggestion.${type}`, kind: "insert", source: "", content });
  }

  close() {
    this.queue.tabs.leave();
    this.crash();
  }

  crash() {
    this.#gone = true;
    for (const socket of this.#sockets) socket.close();
    // Its code runs on, and must not reach the storage that `lib/` uses.
    if (this.connection) this.connection.retry = () => {};
  }

  async fetch(url, init) {
    const { world } = this;
    if (this.#gone) return never();
    if (!world.online) throw new TypeError("Failed to fetch");
    const answer = world.server.answer(url, init);
    const arrived = await (world.onAnswer?.(answer, init) ?? answer);
    return this.#gone ? never() : arrived;
  }

  #tell(channel, key, value) {
    for (const other of this.world.tabs) {
      for (const listener of other === this ? [] : other.#listeners[channel]) {
        setTimeout(() => other.#gone || listener(key, structuredClone(value)), 1);
      }
    }
  }

  #browser(root) {
    const { world } = this;
    const writes = () => !this.#gone && world.databasesWork;
    const local = {
      all: () =>
        new Map(
          Object.entries(world.local).map(([k, v]) => [k.slice("coedit:".length), JSON.parse(v)]),
        ),
      set: (key, value) => {
        if (this.#gone || (value !== undefined && !world.localWorks)) return false;
        if (value === undefined && !(`coedit:${key}` in world.local)) return true;
        if (value === undefined) delete world.local[`coedit:${key}`];
        else world.local[`coedit:${key}`] = JSON.stringify(value);
        this.#tell("local", key, value);
        return true;
      },
      watch: (listener) => this.#listeners.local.push(listener),
    };
    const spill = {
      all: async () => structuredClone(world.spill),
      set: async (key, value) => {
        if (!this.#gone) this.#tell("spill", key, value);
        if (writes()) world.spill[value ? "set" : "delete"](key, structuredClone(value));
        return writes();
      },
      watch: (listener) => this.#listeners.spill.push(listener),
    };
    const copies = {
      names: async () => [...world.copies.keys()],
      erase: async (name) => this.#gone || world.copies.delete(name),
      open: (name) => {
        const rows = world.copies.get(name) ?? [];
        if (!this.#gone) world.copies.set(name, rows);
        return {
          read: async () => [...rows],
          append: (update) => writes() && rows.push(update),
          close: () => {},
          get erased() {
            return world.copies.get(name) !== rows;
          },
        };
      },
    };
    const moveRescued = async (take) => {
      const kept = await Promise.all(world.rescued.map(({ at, text }) => take(SLUG, at, text)));
      if (kept.every(Boolean)) world.rescued = [];
    };
    const socket = (_slug, replica, events) => {
      const made = new Socket(world, replica, events, () => this.#gone);
      this.#sockets.push(made);
      return made;
    };
    const crossings = async () => mendCrossings;
    return {
      root,
      hidden: () => this.hidden,
      crossings,
      local,
      spill,
      copies,
      moveRescued,
      socket,
    };
  }
}

/** What an upload needs of XMLHttpRequest. It moves once a second, or at once if it can. */
class Sending {
  upload = {};
  status = 0;
  #headers = {};
  #timer;

  constructor(world) {
    this.world = world;
  }

  open(_method, url) {
    this.url = url;
    this.tab = this.world.tabs[url.port - 1];
  }

  setRequestHeader(name, value) {
    this.#headers[name] = value;
  }

  send(file, before = 0) {
    const { online, bytesPerSecond } = this.world;
    if (this.tab.isGone) return;
    const loaded = Math.min(before + bytesPerSecond, file.size);
    if (online && loaded > before) this.upload.onprogress({ loaded });
    if (online && loaded < file.size) this.#timer = setTimeout(() => this.send(file, loaded), 1000);
    else void this.#finish(file).finally(() => this.onloadend());
  }

  abort() {
    clearTimeout(this.#timer);
    this.onloadend();
  }

  async #finish(file) {
    const init = { method: "POST", headers: this.#headers, body: await file.bytes() };
    const answer = await this.tab.fetch(this.url, init).catch(() => undefined);
    Object.assign(this, { response: await answer?.blob(), status: answer?.status ?? 0 });
  }
}

/** It sends the whole document after each change, and the answer comes a moment later. */
class Socket {
  #session;
  #timer;

  constructor(world, replica, events, gone) {
    const { doc } = replica;
    Object.assign(this, { world, replica, doc, events, gone });
    doc.on("update", (_update, origin) => origin !== this && this.#send());
  }

  open(session) {
    this.#session = session;
    this.#send();
  }

  close() {
    this.#session = undefined;
    clearTimeout(this.#timer);
    this.world.server.sockets.delete(this);
  }

  destroy() {
    this.close();
  }

  hear(update) {
    Y.applyUpdate(this.doc, update, this);
  }

  end(reason) {
    this.close();
    this.events.closed(reason);
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#session || this.gone()) return;
      const { online, server } = this.world;
      const sending = this.#timer;
      if (online && !server.sockets.has(this))
        this.replica.served = Y.encodeStateAsUpdate(server.doc);
      const reason = online
        ? server.receive(this, this.#session, Y.encodeStateAsUpdate(this.doc))
        : "";
      if (reason !== undefined) this.end(reason);
      else if (this.#timer === sending) this.events.acknowledged();
    }, 20);
  }
}
