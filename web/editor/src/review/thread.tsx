// What a card says: who made the mark, what it would change, and the replies.
import type { ComponentChildren } from "preact";
import type { AuthorKind } from "../lib/api";
import { clip, count, when } from "../lib/format";
import { COMPOSING, changeOf, isSuggestion, type Mark } from "../lib/marks";
import { Avatar, NameTag } from "../ui/person";
import type { Condition } from "./placement";

const EXCERPT_LENGTH = 140;

function Excerpt({ as: Tag, text }: { as: "del" | "ins" | "q"; text: string }) {
  const visible = text.trim() || text.replace(/\n/g, "¶").replace(/\s/g, "␣");
  return <Tag dir="auto">{clip(visible, EXCERPT_LENGTH)}</Tag>;
}

function Change({ mark }: { mark: Mark }) {
  const { removed, added } = changeOf(mark);
  return (
    <p class="card-change">
      <b>{removed ? (added ? "Replace " : "Delete ") : "Add "}</b>
      {removed && <Excerpt as="del" text={removed} />}
      {removed && added && " with "}
      {added && <Excerpt as="ins" text={added} />}
    </p>
  );
}

function Changes({ parts }: { parts: Mark[] }) {
  const origin = parts.find(({ move }) => move?.end === "from");
  const goal = parts.find((part) => part.move && part !== origin);
  if (origin && goal)
    return (
      <p class="card-change">
        <b>Move </b>
        <Excerpt as="q" text={origin.source} />
        <b> {goal.move?.end} </b>
        <Excerpt as="q" text={goal.source} />
      </p>
    );
  return (
    <>
      {parts.length > 1 && <p class="card-note">{count(parts.length, "edit")}, settled together</p>}
      {parts.map((part) => (
        <Change key={part.id} mark={part} />
      ))}
    </>
  );
}

const WARNINGS = {
  orphaned: ["Orphaned", "The text it was on has been deleted"],
  outdated: ["Outdated", "The text has changed since this was suggested"],
};

function Warning({ mark, condition }: { mark: Mark; condition: keyof typeof WARNINGS }) {
  const [label, text] = WARNINGS[condition];
  return (
    <p class="card-warning">
      <b>{label}. </b>
      {text}
      {isSuggestion(mark) ? (
        "."
      ) : (
        <>
          : <Excerpt as="q" text={mark.source} />
        </>
      )}
    </p>
  );
}

interface BylineProps {
  by: string;
  authorKind: AuthorKind;
  at: string;
  unsent?: boolean;
  children?: ComponentChildren;
}

function Byline({ by, authorKind, at, unsent, children }: BylineProps) {
  return (
    <div class="card-head">
      <Avatar name={by} kind={authorKind} />
      <div class="card-who">
        <NameTag name={by} kind={authorKind} />
        {at && unsent && <span class="card-unsent">Not sent yet</span>}
        {at && !unsent && <time title={new Date(at).toLocaleString()}>{when(at)}</time>}
      </div>
      {children}
    </div>
  );
}

function Words({ text }: { text?: string }) {
  return text ? (
    <p class="card-text" dir="auto">
      {text}
    </p>
  ) : null;
}

interface ThreadProps {
  mark: Mark;
  parts?: Mark[];
  condition: Condition;
  /** The buttons that settle it. */
  children: ComponentChildren;
}

export function Thread({ mark, parts = [mark], condition, children }: ThreadProps) {
  const { id, by, authorKind, createdAt, unsent } = mark;
  const reasons = [...new Set(parts.flatMap(({ text }) => text || []))];
  const replies = parts.flatMap((part) => part.replies ?? []);
  if (parts.length > 1) replies.sort((a, b) => a.at.localeCompare(b.at));
  return (
    <div>
      <Byline
        by={by}
        authorKind={authorKind}
        at={id === COMPOSING ? "" : createdAt}
        unsent={unsent}
      >
        {children}
      </Byline>
      {mark.resolved && <p class="card-note">Resolved</p>}
      {isSuggestion(mark) ? (
        <Changes parts={parts} />
      ) : (
        !mark.anchor && <p class="card-note">On the whole document</p>
      )}
      <Words text={reasons.join("\n")} />
      {condition !== "sound" && <Warning mark={mark} condition={condition} />}
      {replies.map((reply) => (
        <div class="card-reply">
          <Byline {...reply} />
          <Words text={reply.text} />
        </div>
      ))}
    </div>
  );
}
