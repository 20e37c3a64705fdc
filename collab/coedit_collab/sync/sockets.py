"""One socket's frames, taken to the rooms they are for. No transport is known here."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from coedit_collab.clients import wire
from coedit_collab.clients.wire import Closing, Peer
from coedit_collab.records import to_json
from coedit_collab.rooms.hub import Hub
from coedit_collab.sync.admission import join
from coedit_collab.sync.channel import Channel, Work
from coedit_engine.crdt.encoding import Malformed, read_bytes, read_string, read_uint

_AUTH_SECONDS = 30
# How long a new socket stays open with nothing on it, in case another document is to follow. The
# stock provider, which names its version, may first have to fetch that one's token.
_PATIENCE_SECONDS, _STOCK_PATIENCE_SECONDS = 0.1, 2
# How long the other documents go on syncing before the socket is closed for one to join again.
_TURN_SECONDS = 1
_RETRY_SECONDS = 3
_MAX_DOCUMENTS = 100
_MAX_KEPT_STEP_1_BYTES = 64 * 1024
_MAX_NAME_BYTES = 256
# So much of a frame's start tells which document it is for.
PREFIX_BYTES = _MAX_NAME_BYTES + 2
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

    @property
    def is_shared(self) -> bool:
        return len(self._channels) > 1

    def refuse_large(self, start: bytes) -> None:
        """For a frame over the limit, of which only the start is known."""
        self.refuse(Closing.TOO_LARGE, "max_request_bytes")

    def closed(self) -> None:
        while self._channels:
            self._leave(next(iter(self._channels)))

    def _leave(self, prefix: bytes) -> None:
        channel = self._channels.pop(prefix)
        channel.room.audience.remove(channel.connection)

    async def _join(self, slug: str, token: str, prefix: bytes) -> Channel | Closing:
        try:
            if not self._gatekeeper.lets_in(slug, token):
                return Closing.RATE_LIMITED
            joined = await join(self._hub, slug, token, self._peer, prefix)
        except Exception as error:
            self._hub.journal.log("error", "internal error", None, exc_info=error)
            return Closing.INTERNAL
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


@dataclass
class _Outsider:
    """What a document has sent while it was not let in."""

    updates: int = 0  # its sync will recover them, and acknowledge them
    step_1: bytes | None = None  # a provider that is asked for its token does not repeat this
    retry: asyncio.TimerHandle | None = None


class Hocuspocus(Socket):
    """Each frame starts with a document's name, and each document has its own token."""

    def __init__(self, hub: Hub, peer: Peer, gatekeeper: Gatekeeper, cookie: str = "") -> None:
        super().__init__(hub, peer, gatekeeper)
        self._cookie = cookie  # for a document that brings no token

    async def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._opened_at = self._loop.time()
        self._patience = _PATIENCE_SECONDS
        self._is_joining = False
        self._outsiders: dict[bytes, _Outsider] = {}
        self._rejoin_timer: asyncio.TimerHandle | None = None
        self._unused_timer = self._loop.call_later(
            _AUTH_SECONDS, self._end_if_unused, Closing.UNAUTHORIZED
        )

    def closed(self) -> None:
        retries = (outsider.retry for outsider in self._outsiders.values())
        for timer in filter(None, (self._unused_timer, self._rejoin_timer, *retries)):
            timer.cancel()
        super().closed()

    def receive(self, frame: bytes) -> Work | None:
        if frame == _PONG or self._hub.draining:
            return None
        # Nearly every frame has a short name, of a document that is in, and is about its text.
        at = frame[0] + 1 if frame else 0
        if at < len(frame) and frame[at] == wire.SYNC and (known := self._channels.get(frame[:at])):
            return known.receive(frame, at)
        channel = None
        try:
            name, at = read_bytes(frame, 0)
            if len(name) > _MAX_NAME_BYTES:
                raise Malformed("its document name is too long")
            prefix = frame[:at]
            channel = self._channels.get(prefix)
            kind, after_kind = read_uint(frame, at)
            if channel is None:
                return self._before_joining(name, prefix, kind, frame, after_kind)
        except Malformed as error:
            self._refuse_one(channel, Closing.BAD_UPDATE, str(error))
            return None
        if kind == wire.CLOSE:
            self._leave(prefix)
            return None
        return channel.receive(frame, at)

    def refuse_large(self, start: bytes) -> None:
        with suppress(Malformed):
            channel = self._channels.get(start[: read_bytes(start, 0)[1]])
            if channel is not None:
                self._refuse_one(channel, Closing.TOO_LARGE, "max_request_bytes")
                return
            if self._channels:  # it is for a document that has been refused already
                return
        super().refuse_large(start)

    def _refuse_one(self, channel: Channel | None, closing: Closing, cause: str) -> None:
        if channel is None:
            self.refuse(closing, cause)
        else:
            channel.room.audience.refuse(channel.connection, closing, cause)

    # Letting in

    def _before_joining(
        self, name: bytes, prefix: bytes, kind: int, frame: bytes, at: int
    ) -> Work | None:
        if kind == wire.AUTH:
            token, end = read_string(frame, read_uint(frame, at)[1])
            if end < len(frame):
                self._patience = _STOCK_PATIENCE_SECONDS
            slug = name.partition(b"\0")[0].decode(errors="replace")
            return self._authenticate(slug, token or self._cookie, prefix)
        if kind == wire.CLOSE:
            self._forget(prefix)
        elif kind == wire.SYNC and (outsider := self._outsider(prefix)):
            step = read_uint(frame, at)[0]
            if step == wire.UPDATE:
                outsider.updates = min(outsider.updates + 1, 10_000)
            elif step == wire.STEP_1 and outsider.retry:
                outsider.step_1 = frame if len(frame) <= _MAX_KEPT_STEP_1_BYTES else None
                if outsider.step_1 is None:
                    self._close_to_rejoin(Closing.RESTARTING)
        return None

    def _outsider(self, prefix: bytes) -> _Outsider | None:
        if len(self._outsiders) < _MAX_DOCUMENTS:
            return self._outsiders.setdefault(prefix, _Outsider())
        return self._outsiders.get(prefix)

    def _forget(self, prefix: bytes) -> _Outsider:
        outsider = self._outsiders.pop(prefix, _Outsider())
        if outsider.retry:
            outsider.retry.cancel()
        return outsider

    async def _authenticate(self, slug: str, token: str, prefix: bytes) -> None:
        joined: Channel | Closing = Closing.TOO_MANY_CONNECTIONS
        if len(self._channels) < _MAX_DOCUMENTS:
            self._is_joining = True
            joined = await self._join(slug, token, prefix)
            self._is_joining = False
        if isinstance(joined, Closing):
            self._keep_out(prefix, joined)
            return
        joined.connection.put_out = partial(self._put_out, prefix)
        joined.connection.send(wire.authenticated_message(joined.connection.may_write))
        earlier = self._forget(prefix)
        if earlier.updates:
            joined.connection.hold_acks(earlier.updates)
        if earlier.step_1 and (work := joined.receive(earlier.step_1, len(prefix))):
            await work

    def _keep_out(self, prefix: bytes, closing: Closing) -> None:
        if closing.final:
            self._forget(prefix)
            self._peer.send(prefix + wire.denied_message(closing.reason))
        elif outsider := self._outsider(prefix):
            self._tell_to_wait(prefix, closing)
            if outsider.retry:
                outsider.retry.cancel()
            request = prefix + wire.TOKEN_WANTED
            outsider.retry = self._loop.call_later(_RETRY_SECONDS, self._peer.send, request)
        else:
            self._close_to_rejoin(closing)
        # Another document's token may have come meanwhile, and be next to be read.
        self._end_unless_used(max(self._patience_left(), _PATIENCE_SECONDS), closing)

    # Putting out

    def _put_out(self, prefix: bytes, closing: Closing) -> None:
        """After a final refusal the socket goes on without it. Otherwise it is to join again."""
        channel = self._channels.get(prefix)
        if channel is None:
            return
        is_alone = not (self.is_shared or self._is_joining)
        if self._hub.draining:
            self._peer.close(closing)
            return
        self._leave(prefix)
        if closing.final:
            self._end_unless_used(self._patience_left(), closing)
        elif is_alone and channel.connection.synced:
            self._peer.close(closing)
        else:
            self._tell_to_wait(prefix, closing)
            self._close_to_rejoin(closing)

    def _tell_to_wait(self, prefix: bytes, closing: Closing) -> None:
        notice = to_json({"type": "waiting", "reason": closing.reason})
        self._peer.send(prefix + wire.stateless_message(notice))

    def _close_to_rejoin(self, closing: Closing) -> None:
        """Nothing less than a new socket makes a provider sync again."""
        if self._rejoin_timer is None:
            seconds = max(self._patience_left(), _TURN_SECONDS if self._channels else 0)
            self._rejoin_timer = self._loop.call_later(seconds, self._peer.close, closing)

    def _patience_left(self) -> float:
        return self._opened_at + self._patience - self._loop.time()

    def _end_unless_used(self, seconds: float, closing: Closing) -> None:
        self._unused_timer.cancel()
        if seconds > 0:
            self._unused_timer = self._loop.call_later(seconds, self._end_if_unused, closing)
        else:
            self._end_if_unused(closing)

    def _end_if_unused(self, closing: Closing) -> None:
        if not (self._channels or self._is_joining):
            self._peer.close(closing)
