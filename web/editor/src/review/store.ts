// The marks as this person should see them: the server's, with their own unsent work laid over.

import {
  type Anchor,
  COMPOSING,
  LOCAL,
  type Mark,
  type Passage,
  type Proposal,
} from "../lib/marks";
import { Signal } from "../lib/signal";
import { signedBy } from "../lib/signed";
import { randomId } from "../lib/storage";
import type { FeedMessage } from "../net/feed";
import type { Draft } from "../queue/drafts";
import type { Connection } from "../sync/connection";
import type { Entry, Outbox, Receipt } from "../sync/outbox";
import { restsIn } from "../text/anchors";

export const newLocalId = () => LOCAL + randomId();

const twinsIn = ({ replies = [] }: Mark, by: string, text: string) =>
  replies.filter((reply) => reply.by === by && reply.text === text).length;

export class MarkStore {
  readonly changed = new Signal();
  /** Someone accepted or rejected this suggestion. */
  readonly settled = new Signal<Mark>();

  readonly refused: Signal<Entry>;

  /** The last revision that the socket has told of; 0 until the marks have come. */
  revision = 0;

  /** Whether agents' edits and saves of the file make changes. */
  tracking = false;

  private server = new Map<string, Mark>();
  private merged: Map<string, Mark> | undefined;
  private aliases = new Map<string, string>();
  /** Settled, with a rewording on its way. Only the answer to that tells which words were settled. */
  private ending = new Set<string>();
  /** The marks made here under an earlier name, by id and that name, until the server renames them. */
  private formerlyOwn = new Set<string>();
  /** What the comment begun on this page is on. It has a box even while it has no text. */
  private begun: Draft["target"];

  constructor(
    private connection: Connection,
    private outbox: Outbox,
  ) {
    connection.messages.on((message) => this.receive(message));
    connection.replaced.on(() => this.receive({ type: "document", revision: 0 }));
    let { state, name } = connection;
    this.noteOwn();
    connection.changed.on(() => {
      if (name !== connection.name) this.noteOwn();
      name = connection.name;
      if (state !== connection.state && this.target) this.touch();
      state = connection.state;
    });
    outbox.delivered.on((receipt) => this.confirm(receipt));
    outbox.changed.on(() => this.end([...this.ending]));
    connection.queue.post.isShown = (id) => this.server.has(id) && !this.ending.has(id);
    this.refused = outbox.refused;
  }

  get marks(): Map<string, Mark> {
    this.merged ??= this.merge();
    return this.merged;
  }

  /** The id that a mark first known as `id` has now. */
  currentId(id: string): string {
    const next = this.aliases.get(id);
    return next ? this.currentId(next) : id;
  }

  isOwn({ id = "", link, by }: { id?: string; link?: string; by: string }): boolean {
    // Several people may share one link, so the name must match too.
    if (link !== this.connection.visit?.link) return false;
    return (
      by === this.connection.name || id.startsWith(LOCAL) || this.formerlyOwn.has(`${id} ${by}`)
    );
  }

  /** Whether this tab has changes to the suggestion that the server has not taken. */
  isRewordedHere(id: string): boolean {
    const { tabs } = this.connection.queue;
    return this.outbox.waiting.some(
      ({ markId, tab, intent }) => markId === id && tab === tabs.id && "kind" in intent,
    );
  }

  /** Makes, changes or (with null) withdraws a suggestion. */
  suggest(firstId: string, proposal: Proposal | null): void {
    const id = this.currentId(firstId);
    const { tabs } = this.connection.queue;
    // While a rewording waits, this is still of the wording that it grew from.
    const knownAt = this.marks.get(id)?.knownAt;
    const waiting = this.outbox.waiting.filter(({ markId }) => markId === id);
    // A reply has to follow the entry that makes its suggestion.
    const replied = waiting.findLastIndex(({ intent }) => intent.type === "comment.reply");
    for (const entry of waiting.slice(replied + 1)) {
      // Another open tab may be sending its own at this very moment.
      const unsent = !entry.tried && (entry.tab === tabs.id || !tabs.isOpen(entry.tab));
      if (unsent && "kind" in entry.intent) this.outbox.remove(entry);
    }
    if (this.marks.has(id)) {
      const intent = proposal && { type: "suggestion.modify" as const, ...proposal, knownAt };
      this.outbox.add(id, intent ?? { type: "suggestion.withdraw" });
      return;
    }
    if (!proposal) return;
    const used = !id.startsWith(LOCAL) || this.outbox.entries.some(({ markId }) => markId === id);
    const fresh = used ? newLocalId() : id;
    if (used) this.aliases.set(id, fresh);
    this.outbox.add(fresh, { type: "suggestion.add", ...proposal });
  }

  /** Opens the box for a new comment. Text left in it from before stays. */
  compose(target: Omit<NonNullable<Draft["target"]>, "run">, opening = ""): void {
    this.begun = { run: this.connection.visit?.run ?? "", ...target };
    this.jot(COMPOSING, this.jotted(COMPOSING) || opening);
    this.touch();
  }

  /** Those by which the words of the comment being written can be found again. */
  get passages(): Passage[] | undefined {
    return this.target?.passages;
  }

  moveComposed(anchor: Anchor): void {
    if (this.target) this.compose({ ...this.target, anchor });
  }

  jotted(id: string): string {
    return this.connection.drafts.get(id)?.text ?? "";
  }

  jot(id: string, text: string): void {
    if (id === COMPOSING) this.begun = this.target;
    this.connection.drafts.keep(id, { text, target: id === COMPOSING ? this.begun : undefined });
  }

  discardJotting(id: string): void {
    if (id === COMPOSING) this.begun = undefined;
    this.connection.drafts.drop(id);
    this.touch();
  }

  /** Posts what was jotted for `id` as a new comment or a reply. Returns the thread's id. */
  post(id: string): string {
    const text = this.jotted(id).trim();
    const mark = this.marks.get(id);
    if (!text || (!mark && id.startsWith(LOCAL))) return id;
    const { source = "", anchor = null } = mark ?? {};
    let thread = id === COMPOSING ? this.currentId(this.target?.thread ?? COMPOSING) : id;
    // A suggestion that was withdrawn before it was sent has left no thread, and no words to be on.
    if (thread === COMPOSING || (thread.startsWith(LOCAL) && !this.marks.has(thread))) {
      thread = newLocalId();
      this.outbox.add(thread, {
        type: "comment.add",
        text,
        source,
        anchor: source ? anchor : null,
      });
    } else {
      const holder = this.marks.get(thread);
      const twins = holder && twinsIn(holder, this.connection.name, text);
      this.outbox.add(thread, { type: "comment.reply", text, twins });
    }
    this.discardJotting(id);
    return thread;
  }

  private noteOwn(): void {
    const { names, markIds } = signedBy(this.connection.api);
    for (const id of markIds) for (const by of names) this.formerlyOwn.add(`${id} ${by}`);
  }

  private get target(): Draft["target"] {
    return this.begun ?? this.connection.drafts.get(COMPOSING)?.target;
  }

  private receive({ type, revision, marks = {}, removed = [], tracking }: FeedMessage): void {
    this.tracking = tracking ?? (type === "change" && this.tracking);
    this.revision = revision;
    const ids = type === "document" ? [...this.server.keys()].filter((id) => !marks[id]) : removed;
    for (const mark of Object.values(marks)) {
      this.ending.delete(mark.id);
      // On a slow socket, the reply to a later change of it may have come first.
      if ((this.server.get(mark.id)?.knownAt ?? 0) > revision) continue;
      this.server.set(mark.id, { ...mark, knownAt: revision });
    }
    if (revision === 0) {
      this.server.clear();
      this.ending.clear();
    }
    this.end(ids);
  }

  /** Takes away marks that the server no longer has open. */
  private end(ids: string[]): void {
    const entries = ids.length > 0 ? this.outbox.entries : [];
    const gone: Mark[] = [];
    for (const id of ids) {
      const mark = this.server.get(id);
      const own = entries.filter(({ markId }) => markId === id);
      const isOnItsWay = ({ intent, tried, refusal }: Entry) =>
        intent.type === "suggestion.modify" && tried && !refusal;
      if (mark && own.some(isOnItsWay)) {
        this.ending.add(id);
        continue;
      }
      this.ending.delete(id);
      this.server.delete(id);
      if (mark && !own.some(({ intent }) => intent.type === "suggestion.withdraw")) gone.push(mark);
    }
    this.touch();
    for (const mark of gone) this.settled.emit(mark);
  }

  /** The reply and the socket race. Whichever comes first, the mark neither blinks nor doubles. */
  private confirm({ entry, markId, revision }: Receipt): void {
    if (revision > this.revision || this.ending.has(markId)) {
      const mark = this.applied(this.server.get(markId), entry, false);
      if (mark) this.server.set(markId, { ...mark, id: markId, knownAt: revision });
      else this.server.delete(markId);
    }
    this.formerlyOwn.add(`${markId} ${entry.by}`);
    if (markId !== entry.markId) this.aliases.set(entry.markId, markId);
    // A comment that is being written on it outlasts this page's aliases.
    if (this.target?.thread === entry.markId) this.compose({ ...this.target, thread: markId });
    // It was settled before this page knew it for its own.
    const overtaken = entry.intent.type === "suggestion.add" && !this.server.has(markId);
    const settled = overtaken && this.applied(undefined, entry, false);
    if (!settled) return;
    this.touch();
    this.settled.emit({ ...settled, id: markId });
  }

  private touch(): void {
    this.merged = undefined;
    this.changed.emit();
  }

  private merge(): Map<string, Mark> {
    const marks = new Map(this.server);
    const run = this.connection.visit?.run;
    for (const entry of this.outbox.waiting) {
      if (entry.run !== run) continue;
      const mark = this.applied(marks.get(entry.markId), entry, true);
      if (mark && entry.tried && !marks.has(entry.markId)) this.hideEcho(marks, mark);
      if (mark) marks.set(entry.markId, mark);
      else marks.delete(entry.markId);
    }
    const { target } = this;
    if (target) {
      const place =
        target.run === run && !this.isLost(target.anchor) ? target : { source: "", anchor: null };
      const comment = this.blank(COMPOSING, this.connection.name, new Date().toISOString());
      marks.set(COMPOSING, { ...comment, ...place });
    }
    return marks;
  }

  /** It was on edits that have been set aside. */
  private isLost(anchor: Anchor | null): boolean {
    const { replica, state } = this.connection;
    return Boolean(anchor && replica && state.name === "live" && !restsIn(replica.doc, anchor));
  }

  /** Leaves out the server's copy of a new mark whose reply has not come yet. */
  private hideEcho(marks: Map<string, Mark>, sent: Mark): void {
    const wording = ({ by, link, kind, source, content, text }: Mark) =>
      JSON.stringify([by, link, kind, source, content || "", text || ""]);
    const newest = [...this.server.values()].findLast(
      ({ link, by }) => link === sent.link && by === sent.by,
    );
    if (newest && wording(newest) === wording(sent)) marks.delete(newest.id);
  }

  private blank(id: string, by: string, createdAt: string): Mark {
    const link = this.connection.visit?.link ?? "";
    return {
      id,
      kind: "comment",
      by,
      authorKind: "human",
      link,
      createdAt,
      source: "",
      anchor: null,
    };
  }

  /** The mark once the entry has landed; undefined if there is then none. */
  private applied(mark: Mark | undefined, entry: Entry, unsent: boolean): Mark | undefined {
    const { markId, by, at, intent } = entry;
    switch (intent.type) {
      case "comment.add":
      case "suggestion.add":
        return { ...this.blank(markId, by, at), ...intent, unsent };
      case "suggestion.modify":
        return mark && { ...mark, ...intent, adds: undefined, orphaned: false, unsent };
      case "comment.reply": {
        // The socket has brought it, and the answer to its request has not come yet.
        const echoed = mark && twinsIn(mark, by, intent.text) > (intent.twins ?? Infinity);
        if (unsent && entry.tried && echoed) return mark;
        const reply = { by, at, text: intent.text, authorKind: "human" as const, unsent };
        return mark && { ...mark, replies: [...(mark.replies ?? []), reply] };
      }
      case "suggestion.withdraw":
        return undefined;
    }
  }
}
