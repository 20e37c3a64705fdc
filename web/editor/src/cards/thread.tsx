// What a card says: who made the mark, what it would change, and the replies.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { AuthorKind } from "../lib/api";
import { clip, count, when } from "../lib/format";
import { COMPOSING, changeOf, isChange, type Mark, type Reply } from "../lib/marks";
import { displayName } from "../lib/people";
import type { Actions } from "../review/actions";
import type { Condition } from "../review/placement";
import { Avatar, NameTag } from "../ui/person";
import { Tools } from "./tools";

const EXCERPT_LENGTH = 140;

interface ExcerptProps {
  as: "del" | "ins" | "q";
  text: string;
  /** For words that the document does not show, so that the card is the only place to read them. */
  whole?: boolean;
}

function Excerpt({ as: Tag, text, whole }: ExcerptProps) {
  const visible = text.trim() || text.replace(/\n/g, "¶").replace(/\s/g, "␣");
  return <Tag dir="auto">{whole ? visible : clip(visible, EXCERPT_LENGTH)}</Tag>;
}

function Change({ mark, whole }: { mark: Mark; whole: boolean }) {
  const { removed, added } = changeOf(mark);
  const verb = removed ? (added ? "Replace" : "Delete") : "Add";
  return (
    <p class={whole ? "card-change card-text" : "card-change"}>
      <b>{`${isChange(mark) ? verb.replace(/e?$/, "ed") : verb} `}</b>
      {removed && <Excerpt as="del" text={removed} whole={whole} />}
      {removed && added && " with "}
      {added && <Excerpt as="ins" text={added} whole={whole} />}
    </p>
  );
}

function Changes({ parts, whole }: { parts: Mark[]; whole: boolean }) {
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
        <Change key={part.id} mark={part} whole={whole} />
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
  const cause = mark.orphaned ? "The text around it is gone" : "Its words have been edited since";
  return (
    <p class="card-warning">
      <b>{label}. </b>
      {isChange(mark) ? `${cause}, so it cannot be reverted` : text}
      {mark.kind !== "comment" ? (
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
  handle?: string;
  at: string;
  unsent?: boolean;
  editedAt?: string;
  children?: ComponentChildren;
}

export function Byline({ by, authorKind, handle, at, unsent, editedAt, children }: BylineProps) {
  return (
    <div class="card-head">
      <Avatar name={by} kind={authorKind} />
      <div class="card-who">
        <NameTag name={by} kind={authorKind} />
        {handle && <span class="card-note">@{handle} · </span>}
        {at && unsent && <span class="card-unsent">Not sent yet</span>}
        {at && !unsent && <time title={new Date(at).toLocaleString()}>{when(at)}</time>}
        {editedAt && (
          <span class="card-note" title={new Date(editedAt).toLocaleString()}>
            {" "}
            · edited
          </span>
        )}
      </div>
      {children}
    </div>
  );
}

export function Words({ text }: { text?: string }) {
  return text ? (
    <p class="card-text" dir="auto">
      {text}
    </p>
  ) : null;
}

function Settled({ mark }: { mark: Mark }) {
  const { settledBy, settledByKind, settledAt, resolved, withdrawn, status } = mark;
  const verdict = resolved ? "resolved" : withdrawn ? "withdrawn" : (status ?? "");
  return (
    <p class="card-note">
      <b>{verdict.replace(/^./, (first) => first.toUpperCase())}</b>
      {settledBy && settledAt && (
        <>
          {" by "}
          <NameTag name={settledBy} kind={settledByKind ?? "human"} />
          {`, ${when(settledAt)}`}
        </>
      )}
    </p>
  );
}

/** As long as `coedit agent` gives its command, unless it is told otherwise. */
const WORKING_MS = 600_000;

/** An agent that is removed, or whose runner dies, cannot take its reply back. */
function Working({ at, text }: Reply) {
  const [overdue, setOverdue] = useState("");
  useLayoutEffect(() => {
    setTimeout(setOverdue, Math.max(0, Date.parse(at) + WORKING_MS - Date.now()), at);
  }, [at]);
  return overdue === at ? (
    <p class="card-status">May have stopped</p>
  ) : (
    <p class="card-status is-working" dir="auto">
      {text}
    </p>
  );
}

interface ThreadProps {
  mark: Mark;
  parts?: Mark[];
  condition: Condition;
  /** With these, what this person may edit or delete has its buttons. */
  actions?: Actions;
  /** The buttons that settle it. */
  children: ComponentChildren;
}

export function Thread({ mark, parts = [mark], condition, actions, children }: ThreadProps) {
  const { id, by, authorKind, createdAt, unsent } = mark;
  const reasons = [...new Set(parts.flatMap(({ text }) => text || []))];
  const replies = parts.flatMap((part) => part.replies ?? []);
  const holderOf = (reply: Reply) => parts.find((part) => part.replies?.includes(reply)) ?? mark;
  if (parts.length > 1) replies.sort((a, b) => a.at.localeCompare(b.at));
  return (
    <div>
      <Byline
        by={by}
        authorKind={authorKind}
        handle={mark.handle}
        at={id === COMPOSING ? "" : createdAt}
        unsent={unsent}
        editedAt={mark.editedAt}
      >
        {children}
      </Byline>
      {"settledAt" in mark && <Settled mark={mark} />}
      {!!mark.alsoBy?.length && (
        <p class="card-note">With edits by {mark.alsoBy.map(displayName).join(", ")}</p>
      )}
      {mark.kind !== "comment" ? (
        <Changes parts={parts} whole={condition !== "sound" || "settledAt" in mark} />
      ) : (
        !mark.anchor && <p class="card-note">On the whole document</p>
      )}
      <Words text={reasons.join("\n")} />
      {condition !== "sound" && <Warning mark={mark} condition={condition} />}
      {actions && <Tools actions={actions} mark={parts.find(({ text }) => text) ?? mark} />}
      {replies.map((reply) => (
        <div key={reply.id ?? reply.at} class="card-reply">
          <Byline {...reply} />
          {reply.status === "failed" && <p class="card-status is-failed">Could not finish</p>}
          {reply.status === "working" ? <Working {...reply} /> : <Words text={reply.text} />}
          {actions && <Tools actions={actions} mark={holderOf(reply)} reply={reply} />}
        </div>
      ))}
    </div>
  );
}
