// Text that is streaming in: its caret, and a way to stop it. This is fetched for the first stream.
import { fromBase64 } from "lib0/buffer";
import { useLayoutEffect, useState } from "preact/hooks";
import * as Y from "yjs";
import { atLeast } from "../lib/api";
import { displayName } from "../lib/people";
import type { Stream } from "../net/feed";
import { jumpTo } from "../preview/links";
import type { Page } from "../surface/page";
import { type Peer, selectionOf, showWriters } from "../text/cursors";
import { Action, type Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button, keepFocus } from "../ui/button";
import { NameTag } from "../ui/person";

const MOST_LISTED = 3;

function writerOf({ surface }: Page, { by, at, markId }: Stream): Peer {
  const end = surface.store.marks.get(markId ?? "")?.anchor?.end ?? at;
  const place = Y.decodeRelativePosition(fromBase64(end));
  return { client: 0, name: displayName(by), cursor: { anchor: place, head: place } };
}

function Writing({ page, stream }: { page: Page; stream: Stream }) {
  const { api, connection, surface } = page;
  const [action] = useState(() => new Action((error) => surface.actions.failed.emit(error)));
  const name = displayName(stream.by);
  useLayoutEffect(() => {
    announce(`${name} is writing.`);
    return () => announce(`${name} has stopped writing.`);
  }, []);
  const show = () => {
    const place = selectionOf(surface.view, writerOf(page, stream));
    if (place) jumpTo(surface.view, place.to);
  };
  const stop = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    // The button is about to go.
    if (document.activeElement === currentTarget) surface.view.focus();
    const op = { type: "stream.close", streamId: stream.id, stop: true };
    const work = (attempt: Attempt) => attempt.send(api, "POST", "ops", op, "It was stopped.");
    void action.run({ doing: `Stopping ${name}`, work });
  };
  return (
    <span class="writing">
      <button type="button" title="Go to where it writes" onClick={show}>
        <NameTag name={stream.by} kind={stream.authorKind} /> is writing
      </button>
      {atLeast(connection.role, "editor") && (
        <Button aria-label={`Stop ${name}`} onMouseDown={keepFocus} onClick={stop}>
          Stop
        </Button>
      )}
    </span>
  );
}

export function Writers({ page, streams }: { page: Page; streams: Stream[] }) {
  useLayoutEffect(() => {
    const writers = streams.map((stream) => writerOf(page, stream));
    showWriters(page.surface.view, writers);
  }, [streams]);
  return (
    <span class="writers">
      {streams.slice(0, MOST_LISTED).map((stream) => (
        <Writing key={stream.id} page={page} stream={stream} />
      ))}
      {streams.length > MOST_LISTED && `and ${streams.length - MOST_LISTED} more`}
    </span>
  );
}
