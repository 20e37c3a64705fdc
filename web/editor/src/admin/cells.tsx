// How the tables write their values.
import { type Actor, addressOf, type Line, type Room } from "./overview";

type Tone = "bad" | "notable" | "routine";

/** By the kind of a line, the outcome of an action or the state of a document. */
export const TONES: Record<string, Tone> = {
  refusal: "bad",
  dropped: "bad",
  eviction: "notable",
  bump: "routine",
  refused: "bad",
  failed: "bad",
  PAUSED: "notable",
  REVOKED: "notable",
};

export const code = (text: string | null) => text && <code>{text}</code>;

export const tag = (text: string, tone?: Tone) => <span class={`tag ${tone ?? ""}`}>{text}</span>;

export function documentLink(slug: string | null, title?: string | null) {
  return slug && <a href={addressOf(slug)}>{title ? <bdi>{title}</bdi> : code(slug)}</a>;
}

export function time(iso: string) {
  const date = new Date(iso);
  const today = date.toDateString() === new Date().toDateString();
  return (
    <time dateTime={iso} title={iso}>
      {today ? date.toLocaleTimeString() : date.toLocaleString()}
    </time>
  );
}

/** People know a named link by its own name, whatever its caller claims. */
export function who({ actor, linkName, handle }: Actor) {
  if (!actor && handle) return `@${handle}`;
  const same = !linkName || actor === linkName || actor === `ai:${linkName}`;
  return same ? actor : `${linkName} (as ${actor})`;
}

export function details({
  timestamp,
  event,
  level,
  slug,
  kind,
  replica,
  actor,
  linkName,
  ...rest
}: Line) {
  return Object.entries(rest)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => (
      <span key={name} class="detail">
        <span class="muted">{name} </span>
        {String(value)}
      </span>
    ));
}

export function size(bytes = 0) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function lease(room: Room) {
  if (room.damage) return [tag("damaged", "bad"), ` ${room.damage}`];
  const holder = room.holder ? `held by ${room.holder}` : "free";
  return room.blocked ? [tag("blocked", "bad"), ` ${holder}`] : holder;
}

export function queue({ queued, queue }: Room) {
  const first = queue.map((write) => `${write.action} (${write.waitedMs} ms)`).join(", ");
  return queued ? `${queued}: ${first}${queued > queue.length ? ", …" : ""}` : "empty";
}
