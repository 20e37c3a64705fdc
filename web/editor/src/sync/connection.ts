// Does what each state of the machine calls for: asks for sessions, opens sockets, swaps replicas.
import { type Api, atLeast, ROLES, type Role, request } from "../lib/api";
import { held } from "../lib/held";
import { COMPOSING, markOf } from "../lib/marks";
import { ownName } from "../lib/people";
import { Signal, sleep } from "../lib/signal";
import { findVisit, forgetVisit, saveVisit, type Visit } from "../lib/visits";
import type { FeedMessage } from "../net/feed";
import {
  askForGrant,
  bars,
  type Grant,
  reasonFor,
  reasonForClose,
  reportUnsent,
} from "../net/grants";
import {
  type Cause,
  type Event,
  type Final,
  INITIAL,
  isFinal,
  isRejected,
  type Reason,
  type Rejected,
  type State,
  transition,
} from "../net/machine";
import type { Transfer } from "../net/socket";
import type { Browser } from "../queue/browser";
import { Drafts } from "../queue/drafts";
import type { Queue } from "../queue/queue";
import { Replica, STORAGE_TIMEOUT_MS } from "../queue/replica";
import type { Origin } from "../queue/unsent";

const FIRST_RECHECK_MS = 3000;
const MAX_RECHECK_MS = 15_000;
const MAY_END: Final[] = [
  "paused",
  "in-trash",
  "not-a-member",
  "member-removed",
  "account-disabled",
];

/** Something that happened on the way, which the person should hear of even once it is over. */
export type News =
  | { type: Rejected }
  | { type: "session-renewed"; merged: boolean }
  | { type: "role-changed"; role: Role; lowered: boolean };

export class Connection {
  state: State = INITIAL;
  replica: Replica | undefined;
  visit: Visit | undefined;
  /** Only an owner is connected while this is true. */
  paused = false;
  /** Set while the document is in its space's trash. */
  trashId: string | undefined;
  transfer: Transfer | undefined;
  readonly api: Api;
  readonly drafts: Drafts;

  readonly changed = new Signal();
  readonly replaced = new Signal<Replica>();
  readonly news = new Signal<News>();
  readonly messages = new Signal<FeedMessage>();

  private socket: ReturnType<Browser["socket"]> | undefined;
  private chosenName = ownName();
  private session = "";
  private ownChanges = 0;
  private timer: number | undefined;
  /** Set from a `session-stale` refusal until the connection is live again. */
  private stale: { hadUnsaved: boolean } | undefined;
  /** Stored state is read and erased one step at a time. */
  private storage: Promise<unknown> = Promise.resolve();

  constructor(
    readonly queue: Queue,
    link: Pick<Api, "slug" | "token">,
  ) {
    this.api = queue.api(link);
    this.drafts = new Drafts(queue, link.slug, this.api.account);
    this.visit = findVisit(link.slug, link.token);
    queue.connection = this;
    this.changed.on(() => queue.flush());
  }

  /** What this person may do right now: nothing, while there is no document to do it to. */
  get role(): Role | undefined {
    if (!this.replica?.filled) return undefined;
    return this.paused || this.trashId ? "viewer" : this.visit?.role;
  }

  /** A link with a name of its own signs everything with it. */
  get name(): string {
    return this.visit?.name || this.chosenName;
  }

  /** Whether the server has the text as this page shows it. */
  get saved(): boolean {
    return this.state.name === "live" && !this.replica?.unsaved;
  }

  start(): void {
    this.storage = this.queue.ready.then(() => this.visit && this.openReplica(this.visit));
    this.enter(this.state);
  }

  retry(): void {
    this.send({ type: "retry" });
  }

  /** Once this page has caught up, the stored copy no longer shows what a closed tab's edits met. */
  inherit(): void {
    const { replica } = this;
    const isOffline = () => ["waiting", "authorizing"].includes(this.state.name);
    void replica?.inherit(() => this.replica === replica && isOffline());
  }

  /** The browser says that it has no network. */
  cut(): void {
    this.drop("offline");
  }

  /** A session carries the name that its edits are credited to, so a new name needs a new one. */
  rename(name: string): void {
    this.chosenName = name;
    this.replica?.rename(this.name);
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
        if (state.reason === "offline" && state.next === "joining" && state.failures > 1) {
          void this.lookForSignIn();
        }
        break;
      case "live":
        if (this.stale) this.news.emit({ type: "session-renewed", merged: this.stale.hadUnsaved });
        this.stale = undefined;
        this.queue.offers.dropStored(this.api.slug, () => this.replica?.text.toString() ?? "");
        break;
      case "stopped":
        this.offerDrafts();
        if (state.reason === "unauthorized") forgetVisit(this.api.slug, this.api.token);
        // Only the host can mend these, and it says when it has.
        else if (state.reason.startsWith("pass-")) break;
        // A link that has never worked here is a wrong address, which will not mend.
        else if (this.visit ? state.reason !== "deleted" : MAY_END.includes(state.reason)) {
          this.recheck(state, state.reason, FIRST_RECHECK_MS);
        }
    }
  }

  private offerDrafts(): void {
    this.drafts.offerInherited(`${this.api.account ? "You" : "This link"} cannot post it now.`);
  }

  /** A socket cannot tell that a sign-in page turned it away. A request can. */
  private async lookForSignIn(): Promise<void> {
    const reason = await request(new URL("sync", this.api.root)).catch(reasonFor);
    if (reason === "sign-in" && this.state.reason === "offline") this.renew();
  }

  /** Nothing tells a page that is shut out when it may come back, so it asks. */
  private recheck(state: State, reason: Final, delayMs: number): void {
    this.timer = setTimeout(async () => {
      const now = await this.obstacle(reason).catch(reasonFor);
      if (this.state !== state) return;
      if (!now || (isFinal(now) && now !== reason)) this.retry();
      else this.recheck(state, reason, Math.min(delayMs * 1.5, MAX_RECHECK_MS));
    }, delayMs);
  }

  private async obstacle(reason: Final): Promise<Reason | undefined> {
    if (reason !== "projection-stale")
      return askForGrant(this.api, this.name).then(() => undefined);
    const state = await this.api.get<{ mutationBlockReason: string | null }>("state");
    return state.mutationBlockReason === "projection" ? reason : undefined;
  }

  private drop(reason: Reason): void {
    // A pass that expires ends its session too, although nobody has changed anything.
    if (reason === "access-changed" && (this.ownChanges > 0 || held)) {
      this.renew();
      return;
    }
    if (reason === "session-stale" && !held)
      this.stale = { hadUnsaved: Boolean(this.replica?.unsaved) };
    if (isRejected(reason)) this.reject(reason);
    else if (isFinal(reason)) this.setAside(reason);
    this.send({ type: "dropped", reason });
  }

  private async authorize(state: State): Promise<void> {
    await this.storage;
    let grant: Grant;
    try {
      grant = await askForGrant(this.api, this.name);
    } catch (error) {
      if (this.state === state) this.drop(reasonFor(error));
      return;
    }
    if (this.state !== state) return;
    const first = !this.session;
    const visit = this.adopt(grant);
    if (first) this.storage = this.storage.then(() => briefly(this.offerEarlierRuns(visit)));
    this.storage = this.storage.then(() => (this.replica ? undefined : this.openReplica(visit)));
    await this.storage;
    if (this.state === state) this.send({ type: "granted" });
  }

  private adopt(grant: Grant): Visit {
    const { run, role, link, name, format, maxFileBytes, spaceId } = grant;
    const { replica, visit: before } = this;
    this.paused = grant.paused;
    // Its own banner tells of the trash better than one about the session would.
    if (this.trashId !== grant.trashId) this.stale = undefined;
    this.trashId = grant.trashId;
    const cause = replica && bars(grant, replica.origin.run);
    if (cause === "history-replaced") this.reject(cause);
    else if (cause && replica?.unsaved) {
      reportUnsent(this.api, this.name);
      this.setAside(cause);
    }
    if (before && before.role !== role) {
      this.stale = undefined;
      const lowered = ROLES.indexOf(role) < ROLES.indexOf(before.role);
      this.news.emit({ type: "role-changed", role, lowered });
    }
    this.session = grant.session;
    const { slug, token } = this.api;
    const title = before?.title ?? "";
    const details = { title, format, maxFileBytes, spaceId, openedAt: Date.now() };
    this.visit = { slug, token, link, name, run, role, ...details };
    saveVisit(this.visit);
    this.replica?.rename(this.name);
    if (grant.paused || grant.trashId || !atLeast(role, "commenter")) {
      this.offerDrafts();
    }
    this.changed.emit();
    return this.visit;
  }

  private originOf({ slug, link, token, run }: Visit): Origin {
    return { slug, link, token, run, name: this.name };
  }

  /** A page may have closed before it could offer its copy, or may have had no visit to find it by. */
  private async offerEarlierRuns(visit: Visit): Promise<void> {
    const prefix = `${visit.slug}:${visit.link}:`;
    for (const name of await this.queue.browser.copies.names()) {
      const run = name.slice(prefix.length);
      if (!name.startsWith(prefix) || run === visit.run) continue;
      const replica = await Replica.open(this.queue, { ...this.originOf(visit), run });
      await replica.setAside("history-replaced");
    }
  }

  private async openReplica(visit: Visit): Promise<void> {
    const replica = await Replica.open(this.queue, this.originOf(visit));
    await replica.inherit();
    this.socket = this.queue.browser.socket(visit.slug, replica, {
      acknowledged: () => {
        replica.markSaved();
        this.send({ type: "synced" });
        this.changed.emit();
      },
      message: (payload) => this.receive(JSON.parse(payload)),
      progress: (transfer) => {
        this.transfer = transfer;
        this.changed.emit();
      },
      closed: (reason) => this.drop(reasonForClose(reason)),
    });
    replica.edited.on(() => this.changed.emit());
    this.replica = replica;
    this.replaced.emit(replica);
    this.changed.emit();
  }

  private receive(message: FeedMessage): void {
    if (!["document", "change"].includes(message.type)) return;
    for (const change of message.changes ?? []) {
      message.marks ??= {};
      message.marks[change.id] = markOf(change);
    }
    if (message.type === "document") {
      const { marks = {} } = message;
      const hasBox = (id: string) => id === COMPOSING || (id in marks && !marks[id]?.resolved);
      this.drafts.offerInherited("What it answers has been settled.", hasBox);
    }
    this.messages.emit(message);
  }

  private reject(type: Rejected): void {
    this.setAside(type);
    this.news.emit({ type });
  }

  private setAside(cause: Cause): void {
    const replica = this.replica;
    this.stale = undefined;
    if (!replica) return;
    this.socket?.destroy();
    this.socket = undefined;
    this.replica = undefined;
    this.storage = Promise.all([this.storage, briefly(replica.setAside(cause))]);
    this.changed.emit();
  }
}

/** The page goes on without storage that does not answer. */
const briefly = (work: Promise<unknown>) => Promise.race([work, sleep(STORAGE_TIMEOUT_MS)]);
