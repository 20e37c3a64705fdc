"""A document in memory: what the store holds, plus the batch that is being committed."""

import json
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any
from weakref import ref

from coedit_collab.auth.credentials import hash_token
from coedit_collab.auth.guests import Guests
from coedit_collab.auth.rights import OPERATOR_LINK, Caller, Operator
from coedit_collab.auth.roster import Place
from coedit_collab.clients.connection import Connection
from coedit_collab.document.committed import Shared, View
from coedit_collab.document.editors import editors_of
from coedit_collab.pacing import in_steps, unhurried
from coedit_collab.records import Chunk, Event, Head, Json, Link
from coedit_collab.store.chunks import is_sound, unpack
from coedit_collab.store.codecs import UNREADABLE
from coedit_collab.store.queries import Stored
from coedit_engine.crdt.anchors import resolve_anchor
from coedit_engine.crdt.document import Document
from coedit_engine.errors import ProjectionStale, StoreUnavailable
from coedit_engine.following.tracker import Tracker
from coedit_engine.links.vouching import ReferenceCounter
from coedit_engine.marks import Author, Mark
from coedit_engine.planning.policy import Rule
from coedit_engine.streams import Stream
from coedit_engine.text.files import FileFormat
from coedit_engine.text.spans import Span

_MAX_AGENTS = 50
_SETTINGS: dict[str, Callable[[Any], object]] = {
    "file_format": FileFormat.from_json,
    "rules": lambda rules: [Rule.model_validate(rule) for rule in rules],
    "editors": editors_of,
}


def damaged_settings(head: Head) -> Iterator[str]:
    for name, read in _SETTINGS.items():
        try:
            read(json.loads(getattr(head, name)))
        except UNREADABLE:
            yield name


def sound_rows(log: list[Chunk], after: int, until: int) -> tuple[list[Chunk], str | None]:
    """The rows that can be trusted, and what is wrong if they do not reach `until`."""
    for index, row in enumerate(log):
        if row.revision != after + 1 + index:
            return log[:index], f"revision {after + 1 + index} is missing from the log"
        if not is_sound(row):
            return log[:index], f"revision {row.revision} has a bad checksum"
    if after + len(log) != until:
        return log, f"revision {after + len(log) + 1} is missing from the log"
    return log, None


class DocumentState:
    def __init__(self, stored: Stored) -> None:
        self.head: Head = stored.head
        self.links: dict[str, Link] = {}  # its own, as stored: see `link_by_id`
        self.place: Place | None = None  # the room keeps it current
        self.guests = Guests(self.head.slug)  # and this
        self.referenced_as_of = (0, 0)  # the text's revision and the space's: see `references.py`
        self.count_references = ReferenceCounter()
        self.marks: dict[str, Mark] = {}  # comments and pending suggestions
        self.changes: dict[str, Mark] = {}  # the tracked ones that are pending
        self.streams: dict[str, Stream] = {}  # the open ones
        self._streamers: dict[str, tuple[int, str]] = {}  # `heard_at` and `Link.key`, by stream
        self.tracking = False
        self.open_marks = self.marks_bytes = self.resolved_bytes = 0
        self.agents: dict[str, tuple[int, Json]] = {}  # when each was last heard, and its presence
        self.damage: tuple[str, int] | None = None  # the cause, and the last good revision
        self.projection_fault: str | None = None
        self.rows_since_snapshot = self.bytes_since_snapshot = self.snapshot_bytes = 0
        self._links_by_hash: dict[str, Link] = {}
        self._rules: tuple[str, list[Rule]] = ("[]", [])
        self._adopt(Document(self.head.run))
        self._absorb_records(stored)
        if self.head.revision and self.head.share_state != "DELETED":
            self._load_text(stored)

    def check_settings(self) -> None:
        if any(damaged_settings(self.head)):
            raise StoreUnavailable("the stored settings of this document are damaged")

    def _adopt(self, document: Document) -> None:
        self.document = document
        self.tracker = Tracker(document, self.marks)
        self.change_tracker = Tracker(document, self.changes)
        self._shared = Shared()
        self._view: ref[View] | None = None
        # The server's client id and the author it last wrote for.
        self.last_written_for: tuple[int, Author] | None = None

    def _load_text(self, stored: Stored) -> None:
        snapshot = unpack(stored.snapshot)
        reached = 0
        cause: str | None = "the snapshot is missing or has a bad checksum"
        if stored.snapshot and snapshot is not None:
            rows, cause = sound_rows(stored.log, stored.snapshot.revision, self.head.revision)
            self.document.replay([snapshot, *(row.data for row in rows if row.data)])
            reached = stored.snapshot.revision + len(rows)
            self.snapshot_bytes = len(snapshot)
            self._count_rows(rows)
        if cause is None:
            if not (stored.projection and is_sound(stored.projection)):
                self.projection_fault = "the projection is missing or has a bad checksum"
            return
        projection = unpack(stored.projection)
        if stored.projection and projection is not None and stored.projection.revision > reached:
            reached = stored.projection.revision
            self.replace_document(Document.begin(self.head.run, projection.decode()))
        self.damage = (cause, reached)

    def replace_document(self, document: Document) -> None:
        self.document.close()
        self._adopt(document)
        self.damage = None

    def catch_up(self, changes: Stored) -> bool:
        """Takes what another server stored. False means that only a fresh load will do."""
        rows, cause = sound_rows(changes.log, self.head.revision, changes.head.revision)
        ended = changes.head.run != self.head.run or changes.head.share_state == "DELETED"
        if cause or ended or self.damage:
            return False
        self.document.replay(row.data for row in rows if row.data)
        self.head = changes.head
        self._absorb_records(changes)
        return True

    def _count_rows(self, rows: list[Chunk]) -> None:
        self.rows_since_snapshot += len(rows)
        self.bytes_since_snapshot += sum(len(row.data) for row in rows)

    def _absorb_records(self, stored: Stored) -> None:
        if stored.tracking is not None:
            self.tracking = stored.tracking
        for link in stored.links:
            self.put_link(link)
        for mark in stored.marks:
            self.put_mark(mark)
        for stream in stored.streams:
            self.put_stream(stream)
        for event in stored.events:
            self.note_event(event)

    def put_link(self, link: Link) -> None:
        self.links[link.id] = self._links_by_hash[link.token_hash] = link

    def put_mark(self, mark: Mark) -> None:
        if mark.kind == "change":
            self._put_change(mark)
            return
        before = self.marks.get(mark.id)
        if before:
            self._count(before, -1)
        if mark.status == "pending":
            self._count(mark, 1)
            self.marks[mark.id] = mark
        else:
            self.marks.pop(mark.id, None)
        self.tracker.note(mark, before)

    def _count(self, mark: Mark, sign: int) -> None:
        if mark.is_open:
            self.open_marks += sign
            self.marks_bytes += sign * mark.size
        else:
            self.resolved_bytes += sign * mark.size

    def _put_change(self, change: Mark) -> None:
        before = self.changes.pop(change.id, None)
        self.marks_bytes -= before.size if before else 0
        if change.status == "pending":
            self.marks_bytes += change.size
            self.changes[change.id] = change
        self.change_tracker.note(change, before)

    def put_stream(self, stream: Stream) -> None:
        if stream.ended:
            self.streams.pop(stream.id, None)
            self._streamers.pop(stream.id, None)
        else:
            self.streams[stream.id] = stream

    def note_streamer(self, stream: Stream, link: Link) -> None:
        if not stream.ended:
            self._streamers[stream.id] = (stream.heard_at, link.key)

    def has_lost_writer(self, stream: Stream) -> bool:
        """Only the replica that last heard from it knows. An expired pass may yet be renewed."""
        heard_at, key = self._streamers.get(stream.id, (None, ""))
        link = self.link_by_id(key) if heard_at == stream.heard_at else None
        return link is not None and bool(link.revoked) and link.ended != "pass-expired"

    @property
    def is_streamed_into(self) -> bool:
        """While it is, all edits share the version that the stream will end."""
        return any(stream.has_written for stream in self.streams.values())

    @property
    def awaits_streams(self) -> bool:
        """Whether it has any that its room would have to end."""
        return bool(self.streams) and not self.damage and self.head.share_state != "DELETED"

    def note_event(self, event: Event) -> None:
        if event.type == "agent.disconnected":
            self.agents.pop(event.data["id"], None)
        elif event.type == "agent.presence":
            self.agents.pop(event.data["id"], None)
            self.agents[event.data["id"]] = (event.at, event.data)
            if len(self.agents) > _MAX_AGENTS:
                del self.agents[next(iter(self.agents))]

    def link_of(self, caller: Caller | Operator) -> Link | None:
        """The room must first `meet` an account or a pass."""
        if isinstance(caller, Operator):
            return OPERATOR_LINK
        token_hash, place = hash_token(caller.token or ""), self.place
        if credential := self.guests.id_of(token_hash):
            return self.link_by_id(credential)
        link = self._links_by_hash.get(token_hash) or (place and place.roster.link_of(caller))
        return self._standing_of(link) if link else None

    def link_by_id(self, link_id: str) -> Link | None:
        """One of its own, of its space's or of a guest's, by `Link.key`."""
        place = self.place
        link = (
            self.links.get(link_id)
            or (place and place.roster.links.get(link_id))
            or self.guests.link_of(link_id, place)
        )
        return self._standing_of(link) if link else None

    def _standing_of(self, link: Link) -> Link:
        """With what its maker and the space give or take."""
        link = self.guests.standing_of(link, self.place)
        return self.place.standing_of(link) if self.place else link

    def is_outdated(self, connection: Connection) -> bool:
        """Whether its principal or the space has changed its access since it was admitted."""
        return connection.is_outdated_by(self.link_by_id(connection.key))

    def working_links(self) -> list[Link]:
        """Those of its own."""
        return [link for link in map(self.link_by_id, self.links) if link and not link.revoked]

    def require_sound(self) -> None:
        if self.damage:
            raise ProjectionStale(*self.damage)

    @property
    def text(self) -> str:
        """The live text, or the last good one if the history is damaged."""
        return self.document.text

    @property
    def file_format(self) -> FileFormat:
        return FileFormat.from_json(json.loads(self.head.file_format))

    @property
    def rules(self) -> list[Rule]:
        if self._rules[0] != self.head.rules:
            rules = [Rule.model_validate(rule) for rule in json.loads(self.head.rules)]
            self._rules = (self.head.rules, rules)
        return self._rules[1]

    def span_of(self, mark: Mark | Stream) -> Span | None:
        """Where it is now, in code points."""
        return self._code_points(mark.anchor and resolve_anchor(self.document, mark.anchor))

    async def placed_marks(self) -> list[tuple[Mark, Span | None]]:
        """Every mark with its span. A reader should take a `view`, and do this afterwards."""
        if self.marks:
            await self.lay_out()
        return [(mark, self.span_of(mark)) async for mark in unhurried(self.marks.values())]

    async def view(self, with_layout: bool = False) -> View:
        """Take it inside `Room.reading`, and use it outside. Refs of blocks need the layout."""
        if with_layout := with_layout or bool(self.marks or self.changes):
            await self.lay_out()
        return self.view_now(with_layout)

    async def lay_out(self) -> None:
        """It takes time only after a load. From then on, so does no `view_now`."""
        await in_steps(self.document.laying_out())

    def view_now(self, with_layout: bool = True) -> View:
        view = self._view() if self._view else None
        access = self.place.roster.access if self.place else 0
        is_current = view is not None and (view.head, view.access) == (self.head, access)
        if view is None or not is_current or (with_layout and not view.layout):
            view = View(
                copy(self.head),
                self.text,
                self.document.index,
                self.document.frozen_layout() if with_layout else None,
                tuple(self.marks.values()),
                list(self.agents.values()),
                bool(self.damage),
                self._shared,
                tuple(self.changes.values()),
                self.tracking,
                tuple(self.streams.values()),
                access,
            )
            self._view = ref(view)
        return view

    def to_utf16(self, span: Span | None) -> Span | None:
        index = self.document.index
        return span and Span(index.to_utf16(span.start), index.to_utf16(span.end))

    def _code_points(self, utf16_span: Span | None) -> Span | None:
        if utf16_span is None:
            return None
        index = self.document.index
        return Span(index.from_utf16(utf16_span.start), index.from_utf16(utf16_span.end))
