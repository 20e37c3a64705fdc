import type { AuthorKind } from "./api";

/** Two encoded relative positions in base64, as the server takes and gives them. */
export interface Anchor {
  start: string;
  end: string;
  /** Only on one made here. By this its words are found, if they move before it is stored. */
  seen?: Seen;
}

export interface Seen {
  revision: number;
  before: string;
  words: string;
  after: string;
}

/** What stands on each side of some words. */
export type Passage = [lead: string, trail: string];

export interface Reply {
  /** Unset until the server has told of it. */
  id?: string;
  link?: string;
  editedAt?: string;
  by: string;
  authorKind: AuthorKind;
  handle?: string;
  text: string;
  at: string;
  unsent?: boolean;
  /** Set until an agent has its answer, or if it found none. */
  status?: "working" | "failed";
}

/** A comment thread, a suggestion or a tracked change. A change's `source` replaced its `content`. */
export interface Mark {
  id: string;
  kind: "comment" | "insert" | "delete" | "replace" | "change";
  by: string;
  authorKind: AuthorKind;
  /** Only an account has one, so no link's name can imitate it. */
  handle?: string;
  link: string;
  createdAt: string;
  /** Exactly what its range read when it was placed. */
  source: string;
  /** A comment's body, or the reason for a suggestion. */
  text?: string;
  content?: string;
  /** What accepting would put just outside the range. With that there already, it is outdated. */
  adds?: { before: string; after: string };
  /** It is a new block, which goes after all that is typed on from its place. */
  asBlock?: boolean;
  /** As the server last said. Only of a mark with no words of its own can the page not tell. */
  orphaned?: boolean;
  /** The id of the first part of a suggestion that has several. They are settled together. */
  group?: string;
  /** It is on the passage of a move, or the passage is to go on this side of it. */
  move?: { end: "from" | "before" | "after"; byWords: boolean };
  /** Of a change: the Yjs client, first clock and end clock of each run of its own words. */
  ids?: [number, number, number][];
  /** Of a change: the earlier authors of edits that were folded into it. */
  alsoBy?: string[];
  resolved?: boolean;
  editedAt?: string;
  /** Only a settled one has these. The first release did not note who settled it. */
  settledBy?: string | null;
  settledByKind?: AuthorKind | null;
  settledAt?: string | null;
  status?: "pending" | "accepted" | "rejected" | "kept" | "reverted" | "ended";
  withdrawn?: boolean;
  replies?: Reply[];
  /** Null for a comment on the whole document. */
  anchor: Anchor | null;
  /** Set on marks that the server does not have yet, or not in this form. */
  unsent?: boolean;
  /** The revision at which this page learnt that the mark reads so. */
  knownAt?: number;
}

/** A mark with its place in the shared text. It is `sound` unless it is outdated or orphaned. */
export interface OpenMark {
  mark: Mark;
  from: number;
  to: number;
  sound: boolean;
}

/** What a person suggests for one range. */
export type Proposal = Pick<Mark, "source"> & {
  kind: "insert" | "delete" | "replace";
  content: string;
  anchor: Anchor;
};

/** A tracked change, as the server gives it. */
export type Change<Shape = Mark> = Omit<Shape, "source"> & { before: string; after: string };

/** On the page a change is one more kind of mark. */
export function markOf<Rest>({ before, after, ...rest }: Rest & { before: string; after: string }) {
  return { ...rest, kind: "change" as const, source: after, content: before };
}

export const isChange = (mark: Mark) => mark.kind === "change";
export const isSuggestion = (mark: Mark) => mark.kind !== "comment" && !isChange(mark);

/** What the marks that make one card have in common. */
export const cardOf = (mark: Mark) => mark.group ?? mark.id;

/** Marks get an id like this until the server gives them one. */
export const LOCAL = "local:";

/** The id of the comment being written, before it is posted. */
export const COMPOSING = `${LOCAL}composing`;

const isSpace = (character: string | undefined) => character === undefined || /\s/.test(character);

/**
 * How many characters at each end a replacement leaves as they are, in whole words. A suggestion
 * often quotes a sentence to change one word of it, and only that word should be struck.
 */
export function unchangedEnds(before: string, after: string): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head += 1;
  if (!isSpace(before[head]) || !isSpace(after[head])) {
    while (head > 0 && !isSpace(before[head - 1])) head -= 1;
  }
  let tail = 0;
  while (head + tail < shorter && before.at(-tail - 1) === after.at(-tail - 1)) tail += 1;
  if (!isSpace(before.at(-tail - 1)) || !isSpace(after.at(-tail - 1))) {
    while (tail > 0 && !isSpace(before.at(-tail))) tail -= 1;
  }
  return { head, tail };
}

/** The words that go and the words that come, and how far into the range the change begins. */
export function changeOf(mark: Mark): { offset: number; removed: string; added: string } {
  const { kind, source, content = "" } = mark;
  if (kind === "change") return { offset: 0, removed: content, added: source };
  if (kind === "insert") return { offset: source.length, removed: "", added: content };
  if (mark.move?.end === "before")
    return { offset: 0, removed: "", added: content.slice(0, -source.length) };
  const { head, tail } = unchangedEnds(source, content);
  return {
    offset: head,
    removed: source.slice(head, source.length - tail),
    added: content.slice(head, content.length - tail),
  };
}
