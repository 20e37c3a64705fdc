// All that awaits review in the space, the way from one document to the next, and the verdict.
import { messageOf } from "../lib/api";
import { ENDED_MESSAGE, noteVerdict } from "../lib/ending";
import { count, keyLabel } from "../lib/format";
import { ownName } from "../lib/people";
import { noteSigned } from "../lib/signed";
import type { Verdict } from "../net/feed";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Unread } from "../ui/form";
import { Notice } from "../ui/notice";
import { useRead } from "../ui/requests";
import { atMark, DocumentLink, PathName } from "./anchors";
import { keep } from "./kept";
import { treeOrder } from "./rows";
import { stepThrough, useCurrentInView } from "./search";
import type { Space } from "./space";

export const NEXT_KEY = "Mod-Alt-n";

interface Awaiting {
  slug: string;
  path: string;
  comments: number;
  suggestions: number;
  changes: number;
  requested: unknown;
  request?: string;
  trashId?: string;
}

const readAwaiting = async ({ api }: Space) =>
  (await api.get<{ documents: Awaiting[] }>("review")).documents.sort(treeOrder);

/** The open document may have left the list by now, with its last mark settled. */
function nextOf({ slug, current }: Space, list: Awaiting[]): Awaiting | undefined {
  const at = list.findIndex((each) => each.slug === slug);
  if (at >= 0) return list[at + 1] ?? (at > 0 ? list[0] : undefined);
  return list.find((each) => current && treeOrder(each, current) > 0) ?? list[0];
}

/** The list stays in view on the next page. */
function review(space: Space, { slug }: Awaiting): Promise<void> {
  keep(space, "view", "Review");
  return space.open(slug, atMark());
}

export async function goToNext(space: Space): Promise<void> {
  try {
    const next = nextOf(space, await readAwaiting(space));
    if (next) await review(space, next);
    else new Notice().passing(`No ${space.slug ? "other " : ""}document awaits review.`);
  } catch (error) {
    new Notice().lasting(messageOf(error));
  }
}

const VERDICTS = {
  approve: { title: "Approve", done: "You approved." },
  changes: { title: "Ask for changes", done: "You asked for changes." },
};

/** It goes to the documents whose review was asked for, or else to all that are listed. */
function askForVerdict(space: Space, list: Awaiting[], verdict: Verdict): void {
  const asked = list.filter(({ requested }) => requested);
  const left = asked.length > 0 ? asked : [...list];
  const { title, done } = VERDICTS[verdict];
  const action = async (note: string, attempt: Attempt) => {
    await space.everythingSent(attempt.signal);
    const body = { type: "review.finish", by: ownName(), text: note.trim() || undefined, verdict };
    // After a failure, the next try goes on with those that are left.
    for (let next = left[0]; next; next = left[0]) {
      const api = space.apiOf(next.slug);
      const sent = `The verdict was given on ${next.path}, and on those before it.`;
      const { eventId } = await attempt.send<{ eventId: number }>(api, "POST", "ops", body, sent);
      noteSigned(api, body.by, { reviewIds: [eventId] });
      noteVerdict();
      left.shift();
    }
    new Notice().passing(done);
    await space.refresh();
  };
  const which = asked.length > 0 ? "under review" : "in the list";
  ask({
    title,
    text: `This is your verdict on the ${count(left.length, "document")} ${which}. Agents that wait for it are told, and can act on your comments.`,
    confirm: "Send",
    doing: "Sending the verdict",
    input: { label: "Note (optional)", mentions: true },
    action,
  });
}

function tallyOf({ comments, suggestions, changes, requested, trashId }: Awaiting): string {
  const parts = [
    trashId && "in the trash",
    suggestions && count(suggestions, "suggestion"),
    changes && count(changes, "change"),
    comments && count(comments, "comment"),
    requested && "review requested",
  ];
  return parts.filter(Boolean).join(", ");
}

export function AwaitingReview({ space }: { space: Space }) {
  const { data, problem } = useRead(() => readAwaiting(space), [space.entries]);
  const next = data && nextOf(space, data);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its links
    <div class="panel-list" onKeyDown={stepThrough} onClick={() => keep(space, "view", "Review")}>
      {problem !== ENDED_MESSAGE && <Unread problem={problem} />}
      {data?.length === 0 && <p class="hint">Nothing awaits review.</p>}
      {data && data.length > 0 && space.problem !== ENDED_MESSAGE && (
        <div class="row wraps verdicts">
          {next && (
            <Button kind="primary" title={keyLabel(NEXT_KEY)} onClick={() => review(space, next)}>
              {space.slug ? "Next document" : "Start reviewing"}
            </Button>
          )}
          {space.role !== "viewer" &&
            (["approve", "changes"] as const).map((verdict) => (
              <Button key={verdict} onClick={() => askForVerdict(space, data, verdict)}>
                {VERDICTS[verdict].title}
              </Button>
            ))}
        </div>
      )}
      <ul
        ref={useCurrentInView(data)}
        class="results"
        aria-busy={!data && !problem ? true : undefined}
      >
        {data?.map((each) => (
          <li key={each.slug} aria-current={each.slug === space.slug ? "page" : undefined}>
            <DocumentLink space={space} slug={each.slug} fragment={atMark()}>
              <PathName path={each.path} />
              <span class="passage">{tallyOf(each)}</span>
              {each.request && <bdi class="passage">{each.request}</bdi>}
            </DocumentLink>
          </li>
        ))}
      </ul>
    </div>
  );
}
