"""What one server knows of spaces: who is in them, where its documents are, and who waits."""

import asyncio
from collections import OrderedDict
from weakref import WeakValueDictionary

from coedit_collab.auth.roster import Place, Roster
from coedit_collab.records import SpaceHead
from coedit_collab.store.database import Reader
from coedit_collab.store.spaces import find_place, read_members, read_sponsors

_MAX_ROSTERS = 1000


class Gate:
    """It lasts as long as somebody is writing to its space, or waiting for news of it."""

    def __init__(self) -> None:
        self.writing = asyncio.Lock()
        self.moving = asyncio.Lock()  # held until a move's links are mended too
        self.changed = asyncio.Event()  # set, and replaced, on new events or a change of access
        self.turns = 0  # that writers have had
        self.waiters = 0
        self.seen = (0, 0)  # the space's revision and last event, as they know them


class Places:
    def __init__(self) -> None:
        # Counts this server's writes to spaces and principals. With no other server, what was read
        # of them at the same count is current.
        self.writes = 0
        self.gates: WeakValueDictionary[str, Gate] = WeakValueDictionary()
        self.rosters: OrderedDict[str, Roster] = OrderedDict()  # the last that was read of each

    def gate(self, space: str) -> Gate:
        return self.gates.setdefault(space, Gate())

    def wake(self, space: str) -> None:
        if gate := self.gates.get(space):
            gate.changed.set()
            gate.changed = asyncio.Event()

    def wake_all(self) -> None:
        for space in list(self.gates):
            self.wake(space)

    async def roster(self, reader: Reader, head: SpaceHead) -> Roster:
        roster = self.rosters.get(head.id)
        if roster is None or roster.access < head.access:
            roster = Roster(head.access, await read_members(reader, head.id))
            self.rosters[head.id] = roster
            if len(self.rosters) > _MAX_ROSTERS:
                self.rosters.popitem(last=False)
        self.rosters.move_to_end(head.id)
        return roster

    async def find(self, reader: Reader, slug: str, known: Place | None) -> Place | None:
        """Give the place that is `known` only if the document has made no link since."""
        if (found := await find_place(reader, slug)) is None:
            return None
        if known and known.space.id == found.space.id and known.roster.access >= found.space.access:
            return Place(*found, known.roster, known.sponsors)
        return Place(
            *found, await self.roster(reader, found.space), await read_sponsors(reader, slug)
        )
