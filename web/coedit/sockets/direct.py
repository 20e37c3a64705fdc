"""Frames straight from and to uvicorn's transport, with no task switch for each.

This rests on uvicorn's internals, so its minor version is pinned. Only whole, plain binary frames
are read here. The handshake, control frames, fragments and faults stay with `websockets`.
"""

import asyncio
from typing import Any

from starlette.types import Receive, Send
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import State

from coedit.settings import Settings
from coedit.sockets.plain import CARRIER, CLOSE_SECONDS
from coedit_collab.clients.wire import Closing, backlog_cost
from coedit_collab.sync.channel import Work
from coedit_collab.sync.sockets import PREFIX_BYTES, Socket

_LAST, _CONTROL, _BINARY = 0x80, 0x08, 0x02
_WHOLE_BINARY = _LAST | _BINARY
_MASKED = 0x80
_MAX_FRAGMENTS = 65_536
_SHORT_HEADERS = tuple(bytes((_WHOLE_BINARY, length)) for length in range(126))
_EMPTY_LAST_FRAGMENT = bytes((_LAST, _MASKED, 0, 0, 0, 0))
# A client answers a ping when it reads it. With one after every so many bytes, a client that is
# slowly working through a long download is heard from all along.
_PING, _BYTES_PER_PING = b"\x89\x00", 128 * 1024


class DirectProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.closing: Closing | None = None
        self._socket: Socket | None = None  # set while it is ready for another frame
        self._work: Work | None = None
        self._unread = bytearray()
        self._wanted = 0  # bytes that must be there before the next frame is whole
        self._to_skip = 0
        self._is_dropping = False  # the rest of a message that is too large
        self._heard_at = self.loop.time()
        self._unpinged = 0
        self._gathered = bytearray()  # short answers, until the loop's next turn
        self._unsent: list[bytes] = []
        self._backlog = 0
        self._wakeup = asyncio.Event()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][CARRIER] = self._as_carrier  # type: ignore[assignment]

    def _as_carrier(self, receive: Receive, send: Send, settings: Settings) -> "_Carrier":
        self._settings = settings
        self._carrier = _Carrier(self, settings)
        return self._carrier

    async def serve(self, socket: Socket) -> None:
        work: Work | None = socket.open()
        while work is not None or not (self.disconnected or self.close_sent):
            if work is None:
                await self._wakeup.wait()
                self._wakeup.clear()
            else:
                await work
                self._socket = socket
                self._read_frames()
            work, self._work = self._work, None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._wakeup.set()

    # Reading

    def data_received(self, data: bytes) -> None:
        if not self.handshake_initiated:
            super().data_received(data)
            return
        self._heard_at = self.loop.time()
        self._unread += data
        if len(self._unread) >= self._wanted:
            self._read_frames()

    def _read_frames(self) -> None:
        data, at = self._unread, min(self._to_skip, len(self._unread))
        self._to_skip -= at
        self._wanted = 0
        size = len(data)
        while at + 2 <= size and (self._socket or self.close_sent):
            length, start = data[at + 1] & 0x7F, at + 2
            if length > 125:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            masked = data[at + 1] & _MASKED
            end = start + length + (4 if masked else 0)
            may_be_large = length > 125 or self.frames or self._is_dropping
            if start <= size and may_be_large and self._is_too_large(data[at], length):
                named = min(end, start + 4 + PREFIX_BYTES)
                if size < named and self._socket and self._socket.is_shared:
                    break
                self._drop(data[at], data[start:named])
                self._to_skip, at = max(end - size, 0), min(end, size)
            elif end > size:
                self._wanted = end - at if start <= size else 0
                break
            elif data[at] == _WHOLE_BINARY and masked and not self.frames:
                self._deliver(apply_mask(data[start + 4 : end], data[start : start + 4]))
                at = end
            else:
                self._write_gathered()  # a pong or a close must not overtake them
                if not self.transport.is_closing():
                    super().data_received(bytes(data[at:end]))
                at = end
        del data[:at]
        self._pause_reading(self._socket is None and not self.close_sent and bool(data))

    def _is_too_large(self, first: int, length: int) -> bool:
        """Known from the header, so the payload is never held."""
        if first & _CONTROL:
            return length > self._settings.max_request_bytes
        total = length + (self.conn.current_size or 0)
        too_large = total > self._settings.max_request_bytes or len(self.frames) >= _MAX_FRAGMENTS
        return too_large or self._is_dropping

    def _drop(self, first: int, mask_and_start: bytearray) -> None:
        """The socket may have other documents, so it must stay readable after this message."""
        if self._socket is not None and not self._is_dropping:
            mask, start = mask_and_start[:4], mask_and_start[4:]
            before = b"".join(bytes(each[:PREFIX_BYTES]) for each in self.frames[:PREFIX_BYTES])
            self._socket.refuse_large(before + (apply_mask(start, mask) if start else b""))
        self._is_dropping = True
        if self.frames and not self.transport.is_closing():
            super().data_received(_EMPTY_LAST_FRAGMENT)
        self._is_dropping = not first & _LAST

    def send_receive_event_to_app(self) -> None:
        fragments, self.frames = self.frames, []
        if self._is_dropping:
            return
        if self.curr_msg_data_type == "bytes":
            self._deliver(b"".join(fragments))
        elif self._socket is not None:
            self._socket.refuse(Closing.BAD_UPDATE, "it sent a text frame")

    def _deliver(self, frame: bytes) -> None:
        if self._socket is not None and self.closing is None:
            self._work = self._socket.receive(frame)
            if self._work is not None:
                self._socket = None
                self._wakeup.set()

    def _pause_reading(self, paused: bool) -> None:
        if paused != self.read_paused and not self.transport.is_closing():
            self.read_paused, self._heard_at = paused, self.loop.time()
            self.transport.pause_reading() if paused else self.transport.resume_reading()

    # Writing

    def send_frame(self, frame: bytes, times: int = 1) -> None:
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        length = len(frame)
        if length < 126:
            data = (_SHORT_HEADERS[length] + frame) * times
        elif length < 2**16:
            data = (bytes((_WHOLE_BINARY, 126)) + length.to_bytes(2) + frame) * times
        else:
            data = _in_fragments(frame) * times
        self._unpinged += len(data)
        if self._unpinged > _BYTES_PER_PING:
            data, self._unpinged = data + _PING, 0
        if not self.writable.is_set():
            self._keep_unsent(data, backlog_cost(frame, self._carrier) * times)
        elif self._socket is None and length < 126:  # a join, for one, has several answers
            if not self._gathered:
                self.loop.call_soon(self._write_gathered)
            self._gathered += data
        else:
            if self._gathered:
                self._write_gathered()
            self.transport.write(data)

    def _write_gathered(self) -> None:
        data = bytes(self._gathered)
        self._gathered.clear()
        if data and self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(data)

    def _keep_unsent(self, data: bytes, cost: int) -> None:
        if self._backlog <= self._settings.max_backlog_bytes:
            self._unsent.append(data)
            self._backlog += cost
        else:
            self._unsent.clear()
            self.close_with(Closing.TOO_SLOW)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._write_unsent()

    def _write_unsent(self) -> None:
        self._write_gathered()
        unsent, self._unsent, self._backlog = self._unsent, [], 0
        if unsent and self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(b"".join(unsent))

    def close_with(self, closing: Closing) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.closing, self.close_sent = closing, True
            self._write_unsent()
            self.conn.send_close(*closing.value)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_timer = self.loop.call_later(CLOSE_SECONDS, self.transport.abort)
            self.loop.call_soon(self._read_frames)
            self._wakeup.set()

    def send_keepalive_ping(self) -> None:
        """Any byte is a sign of life. On a busy link, a pong waits behind all that is queued."""
        assert self.ping_interval and self.ping_timeout
        quiet = 0 if self.read_paused else self.loop.time() - self._heard_at
        limit = self.ping_interval + self.ping_timeout
        if self.close_sent or self.transport.is_closing():
            return
        if quiet >= limit:
            self.keepalive_timeout()
            self.transport.abort()  # a peer that has vanished will never take what is waiting
            return
        if quiet >= self.ping_interval:
            self.transport.write(_PING)
        wait = self.ping_interval - quiet % self.ping_interval
        self.ping_timer = self.loop.call_later(wait + 0.01, self.send_keepalive_ping)

    def shutdown(self) -> None:
        if self.handshake_complete:
            self.close_with(Closing.RESTARTING)
        super().shutdown()


def _in_fragments(frame: bytes) -> bytes:
    pieces: list[bytes] = []
    for at in range(0, len(frame), _BYTES_PER_PING):
        piece = memoryview(frame)[at : at + _BYTES_PER_PING]
        opcode, is_last = Opcode.CONT if at else Opcode.BINARY, at + len(piece) == len(frame)
        pieces += (Frame(opcode, piece, is_last).serialize(mask=False), _PING)
    return b"".join(pieces)


class _Carrier:
    """The protocol under the names that the route uses, as its own `send` belongs to ASGI."""

    def __init__(self, protocol: DirectProtocol, settings: Settings) -> None:
        self.max_backlog_bytes = settings.max_backlog_bytes
        self.serve = protocol.serve
        self.send = protocol.send_frame
        self.close = protocol.close_with
        self._protocol = protocol

    @property
    def closing(self) -> Closing | None:
        return self._protocol.closing
