"""Following the events of a whole space. It loads no room, and one who waits costs nothing."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from coedit_collab.actions.events import PAGE, Interest
from coedit_collab.auth.rights import Caller
from coedit_collab.document.views import event_view
from coedit_collab.records import ENTRY_EVENT_TYPES, EVENT_TYPES, Json, Link, Role
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.places import Gate
from coedit_collab.spaces.writing import enter
from coedit_collab.store.database import Busy
from coedit_collab.store.feeds import Fed, number_feed, read_feed, read_feed_head
from coedit_engine.errors import (
    LiveAuthorityUnavailable,
    OutcomeUnknown,
    StoreUnavailable,
    TooLarge,
)

_CURSOR_SECONDS = 0.25
# These say why a document's other events are not shown.
ALWAYS_SHOWN = ("document.paused", "document.resumed", "document.revoked", "document.deleted")


async def event_cursor(hub: Hub, space: str) -> int:
    """Take it before the read that it goes with. If the store takes no writes, it may lag."""
    with suppress(Busy, StoreUnavailable, OutcomeUnknown):
        return await number_feed(hub.database, space, _CURSOR_SECONDS)
    return (await read_feed_head(hub.database, space))[0]


class SpaceListener(Interest):
    """One caller's place in the events. Its access is checked anew each time it looks."""

    def __init__(
        self,
        hub: Hub,
        space: str,
        caller: Caller,
        after: int,
        types: Sequence[str] = (),
        others_only: bool = False,
    ) -> None:
        super().__init__(caller, types, others_only, EVENT_TYPES | ENTRY_EVENT_TYPES)
        self.cursor = after
        self.role: Role | None = None  # the caller's, when it last looked
        self._hub, self._space = hub, space

    async def take(self, limit: int, seconds: float) -> list[Json]:
        """The next events. Empty if time runs out, the role changes or the server stops."""
        hub, clock = self._hub, asyncio.get_running_loop().time
        deadline, gate = clock() + seconds, hub.places.gate(self._space)
        self.role = first = (await enter(hub, self._space, self._caller))[2].role
        while True:
            changed, last = gate.changed, await self._number()
            # After the last id is known, so that nothing made since a removal is shown.
            head, _, link = await enter(hub, self._space, self._caller)
            # A cursor from the future would hide every event until the ids reached it.
            found = await self._read(min(self.cursor, last), last, limit, link)
            self.role = link.role
            if found or link.role != first or hub.draining or clock() >= deadline:
                return [fed_view(each) for each in found]
            gate.seen = (head.revision, last)
            await self._wait(gate, changed, deadline - clock())

    async def _number(self) -> int:
        database = self._hub.database
        try:
            return await number_feed(database, self._space, self._hub.config.lease_seconds)
        except Busy:
            raise LiveAuthorityUnavailable(database.lock_holder) from None
        except OutcomeUnknown as error:  # nothing of the caller's was being written
            raise StoreUnavailable(error.facts["fault"]) from None

    async def _read(self, after: int, last: int, limit: int, link: Link) -> list[Fed]:
        found: list[Fed] = []
        own = self._own(link)
        while after < last and len(found) < limit:
            page = await read_feed(self._hub.database, self._space, after, PAGE)
            for each in page:
                is_due = each.id <= last and len(found) < limit and may_see(link.role, each)
                if is_due and self._passes(each.event, own):
                    found.append(each)
            after = page[-1].id if len(page) == PAGE else last
        self.cursor = found[-1].id if len(found) == limit else last
        return found

    async def _wait(self, gate: Gate, changed: asyncio.Event, seconds: float) -> None:
        if gate.waiters >= (most := self._hub.config.limits.max_connections):
            raise TooLarge("The number of callers waiting for events", "max_connections", most)
        gate.waiters += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await changed.wait()
        finally:
            gate.waiters -= 1


def may_see(role: Role, fed: Fed) -> bool:
    is_open = fed.share_state in (None, "ACTIVE") or fed.event.type in ALWAYS_SHOWN
    return is_open or (fed.share_state == "PAUSED" and role == "owner")


def fed_view(fed: Fed) -> Json:
    slug = fed.slug or fed.event.data.get("slug")
    own = {"documentEventId": fed.event.id} if fed.slug else {}
    return event_view(fed.event) | {"id": fed.id, "slug": slug, "path": fed.path, **own}
