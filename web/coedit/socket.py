"""The socket routes, in plain ASGI."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from coedit.calls import RUNTIME, address_of, token_of
from coedit.runtime import Runtime
from coedit_collab.sockets import Gatekeeper, Hocuspocus, Socket, YWebsocket
from coedit_collab.wire import Closing
from coedit_engine.errors import RateLimited

_CLOSE_SECONDS = 5


class QueuedPeer:
    """A bounded queue in front of the socket, so that a slow reader holds nobody up."""

    def __init__(self, send: Send, max_backlog_bytes: int) -> None:
        self._send = send
        self._max_backlog = max_backlog_bytes
        self._frames: deque[bytes] = deque()
        self._backlog = 0
        self._sender: asyncio.Task[None] | None = None
        self.closing: Closing | None = None
        self.give_up = asyncio.timeout(None)

    def send(self, frame: bytes) -> None:
        if self.closing is not None:
            return
        if self._backlog > self._max_backlog:
            self._frames.clear()
            self.close(Closing.TOO_SLOW)
            return
        self._frames.append(frame)
        self._backlog += backlog_cost(frame, self._max_backlog)
        self._wake()

    def close(self, closing: Closing) -> None:
        if self.closing is None:
            self.closing = closing
            self.give_up.reschedule(asyncio.get_running_loop().time() + _CLOSE_SECONDS)
            self._wake()

    def ended(self) -> None:
        self.closing = self.closing or Closing.RESTARTING
        if self._sender is not None:
            self._sender.cancel()

    def _wake(self) -> None:
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        # Servers raise one of these once the client has gone, which the reader then hears too.
        with suppress(OSError, RuntimeError):
            while self._frames:
                frame = self._frames.popleft()
                self._backlog -= backlog_cost(frame, self._max_backlog)
                await self._send({"type": "websocket.send", "bytes": frame})
            if self.closing is None:
                self._sender = None
            else:
                code, reason = self.closing.value
                await self._send({"type": "websocket.close", "code": code, "reason": reason})


def backlog_cost(frame: bytes, max_backlog_bytes: int) -> int:
    """One large document on its way must not count as falling behind."""
    return min(len(frame) + 64, max_backlog_bytes // 4)


class RateKeeper(Gatekeeper):
    def __init__(self, runtime: Runtime, address: str) -> None:
        self._runtime = runtime
        self._address = address

    def lets_in(self, slug: str, token: str) -> bool:
        try:
            self._runtime.pace(self._address, slug, token)
        except RateLimited as refusal:
            self._runtime.hub.journal.count_refusal(refusal.code)
            return False
        return True

    def note_bad_token(self) -> None:
        self._runtime.failure_rate.count(self._address)


class SocketRoute:
    """It accepts first and closes after, since a refused handshake tells a browser nothing."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        runtime: Runtime = scope[RUNTIME]
        request = HTTPConnection(scope)
        await receive()
        await send({"type": "websocket.accept"})
        peer = QueuedPeer(send, runtime.settings.max_backlog_bytes)
        keeper = RateKeeper(runtime, address_of(request))
        socket: Socket
        if slug := request.path_params.get("slug"):
            socket = YWebsocket(runtime.hub, peer, keeper, slug, token_of(request) or "")
        else:
            socket = Hocuspocus(runtime.hub, peer, keeper)
        try:
            with suppress(TimeoutError):
                async with peer.give_up:
                    await socket.open()
                    await _read(receive, socket, peer, runtime.settings.max_request_bytes)
        finally:
            peer.ended()
            socket.closed()


async def _read(receive: Receive, socket: Socket, peer: QueuedPeer, max_frame_bytes: int) -> None:
    while (message := await receive())["type"] == "websocket.receive":
        frame = message.get("bytes")
        if peer.closing is not None:
            continue
        if frame is None:
            socket.refuse(Closing.BAD_UPDATE, "it sent a text frame")
        elif len(frame) > max_frame_bytes:
            socket.refuse(Closing.TOO_LARGE, "max_request_bytes")
        elif (work := socket.receive(frame)) is not None:
            await work
