"""A network between clients and a server: a loopback TCP proxy that can be made to misbehave."""

import asyncio
import socket
from contextlib import suppress
from urllib.parse import urlsplit

_CHUNK = 4096


class Link:
    """`async with Link(server.url) as link`, and then use `link.to(address)` for any address.

    It carries HTTP and sockets alike. `up` and `down` count the bytes that it has delivered.
    """

    def __init__(self, url):
        self._target = urlsplit(url)
        self._routes = {}
        self._free_at = {"up": 0, "down": 0}
        self.up = self.down = 0
        self.mend()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        self.ws_url = "ws" + self.url.removeprefix("http")
        return self

    async def __aexit__(self, *error):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._routes, return_exceptions=True)

    def to(self, address):
        """The same address, reached through this link."""
        return urlsplit(address)._replace(netloc=urlsplit(self.url).netloc).geturl()

    def cut(self):
        """Resets what is open, and what is opened until `mend`. Bytes on their way are lost."""
        self._is_cut = True
        for task in self._routes:
            task.cancel()

    def go_silent(self, new_too=False):
        """What is open never carries another byte, nor a close, as after a NAT has forgotten it.

        With `new_too`, the same goes for what is opened until `mend`.
        """
        self._silences_new = new_too
        for route in self._routes.values():
            route.silent = True

    def throttle(self, bytes_per_second):
        """For each direction, shared by all connections."""
        self._rate = bytes_per_second

    def delay(self, round_trip_seconds):
        self._delay = round_trip_seconds / 2

    def mend(self):
        """Full speed again, and new connections work. Those that went silent stay so."""
        self._is_cut = self._silences_new = False
        self._rate, self._delay = None, 0

    async def _carry(self, reader, writer):
        task, writers = asyncio.current_task(), [writer]
        route = self._routes[task] = _Route(self._silences_new)
        try:
            with suppress(asyncio.CancelledError, OSError, ExceptionGroup):
                if self._is_cut:
                    return
                target = self._target
                far_reader, far_writer = await asyncio.open_connection(target.hostname, target.port)
                writers.append(far_writer)
                async with asyncio.TaskGroup() as group:
                    for way, source, sink in (
                        ("up", reader, far_writer),
                        ("down", far_reader, writer),
                    ):
                        in_flight = asyncio.Queue(256)
                        group.create_task(self._take(way, source, in_flight))
                        group.create_task(self._deliver(way, route, in_flight, sink))
                for each in writers:
                    each.close()
                writers = []
        finally:
            del self._routes[task]
            for each in writers:
                with suppress(OSError):
                    connection = each.get_extra_info("socket")
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, b"\1\0\0\0\0\0\0\0")
                each.transport.abort()

    async def _take(self, way, source, in_flight):
        now, data = asyncio.get_running_loop().time, None
        while data != b"":
            try:
                data = await source.read(_CHUNK if self._rate else 16 * _CHUNK)
            except OSError:
                data = b""
            if self._rate:
                start = max(self._free_at[way], now() - 0.02)
                self._free_at[way] = start + len(data) / self._rate
                await asyncio.sleep(self._free_at[way] - now())
            await in_flight.put((now() + self._delay, data))

    async def _deliver(self, way, route, in_flight, sink):
        now, data = asyncio.get_running_loop().time, None
        while data != b"":
            due, data = await in_flight.get()
            await asyncio.sleep(due - now())
            if route.silent:
                continue
            setattr(self, way, getattr(self, way) + len(data))
            sink.write(data) if data else sink.write_eof()
            await sink.drain()


class _Route:
    def __init__(self, silent):
        self.silent = silent
