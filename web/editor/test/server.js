// A server with one document, in memory. It has the real one's rules for links, runs and keys.
import { createHash } from "node:crypto";
import * as Y from "yjs";
import { uploadPath } from "../src/attachments/naming";

export const SLUG = "doc";
const ROLES = ["viewer", "commenter", "editor", "owner"];

const refusal = (status, code, facts) =>
  Response.json({ code, error: `Refused as ${code}.`, ...facts }, { status });

export class Server {
  links = new Map();
  marks = [];
  title = "Untitled";
  paused = false;
  /** The account whose cookie the browser has. */
  signedIn = undefined;
  /** Set to a function that answers in its place, as a proxy would. */
  proxy = undefined;
  /** Set to the reason with which every socket is closed. */
  closing = undefined;
  maxLength = Infinity;
  maxFileBytes = 100_000_000;
  diskIsFull = false;
  /** By path, each with the link and the name that it came under. */
  files = new Map();
  /** Who changed the text, as "link/name". */
  writers = [];
  /** Each write request that arrived, repeats too. */
  requests = [];
  sockets = new Set();
  #epoch = 0;
  #runs = 0;
  #revision = 1;
  #receipts = new Map();

  constructor(text) {
    this.replace(text);
  }

  get text() {
    return this.doc.getText("markdown").toString();
  }

  link(token, role = "editor") {
    this.links.set(token, { id: `id-${token}`, name: null, kind: "human", role });
    return token;
  }

  changeAccess(change = () => {}) {
    change();
    this.#epoch += 1;
    this.drop("access-changed");
  }

  /** Returns the stand-in with which its pages open. With no id, it is a sign-out. */
  signIn(id) {
    this.changeAccess(() => Object.assign(this, { signedIn: id }));
    if (id && !this.links.has(`@${id}`)) this.link(`@${id}`);
    return `@${id}`;
  }

  revoke(token) {
    this.changeAccess(() => Object.assign(this.links.get(token), { revoked: true }));
  }

  pause(paused = true) {
    this.changeAccess(() => Object.assign(this, { paused }));
  }

  replace(text) {
    this.changeAccess(() => {
      this.run = `run${++this.#runs}`;
      this.doc = new Y.Doc();
      this.doc.getText("markdown").insert(0, text);
    });
  }

  drop(reason) {
    for (const socket of [...this.sockets]) socket.end(reason);
  }

  answer(url, { method = "GET", headers = {}, body }) {
    const intercepted = this.proxy?.(url);
    if (intercepted) return intercepted;
    const isFile = url.pathname.includes("/attachments");
    if (method !== "GET")
      this.requests.push(isFile ? url.searchParams.get("name") : JSON.parse(body));
    if (!url.pathname.startsWith(`/documents/${SLUG}/`) || this.lost)
      return refusal(404, "NOT_FOUND");
    if (this.deleted) return refusal(410, "GONE");
    const token = headers.Authorization?.slice("Bearer ".length) ?? `@${this.signedIn}`;
    if (!headers.Authorization && (headers["Coedit-Account"] ?? this.signedIn) !== this.signedIn)
      return refusal(401, "UNAUTHORIZED", { cause: "signed-out" });
    const link = this.links.get(token);
    const key = `${token} ${headers["Idempotency-Key"]}`;
    if (this.#receipts.has(key)) return Response.json(this.#receipts.get(key));
    if (link?.revoked && !headers.Authorization)
      return refusal(401, "UNAUTHORIZED", { cause: "member-removed" });
    if (!link || link.revoked) return refusal(401, "UNAUTHORIZED", { revoked: Boolean(link) });
    if (this.paused) return refusal(403, "FORBIDDEN", { shareState: "PAUSED" });
    if (isFile) return body ? this.#store(url, body, link) : this.#serve(url, headers);
    if (method === "GET") {
      const name = url.searchParams.get("name");
      const session = JSON.stringify({ token, name, run: this.run, epoch: this.#epoch });
      return Response.json({
        session: { token: session, run: this.run, role: link.role },
        link,
        maxAttachmentBytes: this.maxFileBytes,
      });
    }
    if (!this.#may(link, method === "PUT" ? "editor" : "commenter"))
      return refusal(403, "FORBIDDEN");
    const reply = { ...this.#write(JSON.parse(body), link), revision: ++this.#revision };
    this.#receipts.set(key, reply);
    return Response.json(reply);
  }

  /** The reason for which a socket is closed, if there is one. */
  receive(socket, session, update) {
    const { token, name, run, epoch } = JSON.parse(session);
    if (this.proxy) return "";
    if (this.closing) return this.closing;
    if (this.lost || this.deleted) return "not-found";
    if (run !== this.run) return "history-replaced";
    if (epoch !== this.#epoch) return "session-stale";
    const trial = new Y.Doc();
    Y.applyUpdate(trial, Y.encodeStateAsUpdate(this.doc));
    Y.applyUpdate(trial, update);
    if (trial.store.pendingStructs) return "bad-update";
    const after = trial.getText("markdown").toString();
    if (after !== this.text) {
      if (!this.#may(this.links.get(token), "editor")) return "read-only";
      if (after.length > this.maxLength) return "too-large";
      this.writers.push(`${token}/${name}`);
    }
    Y.applyUpdate(this.doc, update);
    this.sockets.add(socket);
    for (const other of this.sockets) other.hear(Y.encodeStateAsUpdate(this.doc));
  }

  #store({ searchParams }, bytes, link) {
    if (!this.#may(link, "editor")) return refusal(403, "FORBIDDEN");
    const fault = "SQLite: database or disk is full";
    if (this.diskIsFull) return refusal(503, "STORE_UNAVAILABLE", { fault });
    const hash = createHash("sha256").update(bytes).digest("hex");
    const path = uploadPath(searchParams.get("name"), hash);
    this.files.set(path, { bytes, hash, from: `${link.id}/${searchParams.get("by")}` });
    return Response.json({ path });
  }

  #serve({ pathname }, headers) {
    const file = this.files.get(pathname.replace(`/documents/${SLUG}/attachments/`, ""));
    if (!file) return refusal(404, "NOT_FOUND");
    const ETag = `"${file.hash}"`;
    if (headers["If-None-Match"] === ETag) return new Response(null, { status: 304 });
    return new Response(file.bytes, { headers: { ETag } });
  }

  #may({ role }, needed) {
    return ROLES.indexOf(role) >= ROLES.indexOf(needed);
  }

  #write({ type, title, markId, by, text, content }, link) {
    if (!type) this.title = title;
    else if (type === "suggestion.modify")
      this.marks.find(({ id }) => id === markId).says = content;
    else {
      this.marks.push({ id: `m${this.marks.length}`, link: link.id, by, says: text ?? content });
      return { markId: this.marks.at(-1).id };
    }
  }
}
