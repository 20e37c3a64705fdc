"""`whole.py` for PostgreSQL. An operator is watching, so these calls have no deadline."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing

from coedit_collab.store.bulk import Whole
from coedit_collab.store.database import CannotOpen, Row, Statement
from coedit_collab.store.postgres import migrate
from coedit_collab.store.postgres_pool import SERVING, Session, connect, require_own_sessions
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_UNHURRIED = {
    "application_name": "coedit backup",
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
}


class _WholePostgres(Whole):
    def __init__(self, session: Session) -> None:
        self._session = session

    async def read(self, queries: Sequence[Statement]) -> list[list[Row]]:
        return await self._session.read(queries)

    async def scan(self, sql: str, rows_at_once: int) -> AsyncIterator[Row]:
        async for row in self._session.scan(sql, rows_at_once):
            yield row

    async def write(self, statements: Sequence[Statement]) -> None:
        await self._session.write(statements)

    async def number_audit_after(self, last_id: int) -> None:
        await self.fetch("SELECT setval(pg_get_serial_sequence('audit', 'id'), $1)", last_id)


async def _connect(url: str) -> Session:
    await require_own_sessions(url, None)
    return await connect(url, None, **_UNHURRIED)


@asynccontextmanager
async def reading_postgres(url: str) -> AsyncIterator[Whole]:
    with closing(await _connect(url)) as session:
        await session.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if (await session.fetch("SELECT to_regclass('meta')"))[0][0] is None:
            raise CannotOpen("This database holds no coedit store. Check the name in its address.")
        whole = _WholePostgres(session)
        await whole.require_known_schema()
        yield whole


@asynccontextmanager
async def replacing_postgres(url: str) -> AsyncIterator[Whole]:
    with closing(await _connect(url)) as session:
        await session.run("BEGIN")
        if not (await session.fetch("SELECT pg_try_advisory_xact_lock($1, 0)", SERVING))[0][0]:
            raise CannotOpen("Another coedit is using this database. Stop every replica first.")
        await migrate(session)
        yield _WholePostgres(session)
        try:
            await session.run("COMMIT")
        except StoreUnavailable as refusal:
            raise OutcomeUnknown(refusal.facts["fault"]) from None
