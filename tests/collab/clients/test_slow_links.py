"""A slow socket is kept, a silent one is not, and large messages can go in parts."""

import json

import pytest

from coedit import server as serving
from coedit_collab.clients import wire
from coedit_collab.clients.parts import PART_BYTES
from coedit_engine.crdt.encoding import read_uint, uint
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.link import Link
from tests.support.server import until

LARGE = "0123456789" * 200_000
RECEIPT = bytes((wire.RECEIPT,))


@pytest.fixture
def impatient(monkeypatch):
    """A server started after this gives a socket up after a second and a half."""
    monkeypatch.setattr(serving, "_PING_SECONDS", 0.5)


class PartsClient(Client):
    """It asks for parts, and sends receipts only while `is_reading`."""

    is_reading = True

    async def ask_for_parts(self):
        self.parts, self.owed, self.receipts = b"", 0, 0
        await self.send(wire.stateless_message('{"type":"parts"}'))

    async def read_on(self):
        self.is_reading = True
        owed, self.owed = self.owed, 0
        for _ in range(owed):
            await self.send(RECEIPT)

    async def _receive(self, message):
        if message == RECEIPT:
            self.receipts += 1
        elif message[0] == wire.PART:
            total, at = read_uint(message, 1)
            self.parts += message[at:]
            self.owed += 1
            if self.is_reading:
                await self.read_on()
            if len(self.parts) == total:
                whole, self.parts = self.parts, b""
                await super()._receive(whole)
        else:
            await super()._receive(message)


def part(total, data):
    return bytes((wire.PART,)) + uint(total) + data


async def subscribe(client, **fields):
    client.messages.clear()
    await client.send(wire.stateless_message(json.dumps({"type": "subscribe", **fields})))


async def add_comments(doc, count):
    batch = [{"type": "comment.add", "text": "x" * 1000}] * count
    return [each["markId"] for each in ok(await doc.post("ops", {"operations": batch}))["results"]]


async def test_a_stock_client_on_a_busy_link_is_kept_in_both_directions(impatient, server):
    doc = await server.create(LARGE)
    async with Link(server.url) as link:
        link.throttle(600_000)
        async with Client(doc, url=link.ws_url) as client:
            assert (client.closed, client.text == LARGE) == (None, True)
            await client.type(LARGE)
            await client.saved()


async def test_a_silent_socket_is_given_up_and_an_idle_one_is_not(impatient, server):
    doc = await server.create("")
    async with Client(doc) as idle, Link(server.url) as link:
        await Client(doc, url=link.ws_url).connect()
        connections = server.hub.rooms[doc.slug].audience.connections
        assert len(connections) == 2
        link.go_silent()
        await until(lambda: len(connections) == 1, timeout=10)
        await idle.type("still here")
        await idle.saved()


async def test_acknowledgements_and_text_pass_marks_but_changes_do_not(server):
    doc = await server.create("")
    await add_comments(doc, 200)
    async with PartsClient(doc) as client, Client(doc) as other:
        await client.ask_for_parts()
        client.is_reading = False
        await subscribe(client)
        await until(lambda: client.owed)
        [later] = await add_comments(doc, 1)
        await client.type("mine")
        await client.saved()
        await other.sees("mine")
        await other.type(" theirs")
        await client.sees("mine theirs")
        assert client.messages == []

        await client.read_on()
        await until(lambda: len(client.messages) >= 2)
        assert len(client.messages[0]["marks"]) == 200
        assert list(client.messages[1]["marks"]) == [later]


async def test_a_client_that_sends_no_receipts_is_too_slow(start_server):
    server = await start_server(max_backlog_bytes=200_000)
    doc = await server.create("")
    async with PartsClient(doc) as stalled, PartsClient(doc) as reader, Client(doc) as writer:
        await stalled.ask_for_parts()
        await reader.ask_for_parts()
        stalled.is_reading = False
        for count in range(1, 9):
            await writer.type("x" * 60_000)
            await reader.sees("x" * 60_000 * count)
        assert await stalled.closing() == (1013, "too-slow")
    assert [line["code"] for line in server.logs("mutation refused")] == ["too-slow"]


async def test_an_update_in_parts_has_a_receipt_for_each_and_one_acknowledgement(server):
    doc = await server.create("")
    async with PartsClient(doc) as client:
        await client.ask_for_parts()
        message = wire.sync_message(wire.UPDATE, client.edit(0, "é" * 20_000))
        client.unacknowledged += 1
        for at in range(0, len(message), PART_BYTES):
            await client.send(part(len(message), message[at : at + PART_BYTES]))
        await client.saved()
        assert (client.receipts, await doc.text()) == (3, "é" * 20_000)


@pytest.mark.parametrize(
    ("messages", "closing"),
    [
        ([part(2**40, b"\0")], (4413, "too-large")),
        ([part(9, b"\0"), part(8, b"\0")], (4400, "bad-update")),
        ([part(2, b"\0\2\0")], (4400, "bad-update")),
        ([part(5, part(3, b"\0\2\0"))], (4400, "bad-update")),
        ([RECEIPT], (4400, "bad-update")),
    ],
)
async def test_bad_parts_are_refused(server, messages, closing):
    async with PartsClient(await server.create("")) as client:
        await client.ask_for_parts()
        for message in messages:
            await client.send(message)
        assert await client.closing() == closing


async def test_a_subscriber_can_ask_for_only_what_changed(server):
    doc = await server.create("cat")
    kept, resolved = await add_comments(doc, 2)
    rejected = ok(await doc.op("suggestion.add", kind="delete", quote="cat"))["markId"]
    async with Client(doc) as client:
        since = (await client.subscribe())["revision"]
    ok(await doc.op("comment.resolve", markId=resolved))
    ok(await doc.op("suggestion.reject", markId=rejected))
    ok(await doc.request("PUT", "title", {"title": "New"}))
    [added] = await add_comments(doc, 1)
    await server.restart()

    async def answer(since):
        async with Client(doc) as client:
            await subscribe(client, since=since)
            return (await until(lambda: client.messages))[0]

    change = await answer(since)
    assert (change["type"], change["title"], change["removed"]) == ("change", "New", [rejected])
    assert set(change["marks"]) == {resolved, added}
    assert (await answer(change["revision"]))["marks"] == {}
    for unknown in (change["revision"] + 100, -1, 2**70, "1"):
        whole = await answer(unknown)
        assert (whole["type"], set(whole["marks"])) == ("document", {kept, resolved, added})
    ok(await doc.post("replace", {"markdown": "dog"}))
    assert (await answer(since))["type"] == "document"
