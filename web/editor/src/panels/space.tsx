// The space around a document. Its code is fetched only for a space's link.
import type { VNode } from "preact";
import { Signal } from "../lib/signal";
import { load } from "../lib/storage";
import type { Page } from "../surface/page";
import { useSignals } from "../ui/hooks";
import { withPart } from "../ui/lazy";

type Name = "opener" | "banner" | "panel";

let parts: Record<Name, VNode> | undefined;
const arrived = new Signal();

export function SpacePart({ name }: { name: Name }) {
  useSignals([arrived]);
  return parts?.[name] ?? null;
}

export function fetchSpace(page: Page): void {
  const { api, connection } = page;
  const fetchFor = (spaceId: string | undefined) => {
    if (!spaceId) return;
    stop();
    withPart(
      () => import("../space/beside"),
      ({ surround }) => {
        parts = surround(page, spaceId);
        arrived.emit();
      },
    );
  };
  const stop = connection.changed.on(() => fetchFor(connection.visit?.spaceId));
  // With a link that the browser knows, it need not wait for a session.
  fetchFor(load<{ spaceId: string }>(`space:${api.token}`)?.spaceId);
}
