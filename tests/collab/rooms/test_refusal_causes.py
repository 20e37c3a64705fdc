"""A busy store and a damaged history are told apart, in the reply, the log and the close code."""

import asyncio

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql, write_lock_held
from tests.support.server import until


def comment(doc):
    return doc.op("comment.add", text="a note")


async def test_a_held_write_lock_is_live_authority_and_passes_by_itself(start_server):
    server = await start_server(lease_seconds=0.3)
    doc = await server.create("text")
    async with Client(doc) as typist:
        await server.hub.journal.audit.flush(30)
        with write_lock_held(server):
            await typist.type("!")
            response = await comment(doc)
            body = refused(response, 409, "LIVE_AUTHORITY_UNAVAILABLE")
            assert (body["retryable"], body["mutationBlockReason"]) == (True, "live_authority")
            assert response.headers["Retry-After"] == "1"
            assert await typist.closing() == (1013, "live-authority-unavailable")

            state = await doc.state()
            assert (state["markdown"], state["mutationBlockReason"]) == ("text", "live_authority")
            async with Client(doc) as reader:
                assert (reader.text, reader.closed) == ("text", None)
            refused(await comment(doc.with_token("wrong")), 401, "UNAUTHORIZED")
            creation = await server.http.post("/documents", json={"markdown": ""})
            refused(creation, 409, "LIVE_AUTHORITY_UNAVAILABLE")

        async def ready():
            return (await doc.state())["mutationReady"]

        await until(ready)
        ok(await comment(doc))
        await typist.connect()
        assert await doc.text() == "text!"

    line = server.logs("live authority unavailable")[0]
    assert line["waitedMs"] >= 300 and "write lock" in line["holder"] and line["queued"] >= 1
    assert not server.logs("projection stale")
    await server.hub.journal.audit.flush(30)
    failures = sql(server, "SELECT action, code FROM audit WHERE outcome = 'failed'")
    assert ("comment.add", "LIVE_AUTHORITY_UNAVAILABLE") in failures


async def test_a_write_waits_out_a_lock_that_is_released_in_time(server):
    doc = await server.create("text")
    with write_lock_held(server):
        waiting = asyncio.create_task(comment(doc))
        await until(lambda: doc.slug in server.hub.rooms and server.hub.rooms[doc.slug].queue)
    ok(await waiting)


async def edited_thrice(server):
    doc = await server.create("one")
    for old, new in (("one", "two"), ("two", "three"), ("three", "four")):
        ok(await doc.op("edit.apply", kind="replace", quote=old, content=new))
    await server.stop()
    return doc


@pytest.mark.parametrize(
    ("damage", "last_good", "first_lost"),
    [
        ("DELETE FROM log WHERE revision = 3", "two", 3),
        ("DELETE FROM log WHERE revision = 4", "three", 4),
        ("UPDATE log SET data = x'0000' WHERE revision = 3", "two", 3),
        ("UPDATE snapshots SET data = 'text'", "one", 2),
    ],
)
async def test_a_damaged_history_is_projection_stale_until_replaced(
    server, damage, last_good, first_lost
):
    doc = await edited_thrice(server)
    sql(server, damage)
    rows = sql(server, "SELECT count(*) FROM log")
    await server.start()

    body = refused(await comment(doc), 409, "PROJECTION_STALE")
    assert (body["retryable"], body["mutationBlockReason"]) == (False, "projection")
    state = await doc.state()
    assert (state["markdown"], state["mutationBlockReason"]) == (last_good, "projection")
    async with Client(doc) as client:
        assert await client.closing() == (4423, "projection-stale")
    assert server.logs("projection stale")[0]["revision"] == first_lost - 1
    assert not server.logs("live authority unavailable")

    healed = ok(await doc.post("replace", {"markdown": last_good}))
    assert healed["unrecoveredRevisions"] == {"from": first_lost, "to": 4}
    assert sql(server, "SELECT count(*) FROM set_aside WHERE source = 'log'") == rows
    await server.restart()
    ok(await comment(doc))
    assert await doc.text() == last_good


async def test_a_bad_projection_over_a_sound_log_is_only_rebuilt(server):
    doc = await edited_thrice(server)
    sql(server, "UPDATE projections SET checksum = checksum + 1")
    await server.start()

    assert await doc.text() == "four"
    ok(await comment(doc))
    await until(lambda: server.logs("projection rebuilt"))
    assert sql(server, "SELECT revision FROM projections")[0][0] >= 4
    assert not server.logs("projection stale")


async def test_a_failed_load_is_not_an_empty_document(server):
    doc = await edited_thrice(server)
    sql(server, "ALTER TABLE log RENAME TO elsewhere")
    await server.start()

    refused(await doc.get("state"), 503, "STORE_UNAVAILABLE")
    refused(await comment(doc), 503, "STORE_UNAVAILABLE")
    async with Client(doc) as client:
        assert await client.closing() == (1013, "store-unavailable")

    sql(server, "ALTER TABLE elsewhere RENAME TO log")
    assert await doc.text() == "four"
