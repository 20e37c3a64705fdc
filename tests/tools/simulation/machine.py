"""One server: the real app, reached through ASGI calls in place of a network."""

import asyncio
import json
from contextlib import AsyncExitStack
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from coedit.app import App
from coedit.http.runtime import Runtime
from coedit.settings import Settings
from coedit_collab.rooms.hub import Hub
from tests.tools.simulation.clock import LIFE
from tests.tools.simulation.store import FaultyDatabase


class Reply(NamedTuple):
    status: int
    body: dict
    step: int  # when the server sent it


@dataclass
class Life:
    over: bool = False
    tasks: list = field(default_factory=list)
    wires: list = field(default_factory=list)


@cache
def _app(number):
    """Its routes are slow to build, and hold no state."""
    return App(Settings())


class Machine:
    def __init__(self, world, number):
        self._world = world
        self._app = _app(number)
        self._life = None
        self.up = False

    def _spawn(self, work):
        context = copy_context()
        context.run(LIFE.set, self._life)
        return self._world.loop.create_task(work, context=context)

    async def start(self):
        self._life = Life()
        await self._spawn(self._start())
        self.up = True

    async def _start(self):
        world = self._world

        def hub(database, config):
            return Hub(FaultyDatabase(database, world), config, world.log)

        with patch("coedit.http.runtime.Hub", hub):
            runtime = self._app.runtime = Runtime(world.backend.settings)
        self._app._loop = world.loop  # it served the last history on another
        self.hub = runtime.hub
        self._exits = AsyncExitStack()
        with world.calm():
            await self.hub.start()
            self._exits.push_async_callback(self.hub.stop)
            await world.backend.join_peers(runtime, self._exits)

    async def stop(self):
        self.up = False
        await self._spawn(self._exits.aclose())
        await asyncio.sleep(0.05)
        await self._end()

    async def crash(self):
        self.up = False
        self._world.backend.pull_the_plug(self.hub.database.real)
        await self._end()

    async def _end(self):
        life = self._life
        life.over = True
        for wire in life.wires:
            wire.cut()
        while running := [task for task in life.tasks if not task.done()]:
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=0.01)
        for room in self.hub.rooms.values():
            room.close()

    async def request(self, method, path, token, body=None, key=None, hang_up_after=None):
        """None if no answer came: the server is down, or the caller gave up."""
        if not self.up:
            return None
        life, sent = self._life, []
        headers = {"authorization": f"Bearer {token}"} | ({"idempotency-key": key} if key else {})
        raw = b"" if body is None else json.dumps(body).encode()

        async def receive():
            return {"type": "http.request", "body": raw}

        async def send(message):
            if not life.over:
                sent.append((message, self._world.loop.next_step()))

        scope = _scope("http", path, headers) | {"method": method}
        handler = self._spawn(self._app(scope, receive, send))
        await asyncio.wait([handler], timeout=hang_up_after or 120)
        assert handler.done() or hang_up_after, f"{method} {path} got no answer"
        handler.cancel()
        if len(sent) < 2:
            return None
        (start, _), (end, step) = sent
        return Reply(start["status"], json.loads(end["body"]), step)

    async def store(self, changes):
        """Whether they are known to have landed."""
        if not self.up:
            return False
        writing = self._spawn(self.hub.database.execute(changes, 5))
        await asyncio.wait([writing])
        return not (writing.cancelled() or writing.exception())

    def dial(self, path, listener):
        """None if the server is down."""
        if not self.up:
            return None
        wire = Wire(self._world, listener)
        self._life.wires.append(wire)
        self._spawn(self._app(_scope("websocket", path, {}), wire.receive, wire.server_sends))
        return wire


class Wire:
    """A socket. Frames keep their order, take a while, and are lost if it is cut meanwhile."""

    def __init__(self, world, listener):
        self._world, self._listener = world, listener
        self._inbox = asyncio.Queue()
        self._inbox.put_nowait({"type": "websocket.connect"})
        self._busy_until = {"up": 0, "down": 0}
        self.receive = self._inbox.get
        self.is_cut = False

    def send(self, frame):
        self._carry("up", self._inbox.put_nowait, {"type": "websocket.receive", "bytes": frame})

    async def server_sends(self, message):
        if message["type"] == "websocket.send":
            self._carry("down", self._listener.hear, message["bytes"], self._world.loop.next_step())
        elif message["type"] == "websocket.close":
            self._carry("down", self.cut, message["code"], message["reason"])

    def hang_up(self):
        """What was sent still arrives."""
        self._carry("up", self.cut, 1000)

    def cut(self, code=1006, reason=""):
        if not self.is_cut:
            self.is_cut = True
            unnoticed = 0 if code == 1000 else self._world.latency()
            gone = {"type": "websocket.disconnect", "code": code}
            self._world.loop.call_later(unnoticed, self._inbox.put_nowait, gone)
            self._listener.closed(code, reason)

    def _carry(self, way, deliver, *arguments):
        loop = self._world.loop
        due = max(self._busy_until[way] + 1e-7, loop.time() + self._world.latency())
        self._busy_until[way] = due
        loop.call_at(due, lambda: self.is_cut or deliver(*arguments), context=self._world.outside)


def _scope(kind, path, headers):
    path, _, query = path.partition("?")
    return {
        "type": kind,
        "scheme": "http",
        "path": path,
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        "client": ("127.0.0.1", 0),
    }
