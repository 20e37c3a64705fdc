"""Connections to a SQLite file, and what their errors mean."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from functools import cache
from pathlib import Path

import aiosqlite

from coedit_collab.store.changes import Change
from coedit_collab.store.codecs import Row
from coedit_collab.store.database import BadStatement, Conflict, Query, Reader, Transaction
from coedit_engine.errors import StoreUnavailable

_DUPLICATES = (sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE)
_DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
# These share the general code with mistakes in a statement.
_DAMAGE = ("no such table", "unsupported file format")

# Below this level it logs parameters, and a slug that is asked for may be a misplaced token.
logging.getLogger("aiosqlite").setLevel(logging.INFO)


def connect(path: Path, timeout: float, private: bool = False) -> sqlite3.Connection:
    """A private one keeps the log's index in memory, not on the disk, and other processes out."""
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?vfs=unix-excl" if private else path,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
        uri=private,
    )


def make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # on macOS a plain sync stops at the drive's cache


@cache
def in_dialect(sql: str) -> str:
    return re.sub(r"\$(?=\d)", "?", sql)


class _Connection(aiosqlite.Connection):
    def __init__(self, connector: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connector, iter_chunk_size=1)
        self._thread.daemon = True  # or a store that is left open keeps its process alive

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        """In one hand-over to its thread, since each costs CPU and a load has many queries."""
        return await self._execute(_read, self._conn, queries)  # type: ignore[no-any-return, no-untyped-call]


def _read(connection: sqlite3.Connection, queries: Sequence[Query]) -> list[list[Row]]:
    try:
        with connection:
            if len(queries) > 1:
                connection.execute("BEGIN")
            return [connection.execute(in_dialect(q), p).fetchall() for q, p in queries]
    except sqlite3.Error as error:
        raise meaning(error) from error


class Readers(Reader):
    """A few connections that take turns, each on its own thread."""

    def __init__(self) -> None:
        self._connections: list[_Connection] = []
        self._idle: asyncio.LifoQueue[_Connection] = asyncio.LifoQueue()

    async def open(self, connector: Callable[[], sqlite3.Connection], count: int) -> None:
        for _ in range(count):
            await (connection := _Connection(connector))
            self._connections.append(connection)
            self._idle.put_nowait(connection)

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        connection = await self._idle.get()
        # It is busy until the read ends, even if the caller has left.
        work = asyncio.create_task(connection.read(queries))
        work.add_done_callback(lambda _: self._idle.put_nowait(connection))
        return await asyncio.shield(work)

    async def close(self) -> None:
        for connection in self._connections:
            await connection.close()


class SqliteTransaction(Transaction):
    """It holds up the event loop, so it is only for a process that is not serving."""

    dialect = "sqlite"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _execute(self, sql: str, parameters: Row = ()) -> sqlite3.Cursor:
        return self._connection.execute(in_dialect(sql), parameters)

    async def run(self, sql: str) -> None:
        self._execute(sql)

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        return [self._execute(*query).fetchall() for query in queries]

    async def scan(self, sql: str, rows_at_once: int) -> AsyncIterator[Row]:
        for row in self._execute(sql):
            yield row

    async def write(self, changes: Sequence[Change]) -> None:
        try:
            for change in changes:
                self._execute(change.sql, change.values)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
            raise meaning(error) from error

    async def number_audit_after(self, last_id: int) -> None:
        self._execute("DELETE FROM sqlite_sequence WHERE name = 'audit'")
        self._execute("INSERT INTO sqlite_sequence VALUES ('audit', $1)", (last_id,))

    async def faults(self) -> list[str]:
        return [row[0] for row in self._execute("PRAGMA integrity_check") if row[0] != "ok"]


def is_busy(error: Exception) -> bool:
    return _code(error) & 0xFF == sqlite3.SQLITE_BUSY


def is_disk_fault(error: Exception) -> bool:
    return _code(error) & 0xFF in _DISK_FAULTS


def meaning(error: Exception) -> Exception:
    """What to raise in its place."""
    if _code(error) in _DUPLICATES:
        return Conflict(str(error))
    if isinstance(error, sqlite3.ProgrammingError) and "closed database" in str(error):
        return StoreUnavailable("the server is stopping, and has closed its store")
    mistake = _code(error) == sqlite3.SQLITE_ERROR and not str(error).startswith(_DAMAGE)
    if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError) and not mistake:
        return StoreUnavailable(f"SQLite: {error}")
    return BadStatement(f"{type(error).__name__}: {error}")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0)
