"""Takes the rows of erased entries out of the store. A crash only puts that off."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from coedit_collab.actions.sharing import set_share_state
from coedit_collab.auth.rights import Operator
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent
from coedit_collab.rooms.retention import attempt
from coedit_collab.store import deleting
from coedit_collab.store.contents import erase_unused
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
        hub, database, found = self._hub, self._hub.database, False
        while entries := await read_erased(database, _ENTRIES_AT_ONCE):
            found, changes = True, []
            for space, entry in entries:
                if entry.slug:
                    intent = Intent(entry.slug, Operator("the space"), "document.delete", "owner")
                    with suppress(Gone):  # another replica was first
                        await hub.write(intent, partial(set_share_state, share_state="DELETED"))
                    await deleting.erase(database, entry.slug)
                commit = SpaceCommit(space)
                commit.drop_entries([entry.id])
                changes += commit.changes
            await database.execute(changes, hub.config.lease_seconds)
        if found:
            await erase_unused(database)
