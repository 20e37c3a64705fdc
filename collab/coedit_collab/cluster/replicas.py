"""Keeps this server's rooms up with what other replicas commit, and relays presence.

Nothing here is needed for safety: every read and write checks the store's head first. A notice
only makes connected clients hear sooner, and the poll covers for one that is lost.
"""

import asyncio
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, suppress

from coedit_collab.auth.credentials import new_id
from coedit_collab.clients.presence import ELSEWHERE
from coedit_collab.cluster.calls import ANSWER, QUESTION, Inquiries
from coedit_collab.observe.listeners import Committed, Watcher
from coedit_collab.records import Json
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.room import Room
from coedit_collab.store.postgres.notices import (
    Notify,
    count_listeners,
    listening,
    read_progress,
    read_space_progress,
)
from coedit_engine.crdt.encoding import read_bytes, read_uint
from coedit_engine.errors import Refusal, StoreUnavailable

# A notice is its sender's id, then words of the form `kind:subject:...`. Kinds that are not known
# are passed over, since a newer replica may run beside this one.
_COMMITTED, _PRESENT, _WHO_IS_THERE = "c", "p", "w"
_FED, _SPACE_CHANGED, _PRINCIPAL_CHANGED = "e", "s", "u"
_MAX_NOTICE_BYTES = 7900
_POLL_SECONDS = 1
_COALESCE_SECONDS = 0.005
_PROBE_SECONDS = 5


class Replicas(Watcher):
    def __init__(self, hub: Hub, url: str) -> None:
        self._hub = hub
        self._url = url
        self._id = new_id()
        self.inquiries = Inquiries(self._say)
        self._outbox: dict[object, str] = {}  # a later word replaces an earlier on its subject
        self._wanted = asyncio.Event()
        self._present: dict[str, dict[int, str]] = {}  # this server's people, to tell newcomers
        self._behind: set[Room] = set()
        self._followers: dict[Room, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._hub.journal.watchers.append(self)
        tasks = [asyncio.create_task(work) for work in (self._stay_in_touch(), self._poll())]
        try:
            yield
        finally:
            self._hub.journal.watchers.remove(self)
            tasks += self._followers.values()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def ask_others(self, question: Json) -> tuple[list[Json], int]:
        """Their answers, and how many of them gave none."""
        others = await count_listeners(self._hub.database) - 1
        answers = await self.inquiries.ask(question, others) if others > 0 else []
        return answers, max(others - len(answers), 0)

    # Telling

    def committed(self, batch: Committed) -> None:
        if batch.stored:
            self._say(f"{_COMMITTED}:{batch.slug}")
        if batch.fed:
            self._say(f"{_FED}:{batch.fed}")
        for account in batch.notified:  # those who wait for an inbox do so at a gate too
            self._say(f"{_FED}:{account}")

    def space_changed(self, space: str) -> None:
        self._say(f"{_SPACE_CHANGED}:{space}")

    def principal_changed(self, principal: str) -> None:
        self._say(f"{_PRINCIPAL_CHANGED}:{principal}")

    def presence_changed(self, slug: str, update: bytes, link_of: Callable[[int], str]) -> None:
        if slug not in self._present:
            self._say(f"{_WHO_IS_THERE}:{slug}")
        present = self._present.setdefault(slug, {})
        for client, entry, gone in _entries(update):
            present[client] = f"{_PRESENT}:{slug}:{link_of(client)}:{b64encode(entry).decode()}"
            self._say(present.pop(client) if gone else present[client], (slug, client))
        if not present:
            del self._present[slug]

    def _say(self, word: str, subject: object = None) -> None:
        self._outbox[subject or word] = word
        self._wanted.set()

    async def _stay_in_touch(self) -> None:
        journal, patience, lost = self._hub.journal, 2 * _PROBE_SECONDS, False
        while True:
            try:
                async with listening(self._url, patience, self._hear, self._wanted.set) as notify:
                    if lost:
                        journal.log("info", "notifications resumed", None)
                    lost = False
                    await self._send_notices(notify)
            except StoreUnavailable as refusal:
                if not lost:
                    journal.log("warning", "notifications lost", None, fault=refusal.facts["fault"])
                lost = True
                self._outbox.clear()
                await asyncio.sleep(_POLL_SECONDS)

    async def _send_notices(self, notify: Notify) -> None:
        """With nothing to say it still sends a query, to learn if the connection has died."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PROBE_SECONDS):
                    await self._wanted.wait()
            self._wanted.clear()
            words, self._outbox = self._outbox.values(), {}
            await notify(list(_packed(self._id, words)))
            await asyncio.sleep(_COALESCE_SECONDS)

    # Hearing

    def _hear(self, notice: str) -> None:
        sender, *words = notice.split(" ")
        if sender == self._id:
            return
        for word in words:
            kind, _, subject = word.partition(":")
            if kind == QUESTION:
                self.inquiries.hear_question(*subject.split(":"))
            elif kind == ANSWER:
                self.inquiries.hear_answer(sender, *subject.split(":"))
            elif kind == _FED:
                self._hub.places.wake(subject)
            elif kind == _SPACE_CHANGED:
                self._hub.places.wake(subject)
                for room in self._hub.rooms_in(subject):
                    self._catch_up(room)
            elif kind == _PRINCIPAL_CHANGED:
                self._hub.places.wake_all()
                for room in self._hub.rooms_with(subject):
                    self._catch_up(room)
            else:
                self._hear_of_room(kind, subject)

    def _hear_of_room(self, kind: str, subject: str) -> None:
        slug, _, entry = subject.partition(":")
        room = self._hub.rooms.get(slug)
        if room is None or not room.in_use:
            return
        if kind == _COMMITTED:
            self._catch_up(room)
        elif kind == _PRESENT:
            link, _, entry = entry.rpartition(":")
            room.audience.receive_presence(ELSEWHERE, link, b"\x01" + b64decode(entry))
        elif kind == _WHO_IS_THERE:
            for client, said in self._present.get(slug, {}).items():
                self._say(said, (slug, client))

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            rooms = {slug: room for slug, room in self._hub.rooms.items() if room.in_use}
            with suppress(Refusal):
                for slug, reached in (await read_progress(self._hub.database, list(rooms))).items():
                    state = rooms[slug].state
                    if state and reached != (state.head.revision, state.head.last_event):
                        self._catch_up(rooms[slug])
                await self._poll_spaces(rooms.values())

    async def _poll_spaces(self, rooms: Iterable[Room]) -> None:
        places = self._hub.places
        placed = [
            (room, room.state.place.space) for room in rooms if room.state and room.state.place
        ]
        gates = {space: gate for space, gate in places.gates.items() if gate.waiters}
        if spaces := {*gates, *(head.id for _, head in placed)}:
            reached = await read_space_progress(self._hub.database, list(spaces))
            for room, head in placed:
                if reached[head.id][0] != head.revision:
                    self._catch_up(room)
            for space, gate in gates.items():
                if reached[space] != gate.seen:
                    places.wake(space)

    def _catch_up(self, room: Room) -> None:
        self._behind.add(room)
        if room not in self._followers:
            self._followers[room] = asyncio.create_task(self._follow(room))

    async def _follow(self, room: Room) -> None:
        try:
            # If the store is away, the poll will find the room still behind.
            with suppress(Refusal):
                while room in self._behind and self._hub.rooms.get(room.slug) is room:
                    self._behind.remove(room)
                    async with room.reading():
                        pass
        finally:
            self._behind.discard(room)
            del self._followers[room]


def _entries(update: bytes) -> Iterator[tuple[int, bytes, bool]]:
    """Each client of an awareness update, with its encoded entry and whether it has left."""
    count, at = read_uint(update, 0)
    for _ in range(count):
        start = at
        client, at = read_uint(update, at)
        state, at = read_bytes(update, read_uint(update, at)[1])
        yield client, update[start:at], state == b"null"


def _packed(sender: str, words: Iterable[str]) -> Iterator[str]:
    notice = sender
    for word in words:
        if len(notice) + len(word) >= _MAX_NOTICE_BYTES:
            yield notice
            notice = sender
        notice += f" {word}"
    if notice != sender:
        yield notice
