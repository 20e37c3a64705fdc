"""SQLite: one server process, and one commit for all the documents that are ready.

A lock is a share in the open write transaction. Taking it never blocks, and small statements only
touch the page cache, so both run on the event loop. The wait for the disk runs on a thread: one
hand-over for each commit, where an async driver would need one for each statement.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from coedit_collab.store import schema
from coedit_collab.store.database import (
    Busy,
    CannotOpen,
    Conflict,
    Database,
    Lock,
    Reader,
    Row,
    Statement,
)
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_PACE_SECONDS = 0.005
_RETRY_SECONDS = 0.01
_INLINE_BYTES = 256 * 1024

_Job = tuple[Sequence[Statement], "asyncio.Future[None]"]


class Claimed(CannotOpen):
    """Another process has the folder."""


class SqliteDatabase(Database):
    shared = False
    lock_holder = "another program, with the database's write lock"

    def __init__(self, folder: Path) -> None:
        self.path = folder / "coedit.db"
        self._write_thread = ThreadPoolExecutor(1, "sqlite-write")
        self._readers = _Readers(self._connect_reader, 3)
        self.prompt = self._prompt_readers = _Readers(self._connect_reader, 2)
        self._holders = 0
        self._jobs: list[_Job] = []
        self._flusher: asyncio.Task[None] | None = None
        self._flushing = False
        self._flushed = asyncio.Event()
        self._paced_until = 0.0
        self._pace: asyncio.Event | None = None

    async def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        await self._loop.run_in_executor(self._write_thread, self._open)

    def _open(self) -> None:
        folder = self.path.parent
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # An exclusive transaction is a lock that works everywhere and dies with its process.
            self._claim = _connect(folder / "coedit.lock", 0)
            self._claim.execute("PRAGMA journal_mode=OFF")
            self._claim.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if _is_busy(error):
                raise Claimed(
                    f"Another coedit is using {folder}. Stop it, or choose another --data folder."
                ) from None
            raise CannotOpen(f"Cannot use {folder} for data: {error}.") from None
        try:
            self._writer = _connect(self.path, 5)
            self._migrate()
        except (sqlite3.Error, CannotOpen) as error:
            self._claim.close()
            raise CannotOpen(f"Cannot open {self.path}: {error}") from None

    def _migrate(self) -> None:
        execute = self._writer.execute
        execute("PRAGMA auto_vacuum=INCREMENTAL")
        execute("PRAGMA journal_mode=WAL")
        execute("PRAGMA synchronous=FULL")
        execute("PRAGMA journal_size_limit=8388608")
        with self._writer:
            execute("BEGIN IMMEDIATE")
            execute(schema.META_TABLE)
            found = execute(schema.READ_VERSION).fetchone()
            for sql in schema.migrations(int(found[0]) if found else 0, schema.SQLITE):
                execute(sql)
        execute("PRAGMA busy_timeout=0")

    async def close(self) -> None:
        if self._flusher is not None:
            await self._flusher
        self._write_thread.shutdown()
        for part in (self._readers, self._prompt_readers, self._writer, self._claim):
            part.close()

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return await self._readers.read(queries)

    def _connect_reader(self) -> sqlite3.Connection:
        return _connect(self.path, 2)

    async def lock(self, slug: str, timeout: float, patient: bool = False) -> Lock:
        deadline = self._loop.time() + timeout
        while True:
            if self._flushing:
                await self._flushed.wait()
            elif patient and self._loop.time() < self._paced_until:
                patient = False
                await self._wait_for_pace()
            elif self._begin():
                self._holders += 1
                return _Share(self)
            elif self._loop.time() < deadline:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                raise Busy

    async def _wait_for_pace(self) -> None:
        if self._pace is None:
            self._pace = asyncio.Event()
            self._loop.call_at(self._paced_until, self._end_pace, self._pace)
        await self._pace.wait()

    def _end_pace(self, pace: asyncio.Event) -> None:
        self._pace = None
        pace.set()

    async def execute(self, statements: Sequence[Statement], timeout: float) -> None:
        lock = await self.lock("", timeout)
        try:
            await lock.commit(statements)
        finally:
            await lock.release()

    def _begin(self) -> bool:
        try:
            if not self._writer.in_transaction:
                self._writer.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if _is_busy(error):
                return False
            raise _unavailable(error) from error
        return True

    def _submit(self, statements: Sequence[Statement]) -> "asyncio.Future[None]":
        done: asyncio.Future[None] = self._loop.create_future()
        self._jobs.append((statements, done))
        if self._flusher is None:
            self._flusher = self._loop.create_task(self._flush_all())
        return done

    async def _flush_all(self) -> None:
        while self._jobs:
            jobs, self._jobs = self._jobs, []
            self._flushing = True
            self._flushed.clear()
            self._paced_until = self._loop.time() + _PACE_SECONDS
            try:
                errors = await self._flush([statements for statements, _ in jobs])
            except Exception as error:
                errors = [error] * len(jobs)
            self._flushing = False
            self._flushed.set()
            for (_, done), failure in zip(jobs, errors, strict=True):
                if not done.done():
                    done.set_exception(failure) if failure else done.set_result(None)
        self._flusher = None
        self._hold_for_holders()

    async def _flush(self, jobs: list[Sequence[Statement]]) -> list[Exception | None]:
        if not self._begin():
            raise Busy
        if all(map(_is_small, jobs)):
            errors = self._stage(jobs)
        else:
            errors = await self._loop.run_in_executor(self._write_thread, self._stage, jobs)
        await self._loop.run_in_executor(self._write_thread, self._commit)
        return errors

    def _stage(self, jobs: list[Sequence[Statement]]) -> list[Exception | None]:
        """One document's failure is its own: the others are staged again without it."""
        errors: list[Exception | None] = [None] * len(jobs)
        execute, index = self._writer.execute, 0
        while index < len(jobs):
            try:
                if errors[index] is None:
                    for sql, parameters in jobs[index]:
                        execute(_in_dialect(sql), parameters)
                index += 1
            except Exception as error:
                duplicate = isinstance(error, sqlite3.IntegrityError)
                errors[index] = Conflict(str(error)) if duplicate else _unavailable(error)
                index = 0
                self._writer.rollback()
                if not self._begin():
                    raise Busy from error
        return errors

    def _commit(self) -> None:
        try:
            self._writer.commit()
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._writer.rollback()
            # The pages may have reached the disk although the wait for them failed.
            if error.sqlite_errorcode == sqlite3.SQLITE_IOERR_FSYNC:
                raise OutcomeUnknown(str(error)) from error
            raise _unavailable(error) from error

    def _hold_for_holders(self) -> None:
        """A slow holder does not delay the others' commit. It gets the next transaction."""
        if self._flusher is None:
            with suppress(StoreUnavailable, sqlite3.Error):
                if self._holders:
                    self._begin()
                else:
                    self._writer.rollback()


class _Readers(Reader):
    """Some threads, each with a connection."""

    def __init__(self, connect: Callable[[], sqlite3.Connection], count: int) -> None:
        self._connect = connect
        self._threads = ThreadPoolExecutor(count, "sqlite-read")
        self._connections: dict[int, sqlite3.Connection] = {}

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._read, queries)

    def _read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        try:
            thread = threading.get_ident()
            if thread not in self._connections:
                self._connections[thread] = self._connect()
            with self._connections[thread] as connection:
                if len(queries) > 1:
                    connection.execute("BEGIN")
                return [connection.execute(_in_dialect(q), p).fetchall() for q, p in queries]
        except sqlite3.Error as error:
            raise _unavailable(error) from error

    def close(self) -> None:
        self._threads.shutdown()
        for connection in self._connections.values():
            connection.close()


class _Share(Lock):
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database
        self._held = True

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return await self._database.prompt.read(queries)

    async def commit(self, statements: Sequence[Statement]) -> None:
        done = self._database._submit(statements)
        await self.release()
        await done

    async def release(self) -> None:
        if self._held:
            self._held = False
            self._database._holders -= 1
            self._database._hold_for_holders()


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)


def _in_dialect(sql: str) -> str:
    return sql.replace("$", "?")


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _is_small(statements: Sequence[Statement]) -> bool:
    size = 0
    for sql, parameters in statements:
        if sql.startswith("DELETE"):
            return False
        size += 200 + sum(len(value) for value in parameters if type(value) is bytes)
    return size < _INLINE_BYTES


def _unavailable(error: Exception) -> StoreUnavailable:
    return StoreUnavailable(f"SQLite: {error}")
