"""A fault of the server's own is called that, and every write still ends in a true answer."""

import asyncio

import pytest

from coedit.api import ops
from coedit_collab.clients.audience import Audience
from coedit_collab.document.batch import Batch
from coedit_collab.observe.listeners import Watcher
from coedit_collab.rooms import lanes, room
from coedit_engine.errors import StoreUnavailable
from tests.collab.rooms.test_lease import queued
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate, sql

INTERNAL = (1011, "internal")


def broken(*arguments, **keywords):
    raise RuntimeError("planted")


def edit(doc, old, new):
    return asyncio.wait_for(doc.op("edit.apply", kind="replace", quote=old, content=new), 20)


@pytest.mark.parametrize(
    ("owner", "name"), [(Audience, "_send"), (Audience, "send_update"), (room, "change_message")]
)
async def test_a_fault_in_publishing_answers_the_writer_and_closes_who_missed_it(
    start_server, monkeypatch, owner, name
):
    server = await start_server()
    doc = await server.create("one")
    async with Client(doc) as watcher:
        await watcher.subscribe()
        ok(await edit(doc, "one", "two"))
        await watcher.sees("two")

        with monkeypatch.context() as patch:
            patch.setattr(owner, name, broken)
            assert ok(await edit(doc, "two", "three"))["markdown"] == "three"
            assert await watcher.closing() == INTERNAL
        await watcher.connect()
        assert watcher.text == "three"
    assert server.logs("internal error")[0]["slug"] == doc.slug


async def test_a_fault_in_one_listener_keeps_a_commit_from_no_other(start_server):
    server = await start_server()
    doc = await server.create("one")
    faulty, sound, heard = Watcher(), Watcher(), []
    faulty.committed, sound.committed = broken, heard.append
    server.hub.journal.watchers += [faulty, sound]

    ok(await edit(doc, "one", "two"))
    ok(await edit(doc, "two", "three"))
    assert len(heard) == 2


async def test_a_write_that_landed_is_not_refused_for_a_fault_in_its_reply(
    start_server, monkeypatch
):
    server = await start_server()
    doc = await server.create("one")
    monkeypatch.setattr(ops, "list_current", broken)

    assert ok(await edit(doc, "one", "two"))["revision"] == 2
    assert await doc.text() == "two"
    assert len(server.logs("internal error")) == 1

    def unreachable(view):
        raise StoreUnavailable("it is away")

    monkeypatch.setattr(ops, "list_current", unreachable)
    assert ok(await edit(doc, "two", "three"))["revision"] == 3
    assert len(server.logs("internal error")) == 1


async def test_a_fault_halfway_through_a_write_is_internal_and_that_write_alone_fails(
    start_server, monkeypatch
):
    server = await start_server()
    doc = await server.create("a b c")
    emit = Batch.emit
    monkeypatch.setattr(
        Batch,
        "emit",
        lambda batch, *event: (broken if "B" in batch.state.text else emit)(batch, *event),
    )
    monkeypatch.setattr(lanes, "_TURN_SECONDS", 60)
    async with Client(doc) as watcher:
        gate = CommitGate(monkeypatch)
        first = asyncio.create_task(doc.op("comment.add", text="holds the lease"))
        await gate.reached.wait()
        edits = await queued(server, doc, [edit(doc, old, old.upper()) for old in "abc"])
        gate.open()

        before, faulty, after = await asyncio.gather(*edits)
        assert await watcher.closing() == INTERNAL
    assert refused(faulty, 500, "INTERNAL")["retryable"] is False
    for reply in (await first, before, after):
        ok(reply)
    assert await doc.text() == "A b C"
    assert [line["code"] for line in server.logs("mutation refused")] == ["INTERNAL"]
    await server.hub.journal.audit.flush(30)
    assert sql(server, "SELECT code FROM audit WHERE outcome = 'failed'") == [("INTERNAL",)]


async def test_a_fault_in_loading_is_internal_at_every_door(start_server, monkeypatch):
    server = await start_server()
    doc = await server.create("one")
    with monkeypatch.context() as patch:
        patch.setattr(room, "DocumentState", broken)
        refused(await doc.get("state"), 500, "INTERNAL")
        refused(await edit(doc, "one", "two"), 500, "INTERNAL")
    ok(await edit(doc, "one", "two"))
    assert {line["slug"] for line in server.logs("internal error")} == {doc.slug}
