"""What an admitted connection's messages mean. Both protocols share these."""

import asyncio
import json
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from coedit_collab.clients import wire
from coedit_collab.clients.connection import Connection
from coedit_collab.clients.parts import Joiner, Splitter
from coedit_collab.clients.wire import Closing
from coedit_collab.document.feed import catch_up
from coedit_collab.rooms.live import closing_for, submit_parsed, submit_update
from coedit_collab.rooms.room import INTERRUPTS, Room
from coedit_collab.rooms.upkeep import Upkeep
from coedit_engine.crdt.document import OtherRun
from coedit_engine.crdt.encoding import Malformed, read_bytes, read_uint, sized
from coedit_engine.crdt.updates import parse_update
from coedit_engine.errors import Refusal, TooLarge

Work = Coroutine[Any, Any, None]

_PARSE_INLINE_BYTES = 32 * 1024
_MAX_UNSTORED_UPDATES = 5000
_MAX_UNSTORED_BYTES = 1024 * 1024
# How the message of a short update begins, and the size of what follows.
_KEY_HEADS = {bytes((wire.SYNC, wire.UPDATE, size)): size for size in range(128)}


class Channel:
    def __init__(self, room: Room, connection: Connection) -> None:
        self.room = room
        self.connection = connection
        self._joiner = Joiner(room.config.limits.max_request_bytes)

    def receive(self, frame: bytes, at: int) -> Work | None:
        """Takes the message at that offset. Await what it returns before giving it the next."""
        connection = self.connection
        if connection.closing is not None:
            return None
        try:
            if _KEY_HEADS.get(frame[at : at + 3]) == len(frame) - at - 3 and connection.may_write:
                return self._submit(frame[at + 3 :])
            return self._dispatch(frame, at)
        except BaseException as error:
            self._close_over(error)
            return None

    async def _guarded(self, work: Work) -> None:
        try:
            await work
        except BaseException as error:
            self._close_over(error)

    def _close_over(self, error: BaseException) -> None:
        """A panic in pycrdt is no `Exception`, and is a fault like any other."""
        audience = self.room.audience
        if isinstance(error, INTERRUPTS):
            raise error
        if isinstance(error, OtherRun | Malformed | TooLarge):
            audience.refuse(self.connection, *closing_for(error))
        elif isinstance(error, Refusal):
            audience.refuse(self.connection, wire.closing_for_failure(error), error.message)
        else:
            audience.fail(self.connection, error)

    def _dispatch(self, frame: bytes, at: int) -> Work | None:
        connection = self.connection
        kind, at = read_uint(frame, at)
        if kind in (wire.SYNC, wire.SYNC_REPLY):
            step, at = read_uint(frame, at)
            return self._sync(step, read_bytes(frame, at)[0])
        if kind == wire.AWARENESS:
            owner, link = connection.id, connection.author.link
            self.room.audience.receive_presence(
                owner, link, read_bytes(frame, at)[0], connection.known
            )
        elif kind == wire.QUERY_AWARENESS:
            self.room.audience.send_everyone(connection)
        elif kind == wire.STATELESS and connection.prefix:
            return self._take_request(read_bytes(frame, at)[0])
        elif kind == wire.SOURCE:
            if (source := read_uint(frame, at)[0]) > max(wire.Source):
                raise Malformed("its source of edits is of no known kind")
            connection.source = wire.Source(source)
        elif kind == wire.RECEIPT and connection.splitter:
            connection.splitter.note_receipt()
        elif kind == wire.PART and connection.splitter:
            message = self._joiner.add(frame, at)
            connection.send_at_once(bytes((wire.RECEIPT,)))
            return self._dispatch(message, 0) if message else None
        return None

    def _take_request(self, payload: bytes) -> Work | None:
        """Stateless messages that are not ours are left alone."""
        connection, request = self.connection, None
        with suppress(ValueError):
            request = json.loads(payload) if len(payload) < 100 else None
        match request:
            case {"type": "parts"} if not connection.splitter:
                connection.splitter = Splitter(connection.peer, connection.prefix)
            case {"type": "subscribe", "since": int(since)}:
                return self._guarded(self._subscribe(since))
            case {"type": "subscribe"}:
                return self._guarded(self._subscribe(None))
        return None

    def _sync(self, step: int, payload: bytes) -> Work | None:
        connection = self.connection
        if step == wire.UPDATE and connection.may_write and len(payload) < _PARSE_INLINE_BYTES:
            return self._submit(payload)
        if step == wire.STEP_1:
            return self._guarded(self._answer_step_1(payload))
        if step in (wire.STEP_2, wire.UPDATE):
            return self._guarded(self._consider(payload, step == wire.STEP_2))
        raise Malformed("its sync message is of no known kind")

    def _submit(self, update: bytes) -> Work | None:
        submit_update(self.room, self.connection, update)
        return self._wait_for_store() if self._is_far_ahead() else None

    async def _answer_step_1(self, state_vector: bytes) -> None:
        connection = self.connection
        async with self.room.reading() as state:
            if connection.closing is None:
                missing = state.document.encode(state_vector)
                connection.send(wire.sync_message(wire.STEP_2, missing))
                connection.send(wire.sync_message(wire.STEP_1, state.document.state_vector()))
                connection.hold_acks()
                if not connection.synced:
                    connection.synced = True
                    self.room.audience.send_everyone(connection)

    async def _consider(self, payload: bytes, step_2: bool) -> None:
        """A sync that changes nothing needs neither the right to write nor the lease."""
        connection = self.connection
        if len(payload) < _PARSE_INLINE_BYTES:
            update = parse_update(payload)
        else:
            update = await asyncio.to_thread(parse_update, payload)
        if step_2:
            connection.awaits_step_2 = False
        async with self.room.reading() as state:
            if connection.closing is not None:
                return
            if not (connection.unstored_updates or state.document.is_changed_by(update)):
                connection.acknowledge(1, step_2)
            elif connection.may_write:
                submit_parsed(self.room, connection, update, step_2)
            else:
                paused = state.head.share_state == "PAUSED"
                cause = "in-trash" if connection.via.lies_in == "trash" else None
                self.room.audience.refuse(
                    connection, Closing.PAUSED if paused else Closing.READ_ONLY, cause
                )
        await self._wait_for_store()

    async def _subscribe(self, since: int | None) -> None:
        """With `since`, the client has the marks as of that revision of this run."""
        connection = self.connection
        async with self.room.reading() as state:
            view = await state.view()
            connection.subscribed, connection.held_changes = True, []
            if state.place:  # a folder's sync then wakes that file, ahead of the first key
                self.room.opened_by = connection.author.by
        if self.room.opened_by:
            Upkeep(self.room, unloading=False).submit_if_due(self.room)
        revision, answer = await catch_up(self.room.database, view, since)
        held, connection.held_changes = connection.held_changes, None
        if connection.closing is None:
            connection.send(bytes((wire.STATELESS,)) + sized(answer))
            for changed_in, change in held:
                if changed_in >= revision:
                    connection.send(change)

    def _is_far_ahead(self) -> bool:
        return (
            self.connection.unstored_updates > _MAX_UNSTORED_UPDATES
            or self.connection.unstored_bytes > _MAX_UNSTORED_BYTES
        )

    async def _wait_for_store(self) -> None:
        """Not reading from the socket meanwhile is what slows its sender down."""
        while self._is_far_ahead():
            self.connection.progress.clear()
            await self.connection.progress.wait()
