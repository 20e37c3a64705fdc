"""y-websocket, @hocuspocus/provider and pycrdt's provider, none of them changed."""

import asyncio
from contextlib import asynccontextmanager

from pycrdt import Doc, Provider, Text
from websockets import connect

from tests.support.documents import ok
from tests.support.server import until

PROVIDERS = ("y-websocket", "hocuspocus")


@asynccontextmanager
async def pycrdt_text(doc):
    """Its provider never reconnects, so while it is in step it has stayed connected."""
    ydoc = Doc()
    text = ydoc.get("markdown", type=Text)
    address = f"{doc.server.ws_url}/sync/{doc.slug}?token={doc.token}"
    async with connect(address, proxy=None, ping_interval=None) as socket:
        socket.path = doc.slug
        async with Provider(ydoc, socket) as provider:
            await until(provider.synced.is_set)
            yield text


async def test_three_stock_clients_write_together_and_stay_connected_through_a_quiet_minute(
    server, yjs
):
    doc = await server.create("é😀\n")
    peers = [await yjs.join(doc, provider, presence=provider) for provider in PROVIDERS]
    # These hear nobody's presence, so only the server can keep them from giving up after 30 s.
    loners = [await yjs.join(await server.create(), provider) for provider in PROVIDERS]

    async def all_write(word):
        words = [f"<{word} {number} 語🙂>" for number in range(3)]
        python.insert(0, words[2])
        await yjs.call("editTogether", [[p.id, [0, 0, words[n]]] for n, p in enumerate(peers)])
        await until(lambda: all(word in str(python) for word in words))
        assert await doc.text() == str(python)
        for peer in peers:
            await peer.shows("text", str(python))

    async with pycrdt_text(doc) as python:
        await all_write("before")
        await asyncio.sleep(60)
        await all_write("after")

    text = await doc.text()
    assert text.count("<") == 6 and text.endswith(">é😀\n")
    for peer in peers:
        assert await peer.get("present") == sorted(PROVIDERS)
    for peer in peers + loners:
        assert await peer.get("events") == []


async def test_a_stale_session_reaches_the_application_while_a_link_rejoins_by_itself(server, yjs):
    doc = await server.create("Text")
    stale = [await yjs.join(doc, provider, await doc.session()) for provider in PROVIDERS]
    linked = [await yjs.join(doc, provider) for provider in PROVIDERS]
    for peer in stale:
        await peer.insert(0, "in time ")
    await yjs.settle(stale + linked)

    ok(await doc.post("sessions/reset"))
    for peer in stale:
        await peer.insert(0, "too late ")
    for peer in linked:
        await peer.insert(0, "resent ")

    async def hears(peer, event):
        return event in await peer.get("events")

    await until(lambda: hears(stale[0], ["close", 4409, "session-stale"]))
    await until(lambda: hears(stale[1], ["authenticationFailed", "session-stale"]))
    for peer in linked:
        await peer.shows("text", "resent resent in time in time Text")
        assert await peer.get("events") == [["close", 4000, "access-changed"]]
    assert await doc.text() == "resent resent in time in time Text"
