// This page's decisions on marks and changes, which Undo takes back in their turn among its edits.
import type { Mark } from "../lib/marks";

export type Decision = "accept" | "reject" | "reopen" | "resolve" | "unresolve" | "keep" | "revert";

type Direction = "undo" | "redo";

/** What a request has done so far. */
export interface Outcome {
  marks: Mark[];
  revision?: number;
}

interface Step {
  verb: Decision;
  at: number;
  /** The key may come before the answer does. */
  outcome: Promise<Outcome>;
}

/** Gives nothing if it failed, and may be tried again. */
type Send = (verb: Decision, marks: Mark[], revision?: number) => Promise<Outcome | undefined>;

const OPPOSITES: Partial<Record<Decision, Decision>> = {
  resolve: "unresolve",
  unresolve: "resolve",
};

export class Decisions {
  private steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  private travelling: Promise<unknown> = Promise.resolve();

  constructor(private send: Send) {}

  note(verb: Decision, outcome: Promise<Outcome>): void {
    this.forget("redo");
    this.push("undo", verb, outcome);
  }

  forget(direction: Direction): void {
    this.steps[direction] = [];
  }

  /** False if the edit of the time `edited` comes first. */
  travel(direction: Direction, edited: number): boolean {
    const step = this.steps[direction].at(-1);
    if (!step || step.at < edited) return false;
    this.steps[direction].pop();
    const verb = direction === "redo" ? step.verb : (OPPOSITES[step.verb] ?? "reopen");
    // One at a time, since an accept is taken back only from the text that it left.
    const outcome = this.travelling.then(async () => {
      const { marks, revision } = await step.outcome;
      const done = marks.length > 0 && (await this.send(verb, marks.toReversed(), revision));
      if (done === undefined) {
        this.steps[direction].push(step);
        this.steps[direction].sort((a, b) => a.at - b.at);
      }
      return done || { marks: [] };
    });
    this.travelling = outcome;
    this.push(direction === "undo" ? "redo" : "undo", step.verb, outcome);
    return true;
  }

  private push(direction: Direction, verb: Decision, outcome: Promise<Outcome>): void {
    const step = { verb, at: performance.now(), outcome };
    this.steps[direction].push(step);
    void outcome.then(({ marks }) => {
      if (marks.length === 0)
        this.steps[direction] = this.steps[direction].filter((other) => other !== step);
    });
  }
}
