"""Compares what a write costs on a long history and on a fresh copy of the same text."""

import gzip
import json
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.clients import Client
from tests.support.documents import ok
from tests.tools.limits.rig import CappedServer
from tests.tools.limits.texts import prose

_SAMPLES = 5
_MINIMAL = {"Prefer": "return=minimal"}


@dataclass
class Row:
    name: str
    aged_seconds: float
    fresh_seconds: float
    is_judged: bool = True

    @property
    def ratio(self):
        return self.aged_seconds / self.fresh_seconds

    def __str__(self):
        times = f"{self.aged_seconds * 1000:7.1f} ms, fresh {self.fresh_seconds * 1000:6.1f} ms"
        return f"{self.name:44}{times} ({self.ratio:4.1f}x)"


def reworded(text, rng, share=0.05):
    """Each new word is as long as the old one, so the text keeps its size."""

    def word(old):
        if rng.random() >= share:
            return old[0]
        return "".join(rng.choices("etaoinshrdlucmfw", k=len(old[0])))

    return re.sub(r"[A-Za-z]+", word, text)


async def rewritten_history(server):
    return await server.create(prose(100_000))


def recorded_history(file):
    async def history(server):
        doc = await server.create()
        async with Client(doc) as client:
            for transaction in json.loads(gzip.decompress(file.read_bytes()))["txns"]:
                for at, deleted, inserted in transaction["patches"]:
                    del client.ytext[at : at + deleted]
                    client.ytext.insert(at, inserted)
            await client.send_update(client.ydoc.get_update())
            await client.saved()
        return doc

    return history


async def age(history, rewrites):
    with TemporaryDirectory() as folder, CappedServer(Path(folder) / "data") as server:
        doc = await history(server)
        subject = _Subject(server, doc, await doc.text())
        rows = [await subject.compare("the first rewrite, which lays it out", _rewrite, 1)]
        rows.append(await subject.compare(f"the next {_SAMPLES}", _rewrite))
        for _ in range(rewrites - 1 - 2 * _SAMPLES):
            await subject.write(_rewrite)
        rows.append(await subject.compare(f"the {_SAMPLES} up to rewrite {rewrites}", _rewrite))
        rows.append(await subject.compare("then a rewrite of 30%", _large_rewrite, 1))
        rows.append(await subject.compare("then one word", _one_word))
        rows[0].is_judged = False
        assert await doc.text() == subject.text
        await server.http.aclose()
    return rows


def _rewrite(text, rng, share=0.05):
    text = reworded(text, rng, share)
    return text, {"type": "rewrite.apply", "content": text, "force": True}


def _large_rewrite(text, rng):
    return _rewrite(text, rng, 0.3)


def _one_word(text, rng):
    quotes = re.findall(r"(?<= )(?:[a-z]+ ){5}[a-z]+(?= )", text)
    quote = rng.choice([quote for quote in quotes[:100] if text.count(quote) == 1])
    op = {"type": "edit.apply", "kind": "insert", "quote": quote, "content": " more"}
    return text.replace(quote, f"{quote} more"), op


class _Subject:
    def __init__(self, server, doc, text):
        self.server, self.doc, self.text, self.rng = server, doc, text, Random(0)

    async def write(self, change):
        self.text, self.op = change(self.text, self.rng)
        return await self._cost(self.doc)

    async def compare(self, name, change, samples=_SAMPLES):
        """Medians, as a snapshot of some document now and then falls into a sample."""
        aged, fresh = [], []
        for _ in range(samples):
            copy = await self.server.create(self.text)
            assert await copy.text() == await self.doc.text()  # which loads both
            aged.append(await self.write(change))
            fresh.append(await self._cost(copy))
        return Row(name, median(aged), median(fresh))

    async def _cost(self, doc):
        before = self.server.cpu_seconds()
        ok(await doc.post("ops", self.op, _MINIMAL))
        return self.server.cpu_seconds() - before
