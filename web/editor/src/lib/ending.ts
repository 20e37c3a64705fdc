// `coedit review` stops its server once it has a verdict, which is no fault of the connection.

export const ENDED = {
  tone: "info",
  title: "The review has ended.",
  text: "Your verdict was sent, and the server has stopped. This page goes on if it is started again.",
} as const;

export const ENDED_MESSAGE = `${ENDED.title} ${ENDED.text}`;

/** The command may first wait half a minute for a file. A later outage has another cause. */
const STOPS_WITHIN_MS = 60_000;

let verdictAt = Number.NEGATIVE_INFINITY;
let ended = false;

export function noteVerdict(): void {
  verdictAt = Date.now();
}

export function noteAnswer(): void {
  ended = false;
}

/** To be asked while the server is away. It holds until the server answers again. */
export function hasReviewEnded(): boolean {
  ended ||= Date.now() - verdictAt < STOPS_WITHIN_MS;
  return ended;
}
