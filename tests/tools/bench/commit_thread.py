"""`python -m tests.tools.bench.commit_thread FOLDER`: SQLite's commit thread beside aiosqlite.

Each way stores a log row and a head for each of some documents, in one durable commit.
"""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiosqlite
import uvloop

from coedit_collab.records import Head
from coedit_collab.store.changes import Commit
from coedit_collab.store.chunks import make_chunk
from coedit_collab.store.sqlite.connections import connect, in_dialect, make_durable
from coedit_collab.store.sqlite.database import SqliteDatabase

COMMITS = 1000
THREAD = ThreadPoolExecutor(1)


async def commit_thread(connection, _, rows):
    connection.execute("BEGIN IMMEDIATE")
    for sql, values in rows:
        connection.execute(sql, values)
    await asyncio.get_running_loop().run_in_executor(THREAD, connection.commit)


async def aiosqlite_by_table(_, driver, rows):
    """Its best case: one hand-over for all the rows of a table."""
    await driver.execute_fetchall("BEGIN IMMEDIATE")
    for table in (rows[::2], rows[1::2]):
        await driver.executemany(table[0][0], [values for _, values in table])
    await driver.commit()


def keys(documents, revision):
    for slug in map(str, range(documents)):
        commit = Commit(slug)
        commit.append_log(make_chunk(revision, 1, bytes(30)))
        commit.update_head(Head(slug, "", "", 1, "{}", revision=revision))
        yield from ((in_dialect(change.sql), change.values) for change in commit.changes)


async def main(folder):
    store, revisions = SqliteDatabase(folder), count(1)
    await store.open()
    for slug in map(str, range(10)):
        commit = Commit(slug)
        commit.insert_head(Head(slug, "", "", 1, "{}"))
        await store.execute(commit.changes, 5)
    await store.close()
    make_durable(connection := connect(store.path, 5))
    async with aiosqlite.Connection(lambda: connection, 1) as driver:
        for documents in (1, 10):
            samples = {commit_thread: [], aiosqlite_by_table: []}
            for _ in range(COMMITS):
                for way, taken in samples.items():
                    rows = list(keys(documents, next(revisions)))
                    cpu, wall = time.process_time(), time.perf_counter()
                    await way(connection, driver, rows)
                    taken.append((time.process_time() - cpu, time.perf_counter() - wall))
            for way, taken in samples.items():
                cpu, wall = (median(column) * 1e6 for column in zip(*taken, strict=True))
                print(f"{documents:2} documents, {way.__name__}: {cpu:.0f} µs CPU, {wall:.0f} µs")


if __name__ == "__main__":
    with TemporaryDirectory(dir=sys.argv[1]) as made:
        uvloop.run(main(Path(made)))
