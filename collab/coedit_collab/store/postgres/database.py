"""PostgreSQL: any number of servers, and a document's row lock as the store's half of its lease."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from coedit_collab.store import migrations
from coedit_collab.store.changes import Change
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
from coedit_collab.store.postgres.address import read_address
from coedit_collab.store.postgres.committing import commit, stage
from coedit_collab.store.postgres.gathering import Gatherer
from coedit_collab.store.postgres.locks import advisory, arranging, lock_timeout, moving
from coedit_collab.store.postgres.pool import (
    ACTING,
    ARRANGING,
    MIGRATING,
    WRITING,
    Pool,
    Session,
    TakesNoWrites,
    require_own_sessions,
)
from coedit_collab.store.postgres.rounds import Host, Rounds
from coedit_collab.store.queries import READ_HEAD, only_head
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_LEASE_CONNECTIONS, _READ_CONNECTIONS, _PROMPT_CONNECTIONS, _OTHER_CONNECTIONS = 10, 3, 3, 3
_SPACE_CONNECTIONS, _MOVE_CONNECTIONS = 2, 2
# A wait for a row gives its connection back this often, so one stuck document starves no other.
_WAIT_SLICE_SECONDS = 0.25
_RETRY_SECONDS = 0.1
# A document that is alone, or that rounds have missed so often, waits in line on a connection of
# its own. Only so many do at once, so that stuck documents leave connections for the rounds.
_ROUNDS_TO_TRY, _MAX_IN_LINE = 2, 4

# Each connection's count of commits, written with each. A transaction id could not settle an
# outcome, because after a crash it may be given out again.
_LAST_COMMITS = """
    CREATE TABLE IF NOT EXISTS last_commits (
        connection BIGINT PRIMARY KEY, number BIGINT NOT NULL, at TIMESTAMPTZ NOT NULL);
    DELETE FROM last_commits WHERE connection IN (
        SELECT connection FROM last_commits WHERE at < now() - interval '1 day'
        FOR UPDATE SKIP LOCKED)"""

# PostgreSQL times out a client that froze between statements, but not one that froze while
# sending one or reading its rows. Whoever finds a lock held ends such connections of other servers.
_END_STALLED = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE application_name = 'coedit' AND datname = current_database() AND usename = current_user
    AND state = 'active' AND wait_event IN ('ClientRead', 'ClientWrite')
    AND query_start < now() - make_interval(secs => $1)"""

# A row could still find a gap in some page. A table of its own needs new room, and gives it back.
_TRIAL_WRITE = """
    BEGIN;
    CREATE TABLE trial_write AS SELECT repeat('x', 1000) FROM generate_series(1, 256);
    ROLLBACK"""


async def migrate(session: Session) -> None:
    """Inside a transaction. Servers that start together take turns."""
    encoding = (await session.fetch("SHOW server_encoding"))[0][0]
    if encoding != "UTF8":
        raise CannotOpen(f"The database's encoding is {encoding}. Create it with ENCODING 'UTF8'.")
    # Rewriting a large table takes time, and so does waiting for the server that is doing it.
    patience, session.patience = session.patience, None
    await session.run("SET LOCAL statement_timeout = 0")
    await session.run(f"SELECT pg_advisory_xact_lock({MIGRATING}, 0)")
    await migrations.migrate(session)
    session.patience = patience
    await session.run(_LAST_COMMITS)


class PostgresDatabase(Database, Host):
    dialect = "postgres"
    shared = True
    lock_holder = "another replica or program, with the document's row lock"

    def __init__(self, url: str, lease_seconds: float) -> None:
        self._url = url
        self._patience = patience = max(2 * lease_seconds, 10)
        self._lease_seconds = lease_seconds
        self._idle_seconds = max(2 * lease_seconds, 3)
        # Apart, because a lease holder may wait for a reader, and either for an outcome. Whoever
        # holds a space may wait for a document's lease, and whoever has the turn to move, for both.
        sizes = (_LEASE_CONNECTIONS, _READ_CONNECTIONS, _PROMPT_CONNECTIONS, _OTHER_CONNECTIONS)
        self._pools = [
            Pool(url, size, patience, self._idle_seconds)
            for size in (*sizes, _SPACE_CONNECTIONS, _MOVE_CONNECTIONS)
        ]
        self._leases, self._reads, self._prompt_reads, self._others = self._pools[:4]
        self._spaces, self._moves = self._pools[4:]
        self.prompt = Gatherer(self._prompt_reads)
        self._rounds = Rounds(self, self._leases)
        self._in_line = 0

    def outage(self) -> str | None:
        return self._prompt_reads.outage

    async def open(self) -> None:
        if read_address(self._url).wants_channel_binding:
            self.caveat = (
                "`channel_binding=require` in the database address is not enforced, as the driver "
                "has no channel binding. Use `sslmode=verify-full` to be sure of the server."
            )
        try:
            await require_own_sessions(self._url, self._patience)
            async with self._others.session() as session:
                await session.run("BEGIN")
                await migrate(session)
                await session.run("COMMIT")
        except StoreUnavailable as error:
            raise CannotOpen(f"Cannot open the database ({error.facts['fault']}).") from None
        except Busy:
            raise CannotOpen(
                "Another program holds the tables. Stop it, and start again."
            ) from None
        except (BadStatement, Conflict) as error:
            raise CannotOpen(f"Cannot make the tables ({error}). Use an empty database.") from None

    async def close(self) -> None:
        await self._rounds.close()
        for pool in self._pools:
            pool.close()

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        return await self._reads.read(queries)

    async def lock(
        self, slug: str, timeout: float, patient: bool = False, principals: Collection[str] = ()
    ) -> Lock:
        if not patient:
            return await self._lock_apart(slug, timeout, principals)
        loop = asyncio.get_running_loop()
        deadline, missed = loop.time() + timeout, 0
        while not (
            self._in_line < _MAX_IN_LINE
            and (missed >= _ROUNDS_TO_TRY if missed else self._rounds.is_alone(slug))
        ):
            if share := await self._rounds.join(slug, principals):
                return share
            missed += 1
            if loop.time() >= deadline:
                await self._end_stalled()
                raise Busy
        self._in_line += 1
        try:
            return await self._lock_apart(slug, timeout, principals)
        finally:
            self._in_line -= 1

    async def _lock_apart(self, slug: str, timeout: float, principals: Collection[str]) -> Lock:
        return await self._lock(
            self._leases, timeout, lambda lock, wait: lock.take(slug, wait, principals)
        )

    async def lock_space(self, space: str, timeout: float) -> Lock:
        return await self._lock(
            self._spaces, timeout, lambda lock, wait: lock.take_advisory(arranging(space), wait)
        )

    async def lock_moves(self, space: str, timeout: float) -> Lock:
        return await self._lock(
            self._moves, timeout, lambda lock, wait: lock.take_advisory(moving(space), wait)
        )

    async def _lock(
        self, pool: Pool, timeout: float, take: Callable[["_RowLock", float], Awaitable[None]]
    ) -> Lock:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + timeout
        while True:
            lock = _RowLock(self, pool, await pool.take())
            try:
                with self._noting_write_faults():
                    await take(lock, min(timeout, _WAIT_SLICE_SECONDS))
                return lock
            except BaseException as error:
                await lock.release()
                if not isinstance(error, Busy):
                    raise
                if loop.time() >= deadline:
                    await self._end_stalled()
                    raise

    async def execute(self, changes: Sequence[Change], timeout: float) -> None:
        async with self._others.session() as session:
            try:
                await session.run(f"BEGIN; {lock_timeout(timeout)}")
                fault = await self._commit(session, changes, timeout)
            except (Busy, Conflict) as error:
                await _roll_back(session)
                if isinstance(error, Busy):
                    await self._end_stalled()
                raise
        if fault:
            await self._look_up(session, fault)

    async def check_writes(self) -> str | None:
        if self.write_fault:
            with suppress(Busy, StoreUnavailable):
                async with self._others.session() as session:
                    await session.run(_TRIAL_WRITE)
                self.write_fault = None
        return self.write_fault

    @contextmanager
    def _noting_write_faults(self) -> Iterator[None]:
        try:
            yield
        except TakesNoWrites as error:
            self.write_fault = error.facts["fault"]
            raise

    async def _end_stalled(self) -> None:
        await self.prompt.fetch(_END_STALLED, self._idle_seconds)

    async def _commit(
        self, session: Session, changes: Sequence[Change], timeout: float
    ) -> StoreUnavailable | None:
        """Returns the fault if one came after the commit was sent."""
        with self._noting_write_faults():
            await stage(session, changes, timeout)
        try:
            with self._noting_write_faults():
                await commit(session)
        except StoreUnavailable as fault:
            return fault
        return None

    async def _look_up(self, lost: Session, fault: StoreUnavailable) -> None:
        """Returns if the lost connection's last commit landed. It asks once that one has ended."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._idle_seconds + self._lease_seconds):
                while (landed := await self._landed(lost)) is None:
                    await asyncio.sleep(_RETRY_SECONDS)
            if not landed:
                raise fault
            return
        raise OutcomeUnknown(fault.facts["fault"])

    async def _landed(self, lost: Session) -> bool | None:
        with suppress(StoreUnavailable):
            if (await self.prompt.fetch("SELECT pg_try_advisory_xact_lock($1)", lost.id))[0][0]:
                query = "SELECT 1 FROM last_commits WHERE connection = $1 AND number = $2"
                return bool(await self.prompt.fetch(query, lost.id, lost.commits))
        return None


class _RowLock(Lock):
    def __init__(self, database: PostgresDatabase, pool: Pool, session: Session) -> None:
        self._pool = pool
        self._database = database
        self._session = session
        self._turn = asyncio.Lock()
        self._heartbeat: asyncio.Task[None] | None = None
        self._held = True

    async def take(self, slug: str, timeout: float, principals: Collection[str]) -> None:
        sharing = advisory("pg_advisory_xact_lock_shared", ACTING, principals)
        writing = advisory("pg_advisory_xact_lock", WRITING, [slug])
        await self._session.run(f"BEGIN; {lock_timeout(timeout)}{sharing}{writing}")
        self.head = only_head(await self._session.fetch(f"{READ_HEAD} FOR UPDATE", slug))
        self._heartbeat = asyncio.create_task(self._show_life())

    async def take_advisory(self, statement: str, timeout: float) -> None:
        await self._session.run(f"BEGIN; {lock_timeout(timeout)}{statement}")
        self._heartbeat = asyncio.create_task(self._show_life())

    async def keep_out(self, principals: Collection[str]) -> None:
        await self._take_alone(ACTING, principals)

    async def take_spaces(self, spaces: Collection[str]) -> None:
        await self._take_alone(ARRANGING, spaces)

    async def _take_alone(self, kind: int, names: Collection[str]) -> None:
        alone = advisory("pg_advisory_xact_lock", kind, names)
        async with self._turn:
            await self._session.run(f"{lock_timeout(self._database._lease_seconds)}{alone}")

    async def _show_life(self) -> None:
        """Long work under the lease must not be taken for a frozen server."""
        with suppress(StoreUnavailable, Busy):
            while True:
                await asyncio.sleep(self._database._idle_seconds / 5)
                async with self._turn:
                    await self._session.run("SELECT 1")

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        async with self._turn:
            return await self._session.read(queries)

    async def commit(self, changes: Sequence[Change]) -> None:
        database = self._database
        async with self._turn:
            fault = await database._commit(self._session, changes, database._lease_seconds)
        await self.release()
        if fault:
            await database._look_up(self._session, fault)

    async def release(self) -> None:
        if self._held:
            self._held = False
            try:
                async with self._turn:
                    await _roll_back(self._session)
            finally:
                if self._heartbeat is not None:
                    self._heartbeat.cancel()
                self._pool.give_back(self._session)


async def _roll_back(session: Session) -> None:
    if not session.driver.is_closed() and session.driver.is_in_transaction():
        with suppress(StoreUnavailable):
            await session.run("ROLLBACK")
