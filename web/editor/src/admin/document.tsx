// One document, space or account: its facts, and what the operator can do to it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { UNTITLED } from "../lib/visits";
import { Button } from "../ui/button";
import { Readout } from "../ui/form";
import { accountFacts, accountOperations } from "./accounts";
import { accountOf, addressOf, type Head, type Link, type Operation, type Shown } from "./overview";

const OPERATIONS: Operation[] = [
  {
    path: "sessions/reset",
    label: "Reset sessions",
    question: "End every session? Links stay good, and editors reconnect with their unsaved edits.",
    done: "Every session has ended.",
  },
  {
    path: "pause",
    label: "Pause",
    question: "Pause this document? Nobody can write until it is resumed.",
    done: "It is paused.",
    offered: (state) => state === "ACTIVE",
  },
  {
    path: "resume",
    label: "Resume",
    question: "Resume this document? Its links will work again.",
    done: "It is open again.",
    offered: (state) => state !== "ACTIVE",
  },
  {
    path: "owner-link",
    label: "New owner link",
    question: "Make another owner link? Whoever has it controls the document. This is audited.",
    done: "Copy the link now: it is shown only once. If an old one was lost, revoke it under Links.",
  },
  {
    path: "delete",
    label: "Delete",
    question: "Delete this document? Its text, comments and versions are erased for good.",
    done: "It is deleted.",
  },
];

const SPACE_OPERATIONS: Operation[] = [
  {
    path: "owner-link",
    label: "New owner link",
    question: "Make another owner link? Whoever has it controls the whole space. This is audited.",
    done: "Copy the link now: it is shown only once. If an old one was lost, revoke it under Links.",
  },
  {
    path: "delete",
    label: "Delete",
    question: "Delete this space? All its documents and files are erased for good.",
    done: "It is deleted.",
  },
];

export const revoking = ({ id }: Link, ofSpace: boolean): Operation => ({
  path: `links/${encodeURIComponent(id)}/revoke`,
  label: "Revoke",
  question: ofSpace
    ? "Revoke this link for good, and every link that it made? Whoever uses them is put out."
    : "Revoke this link for good? Whoever uses it is put out.",
  done: "The link is revoked.",
  keepsOwnerLink: true,
});

export interface Outcome {
  text: string;
  ownerLink?: string;
}

interface DocumentProps {
  shown: Shown;
  outcome: Outcome | undefined;
  /** Left out while another document is loading in its place. */
  onChoose?: (operation: Operation, subject: string) => void;
}

function factsOf({ shareState, isSpace, accessEpoch, revision, run }: Head): string[] {
  const own = isSpace
    ? ["a space"]
    : [`epoch ${accessEpoch}`, `revision ${revision}`, `run ${run}`];
  return [shareState.toLowerCase(), ...own];
}

function subjectOf(shown: Shown): { title: string; facts: string[]; operations: Operation[] } {
  const account = accountOf(shown);
  if (account) {
    const operations = accountOperations(account);
    return { title: account.name, facts: accountFacts(account), operations };
  }
  const head = shown.documents?.[0];
  if (!head) {
    return { title: shown.storeFault ? shown.slug : "No such document", facts: [], operations: [] };
  }
  const operations = (head.isSpace ? SPACE_OPERATIONS : OPERATIONS).filter(
    ({ offered }) => head.shareState !== "DELETED" && (offered?.(head.shareState) ?? true),
  );
  return { title: head.title || UNTITLED, facts: factsOf(head), operations };
}

export function DocumentHead({ shown, outcome, onChoose }: DocumentProps) {
  const { slug } = shown;
  const { title, facts, operations } = subjectOf(shown);
  const account = accountOf(shown);
  const made = account ? (account.kind === "agent" ? "token" : "invitation") : "owner link";

  const status = useRef<HTMLParagraphElement>(null);
  const ownerLink = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    ownerLink.current?.select();
    if (outcome) status.current?.scrollIntoView({ block: "nearest" });
  }, [outcome]);

  // The link that led here has gone, and the focus with it.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, [slug]);

  return (
    <section>
      <a href={addressOf("")}>← All documents</a>
      <h2 id="title" ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p id="facts" class="muted">
        {[slug, ...facts].join(" · ")}
      </p>
      {operations.length > 0 && onChoose && (
        <div class="row">
          {operations.map((operation) => (
            <Button key={operation.label} onClick={() => onChoose(operation, title)}>
              {operation.label}
            </Button>
          ))}
        </div>
      )}
      <p id="outcome" role="status" ref={status}>
        {outcome?.text}
      </p>
      {outcome?.ownerLink && (
        <Readout ref={ownerLink} label={`The new ${made}`} value={outcome.ownerLink} />
      )}
    </section>
  );
}
