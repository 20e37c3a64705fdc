"""Runs one request beside a typist in another document, and measures both."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from websockets import ConnectionClosed

from tests.support.clients import Client
from tests.tools.limits.rig import MB, CappedServer

_GIVE_UP_SECONDS = 60


@dataclass
class Cost:
    outcome: str = ""
    seconds: float = 0
    cpu_seconds: float = 0
    grown_bytes: int = 0
    peak_bytes: int = 0
    stall_seconds: float = 0  # the longest wait for a keystroke to be saved
    stall_cpu_seconds: float = 0  # the most that the server computed during such a wait

    def __str__(self):
        return (
            f"{self.seconds:6.2f} s {self.cpu_seconds:6.2f} s CPU {self.peak_bytes // MB:4} MB   "
            f"stall {self.stall_seconds * 1000:5.0f} ms {self.stall_cpu_seconds * 1000:5.0f} ms CPU"
            f"   {self.outcome}"
        )


async def measure(case, *arguments, typing=True):
    """On a server of its own. With `typing`, the upkeep that follows the request counts too."""
    cost = Cost()
    with TemporaryDirectory() as folder, CappedServer(Path(folder) / "data") as server:
        try:
            request = await case(server, *arguments)
            typist = await Client(await server.create()).connect()
            done = asyncio.Event()
            keys = asyncio.create_task(_type(server, typist, cost, done) if typing else done.wait())
            try:
                await _time(server, request, cost)
                await asyncio.sleep(1.2 * typing)
            finally:
                done.set()
                await asyncio.wait_for(keys, 5)
        except (
            httpx.TransportError,
            ConnectionClosed,
            TimeoutError,
            AssertionError,
            OSError,
        ) as error:
            died = server.process.poll()
            cost.outcome = f"FAILED: {'the server died' if died else repr(error)[:200]}"
        await server.http.aclose()
    return cost


async def _time(server, request, cost):
    server.forget_peak()
    before, cpu, started = server.resident_bytes(), server.cpu_seconds(), time.monotonic()
    reply = await asyncio.wait_for(request(), _GIVE_UP_SECONDS)
    cost.seconds, cost.cpu_seconds = time.monotonic() - started, server.cpu_seconds() - cpu
    cost.peak_bytes = server.peak_bytes()
    cost.grown_bytes = cost.peak_bytes - before
    cost.outcome = describe(reply)


def describe(reply):
    if not isinstance(reply, httpx.Response):
        return reply or "ok"
    if reply.is_success:
        return "ok"
    body = reply.json()
    failed = "FAILED: " if reply.is_server_error else ""
    return f"{failed}{body['code']} {body.get('limit', '')}".strip()


async def _type(server, typist, cost, done):
    while not done.is_set():
        cpu, started = server.cpu_seconds(), time.monotonic()
        await typist.type("a")
        await typist.saved()
        waited = time.monotonic() - started
        cost.stall_seconds = max(cost.stall_seconds, waited)
        computed = min(server.cpu_seconds() - cpu, waited)
        cost.stall_cpu_seconds = max(cost.stall_cpu_seconds, computed)
        await asyncio.sleep(0.02)
