"""Three writers on the same lines, while the server and `coedit open` are killed in turn."""

import asyncio
import os
import random
import re
from collections import Counter
from itertools import count

import httpx
import pytest

from tests.files.opening import OpenProcess, save_by_rename
from tests.support.browser import chromium, open_tab
from tests.support.server import until

SEEDS = range(int(os.environ.get("FILE_SEEDS", 2)))
LINES = 4
TEXT = "".join(f"start{n} é😀 middle{n} and end{n}\n\n" for n in range(LINES))
WORD = re.compile(r"\b(?:typed|agent|saved)\d+\b")


class Writers:
    def __init__(self, tab, agent, path, seed):
        self.tab, self.agent, self.path, self.seed = tab, agent, path, seed
        self.words = set()
        self.turns = Counter()
        self.done = False

    async def keep_at(self, write):
        rng = random.Random(f"{self.seed} {write.__name__}")
        for number in count():
            if self.done:
                return
            await write(rng, number, rng.randrange(LINES))
            self.turns[write.__name__] += 1
            await asyncio.sleep(rng.random() * 0.3)

    async def carry_on(self):
        start = self.turns.copy()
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

        await until(lands)
        self.words.add(f"agent{number}")

    async def save(self, rng, number, line):
        text = self.path.read_text().replace(f"end{line}", f"saved{number} end{line}")
        self.words.add(f"saved{number}")
        if number % 4 == 3:
            text = text.replace(f"saved{number - 2} ", "")
            self.words.remove(f"saved{number - 2}")
        if rng.random() < 0.5:
            save_by_rename(self.path, text.encode())
        else:
            self.path.write_text(text)


@pytest.mark.parametrize("seed", SEEDS)
async def test_typing_agent_edits_and_saves_all_arrive_once(server_process, folder, tmp_path, seed):
    path = folder / "notes.md"
    path.write_text(TEXT)
    options = ("--server", server_process.url, "--data", tmp_path / "data", "--no-browser")
    async with OpenProcess(path, tmp_path / "log", *options) as opened, chromium() as browser:
        tab = await (await open_tab(browser, opened.links[0], "Writer")).saved()
        writers = Writers(tab, await opened.doc.link(kind="agent"), path, seed)

        async def restart_open():
            await opened.kill()
            await opened.start()

        async def restart_server():
            connected = opened.said().count("Connected again")
            server_process.kill()
            await asyncio.to_thread(server_process.start)
            await until(lambda: opened.said().count("Connected again") > connected)

        async with asyncio.TaskGroup() as group:
            for write in (writers.type, writers.edit, writers.save):
                group.create_task(writers.keep_at(write))
            for restart in random.Random(seed).sample(
                [restart_open, restart_server, restart_open], 3
            ):
                await writers.carry_on()
                await restart()
            await writers.carry_on()
            writers.done = True

        await tab.saved()
        doc = opened.doc

        async def settled():
            return await tab.text() == await doc.text() == path.read_text()

        await until(settled)
        await opened.stop()
        text = await doc.text()

    assert path.read_text() == text
    assert Counter(WORD.findall(text)) == Counter(writers.words), opened.said()
    assert WORD.sub("", text).split() == TEXT.split()
