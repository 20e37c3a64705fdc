// The review as a whole: how much is open, settling in bulk, and telling the agents.

import { h, setText } from "../lib/dom";
import { clip, count } from "../lib/format";
import { COMPOSING, isSuggestion, type Mark } from "../lib/marks";
import { displayName } from "../lib/people";
import { type Placed, placedMarks, setShowResolved, showResolved } from "../review/placement";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { ask } from "../ui/dialog";
import { icon } from "../ui/icons";
import { type Item, menu } from "../ui/menu";

export function tally({ surface }: Page, steps: HTMLButtonElement[]): HTMLElement {
  const label = h("span", { class: "tally" });
  const short = h("span", { class: "tally is-short" });
  const draw = () => {
    const placed = surface.view.state.field(placedMarks);
    const open = placed.filter(({ mark }) => !mark.resolved && mark.id !== COMPOSING);
    const suggestions = open.filter(({ mark }) => isSuggestion(mark)).length;
    const comments = open.length - suggestions;
    const parts = [
      suggestions && count(suggestions, "suggestion"),
      comments && count(comments, "comment"),
    ];
    setText(label, parts.filter(Boolean).join(", "));
    setText(short, open.length > 0 ? `${open.length} open` : "");
    for (const step of steps) step.hidden = placed.length === 0;
  };
  surface.updated.on(draw);
  draw();
  return h("div", { class: "group" }, label, short, ...steps);
}

function announcement(page: Page, type: string, title: string, text: string, done: string): Item {
  const action = async (note: string, attempt: Attempt) => {
    const body = { type, by: page.connection.name, text: note.trim() || undefined };
    await everythingSaved(page, attempt.signal);
    await attempt.send(page.api, "POST", "ops", body, done);
    if (!attempt.signal.aborted) page.toast(done);
  };
  const input = { label: "Note (optional)" };
  const run = () => ask({ title, text, confirm: "Send", doing: "Sending", input, action });
  return { label: title, run };
}

function bulkItems(page: Page, suggestions: Placed[], whose: string): Item[] {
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
    page.toast(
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
  return [
    { label: `Accept all${whose} (${suggestions.length})`, run: accept },
    { label: `Reject all${whose} (${suggestions.length})`, run: reject },
  ];
}

function bulkGroups(page: Page): Item[][] {
  const { view, actions } = page.surface;
  const suggestions = view.state
    .field(placedMarks)
    .filter(({ mark }) => isSuggestion(mark) && !mark.unsent);
  if (!actions.canEdit || suggestions.length === 0) return [];
  const byAuthor = new Map<string, Placed[]>();
  for (const placed of suggestions) {
    const { by, authorKind } = placed.mark;
    const whose = ` by ${displayName(by)}${authorKind === "agent" ? ", agent" : ""}`;
    byAuthor.set(whose, byAuthor.get(whose) ?? []);
    byAuthor.get(whose)?.push(placed);
  }
  const groups = byAuthor.size > 1 ? [...byAuthor] : [];
  return [
    bulkItems(page, suggestions, ""),
    ...groups.map(([whose, own]) => bulkItems(page, own, whose)),
  ];
}

export function reviewMenu(page: Page): HTMLElement {
  const { view, actions } = page.surface;
  page.connection.messages.on(({ events = [] }) => {
    for (const { type, actor, data } of events) {
      const did = {
        "review.requested": "asks for a review",
        "review.finished": "finished reviewing",
      }[type];
      if (!did || actor === page.connection.name) continue;
      page.toast(`${displayName(actor)} ${did}${data.text ? `: ${clip(data.text, 200)}` : "."}`);
    }
  });
  const request = announcement(
    page,
    "review.request",
    "Ask for review",
    "Agents waiting on this document, and the people in it, are told that it is ready to read.",
    "Review requested.",
  );
  const finish = announcement(
    page,
    "review.finish",
    "Finish review",
    "Agents waiting on this document are told that you are done, so they can act on your comments.",
    "Review finished.",
  );
  return menu(
    h("button", { type: "button", class: "button quiet" }, "Review", icon("down")),
    () => {
      const shown = view.state.field(showResolved);
      const toggle = () => view.dispatch({ effects: setShowResolved.of(!shown) });
      return [
        actions.canComment ? [request, finish] : [],
        [
          actions.canComment && {
            label: "Comment on the whole document",
            run: () => actions.comment(true),
          },
          { label: "Show resolved comments", checked: shown, run: toggle },
        ],
        ...bulkGroups(page),
      ];
    },
  );
}
