"""What a room does for itself between edits: snapshots, versions, events and ending streams."""

import asyncio
from contextlib import suppress

from coedit_collab.document import references
from coedit_collab.document.batch import Batch, compress
from coedit_collab.document.state import DocumentState
from coedit_collab.document.streaming import end_streams, wind_up
from coedit_collab.document.versions import keep_version
from coedit_collab.pacing import breathe
from coedit_collab.records import AuditEntry, now_ms
from coedit_collab.rooms.room import Room, Write
from coedit_engine.crdt.document import Document
from coedit_engine.errors import Refusal
from coedit_engine.streams import Stream

_LONGEST_TYPING_SECONDS = 30
_RETRY_SECONDS = 10
_READERS_PATIENCE_SECONDS = 2
_MIN_LOG_ROWS, _MAX_LOG_ROWS = 2000, 20_000
_MIN_LOG_BYTES = 64 * 1024


def _needs_snapshot(state: DocumentState) -> bool:
    long_log = state.bytes_since_snapshot > max(_MIN_LOG_BYTES, state.snapshot_bytes // 2)
    # A snapshot costs more the longer the history is, so it is made that much less often.
    rows = min(max(_MIN_LOG_ROWS, state.snapshot_bytes // 150), _MAX_LOG_ROWS)
    return long_log or state.rows_since_snapshot > rows


def _abandoned(room: Room) -> list[Stream]:
    """Time for which the server was down is not held against their writers."""
    state, patience = room.state, room.config.stream_seconds
    if not (state and state.awaits_streams):
        return []
    since = now_ms() - patience * 1000 if room.loop.time() - room.loaded_at >= patience else 0
    streams = state.streams.values()
    return [each for each in streams if each.heard_at < since or state.has_lost_writer(each)]


class Upkeep(Write):
    """It takes the write path like any other write. It makes a revision only to end a stream."""

    action = "upkeep"
    patient = True

    def __init__(self, room: Room, unloading: bool) -> None:
        now, config, state = room.loop.time(), room.config, room.state
        quiet = 0.0 if room.last_edited is None else now - room.last_edited
        long_typing = now - room.typing_since > _LONGEST_TYPING_SECONDS
        paused = unloading or quiet >= config.pause_seconds
        self._announce = bool(room.typists) and (paused or long_typing)
        self._version = room.last_edited is not None and (
            unloading or quiet >= config.version_seconds
        )
        edited = room.last_edited is not None and paused
        self._references = edited and state is not None and references.is_behind(state)
        self.is_due = (
            state is not None
            and not state.damage
            and now >= room.upkeep_after
            and not room.database.write_fault  # a failed commit would put its readers out
            and bool(
                self._announce
                or self._version
                or self._references
                or room.opened_by
                or _abandoned(room)
                or state.projection_fault
                or _needs_snapshot(state)
            )
        )

    def submit_if_due(self, room: Room) -> bool:
        if self.is_due:
            room.upkeep_after = float("inf")
            last_used = room.last_used
            room.submit(self)
            room.last_used = last_used
        return self.is_due

    async def admit(self, room: Room, batch: Batch) -> bool:
        self._typists = list(room.typists) if self._announce else []
        self._opened_by, room.opened_by = room.opened_by, None
        if self._announce:
            room.typists.clear()
        if self._version:
            room.last_edited = None
        return not batch.state.damage and batch.state.head.share_state != "DELETED"

    async def apply(self, room: Room, batch: Batch) -> None:
        batch.seal()
        state, head = batch.state, batch.state.head
        if typists := self._typists:
            batch.emit("document.edited", {"by": typists, "revision": head.revision}, typists[-1])
        if self._opened_by:
            batch.emit("document.opened", {}, self._opened_by)
        for stream in _abandoned(room):
            end_streams(batch, [stream], "abandoned")
            await wind_up(batch)
            batch.seal()
            by, _, link = stream.author
            entry = AuditEntry.now(head, by, link, "stream.close")
            batch.commit.add_audit(entry._replace(target=f"stream {stream.id}", cause="abandoned"))
            batch.log_afterwards("stream abandoned", actor=by, link=link, length=stream.sent)
        if self._version and not state.is_streamed_into:
            await keep_version(batch)
        if self._references:
            await references.catch_up(batch, room.config.limits)
        if state.projection_fault:
            cause, state.projection_fault = state.projection_fault, None
            projection = await compress(head.revision, batch.now, state.text.encode())
            batch.commit.put_projection(projection)
            batch.log_afterwards("projection rebuilt", revision=head.revision, cause=cause)
        if _needs_snapshot(state):
            await self._snapshot(room, batch)

    async def _snapshot(self, room: Room, batch: Batch) -> None:
        """Log rows are only pruned behind a snapshot that was seen to load to the same text."""
        state = batch.state
        encoded = state.document.encode()
        copy = Document(state.head.run)
        await breathe(len(encoded))
        copy.replay([encoded])
        await breathe(len(encoded))
        if copy.text == state.text:
            await batch.put_snapshot(state.head.revision, encoded)
        else:
            state.rows_since_snapshot = state.bytes_since_snapshot = 0
            room.journal.log("error", "snapshot skipped", room.slug, revision=state.head.revision)

    def stored(self, room: Room) -> None:
        room.upkeep_after = 0

    def failed(self, room: Room, refusal: Refusal) -> None:
        room.upkeep_after = room.loop.time() + _RETRY_SECONDS


class _Referencing(Write):
    action = "upkeep"

    def __init__(self) -> None:
        self.done = asyncio.Event()

    async def admit(self, room: Room, batch: Batch) -> bool:
        batch.seal()
        return references.is_behind(batch.state)

    async def apply(self, room: Room, batch: Batch) -> None:
        await references.catch_up(batch, room.config.limits)

    def stored(self, room: Room) -> None:
        self.done.set()

    def failed(self, room: Room, refusal: Refusal) -> None:
        self.done.set()


async def bring_files_up_to_date(room: Room) -> None:
    """For a reader of a document's files. If the store takes no write, it gets those there are."""
    if room.state and references.is_behind(room.state) and not room.database.write_fault:
        room.submit(write := _Referencing())
        with suppress(TimeoutError):
            async with asyncio.timeout(_READERS_PATIENCE_SECONDS):
                await write.done.wait()
