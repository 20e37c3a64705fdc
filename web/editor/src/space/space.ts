// A space as this page knows it: its tree, kept up with by one long poll, and the way to its documents.
import { Api, atLeast, documentUrl, messageOf, Refusal, type Role } from "../lib/api";
import { held } from "../lib/held";
import { ownName } from "../lib/people";
import { Signal, sleep } from "../lib/signal";
import { forgetSpaceLink, saveSpaceVisit, spaceVisits } from "../lib/spaces";
import { visitsTo } from "../lib/visits";
import type { Link } from "../queue/context";
import type { Queue } from "../queue/queue";
import { NOT_SAVED_YET, waitOut } from "../sync/saving";
import { type DocumentEntry, type Entry, isDocument, SpaceApi } from "./api";
import { Paths } from "./resolving";

const POLL_SECONDS = 25;
const RETRY_MS = 3000;
const MAX_RECHECK_MS = 15_000;
/** The least time between two readings of the tree, however many events there are. */
const GAP_MS = 300;
/** Typing seldom changes what the tree shows. */
const AFTER_TYPING_MS = 4000;
const SAVE_WAIT_MS = 2000;

interface Standing {
  name: string;
  role: Role;
  link: { id: string };
}

interface Tree {
  entries: Entry[];
  awaiting: number;
  eventCursor: number;
}

interface Events {
  role?: Role;
  cursor: number;
  events: { type: string }[];
}

/** By the cause of a refusal, or else its code. */
const SHUT_OUT: Record<string, string> = {
  UNAUTHORIZED: "This link does not open the space. Ask its owner for a new one.",
  FORBIDDEN: "This link does not open the space. Ask its owner for a new one.",
  NOT_FOUND: "There is no such space. Check the address with whoever sent it.",
  GONE: "This space was deleted.",
  "pass-ended": "Your access was ended by the site that shows this space.",
  "pass-expired": "Your access has expired. Sign in again to the site that shows this space.",
  "signed-out": "Sign in to open this space.",
  "not-a-member": "You are not a member of this space. Ask its owner to add you under Share.",
  "member-removed": "You are no longer a member of this space. An owner can add you back.",
  "account-disabled": "Your account was disabled. An admin of this server can enable it again.",
};

/** Causes that an owner or an admin can take back. */
const MAY_END = ["not-a-member", "member-removed", "account-disabled"];

const whenVisible = () =>
  new Promise<void>((resolve) => {
    if (document.hidden) addEventListener("visibilitychange", () => resolve(), { once: true });
    else resolve();
  });

const whenOnline = (signal: AbortSignal) =>
  new Promise((resolve) => addEventListener("online", resolve, { signal }));

export class Space {
  readonly api: SpaceApi;
  readonly changed = new Signal();
  /** The fragment of a place in the open document, which someone wants to see. */
  readonly jumped = new Signal<string>();
  /** This page has moved something, or without `to` deleted it. */
  readonly arranged = new Signal<{ from: string; to?: string }>();
  name: string;
  role: Role | undefined;
  linkId: string | undefined;
  /** Unset until the tree has come. Each reading makes a new list. */
  entries: Entry[] | undefined;
  /** How many documents await review. */
  awaiting = 0;
  byPath = new Map<string, Entry>();
  /** The same object for as long as no path changes. */
  paths = new Paths([]);
  /** The entry of the open document, unless that is in the trash. */
  current: DocumentEntry | undefined;
  /** Why the tree may be out of date. */
  problem = "";

  /** The first try at reading the tree has ended, one way or the other. */
  readonly firstReading = new Promise<void>((resolve) =>
    this.changed.on(() => (this.entries || this.problem) && resolve()),
  );

  private cursor = 0;
  private readings = 0;
  private shown = 0;
  private lazyReading: number | undefined;

  constructor(
    readonly queue: Queue,
    readonly id: string,
    token: string,
    /** Of the document on this page, if there is one. */
    readonly slug?: string,
  ) {
    this.api = new SpaceApi(queue.browser.root, id, token);
    this.api.signer = ownName;
    const known = spaceVisits().find((visit) => visit.token === token);
    this.name = known?.name ?? "";
  }

  get canEdit(): boolean {
    return atLeast(this.role, "editor");
  }

  /** Inside another product, that decides who comes in. */
  get canShare(): boolean {
    return this.canEdit && !held;
  }

  /** A page with a pass keeps no visits, and knows of no work but its own space's. */
  hasVisited(slug: string): boolean {
    return Boolean(held) || visitsTo(slug).some(({ spaceId }) => spaceId === this.id);
  }

  get needsSignIn(): boolean {
    return this.problem === SHUT_OUT["signed-out"];
  }

  get documents(): DocumentEntry[] {
    return this.entries?.filter(isDocument) ?? [];
  }

  apiOf(slug: string): Api {
    const api = new Api(this.api.root, slug, this.api.token);
    api.signer = ownName;
    return api;
  }

  urlOf(slug: string, fragment = ""): string {
    return documentUrl(this.api.root, slug, this.api.token) + (fragment && `#${fragment}`);
  }

  async open(slug: string, fragment = ""): Promise<void> {
    if (slug === this.slug) this.jumped.emit(fragment);
    else await this.leaveFor(this.urlOf(slug, fragment));
  }

  /** The next page would send what is left, but the browser would first ask whether to leave. */
  async leaveFor(address: string): Promise<void> {
    const deadline = Date.now() + SAVE_WAIT_MS;
    while (this.slug && this.queue.waiting(this.slug).length > 0 && Date.now() < deadline)
      await sleep(25);
    if (held) held.go(address);
    else location.assign(address);
  }

  /** For requests that must come after all that this browser holds for the space. */
  everythingSent(signal: AbortSignal): Promise<void> {
    // An account has the same stand-in for its documents outside the space.
    const isOurs = ({ token, slug }: Link) =>
      token === this.api.token &&
      (!this.api.account || this.documents.some((each) => each.slug === slug));
    return waitOut(() => this.queue.waiting().some(isOurs) && NOT_SAVED_YET, signal);
  }

  /** After a write of this page's own, which should show without waiting for its event. */
  async refresh(): Promise<void> {
    await this.readTree().catch(() => undefined);
  }

  async readStanding(): Promise<void> {
    const { name, role, link } = await this.api.get<Standing>("");
    Object.assign(this, { name, role, linkId: link.id });
    saveSpaceVisit({ spaceId: this.id, token: this.api.token, name, role, openedAt: Date.now() });
    this.changed.emit();
  }

  /** A browser has six connections to a server for all its tabs, so a hidden one does not poll. */
  async follow(): Promise<void> {
    let recheck = RETRY_MS;
    for (;;) {
      const hiding = new AbortController();
      const { signal } = hiding;
      try {
        await Promise.all([this.readStanding(), this.readTree()]);
        recheck = RETRY_MS;
        addEventListener("visibilitychange", () => hiding.abort(), { signal });
        while (!document.hidden) await this.poll(signal);
      } catch (error) {
        if (!signal.aborted && this.isFinal(error)) {
          if (held) await held.next();
          else if (MAY_END.some((cause) => this.problem === SHUT_OUT[cause])) await sleep(recheck);
          else return;
          recheck = Math.min(recheck * 2, MAX_RECHECK_MS);
        } else if (!signal.aborted) await Promise.race([sleep(RETRY_MS), whenOnline(signal)]);
      }
      hiding.abort();
      await whenVisible();
    }
  }

  private async poll(signal: AbortSignal): Promise<void> {
    const path = `events/pending?after=${this.cursor}&wait=${POLL_SECONDS}`;
    const { role = this.role, cursor, events } = await this.api.get<Events>(path, signal);
    this.cursor = Math.max(this.cursor, cursor);
    const types = events.map(({ type }) => type).filter((type) => !/presence|disconn/.test(type));
    if (role !== this.role || types.some((type) => type.startsWith("space.")))
      await this.readStanding();
    if (types.some((type) => type !== "document.edited")) await this.readTree();
    else if (types.length > 0)
      this.lazyReading ??= setTimeout(() => void this.refresh(), AFTER_TYPING_MS);
    await sleep(GAP_MS);
  }

  private async readTree(): Promise<void> {
    clearTimeout(this.lazyReading);
    this.lazyReading = undefined;
    const reading = ++this.readings;
    const tree = await this.api.get<Tree>("tree");
    if (reading < this.shown) return;
    this.shown = reading;
    this.cursor = tree.eventCursor;
    this.problem = "";
    this.awaiting = tree.awaiting;
    this.show(tree.entries);
  }

  private show(entries: Entry[] | undefined): void {
    const before = this.byPath;
    this.entries = entries;
    this.byPath = new Map(entries?.map((entry) => [entry.path, entry]));
    if (before.size !== this.byPath.size || entries?.some(({ path }) => !before.has(path)))
      this.paths = new Paths(this.byPath.keys());
    this.current = this.documents.find(({ slug }) => slug === this.slug);
    this.changed.emit();
  }

  /** Tells of the error either way. */
  private isFinal(error: unknown): boolean {
    const words =
      error instanceof Refusal && (SHUT_OUT[String(error.facts.cause)] ?? SHUT_OUT[error.code]);
    this.problem = words || messageOf(error);
    if (!words) {
      this.changed.emit();
      return false;
    }
    if (error.code === "GONE" || error.facts.revoked) forgetSpaceLink(this.api.token);
    this.role = undefined;
    this.awaiting = 0;
    this.show(undefined);
    return true;
  }
}
