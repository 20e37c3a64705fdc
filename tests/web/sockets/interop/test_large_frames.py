"""A large text goes out in fragments with pings between them, which stock clients must take."""

import pytest


@pytest.mark.parametrize("provider", ["hocuspocus", "y-websocket"])
async def test_a_stock_client_opens_a_large_text(server, yjs, provider):
    text = "é😀 word\n" * 50_000
    peer = await yjs.join(await server.create(text), provider)
    assert (await peer.get("text") == text, await peer.get("events")) == (True, [])
