"""Frames over plain ASGI, which works under any server."""

import asyncio
from contextlib import suppress

from starlette.types import Receive, Send

from coedit.settings import Settings
from coedit_collab.clients.wire import Closing, backlog_cost
from coedit_collab.sync.sockets import Socket

# The ASGI extension under which a server may offer a quicker carrier.
CARRIER = "coedit.carrier"
# How long a client has to take what it is still owed, and the close frame.
CLOSE_SECONDS = 5


class PlainCarrier:
    """A bounded queue in front of the socket, so that a slow reader holds nobody up."""

    def __init__(self, receive: Receive, send: Send, settings: Settings) -> None:
        self._receive, self._send, self._settings = receive, send, settings
        self.max_backlog_bytes = settings.max_backlog_bytes
        self._outbox: asyncio.Queue[bytes | Closing] = asyncio.Queue()
        self._backlog = 0
        self._give_up = asyncio.timeout(None)
        self.closing: Closing | None = None

    async def serve(self, socket: Socket) -> None:
        sender = asyncio.create_task(self._send_all())
        try:
            with suppress(TimeoutError):
                async with self._give_up:
                    await socket.open()
                    await self._read(socket)
        finally:
            self.closing = self.closing or Closing.RESTARTING
            sender.cancel()

    async def _read(self, socket: Socket) -> None:
        while (message := await self._receive())["type"] == "websocket.receive":
            frame = message.get("bytes")
            if self.closing is not None:
                continue
            if frame is None:
                socket.refuse(Closing.BAD_UPDATE, "it sent a text frame")
            elif len(frame) > self._settings.max_request_bytes:
                socket.refuse_large(frame)
            elif (work := socket.receive(frame)) is not None:
                await work

    def send(self, frame: bytes, times: int = 1) -> None:
        if self.closing is not None:
            return
        if self._backlog > self.max_backlog_bytes:
            while not self._outbox.empty():
                self._outbox.get_nowait()
            self.close(Closing.TOO_SLOW)
            return
        for _ in range(times):
            self._outbox.put_nowait(frame)
        self._backlog += backlog_cost(frame, self) * times

    def close(self, closing: Closing) -> None:
        if self.closing is None:
            self.closing = closing
            self._give_up.reschedule(asyncio.get_running_loop().time() + CLOSE_SECONDS)
            self._outbox.put_nowait(closing)

    async def _send_all(self) -> None:
        # Servers raise one of these once the client has gone, which the reader then hears too.
        with suppress(OSError, RuntimeError):
            while not isinstance(item := await self._outbox.get(), Closing):
                self._backlog -= backlog_cost(item, self)
                await self._send({"type": "websocket.send", "bytes": item})
            await self._send({"type": "websocket.close", "code": item.code, "reason": item.reason})
