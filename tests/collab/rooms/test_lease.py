"""The lease is held only for the write, and a queue that moves refuses nobody."""

import asyncio

import pytest

from coedit.api import ops, snapshot, state
from coedit.api.proof import v3
from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import CommitGate
from tests.support.server import PATIENCE, until

WORDS = "".join(f"word{n}. " for n in range(40))
MINIMAL = {"Prefer": "return=minimal"}


def suggest(doc, number, headers=None):
    change = {"kind": "replace", "quote": f"word{number}.", "content": "term."}
    return doc.op("suggestion.add", headers, **change)


class BuildGate:
    """Holds a function that builds a reply, and counts its calls."""

    def __init__(self, monkeypatch, module, name):
        self.calls, self.opened = 0, asyncio.Event()
        build = getattr(module, name)

        async def gated(*arguments, **keywords):
            self.calls += 1
            await asyncio.wait_for(self.opened.wait(), PATIENCE)
            return await build(*arguments, **keywords)

        monkeypatch.setattr(module, name, gated)


async def queued(server, doc, requests):
    """Sends them so that they wait in this order."""
    queue, tasks = server.hub.rooms[doc.slug].queue, []
    for request in requests:
        before = len(queue)
        tasks.append(asyncio.create_task(request))
        await until(lambda before=before: len(queue) > before)
    return tasks


async def test_a_queue_that_moves_refuses_nobody_however_long_it_is(start_server, monkeypatch):
    server = await start_server(lease_seconds=1.5)
    doc = await server.create(WORDS)
    resolve = ops.Ops.resolve

    async def slowly(*arguments):
        await asyncio.sleep(0.1)
        return await resolve(*arguments)

    monkeypatch.setattr(ops.Ops, "resolve", slowly)
    replies = await asyncio.gather(*(suggest(doc, number) for number in range(30)))

    assert len({ok(reply)["markId"] for reply in replies}) == 30
    assert not server.logs("live authority unavailable")


async def test_a_queue_that_stands_still_is_refused_by_its_holders_name(start_server, monkeypatch):
    server = await start_server(lease_seconds=0.3)
    doc = await server.create(WORDS)
    gate = BuildGate(monkeypatch, ops.Ops, "resolve")
    stuck = asyncio.create_task(doc.op("comment.add", text="slow"))
    await until(lambda: gate.calls)

    body = refused(await suggest(doc, 1), 409, "LIVE_AUTHORITY_UNAVAILABLE")
    assert body["holder"] == "comment.add"
    gate.opened.set()
    ok(await stuck)


async def test_a_key_and_a_pause_do_not_wait_behind_a_burst(server, monkeypatch):
    doc = await server.create(WORDS)
    agent = await doc.link(kind="agent")
    async with Client(doc) as typist:
        gate = CommitGate(monkeypatch)
        first = asyncio.create_task(suggest(agent, 0))
        await gate.reached.wait()
        burst = await queued(server, doc, (suggest(agent, number) for number in range(1, 6)))
        _, pause = await queued(server, doc, [typist.type("!"), doc.post("pause")])
        gate.open()

        ok(await first)
        ok(await pause)
        for reply in await asyncio.gather(*burst):
            refused(reply, 403, "FORBIDDEN")
    assert await doc.text() == WORDS + "!"


BLOCK_EDIT = {"op": "insert_after", "ref": "b1", "blocks": [{"markdown": "New."}]}


@pytest.mark.parametrize(
    ("module", "builder", "method", "path", "body"),
    [
        (ops, "list_current", "POST", "ops", {"type": "comment.add", "text": "Why?"}),
        (state, "list_marks", "GET", "state", None),
        (snapshot, "blocks_view", "GET", "snapshot", None),
        (
            snapshot,
            "blocks_view",
            "POST",
            "edit/v2",
            {"baseRevision": 1, "operations": [BLOCK_EDIT]},
        ),
        (
            snapshot,
            "blocks_view",
            "POST",
            "edit/v2",
            {"baseRevision": 9, "operations": [BLOCK_EDIT]},
        ),
        (v3, "_document", "GET", "v3/document", None),
        (v3, "_document", "POST", "v3/edit", {"operations": [{"op": "comment", "body": "Why?"}]}),
    ],
)
async def test_writes_go_on_while_a_reply_is_built_from_what_was_committed(
    server, monkeypatch, module, builder, method, path, body
):
    doc = await server.create(WORDS)
    async with Client(doc) as typist:
        gate = BuildGate(monkeypatch, module, builder)
        request = asyncio.create_task(doc.request(method, path, body))
        await until(lambda: gate.calls)
        await typist.type("typed since ", at=0)
        await typist.saved()
        ok(await suggest(doc, 1, MINIMAL))
        assert not request.done()
        gate.opened.set()
        reply = await request

    assert reply.status_code == (409 if body and body.get("baseRevision") == 9 else 200)
    assert "word39." in reply.text or "Why?" in reply.text
    assert "typed since" not in reply.text


async def test_the_replies_to_a_burst_share_their_listing(server, monkeypatch):
    doc = await server.create(WORDS)
    gate = BuildGate(monkeypatch, ops, "list_current")
    requests = []
    for number in range(20):
        requests.append(asyncio.create_task(suggest(doc, number)))
        await until(lambda number=number: has_marks(doc, number + 1))
    gate.opened.set()

    replies = [ok(reply) for reply in await asyncio.gather(*requests)]
    assert gate.calls == 2
    assert all(reply["markId"] in reply["marks"] for reply in replies)
    assert replies[-1]["marks"] == (await doc.state())["marks"]


async def has_marks(doc, count):
    return len((await doc.state())["marks"]) == count


async def test_a_shared_listing_shows_nothing_written_after_a_revocation(server, monkeypatch):
    doc = await server.create(WORDS)
    leaver = await doc.link("commenter")
    gate = BuildGate(monkeypatch, ops, "list_current")
    requests = []
    for number, writer in enumerate([doc, leaver, doc]):
        if number == 2:
            ok(await doc.request("DELETE", f"access-links/{leaver.link_id}"))
        requests.append(asyncio.create_task(suggest(writer, number)))
        await until(lambda number=number: has_marks(doc, number + 1))
    gate.opened.set()

    assert [len(ok(reply)["marks"]) for reply in await asyncio.gather(*requests)] == [1, 2, 3]


async def test_a_replys_text_is_that_of_its_revision(server, monkeypatch):
    """An agent takes the two as the base of its next rewrite."""
    doc = await server.create("a b")
    gate = CommitGate(monkeypatch)
    first = asyncio.create_task(doc.op("comment.add", text="holds the lease"))
    await gate.reached.wait()
    edits = [doc.op("edit.apply", kind="replace", quote=old, content=old * 2) for old in "ab"]
    edits = await queued(server, doc, edits)
    gate.open()

    ok(await first)
    replies = [ok(reply) for reply in await asyncio.gather(*edits)]
    assert [(r["revision"], r["markdown"]) for r in replies] == [(3, "aa b"), (4, "aa bb")]


async def test_a_large_listing_follows_each_change(server):
    doc = await server.create(WORDS)
    comments = [
        {"type": "comment.add", "quote": f"word{n}.", "text": "é" * 9000} for n in range(40)
    ]
    first, *_, last = ok(await doc.post("ops", {"operations": comments}))["marks"]
    ok(await doc.op("comment.reply", markId=last, text="Yes."))

    marks = ok(await doc.op("edit.apply", kind="delete", quote="word0. "))["marks"]

    assert (len(marks), marks[first]["orphaned"], marks[last]["orphaned"]) == (40, True, False)
    assert marks[last]["startRel"] == f"char:{WORDS.index('word39') - len('word0. ')}"
    assert (marks[last]["text"], marks[last]["replies"][0]["text"]) == ("é" * 9000, "Yes.")
    await server.restart()
    assert (await doc.state())["marks"] == marks
