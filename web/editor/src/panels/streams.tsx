import { useState } from "preact/hooks";
import type { Stream } from "../net/feed";
import type { Page } from "../surface/page";
import { useListener } from "../ui/hooks";

const NONE: Stream[] = [];

/** Follows the open streams. What draws them is fetched when there first is one. */
export function Streams({ page }: { page: Page }) {
  const { connection } = page;
  const [streams, setStreams] = useState(NONE);
  const [part, setPart] = useState<typeof import("./streaming")>();
  const [isLive, setLive] = useState(false);
  useListener([connection.changed], () => setLive(connection.state.name === "live"));
  useListener([connection.messages], ({ type, streams }) => {
    if (streams || type === "document") setStreams(streams ?? NONE);
    if (streams?.length && !part) import("./streaming").then(setPart, console.warn);
  });
  return part ? <part.Writers page={page} streams={isLive ? streams : NONE} /> : null;
}
