// The review as a whole: how much is open, settling in bulk, and telling the agents.

import { useRef, useState } from "preact/hooks";
import { clip, count, keyLabel } from "../lib/format";
import { COMPOSING, isChange, isSuggestion, type Mark } from "../lib/marks";
import { displayName } from "../lib/people";
import type { Verdict } from "../net/feed";
import { oneEach } from "../review/groups";
import { type Placed, placedMarks, setShowResolved, showResolved } from "../review/placement";
import { News } from "../review/spoken";
import { changeViews } from "../review/tracking";
import { everythingSaved, type Page } from "../surface/page";
import { Action, type Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Field, Select } from "../ui/form";
import { useListener, useSignals } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { withPart } from "../ui/lazy";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { toast } from "../ui/toast";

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
    await attempt.send(page.api, "POST", "ops", body, done);
    if (!attempt.signal.aborted) toast(done);
  };
  ask({
    title,
    text,
    confirm: "Send",
    doing: "Sending",
    input: { label: "Note (optional)" },
    more: type === "review.finish" && <VerdictField chosen={chosen} />,
    action,
  });
}

function Bulk({ page, suggestions, whose }: { page: Page; suggestions: Placed[]; whose: string }) {
  const { actions } = page.surface;
  const marksOf = (list: Placed[]) => list.map(({ mark }) => mark);
  // What "all" means is fixed as the menu opens. A suggestion reworded since then is left open.
  const { revision } = actions.store;
  const wording = ({ id, kind, source, content }: Mark) =>
    JSON.stringify([id, kind, source, content]);
  const all = count(suggestions.length, "suggestion");
  const rest = "The rest were outdated, overlapping, or changed or settled meanwhile.";
  const stillAcceptable = (among: Placed[]) => {
    const shown = new Set(marksOf(among).map(wording));
    const current = page.surface.view.state.field(placedMarks);
    return actions.acceptable(current.filter(({ mark }) => shown.has(wording(mark))));
  };
  const acceptNow = async (chosen: Placed[]) => {
    const accepted = await actions.settle("accept", marksOf(stillAcceptable(chosen)), revision);
    if (accepted === undefined) return;
    toast(
      accepted < suggestions.length
        ? `Accepted ${accepted} of ${all}. ${rest}`
        : `Accepted ${all}.`,
    );
  };
  const accept = () => {
    const chosen = stillAcceptable(suggestions);
    const left = suggestions.length - chosen.length;
    if (chosen.length === 0)
      return toast(
        "None can be accepted: they are outdated, or were changed or settled meanwhile.",
      );
    const why = `${left} ${left > 1 ? "stay" : "stays"} open, being outdated, overlapping or just changed. `;
    ask({
      title: `Accept ${left ? `${chosen.length} of ` : ""}${all}?`,
      text: `${left ? why : ""}The text changes for everyone. ${keyLabel("Mod-z")} takes it back.`,
      confirm: "Accept",
      action: () => void acceptNow(chosen),
    });
  };
  const reject = () =>
    ask({
      title: `Reject ${count(suggestions.length, "suggestion")}?`,
      text: "The text stays as it is. They can be reopened from the record.",
      confirm: "Reject",
      action: () => void actions.settle("reject", marksOf(suggestions)),
    });
  return (
    <MenuGroup>
      <MenuItem label={`Accept all${whose} (${suggestions.length})`} run={accept} />
      <MenuItem label={`Reject all${whose} (${suggestions.length})`} run={reject} />
    </MenuGroup>
  );
}

/** All the suggestions and then, if several have made them, each author's. */
function bulkGroups({ surface: { view, actions } }: Page): [whose: string, Placed[]][] {
  const suggestions = oneEach(view.state.field(placedMarks)).filter(
    ({ mark }) => isSuggestion(mark) && !mark.unsent,
  );
  if (!actions.canEdit || suggestions.length === 0) return [];
  const byAuthor = new Map<string, Placed[]>();
  for (const placed of suggestions) {
    const { by, authorKind } = placed.mark;
    const whose = ` by ${displayName(by)}${authorKind === "agent" ? ", agent" : ""}`;
    byAuthor.set(whose, byAuthor.get(whose) ?? []);
    byAuthor.get(whose)?.push(placed);
  }
  return [["", suggestions], ...(byAuthor.size > 1 ? byAuthor : [])];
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

function ReviewItems({ page, unread, read }: { page: Page; unread: number; read: () => void }) {
  const { view, actions } = page.surface;
  const shown = view.state.field(showResolved);
  const changes = view.state.field(placedMarks).filter(({ mark }) => isChange(mark));
  const ChangeItems = actions.canEdit && changes.length > 0 && changeViews()?.BulkItems;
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
          label="Show resolved comments"
          checked={shown}
          run={() => view.dispatch({ effects: setShowResolved.of(!shown) })}
        />
        <MenuItem
          label={unread ? `Review record (${unread} new)` : "Review record"}
          run={() => {
            read();
            withPart(
              () => import("../dialogs/record"),
              ({ openRecord }) => openRecord(page),
            );
          }}
        />
        {actions.canEdit && <TrackingItem page={page} />}
      </MenuGroup>
      {ChangeItems && <ChangeItems actions={actions} changes={changes} />}
      {bulkGroups(page).map(([whose, suggestions]) => (
        <Bulk key={whose} page={page} suggestions={suggestions} whose={whose} />
      ))}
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
      <ReviewItems page={page} unread={unread} read={() => setUnread(0)} />
    </Menu>
  );
}
