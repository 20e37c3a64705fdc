// What a reviewer does: move between marks, comment, settle.
import { EditorSelection } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { ID } from "yjs";
import { type Api, atLeast, Refusal } from "../lib/api";
import { clip, count } from "../lib/format";
import { COMPOSING, cardOf, isChange, isSuggestion, LOCAL, type Mark } from "../lib/marks";
import { Signal } from "../lib/signal";
import { noteSigned } from "../lib/signed";
import type { Connection } from "../sync/connection";
import { NOT_SAVED_YET, waitOut } from "../sync/saving";
import { adopt, idsUnder } from "../text/adopting";
import { anchorAt, restsIn, seenAt } from "../text/anchors";
import { editHistory, editTime } from "../text/binding";
import { draftsAt, sharedText } from "../text/draft";
import { reveal } from "../text/scrolling";
import { Action, type Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { toast } from "../ui/toast";
import { type Decision, Decisions, type Outcome, type Seen } from "./decisions";
import { following, narrows } from "./filter";
import { passagesOf } from "./following";
import { cardCondition, oneEach, partsOf } from "./groups";
import {
  activePlaced,
  conditionOf,
  type Placed,
  reviewFilter,
  setActive,
  struckRange,
} from "./placement";
import type { MarkStore } from "./store";
import { suggestionTime, withdraw } from "./suggesting";

export type Verb = "accept" | "reject" | "withdraw" | "resolve" | "unresolve" | "keep" | "revert";

const DECISIONS: Record<Decision, { noun: string; doing: string; done: string }> = {
  accept: { noun: "suggestion", doing: "Accepting", done: "accepted" },
  reject: { noun: "suggestion", doing: "Rejecting", done: "rejected" },
  withdraw: { noun: "suggestion", doing: "Withdrawing", done: "withdrawn" },
  reopen: { noun: "suggestion", doing: "Reopening", done: "reopened" },
  keep: { noun: "change", doing: "Keeping", done: "kept" },
  revert: { noun: "change", doing: "Reverting", done: "reverted" },
  resolve: { noun: "comment", doing: "Resolving", done: "resolved" },
  unresolve: { noun: "comment", doing: "Reopening", done: "reopened" },
};

const wordsFor = (verb: Decision, [first]: Mark[]) =>
  first && isChange(first) ? { ...DECISIONS[verb], noun: "change" } : DECISIONS[verb];

/** Decisions that the server refuses if their mark is newer than what the person saw. */
const AS_SEEN = new Set<Decision>(["accept", "reopen", "keep", "revert"]);

const MAX_BATCH = 500;
const FIRST_WORDS = 20;
const QUOTED = 80;

/** Why the server left a suggestion open, where that is about that one suggestion. */
const LEFT_OPEN: Record<string, string> = {
  STALE_BASE: "The suggestion was changed just before you accepted it. Read it again.",
  SUGGESTION_OUTDATED: "The text has changed since this was suggested, so it was not accepted.",
  NOT_FOUND: "Someone else has settled or deleted it already.",
};

const LEFT_SETTLED: Record<string, string> = {
  STALE_BASE: "Someone has decided on it again since, so it stays as it is.",
  SUGGESTION_OUTDATED: "Its words have changed since, so that cannot be taken back.",
  NOT_FOUND: "It has been deleted.",
};

/** A refusal that is about one mark, and that trying again would not mend. */
class Left extends Error {}

const CHANGE_LEFT_OPEN: Record<string, string> = {
  STALE_BASE: "The change was edited further just before you decided. Read it again.",
  SUGGESTION_OUTDATED: "Its words have been edited since, so the change was not reverted.",
  NOT_FOUND: "That change is no longer open.",
};

export class Actions {
  readonly failed = new Signal<unknown>();
  /** The id of a mark whose text box should take the focus. */
  readonly wantsText = new Signal<string>();
  /** The id of a mark whose half-written reply was changed outside its card. */
  readonly rewritten = new Signal<string>();
  /** Next or Previous has opened a card. */
  readonly stepped = new Signal();
  /** A decision began or ended waiting. */
  readonly waited = new Signal();
  readonly decisions = new Decisions((...request) => this.revise(...request));
  private waiting = new Map<string, Verb>();
  /** Decided marks wait on until the socket brings what has become of them. */
  private decided = new WeakMap<Mark, Decision>();
  /** A second try at a mark goes through the action of the first, which has its key. */
  private tries = new WeakMap<Mark, Action>();
  /** The characters that each mark was on, when a decision here replaced them. */
  private replaced = new Map<string, ID[]>();
  private attachings = new WeakMap<Mark, Action>();

  constructor(
    private view: EditorView,
    readonly api: Api,
    private connection: Connection,
    readonly store: MarkStore,
  ) {}

  get canComment(): boolean {
    return atLeast(this.connection.role, "commenter");
  }

  get canEdit(): boolean {
    return atLeast(this.connection.role, "editor");
  }

  /** What this person may do to the mark now. The first verb agrees with it; the last does not. */
  verbsFor(placed: Placed): Verb[] {
    const { mark } = placed;
    if (!this.canComment || mark.id === COMPOSING) return [];
    if (isChange(mark)) {
      if (!this.canEdit) return [];
      return conditionOf(this.view.state, placed) === "sound" ? ["keep", "revert"] : ["keep"];
    }
    if (!isSuggestion(mark)) {
      return mark.id.startsWith(LOCAL) ? [] : [mark.resolved ? "unresolve" : "resolve"];
    }
    if (mark.unsent || !this.canEdit) return this.store.isOwn(mark) ? ["withdraw"] : [];
    return cardCondition(this.view.state, placed) === "sound" ? ["accept", "reject"] : ["reject"];
  }

  show(placed: Placed): void {
    const { mark, from } = placed;
    const changes = isSuggestion(mark) && conditionOf(this.view.state, placed) === "sound";
    // A suggestion may quote many lines before the word that it changes.
    const { from: start, to } = changes ? struckRange(placed) : placed;
    // In a wide table its first words must show too, and not only where they begin.
    const end = Math.min(to, start + FIRST_WORDS, this.view.state.doc.lineAt(start).to);
    const place = EditorSelection.range(end, start);
    this.view.dispatch({
      selection: { anchor: from },
      effects: [setActive.of(mark.id), reveal(place, this.view)],
    });
  }

  canAttach(placed: Placed): boolean {
    const { mark } = placed;
    if (!this.canComment || mark.id.startsWith(LOCAL) || mark.unsent || mark.move) return false;
    const isAllowed = this.canEdit || this.store.isOwn(mark);
    return isAllowed && conditionOf(this.view.state, placed) === "orphaned";
  }

  /** Puts an orphan on the selected words. An insertion can go at the caret. */
  async attach(mark: Mark): Promise<void> {
    const { state } = this.view;
    const { main } = state.selection;
    const quote = sharedText(state, main.from, main.to);
    if (!quote && mark.kind !== "insert") {
      this.failed.emit(new Error("Select the words to attach it to, then press the button again."));
      return;
    }
    const op = { type: "mark.attach", markId: mark.id, range: anchorAt(state, main), quote };
    const body = { by: this.connection.name, operations: [op] };
    const noun = isSuggestion(mark) ? "suggestion" : "comment";
    const action = this.attachings.get(mark) ?? new Action((error) => this.failed.emit(error));
    this.attachings.set(mark, action);
    const ended = await action.run({
      doing: `Attaching the ${noun}`,
      work: (attempt) => attempt.send(this.api, "POST", "ops", body, `The ${noun} was attached.`),
    });
    // The button goes, and the focus must not go with it.
    if (ended && document.activeElement?.matches("body, .card-attach *")) this.view.focus();
  }

  step(direction: 1 | -1): void {
    const { state } = this.view;
    const next = following(state, direction);
    if (next) {
      this.show(next);
      this.stepped.emit();
    } else if (narrows(state.field(reviewFilter))) toast("Nothing matches the filter.");
  }

  /** On the selection, or else the word at the caret, or else the whole document. */
  comment(wholeDocument = false): void {
    if (!this.canComment) return;
    const { state } = this.view;
    const { main } = state.selection;
    const range = wholeDocument ? null : main.empty ? state.wordAt(main.head) : main;
    const source = range ? sharedText(state, range.from, range.to) : "";
    const place = range ?? main;
    const draft =
      wholeDocument || source ? undefined : draftsAt(state, place).find(({ mid, to }) => mid < to);
    if (draft) {
      // One's own suggested words are not in the text, so only their suggestion can hold a comment.
      const words = state.sliceDoc(place.from, place.to).trim();
      const isPart = words && words !== state.sliceDoc(draft.mid, draft.to).trim();
      const anchor = anchorAt(state, { from: draft.mid, to: draft.mid });
      const opening = isPart ? `“${clip(words, QUOTED)}”: ` : "";
      this.store.compose({ source: "", anchor, thread: draft.id }, opening);
    } else {
      const anchor = range && source ? seenAt(state, range, this.store.revision) : null;
      const passages = anchor?.seen && passagesOf(sharedText(state), anchor.seen);
      this.store.compose({ source, anchor, passages });
    }
    const scroll = reveal(source || draft ? place.from : 0, this.view);
    this.view.dispatch({ effects: [setActive.of(COMPOSING), scroll] });
    this.wantsText.emit(COMPOSING);
  }

  /** Whatever is typed next is meant for a box. With no thread to reply to, it gets a new one. */
  reply(): void {
    const id = activePlaced(this.view.state)?.mark.id;
    if (id && this.canReply(id)) this.wantsText.emit(id);
    else this.comment();
  }

  canReply(id: string): boolean {
    return this.canComment && (id === COMPOSING || !id.startsWith(LOCAL));
  }

  /** The decision on this mark that has been made here and has not come back yet. */
  pending(mark: Mark): Verb | Decision | undefined {
    return this.waiting.get(cardOf(mark)) ?? this.decided.get(mark);
  }

  /** Settles the open card from the keyboard, and moves on to the next. */
  async settleActive(verbs: Verb[]): Promise<void> {
    const open = activePlaced(this.view.state);
    const active = open ?? this.beingTyped();
    const verb = active && this.verbsFor(active).find((allowed) => verbs.includes(allowed));
    if (!active) return toast("No card is open. Go to one first.");
    if (!verb) return toast("That cannot be done to the open card.");
    if (open) this.step(1);
    await this.settle(verb, [active.mark]);
  }

  /** Typing opens no card, but the keys are meant for the suggestion at the caret. */
  private beingTyped(): Placed | undefined {
    const { state } = this.view;
    const [draft] = draftsAt(state, state.selection.main);
    const mark = draft && this.store.marks.get(this.store.currentId(draft.id));
    return mark && { mark, from: draft.from, to: draft.mid };
  }

  /**
   * Suggestions that can be accepted together: not outdated, overlapping or the same again.
   * Moves come first, as they take the others along.
   */
  acceptable(suggestions: Placed[]): Placed[] {
    const sound = oneEach(suggestions).filter((placed) => this.verbsFor(placed).includes("accept"));
    const editOf = ({ mark, from, to }: Placed) =>
      `${mark.kind === "insert" ? to : from} ${to} ${mark.content}`;
    const edits = new Set<string>();
    let taken: Placed[] = [];
    const others = sound.filter((placed) => {
      if (placed.mark.move) return false;
      const parts = partsOf(this.view.state, placed);
      taken = taken.filter(({ to }) => to > placed.from);
      const clashes = (part: Placed) =>
        edits.has(editOf(part)) || taken.some(({ from, to }) => part.from < to && from < part.to);
      if (parts.some(clashes)) return false;
      for (const part of parts) edits.add(editOf(part));
      taken.push(...parts);
      return true;
    });
    return [...sound.filter(({ mark }) => mark.move), ...others];
  }

  /**
   * `marks` are as the person saw them, when the socket had told of `revision`. Gives how many of
   * them were settled, or nothing if it failed or was cancelled.
   */
  async settle(verb: Verb, marks: Mark[], revision?: number): Promise<number | undefined> {
    if (verb === "withdraw") {
      for (const { id } of marks) withdraw(this.view, this.store, id);
      return marks.length;
    }
    // The server lets a second resolve pass, and Undo would then take back someone else's.
    const isDone = ({ id }: Mark) => verb === "resolve" && this.store.marks.get(id)?.resolved;
    const open = marks.filter((mark) => !this.pending(mark) && !isDone(mark));
    const [first] = open;
    if (!first) return 0;
    const action = this.tries.get(first) ?? new Action((error) => this.failed.emit(error));
    this.tries.set(first, action);
    for (const mark of open) this.waiting.set(cardOf(mark), verb);
    this.waited.emit();
    const { doing, noun } = DECISIONS[verb];
    const seen =
      Math.max(...this.withParts([first]).map(({ knownAt = 0 }) => knownAt)) || undefined;
    const outcome: Outcome = { marks: [] };
    const running = action.run({
      doing: `${doing} ${count(open.length, noun)}`,
      work: (attempt) => this.decide(attempt, verb, open, outcome, () => revision ?? seen),
    });
    this.decisions.note(
      verb,
      running.then(() => outcome),
    );
    const ended = await running;
    for (const mark of open) this.waiting.delete(cardOf(mark));
    this.waited.emit();
    return ended ? open.filter((mark) => this.decided.has(mark)).length : undefined;
  }

  private withParts(marks: Mark[]): Mark[] {
    const groups = new Set(marks.flatMap(({ group }) => group ?? []));
    if (groups.size === 0) return marks;
    const parts = [...this.store.marks.values()].filter(({ group }) => group && groups.has(group));
    return [...marks, ...parts];
  }

  /** Undoes or redoes a decision, or calls `edit` if an edit comes first. */
  travel(direction: "undo" | "redo", edit: () => boolean): boolean {
    // A dialog hides what would change. The browser's own Undo gets here from inside one too.
    if (document.querySelector("dialog[open]")) return true;
    const { view, decisions } = this;
    const edited = suggestionTime(view, direction) ?? editTime(view, direction);
    if (decisions.travel(direction, view.state.readOnly ? 0 : edited)) return true;
    const ahead = direction === "undo" && decisions.ahead(edited);
    if (!ahead) return edit();
    const pressed = performance.now();
    void ahead.then(() => {
      // The key was not meant for what has been typed during the wait.
      if ((suggestionTime(view, direction) ?? editTime(view, direction)) < pressed)
        this.travel(direction, edit);
    });
    return true;
  }

  /** Notes the characters that a decision is about to replace, if Undo could want them. */
  private noteReplaced(marks: Mark[]): void {
    const history = editHistory(this.view);
    if (!history?.canUndo()) return;
    for (const { id } of this.withParts(marks)) {
      const anchor = this.store.marks.get(id)?.anchor;
      if (anchor) this.replaced.set(id, idsUnder(history, anchor));
    }
  }

  private async adoptReturned({ marks, revision = 0 }: Outcome): Promise<void> {
    const history = editHistory(this.view);
    // The next Undo may be of the typing of a suggestion, which must be back by then.
    const isAwaited = (mark: Mark) => this.replaced.has(mark.id) || this.store.isOwn(mark);
    if (!history || !marks.some(isAwaited)) return;
    const anchorOf = ({ id }: Mark) => this.store.marks.get(id)?.anchor;
    const isDue = () =>
      this.store.revision < revision ||
      this.withParts(marks)
        .map(anchorOf)
        .some((anchor) => anchor && !restsIn(history.doc, anchor));
    await waitOut(() => isDue() && "It was reopened, but this page has yet to hear of that.");
    for (const mark of this.withParts(marks)) {
      const [was, anchor] = [this.replaced.get(mark.id), anchorOf(mark)];
      if (was && anchor) adopt(history, was, idsUnder(history, anchor));
      this.replaced.delete(mark.id);
    }
  }

  /** Why an Undo or a Redo must leave the mark, where the server would not refuse it. */
  private overtaken(verb: Decision, mark: Mark, seen: Seen): string | undefined {
    const now = this.store.marks.get(mark.id);
    if (!now || (now.knownAt ?? 0) <= (seen(mark) ?? 0)) return undefined;
    if (verb === "reject" && now.content !== mark.content)
      return "A suggestion has been reworded since, so it stays open.";
    const isDone = now.resolved ? verb === "resolve" : verb === "reopen" || verb === "unresolve";
    const { done } = DECISIONS[verb];
    return isDone ? `Someone has decided on it again since, and ${done} it.` : undefined;
  }

  /** Gives nothing if it failed, and may be tried again. */
  private async revise(verb: Decision, marks: Mark[], seen: Seen): Promise<Outcome | undefined> {
    const { doing, noun, done } = wordsFor(verb, marks);
    const outcome: Outcome = { marks: [] };
    let isFinal = false;
    const action = new Action((error) => {
      isFinal = error instanceof Left || (error instanceof Refusal && !error.transient);
      this.failed.emit(error);
    });
    const work = async (attempt: Attempt) => {
      // An edit of the accepted words may have been undone only a moment ago.
      await waitOut(
        () => Boolean(this.connection.replica?.unsaved) && NOT_SAVED_YET,
        attempt.signal,
      );
      const causes = marks.map((mark) => this.overtaken(verb, mark, seen));
      const own = marks.filter((_, i) => !causes[i]);
      if (own.length === 0) throw new Left(causes[0]);
      await this.decide(attempt, verb, own, outcome, seen);
      if (verb === "reopen") await this.adoptReturned(outcome);
    };
    const ended = await action.run({ doing: `${doing} ${count(marks.length, noun)}`, work });
    const part = outcome.marks.length < marks.length ? `${outcome.marks.length} of ` : "";
    const rest = part && " The rest had changed since.";
    if (ended) toast(`${part}${count(marks.length, noun)} ${done}.${rest}`);
    return ended || isFinal || outcome.marks.length > 0 ? outcome : undefined;
  }

  private async decide(
    attempt: Attempt,
    verb: Decision,
    marks: Mark[],
    outcome: Outcome,
    seen: Seen,
  ) {
    const { noun, done } = wordsFor(verb, marks);
    // Whoever hears of the decision must have the reply that was written before it.
    const ids = new Set(this.withParts(marks).map(({ id }) => id));
    const { post } = this.connection.queue;
    const isBehind = () => post.waiting.some(({ markId }) => ids.has(markId));
    await waitOut(() => isBehind() && NOT_SAVED_YET, attempt.signal);
    const field = noun === "change" ? "changeId" : "markId";
    if (verb === "accept" || verb === "revert") this.noteReplaced(marks);
    let rest = marks;
    let settled = 0;
    while (rest[0]) {
      // A request has one base, and some of these may have been decided here again since.
      const revision = seen(rest[0]);
      const end = rest.findIndex((mark, i) => i === MAX_BATCH || seen(mark) !== revision);
      const batch = end < 0 ? rest : rest.slice(0, end);
      const baseRevision = AS_SEEN.has(verb) ? revision : undefined;
      const guard = verb === "unresolve" ? { unlessResolvedAfter: revision } : {};
      const operations = batch.map(({ id }) => ({
        type: `${noun}.${verb}`,
        [field]: id,
        ...guard,
      }));
      const body = { by: this.connection.name, baseRevision, operations };
      const total = settled + batch.length;
      const landed = `${count(total, noun)} ${total === 1 ? "was" : "were"} ${done}.`;
      try {
        const reply = await attempt.send<{ revision: number }>(
          this.api,
          "POST",
          "ops",
          body,
          landed,
        );
        outcome.revision = reply.revision;
        const markIds = this.withParts(batch).map(({ id }) => id);
        noteSigned(this.api, body.by, { markIds, revisions: [reply.revision] });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const reasons =
          verb === "reopen" || verb === "unresolve"
            ? LEFT_SETTLED
            : noun === "change"
              ? CHANGE_LEFT_OPEN
              : LEFT_OPEN;
        const reason = reasons[error.code];
        const culprit = batch[Number(error.facts.opIndex)];
        if (!reason || !culprit) throw error;
        if (marks.length === 1) throw new Left(reason);
        // A batch lands whole or not at all, so the others go again without those at fault.
        const problems = (error.facts.problems ?? []) as { opIndex: number; code: string }[];
        const others = problems.filter(({ code }) => reasons[code]);
        const culprits = new Set([culprit, ...others.map(({ opIndex }) => batch[opIndex])]);
        rest = rest.filter(
          (mark) => !culprits.has(mark) && (verb === "reopen" || this.store.marks.has(mark.id)),
        );
        continue;
      }
      for (const mark of batch) this.decided.set(mark, verb);
      outcome.marks.push(...batch);
      if (!attempt.signal.aborted) announce(landed);
      settled = total;
      rest = rest.slice(batch.length);
    }
  }
}
