"""Nothing is acknowledged, broadcast or read before it is stored."""

import asyncio

from coedit_collab.records import now_ms
from coedit_collab.store.deleting import prune_log
from coedit_engine.errors import StoreUnavailable
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate, sql
from tests.support.server import until


async def test_nobody_learns_of_an_edit_while_its_commit_is_pending(server, monkeypatch):
    doc = await server.create("")
    async with Client(doc) as writer, Client(doc) as watcher:
        gate, room = CommitGate(monkeypatch), server.hub.rooms[doc.slug]
        await writer.type("new")
        await gate.reached.wait()
        reading = asyncio.create_task(doc.text())
        await until(lambda: room.visitors)
        await (await writer.socket.ping())
        await (await watcher.socket.ping())
        assert (writer.unacknowledged, watcher.text, reading.done()) == (1, "", False)

        gate.open()
        await writer.saved()
        await watcher.sees("new")
        assert await reading == "new"


async def test_a_failed_commit_leaves_no_trace_and_the_client_sends_again(server, monkeypatch):
    doc = await server.create("old")
    async with Client(doc) as writer, Client(doc) as watcher:
        gate = CommitGate(monkeypatch)
        await writer.type(" new")
        await gate.reached.wait()
        gate.open(StoreUnavailable("disk full"))

        assert await writer.closing() == await watcher.closing() == (1013, "store-unavailable")
        assert (writer.unacknowledged, watcher.text, await doc.text()) == (1, "old", "old")
        await writer.connect()
        assert await doc.text() == "old new"


async def test_a_caller_that_hangs_up_cannot_cancel_half_a_write(server, monkeypatch):
    doc = await server.create("one")
    gate, key = CommitGate(monkeypatch), {"Idempotency-Key": "k"}
    edit = {"kind": "insert", "quote": "one", "content": " two"}
    request = asyncio.create_task(doc.op("edit.apply", key, **edit))
    await gate.reached.wait()
    request.cancel()
    gate.open()

    assert ok(await doc.op("edit.apply", key, **edit))["markdown"] == "one two"


async def test_each_write_of_a_batch_sees_those_before_it(server, monkeypatch):
    doc = await server.create("a")
    gate = CommitGate(monkeypatch)
    writes = [asyncio.create_task(doc.op("comment.add", text="holds the lease"))]
    await gate.reached.wait()
    queue = server.hub.rooms[doc.slug].queue
    for key, quote, content in (("1", "a", "b"), ("2", "b", "c"), ("1", "a", "b"), ("3", "a", "d")):
        edit = {"kind": "replace", "quote": quote, "content": content}
        writes.append(asyncio.create_task(doc.op("edit.apply", {"Idempotency-Key": key}, **edit)))
        await until(lambda: len(queue) == len(writes) - 1)
    gate.open()

    *landed, late = await asyncio.gather(*writes)
    assert [ok(reply)["revision"] for reply in landed] == [2, 3, 4, 3]
    refused(late, 409, "ANCHOR_NOT_FOUND")
    assert await doc.text() == "c"


async def test_parallel_agent_writes_all_land_beside_a_typist(server):
    doc = await server.create("".join(f"word{n}. " for n in range(130)))
    agent = await doc.link(kind="agent")
    async with Client(doc) as typist:
        types = ["suggestion.add"] * 100 + ["edit.apply"] * 30
        replies = asyncio.gather(
            *(
                agent.op(type, kind="replace", quote=f"word{n}.", content=f"term{n}.")
                for n, type in enumerate(types)
            )
        )
        typed = ""
        while not replies.done():
            typed += "x"
            await typist.type("x")
            await asyncio.sleep(0)
        assert len({ok(reply)["revision"] for reply in replies.result()}) == 130
        await typist.saved()

        words = "".join(f"{'word' if n < 100 else 'term'}{n}. " for n in range(130))
        await typist.sees(words + typed)
    state = await doc.state()
    assert (state["markdown"], len(state["marks"]), state["accessEpoch"]) == (words + typed, 100, 0)


async def test_an_idle_room_unloads_and_comes_back_whole(start_server):
    server = await start_server(idle_seconds=0.05)
    doc, watched = await server.create("text"), await server.create("")
    async with Client(watched):
        ok(await doc.op("comment.add", quote="text", text="note"))
        async with Client(doc) as client:
            await client.type("more ", at=0)
            await client.saved()
        before = await doc.state()

        await until(lambda: list(server.hub.rooms) == [watched.slug])
    after = await doc.state()
    assert (after["markdown"], after["marks"]) == ("more text", before["marks"])


async def test_a_long_log_is_pruned_behind_a_snapshot_after_an_hour(server):
    doc = await server.create("")
    async with Client(doc) as client:
        for _ in range(4):
            await client.type("0123456789" * 2000)
            await client.saved()
        await until(lambda: sql(server, "SELECT max(revision) FROM snapshots") == [(5,)])
        await client.type("tail")
        await client.saved()

    await prune_log(server.hub.database, now_ms())
    assert sql(server, "SELECT count(*) FROM log") == [(6,)]
    await prune_log(server.hub.database, now_ms() + 3_600_001)
    assert sql(server, "SELECT revision FROM log") == [(6,)]
    await server.restart()
    assert await doc.text() == client.text


async def test_a_graceful_stop_acknowledges_what_it_has_taken(server, monkeypatch):
    doc = await server.create("")
    async with Client(doc) as client:
        gate = CommitGate(monkeypatch)
        await client.type("last words")
        await gate.reached.wait()
        stopping = asyncio.create_task(server.stop())
        await until(lambda: server.hub.draining)
        gate.open()
        await stopping
        assert (await client.closing(), client.unacknowledged) == ((1012, "restarting"), 0)
    await server.start()
    assert await doc.text() == "last words"
