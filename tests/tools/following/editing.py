"""Edits a real document at random, through a socket and through ops, and checks every step."""

import random
import re
from collections import Counter

from pycrdt import UndoManager

from coedit_collab.clients import wire
from coedit_engine.text.diff import minimal_edits
from tests.support.clients import Client
from tests.support.documents import ok
from tests.support.paths import ROOT
from tests.tools.following.oracle import Oracle, Wrong

DOCUMENTS = sorted((ROOT / "docs").glob("*.md"))
_SENTENCE = re.compile(r"[A-Z][^.\n|]{30,}\.")
_WORD = re.compile(r"\w+")
_LONGEST = 6000  # characters of a document, so that edits and marks often meet
# Here the emoji is two characters, as it is two units to Yjs. No edit falls inside it.
_EMOJI, _UNITS = "😀\n\n", "\0\0\n\n"


def _real(text):
    return _EMOJI + text.removeprefix(_UNITS)


class Editing:
    def __init__(self, server, seed, documents=DOCUMENTS):
        self.server, self.rng = server, random.Random(seed)
        self.path = self.rng.choice(documents)
        self.done = Counter()
        self.story = []
        self._spans, self._past = {}, []

    async def run(self, steps):
        await self._begin()
        acts = (self._type, self._delete, self._undo, self._move, self._rewrite, self._restore)
        try:
            for _ in range(steps):
                self._past.append((self.oracle.text, self.oracle.descent))
                act = self.rng.choices((*acts, self._restart), (3, 3, 4, 6, 3, 5, 0.3))[0]
                if self.oracle.text == _UNITS and act != self._restore:
                    act = self._type  # no passage is left to work on
                self.done[act.__name__[1:]] += 1
                self.story.append(act.__name__[1:])
                await act()
        except Wrong as wrong:
            wrong.add_note(f"In {self.path.name}, after: {self.story[-8:]}")
            raise
        finally:
            await self.client.disconnect()
        return self.oracle.returns

    async def _begin(self):
        whole = re.sub(r"[\r\U00010000-\U0010ffff]", "", self.path.read_text())
        first = self.rng.randrange(max(len(whole) - _LONGEST, 1))
        text = _UNITS + whole[first : first + _LONGEST]
        sentences = [each for each in _SENTENCE.finditer(text) if text.count(each[0]) == 1]
        chosen = self.rng.sample(sentences, min(len(sentences), 9))
        length, twinned = len(text), chosen[:2]
        text += "".join(f"\n\nAs was said before: {each[0]} Or so." for each in twinned)
        self.oracle = oracle = Oracle(text)
        oracle.twins = set(oracle.descent[length:])
        self.doc = await self.server.create(_real(text))
        self.client = await Client(self.doc).connect()
        self._seeing = self.client.ytext.observe(lambda event: oracle.see(event.delta))
        for number, sentence in enumerate(chosen):
            (start, end), line = sentence.span(), None
            if number % 3 == 2:
                line = text[text.rfind("\n", 0, start) : end + 1]
                start, end = self.rng.choice(list(_WORD.finditer(text, start, end))).span()
            words = text[start:end]
            nth = len(re.findall(f"(?={re.escape(words)})", text[: end - 1]))
            target = {"anchor": words, "occurrence": nth, "mode": "exact"}
            op = {"type": "comment.add", "text": "Why?"}
            if number % 2:
                op = {"type": "suggestion.add", "kind": "replace", "content": "No."}
            made = ok(await self.doc.post("ops", op | {"target": target}))
            oracle.expect(made["markId"], start, end, line, sentence in twinned)
        await self._check()

    # What people do

    async def _type(self):
        at = self._somewhere()
        for offset, key in enumerate(self.rng.choice(("x", " so", "9 "))):
            await self._change([(at + offset, 0, key, None)], "socket")

    async def _delete(self):
        start, end = self._passage()
        await self._change([(start, end - start, "", [])])

    async def _undo(self):
        history, before = UndoManager(scopes=[self.client.ytext]), self._past[-1]
        start, end = self._passage()
        await self._change([(start, end - start, self.rng.choice(("", "", "TBD")), None)], "socket")
        after = self.oracle.text, self.oracle.descent
        turns = [(history.undo, before), (history.redo, after), (history.undo, before)]
        for turn, state in turns[: self.rng.choice((1, 3))]:
            self._step(*state)
            await self._send(turn)
            await self._check()

    async def _move(self):
        text, (start, end) = self.oracle.text, self._passage()
        lines = [each.end() for each in re.finditer("\n", text) if len(_UNITS) <= each.end()]
        to = self.rng.choice([at for at in lines if not start < at < end])
        size, words = end - start, (text[start:end], self.oracle.descent[start:end])
        order = self.rng.choice(("cut first", "paste first", "at once"))
        cut = (start + size * (to <= start), size, "", [])
        if order == "cut first":
            await self._change([(start, size, "", [])])
            await self._change([(to - size * (to >= end), 0, *words)])
        elif order == "paste first":
            await self._change([(to, 0, *words)])
            await self._change([cut], copied_at=self.oracle.step)
        else:
            await self._change([(to, 0, *words), cut])

    async def _rewrite(self):
        text, share = self.oracle.text, self.rng.choice((0.2, 0.5, 1))
        words = list(_WORD.finditer(text, *self._passage()))[::-1]
        await self._change(
            [
                (each.start(), len(each[0]), self.rng.choice(("lorem", "ipsum", "sit amet")), None)
                for each in words
                if self.rng.random() < share
            ]
        )

    async def _restore(self):
        text, descent = self.rng.choice([*self._past[-4:], self._past[0], self._past[0]])
        await self._change([(0, len(self.oracle.text), text, descent)], self._route("op", "save"))

    async def _restart(self):
        await self.client.disconnect()
        await self.server.restart()
        await self.client.connect()

    def _somewhere(self):
        """Mostly in or near a mark."""
        start, end = self.rng.choice(list(self._spans.values()))
        at = self.rng.randint(start - 10, end + 10)
        if self.rng.random() < 0.2:
            at = self.rng.choice((0, len(self.oracle.text) - 60)) + self.rng.randrange(60)
        return min(max(at, len(_UNITS)), len(self.oracle.text))

    def _passage(self):
        """A few letters, a mark's words, a line, a paragraph or several."""
        text, at = self.oracle.text, self._somewhere()
        edge = self.rng.choice((None, "mark", "\n", "\n", "\n\n", "\n#"))
        if edge is None:
            start, end = at, at + self.rng.randint(1, 30)
        elif edge == "mark":
            start, end = self.rng.choice(list(self._spans.values()))
        else:
            start = max(text.rfind(edge, 0, at) + 1, at - 900)
            end = min((text + edge).find(edge, at) + 1, at + 900)
        start = min(max(start, len(_UNITS)), len(text) - 1)
        return start, min(max(end, start + 1), len(text))

    # How it reaches the server

    def _route(self, *routes):
        return self.rng.choice(routes or ("socket", "socket", "op", "save"))

    def _step(self, text, descent):
        self.oracle.step += 1
        self.oracle.text, self.oracle.descent = text, descent

    async def _change(self, edits, route=None, copied_at=None):
        """Each edit is an offset, a length to delete, a text, and its descent unless it is new."""
        oracle, route = self.oracle, route or self._route()
        old, text, descent = oracle.text, oracle.text, oracle.descent
        for at, deleted, new, its_descent in edits:
            text = text[:at] + new + text[at + deleted :]
            descent = (
                descent[:at] + (its_descent or oracle.fresh(len(new))) + descent[at + deleted :]
            )
        self._step(text, descent)
        self.story.append((route, [(at, gone, new[:40]) for at, gone, new, _ in edits[:3]]))
        if route == "op":
            ok(await self.doc.op("version.restore", content=_real(text)))
        elif route == "save":
            diff = [(a, b - a, new, None) for a, b, new in reversed(minimal_edits(old, text))]
            await self._send(lambda: self._edit(diff), wire.STEP_2)
        else:
            await self._send(lambda: self._edit(edits))
        await self._check(copied_at)

    def _edit(self, edits):
        ytext = self.client.ytext
        with self.client.ydoc.transaction():
            for at, deleted, new, _ in edits:
                if deleted:
                    del ytext[at : at + deleted]
                if new:
                    ytext.insert(at, new)

    async def _send(self, change, step=wire.UPDATE):
        """A save goes as `coedit open` sends it: in a sync, with every deletion there ever was."""
        ydoc, updates = self.client.ydoc, []
        known = ydoc.get_state()
        subscription = ydoc.observe(lambda event: updates.append(event.update))
        change()
        ydoc.unobserve(subscription)
        for update in updates if step == wire.UPDATE else [ydoc.get_update(known)]:
            await self.client.send_update(update, step)
        await self.client.saved()

    async def _check(self, copied_at=None):
        await self.client.sees(_real(self.oracle.text))
        self._spans = {
            mark_id: [_unit(mark[edge]) for edge in ("startRel", "endRel")]
            for mark_id, mark in (await self.doc.state())["marks"].items()
        }
        self.oracle.check(self._spans, copied_at)


def _unit(position):
    return (offset := int(position.removeprefix("char:"))) + bool(offset)
