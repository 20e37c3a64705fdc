// The record: reviews with their verdicts, and all that was settled. It is fetched when first used.
import { useRef, useState } from "preact/hooks";
import { Byline, Thread, Words } from "../cards/thread";
import { type Api, type AuthorKind, Refusal } from "../lib/api";
import { clip } from "../lib/format";
import { type Change, cardOf, isChange, type Mark, markOf } from "../lib/marks";
import { noteSigned } from "../lib/signed";
import type { Verdict } from "../net/feed";
import type { Decision } from "../review/decisions";
import { nameOf } from "../review/spoken";
import type { Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { ActionButton, Form, Submit, Unread } from "../ui/form";
import { useListener, useSignals } from "../ui/hooks";
import { useRead } from "../ui/requests";

const PAGE = 30;
const GATHER_MS = 200;

interface Review {
  id: number;
  by: string;
  authorKind: AuthorKind | null;
  verdict?: Verdict | null;
  text: string;
  createdAt: string;
}

type Settled = Mark & { quote: string; line: number | null; outdated: boolean; placeLost?: true };

interface Listing {
  marks: Settled[];
  revision: number;
  hasMore: boolean;
}

const VERDICTS = { approve: "Approved", changes: "Asked for changes" };

const LISTS = {
  marks: {
    heading: "Settled comments and suggestions",
    events: /^(comment\.|suggestion\.(accepted|rejected|reopened))/,
  },
  changes: { heading: "Settled changes", events: /^(comment|change)\./ },
};

type List = keyof typeof LISTS;

async function readSettled(api: Api, list: List, pages: number): Promise<Listing> {
  const marks = new Map<string, Settled>();
  let [after, revision] = ["", 0];
  for (let page = 0; page < pages && (page === 0 || after); page += 1) {
    const reply = await api.get<{
      marks?: Record<string, Settled>;
      changes?: Change<Settled>[];
      next: string | null;
      revision: number;
    }>(`${list}?status=settled&limit=${PAGE}${after && `&after=${after}`}`);
    for (const mark of Object.values(reply.marks ?? {})) marks.set(mark.id, mark);
    for (const change of reply.changes ?? []) marks.set(change.id, markOf(change));
    after = reply.next ?? "";
    revision ||= reply.revision;
  }
  return { marks: [...marks.values()], revision, hasMore: after !== "" };
}

async function readReviews(api: Api, pages: number) {
  type Reply = { reviews: Review[]; requests: Review[]; next: number | null };
  const all = await api.get<Reply>("reviews?limit=5");
  for (let page = 1; page < pages && all.next; page += 1) {
    const { reviews, next } = await api.get<Reply>(`reviews?limit=${PAGE}&before=${all.next}`);
    Object.assign(all, { reviews: [...reviews, ...all.reviews], next });
  }
  return all;
}

/** Loads again after events of these kinds. A burst of them is one load. */
function useReload({ connection }: Page, kinds: RegExp, reload: () => void): void {
  const timer = useRef<number>(undefined);
  useListener([connection.messages], ({ events }) => {
    // With none listed, the page has been away, and cannot tell what has happened.
    const matters = ({ type }: { type: string }) => kinds.test(type) || type === "author.renamed";
    if (events?.length && !events.some(matters)) return;
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      reload();
    }, GATHER_MS);
  });
}

function ReviewRow({ review }: { review: Review }) {
  const { by, authorKind, verdict, text, createdAt } = review;
  const plain = verdict === undefined ? "Asks for a review" : "Finished reviewing";
  return (
    <article>
      <Byline by={by} authorKind={authorKind ?? "human"} at={createdAt}>
        <b class={verdict ? `is-${verdict}` : undefined}>{verdict ? VERDICTS[verdict] : plain}</b>
      </Byline>
      <Words text={text} />
    </article>
  );
}

function Reviews({ page }: { page: Page }) {
  const [pages, setPages] = useState(1);
  const { data, busy, problem, reload } = useRead(() => readReviews(page.api, pages), [pages]);
  useReload(page, /^review\./, reload);
  const rows = data && [...data.reviews, ...data.requests].reverse();
  return (
    <section class="stack" aria-busy={busy}>
      <h3>Reviews</h3>
      <Unread problem={problem} />
      {rows?.length === 0 && <p class="hint">Nobody has asked for a review or finished one.</p>}
      {rows?.map((review) => (
        <ReviewRow key={review.id} review={review} />
      ))}
      {data?.next && <Button onClick={() => setPages(pages + 1)}>Show earlier reviews</Button>}
    </section>
  );
}

/** The reply goes through the queue, as a card's does, and its draft is kept likewise. */
function ReplyBox({ page, id }: { page: Page; id: string }) {
  const { store, rewritten } = page.surface.actions;
  const [text, setText] = useState(() => store.jotted(id));
  const show = () => {
    setText(store.jotted(id));
    rewritten.emit(id);
  };
  const post = () => {
    store.post(id);
    show();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.altKey || event.isComposing) return;
    event.preventDefault();
    post();
  };
  return (
    <Form class="card-form" onSubmit={post}>
      <textarea
        rows={1}
        dir="auto"
        aria-label="Reply"
        placeholder="Reply…"
        value={text}
        onInput={({ currentTarget: { value } }) => {
          store.jot(id, value);
          show();
        }}
        onKeyDown={onKeyDown}
      />
      <div class="row end" hidden={!text}>
        <Submit>Reply</Submit>
      </div>
    </Form>
  );
}

const DECIDED: Partial<Record<string, Decision>> = {
  accepted: "accept",
  rejected: "reject",
  kept: "keep",
  reverted: "revert",
};

/** Only its own link withdraws a suggestion. From any other that is a reject. */
const decisionOn = (
  { withdrawn, link, status = "pending" }: Mark,
  { connection }: Page,
): Decision =>
  withdrawn && link === connection.visit?.link ? "withdraw" : (DECIDED[status] ?? "resolve");

interface RowProps {
  page: Page;
  /** Several for a suggestion that has them. */
  parts: [Settled, ...Settled[]];
  revision: number;
  /** It has been reopened or deleted, and stays for the reply that is begun in it. */
  hasLeft: boolean;
}

function SettledRow({ page, parts, revision, hasLeft }: RowProps) {
  const [mark, ...others] = parts;
  const { actions } = page.surface;
  const unsent = useSignals([page.outbox.changed], () =>
    page.outbox.waiting.flatMap(({ markId, by, at, intent }) =>
      markId === mark.id && intent.type === "comment.reply"
        ? { by, at, text: intent.text, authorKind: "human" as const, unsent: true }
        : [],
    ),
  );
  const isStuck =
    (mark.status === "accepted" || isChange(mark)) && parts.some(({ outdated }) => outdated);
  const isComment = mark.kind === "comment";
  const mayReopen = !hasLeft && (isComment ? actions.canComment : actions.canEdit);
  const row = useRef<HTMLElement>(null);
  const reopen = async (attempt: Attempt) => {
    const list = row.current?.closest<HTMLElement>(".dialog-body");
    const op = isChange(mark)
      ? { type: "change.reopen", changeId: mark.id }
      : isComment
        ? { type: "comment.unresolve", markId: mark.id, unlessResolvedAfter: revision }
        : { type: "suggestion.reopen", markId: mark.id };
    const body = { ...op, by: page.connection.name, baseRevision: revision };
    const sent = attempt.send<{ revision: number }>(
      page.api,
      "POST",
      "ops",
      body,
      "It was reopened.",
    );
    const reply = await sent.catch((error) => {
      const hasChanged =
        error instanceof Refusal && /OUTDATED|STALE_BASE|NOT_FOUND/.test(error.code);
      throw hasChanged
        ? new Error("It or its words have changed since, so it was not reopened.")
        : error;
    });
    noteSigned(page.api, body.by, { revisions: [reply.revision] });
    const outcome = Promise.resolve({ marks: [mark], revision: reply.revision });
    actions.decisions.note(isComment ? "unresolve" : "reopen", outcome, decisionOn(mark, page));
    announce("It was reopened.");
    // The button goes, and the focus must not go with it.
    if (document.activeElement?.matches("body, [aria-busy]")) list?.focus({ preventScroll: true });
  };
  const shown = { ...mark, replies: [...(mark.replies ?? []), ...unsent] };
  return (
    <article ref={row} aria-label={nameOf(mark)}>
      {mark.line && (
        <p class="card-note record-place">
          {mark.placeLost ? isComment || "Its place is no longer known" : `Line ${mark.line}`}
          {isComment && (
            <>
              {mark.placeLost ? "Was on " : ", on "}
              <q dir="auto">{clip(mark.source, 140)}</q>
            </>
          )}
          {isStuck &&
            mark.status !== "ended" &&
            ". The text has changed there, so this cannot be taken back."}
        </p>
      )}
      <Thread
        mark={shown}
        parts={[shown, ...others]}
        condition="sound"
        actions={hasLeft ? undefined : actions}
      >
        {mayReopen && !isStuck && (
          <ActionButton doing="Reopening" work={reopen}>
            Reopen
          </ActionButton>
        )}
      </Thread>
      {hasLeft && <p class="card-warning">This has been reopened or deleted.</p>}
      {actions.canComment && <ReplyBox page={page} id={mark.id} />}
    </article>
  );
}

/** Rows stay where they were first shown, so that none moves from under a person who writes in it. */
function inShownOrder(shown: Settled[], listed: Settled[], stays: (id: string) => boolean) {
  const known = new Set(shown.map(({ id }) => id));
  const now = new Map(listed.map((mark) => [mark.id, mark]));
  const lastKnown = listed.findLastIndex(({ id }) => known.has(id));
  const fresh = (marks: Settled[]) => marks.filter(({ id }) => !known.has(id));
  return [
    ...fresh(listed.slice(0, lastKnown + 1)),
    ...shown.flatMap((mark) => now.get(mark.id) ?? (stays(mark.id) ? mark : [])),
    ...fresh(listed.slice(lastKnown + 1)),
  ];
}

function byCard(marks: Settled[]): RowProps["parts"][] {
  const cards = new Map<string, RowProps["parts"]>();
  for (const mark of marks)
    if (!cards.get(cardOf(mark))?.push(mark)) cards.set(cardOf(mark), [mark]);
  return [...cards.values()].map((parts) => parts.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
}

function SettledMarks({ page, list }: { page: Page; list: List }) {
  const [pages, setPages] = useState(1);
  const { data, busy, problem, reload } = useRead(
    () => readSettled(page.api, list, pages),
    [pages],
  );
  useReload(page, LISTS[list].events, reload);
  const rows = useRef<Settled[]>([]);
  const isBegun = (id: string) => page.surface.actions.store.jotted(id) !== "";
  rows.current = inShownOrder(rows.current, data?.marks ?? [], isBegun);
  if (list === "changes" && rows.current.length === 0 && !problem) return null;
  return (
    <section class="stack" aria-busy={busy}>
      <h3>{LISTS[list].heading}</h3>
      <Unread problem={problem} />
      {data && rows.current.length === 0 && <p class="hint">None has been settled.</p>}
      {data &&
        byCard(rows.current).map((parts) => (
          <SettledRow
            key={cardOf(parts[0])}
            page={page}
            parts={parts}
            revision={data.revision}
            hasLeft={!data.marks.includes(parts[0])}
          />
        ))}
      {data?.hasMore && <Button onClick={() => setPages(pages + 1)}>Show older</Button>}
    </section>
  );
}

export function openRecord(page: Page): void {
  openDialog({ title: "Review record", class: "record", textOnly: true }, () => (
    <>
      <Reviews page={page} />
      <SettledMarks page={page} list="marks" />
      <SettledMarks page={page} list="changes" />
    </>
  ));
}
