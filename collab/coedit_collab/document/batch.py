"""Changes on their way into one commit. Each method changes the state and records the change."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from coedit_collab.auth.credentials import new_id
from coedit_collab.document.editors import Editor, decode_editors, encode_editors
from coedit_collab.document.following import moves_of
from coedit_collab.document.state import DocumentState
from coedit_collab.document.tracking import Recording, rejoin_moves
from coedit_collab.observe.log import Log
from coedit_collab.pacing import breathe, in_steps, unhurried
from coedit_collab.records import (
    EVENT_TYPES,
    Attachment,
    Chunk,
    Event,
    Json,
    Link,
    Receipt,
    now_ms,
    signature,
)
from coedit_collab.store.changes import Commit
from coedit_collab.store.chunks import make_chunk, pack
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_attachments
from coedit_engine.crdt.anchors import make_anchor, position_on
from coedit_engine.crdt.document import Document
from coedit_engine.crdt.items import Range
from coedit_engine.following.tracker import Tracker
from coedit_engine.limits import Limits
from coedit_engine.marks import Author, Mark, Settlement
from coedit_engine.streams import Stream
from coedit_engine.text.spans import Edit, Span
from coedit_engine.tracking.folding import Folded, Writer
from coedit_engine.tracking.moves import not_put_back
from coedit_engine.tracking.placing import (
    Picture,
    anchored,
    change_facts,
    ended,
    erased,
    with_own_ids,
)

EditKind = Literal["tracked", "untracked", "checkout", "moving"]

_MAX_EDITORS = 50
_COMPRESS_INLINE_BYTES = 32 * 1024


async def compress(revision: int, at: int, data: bytes) -> Chunk:
    if len(data) < _COMPRESS_INLINE_BYTES:
        return pack(revision, at, data)
    return await asyncio.to_thread(pack, revision, at, data)


def _extended(ids: Sequence[Range], more: Iterable[Range]) -> tuple[Range, ...]:
    """In no order, so that two servers which take turns need a range each."""
    starts = {(client, end): start for client, start, end in ids}
    for client, start, end in more:
        starts[client, end] = starts.pop((client, start), start)
    return tuple((client, start, end) for (client, end), start in starts.items())


class Batch:
    def __init__(self, state: DocumentState, reader: Reader, log: Log) -> None:
        self.state = state
        self.reader = reader  # sees what was committed before this batch
        self.commit = Commit(state.head.slug)
        self.now = now_ms()
        # What to publish once it is durable
        self.updates: list[bytes] = []
        self.marks: dict[str, Mark] = {}
        self.streams: dict[str, Stream] = {}
        self.events: list[Event] = []
        self.afterwards: list[Callable[[], None]] = []
        self.access_changed = False
        self.guests_changed = False
        self.ledger: str | None = None  # of references, once it has been read
        self.fed: str | None = None  # the space that its events go to as well
        self.notified: set[str] = set()  # accounts
        self.handles: dict[Author, str] = {}  # of the accounts that write in it
        self.receipts: dict[str, Receipt] = {}
        # Whether the state holds changes that no revision covers yet
        self.unsealed = False

        self.writes = 0  # for those who measure
        self.started_at = self.committing_at = 0.0  # by the loop's clock, once it has got that far
        self._log = log
        # For the write in hand
        self.ended_streams: list[Stream] = []  # see `streaming.wind_up`
        self._follows_changes = False
        self._recording: Recording | None = None
        self._writer: Writer | None = None
        self._author: Author | None = None
        self._mover: Writer | None = None  # of a write that may put a moved passage back
        self._is_checkout = self._is_decision = self._may_move = False

    @property
    def revision(self) -> int:
        """The one that changes made now will get."""
        return self.state.head.revision + 1

    async def attached(self) -> dict[str, Attachment]:
        """The document's files by path, with what this batch has done to them so far."""
        files = await read_attachments(self.reader, self.commit.slug) | self.commit.attached
        return {path: file for path, file in files.items() if file}

    def log_afterwards(self, event: str, **fields: Any) -> None:
        slug = self.state.head.slug
        self.afterwards.append(partial(self._log.log, "info", event, slug, **fields))

    def change_head(self, **fields: Any) -> None:
        self.unsealed = True
        for name, value in fields.items():
            setattr(self.state.head, name, value)

    def bump_epoch(self, cause: str, actor: str) -> None:
        """Ends the batch, and with it every older connection."""
        previous = self.state.head.epoch
        self.change_head(epoch=previous + 1)
        self.access_changed = True
        self.log_afterwards(
            "access epoch bumped",
            previousAccessEpoch=previous,
            currentAccessEpoch=previous + 1,
            cause=cause,
            actor=actor,
        )

    def change_guests(self) -> None:
        """Ends the batch. The room then reads its guests again, and evicts who has lost access."""
        self.access_changed = self.guests_changed = True

    def put_link(self, link: Link) -> None:
        self.unsealed = True
        self.state.put_link(link)
        self.commit.put_link(self.revision, link)

    def put_mark(
        self, mark: Mark, utf16_span: Span | None = None, utf16_own: Sequence[Span] = ()
    ) -> None:
        if utf16_span is not None:
            mark = replace(mark, placed_in=self.revision)
        self._store_mark(mark, utf16_span, utf16_own)

    def _store_mark(
        self, mark: Mark, utf16_span: Span | None, utf16_own: Sequence[Span] = ()
    ) -> None:
        self.unsealed = True
        if utf16_span is not None:
            mark = replace(mark, anchor=make_anchor(self.state.document, utf16_span))
            if mark.kind == "change":
                mark = with_own_ids(self.state.document, mark, utf16_own or [utf16_span])
        if self.handles:
            writers = (mark.author, *(reply.author for reply in mark.replies))
            signed = {each.link: self.handles[each] for each in writers if each in self.handles}
            mark = replace(mark, handles=tuple((dict(mark.handles) | signed).items()))
        self.state.put_mark(mark)
        self.marks[mark.id] = mark
        self.commit.put_mark(self.revision, mark)

    def put_stream(
        self, stream: Stream, utf16_span: Span | None = None, utf16_written: Span | None = None
    ) -> None:
        self.unsealed = True
        state, document = self.state, self.state.document
        before = state.streams.get(stream.id, stream)
        anchor = before.anchor if utf16_span is None else make_anchor(document, utf16_span)
        own, bound = before.own, b"" if stream.ended else before.bound
        if utf16_span and utf16_written:
            bound = position_on(document, utf16_span.end)
        if utf16_written and state.tracking and stream.author.kind == "agent":
            own = _extended(own, document.layout().ranges(*utf16_written))
        stream = replace(stream, anchor=anchor, bound=bound, own=own)
        if stream.ended:
            self.ended_streams.append(stream)
            stream = replace(stream, own=())
        state.put_stream(stream)
        self.streams[stream.id] = stream
        self.commit.put_stream(self.revision, stream)

    def set_tracking(self, enabled: bool) -> None:
        self.unsealed = True
        self.state.tracking = enabled
        self.commit.set_tracking(enabled)

    def writer(self, author: Author, limits: Limits) -> Writer:
        return Writer(author, self.now, self.revision, new_id, limits.max_open_marks)

    def place_change(self, change: Mark, span: Span, own: Sequence[Span]) -> None:
        change = anchored(self.state.document, change, span, own)
        self.put_mark(replace(change, placed_in=self.revision))

    async def put_changes(self, folded: Folded, author: Author | None) -> None:
        """With no author, the threads of those that are gone are erased too."""
        threads = folded.threads_left()
        async for change in unhurried(folded.gone):
            if author and change.id in threads:
                self.put_mark(ended(change, Settlement(author, self.now, self.revision)))
                data = change_facts(change) | {"by": author.by} | signature(author)
                self.emit("change.ended", data, author.by)
            else:
                self.put_mark(erased(change))
        if folded.put:
            await self.state.lay_out()
        async for change, span in unhurried(folded.put):
            self.place_change(change, span, folded.own.get(change.id, [span]))

    def emit(self, event_type: str, data: Json, actor: str) -> int:
        """An event alone needs no revision."""
        assert event_type in EVENT_TYPES, event_type
        self.state.head.last_event += 1
        event = Event(self.state.head.last_event, event_type, data, actor, self.now)
        self.state.note_event(event)
        self.events.append(event)
        self.commit.add_event(event)
        if place := self.state.place:
            self.commit.add_to_feed(place.space.id, event, place.entry.path)
            self.fed = place.space.id
        return event.id

    def begin_typing(self, author: Author, limits: Limits) -> None:
        """Keys make no changes. The changes that are there follow their words."""
        self._follows_changes = bool(self.state.changes)
        self._mover = self.writer(author, limits) if self._follows_changes else None

    def begin_decision(self) -> None:
        """A revert, or taking one back, may bring back the words of an outdated change.

        It moves no text, so the other changes stay, however much it reads like a cut or a paste.
        """
        self._follows_changes, self._is_decision = bool(self.state.changes), True

    async def begin_edit(self, author: Author, limits: Limits, kind: EditKind) -> None:
        """A tracked edit makes changes, if tracking is on. Any other may take some back."""
        state, self._author, self._is_checkout = self.state, author, kind == "checkout"
        self._writer = self.writer(author, limits) if kind == "tracked" and state.tracking else None
        self._may_move = kind in ("moving", "tracked") and not self._writer
        self._mover = self.writer(author, limits) if self._may_move else None
        if self._writer or state.changes:
            await state.lay_out()
            self._recording, self._follows_changes = Recording(state), self._writer is None

    @property
    def trackers(self) -> tuple[Tracker, ...]:
        """Those that the write in hand must tell what it does to the text."""
        state = self.state
        return (state.tracker, state.change_tracker) if self._follows_changes else (state.tracker,)

    def note_deleted(self, ids: Sequence[Range]) -> None:
        if self._recording:
            self._recording.deleted += ids

    async def edit(
        self, utf16_edits: Sequence[Edit], author: Author, erased: Sequence[Range] = ()
    ) -> Sequence[Range]:
        """The caller notes the editor. Returns the deleted ids, if the document has marks.

        `erased` are such ids from earlier, whose text these edits write again.
        """
        gone: list[Range] = []
        self.unsealed = True
        state, document = self.state, self.state.document
        writer, clock = (document.client, author), document.clocks.get(document.client, 0)
        if state.last_written_for != writer and any(edit.text for edit in utf16_edits):
            state.last_written_for = writer
            self.commit.add_author(self.revision, document.client, clock, author)
        if state.marks or self._recording or self._follows_changes:
            await state.lay_out()
            ranges = document.layout().ranges
            deleted = (ids for start, end, _ in utf16_edits for ids in ranges(start, end))
            gone = [ids async for ids in unhurried(deleted)]
            self.note_deleted(gone)
            for tracker in self.trackers:
                await in_steps(tracker.before(gone))
        await in_steps(document.editing(utf16_edits, erased))
        if (end := document.clocks.get(document.client, 0)) > clock:
            for tracker in self.trackers:
                tracker.add([(document.client, clock, end)])
        return gone

    async def follow_marks(self) -> None:
        """Ends a write that may have changed the text, so its marks move in the same revision."""
        taken_out: dict[str, Mark] = {}  # additions that the write may only have moved
        arrived: set[str] = set()  # changes that have followed their words
        if recording := self._recording:
            self._recording = None
            folded = await recording.outcome(self._writer)
            if self._may_move:
                taken_out = {change.id: change for change in not_put_back(folded.gone)}
                folded.gone = [change for change in folded.gone if change.id not in taken_out]
            await self.put_changes(folded, self._author)
        for tracker in self.trackers:
            if tracker.is_due:
                moves = await moves_of(
                    self.state, tracker, self.reader, self.now, self._is_decision
                )
                async for mark, span in unhurried(moves):
                    if mark.kind == "change":
                        if self._is_decision and Picture.of(self.state.document).place(mark).own:
                            continue
                        # A person who rewords its line can see where a revert would put the words.
                        is_off = mark.off_branch or (self._is_checkout and mark.lost_place)
                        mark = replace(mark, off_branch=is_off and span is None)
                        if span is not None:
                            arrived.add(mark.id)
                    if span is not None:
                        taken_out.pop(mark.id, None)
                    self._store_mark(mark, span)
        if taken_out:
            await self.put_changes(Folded(gone=[*taken_out.values()]), self._author)
        mover, self._mover = self._mover, None
        if mover and arrived:
            await self.put_changes(await rejoin_moves(self.state, arrived, mover), mover.author)
        self._follows_changes = self._is_checkout = self._is_decision = self._may_move = False

    @property
    def editors(self) -> tuple[Editor, ...]:
        """Those since the last version."""
        return decode_editors(self.state.head.editors)

    def note_editor(self, editor: Editor) -> None:
        if editor not in self.editors:
            self.state.head.editors = encode_editors([*self.editors, editor][-_MAX_EDITORS:])

    async def start_run(self, run: str, pieces: Sequence[tuple[str, Author]], cause: str) -> None:
        """Begins a history whose text is the pieces joined. Marks must then be placed anew."""
        head = self.state.head
        self.log_afterwards("run started", run=run, previousRun=head.run or None, cause=cause)
        self.change_head(run=run, run_revision=self.revision)
        self._note_text_change()
        self.commit.erase_run()
        self.state.replace_document(Document.begin(run, ""))
        for text, author in pieces:
            end = self.state.document.length
            await self.edit([Edit(end, end, text)], author)
            self.note_editor(Editor(author.by, author.kind))
            await breathe(len(text))
        self.state.document.take_update()
        await self.put_snapshot(self.revision, self.state.document.encode())

    async def put_snapshot(self, revision: int, encoded: bytes) -> None:
        state = self.state
        self.commit.put_snapshot(await compress(revision, self.now, encoded))
        self.commit.put_projection(await compress(revision, self.now, state.text.encode()))
        state.snapshot_bytes = len(encoded)
        state.rows_since_snapshot = state.bytes_since_snapshot = 0

    def seal(self) -> None:
        """Gives what has changed a revision. Each has a log row, so a gap always shows."""
        state, head = self.state, self.state.head
        update = state.document.take_update()
        if update is None and not self.unsealed:
            return
        self.unsealed = False
        if update is not None:
            self.updates.append(update)
            self._note_text_change()
            state.bytes_since_snapshot += len(update)
        state.rows_since_snapshot += 1
        head.revision += 1
        head.updated_at = max(self.now, head.updated_at, head.text_updated_at)
        self.commit.append_log(make_chunk(head.revision, head.updated_at, update or b""))

    def _note_text_change(self) -> None:
        head = self.state.head
        head.text_revision = self.revision
        # Strictly later than any time a client has seen, since a time can serve as a base.
        head.text_updated_at = max(self.now, head.updated_at + 1)
