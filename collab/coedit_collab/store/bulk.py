"""A whole store in one long transaction: read beside running servers, or replaced with none."""

import sqlite3
from abc import abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from coedit_collab.store import schema
from coedit_collab.store.database import CannotOpen, Reader, Row, Statement
from coedit_collab.store.sqlite import SqliteDatabase
from coedit_collab.store.sqlite_connections import connect, in_dialect, make_durable
from coedit_engine.errors import StoreUnavailable


class Whole(Reader):
    @abstractmethod
    def scan(self, sql: str, rows_at_once: int) -> AsyncIterator[Row]:
        """For results too large to hold."""

    @abstractmethod
    async def write(self, statements: Sequence[Statement]) -> None: ...

    @abstractmethod
    async def number_audit_after(self, last_id: int) -> None: ...

    async def faults(self) -> list[str]:
        """What the database finds wrong with its own files."""
        return []

    async def require_known_schema(self) -> None:
        found = int((await self.fetch(schema.READ_VERSION))[0][0])
        if found != schema.SCHEMA_VERSION:
            raise CannotOpen(
                f"The store has schema version {found}, and this coedit reads "
                f"{schema.SCHEMA_VERSION}. Use the coedit that serves it."
            )


class _WholeSqlite(Whole):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _execute(self, sql: str, parameters: Row = ()) -> sqlite3.Cursor:
        return self._connection.execute(in_dialect(sql), parameters)

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return [self._execute(*query).fetchall() for query in queries]

    async def scan(self, sql: str, rows_at_once: int) -> AsyncIterator[Row]:
        for row in self._execute(sql):
            yield row

    async def write(self, statements: Sequence[Statement]) -> None:
        for statement in statements:
            self._execute(*statement)

    async def number_audit_after(self, last_id: int) -> None:
        self._execute("DELETE FROM sqlite_sequence WHERE name = 'audit'")
        self._execute("INSERT INTO sqlite_sequence VALUES ('audit', $1)", (last_id,))

    async def faults(self) -> list[str]:
        return [row[0] for row in self._execute("PRAGMA integrity_check") if row[0] != "ok"]


@asynccontextmanager
async def reading_sqlite(folder: Path) -> AsyncIterator[Whole]:
    path = folder / "coedit.db"
    if not path.is_file():
        raise CannotOpen(f"There is no store at {path}. Name its folder with --data.")
    with _transaction(path, "BEGIN") as connection:
        whole = _WholeSqlite(connection)
        await whole.require_known_schema()
        yield whole


@asynccontextmanager
async def replacing_sqlite(folder: Path) -> AsyncIterator[Whole]:
    claim = SqliteDatabase(folder)  # it makes the schema, and keeps servers out
    await claim.open()
    try:
        with _transaction(claim.path, "BEGIN IMMEDIATE") as connection:
            yield _WholeSqlite(connection)
    finally:
        await claim.close()


@contextmanager
def _transaction(path: Path, begin: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect(path, 5)) as connection, connection:
            make_durable(connection)
            connection.execute(begin)
            yield connection
    except sqlite3.Error as error:
        raise StoreUnavailable(f"SQLite: {error}") from error
