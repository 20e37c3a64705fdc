"""The stores that a history can run on."""

import asyncio
import os
import secrets
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from coedit.settings import Settings
from coedit_collab.cluster import replicas
from coedit_collab.store.postgres import pool
from coedit_collab.store.postgres.pool import Session
from coedit_collab.store.postgres.rounds import Rounds
from coedit_collab.store.sqlite import connections
from tests.support.postgres import query

OPERATOR = "operator"
_SETTINGS = {"idle_seconds": 4, "version_seconds": 6, "accounts": True, "operator_token": OPERATOR}


class Sqlite:
    servers = 1

    def __init__(self, folder):
        self.settings = Settings(data=folder, **_SETTINGS)

    def clear(self):
        """The tables stay, since making them would take as long as a history does."""
        path = self.settings.data / "coedit.db"
        if path.exists():
            with closing(sqlite3.connect(path)) as database, database:
                database.execute("PRAGMA synchronous=OFF")
                tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'meta'"
                for (table,) in database.execute(tables).fetchall():
                    if not table.startswith("index_terms"):  # FTS5's, which no history fills
                        database.execute(f"DELETE FROM {table}")
                database.execute("DELETE FROM meta WHERE name != 'schema'")

    async def join_peers(self, runtime, exits):
        """There are none."""

    def pull_the_plug(self, database):
        readers = (*database._readers._connections, *database.prompt._connections)
        for connection in (*(each.real for each in readers), database._writer, database._claim):
            connection.close()


class _ReaderWithoutThread:
    """In aiosqlite's place. A real thread would answer at a time that no seed decides."""

    def __init__(self, connector):
        self.real = connector()

    def __await__(self):
        return asyncio.sleep(0).__await__()

    async def read(self, queries):
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(None, connections._read, self.real, queries)

    async def close(self):
        self.real.close()


@contextmanager
def sqlite_backend():
    """In memory where the system offers that, since the disk would only add waiting."""
    with (
        TemporaryDirectory(dir="/dev/shm" if os.path.isdir("/dev/shm") else None) as folder,
        patch.object(connections, "_Connection", _ReaderWithoutThread),
    ):
        yield Sqlite(Path(folder))


class TwoOnPostgres:
    """Time is real while PostgreSQL works, so a seed gives a like history, not the same one."""

    servers = 2

    def __init__(self, url):
        self.settings = Settings(database=url, **_SETTINGS)

    def clear(self):
        asyncio.run(query(self.settings.database, _EMPTY_TABLES))

    async def join_peers(self, runtime, exits):
        await exits.enter_async_context(
            replicas.Replicas(runtime.hub, self.settings.database).running()
        )

    def pull_the_plug(self, database):
        for each in database._pools:
            each.close()


_EMPTY_TABLES = """
    DO $$ DECLARE each TEXT; BEGIN
        FOR each IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
            EXECUTE 'DELETE FROM ' || each
                || CASE each WHEN 'meta' THEN $w$ WHERE name != 'schema' $w$ ELSE '' END;
        END LOOP;
    END $$"""


@contextmanager
def postgres_backend(url):
    def in_real_time(function):
        async def call(*arguments, **options):
            with asyncio.get_running_loop().in_real_time():
                return await function(*arguments, **options)

        return call

    # The store's wrapper sees neither the replicas' notices nor the readers' looks at a head.
    with ExitStack() as patches:
        for owner, name in (
            (pool, "_dial"),
            (Session, "run"),
            (Session, "fetch"),
            (Session, "listen"),
        ):
            patches.enter_context(patch.object(owner, name, in_real_time(getattr(owner, name))))
        # A history has too few documents to meet in a round by chance.
        patches.enter_context(
            patch.object(Rounds, "is_alone", lambda *_: secrets.choice((1, 0, 0)))
        )
        yield TwoOnPostgres(url)
