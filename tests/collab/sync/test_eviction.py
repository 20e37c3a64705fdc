"""Access changes reach open connections, and each of the two guards holds alone."""

import asyncio

import pytest

from coedit_collab.clients.audience import Audience
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.faults import CommitGate
from tests.support.server import until

EVICTED = (4000, "access-changed")


@pytest.fixture
def without_the_guard_at_the_bump(monkeypatch):
    monkeypatch.setattr(Audience, "evict_at_bump", lambda self, epoch: None)


async def test_a_revoked_reader_is_closed_at_the_bump_and_hears_no_more(server):
    doc = await server.create("one")
    viewer = await doc.link("viewer")
    async with Client(viewer) as reader:
        ok(await doc.op("edit.apply", kind="replace", quote="one", content="two"))
        await reader.sees("two")

        ok(await doc.request("DELETE", f"access-links/{viewer.link_id}"))
        ok(await doc.op("edit.apply", kind="replace", quote="two", content="secret"))

        assert await reader.closing() == EVICTED
        await reader.connect()
        assert (await reader.closing(), reader.text) == ((4401, "unauthorized"), "two")
    [bump], [sweep] = server.logs("access epoch bumped"), server.logs("connections evicted")
    assert (bump["previousAccessEpoch"], bump["currentAccessEpoch"]) == (0, 1)
    assert (sweep["trigger"], sweep["count"], sweep["slug"]) == ("bump", 1, doc.slug)


@pytest.mark.usefixtures("without_the_guard_at_the_bump")
async def test_a_stale_write_is_dropped_and_closes_every_stale_connection(server):
    doc = await server.create("")
    session = await doc.session()
    async with Client(doc, session) as writer, Client(doc, hocuspocus=False) as idle:
        await writer.type("allowed")
        await writer.saved()
        ok(await doc.post("sessions/reset"))
        async with Client(doc, await doc.session()) as current:
            for _ in range(50):
                await writer.type(" stale")

            assert await writer.closing() == await idle.closing() == EVICTED
            assert writer.unacknowledged == 50
            await current.type("!")
            await current.saved()
            assert current.text == await doc.text() == "allowed!"
        await writer.connect()
        assert (writer.denied, writer.closed) == ("session-stale", (4409, "session-stale"))

    [dropped], [sweep] = (
        server.logs("stale-epoch write dropped"),
        server.logs("connections evicted"),
    )
    assert (dropped["sessionAccessEpoch"], dropped["currentAccessEpoch"]) == (0, 1)
    assert (sweep["trigger"], sweep["count"]) == ("stale-write", 2)
    [refusal] = server.logs("session refused")
    assert (refusal["sessionAccessEpoch"], refusal["currentAccessEpoch"]) == (0, 1)
    await server.restart()
    assert await doc.text() == "allowed!"


async def test_a_write_queued_behind_the_bump_is_dropped_even_if_its_sender_has_left(
    server, monkeypatch
):
    doc = await server.create("")
    editor = await doc.link()
    async with Client(editor) as writer:
        gate, room = CommitGate(monkeypatch), server.hub.rooms[doc.slug]
        await writer.type("before")
        await gate.reached.wait()
        revoking = asyncio.create_task(doc.request("DELETE", f"access-links/{editor.link_id}"))
        await until(lambda: len(room.queue) == 1)
        await writer.type(" after")
        await until(lambda: len(room.queue) == 2)
    await until(lambda: not room.audience.connections)
    gate.open()
    ok(await revoking)

    await room.drain()
    assert await doc.text() == "before"
    assert len(server.logs("stale-epoch write dropped")) == 1


async def test_a_burst_of_stale_writes_logs_one_sweep(server, monkeypatch):
    doc = await server.create("")
    async with Client(doc) as first, Client(doc) as second:
        gate, room = CommitGate(monkeypatch), server.hub.rooms[doc.slug]
        resetting = asyncio.create_task(doc.post("sessions/reset"))
        await gate.reached.wait()
        for queued, writer in enumerate([first, second] * 3, 1):
            await writer.type("stale")
            await until(lambda queued=queued: len(room.queue) == queued)
        gate.open()
        ok(await resetting)
        assert await first.closing() == await second.closing() == EVICTED

    await room.drain()
    assert await doc.text() == ""
    assert len(server.logs("stale-epoch write dropped")) == 1
    triggers = [sweep["trigger"] for sweep in server.logs("connections evicted")]
    assert triggers == ["bump", "stale-write"]


async def test_a_stock_client_with_a_link_rejoins_and_its_edits_merge(server):
    doc = await server.create("kept")
    async with Client(doc, hocuspocus=False) as client:
        ok(await doc.post("sessions/reset"))
        assert await client.closing() == EVICTED
        client.edit(4, " and merged")
        await client.connect()
        await until(lambda: doc.reads("kept and merged"))


async def test_only_access_changes_move_the_epoch(server):
    doc = await server.create("a word")
    other = await doc.link()
    async with Client(doc) as client:
        await client.type("!")
        ok(await doc.op("suggestion.add", kind="delete", quote="word"))
        ok(await doc.request("PUT", "policy", {"rules": [{"id": "a", "section": "A"}]}))
    await server.restart()
    assert (await doc.state())["accessEpoch"] == 0

    link = f"access-links/{other.link_id}"
    changes = [("PATCH", link, {"role": "viewer"}), ("DELETE", link), ("POST", "pause")]
    changes += [("POST", path) for path in ("resume", "revoke", "resume", "sessions/reset")]
    changes += [("POST", "replace", {"markdown": ""}), ("POST", "delete")]
    epochs = [ok(await doc.request(*change))["accessEpoch"] for change in changes]
    assert epochs == list(range(1, len(changes) + 1))


@pytest.mark.parametrize("hocuspocus", [True, False])
async def test_state_from_an_ended_run_goes_neither_way(server, hocuspocus):
    doc = await server.create("same text")
    async with Client(doc, hocuspocus=hocuspocus) as old:
        ok(await doc.post("replace", {"markdown": "same text"}))
        assert await old.closing() == EVICTED
        old.edit(0, "offline ")
        await old.connect()
        assert await old.closing() == (4410, "history-replaced")
        assert (old.text, await doc.text()) == ("offline same text", "same text")

    async with Client(doc) as fresh:
        await fresh.type("!")
        await fresh.saved()
        await fresh.send_update(old.ydoc.get_update())
        assert await fresh.closing() == (4410, "history-replaced")
    assert await doc.text() == "same text!"
