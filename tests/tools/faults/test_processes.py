"""Faults on real server processes. In each, another document must go on as before."""

import asyncio
import os
import resource
import sys
from random import Random

import pytest

from tests.support.clients import Client
from tests.support.documents import ok, refused
from tests.support.faults import sql
from tests.support.server import ServerProcess, until
from tests.tools.faults.kills import Lost, kill_repeatedly

APPEND = {"type": "text.insert", "position": "after", "content": "more"}

WITH_QUICK_PINGS = """
from coedit import server
server._PING_SECONDS = 0.7
"""
ACKNOWLEDGING_EARLY = """
from coedit_collab.sync import channel
channel.submit_update = lambda room, connection, _: connection.acknowledge(1, False)
"""


def altered(code):
    return sys.executable, "-c", f"{code}\nfrom coedit.cli import main\nmain()"


@pytest.fixture(scope="module")
def shared_process(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("faults") / "data", idle_seconds=0.2) as server:
        yield server


@pytest.fixture
async def server(shared_process):
    yield shared_process
    await shared_process.http.aclose()
    shared_process._http = None
    assert not shared_process.logs("internal error")


@pytest.fixture
async def bystander(server):
    """Types in another document all through the test, over one connection."""
    async with Client(await server.create("")) as client:

        async def type_on():
            while True:
                await client.type("a")
                await client.saved()
                await asyncio.sleep(0.02)

        typing = asyncio.create_task(type_on())
        yield
        assert not typing.done(), typing.exception()
        typing.cancel()
        await client.saved()
        assert await client.doc.text() == client.text != ""


async def test_kills_lose_nothing(server_process):
    assert await kill_repeatedly(server_process, 2) > 12


async def test_the_kill_check_catches_a_server_that_acknowledges_early(tmp_path):
    hasty = ServerProcess(tmp_path / "data", altered(ACKNOWLEDGING_EARLY))
    with hasty, pytest.raises(Lost):
        await kill_repeatedly(hasty, 1)


async def test_a_full_disk_refuses_writes_out_loud_until_there_is_room(server):
    doc, other = await server.create("text"), await server.create("other")
    pid, unlimited = server.process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)
    async with Client(doc) as client:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))  # its log fails as well
        try:
            await client.type("!")
            assert await client.closing() == (1013, "store-unavailable")
            assert client.unacknowledged == 1
            assert (
                "disk" in refused(await doc.post("ops", APPEND), 503, "STORE_UNAVAILABLE")["fault"]
            )
            creation = await server.http.post("/documents", json={"markdown": ""})
            refused(creation, 503, "STORE_UNAVAILABLE")
            assert (await doc.text(), await other.text()) == ("text", "other")
        finally:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)
    async with client:
        assert await doc.text() == "text!"
    ok(await doc.post("ops", APPEND))


async def test_a_page_that_cannot_be_read_is_never_an_empty_document(server_process):
    server, text = server_process, Random(0).randbytes(20_000).hex()
    doc, other = await server.create(text), await server.create("other")
    [(snapshot,)] = sql(server, "SELECT data FROM snapshots WHERE slug = ?", doc.slug)
    [(page_size,)] = sql(server, "PRAGMA page_size")
    server.stop()
    path = server.data / "coedit.db"
    sound = path.read_bytes()
    # A long value is a chain of pages, each of which starts with the number of the next.
    middle = next(at for n in (10_000, 10_100) if (at := sound.find(snapshot[n : n + 32])) >= 0)
    page = middle - middle % page_size
    path.write_bytes(sound[:page] + b"\xff" * 4 + sound[page + 4 :])
    server.start()

    for attempt in (await doc.get("state"), await doc.post("ops", APPEND)):
        assert "malformed" in refused(attempt, 503, "STORE_UNAVAILABLE")["fault"]
    async with Client(doc) as client:
        assert (client.closed, client.text) == ((1013, "store-unavailable"), "")
    assert await other.text() == "other"
    ok(await other.post("ops", APPEND))


@pytest.mark.parametrize(
    ("damage", "status", "code"),
    [
        ("UPDATE log SET data = x'00' WHERE revision = 2 AND", 409, "PROJECTION_STALE"),
        ("DELETE FROM log WHERE revision = 2 AND", 409, "PROJECTION_STALE"),
        ("UPDATE snapshots SET data = 'words' WHERE", 409, "PROJECTION_STALE"),
        ("UPDATE marks SET data = '{' WHERE", 503, "STORE_UNAVAILABLE"),
        ("UPDATE documents SET editors = '{' WHERE", 503, "STORE_UNAVAILABLE"),
        ("UPDATE documents SET rules = '[1]' WHERE", 503, "STORE_UNAVAILABLE"),
        ("UPDATE documents SET file_format = '' WHERE", 503, "STORE_UNAVAILABLE"),
    ],
)
async def test_a_damaged_row_stops_its_own_document_alone(server, bystander, damage, status, code):
    doc = await server.create("text")
    ok(await doc.post("ops", {"operations": [APPEND, {"type": "comment.add", "text": "?"}]}))
    ok(await doc.post("versions"))  # leaves upkeep nothing to write over the damage
    sql(server, f"{damage} slug = ?", doc.slug)

    async def reloaded():
        await asyncio.sleep(0.35)  # any request would keep its room loaded
        return not (await doc.get("state")).json().get("mutationReady")

    await until(reloaded)
    assert "damaged" in refused(await doc.post("ops", APPEND), status, code)["error"]


async def test_a_reader_that_never_reads_is_put_out(tmp_path):
    with ServerProcess(tmp_path / "data", max_backlog_bytes=10**6, max_connections=2) as server:
        doc = await server.create("")
        async with Client(doc) as stuck, Client(doc) as writer:
            stuck.socket.transport.pause_reading()

            async def its_place_is_free():
                await writer.type("x" * 500_000, at=0, deleted=len(writer.ytext))
                await writer.saved()
                async with Client(doc) as newcomer:
                    return newcomer.text == writer.text

            await until(its_place_is_free)
            stuck.socket.transport.abort()


async def test_a_reconnect_storm_loses_nothing_and_leaves_no_socket_open(server, bystander):
    doc = await server.create("")
    clients = [Client(doc, hocuspocus=number % 2) for number in range(40)]

    def open_files():
        links = os.scandir(f"/proc/{server.process.pid}/fd")
        return sum(not link.is_file() for link in links)

    async def come_and_vanish(client, letter):
        for _ in range(3):
            await client.connect()
            await client.type(letter)
            client.socket.transport.abort()
            await client.closing()
        async with client:
            await until(lambda: len(client.text) == 120)

    before = open_files()
    letters = [chr(0x100 + number) for number in range(40)]
    await asyncio.gather(*map(come_and_vanish, clients, letters))
    assert sorted(await doc.text()) == sorted(letters * 3)
    assert {client.text for client in clients} == {await doc.text()}
    await until(lambda: open_files() <= before + 1)  # one may be this test's own HTTP connection


async def test_a_half_open_socket_loses_its_place_and_half_a_frame_is_not_applied(tmp_path):
    with ServerProcess(tmp_path / "data", altered(WITH_QUICK_PINGS), max_connections=1) as server:
        doc = await server.create("text")
        async with Client(doc) as vanished:
            vanished.socket.transport.write(b"\x82\xfe\x01\x00mask" + b"half")
            vanished.socket.transport.pause_reading()

            async def its_place_is_free():
                await asyncio.sleep(0.1)
                async with Client(doc) as newcomer:
                    return newcomer.text == "text"

            await until(its_place_is_free)
            vanished.socket.transport.abort()
        assert server.logs("session refused")[0]["reason"] == "max_connections"
