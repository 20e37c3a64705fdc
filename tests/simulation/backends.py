"""The stores that a history can run on."""

import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from coedit.settings import Settings

_TIMES = {"idle_seconds": 4, "version_seconds": 6}


class Sqlite:
    servers = 1

    def __init__(self, folder):
        self.settings = Settings(data=folder, **_TIMES)

    def clear(self):
        """The tables stay, since making them would take as long as a history does."""
        path = self.settings.data / "coedit.db"
        if path.exists():
            with closing(sqlite3.connect(path)) as database, database:
                database.execute("PRAGMA synchronous=OFF")
                tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'meta'"
                for (table,) in database.execute(tables).fetchall():
                    database.execute(f"DELETE FROM {table}")
                database.execute("DELETE FROM meta WHERE name != 'schema'")

    async def join_peers(self, runtime, exits):
        """There are none."""

    def pull_the_plug(self, database):
        for connection in (*database._readers.values(), database._writer, database._claim):
            connection.close()


@contextmanager
def sqlite_backend():
    """In memory where the system offers that, since the disk would only add waiting."""
    with TemporaryDirectory(dir="/dev/shm" if os.path.isdir("/dev/shm") else None) as folder:
        yield Sqlite(Path(folder))
