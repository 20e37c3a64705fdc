// Does what each state of the machine calls for: asks for sessions, opens sockets, swaps replicas.
import { type Api, type AuthorKind, atLeast, Refusal, ROLES, type Role } from "../lib/api";
import { ownName } from "../lib/people";
import { Signal } from "../lib/signal";
import { findVisit, forgetVisit, saveVisit, type Visit } from "../lib/visits";
import type { FeedMessage } from "./feed";
import {
  type Event,
  INITIAL,
  isFinal,
  isRejected,
  parseReason,
  type Reason,
  type Rejected,
  type State,
  transition,
} from "./machine";
import { Replica } from "./replica";
import { Rescue } from "./rescue";
import { Socket } from "./socket";

interface Grant {
  session: { token: string; run: string; role: Role; shareState: string };
  link: { id: string; name: string | null; kind: AuthorKind };
}

/** Something that happened on the way, which the person should hear of even once it is over. */
export type News =
  | { type: Rejected; previousText: string }
  | { type: "session-renewed"; merged: boolean }
  | { type: "role-changed"; role: Role; lowered: boolean };

export class Connection {
  state: State = INITIAL;
  replica: Replica | undefined;
  visit: Visit | undefined;
  /** Only an owner is connected while this is true. */
  paused = false;
  readonly rescue: Rescue;

  readonly changed = new Signal();
  readonly replaced = new Signal<Replica>();
  readonly news = new Signal<News>();
  readonly messages = new Signal<FeedMessage>();

  private socket: Socket | undefined;
  private chosenName = ownName();
  private session = "";
  private ownChanges = 0;
  private timer: number | undefined;
  /** Set from a `session-stale` refusal until the connection is live again. */
  private stale: { hadUnsaved: boolean } | undefined;
  /** Stored state is read and erased one step at a time. */
  private storage: Promise<unknown> = Promise.resolve();

  constructor(private api: Api) {
    this.rescue = new Rescue(api.slug);
    this.visit = findVisit(api.slug, api.token);
  }

  /** What this person may do right now: nothing, while there is no document to do it to. */
  get role(): Role | undefined {
    if (!this.replica?.filled) return undefined;
    return this.paused ? "viewer" : this.visit?.role;
  }

  /** A link with a name of its own signs everything with it. */
  get name(): string {
    return this.visit?.name || this.chosenName;
  }

  get saved(): boolean {
    return this.state.name === "live" && !this.replica?.unsaved;
  }

  start(): void {
    addEventListener("online", () => this.retry());
    addEventListener("focus", () => this.retry());
    addEventListener("offline", () => this.drop("offline"));
    this.storage = this.rescue.load().then(() => this.visit && this.openReplica(this.visit));
    this.enter(this.state);
  }

  retry(): void {
    this.send({ type: "retry" });
  }

  /** A session carries the name that its edits are credited to, so a new name needs a new one. */
  rename(name: string): void {
    this.chosenName = name;
    this.renew();
  }

  renew(): void {
    this.send({ type: "renew" });
  }

  /** Whoever changes access ends their own session too, and needs no banner to tell them so. */
  async changingAccess(request: Promise<unknown>): Promise<void> {
    this.ownChanges += 1;
    try {
      await request;
      this.renew();
    } finally {
      this.ownChanges -= 1;
    }
  }

  remember(details: Partial<Visit>): void {
    if (!this.visit) return;
    this.visit = { ...this.visit, ...details };
    saveVisit(this.visit);
  }

  private send(event: Event): void {
    const next = transition(this.state, event);
    if (next === this.state) return;
    this.state = next;
    this.enter(next);
    this.changed.emit();
  }

  private enter(state: State): void {
    clearTimeout(this.timer);
    if (state.name !== "live") this.socket?.close();
    switch (state.name) {
      case "authorizing":
        void this.authorize(state);
        break;
      case "joining":
        this.socket?.open(this.session);
        break;
      case "waiting":
        // The jitter spreads out the tabs that one restart dropped together.
        this.timer = setTimeout(() => this.retry(), state.delayMs * (0.5 + Math.random() / 2));
        break;
      case "live":
        if (this.stale) this.news.emit({ type: "session-renewed", merged: this.stale.hadUnsaved });
        this.stale = undefined;
        break;
      case "stopped":
        if (state.reason === "unauthorized") forgetVisit(this.api.slug, this.api.token);
    }
  }

  private drop(reason: Reason): void {
    if (reason === "access-changed" && this.ownChanges > 0) {
      this.renew();
      return;
    }
    if (reason === "session-stale") this.stale = { hadUnsaved: Boolean(this.replica?.unsaved) };
    if (isRejected(reason)) this.reject(reason);
    // After damage, this copy may hold saved edits that the server has lost.
    else if (isFinal(reason)) this.setAside(reason === "projection-stale");
    this.send({ type: "dropped", reason });
  }

  private async authorize(state: State): Promise<void> {
    await this.storage;
    let grant: Grant;
    try {
      grant = await this.api.get(`collab-session?${new URLSearchParams({ name: this.name })}`);
    } catch (error) {
      if (this.state === state) this.drop(reasonFor(error));
      return;
    }
    if (this.state !== state) return;
    const visit = this.adopt(grant);
    this.storage = this.storage.then(() => (this.replica ? undefined : this.openReplica(visit)));
    await this.storage;
    if (this.state === state) this.send({ type: "granted" });
  }

  private adopt({ session, link }: Grant): Visit {
    const { run } = session;
    // An agent's link cannot write over a socket, so in a browser it can only suggest.
    const role =
      link.kind === "agent" && atLeast(session.role, "editor") ? "commenter" : session.role;
    this.paused = session.shareState === "PAUSED";
    const before = this.visit;
    if (this.replica && this.replica.run !== run) this.reject("history-replaced");
    if (this.replica?.unsaved && (this.paused || !atLeast(role, "editor"))) this.setAside();
    if (before && before.role !== role) {
      this.stale = undefined;
      const lowered = ROLES.indexOf(role) < ROLES.indexOf(before.role);
      this.news.emit({ type: "role-changed", role, lowered });
    }
    this.session = session.token;
    const { slug, token } = this.api;
    const title = before?.title ?? "";
    this.visit = {
      slug,
      token,
      link: link.id,
      name: link.name,
      run,
      role,
      title,
      openedAt: Date.now(),
    };
    saveVisit(this.visit);
    return this.visit;
  }

  private async openReplica({ slug, link, run }: Visit): Promise<void> {
    const replica = await Replica.open(slug, link, run);
    // The page's own address is right behind any proxy and under any prefix.
    const url = new URL("sync", this.api.root).href.replace(/^http/, "ws");
    this.socket = new Socket(url, slug, replica, {
      acknowledged: () => {
        replica.markSaved();
        this.send({ type: "synced" });
        this.changed.emit();
      },
      message: (payload) => {
        const message = JSON.parse(payload);
        if (["document", "change"].includes(message.type)) this.messages.emit(message);
      },
      closed: (reason) => this.drop(parseReason(reason)),
    });
    replica.edited.on(() => this.changed.emit());
    this.replica = replica;
    this.replaced.emit(replica);
    this.changed.emit();
  }

  private reject(type: Rejected): void {
    const previousText = this.replica?.text.toString() ?? "";
    this.setAside();
    this.news.emit({ type, previousText });
  }

  /** Gives up the replica. Its unsaved text is stored before the replica itself is erased. */
  private setAside(keepSaved = false): void {
    const replica = this.replica;
    this.stale = undefined;
    if (!replica) return;
    this.socket?.destroy();
    this.socket = undefined;
    this.replica = undefined;
    const worthKeeping = replica.unsaved || (keepSaved && replica.text.length > 0);
    const kept = worthKeeping && this.rescue.keep(replica.text.toString());
    this.storage = Promise.all([this.storage, kept]).then(() => replica.erase());
    this.changed.emit();
  }
}

function reasonFor(error: unknown): Reason {
  if (!(error instanceof Refusal)) return "offline";
  if (error.code === "FORBIDDEN")
    return error.facts.shareState === "PAUSED" ? "paused" : "unauthorized";
  if (error.code === "GONE") return "not-found";
  return parseReason(error.code.toLowerCase().replaceAll("_", "-"));
}
