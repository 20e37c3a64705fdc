"""A document in memory, and the one path by which it is written.

The room's own task takes the lease and runs `_write_batch`, which names the six steps. Readers and
joiners take the same turnstile, so nobody sees uncommitted state.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from pycrdt import merge_updates

from coedit_collab.auth.rights import Caller, Operator
from coedit_collab.clients.audience import Audience
from coedit_collab.clients.connection import Connection
from coedit_collab.clients.wire import Closing, closing_for_failure
from coedit_collab.config import Config
from coedit_collab.document.batch import Batch
from coedit_collab.document.state import DocumentState
from coedit_collab.document.views import change_message
from coedit_collab.observe.journal import Journal
from coedit_collab.observe.listeners import Committed
from coedit_collab.pacing import breathe
from coedit_collab.records import Event, Head
from coedit_collab.rooms.guests import Doorway
from coedit_collab.rooms.lanes import Lanes
from coedit_collab.rooms.pacer import Pacer
from coedit_collab.rooms.places import Places
from coedit_collab.store.database import Busy, Database, Lock, Reader
from coedit_collab.store.guests import access_is_unchanged
from coedit_collab.store.queries import Stored, read_changes, read_document, read_head, read_typing
from coedit_engine.errors import Internal, LiveAuthorityUnavailable, Refusal, StoreUnavailable
from coedit_engine.marks import Mark

_MAX_READERS_AHEAD = 16  # of a batch, at the turnstile
_MAX_MERGED_UPDATES = 32
_RELOAD_DAMAGED_SECONDS = 5
# Anything else is a fault to answer for. A panic in pycrdt is no `Exception`, and has no name here.
INTERRUPTS = (asyncio.CancelledError, GeneratorExit, KeyboardInterrupt, SystemExit)


class Services(NamedTuple):
    database: Database
    journal: Journal
    config: Config
    places: Places
    pacer: Pacer | None


class Write(ABC):
    """What differs between kinds of write. Each ends in `stored` or `failed`, exactly once."""

    action: str
    queued_at = 0.0
    patient = False  # it can wait a few milliseconds to share a commit
    connection: Connection | None = None
    principals: tuple[str, ...] = ()  # those that it stands or falls with

    @property
    def urgent(self) -> bool:
        return self.connection is not None

    @abstractmethod
    async def admit(self, room: "Room", batch: Batch) -> bool:
        """Whether it is to go on."""

    async def resolve(self, batch: Batch) -> None:  # noqa: B027
        """Works out what it refers to. It changes nothing."""

    async def decide(self, batch: Batch) -> None:  # noqa: B027
        """Raises if it may not be done. It changes nothing."""

    @abstractmethod
    async def apply(self, room: "Room", batch: Batch) -> None: ...

    def keep_refusal(self, room: "Room", batch: Batch, error: Exception) -> None:
        """Keeps what a step raised, to tell in `stored`. To raise it again fails the batch."""
        raise error

    @abstractmethod
    def stored(self, room: "Room") -> None:
        """Its batch is durable and published."""

    @abstractmethod
    def failed(self, room: "Room", refusal: Refusal) -> None:
        """The lease or the commit was not to be had."""


def _only_sender(writes: list[Write]) -> Connection | None:
    sender = writes[0].connection
    for write in writes:
        if write.connection is not sender:
            return None
    return sender


class Room:
    def __init__(self, slug: str, services: Services) -> None:
        self.slug = slug
        self.database, self.journal, self.config, self.places, self.pacer = services
        self.audience = Audience(slug, self.journal)
        self.doorway = Doorway(slug, self.config.accounts)
        self.queue: Lanes[Write] = Lanes()
        self.state: DocumentState | None = None  # safe to read only inside `reading` or a write
        self.holder: str | None = None  # who has the lease, or is in its way
        self.blocked = False  # writes have timed out, and the lease has not been had since
        self.visitors = 0  # readers and waiters, who keep it loaded
        self.loop = asyncio.get_running_loop()
        self.last_used = self.loaded_at = self.loop.time()
        self.last_edited: float | None = None  # until a version is kept
        self.typists: dict[str, None] = {}  # since the last `document.edited`
        self.opened_by: str | None = None  # until a `document.opened`
        self.typing_since = self.upkeep_after = 0.0
        self.changed = asyncio.Event()  # set, and replaced, on new events or a new epoch
        self._turnstile = asyncio.Lock()
        self._readers = asyncio.Semaphore(_MAX_READERS_AHEAD)
        self._located_as_of = self._looks = 0  # counts looks at the store's head
        self._placed_as_of = 0  # of `Places.writes`
        self._held: set[str] = set()  # the principals that the lease holds
        self._moved_at = 0.0  # when a batch last ended, here or on another replica
        self._writer: asyncio.Task[None] | None = None
        self._deadline: asyncio.TimerHandle | None = None

    # The write path

    def submit(self, write: Write) -> None:
        write.queued_at = self.last_used = self.loop.time()
        self.queue.add(write)
        if self._writer is None:
            if write.patient and self.pacer:
                self.pacer.add(self)
            else:
                self.start_writing()
        if self._deadline is None:
            self._deadline = self.loop.call_later(self.config.lease_seconds, self._expire)

    def start_writing(self) -> None:
        if self._writer is None and self.queue:
            self._writer = self.loop.create_task(self._write_all())

    async def _write_all(self) -> None:
        while self.queue or self.blocked:
            try:
                await self._take_lease()
            except Busy:
                self.holder = self.database.lock_holder
            except INTERRUPTS:
                raise
            except BaseException as error:
                self.blocked = False
                self._fail(self.queue.take_until(), self.as_refusal(error))
            if self.pacer and self.queue and self._can_wait(self.pacer.seconds):
                self._writer = self.holder = None
                self.pacer.add(self)
                return
        self._writer = self.holder = None

    def _can_wait(self, seconds: float) -> bool:
        """Keys that have sat through a slow commit have waited enough."""
        is_fresh = self.loop.time() - self.queue.oldest < seconds
        return is_fresh and self.queue.is_patient and not self.blocked

    async def _take_lease(self) -> None:
        self.holder = self.holder or "the store"
        patient = not self.pacer and self.queue.is_patient
        look = self._looks = self._looks + 1
        self._held = self._principals() if self.database.shared else self._held
        lock = await self.database.lock(
            self.slug, self.config.lease_seconds / 5, patient, self._held
        )
        try:
            self.holder = "a reader"
            async with self._turnstile:
                self.blocked = False
                await self._write_batch(lock)
                self._located_as_of, self._moved_at = look, self.loop.time()
        finally:
            self.holder = None
            await lock.release()

    def _principals(self) -> set[str]:
        """Those who may write in the next batch or hear of it, and who could be removed."""
        held = {each for write in self.queue for each in write.principals}
        if self.state is None or self.state.place or self.state.guests.people:
            held.update(each for c in self.audience.connections for each in c.via.principals)
        return held

    async def _write_batch(self, lock: Lock) -> None:
        """The write path. The writes that are waiting act one by one, and share a commit."""
        self.holder = "loading the document"
        state = await self._locate(lock, lock.head)  # 1. Locate
        batch = Batch(state, lock, self.journal)
        writes: list[Write] = []
        try:
            for write in self._take_writes(batch, writes):
                try:
                    if await write.admit(self, batch):  # 2. Admit
                        await write.resolve(batch)  # 3. Resolve
                        await write.decide(batch)  # 4. Decide
                        await write.apply(self, batch)  # 5. Apply...
                except Exception as error:
                    write.keep_refusal(self, batch, error)
            await self._commit(batch, lock)  # ...and commit
        except INTERRUPTS:
            raise
        except BaseException as error:
            self._abandon(batch, writes, error)
        else:
            await self._publish(batch, writes)  # 6. Publish

    def _take_writes(self, batch: Batch, taken: list[Write]) -> Iterator[Write]:
        batch.started_at = self.loop.time()
        for write in self.queue.take_batch(self.loop.time):
            if write.principals and self.database.shared and not self._held >= {*write.principals}:
                self.queue.put_back([write])  # it came after the lease was taken
                return
            taken.append(write)
            self.holder = write.action
            yield write
            if batch.access_changed:
                return

    async def _commit(self, batch: Batch, lock: Lock) -> None:
        batch.seal()
        batch.committing_at = self.loop.time()
        if batch.commit.changes:
            self.holder = "a commit"
            batch.commit.update_head(batch.state.head)
            await lock.commit(batch.commit.changes)

    def _abandon(self, batch: Batch, taken: list[Write], error: BaseException) -> None:
        if not batch.committing_at:
            # The fault is the last write's. Requests that only shared its batch go again.
            self.queue.put_back([write for write in taken[:-1] if write.connection is None])
            taken[:-1] = [write for write in taken[:-1] if write.connection is not None]
        refusal = self.as_refusal(error, may_have_landed=bool(batch.committing_at))
        self._fail(taken, refusal)
        # The CRDT cannot roll back. Clients still hold their edits and will send them again.
        self.unload(closing_for_failure(refusal))

    async def _publish(self, batch: Batch, taken: list[Write]) -> None:
        """The batch is durable, so each write gets its answer whatever goes wrong here."""
        if not taken:
            return
        waited, took = batch.started_at - taken[0].queued_at, self.loop.time() - batch.committing_at
        try:
            for action in batch.afterwards:
                action()
            self._publish_text(batch.updates, _only_sender(taken))
        except BaseException as error:
            self._send_all_away(error)
        for write in taken:
            try:
                write.stored(self)
            except BaseException as error:
                self._send_all_away(error)
        try:
            if batch.access_changed:
                self.audience.note_access(batch.state.head, batch.state.links.values())
                self.audience.evict_at_bump(batch.state.head.epoch)
                self.wake_waiters()
            if batch.guests_changed:
                self._placed_as_of = -1
                await self._locate_access(self.database.prompt, batch.state)
            if batch.marks or batch.events or batch.streams:
                await self._publish_marks(
                    batch.state, batch.marks.values(), batch.events, bool(batch.streams)
                )
        except BaseException as error:
            self._send_all_away(error)
        if fed := batch.fed:
            self.places.wake(fed)
        for account in batch.notified:
            self.places.wake(account)
        stored, events = bool(batch.commit.changes), len(batch.events)
        done = Committed(self.slug, batch.writes, stored, waited, took, fed, events, batch.notified)
        for watcher in self.journal.watchers:
            try:
                watcher.committed(done)
            except BaseException as error:
                self._send_all_away(error)

    def _fail(self, writes: Iterable[Write], refusal: Refusal) -> None:
        for write in writes:
            try:
                write.failed(self, refusal)
            except BaseException as error:
                self._send_all_away(error)

    def _expire(self) -> None:
        """Refuses what waited too long in a queue that stood still. No started write expires."""
        now, limit = self.loop.time(), self.config.lease_seconds
        # A commit whose outcome is being looked up holds the lease, but it is not the cause.
        if fault := self.database.outage():
            self._fail(self.queue.take_until(), StoreUnavailable(fault))
        if self.queue and now - max(self.queue.oldest, self._moved_at) >= limit:
            holder = self.holder or "the store"
            self.blocked = True
            self.journal.log(
                "warning",
                "live authority unavailable",
                self.slug,
                waitedMs=round((now - self.queue.oldest) * 1000),
                holder=holder,
                queued=len(self.queue),
            )
            self._fail(self.queue.take_until(now - limit), LiveAuthorityUnavailable(holder))
        self._deadline = None
        if self.queue:
            due = max(self.queue.oldest, self._moved_at) + limit
            self._deadline = self.loop.call_at(due, self._expire)

    def as_refusal(self, error: BaseException, may_have_landed: bool = False) -> Refusal:
        if isinstance(error, Busy):
            return LiveAuthorityUnavailable(self.database.lock_holder)
        if isinstance(error, Refusal):
            return error
        self.journal.log("error", "internal error", self.slug, exc_info=error)
        return Internal(error, may_have_landed)

    # Locating

    @asynccontextmanager
    async def reading(
        self, caller: Caller | Operator | None = None, credential: str | None = None
    ) -> AsyncIterator[DocumentState]:
        """The committed state, as the store has it now. It does not wait for the store's lock.

        Writes wait while this is open: take what is needed, and work on it afterwards. Give the
        caller, or the id of its credential, if the state is to know it.
        """
        self.visitors += 1
        looks_before = self._looks
        try:
            async with self._readers, self._turnstile:
                state = await self._locate_for_reader(looks_before)
                if credential:
                    await self.doorway.meet_again(self.database.prompt, state, credential)
                elif caller:
                    await self.doorway.meet(self.database.prompt, state, caller)
                yield state
        finally:
            self.visitors -= 1
            self.last_used = self.loop.time()

    async def _locate_for_reader(self, looks_before: int) -> DocumentState:
        """One look at the store serves all the readers that were waiting when it began."""
        try:
            if self.state is None or not self.database.shared:
                return await self._locate(self.database, None)
            if self._located_as_of > looks_before:
                return self.state
            look = self._looks = self._looks + 1
            reader = self.database.prompt
            state = await self._locate(reader, await read_head(reader, self.slug))
            self._located_as_of = look
            return state
        except INTERRUPTS:
            raise
        except BaseException as error:
            raise self.as_refusal(error) from None

    async def _locate(self, reader: Reader, head: Head | None) -> DocumentState:
        """Brings the room up to the store's head, which is None if no one else can move it."""
        state = self.state
        if state is None:
            return await self._load(reader)
        if state.damage and self.loop.time() - self.loaded_at > _RELOAD_DAMAGED_SECONDS:
            return await self._load(reader)
        if head is None or head == state.head:
            if (state.place or state.guests.people) and (
                head or self._placed_as_of != self.places.writes or state.guests.some_expired
            ):
                await self._locate_access(reader, state)
            return state
        self._moved_at = self.loop.time()
        typing = await read_typing(reader, state.head, head)
        changes = typing or await read_changes(reader, state.head)
        # After the changes are read, so that none made since a removal reaches who was removed.
        await self._locate_access(reader, state, None if typing else changes)
        try:
            self.audience.note_access(changes.head, changes.links)
            self._evict_after_catching_up(changes.head.epoch)
            caught_up = state.catch_up(changes)
        except BaseException:
            self.unload(Closing.INTERNAL)  # it may hold half of the changes
            raise
        if not caught_up:
            return await self._load(reader)
        try:
            self._publish_text([row.data for row in changes.log if row.data])
            await self._publish_marks(state, changes.marks, changes.events, bool(changes.streams))
        except BaseException as error:
            self._send_all_away(error)
        return state

    async def _locate_access(
        self, reader: Reader, state: DocumentState, news: Stored | None = None
    ) -> None:
        """Learns what its space and its guests' principals say now, and evicts by that."""
        writes, before, place = self.places.writes, state.place, state.place
        if before and not news and not state.guests.some_expired:
            known = before.space, before.outsider_writes, state.guests.people
            if await access_is_unchanged(reader, self.slug, *known):
                self._placed_as_of = writes
                return
        if news.in_space if news else before:
            place = await self.places.find(reader, self.slug, None if news else before)
            if place is None:  # it has just been deleted, as its head is about to show
                place = before and before._replace(entry=before.entry._replace(erased=1))
        changed = await self.doorway.refresh(
            reader, state, new_links=bool(news and news.sponsored and news.links)
        )
        state.place, self._placed_as_of = place, writes
        changed = changed or bool(place and (not before or place.changes_access_from(before)))
        if changed and state is self.state:
            for write in self.queue.urgent:
                if write.connection and state.is_outdated(write.connection):
                    self.audience.drop_outdated_write(
                        write.connection, state.head, state.link_by_id
                    )
            self.audience.evict_outdated(state.head, state.link_by_id)
            self.wake_waiters()

    async def look_again(self) -> None:
        """It waits for the batch in hand. The room then learns of any change of access."""
        self._placed_as_of = -1
        with suppress(Refusal):
            if self.in_use:
                async with self.reading():
                    pass

    def _evict_after_catching_up(self, epoch: int) -> None:
        for write in self.queue.urgent:
            if write.connection is not None and write.connection.epoch < epoch:
                self.audience.drop_stale_write(write.connection, epoch)
                break
        self.audience.evict_at_bump(epoch)
        self.wake_waiters()

    async def _load(self, reader: Reader) -> DocumentState:
        stored = await read_document(reader, self.slug)
        state = DocumentState(stored)
        state.check_settings()
        await self._locate_access(reader, state, stored)
        known_damage = self.state and self.state.damage
        self.unload(Closing.PROJECTION_STALE if state.damage else Closing.RESTARTING)
        self.state, self.loaded_at = state, self.loop.time()
        if state.damage and state.damage != known_damage:
            cause, revision = state.damage
            self.journal.log("error", "projection stale", self.slug, revision=revision, cause=cause)
        if state.head.editors != "[]":
            self.last_edited = self.loaded_at
        await breathe(state.snapshot_bytes)
        return state

    def unload(self, closing: Closing) -> None:
        self.audience.close_all(closing)
        if self.state is not None:
            self.state.document.close()
            self.state = None
            self.wake_waiters()

    # Publishing

    def _send_all_away(self, error: BaseException) -> None:
        """After a fault in publishing nobody knows who missed what, so all must sync again."""
        if isinstance(error, asyncio.CancelledError):
            self.audience.close_all(Closing.RESTARTING)
        if isinstance(error, INTERRUPTS):
            raise error
        self.journal.log("error", "internal error", self.slug, exc_info=error)
        self.audience.close_all(Closing.INTERNAL)
        self.wake_waiters()

    def _publish_text(self, updates: list[bytes], sender: Connection | None = None) -> None:
        if self.audience.connections:
            # In small groups, because merging takes quadratic time.
            for start in range(0, len(updates), _MAX_MERGED_UPDATES):
                group = updates[start : start + _MAX_MERGED_UPDATES]
                update = merge_updates(*group) if len(group) > 1 else group[0]
                self.audience.send_update(update, sender)

    async def _publish_marks(
        self, state: DocumentState, marks: Iterable[Mark], events: list[Event], with_streams: bool
    ) -> None:
        if events:
            self.wake_waiters()
        if (marks or events or with_streams) and self.audience.has_subscribers:
            self.audience.send_change(await change_message(state, marks, events, with_streams))

    def wake_waiters(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    # Ending

    @property
    def in_use(self) -> bool:
        return bool(self._writer or self.visitors or self.audience.connections or self.queue)

    async def drain(self) -> None:
        """Waits until every queued write has its answer."""
        self.start_writing()
        while self._writer is not None and not self._writer.cancelled():  # as a closing loop does
            self.blocked = False
            await asyncio.wait([self._writer], timeout=0.05)
            self.start_writing()

    def close(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
        self.unload(Closing.RESTARTING)
