"""Server processes that share only a database, and the load that tests put on them."""

import asyncio
import sys
from contextlib import ExitStack, asynccontextmanager
from itertools import count
from pathlib import Path

import httpx
from websockets import InvalidHandshake

from tests.support.clients import Client
from tests.support.server import ServerProcess, until
from tests.web.operators.tools import OPERATOR_TOKEN


class Cluster(ExitStack):
    def __init__(self, folder, database):
        super().__init__()
        self.database = database
        self.servers = []
        self._folder = folder

    def add(self, *faults, **settings):
        """The faults are functions of `altered.py`. It is not started yet."""
        if faults:
            altered = Path(__file__).with_name("altered.py")
            settings["command"] = (sys.executable, altered, ",".join(faults))
        settings = {"database": self.database, "operator_token": OPERATOR_TOKEN} | settings
        server = ServerProcess(self._folder / f"replica{len(self.servers)}", **settings)
        self.servers.append(server)
        self.callback(lambda: server.process and server.kill())
        return server


async def started(*servers):
    """All at once."""
    return await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))


class Writer:
    """It adds numbered words to a document for as long as it runs, whatever happens."""

    def __init__(self, doc, name):
        self.doc = doc
        self.sent, self.acknowledged, self.refusals = [], [], []
        self._words = (f"[{name}{number}]" for number in count())
        self._stopping = False

    async def run(self):
        while not self._stopping:
            self.sent.append(next(self._words))
            while not await self.save(self.sent[-1]):
                await asyncio.sleep(0.05)
            self.acknowledged.append(self.sent[-1])

    async def progresses(self, words=3):
        enough = len(self.acknowledged) + words
        await until(lambda: self.task.done() or len(self.acknowledged) >= enough)
        if self.task.done():
            self.task.result()


class Typist(Writer):
    """Like the editor, it keeps what was not acknowledged and sends it when it has reconnected."""

    def __init__(self, doc, name):
        super().__init__(doc, name)
        self.client = Client(doc)
        self.client.closed = "not opened yet"

    async def save(self, word):
        client = self.client
        if client.closed:
            try:
                await client.connect()
            except (OSError, InvalidHandshake):
                client.closed = "no answer"
        if not client.closed and word not in client.text:
            await client.type(word)
        await until(lambda: client.closed or not client.unacknowledged)
        if client.closed:
            self.refusals.append(client.closed)
        return not client.closed


class Agent(Writer):
    """It writes after the word "start", and retries under one idempotency key."""

    async def save(self, word):
        fields = {"kind": "insert", "quote": "start", "content": word}
        try:
            reply = await self.doc.op("edit.apply", {"Idempotency-Key": word}, **fields)
        except httpx.TransportError:
            self.refusals.append({"code": "no answer"})
            return False
        if not reply.is_success:
            self.refusals.append(reply.json())
        return reply.is_success


@asynccontextmanager
async def writing(*writers):
    """They are under way inside it, and each has saved its last word after it."""
    for writer in writers:
        writer.task = asyncio.create_task(writer.run())
    tasks = [writer.task for writer in writers]
    try:
        for writer in writers:
            await writer.progresses()
        yield writers
        for writer in writers:
            writer._stopping = True
        await asyncio.wait_for(asyncio.gather(*tasks), 60)
    finally:
        for task in tasks:
            task.cancel()


def holds_each_once(text, words):
    assert words
    assert [word for word in words if text.count(word) != 1] == []


async def all_landed(doc, writers):
    """The server and every typist have each word once. The typists then leave."""
    text = await doc.text()
    holds_each_once(text, [word for writer in writers for word in writer.sent])
    for writer in writers:
        if isinstance(writer, Typist):
            await writer.client.sees(text)
            await writer.client.disconnect()


async def audited(doc, **fields):
    """The rows of the audit trail that have these fields."""
    entries = (await doc.owner.get("audit", limit=5000)).json()["entries"]
    return [entry for entry in entries if fields.items() <= entry.items()]
