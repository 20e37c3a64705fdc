"""The rooms of one server. Everything it knows hangs off this object."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from copy import copy
from typing import NamedTuple, TextIO

from coedit_collab.auth.rights import Caller, Operator, admit
from coedit_collab.clients.wire import Closing
from coedit_collab.config import Config
from coedit_collab.document.state import DocumentState
from coedit_collab.observe.journal import Journal
from coedit_collab.pacing import unhurried
from coedit_collab.records import Head, Json, Link, Role
from coedit_collab.rooms.memory import HighWater
from coedit_collab.rooms.mutation import (
    Intent,
    Landed,
    Mutation,
    Step,
    admit_or_replay,
    audit_entry,
    find_receipt,
)
from coedit_collab.rooms.pacer import Pacer
from coedit_collab.rooms.places import Places
from coedit_collab.rooms.room import Room, Services
from coedit_collab.rooms.upkeep import Upkeep
from coedit_collab.store.changes import Commit
from coedit_collab.store.database import Busy, Database
from coedit_collab.store.guests import read_epochs
from coedit_collab.store.queries import NoSuchDocument, signing_key
from coedit_engine.crdt.raw import check_units
from coedit_engine.errors import Refusal, StoreUnavailable

_SLUG = re.compile(r"[a-z0-9]{1,64}")
_KEEP_ALIVE_SECONDS = 10
_GUEST_SECONDS = 1
_MAX_IDLE_ROOMS = 500  # past this, the longest unused unload early


Present = Callable[[Landed], Awaitable[Json]]


class Reading(NamedTuple):
    room: Room
    state: DocumentState
    link: Link


class Hub:
    def __init__(self, database: Database, config: Config, log: TextIO | None = None) -> None:
        self.database = database
        self.config = config
        self.journal = Journal(database, log)
        self.rooms: dict[str, Room] = {}
        self.places = Places()
        # A shared store gathers the commits itself, as it has to gather their locks too.
        self._pacer = None if database.shared else Pacer()
        self.draining = False
        self.signing_key = ""
        self._chores: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        check_units()
        await self.database.open()
        self.signing_key = await signing_key(self.database, self.config.lease_seconds)
        self._chores = [
            asyncio.create_task(self._tend_rooms()),
            asyncio.create_task(self._tend_guests()),
        ]

    async def drain(self) -> None:
        """Stores and acknowledges what sockets have sent, then sends them away to reconnect."""
        self.draining = True
        self.places.wake_all()
        for room in list(self.rooms.values()):
            await room.drain()
            room.audience.close_all(Closing.RESTARTING)
            room.wake_waiters()

    async def stop(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        for room in self.rooms.values():
            if room.typists:
                Upkeep(room, unloading=True).submit_if_due(room)
        await self.drain()
        while self.rooms:
            self.rooms.popitem()[1].close()
        await self.journal.audit.close()
        await self.database.close()

    def room(self, slug: str) -> Room:
        """Use it before the next await, or it may be unloaded meanwhile."""
        if slug not in self.rooms:
            if not _SLUG.fullmatch(slug):
                raise NoSuchDocument
            self.rooms[slug] = Room(
                slug, Services(self.database, self.journal, self.config, self.places, self._pacer)
            )
        return self.rooms[slug]

    def rooms_in(self, space: str) -> list[Room]:
        """Those that are in use, with any that is loading and so may turn out to be in it."""
        return [
            room
            for room in self.rooms.values()
            if room.in_use
            and (room.state is None or (room.state.place and room.state.place.space.id == space))
        ]

    def rooms_with(self, principal: str) -> list[Room]:
        """Those in use that know it, with any that may be about to."""
        return [
            room
            for room in self.rooms.values()
            if room.in_use
            and (
                room.state is None or room.doorway.meeting or principal in room.state.guests.people
            )
        ]

    async def look_again(self, rooms: Iterable[Room], to_the_end: bool = True) -> None:
        """Returns once each has ended its batch in hand, and has evicted who has lost access.

        A shared store has put those batches before a removal already, so it may give up there.
        """
        must_wait = to_the_end and not self.database.shared
        if looks := [asyncio.create_task(room.look_again()) for room in rooms]:
            await asyncio.wait(looks, timeout=None if must_wait else self.config.lease_seconds)

    @asynccontextmanager
    async def reading(
        self, slug: str, caller: Caller | Operator, role: Role = "viewer"
    ) -> AsyncIterator[Reading]:
        """Writes to the document wait while this is open, so take what is needed and leave."""
        room = self.room(slug)
        async with room.reading(caller) as state:
            yield Reading(room, state, admit(state.head, state.link_of(caller), role))

    async def write(self, intent: Intent, step: Step, present: Present | None = None) -> Json:
        """Returns the step's result, with `revision` and `updatedAt`, once it is durable.

        A retry under the same idempotency key gets that result again, so it must hold no secret.
        `present` runs once the lease is free. What it returns is added, and is never stored.
        """
        link = await self.screen(intent)
        mutation, room = Mutation(intent, link, step, present is not None), self.room(intent.slug)
        room.submit(mutation)
        result = await mutation.answer
        if present is None or mutation.landed is None:
            return result
        try:
            return await present(mutation.landed) | result
        except Exception as error:
            # The write is durable, and a refusal would say that it is not.
            if not isinstance(error, StoreUnavailable):
                self.journal.log("error", "internal error", intent.slug, exc_info=error)
            return result

    async def screen(self, intent: Intent) -> Link | None:
        """Refuses early what needs no lease to refuse, so a busy store is not blamed for it."""
        room = self.room(intent.slug)
        link = head = None
        if room.state is not None:
            with suppress(Refusal):
                return admit(room.state.head, intent.link_in(room.state), intent.role)
        try:
            async with room.reading(intent.caller) as state:
                head, link = copy(state.head), intent.link_in(state)
            key = intent.receipt_id(link)
            landed = key and await find_receipt(self.database, Commit(head.slug), key, self.config)
            admit_or_replay(head, link, intent.role, bool(landed))
            return link
        except Refusal as refusal:
            self._record(intent, refusal, link, head)
            raise

    async def record_refusal(self, intent: Intent, refusal: Refusal) -> None:
        """For a write that was refused before it could be submitted. Bad access is raised first."""
        link = await self.screen(intent)
        state = self.room(intent.slug).state
        self._record(intent, refusal, link, state.head if state else None)

    def _record(
        self, intent: Intent, refusal: Refusal, link: Link | None, head: Head | None
    ) -> None:
        entry = audit_entry(intent, link, head, refusal)
        if isinstance(refusal, NoSuchDocument):
            self.journal.log_refusal_without_document(refusal, entry.action, entry.actor)
        else:
            self.journal.log_refused_request(entry, refusal, link)
            self.journal.audit.add(entry)

    async def _tend_rooms(self) -> None:
        loop = asyncio.get_running_loop()
        keep_alive_at = loop.time() + _KEEP_ALIVE_SECONDS
        high_water = HighWater()
        while True:
            await asyncio.sleep(min(self.config.pause_seconds, self.config.idle_seconds) / 2)
            now = loop.time()
            idle = sorted(room.last_used for room in self.rooms.values() if not room.in_use)
            cutoff = max([now - self.config.idle_seconds, *idle[:-_MAX_IDLE_ROOMS]])
            async for room in unhurried(list(self.rooms.values())):
                if now >= keep_alive_at:
                    room.audience.keep_alive()
                self._tend(room, cutoff)
            if now >= keep_alive_at:
                keep_alive_at = now + _KEEP_ALIVE_SECONDS
            await high_water.note(len(self.rooms))

    async def _tend_guests(self) -> None:
        """Notices what nobody told this server of: an expiry, or a change by another program."""
        while True:
            await asyncio.sleep(_GUEST_SECONDS)
            hosts = [(r, r.state) for r in self.rooms.values() if r.state and r.state.guests.people]
            for room, state in hosts:
                room.doorway.forget_absent(state, {c.key for c in room.audience.connections})
            epochs: dict[str, int] = {}
            if people := {each for _, state in hosts for each in state.guests.people}:
                with suppress(Refusal, Busy):
                    epochs = await read_epochs(self.database.prompt, people)
            behind = (r for r, s in hosts if s.guests.some_expired or s.guests.are_behind(epochs))
            await self.look_again(behind, to_the_end=False)

    def _tend(self, room: Room, cutoff: float) -> None:
        unwanted = room.state is None or room.last_used <= cutoff
        has_streams = room.state is not None and room.state.awaits_streams
        unloading = unwanted and not (room.in_use or has_streams)
        if not Upkeep(room, unloading).submit_if_due(room) and unloading:
            self.rooms.pop(room.slug).close()
