"""Random concurrent edits, with real Yjs as the judge. MARK_SEEDS=200 searches much further."""

import asyncio
import os
import re
from collections import Counter
from random import Random

from tests.support.documents import ok

SEEDS = range(int(os.environ.get("MARK_SEEDS", "4")))
BITS = ("a", " ", "\n", "é", "e\u0301", "語", "한", "😀", "😀😀", "𠮷", "👩‍💻", "🇯🇵")
# Edits come right up to these words, but never inside them. Other marks get no such care.
WORDS = ("«café»", "«日本語»", "🦊fox🦊", "🐙", "«nai\u0308ve 𩸽»", "«plain»")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def utf16_span(text, start, end):
    return [units(text[:start]), units(text[:end])]


def span_of(text, word):
    return utf16_span(text, text.index(word), text.index(word) + len(word))


class Story:
    """Three people and an agent edit one document. One of the people is often offline."""

    def __init__(self, seed, yjs):
        self.seed = seed
        self.yjs = yjs
        self.random = Random(seed)
        self.anchors = {}  # for each mark, the positions that Yjs makes for its range
        self.words = {}
        self.counts = Counter()

    async def begin(self, server):
        self.doc = await server.create("".join(self.noise(8) + word for word in WORDS) + "😀")
        providers = ["hocuspocus", "y-websocket", self.random.choice(["hocuspocus", "y-websocket"])]
        self.peers = [await self.yjs.join(self.doc, provider) for provider in providers]

    def noise(self, most):
        return "".join(self.random.choices(BITS, k=self.random.randint(1, most)))

    async def chapter(self):
        *online, traveller = self.peers
        for _ in range(2):
            await self.mark(self.random.choice(WORDS))
            await self.mark_anything()
            await traveller.disconnect()
            for _ in range(self.random.randint(2, 6)):
                edits = [[peer.id, self.patch(await peer.get("text"))] for peer in self.peers]
                await asyncio.gather(self.yjs.call("editTogether", edits), self.agent_edit())
                await self.check(online)
            await traveller.connect()
            await self.check(self.peers)

    def patch(self, text):
        kept = [span_of(text, word) for word in WORDS]
        in_pairs = [units(text[:at]) + 1 for at, char in enumerate(text) if ord(char) > 0xFFFF]
        edges = [edge for span in kept for edge in span]
        # A stray accent or joiner would join the word before it, whose quote would then miss.
        joined = re.finditer("e\u0301|👩\u200d", text)
        kept += [utf16_span(text, *pair.span()) for pair in joined]
        while True:
            places = self.random.choice([range(units(text) + 1), in_pairs, edges])
            start = self.random.choice(places)
            end = min(start + self.random.choice([0, 0, 1, 2, 7]), units(text))
            if not any(start < last and first < end for first, last in kept):
                self.counts["split pairs"] += start in in_pairs or end in in_pairs
                typing = start == end or self.random.random() < 0.3
                return [start, end - start, self.noise(3) if typing else ""]

    async def agent_edit(self):
        word = self.random.choice(WORDS)
        ok(await self.doc.op("edit.apply", kind="insert", quote=word, content=self.noise(2)))

    async def mark(self, word):
        start, end = span_of(await self.peers[0].get("text"), word)
        anchor = await self.peers[0].call("anchor", {"start": start, "end": end})
        if self.random.random() < 0.5:
            made = await self.doc.op("comment.add", quote=word, text="Why?")
        else:
            made = await self.doc.op("suggestion.add", kind="replace", quote=word, content="→")
        self.anchors[ok(made)["markId"]] = anchor
        self.words[ok(made)["markId"]] = word

    async def mark_anything(self):
        """By relative positions, as the editor does."""
        text = await self.peers[0].get("text")
        at = self.random.randrange(len(text))
        start, end = utf16_span(text, at, at + self.random.randint(1, 5))
        anchor = await self.peers[0].call("anchor", {"start": start, "end": end})
        made = await self.doc.op("comment.add", range=anchor, text="And this?")
        self.anchors[ok(made)["markId"]] = anchor

    async def check(self, peers):
        await self.yjs.settle(peers)

        state = await self.doc.state()
        text, marks = state["markdown"], state["marks"]
        assert marks.keys() == self.anchors.keys(), self.seed
        ranges = {
            id: [int(marks[id][edge].removeprefix("char:")) for edge in ("startRel", "endRel")]
            for id in self.anchors
        }
        for id, word in self.words.items():
            assert text[slice(*ranges[id])] == word, self.seed
            assert not marks[id]["outdated"] and not marks[id]["orphaned"], self.seed
        spans = [utf16_span(text, *span) for span in ranges.values()]
        for peer in peers:
            await peer.shows("text", text)
            for anchors in (self.anchors.values(), (marks[id]["anchor"] for id in self.anchors)):
                located = await peer.call("locate", list(anchors))
                assert [[start, max(start, end)] for start, end in located] == spans, self.seed
        self.counts["marks edited"] += any(
            text[slice(*ranges[id])] != marks[id]["source"] for id in ranges
        )


async def test_marks_stay_on_their_words_through_concurrent_edits_and_reloads(server_process, yjs):
    stories = [Story(seed, yjs) for seed in SEEDS]
    for story in stories:
        await story.begin(server_process)
        await story.chapter()

    # A kill leaves the log to replay, and a stop leaves a snapshot.
    for end in (server_process.kill, server_process.stop):
        for story in stories:
            for peer in story.peers:
                await peer.disconnect()
        end()
        server_process.start()
        for story in stories:
            newcomer = await yjs.join(story.doc, "y-websocket")
            await story.check([newcomer, *story.peers])
            await newcomer.disconnect()
            for peer in story.peers:
                await peer.connect()
            await story.chapter()

    counts = sum((story.counts for story in stories), Counter())
    assert counts["split pairs"] > 10 * len(SEEDS) and counts["marks edited"]
    assert not server_process.logs("internal error")
