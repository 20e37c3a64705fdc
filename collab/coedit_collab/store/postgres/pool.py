"""Connections to PostgreSQL: each call has a deadline, and each fault a cause that is safe to show.

The driver's own pool cannot tell "all in use" from "no answer", and it tries to rescue a
connection in doubt. Here such a connection is cut, which also ends its transaction.
"""

import asyncio
import os
import secrets
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from typing import Any, cast

import asyncpg

from coedit_collab.store.changes import Change, RowChange
from coedit_collab.store.codecs import Row
from coedit_collab.store.database import (
    BadStatement,
    Busy,
    CannotOpen,
    Conflict,
    Query,
    Reader,
    Transaction,
)
from coedit_collab.store.postgres.address import BAD_ADDRESS, Address, read_address
from coedit_collab.store.tables import Table
from coedit_engine.errors import StoreUnavailable

# First halves of advisory lock keys.
SERVING, MIGRATING, AUDITING, ARRANGING, ACTING, WRITING, MOVING = range(0x636F6500, 0x636F6507)

_FAULTS = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_MISTAKES = (
    asyncpg.SyntaxOrAccessError,
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.CardinalityViolationError,
    asyncpg.InterfaceError,
)
_NO_WRITES = (asyncpg.DiskFullError, asyncpg.ReadOnlySQLTransactionError)
_POOLING_TRIALS = 3
_ARRAYS = {str: "text[]", int: "bigint[]", bytes: "bytea[]"}


class TakesNoWrites(StoreUnavailable):
    """Its disk is full, or it is read-only, as some hosts make a database that has filled."""


class Session(Transaction):
    """One connection. Its calls raise `Busy`, `Conflict`, `StoreUnavailable` or `BadStatement`."""

    dialect = "postgres"

    def __init__(self, driver: "asyncpg.Connection[Any]", patience: float | None) -> None:
        self.driver = driver
        self.id = secrets.randbits(63)
        self.commits = 0
        self.patience = patience
        self._outlives_errors = False

    @contextmanager
    def outliving_errors(self) -> Iterator[None]:
        """Inside it, a statement that PostgreSQL refuses does not end the connection."""
        self._outlives_errors = True
        try:
            yield
        finally:
            self._outlives_errors = False

    @asynccontextmanager
    async def _call(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self.patience):
                yield
        except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError):
            raise Busy from None
        except asyncpg.UniqueViolationError as error:
            raise Conflict(error.args[0]) from None
        except BaseException as error:
            mistake = _is_mistake(error) and not self.driver.is_closed()
            if not (self._outlives_errors and isinstance(error, asyncpg.PostgresError)):
                self.close()
            if mistake:
                # The driver's words for a bad value quote it.
                words = "a value does not fit" if isinstance(error, asyncpg.DataError) else error
                raise BadStatement(f"{type(error).__name__}: {words}".partition("\n")[0]) from None
            if isinstance(error, _FAULTS):
                raise _unavailable(error) from None
            raise

    async def run(self, sql: str) -> None:
        """Several statements with no parameters, in one trip."""
        async with self._call():
            await self.driver.execute(sql)

    async def fetch(self, sql: str, *parameters: Any) -> list[Row]:
        async with self._call():
            # The driver takes no subclass of `str`.
            return cast(list[Row], await self.driver.fetch(str(sql), *_storable(parameters)))

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        return [await self.fetch(sql, *parameters) for sql, parameters in queries]

    async def read_at_one_moment(self, queries: Sequence[Query]) -> list[list[Row]]:
        """Outside any transaction."""
        if len(queries) == 1:
            return await self.read(queries)
        await self.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        results = await self.read(queries)
        await self.run("COMMIT")
        return results

    async def scan(self, sql: str, rows_at_once: int) -> AsyncIterator[Row]:
        async with self._call():
            cursor = await self.driver.cursor(sql)
        while True:
            async with self._call():
                rows = await cursor.fetch(rows_at_once)
            if not rows:
                return
            for row in rows:
                yield cast(Row, row)

    async def write(self, changes: Sequence[Change]) -> None:
        for sql, rows in _grouped(changes):
            async with self._call():
                await self.driver.executemany(sql, rows)

    async def number_audit_after(self, last_id: int) -> None:
        await self.fetch("SELECT setval(pg_get_serial_sequence('audit', 'id'), $1)", last_id)

    async def listen(
        self, channel: str, hear: Callable[[str], None], on_end: Callable[[], None]
    ) -> None:
        self.driver.add_termination_listener(lambda driver: on_end())
        async with self._call():
            await self.driver.add_listener(channel, lambda *notice: hear(str(notice[-1])))

    def close(self) -> None:
        self.driver.terminate()


async def connect(url: str, patience: float | None, **settings: str) -> Session:
    """`patience` is each call's deadline, in seconds."""
    address = read_address(url)
    name = settings.pop("application_name", "coedit")
    session = await _dial(address, patience, name, max_cached_statement_lifetime=0)
    settings = address.settings | settings
    try:
        await session.fetch(
            "SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) "
            "AS wanted (name, value)",
            list(settings),
            list(settings.values()),
        )
    except BadStatement:
        raise CannotOpen(
            "PostgreSQL does not know one of these parameters in the database address, or not "
            f"with that value: {', '.join(address.settings)}."
        ) from None
    await session.run(
        "SELECT set_config('synchronous_commit', 'on', false) "
        "WHERE current_setting('synchronous_commit') = 'off'"
    )
    return session


async def _dial(address: Address, patience: float | None, name: str, **options: Any) -> Session:
    try:
        driver = await asyncpg.connect(
            address.url,
            timeout=address.connect_seconds or patience or 60,
            ssl=ssl.create_default_context() if address.system_roots else None,
            server_settings={"application_name": name},
            **options,
        )
    except (ValueError, OverflowError, IndexError) as error:
        if isinstance(error, OSError):  # a certificate that does not verify is both
            raise _unavailable(error) from None
        raise CannotOpen(BAD_ADDRESS) from None
    except _FAULTS as error:
        raise _unavailable(error) from None
    return Session(driver, patience)


async def require_own_sessions(url: str, patience: float | None) -> None:
    """Refuses a pooler in transaction mode, before anything is left on connections that it shares.

    Two clients take turns. Such a pooler serves both from one backend, or one from several.
    """
    address, backends = read_address(url), []
    with ExitStack() as exits:
        clients = [
            exits.enter_context(
                closing(await _dial(address, patience, "coedit", statement_cache_size=0))
            )
            for _ in range(2)
        ]
        for client in clients * _POOLING_TRIALS:
            await client.run("BEGIN")
            backends.append((await client.fetch("SELECT pg_backend_pid()"))[0][0])
            await client.run("COMMIT")
    if backends[0] == backends[1] or backends != backends[:2] * _POOLING_TRIALS:
        raise CannotOpen(
            "The database address leads to a pooler in transaction mode, where locks and "
            "notifications do not last. Connect directly, or set `pool_mode = session`."
        )


class Pool(Reader):
    def __init__(self, url: str, size: int, patience: float, idle_seconds: float) -> None:
        self._url, self._size, self._patience = url, size, patience
        self._slots = asyncio.Semaphore(size)
        self._idle: list[Session] = []
        self._closed = False
        self.outage: str | None = None  # why the last try to connect failed
        idle_ms = str(round(idle_seconds * 1000))
        self._settings = {
            "default_transaction_isolation": "read committed",
            "statement_timeout": str(round(patience * 1000)),
            # A frozen replica loses its locks, whether it has stopped sending or receiving.
            "idle_in_transaction_session_timeout": idle_ms,
            "tcp_user_timeout": idle_ms,
            "tcp_keepalives_idle": "30",
            "tcp_keepalives_interval": "5",
        }

    async def take(self) -> Session:
        """Hand it to `give_back` afterwards."""
        try:
            async with asyncio.timeout(self._patience):
                await self._slots.acquire()
        except TimeoutError:
            raise StoreUnavailable(f"PostgreSQL: all {self._size} connections are busy") from None
        try:
            while self._idle and self._idle[-1].driver.is_closed():
                self._idle.pop()
            session = self._idle.pop() if self._idle else await self._connect()
        except BaseException as error:
            self._slots.release()
            if isinstance(error, StoreUnavailable):
                self.outage = error.facts["fault"]
            raise
        self.outage = None
        return session

    async def _connect(self) -> Session:
        session = await connect(self._url, self._patience, **self._settings)
        # Both last as long as the connection: one keeps a restore out, the other shows its end.
        rows = await session.fetch(
            "SELECT pg_try_advisory_lock_shared($1, 0), pg_advisory_lock($2)", SERVING, session.id
        )
        if not rows[0][0]:
            session.close()
            raise StoreUnavailable("PostgreSQL: a backup is being restored")
        return session

    def give_back(self, session: Session) -> None:
        self._slots.release()
        if session.driver.is_closed() or self._closed or session.driver.is_in_transaction():
            session.close()
        else:
            self._idle.append(session)

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        session = await self.take()
        try:
            yield session
        finally:
            self.give_back(session)

    async def read(self, queries: Sequence[Query]) -> list[list[Row]]:
        async with self.session() as session:
            return await session.read_at_one_moment(queries)

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()


def _grouped(changes: Sequence[Change]) -> list[tuple[str, list[Row]]]:
    """Each table's like changes share one trip, whichever documents they are of."""
    groups: list[tuple[str, list[Row]]] = []
    latest: dict[Table | None, tuple[str, list[Row]]] = {}
    for change in changes:
        table = change.table if isinstance(change, RowChange) else None
        if (table is None) != (None in latest):  # no row may pass a change of many, either way
            latest.clear()
        if table not in latest or latest[table][0] != change.sql:
            latest[table] = (change.sql, [])
            groups.append(latest[table])
        latest[table][1].append(_storable(change.values))
    return groups


def unnest(like: Row, after: int = 0) -> str:
    """A table of rows like this one. Its parameters are `as_arrays` of them.

    The subqueries hide how many there are, or PostgreSQL would plan anew for each number.
    """
    kinds = (_ARRAYS.get(type(value), "text[]") for value in like)
    arrays = (f"(SELECT ${after + at + 1}::{kind})" for at, kind in enumerate(kinds))
    return f"unnest({', '.join(arrays)})"


def as_arrays(rows: Sequence[Row]) -> list[Sequence[Any]]:
    return [
        _storable(column) if type(column[0]) is str else column
        for column in zip(*rows, strict=True)
    ]


def _storable(parameters: Sequence[Any]) -> list[Any]:
    """PostgreSQL's text has no NUL. Only names and audit targets can bring one."""
    return [p.replace("\0", "\ufffd") if type(p) is str else p for p in parameters]


def _is_mistake(error: BaseException) -> bool:
    """A missing table or right is the store's state, and no mistake in the statement."""
    return isinstance(error, _MISTAKES) and not isinstance(
        error, asyncpg.UndefinedTableError | asyncpg.InsufficientPrivilegeError
    )


def _unavailable(error: BaseException) -> StoreUnavailable:
    """Clients see this, so it holds no address and no stored value."""
    if isinstance(error, TimeoutError):
        cause = "no answer in time"
    elif isinstance(error, ssl.SSLError):  # its number is not the system's
        cause = f"TLS failed, {error.reason}"
    elif isinstance(error, OSError):
        known = error.errno is not None and error.errno > 0
        cause = os.strerror(error.errno or 0) if known else error.strerror or "cannot connect"
    elif isinstance(error, asyncpg.PostgresError):
        cause = error.args[0]
    else:
        cause = "the connection was lost"
    kind = TakesNoWrites if isinstance(error, _NO_WRITES) else StoreUnavailable
    return kind(f"PostgreSQL: {cause}")
