"""A Yjs client that speaks either protocol by hand, so that a test sees every frame."""

import asyncio
import json
from contextlib import suppress

from pycrdt import Text
from websockets import ConnectionClosed, connect

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import read_bytes, read_string, read_uint, sized
from coedit_engine.crdt.raw import new_doc
from tests.support.server import until


class Client:
    """`async with Client(doc) as client` is connected and synced, or has been closed."""

    def __init__(self, doc, token=None, hocuspocus=True, ydoc=None, url=None, headers=None):
        self.headers = headers
        self.doc = doc
        self.url = url
        self.token = token or doc.token or ""
        self.prefix = sized(doc.slug.encode()) if hocuspocus else b""
        self.ydoc = new_doc() if ydoc is None else ydoc
        self.ytext = self.ydoc.get("markdown", type=Text)

    async def connect(self):
        self.synced = False
        self.unacknowledged = 0
        self.closed = self.denied = self.scope = None
        self.messages, self.presence = [], []
        path = "/sync" if self.prefix else f"/sync/{self.doc.slug}?token={self.token}"
        url = self.url or self.doc.server.ws_url
        self.socket = await connect(
            url + path, max_size=None, proxy=None, additional_headers=self.headers
        )
        self._reader = asyncio.create_task(self._read())
        if self.prefix:
            await self.send(bytes((wire.AUTH, 0)) + sized(self.token.encode()))
        await self.send(wire.sync_message(wire.STEP_1, self.ydoc.get_state()))
        await until(lambda: self.closed or (self.synced and not self.unacknowledged))
        return self

    async def disconnect(self):
        await self.socket.close()
        await self._reader

    __aenter__ = connect

    async def __aexit__(self, *error):
        await self.disconnect()

    @property
    def text(self):
        return str(self.ytext)

    def edit(self, at, inserted="", deleted=0):
        """Changes the local text, in UTF-16 units, and returns the update without sending it."""
        updates = []
        subscription = self.ydoc.observe(lambda event: updates.append(event.update))
        with self.ydoc.transaction():
            if deleted:
                del self.ytext[at : at + deleted]
            if inserted:
                self.ytext.insert(at, inserted)
        self.ydoc.unobserve(subscription)
        return updates[0]

    async def type(self, inserted, at=None, deleted=0):
        await self.send_update(self.edit(len(self.ytext) if at is None else at, inserted, deleted))

    async def send_update(self, update, step=wire.UPDATE):
        self.unacknowledged += bool(self.prefix)
        await self.send(wire.sync_message(step, update))

    async def send(self, message):
        with suppress(ConnectionClosed):
            await self.socket.send(self.prefix + message)

    async def subscribe(self):
        await self.send(wire.stateless_message('{"type":"subscribe"}'))
        return (await until(lambda: self.messages))[0]

    async def saved(self):
        await until(lambda: self.closed or not self.unacknowledged)
        assert not self.unacknowledged, f"closed with {self.closed}"

    async def sees(self, text):
        await until(lambda: self.text == text)

    async def closing(self):
        """The close code and reason."""
        return await until(lambda: self.closed)

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                await self._receive(frame[len(self.prefix) :])
        self.closed = (self.socket.close_code, self.socket.close_reason)

    async def _receive(self, message):
        kind, at = read_uint(message, 0)
        if kind == wire.SYNC:
            payload = read_bytes(message, 2)[0]
            if message[1] == wire.STEP_1:
                await self.send_update(self.ydoc.get_update(payload), wire.STEP_2)
                self.synced = True
            else:
                self.ydoc.apply_update(payload)
        elif kind == wire.AWARENESS:
            self.presence.append(read_bytes(message, at)[0])
        elif kind == wire.AUTH:
            setattr(self, "denied" if message[1] == 1 else "scope", read_string(message, 2)[0])
        elif kind == wire.STATELESS:
            self.messages.append(json.loads(read_string(message, at)[0]))
        elif message == wire.ACKNOWLEDGED:
            self.unacknowledged -= 1
