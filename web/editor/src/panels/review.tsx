// The review as a whole: how much is open, settling in bulk, and telling the agents.

import { useRef, useState } from "preact/hooks";
import { clip, count } from "../lib/format";
import { COMPOSING, isSuggestion, type Mark } from "../lib/marks";
import { displayName } from "../lib/people";
import { oneEach } from "../review/groups";
import { type Placed, placedMarks, setShowResolved, showResolved } from "../review/placement";
import { News } from "../review/spoken";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { useListener, useSignals } from "../ui/hooks";
import { Icon } from "../ui/icon";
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
};

export function Tally({ page: { surface } }: { page: Page }) {
  const { suggestions, comments } = useSignals([surface.updated], () => {
    const placed = oneEach(surface.view.state.field(placedMarks));
    const open = placed.filter(({ mark }) => !mark.resolved && mark.id !== COMPOSING);
    const suggestions = open.filter(({ mark }) => isSuggestion(mark)).length;
    return { suggestions, comments: open.length - suggestions };
  });
  const parts = [
    suggestions && count(suggestions, "suggestion"),
    comments && count(comments, "comment"),
  ];
  const open = suggestions + comments;
  return (
    <>
      <span class="tally">{parts.filter(Boolean).join(", ")}</span>
      <span class="tally is-short">{open > 0 && `${open} open`}</span>
    </>
  );
}

function askToSend(page: Page, { type, title, text, done }: (typeof ANNOUNCEMENTS)[number]): void {
  const action = async (note: string, attempt: Attempt) => {
    const body = { type, by: page.connection.name, text: note.trim() || undefined };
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
  const accept = async () => {
    const shown = new Set(marksOf(suggestions).map(wording));
    const current = page.surface.view.state.field(placedMarks);
    const chosen = actions.acceptable(current.filter(({ mark }) => shown.has(wording(mark))));
    const accepted = await actions.settle("accept", marksOf(chosen), revision);
    if (accepted === undefined || accepted === suggestions.length) return;
    toast(
      `Accepted ${accepted} of ${count(suggestions.length, "suggestion")}. ` +
        "The rest were outdated, overlapping, or changed or settled meanwhile.",
    );
  };
  const reject = () =>
    ask({
      title: `Reject ${count(suggestions.length, "suggestion")}?`,
      text: "The text stays as it is. Rejected suggestions cannot be brought back.",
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

function ReviewItems({ page }: { page: Page }) {
  const { view, actions } = page.surface;
  const shown = view.state.field(showResolved);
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
      </MenuGroup>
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
  useListener([page.connection.messages], ({ events = [] }) => {
    for (const { type, actor, data } of events) {
      const did = HEARD[type];
      if (!did || actor === page.connection.name) continue;
      toast(`${displayName(actor)} ${did}${data.text ? `: ${clip(data.text, 200)}` : "."}`);
    }
  });
  const opener = (
    <Button kind="quiet">
      Review
      <Icon name="down" />
    </Button>
  );
  return (
    <Menu opener={opener}>
      <ReviewItems page={page} />
    </Menu>
  );
}
