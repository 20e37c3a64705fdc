"""What only PostgreSQL can do to a server: vanish in a commit, or be the wrong database."""

import asyncio

import pytest

from coedit.server import CannotServe
from coedit_collab.store.postgres.bulk import replacing_postgres
from coedit_collab.store.postgres.database import PostgresDatabase
from tests.support.documents import ok, refused
from tests.support.postgres import PASSWORD, Relay, query
from tests.support.server import until


@pytest.fixture
async def relay(database):
    async with Relay(database) as relay:
        yield relay


def append(doc, word):
    fields = {"kind": "insert", "quote": "start", "content": f" {word}"}
    return doc.op("edit.apply", {"Idempotency-Key": word}, **fields)


async def test_a_commit_whose_answer_was_lost_is_looked_up_and_reported(relay, start_server):
    doc = await (await start_server(database=relay.url)).create("start")
    relay.loses = "answer"
    ok(await append(doc, "landed"))
    assert relay.loses is None

    relay.loses = "request"
    assert (
        "Nothing was written"
        in refused(await append(doc, "lost"), 503, "STORE_UNAVAILABLE")["error"]
    )
    assert await doc.text() == "start landed"


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_a_commit_that_cannot_be_looked_up_is_unknown_and_its_retry_lands_once(
    relay, start_server, lost
):
    server = await start_server(database=relay.url)
    doc = await server.create("start")
    server.hub.database._idle_seconds = server.hub.database._lease_seconds = 0.2
    relay.loses, relay.on_loss = lost, relay.go_down
    refused(await append(doc, "once"), 503, "OUTCOME_UNKNOWN")

    relay.down = False
    assert await doc.text() == {"request": "start", "answer": "start once"}[lost]
    ok(await append(doc, "once"))
    assert await doc.text() == "start once"


async def test_a_write_behind_a_commit_in_doubt_is_told_that_the_store_is_away(relay, start_server):
    server = await start_server(database=relay.url, lease_seconds=1)
    doc = await server.create("start")
    relay.loses, relay.on_loss = "answer", relay.go_down
    in_doubt = asyncio.create_task(append(doc, "first"))
    await until(lambda: relay.down)
    assert "PostgreSQL" in refused(await append(doc, "second"), 503, "STORE_UNAVAILABLE")["fault"]
    assert server.logs("live authority unavailable") == []

    relay.down = False
    await in_doubt
    assert await doc.text() == "start first"


async def test_no_server_starts_while_a_backup_is_being_restored(database, start_server):
    async with replacing_postgres(database):
        with pytest.raises(CannotServe, match="a backup is being restored"):
            await start_server(database=database)
    await (await start_server(database=database)).create("")


async def test_many_stores_migrate_one_empty_database_at_once(database):
    stores = [PostgresDatabase(database, 5) for _ in range(8)]
    await asyncio.gather(*(store.open() for store in stores))
    for store in stores:
        assert await store.fetch("SELECT 1 FROM documents") == []
        await store.close()


async def test_commits_wait_for_the_disk_even_where_the_database_says_not_to(postgres):
    database = postgres.new_database()
    name = (await query(database, "SELECT current_database()"))[0][0]
    await query(database, f"ALTER DATABASE {name} SET synchronous_commit = off")
    assert await query(database, "SHOW synchronous_commit") == [("off",)]
    store = PostgresDatabase(database, 5)
    assert (await store.fetch("SHOW synchronous_commit"))[0][0] == "on"
    await store.close()


async def test_a_database_that_cannot_be_used_is_explained_without_its_password(
    postgres, start_server
):
    good = postgres.url()
    latin = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    causes = {
        good.replace(PASSWORD, f"{PASSWORD}x"): "password authentication failed",
        good.replace(PASSWORD, f"a@{PASSWORD}"): "percent-encoded",
        postgres.url("absent"): 'database "absent" does not exist',
        latin: "ENCODING 'UTF8'",
    }
    for url, cause in causes.items():
        with pytest.raises(CannotServe, match=cause) as raised:
            await start_server(database=url)
        assert PASSWORD not in str(raised.value)
