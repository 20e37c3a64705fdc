"""Connections to a SQLite file, and what their errors mean."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from coedit_collab.store.database import BadStatement, Conflict, Reader, Row, Statement
from coedit_engine.errors import StoreUnavailable

_DUPLICATES = (sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE)
_DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
# These share the general code with mistakes in a statement.
_DAMAGE = ("no such table", "unsupported file format")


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


def in_dialect(sql: str) -> str:
    return sql.replace("$", "?")


class ReadingThreads(Reader):
    def __init__(self, read: Callable[[Sequence[Statement]], list[list[Row]]], count: int) -> None:
        self._read = read
        self._threads = ThreadPoolExecutor(count, "sqlite-read")

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._read, queries)

    def shutdown(self) -> None:
        self._threads.shutdown()


def is_busy(error: Exception) -> bool:
    return _code(error) & 0xFF == sqlite3.SQLITE_BUSY


def is_disk_fault(error: Exception) -> bool:
    return _code(error) & 0xFF in _DISK_FAULTS


def meaning(error: Exception) -> Exception:
    """What to raise in its place."""
    if _code(error) in _DUPLICATES:
        return Conflict(str(error))
    mistake = _code(error) == sqlite3.SQLITE_ERROR and not str(error).startswith(_DAMAGE)
    if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError) and not mistake:
        return StoreUnavailable(f"SQLite: {error}")
    return BadStatement(f"{type(error).__name__}: {error}")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0)
