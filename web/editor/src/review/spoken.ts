// Marks, as a screen reader is told of them.
import { clip, count } from "../lib/format";
import { cardOf, changeOf, isChange, isSuggestion, type Mark } from "../lib/marks";
import { displayName } from "../lib/people";
import type { FeedMessage } from "../net/feed";

const EXCERPT_LENGTH = 200;
const MOST_NAMES = 3;

const excerpt = (text = "") => clip(text.trim(), EXCERPT_LENGTH);

export const nameOf = (mark: Mark) =>
  `${isSuggestion(mark) ? "Suggestion" : isChange(mark) ? "Change" : "Comment"} by ${displayName(mark.by)}`;

function gistOf(mark: Mark): string {
  if (mark.kind === "comment") return excerpt(mark.text);
  if (mark.move?.end === "from") return `move “${excerpt(mark.source)}”`;
  if (mark.move) return `move a passage to ${mark.move.end} “${excerpt(mark.source)}”`;
  const change = changeOf(mark);
  const [removed, added] = [`“${excerpt(change.removed)}”`, `“${excerpt(change.added)}”`];
  if (!change.removed) return `add ${added}`;
  return change.added ? `replace ${removed} with ${added}` : `delete ${removed}`;
}

export const summaryOf = (mark: Mark) =>
  `${nameOf(mark)}: ${gistOf(mark)}${mark.group && !mark.move ? ", with other edits" : ""}`;

/** What others have added to the review since it was last told. */
export class News {
  /** How many replies each mark had. Unset until the marks have come. */
  private known: Map<string, number> | undefined;
  private untold: { by: string; text: string }[] = [];

  constructor(private ownName: () => string) {}

  /** Whether there is something to tell. What was there when the page opened is no news. */
  hear({ type, marks = {} }: FeedMessage): boolean {
    if (!this.known && type !== "document") return false;
    const known = this.known ?? new Map<string, number>();
    for (const mark of Object.values(marks)) {
      const { id, by, replies = [] } = mark;
      if (this.known) {
        // A suggestion is heard of at its first letter, so its words are left for its card.
        const text = isSuggestion(mark) ? nameOf(mark) : summaryOf(mark);
        if (!known.has(id) && id === cardOf(mark)) this.add(by, text);
        for (const reply of replies.slice(known.get(id)))
          this.add(reply.by, `Reply by ${displayName(reply.by)}: ${excerpt(reply.text)}`);
      }
      known.set(id, replies.length);
    }
    this.known = known;
    return this.untold.length > 0;
  }

  /** One piece is told in full, and several are counted. */
  tell(): string {
    const news = this.untold.splice(0);
    if (news.length < 2) return news[0]?.text ?? "";
    const names = [...new Set(news.map(({ by }) => displayName(by)))];
    const others = names.splice(MOST_NAMES).length;
    const who = names.join(", ") + (others ? ` and ${count(others, "other")}` : "");
    return `${news.length} new comments, replies or suggestions by ${who}`;
  }

  private add(by: string, text: string): void {
    if (by !== this.ownName()) this.untold.push({ by, text });
  }
}
