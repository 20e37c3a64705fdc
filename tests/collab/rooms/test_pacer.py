"""Keys wait for a turn only on a busy server. Here a turn comes when the test says so."""

import asyncio

import pytest

from coedit_collab.rooms import pacer
from coedit_collab.store.sqlite.database import SqliteDatabase
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until

HOUR = 3600


@pytest.fixture
async def server(start_server, monkeypatch):
    monkeypatch.setattr(pacer, "_SHORTEST_SECONDS", HOUR)
    monkeypatch.setattr(pacer, "_LONGEST_SECONDS", HOUR)
    return await start_server(lease_seconds=HOUR)


async def type_first_key(client):
    await client.type("a")
    await client.saved()


async def type_waiting_key(server, doc, client):
    room = server.hub.rooms[doc.slug]
    await client.type("b")
    await until(lambda: room.queue)
    await (await client.socket.ping())
    assert client.unacknowledged == 1
    return room


async def test_a_lone_key_does_not_wait_and_those_after_it_share_a_commit(server, monkeypatch):
    one, other = await server.create(""), await server.create("")
    async with Client(one) as first, Client(other) as second:
        await type_first_key(first)
        room = await type_waiting_key(server, one, first)
        await type_waiting_key(server, other, second)
        await server.hub.journal.audit.flush(HOUR)
        commits, stage = [], SqliteDatabase._stage

        def noting(database, jobs):
            commits.append([changes[-1].values[0] for changes in jobs])
            return stage(database, jobs)

        monkeypatch.setattr(SqliteDatabase, "_stage", noting)
        room.pacer._take_turn(asyncio.get_running_loop())
        await first.saved()
        await second.saved()
        assert commits == [[one.slug, other.slug]]


async def test_a_request_waits_for_no_turn_and_comes_after_the_waiting_key(server):
    doc = await server.create("")
    async with Client(doc) as typist:
        await type_first_key(typist)
        await type_waiting_key(server, doc, typist)
        ok(await doc.op("comment.add", quote="ab", text="Both are there"))
        await typist.saved()


async def test_a_waiting_key_keeps_its_room_and_is_stored_before_a_stop(server):
    doc = await server.create("")
    async with Client(doc) as typist:
        await type_first_key(typist)
        room = await type_waiting_key(server, doc, typist)
    await until(lambda: not room.audience.connections)
    assert room.in_use

    await server.hub.drain()
    assert (room.state.text, room.in_use) == ("ab", False)
