// This page's decisions on marks and changes, which Undo takes back in their turn among its edits.
import type { Mark } from "../lib/marks";

export type Decision =
  "accept" | "reject" | "withdraw" | "reopen" | "resolve" | "unresolve" | "keep" | "revert";

type Direction = "undo" | "redo";

/** What a request has done so far. */
export interface Outcome {
  marks: Mark[];
  revision?: number;
}

interface Step {
  verbs: Record<Direction, Decision>;
  at: number;
  /** The key may come before the answer does. */
  outcome: Promise<Outcome>;
}

/** The revision at which the person last knew how a mark stood. */
export type Seen = (mark: Mark) => number | undefined;

/** Gives nothing if it failed, and may be tried again. */
type Send = (verb: Decision, marks: Mark[], seen: Seen) => Promise<Outcome | undefined>;

const OPPOSITES: Partial<Record<Decision, Decision>> = {
  resolve: "unresolve",
  unresolve: "resolve",
};

export class Decisions {
  private steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  /** The revision of this page's last decision on each mark. A later one is someone else's. */
  private revisions = new Map<string, number>();
  private travelling: Promise<unknown> = Promise.resolve();
  /** The times of the decisions that are on their way back. */
  private undoing = new Set<number>();

  constructor(private send: Send) {}

  note(redo: Decision, outcome: Promise<Outcome>, undo = OPPOSITES[redo] ?? "reopen"): void {
    this.forget("redo");
    this.push("undo", { undo, redo }, outcome);
  }

  forget(direction: Direction): void {
    this.steps[direction] = [];
  }

  /** What an undo of the edit of that time must wait for, since it may take away their words. */
  ahead(edited: number): Promise<unknown> | undefined {
    return [...this.undoing].some((at) => at > edited) ? this.travelling : undefined;
  }

  /** False if the edit of the time `edited` comes first. */
  travel(direction: Direction, edited: number): boolean {
    const step = this.steps[direction].at(-1);
    if (!step || step.at < edited) return false;
    this.steps[direction].pop();
    if (direction === "undo") this.undoing.add(step.at);
    // One at a time, since an accept is taken back only from the text that it left.
    const outcome = this.travelling.then(async () => {
      const { marks } = await step.outcome;
      const seen: Seen = ({ id }) => this.revisions.get(id) ?? 0;
      const verb = step.verbs[direction];
      const done = marks.length > 0 && (await this.send(verb, marks.toReversed(), seen));
      this.undoing.delete(step.at);
      if (done === undefined) {
        this.steps[direction].push(step);
        this.steps[direction].sort((a, b) => a.at - b.at);
      }
      return done || { marks: [] };
    });
    this.travelling = outcome;
    this.push(direction === "undo" ? "redo" : "undo", step.verbs, outcome);
    return true;
  }

  private push(direction: Direction, verbs: Step["verbs"], outcome: Promise<Outcome>): void {
    const step = { verbs, at: performance.now(), outcome };
    this.steps[direction].push(step);
    void outcome.then(({ marks, revision = 0 }) => {
      for (const { id } of marks) this.revisions.set(id, revision);
      if (marks.length === 0)
        this.steps[direction] = this.steps[direction].filter((other) => other !== step);
    });
  }
}
