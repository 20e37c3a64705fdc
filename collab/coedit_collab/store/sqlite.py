"""SQLite: one server process, and one commit for all the documents that are ready.

A lock is a share in the open write transaction. Taking it never blocks, and small statements only
touch the page cache, so both run on the event loop. The wait for the disk runs on a thread: one
hand-over for each commit, where an async driver would need one for each statement.
"""

import asyncio
import sqlite3
import threading
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from coedit_collab.store import schema
from coedit_collab.store.database import Busy, CannotOpen, Database, Lock, Row, Statement
from coedit_collab.store.disk import FULL, LEAST_FREE_BYTES, Disk
from coedit_collab.store.sqlite_connections import (
    ReadingThreads,
    connect,
    in_dialect,
    is_busy,
    is_disk_fault,
    make_durable,
    meaning,
)
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_PACE_SECONDS = 0.005
_RETRY_SECONDS = 0.01
_INLINE_BYTES = 256 * 1024
_PAGES_AT_ONCE = 64
_TRIAL_WRITE: list[Statement] = [
    ("INSERT INTO meta VALUES ('trial', zeroblob($1))", (LEAST_FREE_BYTES // 2,)),
    ("DELETE FROM meta WHERE name = 'trial'", ()),
]

_Job = tuple[Sequence[Statement], "asyncio.Future[None]"]


class Claimed(CannotOpen):
    """Another process has the folder."""


class SqliteDatabase(Database):
    shared = False
    lock_holder = "another program, with the database's write lock"

    def __init__(self, folder: Path) -> None:
        self.path = folder / "coedit.db"
        self._write_thread = ThreadPoolExecutor(1, "sqlite-write")
        self._read_threads = ReadingThreads(self._read, 3)
        self.prompt = self._prompt_threads = ReadingThreads(self._read, 2)
        self._readers: dict[int, sqlite3.Connection] = {}  # by thread
        self._private = False
        self._disk = Disk(folder)
        self._disk_fault: str | None = None  # of a write, until a trial write passes
        self._borrowers: list[str] = []  # the documents that the reserve is lent to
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
            self._claim = connect(folder / "coedit.lock", 0)
            self._claim.execute("PRAGMA journal_mode=OFF")
            self._claim.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if is_busy(error):
                raise Claimed(
                    f"Another coedit is using {folder}. Stop it, or choose another --data folder."
                ) from None
            raise CannotOpen(f"Cannot use {folder} for data: {error}.") from None
        try:
            self._open_writer()
        except (sqlite3.Error, CannotOpen) as error:
            self._claim.close()
            raise CannotOpen(f"Cannot open {self.path}: {error}") from None
        self._disk.hold_reserve()
        if self._private:
            self.caveat = (
                "The disk was full at the start, so `coedit backup` and other programs cannot "
                "open the store. Restart once there is room."
            )

    def _open_writer(self) -> None:
        """The log's index needs a little room. A full disk gives it the reserve's, or none."""
        for self._private in (False, False, True):
            self._writer = connect(self.path, 5, self._private)
            try:
                self._migrate()
                return
            except sqlite3.Error as error:
                self._writer.close()
                if self._private or not is_disk_fault(error):
                    raise
                self._disk_fault = f"SQLite: {error}"
                self._disk.release_reserve()

    def _migrate(self) -> None:
        execute = self._writer.execute
        if not self._pragma("page_count"):  # it is a write, which a full disk would refuse
            execute("PRAGMA auto_vacuum=INCREMENTAL")
        execute("PRAGMA journal_mode=WAL")
        make_durable(self._writer)
        execute("PRAGMA journal_size_limit=8388608")
        with self._writer:
            execute("BEGIN IMMEDIATE")
            execute(schema.META_TABLE)
            found = execute(schema.READ_VERSION).fetchone()
            for sql in schema.migrations(int(found[0]) if found else 0, schema.SQLITE):
                execute(sql)
        execute("PRAGMA busy_timeout=0")
        self._secure_delete = self._pragma("secure_delete")
        self._suit_the_reserve()

    def _pragma(self, name: str) -> int:
        return int(self._writer.execute(f"PRAGMA {name}").fetchone()[0])

    async def close(self) -> None:
        if self._flusher is not None:
            await self._flusher
        for threads in (self._read_threads, self._prompt_threads, self._write_thread):
            threads.shutdown()
        for connection in (*self._readers.values(), self._writer, self._claim):
            connection.close()

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return await self._read_threads.read(queries)

    def _read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        try:
            thread = threading.get_ident()
            if thread not in self._readers:
                self._readers[thread] = connect(self.path, 2, self._private)
            with self._readers[thread] as connection:
                if len(queries) > 1:
                    connection.execute("BEGIN")
                return [connection.execute(in_dialect(q), p).fetchall() for q, p in queries]
        except sqlite3.Error as error:
            raise meaning(error) from error

    # Writing

    async def lock(self, slug: str, timeout: float, patient: bool = False) -> Lock:
        deadline = self._loop.time() + timeout
        while True:
            if self._flushing:
                await self._flushed.wait()
            elif self._borrowers and slug not in self._borrowers:
                raise StoreUnavailable(FULL)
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
        await self.execute_on("", statements, timeout)

    def _begin(self) -> bool:
        try:
            if not self._writer.in_transaction:
                self._writer.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if is_busy(error):
                return False
            raise self._failure(error) from error
        return True

    def _submit(self, statements: Sequence[Statement]) -> "asyncio.Future[None]":
        if not self._disk.admits(_size(statements)):
            self.write_fault = FULL
            raise StoreUnavailable(FULL)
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
                        execute(in_dialect(sql), parameters)
                index += 1
            except Exception as error:
                errors[index] = self._failure(error)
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
            failure = self._failure(error)
            # The pages may have reached the disk although the wait for them failed.
            if error.sqlite_errorcode == sqlite3.SQLITE_IOERR_FSYNC:
                raise OutcomeUnknown(str(error)) from error
            raise failure from error
        if self._borrowers:
            self._empty_log()

    def _hold_for_holders(self) -> None:
        """A slow holder does not delay the others' commit. It gets the next transaction."""
        if self._flusher is None:
            with suppress(StoreUnavailable, sqlite3.Error):
                if self._holders:
                    self._begin()
                else:
                    self._writer.rollback()

    def _failure(self, error: Exception) -> Exception:
        if is_disk_fault(error):
            self.write_fault = self._disk_fault = f"SQLite: {error}"
        return meaning(error)

    # Room on the disk

    async def check_writes(self) -> str | None:
        if not self._borrowers:
            self._disk.hold_reserve()
        if self._borrowers or self._disk.is_full():
            self.write_fault = FULL
            return FULL
        if self._disk_fault:
            with suppress(Busy, StoreUnavailable, OutcomeUnknown):
                await self.execute(_TRIAL_WRITE, 0)
                self._disk_fault = None
        self.write_fault = self._disk_fault
        return self.write_fault

    @asynccontextmanager
    async def making_room(self, slug: str) -> AsyncIterator[None]:
        disk = self._disk
        if not (self._borrowers or self.write_fault or disk.free_bytes() < disk.reserve_bytes()):
            yield
            return
        self._borrowers.append(slug)
        try:
            disk.release_reserve()
            await self._loop.run_in_executor(self._write_thread, self._suit_the_reserve)
            yield
        finally:
            try:
                with suppress(Busy, StoreUnavailable, OutcomeUnknown):  # retention does it later
                    await self.shrink(slug)
            finally:
                self._borrowers.remove(slug)
                await self._loop.run_in_executor(self._write_thread, self._suit_the_reserve)
                await self.check_writes()

    def _suit_the_reserve(self) -> None:
        """The log is kept so short that the reserve has room to empty it.

        While that is lent, `_empty_log` picks the moment. Freed pages are then not overwritten,
        which would take their size again: they are cut off the file instead.
        """
        pages = min(self._disk.reserve_bytes() // 2 // self._pragma("page_size"), 1000)
        self._pragma(f"wal_autocheckpoint={0 if self._borrowers else pages}")
        self._pragma(f"secure_delete={'FAST' if self._borrowers else self._secure_delete}")

    def _empty_log(self) -> None:
        """Only if it fits, since a checkpoint that does not would take the last of the room."""
        with suppress(sqlite3.Error, OSError):
            size = self._pragma("page_count") * self._pragma("page_size")
            if size - self.path.stat().st_size <= self._disk.free_bytes():
                self._pragma("busy_timeout=200")  # for readers to finish
                try:
                    self._pragma("wal_checkpoint(TRUNCATE)")
                finally:
                    self._pragma("busy_timeout=0")

    async def shrink(self, slug: str = "") -> None:
        free = (await self.fetch("PRAGMA freelist_count"))[0][0]
        # It frees one page for each step, and a statement whose rows nobody reads takes one step.
        statements = [("PRAGMA incremental_vacuum(1)", ())] * _PAGES_AT_ONCE
        for _ in range(0, free, _PAGES_AT_ONCE):
            await self.execute_on(slug, statements, 5)
            await asyncio.sleep(_PACE_SECONDS)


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


def _size(statements: Sequence[Statement]) -> int:
    values = (value for _, parameters in statements for value in parameters)
    return sum(len(value) for value in values if isinstance(value, bytes | str))


def _is_small(statements: Sequence[Statement]) -> bool:
    """Whether it is a few short rows. Any other kind of statement may touch a great many."""
    single_rows = all(sql.startswith(("INSERT", "UPDATE documents")) for sql, _ in statements)
    return single_rows and 200 * len(statements) + _size(statements) < _INLINE_BYTES
