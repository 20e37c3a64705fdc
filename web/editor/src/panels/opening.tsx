// Fetches `later.ts` at the first sign of a person, so that it opens at once, and also offline.
// A browser does not try a failed import again, so none is begun while the server is away.
import type { Page } from "../surface/page";
import { openDialog } from "../ui/dialog";
import { Unread } from "../ui/form";
import { useListener } from "../ui/hooks";
import { withPart } from "../ui/lazy";

export type Later = typeof import("./later");
type Use = (later: Later) => void;

/** Unset until it has come. */
export let later: Later | undefined;
let wish: Use | undefined;

const load = async () => (later = await import("./later"));

export const isAway = ({ connection: { state } }: Page) =>
  !navigator.onLine || (state.name !== "live" && state.name !== "stopped");

function Waiting({ page, back }: { page: Page; back: () => void }) {
  useListener([page.connection.changed], () => isAway(page) || back());
  return <Unread problem="The server cannot be reached. This opens once it is back." />;
}

/** Of several wishes that wait for the part, only the last is carried out. */
export function withLater(page: Page, use: Use): void {
  wish = use;
  if (later) use(later);
  else if (!isAway(page)) withPart(load, (part) => wish === use && use(part));
  else
    openDialog({ title: "Waiting", class: "small" }, (close) => (
      <Waiting
        page={page}
        back={() => {
          close();
          withLater(page, use);
        }}
      />
    ));
}

export function fetchLater(page: Page): void {
  const fetching = new AbortController();
  const begin = () => {
    if (isAway(page)) return;
    fetching.abort();
    load().catch(console.warn);
  };
  for (const type of ["pointermove", "pointerdown", "keydown"])
    addEventListener(type, begin, { signal: fetching.signal, capture: true });
}
