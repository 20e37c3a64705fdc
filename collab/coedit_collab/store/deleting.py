"""Large deletes, in transactions so small that typing goes on between them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from coedit_collab.store.database import Database, Row, Statement

_ROWS_AT_ONCE = 1000
_BYTES_AT_ONCE = 256 * 1024
_DOCUMENTS_AT_ONCE = 50
_REST_SECONDS = 0.005
_PATIENCE_SECONDS = 5
_RECENT_MS = 3600 * 1000

# For each table: what orders a document's rows, and what may be long in them.
_TABLES = {
    "log": ("revision", "data"),
    "snapshots": ("revision", "data"),
    "projections": ("revision", "data"),
    "set_aside": ("revision", "data"),
    "authors": ("revision", "name"),
    "versions": ("id", "data"),
    "marks": ("id", "data"),
    "events": ("id", "data"),
    "receipts": ("id", "result"),
    "audit": ("id", "coalesce(target, '')"),
}
# What goes with a document. Its head, its links, its audit trail and word of the deletion stay.
_ERASED = {table: "TRUE" for table in _TABLES if table != "audit"} | {
    "events": "type <> 'document.deleted'",
    "receipts": """result NOT LIKE '%"shareState":"DELETED"%'""",
}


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
        await _delete(database, "snapshots", "slug = $1 AND revision < $2", base)
        await _delete(database, "log", "slug = $1 AND revision <= $2", base)


async def delete_before(database: Database, table: str, time: int) -> None:
    source = None
    if table == "audit":  # the largest by far, and its ids follow time
        source = f"(SELECT * FROM audit ORDER BY id LIMIT {_ROWS_AT_ONCE}) AS oldest"
    await _delete(database, table, "at < $1", (time,), source)


async def erase(database: Database, slug: str) -> None:
    """The rows of a document that is marked as deleted."""
    commit = partial(database.execute_on, slug)
    for table, condition in _ERASED.items():
        await _delete(database, table, f"slug = $1 AND {condition}", (slug,), commit=commit)


def outlasts_erasing(table: str) -> str:
    """The condition for the rows of a table that no deletion is about to take."""
    deleted = "SELECT slug FROM documents WHERE share_state = 'DELETED'"
    return f"NOT (slug IN ({deleted}) AND {_ERASED.get(table, 'FALSE')})"


async def find_unerased(database: Database) -> list[str]:
    left = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE slug = documents.slug AND {condition})"
        for table, condition in _ERASED.items()
    )
    query = f"SELECT slug FROM documents WHERE share_state = 'DELETED' AND ({left})"
    return [row[0] for row in await database.fetch(query)]


async def _delete(
    database: Database,
    table: str,
    condition: str,
    parameters: Row,
    source: str | None = None,
    commit: Callable[[Sequence[Statement], float], Awaitable[None]] | None = None,
) -> None:
    """Rows are found by a read, so that no search holds a lock."""
    key, content = _TABLES[table]
    find = (
        f"SELECT slug, {key}, length({content}) FROM {source or table} WHERE {condition} "
        f"ORDER BY slug, {key} LIMIT {_ROWS_AT_ONCE}"
    )
    slug, first, last = (f"${len(parameters) + number}" for number in (1, 2, 3))
    delete = (
        f"DELETE FROM {table} WHERE slug = {slug} AND {key} BETWEEN {first} AND {last} "
        f"AND {condition}"
    )
    while rows := await database.fetch(find, *parameters):
        for ranges in _steps(rows):
            statements = [(delete, (*parameters, *each)) for each in ranges]
            await (commit or database.execute)(statements, _PATIENCE_SECONDS)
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
