"""A copy of the document that lasts for one y-websocket connection."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress

from pycrdt import Awareness, Channel, Provider, Text, create_sync_message
from websockets import ClientConnection, ConnectionClosed

from coedit.filesync.closings import cause_of
from coedit.filesync.errors import Disconnected
from coedit_collab.clients import wire
from coedit_collab.records import Json
from coedit_engine.crdt.encoding import read_bytes, read_clocks
from coedit_engine.crdt.follower import Follower
from coedit_engine.crdt.raw import new_doc
from coedit_engine.crdt.seams import along_seams, may_slide
from coedit_engine.crdt.surrogates import Pairs, split_by
from coedit_engine.crdt.updates import ROOT, parse_update
from coedit_engine.text.spans import Edit
from coedit_engine.text.utf16 import Utf16Index

_RENEW_SECONDS = 10  # presence that is not renewed is dropped after 30
_SILENCE_SECONDS = 60


class OutOfSync(Exception):
    """An edit split an emoji, which pycrdt misreads. The server's copy is sound: fetch it anew."""


class Replica(Channel):
    """pycrdt's provider does the syncing, with this as its channel."""

    path = ROOT

    def __init__(self, socket: ClientConnection, on_change: Callable[[], None]) -> None:
        self._socket = socket
        self._on_change = on_change
        self._doc = new_doc()
        self._text = self._doc.get(ROOT, type=Text)
        self._pairs = Pairs()
        self._stored: dict[int, int] = {}  # the server's clocks, which cover only what is durable
        self._answered = asyncio.Event()
        self._listening = asyncio.Event()
        self._listening.set()
        self._end: Exception | None = None
        self._awareness = Awareness(self._doc)
        self._presence_due = 0.0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        provider = asyncio.create_task(Provider(self._doc, self).start())
        try:
            await self._answer()
            yield
        finally:
            provider.cancel()
            await asyncio.wait([provider])

    def check(self) -> None:
        """Raises the reason if the connection has ended."""
        if self._end is not None:
            raise self._end

    @property
    def text(self) -> str:
        return str(self._text)

    @property
    def has_company(self) -> bool:
        """Whether anyone else has the document open."""
        return any(client != self._doc.client_id for client in self._awareness.states)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Nothing comes or goes meanwhile. After an error it stays so, and no edit slips out."""
        self._listening.clear()
        yield
        self._listening.set()

    async def name_source(self, by_git: bool) -> None:
        """Says what the next edits are. A save is tracked as changes, and a checkout is not."""
        await self.send(bytes((wire.SOURCE, wire.Source.CHECKOUT if by_git else wire.Source.SAVE)))

    async def as_inserted(self, edits: Sequence[Edit]) -> Sequence[Edit]:
        """A diff's edits, made to delete text as it was inserted. Call it while held."""
        if not may_slide(text := self.text, edits):
            return edits
        follower = Follower(self._doc.get_update())
        await asyncio.to_thread(follower.advance, sys.maxsize)
        return await asyncio.to_thread(list, along_seams(text, follower.layout, edits))

    def edit(self, edits: Sequence[Edit]) -> bytes:
        """Returns the update. Nothing is sent until `sync`."""
        index = Utf16Index(self.text)
        updates: list[bytes] = []
        subscription = self._doc.observe(lambda event: updates.append(event.update))
        with self._doc.transaction():
            for start, end, text in reversed(edits):
                start, end = index.to_utf16(start), index.to_utf16(end)
                if text:
                    self._text.insert(end, text)
                if end > start:
                    del self._text[start:end]
            # Deleting moves no clock. This does, so that `sync` can tell when all is stored.
            self._text.insert(0, " ")
            del self._text[0]
        self._doc.unobserve(subscription)
        self._pairs.add_new(parse_update(updates[0], sys.maxsize), {})
        return updates[0]

    def resume(self, update: bytes) -> bool:
        """Takes an update made on an earlier connection, unless its surroundings are gone."""
        if not parse_update(update, sys.maxsize).fits(self._clocks()):
            return False
        self._screen(update)
        self._doc.apply_update(update)
        return True

    async def sync(self) -> None:
        """Returns once the server has stored our edits, and we have all that it had.

        The protocol has no acknowledgement, so this repeats its handshake until the server's
        clocks say so.
        """
        wanted, pause = self._clocks(), 0.01
        while True:
            self._answered.clear()
            await self.send(create_sync_message(self._doc))
            await self._answer()
            if all(self._stored.get(client, 0) >= clock for client, clock in wanted.items()):
                return
            await asyncio.sleep(pause)
            pause = min(2 * pause, 1)

    async def show(self, presence: Json) -> None:
        """Call it every few seconds, changed or not."""
        if presence != self._awareness.get_local_state() or time.monotonic() > self._presence_due:
            self._presence_due = time.monotonic() + _RENEW_SECONDS
            self._awareness.set_local_state(presence)
            update = self._awareness.encode_awareness_update([self._doc.client_id])
            await self.send(wire.awareness_message(update))

    async def _answer(self) -> None:
        if self._end is None:
            try:
                await asyncio.wait_for(self._answered.wait(), _SILENCE_SECONDS)
            except TimeoutError:
                raise Disconnected("the server does not answer") from None
        self.check()

    def _clocks(self) -> dict[int, int]:
        return read_clocks(self._doc.get_state())

    def _screen(self, data: bytes) -> None:
        update = parse_update(data, sys.maxsize)
        if self._pairs or update.astral:
            clocks = self._clocks()
            if split_by(update, self._pairs, clocks):
                raise OutOfSync
            self._pairs.add_new(update, clocks)

    # The provider's channel

    async def send(self, message: bytes) -> None:
        # The provider would echo other people's updates too, which the server takes for typing.
        # So edits leave only in the handshake, which sends just what the server lacks.
        if message[:2] != bytes((wire.SYNC, wire.UPDATE)):
            with suppress(ConnectionClosed):
                await self._socket.send(message)

    async def recv(self) -> bytes:
        """The provider applies what this returns before any other task runs."""
        try:
            message = await self._socket.recv(decode=False)
            while not self._listening.is_set():
                await self._listening.wait()
            if message[0] == wire.SYNC:
                self._note(message[1], read_bytes(message, 2)[0])
            elif message[0] == wire.AWARENESS:
                self._awareness.apply_awareness_update(read_bytes(message, 1)[0], "remote")
        except ConnectionClosed as closed:
            self._end = cause_of(closed)
        except OutOfSync as error:
            self._end = error
        else:
            return message
        self._answered.set()
        self._on_change()
        raise StopAsyncIteration

    def _note(self, step: int, payload: bytes) -> None:
        if step == wire.STEP_1:
            self._stored = read_clocks(payload)
            self._answered.set()
        else:
            self._screen(payload)
            self._on_change()
