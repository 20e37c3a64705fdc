"""People: Yjs clients that keep their edits, reconnect, and do as a close code says."""

import asyncio
import json
import sys
from collections import deque
from math import inf

from pycrdt import Doc, Text

from coedit_collab.clients import wire
from coedit_engine.crdt.encoding import read_bytes, read_clocks, read_uint, sized
from coedit_engine.crdt.runs import MARKER_LENGTH
from coedit_engine.crdt.updates import parse_update
from tests.tools.simulation.world import Sighting, tokens_in


class Person:
    def __init__(self, world, sheet, link, name):
        self.world, self.sheet, self.link, self.name = world, sheet, link, name
        self.hocuspocus = world.rng.random() < 0.7
        self.uses_sessions = world.rng.random() < 0.5
        self.session = self.connection = self.dialling = None
        self.start_afresh()

    def start_afresh(self):
        # Small ids always sort before the server's random one, which keeps a history repeatable.
        self.ydoc = Doc(client_id=self.world.loop.next_step() + 1)
        self.ytext = self.ydoc.get("markdown", type=Text)
        self.own = []
        self.run_marker = None

    @property
    def text(self):
        return str(self.ytext)

    def act(self):
        rng = self.world.rng
        if self.connection and self.world.strikes("disconnect"):
            self.connection.wire.cut()
        if not self.connection and rng.random() < 0.7:
            self.dial_soon()
        if self.run_marker:
            for _ in range(rng.choice((1, 1, 2, 3))):
                self.edit(delete=rng.random() < 0.25)

    def _deleted_ids(self):
        """A `StickyIndex` cannot name a character here, as it adds bytes to a clock."""
        ranges = parse_update(self.ydoc.get_update(), sys.maxsize).deletes
        typed = (each for each in ranges if each[0] != self.run_marker)
        return {(client, clock) for client, start, end in typed for clock in range(start, end)}

    def edit(self, delete=False):
        world, text, before = self.world, self.text, self.ydoc.get_state()
        write = world.new_write(self.sheet.slug, "insert", self.link.id, run=self.run_marker)
        if delete and (tokens := [each for each in tokens_in(text) if each not in world.moving]):
            write.kind, write.removes = "delete", world.rng.choice(tokens)
            at = len(text[: text.index(write.removes)].encode())
            gone = self._deleted_ids()
            del self.ytext[at : at + len(write.removes.encode())]
            (write.erases,) = self._deleted_ids() - gone
        else:
            write.token = world.new_token()
            at = len(text[: world.rng.randint(0, len(text))].encode())
            self.ytext.insert(at, f" {write.token} ")
            client = self.ydoc.client_id
            write.made_by = client, read_clocks(self.ydoc.get_state())[client]
        world.tell(self.name, f"typed {write.kind}", write.token or write.removes)
        self.own.append(write)
        if self.connection:
            self.connection.send_edit(self.ydoc.get_update(before), write)
        return write

    def dial_soon(self):
        if self.dialling is None or self.dialling.done():
            self.dialling = self.world.group.create_task(
                self.dial(), context=self.world.outside.copy()
            )

    async def dial(self):
        await asyncio.sleep(self.world.latency())
        if self.uses_sessions and self.session is None:
            path = f"/documents/{self.sheet.slug}/collab-session"
            reply = await self.world.any_machine().request("GET", path, self.link.token)
            if reply is None or reply.status != 200:
                return
            self.session = reply.body["session"]
        if self.connection is None:
            Connection(self).open()


class Connection:
    def __init__(self, person):
        self.person, self.world = person, person.world
        self.session = person.session
        self.prefix = sized(person.sheet.slug.encode()) if person.hocuspocus else b""
        # It was admitted, if at all, between these two steps.
        self.dialled, self.greeted = self.world.loop.next_step(), inf
        self.unacknowledged = deque()  # for each frame, the writes in it
        self.synced = False

    def open(self):
        person = self.person
        token = self.session["token"] if self.session else person.link.token
        path = "/sync" if self.prefix else f"/sync/{person.sheet.slug}?token={token}"
        self.wire = self.world.any_machine().dial(path, self)
        if self.wire:
            person.connection = self
            self.world.connections.append(self)
            if self.prefix:
                self._send(bytes((wire.AUTH, 0)) + sized(token.encode()))
            self._send(wire.sync_message(wire.STEP_1, person.ydoc.get_state()))

    def send_edit(self, update, write):
        def send():
            self._send_writes(wire.UPDATE, update, [write])

        if self.world.strikes("duplicated frame"):
            self.world.loop.call_later(self.world.rng.random() / 2, send)
        if self.world.strikes("overtaken frame"):
            self.world.loop.call_later(self.world.rng.random() / 2, send)
        else:
            send()

    def _send_writes(self, step, update, writes):
        # Every update repeats its sender's deletions.
        deletions = [write for write in self.person.own if write.removes]
        for write in (*writes, *deletions):
            write.carriers.append(self)
        if self.prefix:
            self.unacknowledged.append(writes)
        self._send(wire.sync_message(step, update))

    def _send(self, message):
        self.wire.send(self.prefix + message)

    def hear(self, frame, step):
        self.greeted = min(self.greeted, step)
        person, message = self.person, frame[len(self.prefix) :]
        kind, at = read_uint(message, 0)
        if message == wire.ACKNOWLEDGED:
            assert self.unacknowledged, f"{person.name} got an acknowledgement too many"
            for write in self.unacknowledged.popleft():
                write.acknowledged = write.acknowledged or step
        elif kind == wire.SYNC and message[at] == wire.STEP_1:
            update = person.ydoc.get_update(read_bytes(message, at + 1)[0])
            self._send_writes(wire.STEP_2, update, list(person.own))
            if not self.synced and self.prefix:
                self._send(wire.stateless_message('{"type":"subscribe"}'))
            self.synced = True
        elif kind == wire.SYNC:
            known = set(tokens_in(person.text))
            person.ydoc.apply_update(read_bytes(message, at + 1)[0])
            person.run_marker = person.run_marker or marker_of(person.ydoc)
            self._saw(set(tokens_in(person.text)) - known, step)
        elif kind == wire.STATELESS:
            self._saw(set(tokens_in(_unescaped(read_bytes(message, at)[0]))), step)

    def _saw(self, tokens, step):
        if tokens:
            person = self.person
            self.world.sightings.append(
                Sighting(person.sheet.slug, person.link.id, tokens, step, self)
            )

    def closed(self, code, reason):
        person = self.person
        self.world.tell(person.name, f"closed {reason or code}")
        assert code not in (4400, 4413, 4423), f"{person.name} was put out for {reason}"
        person.connection = None
        if code in (4409, 4410):
            person.session = None
        if code == 4410 or reason == "read-only":
            person.start_afresh()
        if self.world.stormy and code in (4000, 4409, 4410, 1013):
            person.dial_soon()


def marker_of(ydoc):
    """The client id that names a document's run."""
    clocks = read_clocks(ydoc.get_state())
    return next((client for client, end in clocks.items() if end == MARKER_LENGTH), None)


def _unescaped(message):
    return json.dumps(json.loads(message), ensure_ascii=False)
