"""What lies between one person's browser and the server: a proxy on loopback that can fail."""

import asyncio
import time
from contextlib import contextmanager, suppress

SOCKETS = (b"GET /sync",)
# The page and its script still load, so a tab can be opened with nobody to talk to.
CALLS = (*SOCKETS, b"GET /documents/", b"POST ", b"PUT ", b"PATCH ", b"DELETE ")


class _Wire:
    def __init__(self, browser):
        self.ends = [browser]
        self.request = b""
        self.silent = self.lost_answer = False

    def abort(self):
        for end in self.ends:
            end.transport.abort()


class Network:
    def __init__(self, server_port):
        self.delay = 0
        self.loses_answers = False
        self._server_port = server_port
        self._refused = ()
        self._wires = {}
        self._flowing = asyncio.Event()
        self._flowing.set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._listener.close()
        carriers = list(self._wires.values())
        for carrier in carriers:
            carrier.cancel()
        await asyncio.gather(*carriers, return_exceptions=True)

    @property
    def is_failing(self):
        return bool(self._refused or self.loses_answers or self.delay)

    @property
    def has_silent_socket(self):
        return any(wire.silent for wire in self._wires)

    def cut(self, requests):
        """Ends, and from now on refuses, the requests that start in one of these ways."""
        self.loses_answers, self._refused = False, requests
        for wire in self._wires:
            if not wire.silent and (wire.lost_answer or wire.request.startswith(requests)):
                wire.abort()

    def mend(self):
        """A silent socket stays silent."""
        self.cut(())
        self.delay = 0

    def silence(self):
        """The open sockets carry nothing more, not even a close. New ones work."""
        for wire in self._wires:
            wire.silent = wire.request.startswith(SOCKETS)

    @contextmanager
    def held(self):
        """Nothing moves, and nothing is lost."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    async def _carry(self, from_browser, to_browser):
        wire = _Wire(to_browser)
        self._wires[wire] = asyncio.current_task()
        try:
            with suppress(OSError, asyncio.CancelledError):
                await self._flowing.wait()
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self._server_port
                )
                wire.ends.append(to_server)
                await asyncio.gather(
                    self._pump(wire, from_browser, to_server, self._lets_up),
                    self._pump(wire, from_server, to_browser, self._lets_down),
                )
        finally:
            wire.abort()
            del self._wires[wire]

    def _lets_up(self, wire, data):
        if data.startswith((b"GET ", *CALLS)):
            wire.request = data
        if wire.request.startswith(self._refused):
            wire.abort()
            return False
        return True

    def _lets_down(self, wire, data):
        wire.lost_answer |= self.loses_answers
        return not wire.lost_answer

    async def _pump(self, wire, reader, writer, lets):
        under_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await under_way.get()
                await asyncio.sleep(due - time.monotonic())
                await self._flowing.wait()
                if not data:
                    return wire.silent or writer.close()
                if not (wire.silent or writer.is_closing()) and lets(wire, data):
                    writer.write(data)

        async def receive():
            with suppress(OSError):
                while data := await reader.read(1 << 18):
                    under_way.put_nowait((time.monotonic() + self.delay, data))
            under_way.put_nowait((0, b""))

        await asyncio.gather(receive(), deliver())
