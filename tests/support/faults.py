"""Ways to get in a server's way."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

from coedit_collab.store.changes import Update
from coedit_collab.store.sqlite import database as sqlite
from tests.support.server import PATIENCE


def sql(server, statement, *parameters):
    """Runs it on the server's SQLite file, as another program would."""
    with closing(
        sqlite3.connect(server.data / "coedit.db", timeout=30, isolation_level=None)
    ) as database:
        return database.execute(statement, parameters).fetchall()


@contextmanager
def write_lock_held(server):
    with closing(
        sqlite3.connect(server.data / "coedit.db", timeout=30, isolation_level=None)
    ) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


class CommitGate:
    """Holds each commit of a document until `open`, and then lets it through or fails it."""

    def __init__(self, monkeypatch):
        self.reached = asyncio.Event()
        self._opened = asyncio.Event()
        self._error = None
        commit = sqlite._Share.commit

        async def gated(lock, changes):
            if isinstance(changes[-1], Update) and not self._opened.is_set():
                self.reached.set()
                # Bounded, or a failed test could never stop its server.
                await asyncio.wait_for(self._opened.wait(), PATIENCE)
                if self._error:
                    raise self._error
            await commit(lock, changes)

        monkeypatch.setattr(sqlite._Share, "commit", gated)

    def open(self, error=None):
        self._error = error
        self._opened.set()
