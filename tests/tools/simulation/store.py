"""A real store behind a wrapper that delays it, fails it, and notes every commit."""

import asyncio
import sqlite3
from contextlib import nullcontext
from dataclasses import dataclass
from math import inf

from coedit_collab.store.changes import Insert
from coedit_collab.store.database import Busy, Database, Lock
from coedit_collab.store.tables import META
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

LANDED = "SELECT name FROM meta WHERE name LIKE 'commit %'"


@dataclass
class Attempt:
    """Its tag goes into the same transaction, so the store itself tells whether it landed."""

    tag: str
    changes: list
    durable_from: float = inf  # the step after which it may be shown to anyone
    known_from: float = inf  # the step by which it had surely landed, if at all


class FaultyDatabase(Database):
    def __init__(self, real, world):
        self.real, self.world = real, world
        self.shared, self.lock_holder = real.shared, real.lock_holder

    def __getattr__(self, name):
        return getattr(self.real, name)

    async def call(self, work):
        with self.world.loop.in_real_time() if self.shared else nullcontext():
            return await work

    async def open(self):
        await self.call(self.real.open())
        if not self.shared:
            self.real._writer = _FlakyConnection(self.real._writer, self.world)

    async def close(self):
        await self.call(self.real.close())

    async def read(self, queries):
        return await self.read_from(self.real, queries)

    async def read_from(self, reader, queries):
        if self.world.strikes("failed read"):
            raise StoreUnavailable("a read that was made to fail")
        rows = await self.call(reader.read(queries))
        if self.world.strikes("slow read"):
            await self.world.stall()
        return rows

    async def lock(self, slug, timeout, patient=False, principals=()):
        return await self._lock(timeout, lambda: self.real.lock(slug, timeout, patient, principals))

    async def lock_space(self, space, timeout):
        return await self._lock(timeout, lambda: self.real.lock_space(space, timeout))

    async def _lock(self, timeout, take):
        if self.world.loop.time() < self.world.locked_until:
            await asyncio.sleep(timeout)
            raise Busy
        if self.world.strikes("failed lock"):
            raise StoreUnavailable("a lock that was made to fail")
        return _FaultyLock(self, await self.call(take()))

    async def execute(self, changes, timeout):
        await self.commit_with(lambda tagged: self.real.execute(tagged, timeout), changes)

    async def commit_with(self, commit, changes):
        world = self.world
        if world.strikes("slow commit"):
            await world.stall()
        if world.strikes("failed commit"):
            raise StoreUnavailable("a commit that was made to fail")
        if world.strikes("commit lost on the way"):
            raise OutcomeUnknown("a commit that was made to vanish")
        attempt = Attempt(f"commit {world.loop.next_step()}", list(changes))
        world.attempts.append(attempt)
        # Another server may read it before this one hears that it has landed.
        attempt.durable_from = world.loop.next_step() if self.shared else inf
        try:
            await self.call(commit([Insert(META, (attempt.tag, "")), *changes]))
        finally:
            attempt.known_from = world.loop.next_step()
            attempt.durable_from = min(attempt.durable_from, attempt.known_from)
        if world.strikes("slow answer"):
            await world.stall()
        if world.strikes("answer lost on the way"):
            raise OutcomeUnknown("an answer that was made to vanish")


class _FaultyLock(Lock):
    def __init__(self, database, real):
        self._database, self._real = database, real
        self.head = real.head

    async def read(self, queries):
        return await self._database.read_from(self._real, queries)

    async def keep_out(self, principals):
        await self._database.call(self._real.keep_out(principals))

    async def take_spaces(self, spaces):
        await self._database.call(self._real.take_spaces(spaces))

    async def commit(self, changes):
        await self._database.commit_with(self._real.commit, changes)

    async def release(self):
        await self._database.call(self._real.release())


class _FlakyConnection:
    """Fails inside SQLite's shared transaction, where other documents' writes are at stake."""

    def __init__(self, real, world):
        self._real, self._world = real, world

    def __getattr__(self, name):
        return getattr(self._real, name)

    def __enter__(self):
        return self._real.__enter__()

    def __exit__(self, *error):
        return self._real.__exit__(*error)

    def execute(self, sql, *parameters):
        if sql.startswith("UPDATE documents"):
            self._maybe_full("failed statement")
        return self._real.execute(sql, *parameters)

    def commit(self):
        self._maybe_full("full disk")
        self._real.commit()

    def _maybe_full(self, fault):
        if self._world.strikes(fault):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
