"""Three writers on the same lines, while the server and `coedit open` restart in turn.

`FILE_SEEDS=100` runs more seeds.
"""

import asyncio
import os
import random
import re
from collections import Counter
from contextlib import suppress
from itertools import count

import httpx
import pytest
from websockets import WebSocketException

from coedit_engine.text.utf16 import utf16_length
from tests.support.browser import chromium, open_tab
from tests.support.clients import Client
from tests.support.server import PATIENCE, until
from tests.web.filesync.opening import OpenProcess, save_by_rename

SEEDS = range(int(os.environ.get("FILE_SEEDS", 1)))
LINES = 4
# Of each writer in one stage. Or else a slow restart would make more work, and slow all the rest.
MOST_TURNS = 20
TEXT = "".join(f"start{n} é😀 middle{n} and end{n}\n\n" for n in range(LINES))
WORD = re.compile(r"\b(?:typed|agent|saved)\d+\b")


class Writers:
    def __init__(self, tab, agent, path, seed):
        self.tab, self.agent, self.path, self.seed = tab, agent, path, seed
        self.words = set()
        self.turns = Counter()
        self.stage_began = Counter()
        self.done = False

    async def keep_at(self, write):
        rng = random.Random(f"{self.seed} {write.__name__}")
        for number in count():
            while not self.done and number - self.stage_began[write.__name__] >= MOST_TURNS:
                await asyncio.sleep(0.05)
            if self.done:
                return
            await write(rng, number, rng.randrange(LINES))
            self.turns[write.__name__] += 1
            await asyncio.sleep(rng.random() * 0.3)

    async def carry_on(self):
        start = self.stage_began = self.turns.copy()
        await until(lambda: sum(turns >= 4 for turns in (self.turns - start).values()) == 3)

    async def type(self, rng, number, line):
        await self.tab.type(f"typed{number} ", after=f"start{line} ")
        self.words.add(f"typed{number}")

    async def edit(self, rng, number, line):
        async def lands():
            fields = {"kind": "insert", "quote": f"middle{line}", "content": f" agent{number}"}
            try:
                reply = await self.agent.op(
                    "edit.apply", {"Idempotency-Key": str(number)}, **fields
                )
            except httpx.TransportError:
                return await asyncio.sleep(0.1)
            assert reply.is_success, reply.text
            return True

        await until(lands, 2 * PATIENCE)  # it may have to outlast a start of the server
        self.words.add(f"agent{number}")

    async def save(self, rng, number, line):
        text = self.path.read_text().replace(f"end{line}", f"saved{number} end{line}")
        await asyncio.sleep(rng.choice([0, 0.3]) * rng.random())  # its copy grows old meanwhile
        self.words.add(f"saved{number}")
        if number % 4 == 3:
            text = text.replace(f"saved{number - 2} ", "")
            self.words.remove(f"saved{number - 2}")
        if rng.random() < 0.5:
            save_by_rename(self.path, text.encode())
        else:
            self.path.write_text(text)

    async def run(self, opened, restart_open, restart_server):
        restarts = random.Random(self.seed).sample([restart_open, restart_server, restart_open], 3)
        async with asyncio.TaskGroup() as group:
            for write in (self.type, self.edit, self.save):
                group.create_task(self.keep_at(write))
            for restart in restarts:
                await self.carry_on()
                connected = opened.said().count("Connected again")
                self.stage_began = self.turns.copy()
                await restart()
                if restart is restart_server:
                    await until(lambda n=connected: opened.said().count("Connected again") > n)
            await self.carry_on()
            self.done = True
        await self.tab.saved()
        doc = opened.doc

        async def settled():
            return await self.tab.text() == await doc.text() == self.path.read_text()

        await until(settled)
        await opened.stop()
        text = await doc.text()
        assert self.path.read_text() == text
        assert Counter(WORD.findall(text)) == Counter(self.words), opened.said()
        assert WORD.sub("", text).split() == TEXT.split()


@pytest.mark.parametrize("seed", SEEDS)
async def test_with_a_browser_and_kills_all_arrives_once(server_process, folder, tmp_path, seed):
    path = folder / "notes.md"
    path.write_text(TEXT)
    options = ("--server", server_process.url, "--data", tmp_path / "data", "--no-browser")

    async def restart_open():
        await opened.kill()
        await opened.start()

    async def restart_server():
        server_process.kill()
        await asyncio.to_thread(server_process.start)

    async with OpenProcess(path, tmp_path / "log", *options) as opened, chromium() as browser:
        tab = await (await open_tab(browser, opened.links[0], "Writer")).saved()
        writers = Writers(tab, await opened.doc.link(kind="agent"), path, seed)
        await writers.run(opened, restart_open, restart_server)


class Typist:
    """Stands in for a tab, key by key, at a small part of its cost."""

    def __init__(self, client):
        self.client = client

    async def type(self, keys, after):
        for key in keys:
            text = self.client.text
            await self.client.type(key, at=utf16_length(text[: text.index(after) + len(after)]))
            after += key
            await asyncio.sleep(0.01)
        with suppress(OSError, WebSocketException):
            await self._reconnect()

    async def _reconnect(self):
        if self.client.socket.close_code is not None:
            await self.client.disconnect()
            await self.client.connect()

    async def saved(self):
        await self._reconnect()
        await self.client.saved()

    async def text(self):
        return self.client.text


@pytest.mark.parametrize("seed", range(3 * len(SEEDS)))
async def test_with_a_plain_client_and_stops_all_arrives_once(server, open_file, seed):
    opened = await open_file(TEXT, server)

    async def restart_open():
        await opened.stop()
        await opened.start()

    async with Client(opened.doc) as client:
        writers = Writers(Typist(client), await opened.doc.link(kind="agent"), opened.path, seed)
        await writers.run(opened, restart_open, server.restart)
