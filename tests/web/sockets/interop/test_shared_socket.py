"""Whatever befalls one document on a socket of the stock provider, the others go on syncing."""

import asyncio
from pathlib import Path

import pytest

from coedit_collab.sync import sockets
from coedit_collab.sync.channel import Channel
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.web.sockets.interop.conftest import Yjs
from tests.web.sockets.interop.node import NODE, install_packages

FOLDER = Path(__file__).parent


class SharedSocket(Yjs):
    async def open(self, first, second, second_token_delay_ms=0):
        await self.call("attach", first.slug, first.token, 0)
        await self.call("attach", second.slug, second.token, second_token_delay_ms)
        await self.call("connect")

    async def comes_to(self, doc, condition):
        async def holds():
            view = await self.call("view", doc.slug)
            return condition(view) and view

        return await until(holds)

    async def is_told(self, doc, reason):
        return await self.comes_to(doc, lambda view: reason in view["told"])

    async def syncs(self, doc):
        """Both ways, and acknowledged."""
        # Typed into a copy that is still empty, it could land on either side of the text.
        await self.comes_to(doc, lambda view: "start" in view["text"])
        await self.call("type", doc.slug, "up ")
        ok(await doc.op("edit.apply", kind="insert", quote="start", content=" down"))
        text = (await doc.text()).removeprefix("up ")
        view = await self.comes_to(doc, lambda view: view["saved"] and view["text"].endswith(text))
        await until(lambda: doc.reads(view["text"]))
        return view


@pytest.fixture
async def server(start_server):
    return await start_server(max_connections=2, max_request_bytes=50_000, max_document_bytes=9000)


@pytest.fixture
async def shared(server):
    install_packages(FOLDER)
    pipe, command = asyncio.subprocess.PIPE, (NODE, FOLDER / "shared_socket.js")
    process = await asyncio.create_subprocess_exec(
        *command, f"{server.ws_url}/sync", stdin=pipe, stdout=pipe, limit=2**24
    )
    yield SharedSocket(process)
    process.kill()
    await process.communicate()


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        ("not-found", ("POST", "delete")),
        ("paused", ("POST", "pause")),
        ("unauthorized", ("DELETE", "access-links/LINK")),
        ("history-replaced", ("POST", "replace", {"markdown": "new"})),
        ("read-only", ("PATCH", "access-links/LINK", {"role": "viewer"})),
    ],
)
async def test_after_a_change_of_access_to_one(server, shared, reason, change):
    owned, other = await server.create("start"), await server.create("start")
    first = await owned.link()
    await shared.open(first, other, second_token_delay_ms=200)
    await shared.syncs(first)
    await shared.syncs(other)

    method, path, *body = change
    ok(await owned.request(method, path.replace("LINK", first.link_id), *body))
    await shared.call("type", first.slug, "refused ")
    await shared.is_told(first, reason)
    view = await shared.syncs(other)
    assert (view["told"], view["opened"]) == ([], 2)


@pytest.mark.parametrize(
    ("reason", "typed"),
    [("bad-update", "\0"), ("too-large", "x" * 10_000), ("too-large", "x" * 500_000)],
    ids=["bad", "large document", "large frame"],
)
async def test_after_a_refused_edit_of_one(server, shared, reason, typed):
    first, other = await server.create("start"), await server.create("start")
    await shared.open(first, other)
    await shared.syncs(first)

    await shared.call("type", first.slug, typed)
    await shared.is_told(first, reason)
    view = await shared.syncs(other)
    assert (view["told"], view["opened"]) == ([], 1)


async def test_while_one_is_full_and_that_one_joins_later(server, shared, monkeypatch):
    monkeypatch.setattr(sockets, "_RETRY_SECONDS", 0.1, raising=False)
    full, other = await server.create("start"), await server.create("start")
    async with Client(full), Client(full):
        await shared.open(full, other)
        await shared.syncs(other)
        await shared.is_told(full, "max_connections")
        await shared.call("type", full.slug, "early ")
        await shared.syncs(other)
        assert not (await shared.call("view", full.slug))["saved"]
    view = await shared.syncs(full)
    assert ("early " in view["text"], view["opened"]) == (True, 1)


async def test_while_one_keeps_failing_and_that_one_recovers(server, shared, monkeypatch):
    failing, other = await server.create("start"), await server.create("start")
    answer = Channel._answer_step_1

    async def answer_or_fail(channel, state_vector):
        assert channel.room.slug != failing.slug
        await answer(channel, state_vector)

    with monkeypatch.context() as patch:
        patch.setattr(Channel, "_answer_step_1", answer_or_fail)
        await shared.open(failing, other)
        await shared.syncs(other)
        await shared.is_told(failing, "internal")
    await shared.syncs(failing)
