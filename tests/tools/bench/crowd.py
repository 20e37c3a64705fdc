"""Many requests at one moment, from a client that keeps up with gigabytes of replies."""

import asyncio
import json
import re
from functools import partial

from tests.tools.bench.servers import HOST, Failed

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_HEAD_BYTES = 2000


class _Request(asyncio.BufferedProtocol):
    """It counts every byte of the reply, but keeps only the first unless told to keep `all`."""

    def __init__(self, buffer, keeps_all):
        self.kept = bytearray()
        self.done = asyncio.get_running_loop().create_future()
        self._buffer, self._keeps_all = buffer, keeps_all
        self._received, self._expected = 0, None

    def get_buffer(self, sizehint):
        return self._buffer

    def buffer_updated(self, count):
        self._received += count
        if self._keeps_all or len(self.kept) < _HEAD_BYTES:
            self.kept += self._buffer[: count if self._keeps_all else min(count, _HEAD_BYTES)]
        if self._expected is None and (end := self.kept.find(b"\r\n\r\n")) >= 0:
            self._expected = end + 4 + int(_LENGTH.search(self.kept, 0, end)[1])
        if self._received == self._expected:
            self.done.set_result(self._received)

    def connection_lost(self, error):
        if not self.done.done():
            self.done.set_exception(Failed("a connection ended before its reply did"))


async def post_at_once(ports, path, token, bodies):
    """Each has a connection of its own. Gives the bytes received, and the last request's reply."""
    loop, buffer = asyncio.get_running_loop(), memoryview(bytearray(2**20))
    opened = [
        await loop.create_connection(
            partial(_Request, buffer, keeps_all=number == len(bodies)),
            HOST,
            ports[number % len(ports)],
        )
        for number in range(1, len(bodies) + 1)
    ]
    try:
        for (transport, _), body in zip(opened, map(json.dumps, bodies), strict=True):
            transport.write(
                f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
        sizes = await asyncio.gather(*(request.done for _, request in opened))
    finally:
        for transport, _ in opened:
            transport.close()
    replies = [request.kept for _, request in opened]
    if refused := [reply for reply in replies if not reply.startswith(b"HTTP/1.1 200")]:
        first = refused[0].partition(b"\r\n\r\n")[2][:200].decode(errors="replace")
        raise Failed(f"{len(refused)} requests were refused, the first with {first}")
    return sum(sizes), json.loads(replies[-1].partition(b"\r\n\r\n")[2])
