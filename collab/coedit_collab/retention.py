"""Deletes events, audit rows and idempotency records past their time, in small transactions."""

import asyncio
from typing import NamedTuple

from coedit_collab.hub import Hub
from coedit_collab.records import now_ms
from coedit_collab.store.database import Busy, Database
from coedit_engine.errors import Refusal

_SWEEP_SECONDS = 3600
_RETRY_SECONDS = 60
_ROWS_AT_ONCE = 1000
_PAGES_AT_ONCE = 200
_REST_SECONDS = 0.02


class Retention(NamedTuple):
    """Seconds, by table."""

    events: float
    audit: float
    receipts: float


async def enforce(hub: Hub, retention: Retention) -> None:
    """Sweeps now and then every hour, until it is cancelled."""
    while True:
        try:
            await sweep(hub.database, retention)
        except (Busy, Refusal) as error:
            fault = error.facts.get("fault") if isinstance(error, Refusal) else "the store is busy"
            hub.journal.log("warning", "retention postponed", None, fault=fault)
            await asyncio.sleep(_RETRY_SECONDS)
        else:
            await asyncio.sleep(_SWEEP_SECONDS)


async def sweep(database: Database, retention: Retention) -> None:
    for table, seconds in retention._asdict().items():
        await _delete_before(database, table, round(max(now_ms() - seconds * 1000, 0)))
    if not database.shared:
        await _give_back_pages(database)


async def _delete_before(database: Database, table: str, time: int) -> None:
    """Rows are found by a read, so that no search holds a lock."""
    source = table
    if table == "audit":  # the largest by far, and its ids follow time
        source = f"(SELECT slug, id, at FROM audit ORDER BY id LIMIT {_ROWS_AT_ONCE}) AS oldest"
    find = f"SELECT slug, id FROM {source} WHERE at < $1 LIMIT {_ROWS_AT_ONCE}"
    delete = f"DELETE FROM {table} WHERE slug = $1 AND id = $2 AND at < $3"
    while keys := await database.fetch(find, time):
        await database.execute([(delete, (*key, time)) for key in keys], 5)
        await asyncio.sleep(_REST_SECONDS)


async def _give_back_pages(database: Database) -> None:
    free = (await database.fetch("PRAGMA freelist_count"))[0][0]
    for _ in range(0, free, _PAGES_AT_ONCE):
        # It frees one page for each step, and a statement whose rows nobody reads takes one step.
        await database.execute([("PRAGMA incremental_vacuum(1)", ())] * _PAGES_AT_ONCE, 5)
        await asyncio.sleep(_REST_SECONDS)
