"""A round: one connection that holds the leases of many documents, and commits them together.

Its advisory locks belong to the connection, so they outlast a commit or a rollback. It can thus
commit those who are ready and go on holding for those who are slow, or try again without one who
fails. While it has such locks it is always in a transaction, so that a frozen server loses them.
"""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager

from coedit_collab.store.changes import Change, size_of
from coedit_collab.store.codecs import HEAD, Row
from coedit_collab.store.database import BadStatement, Busy, Conflict, Lock, Query, Reader
from coedit_collab.store.postgres.committing import audited, commit, joined, stage
from coedit_collab.store.postgres.locks import key_of, lock_timeout
from coedit_collab.store.postgres.pool import ACTING, WRITING, Pool, Session, TakesNoWrites
from coedit_engine.errors import StoreUnavailable

_PACE_SECONDS = 0.008
_LINGER_SECONDS = 0.005  # how long those who are ready wait for the rest
_LOCK_WAIT_SECONDS = 0.05
# PostgreSQL's table of locks has room for about 6,000 by default, for all replicas together.
_MAX_LOCKS = 256
_SMALL_BYTES = 64 * 1024

# Left to itself, PostgreSQL would plan each statement anew for the length of its arrays.
_BEGIN = (
    f"BEGIN; {lock_timeout(_LOCK_WAIT_SECONDS)}; SET LOCAL plan_cache_mode = force_generic_plan"
)
_HEAD = f"SELECT {HEAD.names} FROM documents WHERE slug = wanted.slug FOR UPDATE SKIP LOCKED"
# A row for each lock that was free. A principal's has no slug.
_TAKE = f"""
    WITH wanted AS MATERIALIZED (
        SELECT key, slug FROM unnest($1::int[], $2::text[]) AS each (key, slug)
        WHERE CASE WHEN slug IS NULL THEN pg_try_advisory_lock_shared({ACTING}, key)
            ELSE pg_try_advisory_lock({WRITING}, key) END)
    SELECT key, wanted.slug IS NULL, head.* FROM wanted LEFT JOIN LATERAL ({_HEAD}) head ON TRUE"""
_TAKE_ROWS = f"SELECT head.* FROM unnest($1::text[]) AS wanted (slug), LATERAL ({_HEAD}) head"


class Host(ABC):
    """What a round needs of its database."""

    prompt: Reader
    _lease_seconds: float
    _idle_seconds: float

    @abstractmethod
    def _noting_write_faults(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    async def _look_up(self, lost: Session, fault: StoreUnavailable) -> None: ...


class Rounds:
    def __init__(self, host: Host, pool: Pool) -> None:
        self._host, self._pool = host, pool
        self._waiting: deque[_Share] = deque()
        self._gathering = False
        self._paced_until = 0.0
        self._lone: str | None = None  # the last document to be written, if it had no company
        self._tasks: set[asyncio.Task[None]] = set()

    def is_alone(self, slug: str) -> bool:
        """Whether no other document is being written, so that it has nobody to wait for."""
        now = asyncio.get_running_loop().time()
        if self._gathering or (now < self._paced_until and slug != self._lone):
            return False
        self._lone, self._paced_until = slug, now + _PACE_SECONDS
        return True

    async def join(self, slug: str, principals: Collection[str]) -> Lock | None:
        """A share in the next round. None if one of its locks was not free."""
        share = _Share(self._host.prompt, slug, principals)
        self._waiting.append(share)
        self._start()
        try:
            return share if await share.granted else None
        except BaseException:
            await share.release()
            raise

    def _start(self) -> None:
        if self._waiting and not self._gathering:
            self._gathering = True
            task = asyncio.create_task(self._run())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            await asyncio.sleep(self._paced_until - loop.time())
            self._lone, self._paced_until = None, loop.time() + _PACE_SECONDS
            session = await self._pool.take()
        except BaseException as error:
            self._gathering = False
            while self._waiting:
                self._waiting.popleft().fail(error)
            if isinstance(error, Exception):
                return
            raise
        await _Round(self._host, self._pool, session).run(self._next_shares())

    def _next_shares(self) -> list["_Share"]:
        chosen: dict[int, _Share] = {}
        principals: set[int] = set()
        for _ in range(len(self._waiting)):
            if len(chosen) + len(principals) >= _MAX_LOCKS:
                self._paced_until = 0.0
                break
            share = self._waiting.popleft()
            if chosen.setdefault(share.key, share) is share:
                principals |= share.principals
            else:  # a connection's own lock does not keep it out
                self._waiting.append(share)
        shares = list(chosen.values())
        if len(shares) == 1:
            self._lone = shares[0].slug
        self._gathering = False
        self._start()
        return shares

    async def close(self) -> None:
        while self._waiting:
            self._waiting.popleft().granted.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class _Round:
    def __init__(self, host: Host, pool: Pool, session: Session) -> None:
        self._host, self._pool, self._session = host, pool, session
        self._loop = asyncio.get_running_loop()
        self._documents: set[int] = set()  # the keys of the locks that the connection has
        self._principals: set[int] = set()
        self._holders: set[_Share] = set()  # all whose locks are still needed
        self._working: set[_Share] = set()  # those of them who have yet to commit
        self._ready: list[_Share] = []
        self._groups: deque[list[_Share]] = deque()  # each is to be one commit
        self._due = asyncio.Event()
        self._lingering: asyncio.TimerHandle | None = None

    async def run(self, shares: list["_Share"]) -> None:
        self._holders.update(shares)
        doubt = None
        try:
            await self._take(shares)
            while (self._documents or self._principals) and not doubt:
                doubt = await self._step()
        except BaseException as error:
            self._session.close()  # nobody knows which locks it has
            self._fail(list(self._holders), error)
            if not isinstance(error, Exception):
                raise
        finally:
            self._pool.give_back(self._session)
        if doubt:
            await self._settle(*doubt)

    async def _take(self, shares: list["_Share"]) -> None:
        principals = {key for share in shares for key in share.principals}
        keys = [*principals, *(share.key for share in shares)]
        slugs = [*(None for _ in principals), *(share.slug for share in shares)]
        await self._session.run(_BEGIN)
        with self._host._noting_write_faults():
            rows = await self._session.fetch(_TAKE, keys, slugs)
        self._principals = {row[0] for row in rows if row[1]}
        heads = {row[0]: row[2:] for row in rows if not row[1]}
        self._documents = set(heads)
        for share in shares:
            head = heads.get(share.key)
            if share.granted.done():
                self._holders.remove(share)
            elif head and head[0] is not None and share.principals <= self._principals:
                share.grant(self, head)
                self._working.add(share)
            else:
                self._holders.remove(share)
                share.granted.set_result(False)
        if not self._holders:
            await self._session.run(f"ROLLBACK{self._letting_go(self._holders)}")
            self._keep_only_what_is_needed()
        elif len(self._holders) < len(shares):
            self._linger()

    def hear_from(self, share: "_Share", commits: bool) -> None:
        self._working.discard(share)
        if commits:
            self._ready.append(share)
        else:
            self._holders.discard(share)
        if self._working:
            self._linger()
        else:
            self._due.set()

    def _linger(self) -> None:
        if self._lingering is None:
            self._lingering = self._loop.call_later(_LINGER_SECONDS, self._due.set)

    async def _step(self) -> tuple[list["_Share"], StoreUnavailable] | None:
        """Ends one transaction. If its commit was sent and not answered, returns whose it was."""
        session, group = self._session, await self._next_group()
        try:
            if group:
                with session.outliving_errors(), self._host._noting_write_faults():
                    changes = joined(share.changes for share in group)
                    await stage(session, changes, _LOCK_WAIT_SECONDS)
        except (Busy, Conflict, BadStatement, StoreUnavailable) as error:
            if session.driver.is_closed():
                raise
            self._try_apart(group, error)
            group = []
        staying = self._holders.difference(group)
        afterwards = self._letting_go(staying) + (f"; {_BEGIN}" if staying else "")
        if not group:
            await session.run(f"ROLLBACK{afterwards}")
        else:
            try:
                with self._host._noting_write_faults():
                    await commit(session, afterwards)
            except StoreUnavailable as fault:
                self._holders.difference_update(group)
                self._fail(list(self._holders), fault)
                return group, fault
            self._holders.difference_update(group)
            for share in group:
                share.succeed()
        self._keep_only_what_is_needed(staying)
        if staying:
            await self._take_rows_again()
        return None

    async def _next_group(self) -> list["_Share"]:
        while self._working and not self._groups and not self._due.is_set():
            try:
                async with asyncio.timeout(self._host._idle_seconds / 5):
                    await self._due.wait()
            except TimeoutError:  # long work must not be taken for a frozen server
                await self._session.run("SELECT 1")
        self._due.clear()
        if self._lingering is not None:
            self._lingering.cancel()
            self._lingering = None
        small = []
        for share in self._ready:
            share.deadline = self._loop.time() + self._host._lease_seconds
            if size_of(share.changes) > _SMALL_BYTES or audited(share.changes):
                self._groups.append([share])  # it may take long, or wait for a lock
            else:
                small.append(share)
        self._ready = []
        group = small or (self._groups.popleft() if self._groups else [])
        return [share for share in group if share in self._holders]

    def _try_apart(self, group: list["_Share"], error: Exception) -> None:
        """Halving finds whose failure it is."""
        if len(group) > 1 and not isinstance(error, TakesNoWrites):
            self._groups += (group[: len(group) // 2], group[len(group) // 2 :])
        elif isinstance(error, Busy) and self._loop.time() < group[0].deadline:
            self._groups.append(group)
        else:
            self._fail(group, error)

    def _letting_go(self, staying: set["_Share"]) -> str:
        documents, principals = _keys_of(staying)
        return "".join(
            f"; SELECT count({function}({kind}, key)) "
            f"FROM unnest('{{{','.join(map(str, keys))}}}'::int[]) AS key"
            for function, kind, keys in (
                ("pg_advisory_unlock", WRITING, self._documents - documents),
                ("pg_advisory_unlock_shared", ACTING, self._principals - principals),
            )
            if keys
        )

    def _keep_only_what_is_needed(self, staying: Collection["_Share"] = ()) -> None:
        self._documents, self._principals = _keys_of(staying)

    async def _take_rows_again(self) -> None:
        """Only a program that knows nothing of the advisory lock can have come in between."""
        slugs = [share.slug for share in self._holders]
        rows = {row[0]: row[:] for row in await self._session.fetch(_TAKE_ROWS, slugs)}
        if lost := [share for share in self._holders if rows.get(share.slug) != share.row]:
            self._fail(lost, Busy())
            self._due.set()

    async def _settle(self, group: list["_Share"], fault: StoreUnavailable) -> None:
        try:
            await self._host._look_up(self._session, fault)
        except BaseException as error:
            self._fail(group, error)
            if not isinstance(error, Exception):
                raise
        else:
            for share in group:
                share.succeed()

    def _fail(self, shares: Iterable["_Share"], error: BaseException) -> None:
        for share in shares:
            self._holders.discard(share)
            self._working.discard(share)
            share.fail(error)


def _keys_of(shares: Collection["_Share"]) -> tuple[set[int], set[int]]:
    return {share.key for share in shares}, {key for share in shares for key in share.principals}


class _Share(Lock):
    """It reads on another connection, so that no read can slow or fail its round."""

    def __init__(self, reader: Reader, slug: str, principals: Collection[str]) -> None:
        self.slug, self.key = slug, key_of(slug)
        self.principals = {key_of(each) for each in principals}
        self.granted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.row: Row = ()
        self.changes: Sequence[Change] = ()
        self.deadline = 0.0
        self._reader = reader
        self._round: _Round | None = None  # while it is held, and has not been told the end
        self._stored: asyncio.Future[None] | None = None
        self._failure: Exception = BadStatement("a commit without a lock")

    def grant(self, round_: _Round, row: Row) -> None:
        self._round, self.row, self.head = round_, row, HEAD.decode(row)
        self.granted.set_result(True)

    def succeed(self) -> None:
        if self._stored is not None and not self._stored.done():
            self._stored.set_result(None)

    def fail(self, error: BaseException) -> None:
        self._round = None
        waiting = self._stored or self.granted
        if not isinstance(error, Exception):
            self._failure = StoreUnavailable("PostgreSQL: the server is stopping")
            waiting.cancel()
        elif waiting.done():
            self._failure = error
        elif waiting is self.granted and isinstance(error, Busy):
            self.granted.set_result(False)
        else:
            waiting.set_exception(error)

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        return await self._reader.read(queries)

    async def commit(self, changes: Sequence[Change]) -> None:
        round_, self._round = self._round, None
        if round_ is None:
            raise self._failure
        self.changes, self._stored = changes, asyncio.get_running_loop().create_future()
        round_.hear_from(self, commits=True)
        await self._stored

    async def release(self) -> None:
        round_, self._round = self._round, None
        if round_ is not None:
            round_.hear_from(self, commits=False)
