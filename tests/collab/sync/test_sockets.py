"""What the two protocols do with good, early and bad messages."""

import pytest
from pycrdt import Doc, Map

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import sized, uint
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.faults import CommitGate, sql
from tests.support.server import until
from tests.tools.limits.texts import update_of

both_protocols = pytest.mark.parametrize("hocuspocus", [True, False])


def presence(client_id, clock, state):
    return uint(1) + uint(client_id) + uint(clock) + sized(state.encode())


async def test_clients_of_both_protocols_edit_together(server):
    doc = await server.create("é😀")
    async with Client(doc) as one, Client(doc, hocuspocus=False) as other:
        await one.type("<", at=0)
        await other.type(">")
        await one.sees("<é😀>")
        await other.sees("<é😀>")
    assert await doc.text() == "<é😀>"


@both_protocols
async def test_a_refused_socket_is_told_why(start_server, hocuspocus):
    server = await start_server(max_connections=1)
    doc = await server.create("text")
    editor, elsewhere = await doc.link(), await server.create("")

    async def closing(target, token=None):
        async with Client(target, token, hocuspocus) as client:
            assert client.text == ("" if client.closed else "text")
            return client.closed

    assert await closing(editor) is None
    assert await closing(editor, "wrong") == (4401, "unauthorized")
    assert await closing(editor, await elsewhere.session()) == (4401, "unauthorized")
    async with Client(doc):
        assert await closing(editor) == (1013, "max_connections")
    ok(await doc.post("pause"))
    assert await closing(editor) == (4403, "paused")
    assert await closing(doc) is None
    ok(await doc.post("delete"))
    assert await closing(doc) == (4404, "not-found")
    assert editor.token not in server.log_text()


async def test_a_session_expires_but_its_open_connection_stays(start_server):
    doc = await (await start_server(session_seconds=1)).create("")
    session = await doc.session()

    async def expired():
        async with Client(doc, session) as client:
            return client.denied == "session-expired"

    async with Client(doc, session) as early:
        await until(expired)
        await early.type("still here")
        await early.saved()


@pytest.mark.parametrize(
    "link", [{"role": "viewer"}, {"role": "commenter"}, {"role": "editor", "kind": "agent"}]
)
@pytest.mark.parametrize("change", [{"inserted": "x"}, {"deleted": 1}])
async def test_a_reader_may_sync_but_not_change(server, link, change):
    doc = await server.create("some text")
    ok(await doc.op("edit.apply", kind="delete", quote="some "))
    async with Client(await doc.link(**link)) as reader:
        # Its sync repeated the deletion that it had been sent, which is no change.
        assert (reader.scope, reader.closed) == ("readonly", None)
        text = reader.text
        await reader.send_update(reader.edit(0, **change))
        assert (await reader.closing(), reader.denied) == ((4403, "read-only"), "read-only")
    assert await doc.text() == text


async def test_an_early_update_is_not_acknowledged_until_a_sync_has_brought_it(server):
    doc = await server.create("")
    async with Client(doc) as client:
        client.edit(0, "unsent ")
        await client.type("sent")
        await client.saved()
        assert await doc.text() == "unsent sent"


async def test_a_step_2_with_gaps_is_refused(server):
    doc = await server.create("")
    async with Client(doc) as client:
        client.edit(0, "unsent ")
        await client.send_update(client.edit(0, "sent"), wire.STEP_2)
        assert await client.closing() == (4400, "bad-update")
    assert await doc.text() == ""


def update_of_a_map():
    ydoc = Doc(client_id=7)
    ydoc.get("marks", type=Map)["forged"] = "mark"
    return ydoc.get_update()


@both_protocols
@pytest.mark.parametrize(
    "update",
    [b"", b"\x01\x01\x05", b"\x00\x00\x00", update_of_a_map(), update_of([b"a\0b"])],
    ids=len,
)
async def test_a_bad_update_closes_its_sender_alone(server, hocuspocus, update):
    doc = await server.create("text")
    async with Client(doc, hocuspocus=hocuspocus) as sender, Client(doc) as other:
        await sender.send_update(update)
        assert await sender.closing() == (4400, "bad-update")
        await other.type("!")
        await other.saved()
    assert await doc.text() == "text!"
    assert server.logs("mutation refused")[0]["code"] == "bad-update"


async def test_edits_sent_just_before_a_bad_one_are_acknowledged_and_later_ones_are_not(
    server, monkeypatch
):
    doc = await server.create("")
    async with Client(doc) as client, Client(doc) as other:
        gate, queue = CommitGate(monkeypatch), server.hub.rooms[doc.slug].queue
        await other.type("1")
        await gate.reached.wait()
        await client.type("good")
        await client.send_update(b"\xff")
        await (await client.socket.ping())
        await other.type("2")
        await until(lambda: len(queue) == 2)
        await client.type(" late")
        await until(lambda: len(queue) == 3)
        gate.open()

        assert await client.closing() == (4400, "bad-update")
        assert client.unacknowledged == 2
        assert await doc.text() in ("12good", "good12")


async def test_a_full_document_refuses_growth_but_can_shrink(start_server):
    doc = await (await start_server(max_document_bytes=10)).create("01234567")
    async with Client(doc) as client:
        await client.type("é")
        await client.type("ab", at=0, deleted=4)
        await client.saved()
        await client.type("too much")
        assert await client.closing() == (4413, "too-large")
    assert await doc.text() == "ab4567é"


async def test_presence_is_relayed_removed_and_cannot_be_spoken_for(server):
    doc = await server.create("")
    async with Client(doc) as watcher, Client(doc) as impostor:
        async with Client(doc, hocuspocus=False) as speaker:
            await speaker.send(wire.awareness_message(presence(7, 1, '{"name":"real"}')))
            await until(lambda: presence(7, 1, '{"name":"real"}') in watcher.presence)
            await impostor.send(wire.awareness_message(presence(7, 9, '{"name":"fake"}')))
            await impostor.send(wire.awareness_message(presence(8, 1, '{"name":"own"}')))
            await until(lambda: presence(8, 1, '{"name":"own"}') in watcher.presence)
        await until(lambda: presence(7, 1, "null") in watcher.presence)
        assert b"fake" not in b"".join(watcher.presence)


async def test_a_subscriber_gets_marks_after_the_text_that_they_are_on(server):
    doc = await server.create("cat")
    async with Client(doc) as client, Client(doc) as stock:
        assert (await client.subscribe())["marks"] == {}
        operations = [
            {"type": "edit.apply", "kind": "insert", "quote": "cat", "content": " dog"},
            {"type": "suggestion.add", "kind": "delete", "quote": "dog"},
        ]
        mark_id = ok(await doc.post("ops", {"operations": operations}))["results"][1]["markId"]
        await until(lambda: len(client.messages) == 2)
        assert (client.text, list(client.messages[1]["marks"])) == ("cat dog", [mark_id])

        ok(await doc.op("suggestion.reject", markId=mark_id))
        await until(lambda: client.messages[-1]["removed"] == [mark_id])
        assert stock.messages == []


async def test_a_client_id_belongs_to_the_link_that_first_wrote_under_it(server):
    doc = await server.create("")
    first, second = await doc.link(name="First"), await doc.link(name="Second")
    async with Client(first) as client:
        await client.type("a")
        await client.saved()
    async with Client(second, ydoc=client.ydoc) as again:
        await again.type("b")
        await again.saved()
    rows = sql(server, "SELECT name, link FROM authors WHERE client = ?", client.ydoc.client_id)
    assert rows == [("First", first.link_id)]
