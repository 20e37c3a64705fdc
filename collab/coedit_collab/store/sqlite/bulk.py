"""A whole SQLite store in one transaction: read beside a running server, or replaced with none."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

from coedit_collab.store.database import CannotOpen, Transaction
from coedit_collab.store.migrations import MIGRATIONS, require_readable, stored_version
from coedit_collab.store.sqlite.connections import SqliteTransaction, connect, make_durable
from coedit_collab.store.sqlite.database import SqliteDatabase
from coedit_engine.errors import StoreUnavailable


@asynccontextmanager
async def reading_sqlite(folder: Path) -> AsyncIterator[Transaction]:
    path = folder / "coedit.db"
    if not path.is_file():
        raise CannotOpen(f"There is no store at {path}. Name its folder with --data.")
    with _transaction(path, "BEGIN") as store:
        await require_readable(store)
        yield store


@asynccontextmanager
async def replacing_sqlite(folder: Path) -> AsyncIterator[Transaction]:
    claim = SqliteDatabase(folder)  # it makes the schema, and keeps servers out
    await claim.open()
    try:
        with _transaction(claim.path, "BEGIN IMMEDIATE") as store:
            yield store
    finally:
        await claim.close()


@asynccontextmanager
async def amending_sqlite(folder: Path) -> AsyncIterator[Transaction]:
    """For a small write, whether or not a server runs."""
    path, is_current = folder / "coedit.db", False
    if path.is_file():
        with suppress(StoreUnavailable), _transaction(path, "BEGIN") as store:
            is_current = await stored_version(store) == len(MIGRATIONS)
    if not is_current:
        claim = SqliteDatabase(folder)
        await claim.open()
        await claim.close()
    with _transaction(path, "BEGIN IMMEDIATE") as store:
        yield store


@contextmanager
def _transaction(path: Path, begin: str) -> Iterator[Transaction]:
    try:
        with closing(connect(path, 5)) as connection, connection:
            make_durable(connection)
            connection.execute(begin)
            yield SqliteTransaction(connection)
    except sqlite3.Error as error:
        raise StoreUnavailable(f"SQLite: {error}") from error
