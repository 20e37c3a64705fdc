// What a card says: who made the mark, what it would change, and the replies.
import type { ComponentChildren } from "preact";
import type { AuthorKind } from "../lib/api";
import { clip, when } from "../lib/format";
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
  condition: Condition;
  /** The buttons that settle it. */
  children: ComponentChildren;
}

export function Thread({ mark, condition, children }: ThreadProps) {
  const { id, by, authorKind, createdAt, unsent } = mark;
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
        <Change mark={mark} />
      ) : (
        !mark.anchor && <p class="card-note">On the whole document</p>
      )}
      <Words text={mark.text} />
      {condition !== "sound" && <Warning mark={mark} condition={condition} />}
      {mark.replies?.map((reply) => (
        <div class="card-reply">
          <Byline {...reply} />
          <Words text={reply.text} />
        </div>
      ))}
    </div>
  );
}
