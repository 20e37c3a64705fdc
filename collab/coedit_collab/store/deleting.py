"""Large deletes, in transactions so small that typing goes on between them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from coedit_collab.store.changes import Change, Delete
from coedit_collab.store.codecs import Row
from coedit_collab.store.database import Database
from coedit_collab.store.principals import forget_expired, has_expired
from coedit_collab.store.tables import AUDIT, LOG, NOTICES, SNAPSHOTS, TABLES, Table

_ROWS_AT_ONCE = 1000
_BYTES_AT_ONCE = 256 * 1024
_DOCUMENTS_AT_ONCE = 50
_REST_SECONDS = 0.005
_PATIENCE_SECONDS = 5
_RECENT_MS = 3600 * 1000
_ERASABLE = [table for table in TABLES if table.erased]


async def prune_log(database: Database, now: int) -> None:
    """Keeps each document's newest snapshot that is an hour old, and everything after it."""
    bases = await database.fetch(
        "SELECT slug, revision FROM "
        "(SELECT slug, max(revision) AS revision FROM snapshots WHERE at < $1 GROUP BY slug) base "
        "WHERE EXISTS (SELECT 1 FROM log WHERE slug = base.slug AND revision <= base.revision) "
        "OR EXISTS (SELECT 1 FROM snapshots WHERE slug = base.slug AND revision < base.revision)",
        now - _RECENT_MS,
    )
    for base in bases:
        await _delete(database, SNAPSHOTS, "slug = $1 AND revision < $2", base)
        await _delete(database, LOG, "slug = $1 AND revision <= $2", base)


async def delete_before(database: Database, table: Table, time: int) -> None:
    source = None
    if table is AUDIT:  # the largest by far, and its ids follow time
        source = f"(SELECT * FROM audit ORDER BY id LIMIT {_ROWS_AT_ONCE}) AS oldest"
    spent = "at < $1 AND seen = 1" if table is NOTICES else "at < $1"
    await _delete(database, table, spent, (time,), source)


async def delete_expired(database: Database, before: int) -> None:
    """Credentials."""
    while await has_expired(database, before):
        await database.execute([forget_expired(before, _ROWS_AT_ONCE)], _PATIENCE_SECONDS)
        await asyncio.sleep(_REST_SECONDS)


async def erase(database: Database, slug: str) -> None:
    """The rows of a document that is marked as deleted."""
    commit = partial(database.execute_on, slug)
    for table in _ERASABLE:
        await _delete(database, table, f"slug = $1 AND {table.erased}", (slug,), commit=commit)


async def find_unerased(database: Database) -> list[str]:
    left = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table.name} WHERE slug = documents.slug AND {table.erased})"
        for table in _ERASABLE
    )
    query = f"SELECT slug FROM documents WHERE share_state = 'DELETED' AND ({left})"
    return [row[0] for row in await database.fetch(query)]


async def _delete(
    database: Database,
    table: Table,
    condition: str,
    parameters: Row,
    source: str | None = None,
    commit: Callable[[Sequence[Change], float], Awaitable[None]] | None = None,
) -> None:
    """Rows are found by a read, so that no search holds a lock."""
    key = table.order
    find = (
        f"SELECT slug, {key}, length({table.content}) FROM {source or table.name} "
        f"WHERE {condition} ORDER BY slug, {key} LIMIT {_ROWS_AT_ONCE}"
    )
    slug, first, last = (f"${len(parameters) + number}" for number in (1, 2, 3))
    where = f"slug = {slug} AND {key} BETWEEN {first} AND {last} AND {condition}"
    while rows := await database.fetch(find, *parameters):
        for ranges in _steps(rows):
            changes = [Delete(table, (*parameters, *each), where) for each in ranges]
            await (commit or database.execute)(changes, _PATIENCE_SECONDS)
            await asyncio.sleep(_REST_SECONDS)


def _steps(rows: list[Row]) -> Iterator[list[Row]]:
    """For each transaction, its documents, each with a first and a last key."""
    ranges: dict[str, Row] = {}
    size = 0
    for slug, key, length in rows:
        ranges[slug] = (slug, ranges[slug][1] if slug in ranges else key, key)
        size += length
        if size >= _BYTES_AT_ONCE or len(ranges) >= _DOCUMENTS_AT_ONCE:
            yield list(ranges.values())
            ranges, size = {}, 0
    if ranges:
        yield list(ranges.values())
