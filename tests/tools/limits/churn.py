"""Opens and closes many documents, to see whether the memory comes back."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.tools.limits.rig import CappedServer
from tests.tools.limits.texts import prose

_AT_ONCE = 20


async def use_a_document(server):
    doc = await server.create(prose(10_000))
    async with Client(doc) as client:
        await client.subscribe()
        await client.type("typed")
        await client.saved()
        ok(await doc.op("comment.add", quote="Item 3 is", text="?"))


async def _use_many(server, count):
    numbers = iter(range(count))

    async def work():
        for _ in numbers:
            await use_a_document(server)

    async def all_are_unloaded():
        await asyncio.sleep(1)
        metrics = await server.http.get("/metrics", headers={"Authorization": "Bearer operator"})
        return "\ncoedit_rooms 0.0\n" in metrics.text

    await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
    await until(all_are_unloaded, timeout=300)
    await asyncio.sleep(1)  # a trim follows the last unloading
    return server.resident_bytes()


async def churn(documents):
    """Resident bytes after the first hundred, at the peak, and at the end."""
    with (
        TemporaryDirectory() as folder,
        CappedServer(Path(folder) / "data", operator_token="operator") as server,
    ):
        first, last = await _use_many(server, 100), await _use_many(server, documents)
        return first, server.peak_bytes(), last
