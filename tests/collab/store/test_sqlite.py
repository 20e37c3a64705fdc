"""The claim on a SQLite folder, and its readers."""

import asyncio
import logging
import subprocess
import sys
import threading

import pytest

from coedit_collab.store.changes import Insert
from coedit_collab.store.queries import read_setting
from coedit_collab.store.sqlite.database import Claimed, SqliteDatabase
from coedit_collab.store.tables import META
from tests.support.server import PATIENCE, until

CLAIM_AS_RELEASE_1 = """
import sqlite3, sys
claim = sqlite3.connect(sys.argv[1], timeout=0, isolation_level=None)
try:
    claim.execute("PRAGMA journal_mode=OFF")
    claim.execute("BEGIN EXCLUSIVE")
except sqlite3.OperationalError as error:
    print(error, flush=True)
else:
    print("claimed", flush=True)
sys.stdin.read()
"""
LEFT_OPEN = """
import asyncio, pathlib, sys
from coedit_collab.store.sqlite.database import SqliteDatabase
store = SqliteDatabase(pathlib.Path(sys.argv[1]))
asyncio.run(store.open())
"""


def release_1(folder):
    command = [sys.executable, "-c", CLAIM_AS_RELEASE_1, folder / "coedit.lock"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.fixture
async def store(tmp_path):
    store = SqliteDatabase(tmp_path)
    await store.open()
    yield store
    await store.close()


async def test_release_1_keeps_this_one_out_until_it_ends(tmp_path):
    store = SqliteDatabase(tmp_path)
    with release_1(tmp_path) as old:
        assert old.stdout.readline() == "claimed\n"
        with pytest.raises(Claimed):
            await store.open()
    await store.open()
    await store.close()


async def test_release_1_is_kept_out_even_after_a_second_try_in_this_process(store, tmp_path):
    with pytest.raises(Claimed):
        await SqliteDatabase(tmp_path).open()
    with release_1(tmp_path) as old:
        assert old.stdout.readline() == "database is locked\n"


def test_a_store_that_is_left_open_lets_its_process_end(tmp_path):
    assert subprocess.call([sys.executable, "-c", LEFT_OPEN, tmp_path], timeout=PATIENCE) == 0


async def test_a_read_that_is_given_up_holds_up_no_other_and_leaves_no_old_moment(store):
    reached, free = threading.Event(), threading.Event()

    class Stuck:
        def __conform__(self, protocol):
            reached.set()
            return free.wait(PATIENCE)

    read = asyncio.create_task(store.read([("SELECT * FROM meta", ()), ("SELECT $1", (Stuck(),))]))
    await until(reached.is_set)
    read.cancel()
    await store.execute([Insert(META, ("name", "new"))], PATIENCE)
    assert await read_setting(store, "name") == "new"
    assert store._readers._idle.qsize() == 2

    free.set()
    await until(lambda: store._readers._idle.qsize() == 3)
    assert await asyncio.gather(*(read_setting(store, "name") for _ in range(3))) == ["new"] * 3


async def test_a_host_that_logs_everything_gets_no_parameter_of_a_read(store, caplog):
    with caplog.at_level(logging.DEBUG):
        await read_setting(store, "misplacedtoken")
        assert "misplacedtoken" not in caplog.text
        with caplog.at_level(logging.DEBUG, "aiosqlite"):
            await read_setting(store, "misplacedtoken")
    assert "misplacedtoken" in caplog.text
