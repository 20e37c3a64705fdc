import asyncio
import json
from itertools import count
from pathlib import Path

import pytest

from tests.support.server import until
from tests.web.sockets.interop.node import NODE, install_packages

FOLDER = Path(__file__).parent


class Yjs:
    """A Node process that holds real Yjs documents."""

    def __init__(self, process):
        self._process = process
        self._ids = count(1)

    async def call(self, *call):
        self._process.stdin.write(json.dumps(call).encode() + b"\n")
        answer = await self._process.stdout.readline()
        assert answer, "Node has ended; its error is in the captured output"
        return json.loads(answer)

    async def join(self, doc, provider, token=None, presence=None):
        """A synced peer. The provider is `hocuspocus` or `y-websocket`."""
        options = {"provider": provider, "url": doc.server.ws_url, "slug": doc.slug}
        options |= {"token": token or doc.token, "presence": presence}
        peer = Peer(self, next(self._ids), options)
        await self.call("create", peer.id)
        await peer.connect()
        return peer

    async def settle(self, peers):
        """Waits until they hold the same edits, which they can only get through the server."""
        await until(lambda: self.call("agree", [peer.id for peer in peers]), timeout=120)


class Peer:
    def __init__(self, yjs, id, options):
        self.id = id
        self._yjs = yjs
        self._options = options

    async def call(self, method, argument=None):
        return await self._yjs.call("peer", self.id, method, argument)

    async def get(self, field):
        return (await self.call("view"))[field]

    async def shows(self, field, value):
        async def matches():
            return await self.get(field) == value

        await until(matches)

    async def connect(self):
        await self.call("connect", self._options)
        await self.shows("synced", True)

    async def disconnect(self):
        await self.call("disconnect")

    async def insert(self, at, text):
        await self.call("edit", [[at, 0, text]])


@pytest.fixture
async def yjs():
    install_packages(FOLDER)
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        NODE, FOLDER / "main.js", stdin=pipe, stdout=pipe, limit=2**24
    )
    yield Yjs(process)
    if process.returncode is None:
        process.kill()
    await process.communicate()
