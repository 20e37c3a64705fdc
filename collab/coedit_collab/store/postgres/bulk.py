"""A whole PostgreSQL store in one transaction. An operator is watching, so it has no deadline."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from coedit_collab.store.database import CannotOpen, Transaction
from coedit_collab.store.migrations import require_readable
from coedit_collab.store.postgres.database import migrate
from coedit_collab.store.postgres.locks import arranging
from coedit_collab.store.postgres.pool import SERVING, Session, connect, require_own_sessions
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_UNHURRIED = {
    "application_name": "coedit backup",
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
}


async def _connect(url: str) -> Session:
    await require_own_sessions(url, None)
    return await connect(url, None, **_UNHURRIED)


async def _commit(session: Session) -> None:
    try:
        await session.run("COMMIT")
    except StoreUnavailable as refusal:
        raise OutcomeUnknown(refusal.facts["fault"]) from None


@asynccontextmanager
async def reading_postgres(url: str) -> AsyncIterator[Transaction]:
    with closing(await _connect(url)) as session:
        await session.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if (await session.fetch("SELECT to_regclass('meta')"))[0][0] is None:
            raise CannotOpen("This database holds no coedit store. Check the name in its address.")
        await require_readable(session)
        yield session


@asynccontextmanager
async def replacing_postgres(url: str) -> AsyncIterator[Transaction]:
    with closing(await _connect(url)) as session:
        await session.run("BEGIN")
        if not (await session.fetch("SELECT pg_try_advisory_xact_lock($1, 0)", SERVING))[0][0]:
            raise CannotOpen("Another coedit is using this database. Stop every replica first.")
        await migrate(session)
        yield session
        await _commit(session)


@asynccontextmanager
async def amending_postgres(url: str, lock: str) -> AsyncIterator[Transaction]:
    """For a small write beside any replicas. It holds what `lock_space` would, of that name."""
    with closing(await _connect(url)) as session:
        await session.run("BEGIN")
        await migrate(session)
        await session.run(arranging(lock))
        yield session
        await _commit(session)
