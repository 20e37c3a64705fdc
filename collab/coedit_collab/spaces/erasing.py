"""Takes the rows of erased entries out of the store. A crash only puts that off."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from coedit_collab.actions.sharing import set_share_state
from coedit_collab.auth.rights import Operator
from coedit_collab.records import Entry, Json
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent
from coedit_collab.rooms.retention import attempt
from coedit_collab.store import deleting
from coedit_collab.store.contents import erase_unused
from coedit_collab.store.queries import NoSuchDocument
from coedit_collab.store.spaces import SpaceCommit, read_erased
from coedit_engine.errors import Gone

_ENTRIES_AT_ONCE = 200
_LOOK_SECONDS = 600


class Eraser:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._wanted = asyncio.Event()
        self._done = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Eraser"]:
        task = asyncio.create_task(self._run())
        try:
            yield self
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def around(self, space: str, write: Callable[[], Awaitable[Json]]) -> Json:
        """For an owner's write that marks entries as erased. It works on a full disk too."""
        async with self._hub.database.making_room(space):
            result = await write()
        await self.catch_up()
        return result

    async def catch_up(self) -> None:
        """It waits for a little work. A lot goes on after it has returned."""
        self._done.clear()
        self._wanted.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._hub.config.lease_seconds):
                await self._done.wait()

    async def _run(self) -> None:
        while True:
            self._wanted.clear()
            await attempt(self._hub, "erase", self._erase())
            if not self._wanted.is_set():
                self._done.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._wanted.wait()

    async def _erase(self) -> None:
        database = self._hub.database
        while entries := await read_erased(database, _ENTRIES_AT_ONCE):
            for space in {space for space, _ in entries}:
                await self._erase_from(space, [entry for its, entry in entries if its == space])

    async def _erase_from(self, space: str, entries: list[Entry]) -> None:
        hub, database = self._hub, self._hub.database
        for slug in filter(None, (entry.slug for entry in entries)):
            intent = Intent(slug, Operator("the space"), "document.delete", "owner")
            async with database.making_room(slug):
                with suppress(Gone, NoSuchDocument):  # another replica was first
                    await hub.write(intent, partial(set_share_state, share_state="DELETED"))
                await deleting.erase(database, slug)
        commit = SpaceCommit(space)
        commit.drop_entries([entry.id for entry in entries])
        async with database.making_room(space):
            lock = await database.lock_space(space, hub.config.lease_seconds)
            try:
                await lock.commit(commit.changes)
            finally:
                await lock.release()
            # Only SQLite has room to lend, and it takes any name for a lock.
            await erase_unused(database, None if database.shared else space)
