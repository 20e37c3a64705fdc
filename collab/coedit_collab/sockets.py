"""One socket's frames, taken to the rooms they are for. No transport is known here."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter

from coedit_collab import wire
from coedit_collab.channel import Channel, Work
from coedit_collab.connection import Peer
from coedit_collab.hub import Hub
from coedit_collab.sessions import join
from coedit_collab.wire import Closing
from coedit_engine.crdt.encoding import Malformed, read_bytes, read_string, read_uint

_AUTH_SECONDS = 30
_MAX_DOCUMENTS = 100
_MAX_NAME_BYTES = 256
_PONG = b"\x0a"


class Gatekeeper:
    """Asked before each token is tried, so that the web layer can limit rates."""

    def lets_in(self, slug: str, token: str) -> bool:
        return True

    def note_bad_token(self) -> None:
        """The token, or the document that it was for, is unknown."""


class Socket(ABC):
    """Call `open`, then `receive` for each frame, and `closed` at the end."""

    def __init__(self, hub: Hub, peer: Peer, gatekeeper: Gatekeeper) -> None:
        self._hub = hub
        self._peer = peer
        self._gatekeeper = gatekeeper
        self._channels: dict[bytes, Channel] = {}

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    def receive(self, frame: bytes) -> Work | None:
        """Await what it returns before giving it the next frame."""

    def refuse(self, closing: Closing, cause: str) -> None:
        for channel in list(self._channels.values()):
            channel.room.audience.refuse(channel.connection, closing, cause)
        self._peer.close(closing)

    def closed(self) -> None:
        while self._channels:
            self._leave(next(iter(self._channels)))

    def _leave(self, prefix: bytes) -> None:
        channel = self._channels.pop(prefix)
        channel.room.audience.remove(channel.connection)

    async def _join(self, slug: str, token: str, prefix: bytes) -> Channel | Closing:
        if not self._gatekeeper.lets_in(slug, token):
            return Closing.RATE_LIMITED
        joined = await join(self._hub, slug, token, self._peer, prefix)
        if isinstance(joined, Closing):
            if joined in (Closing.UNAUTHORIZED, Closing.NOT_FOUND):
                self._gatekeeper.note_bad_token()
            return joined
        self._channels[prefix] = Channel(*joined)
        return self._channels[prefix]


class YWebsocket(Socket):
    """One document, named with its token in the address."""

    def __init__(self, hub: Hub, peer: Peer, gatekeeper: Gatekeeper, slug: str, token: str) -> None:
        super().__init__(hub, peer, gatekeeper)
        self._address = (slug, token)

    async def open(self) -> None:
        joined = await self._join(*self._address, b"")
        if isinstance(joined, Closing):
            self._peer.close(joined)

    def receive(self, frame: bytes) -> Work | None:
        channel = self._channels.get(b"")
        return channel.receive(frame, 0) if channel and not self._hub.draining else None


class Hocuspocus(Socket):
    """Each frame starts with a document's name, and each document has its own token."""

    async def open(self) -> None:
        # Updates can come before a slow token. The sync recovers them, and acknowledges them.
        self._early_updates: Counter[bytes] = Counter()
        self._timer = asyncio.get_running_loop().call_later(_AUTH_SECONDS, self._end_if_unused)

    def _end_if_unused(self) -> None:
        if not self._channels:
            self._peer.close(Closing.UNAUTHORIZED)

    def closed(self) -> None:
        self._timer.cancel()
        super().closed()

    def receive(self, frame: bytes) -> Work | None:
        if frame == _PONG or self._hub.draining:
            return None
        try:
            name, at = read_bytes(frame, 0)
            if len(name) > _MAX_NAME_BYTES:
                raise Malformed("its document name is too long")
            prefix = frame[:at]
            kind, after_kind = read_uint(frame, at)
            channel = self._channels.get(prefix)
            if channel is None:
                return self._before_joining(name, prefix, kind, frame, after_kind)
        except Malformed as error:
            self.refuse(Closing.BAD_UPDATE, str(error))
            return None
        if kind == wire.CLOSE:
            self._leave(prefix)
            return None
        return channel.receive(frame, at)

    def _before_joining(
        self, name: bytes, prefix: bytes, kind: int, frame: bytes, at: int
    ) -> Work | None:
        if kind == wire.AUTH:
            token = read_string(frame, read_uint(frame, at)[1])[0]
            return self._authenticate(
                name.partition(b"\0")[0].decode(errors="replace"), token, prefix
            )
        early = kind == wire.SYNC and read_uint(frame, at)[0] == wire.UPDATE
        if early and len(self._early_updates) < _MAX_DOCUMENTS:
            self._early_updates[prefix] = min(self._early_updates[prefix] + 1, 10_000)
        return None

    async def _authenticate(self, slug: str, token: str, prefix: bytes) -> None:
        joined: Channel | Closing = Closing.TOO_MANY_CONNECTIONS
        if len(self._channels) < _MAX_DOCUMENTS:
            joined = await self._join(slug, token, prefix)
        if isinstance(joined, Channel):
            joined.connection.send(wire.authenticated_message(joined.connection.may_write))
            if early := self._early_updates.pop(prefix, 0):
                joined.connection.hold_acks(early)
            return
        if joined.final:
            self._peer.send(prefix + wire.denied_message(joined.reason))
        if not (joined.final and self._channels):
            self._peer.close(joined)
