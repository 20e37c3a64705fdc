"""`kill -9` under load. Clients never come back, so no resend can hide what was lost."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import httpx

from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.server import until

_WORD = re.compile(r"w\d+;")
_KILLS_OF_ONE_DOCUMENT = 10


class Lost(AssertionError):
    pass


class Witnesses:
    """A typist, a watcher and an agent in one document, and the words that they vouch for."""

    def __init__(self, doc, words, rng):
        self.doc, self._words, self._rng = doc, words, rng
        self.acknowledged, self.seen, self.commented = set(), set(), set()

    async def join(self):
        self._typist = await Client(self.doc).connect()
        self._watcher = await Client(self.doc, hocuspocus=False).connect()
        self._typed, self._answers = [], 0

    @property
    def all_have_written(self):
        return self._answers and len(self._typed) > self._typist.unacknowledged

    async def work_until_killed(self):
        await asyncio.gather(self._type(), self._write(), self._watcher.closing())
        self.acknowledged.update(self._typed[: len(self._typed) - self._typist.unacknowledged])
        self.seen.update(_WORD.findall(self._watcher.text))

    async def _type(self):
        while not self._typist.closed:
            self._typed.append(next(self._words))
            # Now and then enough to make the log due for a snapshot.
            padding = " " * 70_000 if self._rng.random() < 0.002 else ""
            await self._typist.type(self._typed[-1] + padding)
            await asyncio.sleep(self._rng.random() / 200)

    async def _write(self):
        with suppress(httpx.TransportError):
            while True:
                self._unanswered = next(self._words)
                await self._send(self._unanswered)
                self._answers += 1

    async def _send(self, word):
        operations = [
            {"type": "text.insert", "position": "before", "content": word},
            {"type": "comment.add", "text": word},
        ]
        headers = {"Idempotency-Key": word, "Prefer": "return=minimal"}
        ok(await self.doc.post("ops", {"operations": operations}, headers))
        self.acknowledged.add(word)
        self.commented.add(word)

    async def check(self):
        """The request that the kill cut off is sent again, and must then be there just once."""
        await self._send(self._unanswered)
        state = await self.doc.state()
        stored = Counter(_WORD.findall(state["markdown"]))
        wrong = {word: stored[word] for word in self.acknowledged | self.seen if stored[word] != 1}
        if wrong:
            raise Lost(f"How often these acknowledged or seen words are stored: {wrong}")
        if sorted(mark["text"] for mark in state["marks"].values()) != sorted(self.commented):
            raise Lost("The stored comments are not those that were acknowledged.")


async def kill_repeatedly(server, kills, seed=0):
    """Returns how many words were vouched for. Raises `Lost`."""
    rng, words, everyone = Random(seed), (f"w{number};" for number in count()), []
    for number in range(kills):
        if number % _KILLS_OF_ONE_DOCUMENT == 0:
            everyone += [Witnesses(await server.create("Start"), words, rng) for _ in range(3)]
        await _kill_once(server, everyone[-3:], rng)
    return sum(len(witnesses.acknowledged | witnesses.seen) for witnesses in everyone)


async def _kill_once(server, present, rng):
    for witnesses in present:
        await witnesses.join()
    work = asyncio.gather(*(witnesses.work_until_killed() for witnesses in present))
    await until(lambda: work.done() or all(each.all_have_written for each in present))
    await asyncio.sleep(rng.expovariate(4))
    server.kill()
    await work
    await server.http.aclose()
    server.start()
    for witnesses in present:
        await witnesses.check()
