"""Following a document's events, and acknowledging them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from coedit_collab.actions.sharing import check_blanket_rules
from coedit_collab.auth.rights import Caller, author_of
from coedit_collab.records import EVENT_TYPES, Event, Json, Link
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Turn
from coedit_collab.rooms.room import Room
from coedit_collab.store.queries import count_unacknowledged, read_events
from coedit_engine.errors import InvalidRequest, TooLarge
from coedit_engine.marks import Author

PAGE = 500


_ON_REQUEST = ("document.opened",)  # no news to one who waits for work


def check_types(types: Sequence[str], known: frozenset[str]) -> None:
    for name in types:
        if not any(_covers(name, each) for each in known):
            raise InvalidRequest(
                f"`types` has {name[:40]!a}, which no event's type starts with. "
                f"The types are {', '.join(sorted(known))}.",
                field="types",
            )


def is_wanted(types: Sequence[str], event_type: str) -> bool:
    if event_type in _ON_REQUEST:
        return event_type in types
    return not types or any(_covers(name, event_type) for name in types)


class Interest:
    """Which events a caller wants."""

    def __init__(
        self, caller: Caller, types: Sequence[str], others_only: bool, known: frozenset[str]
    ) -> None:
        check_types(types, known)
        self.left_out = 0  # of the events wanted, those that count as the caller's own
        self._caller = caller
        self._types = types
        self._others_only = others_only

    def _own(self, link: Link) -> Author | None:
        """None where a person may write under the same name, since their events must not hide."""
        distinct = link.kind == "agent" or (self._caller.claim and not link.name)
        return author_of(link, self._caller.claim) if self._others_only and distinct else None

    def _passes(self, event: Event, own: Author | None) -> bool:
        if not is_wanted(self._types, event.type):
            return False
        self.left_out += (is_own := _is_by(event, own))
        return not is_own


class Listener(Interest):
    """One caller's place in the events. Its access is checked anew each time it looks."""

    def __init__(
        self,
        hub: Hub,
        slug: str,
        caller: Caller,
        after: int | None,
        types: Sequence[str] = (),
        others_only: bool = False,
    ) -> None:
        """With no `after` it starts from now."""
        super().__init__(caller, types, others_only, EVENT_TYPES)
        self.cursor = after
        self._hub, self._slug = hub, slug

    async def take(self, limit: int, seconds: float) -> list[Event]:
        """The next events. It is empty if the time runs out or the server stops first."""
        deadline = asyncio.get_running_loop().time() + seconds
        while True:
            async with self._hub.reading(self._slug, self._caller) as (room, state, link):
                last, changed = state.head.last_event, room.changed
            # A cursor from the future would hide every event until the ids reached it.
            self.cursor = last if self.cursor is None else min(self.cursor, last)
            events = await self._read(self.cursor, last, limit, self._own(link))
            if events or self._hub.draining or room.loop.time() >= deadline:
                return events
            if self._hub.rooms.get(self._slug) is room:
                await _wait(room, changed, deadline)

    async def _read(self, after: int, last: int, limit: int, own: Author | None) -> list[Event]:
        found: list[Event] = []
        size = PAGE if self._types or own else limit
        while after < last and len(found) < limit:
            page = await read_events(self._hub.database, self._slug, after, size)
            for event in page:
                if event.id <= last and len(found) < limit and self._passes(event, own):
                    found.append(event)
            after = page[-1].id if len(page) == size else last
        self.cursor = found[-1].id if len(found) == limit else last
        return found


def _is_by(event: Event, own: Author | None) -> bool:
    return own is not None and (event.actor, event.data.get("link", own.link)) == (own.by, own.link)


def _covers(name: str, event_type: str) -> bool:
    """A type also stands for all that begin `type.`."""
    return f"{event_type}.".startswith(f"{name}.")


async def _wait(room: Room, changed: asyncio.Event, deadline: float) -> None:
    if room.visitors >= (most := room.config.limits.max_connections):
        raise TooLarge("The number of callers waiting for events", "max_connections", most)
    room.visitors += 1
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline - room.loop.time()):
                await changed.wait()
    finally:
        room.visitors -= 1


async def acknowledge(turn: Turn, up_to: int) -> Json:
    check_blanket_rules(turn)
    batch = turn.batch
    # The reader does not see this batch, which may already hold events and acknowledgements.
    done, up_to = batch.commit.acknowledged_up_to, min(up_to, turn.state.head.last_event)
    stored = await count_unacknowledged(batch.reader, batch.commit.slug, done, up_to)
    batch.commit.acknowledge_events(up_to, batch.now, turn.author.by)
    return {"acked": stored + sum(done < event.id <= up_to for event in batch.events)}
