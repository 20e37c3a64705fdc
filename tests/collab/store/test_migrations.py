"""A later release takes over what release 1 stored, on both stores."""

import asyncio
import gzip
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from coedit.settings import Settings, choose_database
from coedit_collab.store.database import CannotOpen
from coedit_collab.store.migrations import MIGRATIONS, Migration
from tests.collab.store import next_release
from tests.release import frozen
from tests.support.documents import ok
from tests.support.faults import sql
from tests.support.postgres import query
from tests.support.server import ServerProcess, until

V1 = frozen.HERE / "v1"
NEXT = (sys.executable, next_release.__file__)
THIS = (sys.executable, "-m", "coedit")
NAMES = "SELECT name FROM versions WHERE name IS NOT NULL"


class Store(ExitStack):
    def __init__(self, kind, folder, url):
        super().__init__()
        self.kind, self.data, self.url = kind, folder / "data", url
        self.settings = {"database": url} if url else {"data": self.data}
        self.then = frozen.read_json(V1 / f"{kind}.json")

    async def fill(self):
        if self.url:
            await frozen.load_postgres(V1 / "postgres.sql", self.url)
        else:
            frozen.load_sqlite(V1 / "sqlite.sql", self.data)

    async def values(self, statement):
        rows = await query(self.url, statement) if self.url else sql(self, statement)
        return sorted(row[0] for row in rows)

    async def version(self):
        return int(*await self.values("SELECT value FROM meta WHERE name = 'schema'"))

    def server(self):
        """The long lease lets a migration be held without being taken for a frozen server."""
        settings = frozen.SETTINGS | ({"database": self.url} if self.url else {})
        server = ServerProcess(self.data, NEXT, lease_seconds=60, **settings)
        self.callback(lambda: server.process and server.kill())
        return server

    def run(self, coedit, *arguments, status=0):
        [(setting, place)] = self.settings.items()
        command = [*coedit, *arguments, f"--{setting}", place]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = request.getfixturevalue("database") if request.param == "postgres" else None
    with Store(request.param, tmp_path, url) as store:
        yield store


def starting(server):
    return asyncio.create_task(asyncio.to_thread(server.start))


async def held_halfway(server):
    Path("hold").touch()
    start = starting(server)
    await until(Path("halfway").exists, 90)
    return start


async def assert_migrated_once(store, server, then):
    assert await store.version() == len(MIGRATIONS) + 3
    assert set(await store.values("SELECT colour FROM documents")) == {"blue"}
    assert set(await store.values("SELECT note FROM set_aside")) == {"none"}
    assert await store.values("SELECT count(*) FROM stars") == [0]
    doc, reads = frozen.owner_of(server, then["documents"]["review"]), then["reads"]["review"]
    names = [version["name"] for version in reads["versions"]["body"]["versions"]]
    assert any(names)
    versions = ok(await doc.get("versions"))["versions"]
    assert [version["name"] for version in versions] == list(map(next_release.renamed, names))
    assert await doc.text() == reads["state"]["body"]["markdown"]
    ok(await doc.op("comment.add", text="after the migration"))
    await server.create("new")
    await server.http.aclose()


async def test_servers_that_start_together_migrate_once(store):
    await store.fill()
    first, second = store.server(), store.server()
    first_start = await held_halfway(first)
    second_start = starting(second)
    if store.url:
        waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        await until(lambda: store.values(waiting), 90)
    else:
        with pytest.raises(AssertionError, match="Another coedit is using"):
            await second_start

    Path("hold").unlink()
    for server in await asyncio.gather(first_start, *[second_start] * bool(store.url)):
        await assert_migrated_once(store, server, store.then)


async def test_a_kill_halfway_leaves_the_old_store_and_the_next_start_migrates_it(store):
    await store.fill()
    names, server = await store.values(NAMES), store.server()
    start = await held_halfway(server)
    server.kill()
    with pytest.raises(AssertionError):
        await start
    assert (await store.version(), await store.values(NAMES)) == (1, names)

    Path("hold").unlink()
    await assert_migrated_once(store, await starting(server), store.then)


async def test_an_older_backup_restores_and_a_newer_one_keeps_what_was_added(store):
    Path("old.gz").write_bytes(gzip.compress((V1 / "backup.jsonl").read_bytes()))
    store.run(NEXT, "restore", "old.gz")
    server = await starting(store.server())
    await assert_migrated_once(store, server, frozen.read_json(V1 / "sqlite.json"))
    server.stop()
    names = await store.values(NAMES)
    await store.values("INSERT INTO stars VALUES ('doc', 'star', 'bytes')")
    await store.values("UPDATE set_aside SET note = 'noted'")

    store.run(NEXT, "backup", "new.gz")
    store.run(NEXT, "restore", "new.gz", "--force")
    assert await store.values("SELECT data FROM stars") == [b"bytes"]
    assert set(await store.values("SELECT note FROM set_aside")) == {"noted"}
    assert await store.values(NAMES) == names
    assert "Upgrade coedit" in store.run(THIS, "restore", "new.gz", "--force", status=1)


async def test_a_migration_that_fails_says_why_and_changes_nothing(store, monkeypatch):
    async def mistaken(transaction):
        await next_release.rename_versions(transaction)
        await transaction.run("UPDATE versions SET titel = 1")

    await store.fill()
    names = await store.values(NAMES)
    later = [*MIGRATIONS, Migration(mistaken, mistaken)]
    monkeypatch.setattr("coedit_collab.store.migrations.MIGRATIONS", later)
    with pytest.raises(CannotOpen, match="titel"):
        await choose_database(Settings(**store.settings)).open()
    assert (await store.version(), await store.values(NAMES)) == (1, names)


async def test_a_migration_may_outlast_the_deadline_of_other_calls(database, monkeypatch):
    replicas = [choose_database(Settings(database=database)) for _ in range(2)]

    async def slow(transaction):
        await transaction.run(f"SELECT pg_sleep({replicas[0]._patience + 1})")

    later = [*MIGRATIONS, Migration(slow, slow)]
    monkeypatch.setattr("coedit_collab.store.migrations.MIGRATIONS", later)
    await asyncio.gather(*(replica.open() for replica in replicas))
    for replica in replicas:
        assert await replica.fetch("SELECT 1 FROM documents") == []
        await replica.close()
