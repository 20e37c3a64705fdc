"""Large messages in parts, each with a receipt, for a client that asks.

A browser sees nothing of a frame until all of it has come, so it could not tell a slow link from a
dead one. And with only a few parts on their way, an acknowledgement need not wait for the rest.
"""

import asyncio
from collections import deque

from coedit_collab.clients import wire
from coedit_collab.clients.wire import Closing, Peer
from coedit_engine.crdt.encoding import Malformed, read_uint, uint
from coedit_engine.errors import TooLarge

PART_BYTES = 16 * 1024
_MIN_WINDOW = 2
_MAX_WINDOW = 64


class Splitter:
    """Sends one connection's messages in order, except that text need not wait for marks."""

    def __init__(self, peer: Peer, prefix: bytes) -> None:
        self._peer = peer
        self._prefix = prefix
        self._waiting: deque[bytes] = deque()
        self._waiting_text = 0
        self._backlog = 0
        self._sent = 0  # bytes of the first waiting message
        self._in_flight = 0
        self._receipts: deque[float] = deque(maxlen=_MAX_WINDOW)

    def send(self, message: bytes) -> None:
        is_text = message[0] != wire.STATELESS
        if len(message) <= PART_BYTES and not (self._waiting_text if is_text else self._waiting):
            self._peer.send(self._prefix + message)
        elif self._backlog > self._peer.max_backlog_bytes:
            self._peer.close(Closing.TOO_SLOW)
        else:
            self._waiting.append(message)
            self._waiting_text += is_text
            self._backlog += wire.backlog_cost(message, self._peer)
            self._send_more()

    def note_receipt(self) -> None:
        if not self._in_flight:
            raise Malformed("it sent a receipt for no part")
        self._in_flight -= 1
        self._receipts.append(asyncio.get_running_loop().time())
        self._send_more()

    def _window(self) -> int:
        """About a second's worth of parts, going by the last second."""
        since = asyncio.get_running_loop().time() - 1
        recent = sum(at > since for at in self._receipts)
        return min(_MIN_WINDOW + recent, self._peer.max_backlog_bytes // 2 // PART_BYTES or 1)

    def _send_more(self) -> None:
        window = self._window()
        while self._waiting:
            message = self._waiting[0]
            if len(message) <= PART_BYTES:
                self._peer.send(self._prefix + message)
            elif self._in_flight >= window:
                return
            else:
                part = message[self._sent : self._sent + PART_BYTES]
                self._peer.send(self._prefix + bytes((wire.PART,)) + uint(len(message)) + part)
                self._in_flight += 1
                self._sent += len(part)
                if self._sent < len(message):
                    continue
            self._waiting.popleft()
            self._waiting_text -= message[0] != wire.STATELESS
            self._backlog -= wire.backlog_cost(message, self._peer)
            self._sent = 0


class Joiner:
    """Puts a client's parts together again."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._received = bytearray()
        self._total = 0

    def add(self, frame: bytes, at: int) -> bytes | None:
        """The whole message, if this was its last part. Raises `Malformed` or `TooLarge`."""
        total, at = read_uint(frame, at)
        if total > self._max_bytes:
            raise TooLarge("The message", "max_request_bytes", self._max_bytes)
        if self._received and total != self._total:
            raise Malformed("its parts disagree on their total")
        self._total = total
        self._received += frame[at:]
        if len(self._received) < total:
            return None
        message, self._received = bytes(self._received), bytearray()
        if len(message) > total or message[:1] != bytes((wire.SYNC,)):
            raise Malformed("its parts do not add up to a sync message")
        return message
