"""No line is lost, doubled or brought back, whoever reads and writes the file.

A seed picks a story of typing, stale saves, slow writers, other readers and restarts. All the
lines read alike on purpose. `FILE_SEEDS=100` runs more seeds.
"""

import asyncio
import os
import random
import subprocess
from collections import Counter
from itertools import count

import pytest

from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until
from tests.web.filesync.opening import save_by_rename

SEEDS = range(3 * int(os.environ.get("FILE_SEEDS", 1)))
FIRST = ["# Notes", "The start.", "The middle.", "The end."]
TURNS = 16


class Story:
    def __init__(self, server, opened, seed):
        self.server, self.opened, self.path = server, opened, opened.path
        self.rng = random.Random(seed)
        self.numbers = count()
        self.wanted = set(FIRST)
        self.buffer = list(FIRST)  # the editor's copy
        self.told = []

    def new_line(self, writer):
        self.wanted.add(line := f"A line from the {writer}, number {next(self.numbers)}.")
        return line

    def place(self, lines):
        """Mostly the end, where two new lines are hardest to tell from one reworded."""
        return self.rng.choice([len(lines), len(lines), self.rng.randrange(len(lines))])

    async def lines(self):
        return (await self.opened.doc.text()).splitlines()

    async def arrives(self, line, gone=False):
        async def arrived():
            return (line in await self.lines()) != gone

        try:
            await until(arrived, timeout=15)
        except AssertionError:
            pytest.fail(f"{line!r} was {'not deleted' if gone else 'lost'}\n{self.account()}")

    async def in_step(self):
        # A file's size can be learnt without reading it.
        async def same():
            return len(await self.opened.doc.text()) == self.path.stat().st_size

        await until(same)

    def account(self):
        return f"{' '.join(self.told)}\n{self.opened.said()}\n{self.path.read_text()}"

    # The document's side

    async def type(self, at_end=True):
        async with Client(self.opened.doc) as tab:
            lines = tab.text.splitlines(True)
            at = len("".join(lines[: self.place(lines) if at_end else 0]))
            line = self.new_line("browser")
            await tab.type("\n", at=at)
            for done in range(0, len(line), 6):
                await tab.type(line[done : done + 6], at=at + done)
                await asyncio.sleep(self.rng.random() * 0.08)
            await tab.saved()
        await self.arrives(line)

    async def edit(self):
        content = "\n" + self.new_line("agent")
        ok(await self.opened.doc.op("edit.apply", kind="insert", quote=FIRST[2], content=content))
        await self.in_step()

    # The file's side

    async def search(self):
        await self.in_step()
        subprocess.run(["grep", "-rq", "end", self.path.parent], check=True)

    async def reload(self):
        await self.in_step()
        self.buffer = self.path.read_text().splitlines()

    async def write_buffer(self):
        data = "".join(f"{line}\n" for line in self.buffer).encode()
        manner = self.rng.choice(["rename", "rename", "in place", "in place", "slowly"])
        self.told.append(f"({manner})")
        if manner == "rename":
            save_by_rename(self.path, data)
            return
        with self.path.open("wb", buffering=0) as file:
            cut = self.rng.randrange(len(data))
            file.write(data[:cut])
            if manner == "slowly":
                await asyncio.sleep(self.rng.random() * 1.5)
            file.write(data[cut:])

    async def save(self):
        """From whatever copy the editor has, however old."""
        self.buffer.insert(self.place(self.buffer), line := self.new_line("editor"))
        await self.write_buffer()
        await self.arrives(line)

    async def delete(self):
        """In one of the two ways that show that the editor has seen the line."""
        choices = [line for line in self.buffer if line in self.wanted and line not in FIRST]
        if not choices:
            return
        line = self.rng.choice(choices)
        if self.rng.random() < 0.5:
            await self.save()
        else:
            await self.edit()
            await self.reload()
        assert line in self.buffer, f"{line!r} was lost\n{self.account()}"
        self.buffer.remove(line)
        self.wanted.remove(line)
        await self.write_buffer()
        await self.arrives(line, gone=True)

    async def stream(self):
        """One `>>` that stays open, now and then for longer than anyone would wait."""
        seconds = self.rng.choice([2, 2, 2, 12])
        self.told.append(f"({seconds} s)")
        await self.in_step()
        with self.path.open("a", buffering=1) as file:
            for turn in range(2 * seconds):
                print(line := self.new_line("shell"), file=file)
                if turn == 1:
                    await self.type(at_end=False)
                await asyncio.sleep(0.5)
        await self.arrives(line)

    async def restart_open(self):
        await self.opened.stop()
        await self.opened.start()

    async def restart_server(self):
        await self.in_step()
        await self.server.restart()

    async def run(self):
        usual = [self.type, self.edit, self.search, self.reload, self.save, self.delete]
        turns = self.rng.choices(usual, [4, 1, 2, 1, 4, 2], k=TURNS)
        for rare in (self.stream, self.restart_open, self.restart_open, self.restart_server):
            turns.insert(self.rng.randrange(len(turns)), rare)
        for turn in turns:
            self.told.append(turn.__name__)
            await turn()
        await self.in_step()
        await self.opened.stop()
        found, wanted = Counter(await self.lines()), Counter(self.wanted)
        assert found == wanted, f"lost {wanted - found}, extra {found - wanted}\n{self.account()}"
        assert self.path.read_text() == await self.opened.doc.text()


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_line_ends_up_once_on_both_sides(server, open_file, seed):
    opened = await open_file("".join(f"{line}\n" for line in FIRST), server)
    await Story(server, opened, seed).run()
