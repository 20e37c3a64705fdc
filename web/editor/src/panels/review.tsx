// The review as a whole: how much is open, its menu, and telling the agents.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { noteVerdict } from "../lib/ending";
import { clip, count } from "../lib/format";
import { COMPOSING, isChange, isSuggestion } from "../lib/marks";
import { displayName } from "../lib/people";
import { noteSigned } from "../lib/signed";
import type { Verdict } from "../net/feed";
import { oneEach } from "../review/groups";
import {
  placedMarks,
  reviewFilter,
  setFilter,
  setShowResolved,
  showResolved,
} from "../review/placement";
import { News } from "../review/spoken";
import { everythingSaved, type Page } from "../surface/page";
import { Action, type Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Field, Select } from "../ui/form";
import { useListener, useSignals } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { toast } from "../ui/toast";
import { isAway, later, withLater } from "./opening";

const ANNOUNCEMENTS = [
  {
    type: "review.request",
    title: "Ask for review",
    text: "Agents waiting on this document, and the people in it, are told that it is ready to read.",
    done: "Review requested.",
  },
  {
    type: "review.finish",
    title: "Finish review",
    text: "Agents waiting on this document are told that you are done, so they can act on your comments.",
    done: "Review finished.",
  },
];

const HEARD: Record<string, string> = {
  "review.requested": "asks for a review",
  "review.finished": "finished reviewing",
  "comment.replied": "replied to a settled thread",
  approve: "approved the document",
  changes: "asks for changes",
};

export function Tally({ page: { surface } }: { page: Page }) {
  const { suggestions, changes, comments } = useSignals([surface.updated], () => {
    const placed = oneEach(surface.view.state.field(placedMarks));
    const open = placed.filter(({ mark }) => !mark.resolved && mark.id !== COMPOSING);
    const suggestions = open.filter(({ mark }) => isSuggestion(mark)).length;
    const changes = open.filter(({ mark }) => isChange(mark)).length;
    return { suggestions, changes, comments: open.length - suggestions - changes };
  });
  const parts = [
    suggestions && count(suggestions, "suggestion"),
    changes && count(changes, "change"),
    comments && count(comments, "comment"),
  ];
  const open = suggestions + changes + comments;
  return (
    <>
      <span class="tally">{parts.filter(Boolean).join(", ")}</span>
      <span class="tally is-short">{open > 0 && `${open} open`}</span>
    </>
  );
}

/** The bar is fetched before a filter is set, so that there is never one that does not show. */
export function Filtering({ page }: { page: Page }) {
  const { view, updated } = page.surface;
  const isOpen = useSignals([updated], () => view.state.field(reviewFilter) !== null);
  return isOpen && later ? <later.FilterBar page={page} /> : null;
}

function VerdictField({ chosen }: { chosen: (verdict: Verdict | "") => void }) {
  const [verdict, setVerdict] = useState<Verdict | "">("");
  return (
    <Field label="Verdict">
      <Select<Verdict | "">
        label="Verdict"
        choices={[
          ["", "None"],
          ["approve", "Approve"],
          ["changes", "Ask for changes"],
        ]}
        value={verdict}
        onValue={(value) => {
          setVerdict(value);
          chosen(value);
        }}
      />
    </Field>
  );
}

function askToSend(page: Page, { type, title, text, done }: (typeof ANNOUNCEMENTS)[number]): void {
  let verdict: Verdict | undefined;
  const chosen = (value: Verdict | "") => {
    verdict = value || undefined;
  };
  const action = async (note: string, attempt: Attempt) => {
    const body = { type, by: page.connection.name, text: note.trim() || undefined, verdict };
    await everythingSaved(page, attempt.signal);
    const reply = await attempt.send<{ eventId: number }>(page.api, "POST", "ops", body, done);
    noteSigned(page.api, body.by, { reviewIds: [reply.eventId] });
    if (verdict) noteVerdict();
    if (!attempt.signal.aborted) toast(done);
  };
  // On a narrow screen a closed card hides what was begun in it.
  const begun = [...page.connection.drafts.all().values()].flatMap(({ text }) =>
    text.trim() ? `“${clip(text, 60)}”` : [],
  );
  ask({
    title,
    text,
    confirm: "Send",
    doing: "Sending",
    input: { label: "Note (optional)", mentions: true },
    more: (
      <>
        {type === "review.finish" && <VerdictField chosen={chosen} />}
        {begun.length > 0 && (
          <p class="card-warning">
            You have not posted {begun.join(", ")}. Nobody else can read that yet.
          </p>
        )}
      </>
    ),
    action,
  });
}

function TrackingItem({ page: { api, surface } }: { page: Page }) {
  const { store, failed } = surface.actions;
  const enabled = !store.tracking;
  const done = `Edits by agents and saves of the file are ${enabled ? "now" : "no longer"} tracked.`;
  const work = async (attempt: Attempt) => {
    await attempt.send(api, "PUT", "tracking", { enabled }, done);
    if (!attempt.signal.aborted) toast(done);
  };
  const run = () =>
    new Action((error) => failed.emit(error)).run({ doing: "Setting tracking", work });
  return <MenuItem label="Track changes" checked={!enabled} run={run} />;
}

function ReviewItems({ page, unread }: { page: Page; unread: number }) {
  const { view, actions } = page.surface;
  const shown = view.state.field(showResolved);
  const [part, setPart] = useState(later);
  useLayoutEffect(() => {
    if (!part && !isAway(page) && actions.canEdit && view.state.field(placedMarks).length > 0)
      withLater(page, setPart);
  }, []);
  const hasFilter = view.state.field(reviewFilter) !== null;
  return (
    <>
      {actions.canComment && (
        <MenuGroup>
          {ANNOUNCEMENTS.map((each) => (
            <MenuItem key={each.type} label={each.title} run={() => askToSend(page, each)} />
          ))}
        </MenuGroup>
      )}
      <MenuGroup>
        {actions.canComment && (
          <MenuItem label="Comment on the whole document" run={() => actions.comment(true)} />
        )}
        <MenuItem
          label="Filter"
          checked={hasFilter}
          run={() =>
            withLater(page, () => view.dispatch({ effects: setFilter.of(hasFilter ? null : {}) }))
          }
        />
        <MenuItem
          label="Show resolved comments"
          checked={shown}
          run={() => view.dispatch({ effects: setShowResolved.of(!shown) })}
        />
        <MenuItem
          label={unread ? `Review record (${unread} new)` : "Review record"}
          run={() => page.surface.showRecord?.()}
        />
        {actions.canEdit && <TrackingItem page={page} />}
      </MenuGroup>
      {part && <part.BulkItems page={page} />}
    </>
  );
}

/** An agent's many marks come one after another, and are told as one. */
const GATHER_MS = 2000;

function useNews({ connection }: Page): void {
  const [news] = useState(() => new News(() => connection.name));
  const timer = useRef<number>(undefined);
  useListener([connection.messages], (message) => {
    if (!news.hear(message)) return;
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      announce(news.tell());
    }, GATHER_MS);
  });
}

export function ReviewMenu({ page }: { page: Page }) {
  useNews(page);
  // What others have put on record since it was last opened. No card shows that.
  const [unread, setUnread] = useState(0);
  page.surface.showRecord = () => {
    setUnread(0);
    withLater(page, ({ openRecord }) => openRecord(page));
  };
  useListener([page.connection.messages], ({ events = [] }) => {
    for (const { type, actor, data } of events) {
      const did = HEARD[data.verdict ?? type];
      const mark = data.markId && page.surface.actions.store.marks.get(data.markId);
      if (!did || actor === page.connection.name || (mark && !mark.resolved)) continue;
      if (!document.querySelector("dialog.record")) setUnread((before) => before + 1);
      toast(`${displayName(actor)} ${did}${data.text ? `: ${clip(data.text, 200)}` : "."}`);
    }
  });
  const opener = (
    <Button kind="quiet">
      Review
      {unread > 0 && <span class="news-dot" />}
      <Icon name="down" />
    </Button>
  );
  return (
    <Menu opener={opener}>
      <ReviewItems page={page} unread={unread} />
    </Menu>
  );
}
