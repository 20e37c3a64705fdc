"""SQLite: one server process, and one commit for all the documents that are ready.

A lock is a share in the open write transaction. Taking it never blocks, and small statements only
touch the page cache, so both run on the event loop. The wait for the disk runs on a thread: one
hand-over for each commit, where an async driver would need one for each statement.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import filelock

from coedit_collab.store.changes import Change, RowChange, Statement, size_of
from coedit_collab.store.codecs import Row
from coedit_collab.store.database import (
    BadStatement,
    Busy,
    CannotOpen,
    Conflict,
    Database,
    Lock,
    Query,
)
from coedit_collab.store.migrations import migrate
from coedit_collab.store.sqlite.connections import (
    Readers,
    SqliteTransaction,
    connect,
    in_dialect,
    is_busy,
    is_disk_fault,
    make_durable,
    meaning,
)
from coedit_collab.store.sqlite.disk import FULL, LEAST_FREE_BYTES, Disk
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_REST_SECONDS = 0.005
_RETRY_SECONDS = 0.01
_INLINE_BYTES = 256 * 1024
_PAGES_AT_ONCE = 64
_TRIAL_WRITE = [
    Statement("INSERT INTO meta VALUES ('trial', zeroblob($1))", (LEAST_FREE_BYTES // 2,)),
    Statement("DELETE FROM meta WHERE name = 'trial'"),
]

_Job = tuple[Sequence[Change], "asyncio.Future[None]"]


class Claimed(CannotOpen):
    """Another process has the folder."""


class SqliteDatabase(Database):
    dialect = "sqlite"
    shared = False
    lock_holder = "another program, with the database's write lock"

    def __init__(self, folder: Path) -> None:
        self.path = folder / "coedit.db"
        self._write_thread = ThreadPoolExecutor(1, "sqlite-write")
        self._readers = Readers()
        self.prompt = self._prompt_readers = Readers()
        self._private = False
        self._disk = Disk(folder)
        self._disk_fault: str | None = None  # of a write, until a trial write passes
        self._borrowers: list[str] = []  # the documents that the reserve is lent to
        self._holders = 0
        self._jobs: list[_Job] = []
        self._all_small = True
        self._flusher: asyncio.Task[None] | None = None
        self._flushing = False
        self._flushed = asyncio.Event()

    async def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        folder = self.path.parent
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Not `FileLock`: release 1 holds an exclusive SQLite transaction here, as this does.
            self._claim = filelock.ReadWriteLock(folder / "coedit.lock", 0, is_singleton=False)
            self._claim.acquire_write(blocking=False)
        except filelock.Timeout:
            raise Claimed(
                f"Another coedit is using {folder}. Stop it, or choose another --data folder."
            ) from None
        except (OSError, ValueError, sqlite3.Error) as error:
            raise CannotOpen(f"Cannot use {folder} for data: {error}.") from None
        try:
            await self._open_writer()
            for readers, count in ((self._readers, 3), (self._prompt_readers, 2)):
                await readers.open(partial(connect, self.path, 2, self._private), count)
        except (sqlite3.Error, CannotOpen, BadStatement, Conflict) as error:
            self._claim.close()
            raise CannotOpen(f"Cannot open {self.path}: {error}") from None
        self._disk.hold_reserve()
        if self._private:
            self.caveat = (
                "The disk was full at the start, so `coedit backup` and other programs cannot "
                "open the store. Restart once there is room."
            )

    async def _open_writer(self) -> None:
        """The log's index needs a little room. A full disk gives it the reserve's, or none."""
        for self._private in (False, False, True):
            self._writer = connect(self.path, 5, self._private)
            try:
                await self._migrate()
                return
            except sqlite3.Error as error:
                self._writer.close()
                if self._private or not is_disk_fault(error):
                    raise
                self._disk_fault = f"SQLite: {error}"
                self._disk.release_reserve()

    async def _migrate(self) -> None:
        execute = self._writer.execute
        if not self._pragma("page_count"):  # it is a write, which a full disk would refuse
            execute("PRAGMA auto_vacuum=INCREMENTAL")
        execute("PRAGMA journal_mode=WAL")
        make_durable(self._writer)
        execute("PRAGMA journal_size_limit=8388608")
        with self._writer:
            execute("BEGIN IMMEDIATE")
            await migrate(SqliteTransaction(self._writer))
        execute("PRAGMA busy_timeout=0")
        self._secure_delete = self._pragma("secure_delete")
        self._suit_the_reserve()

    def _pragma(self, name: str) -> int:
        return int(self._writer.execute(f"PRAGMA {name}").fetchone()[0])

    async def close(self) -> None:
        if self._flusher is not None:
            await self._flusher
        await self._readers.close()
        await self._prompt_readers.close()
        self._write_thread.shutdown()
        self._writer.close()
        self._claim.close()

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        return await self._readers.read(queries)

    # Writing

    async def lock(
        self, slug: str, timeout: float, patient: bool = False, principals: Collection[str] = ()
    ) -> Lock:
        deadline = self._loop.time() + timeout
        while True:
            if self._flushing:
                await self._flushed.wait()
            elif self._borrowers and slug not in self._borrowers:
                raise StoreUnavailable(FULL)
            elif self._begin():
                self._holders += 1
                return _Share(self)
            elif self._loop.time() < deadline:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                raise Busy

    async def execute(self, changes: Sequence[Change], timeout: float) -> None:
        await self.execute_on("", changes, timeout)

    def _begin(self) -> bool:
        try:
            if not self._writer.in_transaction:
                self._writer.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if is_busy(error):
                return False
            raise self._failure(error) from error
        return True

    def _submit(self, changes: Sequence[Change]) -> "asyncio.Future[None]":
        size = size_of(changes)
        if not self._disk.admits(size):
            self.write_fault = FULL
            raise StoreUnavailable(FULL)
        done: asyncio.Future[None] = self._loop.create_future()
        self._jobs.append((changes, done))
        self._all_small = self._all_small and _is_small(changes, size)
        if self._flusher is None:
            self._flusher = self._loop.create_task(self._flush_all())
        return done

    async def _flush_all(self) -> None:
        while self._jobs:
            jobs, self._jobs = self._jobs, []
            small, self._all_small = self._all_small, True
            self._flushing = True
            self._flushed.clear()
            try:
                errors = await self._flush([changes for changes, _ in jobs], small)
            except Exception as error:
                errors = [error] * len(jobs)
            self._flushing = False
            self._flushed.set()
            for (_, done), failure in zip(jobs, errors, strict=True):
                if not done.done():
                    done.set_exception(failure) if failure else done.set_result(None)
        self._flusher = None
        self._hold_for_holders()

    async def _flush(self, jobs: list[Sequence[Change]], small: bool) -> list[Exception | None]:
        if not self._begin():
            raise Busy
        if small:
            errors = self._stage(jobs)
        else:
            errors = await self._loop.run_in_executor(self._write_thread, self._stage, jobs)
        await self._loop.run_in_executor(self._write_thread, self._commit)
        return errors

    def _stage(self, jobs: list[Sequence[Change]]) -> list[Exception | None]:
        """One document's failure is its own: the others are staged again without it."""
        errors: list[Exception | None] = [None] * len(jobs)
        execute, index = self._writer.execute, 0
        while index < len(jobs):
            try:
                if errors[index] is None:
                    for change in jobs[index]:
                        execute(in_dialect(change.sql), change.values)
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

    def require_room(self, size: int) -> None:
        # The log may grow to about the reserve's size meanwhile.
        needed = size + min(size, self._disk.reserve_bytes()) + LEAST_FREE_BYTES
        if self._disk.free_bytes() < needed:
            raise StoreUnavailable("SQLite: the disk has no room for a file of this size")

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
        changes = [Statement("PRAGMA incremental_vacuum(1)")] * _PAGES_AT_ONCE
        for _ in range(0, free, _PAGES_AT_ONCE):
            await self.execute_on(slug, changes, 5)
            await asyncio.sleep(_REST_SECONDS)


class _Share(Lock):
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database
        self._held = True

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        return await self._database.prompt.read(queries)

    async def commit(self, changes: Sequence[Change]) -> None:
        done = self._database._submit(changes)
        await self.release()
        await done

    async def release(self) -> None:
        if self._held:
            self._held = False
            self._database._holders -= 1
            self._database._hold_for_holders()


def _is_small(changes: Sequence[Change], size: int) -> bool:
    """Whether it is a few short rows. Any other kind of change may touch a great many."""
    for change in changes:
        if not isinstance(change, RowChange):
            return False
    return 200 * len(changes) + size < _INLINE_BYTES
