"""Whole tables, for backup, restore and check."""

from collections.abc import AsyncIterator

from coedit_collab.records import Head, Json
from coedit_collab.store.changes import Change, Delete, Insert
from coedit_collab.store.codecs import HEAD
from coedit_collab.store.database import Reader, Transaction
from coedit_collab.store.tables import LOG, TABLES, Table


def _rows(table: Table) -> str:
    """Those that a backup takes from it. It passes over what a deletion is about to erase."""
    if not table.record:
        return table.name
    deleted = "slug IN (SELECT slug FROM documents WHERE share_state = 'DELETED')"
    stays = f"NOT ({deleted} AND {table.erased})" if table.erased else "TRUE"
    return f"{table.name} WHERE {table.backed_up} AND {stays}"


async def count_rows(reader: Reader, table: Table) -> int:
    return int((await reader.fetch(f"SELECT count(*) FROM {_rows(table)}"))[0][0])


async def scan_rows(store: Transaction, table: Table) -> AsyncIterator[Json]:
    at_once = 200 if table is LOG else 16 if table.binary else 1000
    async for row in store.scan(f"SELECT {', '.join(table.columns)} FROM {_rows(table)}", at_once):
        yield dict(zip(table.columns, row, strict=True))


async def read_rows(reader: Reader, table: Table, slug: str) -> list[Json]:
    query = f"SELECT {', '.join(table.columns)} FROM {table.name} WHERE slug = $1"
    return [dict(zip(table.columns, row, strict=True)) for row in await reader.fetch(query, slug)]


async def read_heads(reader: Reader) -> list[Head]:
    rows = await reader.fetch(f"SELECT {HEAD.names} FROM documents ORDER BY slug")
    return [HEAD.decode(row) for row in rows]


async def last_audit_id(reader: Reader) -> int:
    return (await reader.fetch("SELECT max(id) FROM audit"))[0][0] or 0


def emptying() -> list[Change]:
    return [Delete(table, where="TRUE") for table in TABLES]


def insert_row(table: Table, row: Json) -> Change:
    """A column that the row is too old to have takes its default."""
    columns = tuple(name for name in table.columns if name in row)
    return Insert(table, [row[name] for name in columns], columns)
