"""Yrs before 0.26 cuts client ids to 32 bits. Such a client works, or is refused by name."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pycrdt import Doc

from coedit_engine.crdt import document
from coedit_engine.crdt.clients import cut_to_32_bits
from coedit_engine.crdt.encoding import read_clocks, sized, uint
from coedit_engine.crdt.runs import wide_marker_client
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until

PACKAGES = ("pycrdt==0.12.50", "y-py==0.6.2", "ypy-websocket==0.12.4")
TOO_OLD = [4400, "client-too-old"]
WIDE = 0x1234567890ABC


@pytest.fixture(scope="module")
def old_packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-yrs")
    command = ["uv", "pip", "install", "-q", "--python", sys.executable, "--target", folder]
    subprocess.run([*command, *PACKAGES], check=True, cwd=folder)
    return folder


class OldPeer:
    def __init__(self, process):
        self._process = process

    async def call(self, *call):
        self._process.stdin.write(json.dumps(call).encode() + b"\n")
        return json.loads(await self._process.stdout.readline())

    async def connect(self, doc):
        await self.call("connect", f"{doc.server.ws_url}/sync/{doc.slug}?token={doc.token}")

    async def shows(self, field, value):
        async def matches():
            return (await self.call("view"))[field] == value

        await until(matches, timeout=10)


@pytest.fixture(params=["pycrdt", "y-py"])
async def old(request, old_packages):
    pipe, script = asyncio.subprocess.PIPE, Path(__file__).with_name("old_peer.py")
    env = os.environ | {"PYTHONPATH": str(old_packages)}
    process = await asyncio.create_subprocess_exec(
        sys.executable, script, request.param, stdin=pipe, stdout=pipe, env=env
    )
    yield OldPeer(process)
    process.kill()
    await process.communicate()


def marker_of_length_one(client):
    item = b"\x01\x01" + sized(b"markdown") + b"\x01"
    return b"\x01\x01" + uint(client) + b"\x00" + item + b"\x01" + uint(client) + b"\x01\x00\x01"


async def stored_with_wide_ids(server, text):
    """As servers once stored every document."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "new_client", lambda _: WIDE)
        patch.setattr(
            document, "marker_update", lambda run: marker_of_length_one(wide_marker_client(run))
        )
        doc = await server.create(text)
    await server.restart()
    return doc


async def test_it_writes_beside_an_agent_and_yjs_on_a_new_document(server, yjs, old):
    doc = await server.create("one two three")
    browser = await yjs.join(doc, "hocuspocus")
    await old.connect(doc)
    await old.shows("text", "one two three")
    await old.call("edit", 0, 3, "ONE")
    await until(lambda: doc.reads("ONE two three"))
    ok(await doc.op("edit.apply", kind="replace", quote="two", content="2"))
    await browser.shows("text", "ONE 2 three")
    await browser.insert(0, "> ")
    await old.shows("text", "> ONE 2 three")
    assert (await old.call("view"))["closed"] is None

    await server.restart()
    ok(await doc.op("edit.apply", kind="insert", quote="three", content="!"))
    await old.connect(doc)
    await old.shows("text", "> ONE 2 three!")
    await old.call("edit", 0, 2, "# ")
    await until(lambda: doc.reads("# ONE 2 three!"))

    ok(await doc.post("replace", {"markdown": "Anew"}))
    await old.connect(doc)
    await old.shows("closed", [4410, "history-replaced"])
    assert await doc.text() == "Anew"


async def test_it_is_refused_by_name_where_the_stored_ids_are_wide(server, old):
    doc = await stored_with_wide_ids(server, "Stored text")
    before = await doc.state()
    for _ in range(2):  # with nothing, and then with what it made of the first answer
        await old.connect(doc)
        await old.shows("closed", TOO_OLD)
    assert await doc.state() == before
    assert "client-too-old" in server.log_text()
    async with Client(doc) as client:
        await client.type("!")
        await client.saved()
    assert await doc.text() == "Stored text!"

    # What it holds must not be added to the new history that would let it in.
    ok(await doc.post("replace", {"markdown": "Stored text"}))
    await old.connect(doc)
    await old.shows("closed", [4410, "history-replaced"])
    assert await doc.text() == "Stored text"
    await client.connect()
    assert await client.closing() == (4410, "history-replaced")


async def test_it_is_refused_once_it_sends_back_a_newer_clients_wide_id(server, old):
    doc = await server.create("Text")
    await old.connect(doc)
    await old.shows("text", "Text")
    async with Client(doc, ydoc=Doc(client_id=WIDE)) as client:
        await client.type(" and more")
        await old.shows("closed", TOO_OLD)
    assert await doc.text() == "Text and more"


async def test_it_deletes_nothing_where_it_once_doubled_the_text(server, old):
    doc = await stored_with_wide_ids(server, "Twice.")
    async with Client(doc) as client:
        doubled = client.ydoc.get_update()
        for wide in read_clocks(client.ydoc.get_state()):
            doubled = doubled.replace(uint(wide), uint(cut_to_32_bits(wide)))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(document.Document, "check_run", lambda *_: None)
            client.ydoc.apply_update(doubled)
            await client.send_update(doubled)
            await client.saved()
        assert await doc.text() == "Twice.Twice."
        await client.type("", at=6, deleted=6)  # the original, whose ids it would cut
        await client.saved()
    await old.connect(doc)
    await old.shows("closed", TOO_OLD)

    await client.connect()
    await client.type("Not ", at=0)
    await client.saved()
    await client.disconnect()
    assert await doc.text() == "Not Twice."
