"""What leaves the store, and when: old log rows, rows past their time, and deleted documents."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import NamedTuple

from coedit_collab.records import now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.store.contents import drop_abandoned, erase_unused
from coedit_collab.store.database import Busy, Database
from coedit_collab.store.deleting import (
    delete_before,
    delete_expired,
    erase,
    find_unerased,
    prune_log,
)
from coedit_collab.store.tables import AUDIT, EVENTS, FEED, NOTICES, RECEIPTS
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_SWEEP_SECONDS = 3600
_PRUNE_SECONDS = 600
_RETRY_SECONDS = 60
_EXPIRED_MS = 7 * 24 * 3600 * 1000  # for so long, a credential is still told that it has expired


class Retention(NamedTuple):
    """Seconds, by table."""

    events: float
    audit: float
    receipts: float


async def enforce(hub: Hub, retention: Retention) -> None:
    """Starts now, and goes on until it is cancelled."""
    database = hub.database

    async def repeat(job: str, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds if await attempt(hub, job, work()) else _RETRY_SECONDS)

    await asyncio.gather(
        repeat("sweep", lambda: sweep(database, retention), _SWEEP_SECONDS),
        repeat("prune", lambda: prune_log(database, now_ms()), _PRUNE_SECONDS),
        repeat("erase", lambda: _finish_erasing(database), _PRUNE_SECONDS),
    )


async def sweep(database: Database, retention: Retention) -> None:
    events, audit, receipts = retention
    kept = {NOTICES: events, FEED: events, EVENTS: events, AUDIT: audit, RECEIPTS: receipts}
    for table, seconds in kept.items():
        await delete_before(database, table, round(max(now_ms() - seconds * 1000, 0)))
    await delete_expired(database, now_ms() - _EXPIRED_MS)
    await database.shrink()


@asynccontextmanager
async def erasing(hub: Hub, slug: str) -> AsyncIterator[None]:
    """Around the write that marks a document as deleted. It works on a full disk too."""
    async with freeing(hub, slug, use_reserve=True):
        yield
        await attempt(hub, "erase", erase(hub.database, slug), slug)


@asynccontextmanager
async def freeing(hub: Hub, slug: str, use_reserve: bool = False) -> AsyncIterator[None]:
    """Around a write that takes files from a document. It erases the bytes that nobody else has."""
    async with hub.database.making_room(slug) if use_reserve else nullcontext():
        yield
        await attempt(hub, "erase", erase_unused(hub.database, slug), slug)


async def _finish_erasing(database: Database) -> None:
    """After a crash or a fault cut it short."""
    for slug in await find_unerased(database):
        async with database.making_room(slug):
            await erase(database, slug)
            await erase_unused(database, slug)
    await drop_abandoned(database, now_ms())
    await erase_unused(database)


async def attempt(hub: Hub, job: str, work: Awaitable[None], slug: str | None = None) -> bool:
    try:
        await work
    except (Busy, StoreUnavailable, OutcomeUnknown) as error:
        fault = "the store is busy" if isinstance(error, Busy) else error.facts["fault"]
        hub.journal.log("warning", "retention postponed", slug, job=job, fault=fault)
    except Exception as error:
        hub.journal.log("error", "internal error", slug, job=job, exc_info=error)
    else:
        return True
    return False
