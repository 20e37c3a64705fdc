"""Updates from sockets, as writes."""

from coedit_collab.clients import wire
from coedit_collab.clients.connection import Connection
from coedit_collab.clients.wire import Closing
from coedit_collab.document.batch import Batch, EditKind
from coedit_collab.document.editors import Editor
from coedit_collab.document.references import take_pen
from coedit_collab.document.versions import keep_version_before, keep_version_before_typing
from coedit_collab.pacing import breathe, in_steps
from coedit_collab.rooms.room import Room, Write
from coedit_engine.crdt.clients import OldClient
from coedit_engine.crdt.document import OtherRun
from coedit_engine.crdt.encoding import Malformed
from coedit_engine.crdt.keystrokes import join_keystrokes
from coedit_engine.crdt.updates import Update, parse_update
from coedit_engine.errors import Refusal, TooLarge
from coedit_engine.following.keys import is_typing

_MAX_GROUPED = 1000
_MAX_GROUPED_BYTES = 32 * 1024
_ITS_OWN_FAULTS = (OtherRun, Malformed, TooLarge)


def closing_for(error: OtherRun | Malformed | TooLarge) -> tuple[Closing, str]:
    if isinstance(error, OtherRun):
        return Closing.HISTORY_REPLACED, "it holds state from another run"
    if isinstance(error, TooLarge):
        return Closing.TOO_LARGE, error.facts["limit"]
    if isinstance(error, OldClient):
        return Closing.OLD_CLIENT, str(error)
    return Closing.BAD_UPDATE, str(error)


def submit_update(room: Room, connection: Connection, data: bytes) -> None:
    """A small update. Consecutive ones from one connection share a place in the queue."""
    waiting = room.queue.urgent
    write = waiting[-1] if waiting else None
    if not (type(write) is LiveWrite and write.takes_more_from(connection)):
        write = LiveWrite(connection)
        room.submit(write)
    write.add(data)


def submit_parsed(room: Room, connection: Connection, update: Update, step_2: bool) -> None:
    write = LiveWrite(connection, update, step_2)
    room.submit(write)
    write.add(update.data)


class LiveWrite(Write):
    action = "live.edit"
    patient = True
    connection: Connection

    def __init__(
        self, connection: Connection, parsed: Update | None = None, step_2: bool = False
    ) -> None:
        self.connection = connection
        self.principals = connection.via.principals
        self._source = connection.source
        self._parsed = parsed
        self._step_2 = step_2
        self._updates: list[bytes] = []
        self._resolved = [(parsed, 1)] if parsed else []  # each with how many it stands for
        self._bytes = 0
        self._applied = 0
        self._too_early = 0
        self._fault: tuple[Closing, str] | None = None

    def takes_more_from(self, connection: Connection) -> bool:
        has_room = len(self._updates) < _MAX_GROUPED and self._bytes < _MAX_GROUPED_BYTES
        is_same = connection is self.connection and connection.source is self._source
        return is_same and has_room and self._parsed is None

    def add(self, data: bytes) -> None:
        self._updates.append(data)
        self._bytes += len(data)
        self.connection.unstored_updates += 1
        self.connection.unstored_bytes += len(data)

    async def admit(self, room: Room, batch: Batch) -> bool:
        connection, state = self.connection, batch.state
        if self._is_stale(batch):
            room.audience.drop_stale_write(connection, state.head.epoch)
        elif (state.place or self.principals) and state.is_outdated(connection):
            room.audience.drop_outdated_write(connection, state.head, state.link_by_id)
        elif state.damage:
            room.audience.refuse(connection, Closing.PROJECTION_STALE)
        else:
            return connection.closing is None and not connection.at_fault
        return False

    async def resolve(self, batch: Batch) -> None:
        """Those before a bad one are still stored."""
        if self._parsed is None:
            try:
                for data, count in join_keystrokes(self._updates):
                    self._resolved.append((parse_update(data), count))
            except _ITS_OWN_FAULTS as error:
                self._blame(error)

    async def decide(self, batch: Batch) -> None:
        if self._step_2 and self._parsed is not None:
            batch.state.document.check_run(self._parsed)

    async def apply(self, room: Room, batch: Batch) -> None:
        connection, typing = self.connection, self._source is wire.Source.TYPING
        editor = Editor(connection.author.by, connection.author.kind, "edit" if typing else "save")
        if batch.state.place:
            await take_pen(batch, connection.via.is_member, room.config.limits)
        if typing:
            await keep_version_before_typing(batch)
            batch.begin_typing(connection.author, room.config.limits)
        else:
            batch.seal()
            await keep_version_before(batch, (), editor)
            if connection.handle:
                batch.handles[connection.author] = connection.handle
            kind: EditKind = "tracked" if self._source is wire.Source.SAVE else "checkout"
            await batch.begin_edit(connection.author, room.config.limits, kind)
        try:
            await self._receive(batch, room.config.limits.max_document_bytes)
        except _ITS_OWN_FAULTS as error:
            self._blame(error)
        await batch.follow_marks()
        if self._applied:
            batch.writes += self._applied
            batch.note_editor(editor)
            room.last_edited = self.queued_at
            if not room.typists:
                room.typing_since = self.queued_at
            room.typists[connection.author.by] = None
            if self._parsed is not None:
                await breathe(self._bytes)
                batch.seal()
                await breathe(self._bytes)

    def _is_stale(self, batch: Batch) -> bool:
        head = batch.state.head
        return self.connection.epoch != head.epoch or self.connection.run != head.run

    async def _receive(self, batch: Batch, max_bytes: int) -> None:
        document, trackers = batch.state.document, batch.trackers
        for update, count in self._resolved:
            known = {client: document.clocks.get(client, 0) for client in update.sections}
            typing = self._parsed is None and is_typing(update, count)
            for tracker in trackers:
                if tracker.must_look(update, typing):
                    await in_steps(tracker.before(update.deletes))
            if document.receive(update, max_bytes):
                self._applied += count
                batch.note_deleted(update.deletes)
                for client, clock in known.items():
                    if not clock:
                        batch.commit.add_author(batch.revision, client, 0, self.connection.author)
                for tracker in trackers:
                    if tracker.is_seeking:
                        tracker.add_update(update, known, typing)
            elif self._step_2:
                raise Malformed("its sync step 2 builds on edits that it does not hold")
            else:
                self._too_early += count

    def keep_refusal(self, room: Room, batch: Batch, error: Exception) -> None:
        if not isinstance(error, _ITS_OWN_FAULTS):
            raise error
        self._blame(error)

    def _blame(self, error: OtherRun | Malformed | TooLarge) -> None:
        self.connection.at_fault = True
        self._fault = closing_for(error)

    def stored(self, room: Room) -> None:
        connection = self._settle()
        if self._too_early and room.state is not None:
            # Tabs pass edits among themselves, so this can be honest. A sync will bring it all.
            connection.hold_acks(self._too_early)
            if not connection.awaits_step_2:
                connection.awaits_step_2 = True
                connection.send(wire.sync_message(wire.STEP_1, room.state.document.state_vector()))
        if self._applied:
            connection.acknowledge(self._applied, self._step_2)
        if self._fault:
            room.audience.refuse(connection, *self._fault)

    def failed(self, room: Room, refusal: Refusal) -> None:
        room.audience.refuse(self._settle(), wire.closing_for_failure(refusal), refusal.message)

    def _settle(self) -> Connection:
        self.connection.unstored_updates -= len(self._updates)
        self.connection.unstored_bytes -= self._bytes
        self.connection.progress.set()
        return self.connection
