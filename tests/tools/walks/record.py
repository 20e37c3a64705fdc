"""What the server holds, read through its API as the owner.

A `replace` rightly removes the text that the owner saw, and nothing else. So it is sent with the
revision that was read here, and that text stays on record. A key that was still on its way is in
no record, and must turn up on offer.
"""

import time
from dataclasses import dataclass

from tests.support.documents import ok
from tests.tools.walks.entries import REFERENCE, letters_in, place_in


@dataclass
class Run:
    start: str
    text: str


@dataclass
class Mark:
    kind: str
    run: int
    words: str
    replies: list
    place: object = None  # None where it is not known
    status: str = "open"


@dataclass(frozen=True)
class Holding:
    kind: str
    words: str
    place: object
    run: int


class Record:
    def __init__(self, doc, text):
        self.doc = doc
        self.runs = [Run(text, text)]
        self.marks = {}
        self.titles = []
        self.files = set()
        self.verdicts = []
        self.restores = 0
        self.links, self.versions = [], {}
        self.revision = self.read_at = self._cursor = 0

    @property
    def run(self):
        return len(self.runs) - 1

    async def read(self):
        self.read_at = time.time()
        state = await self.doc.state()
        # An upload makes an event, and no revision.
        if (state["revision"], state["eventCursor"]) == (self.revision, self._cursor):
            return
        self.revision, text = state["revision"], state["markdown"]
        self.runs[-1].text = text
        # Events tell of the marks and titles that came and went between two reads.
        events = ok(await self.doc.get("events/pending", after=self._cursor, limit=200))["events"]
        for event in events:
            if event["id"] <= state["eventCursor"]:
                self._cursor = event["id"]
                self._note(event["type"], event["data"])
        for mark_id, mark in self.marks.items():
            if mark.status == "open" and mark_id not in state["marks"]:
                mark.status = "vanished"
        for mark_id, shown in state["marks"].items():
            self._see(self.marks[mark_id], shown, text)

    def _note(self, happening, data):
        subject, *_, verb = happening.split(".")
        mark = self.marks.get(data.get("markId"))
        if subject == "attachment":
            self.files.add(data["sha256"])
        elif verb == "added":
            words = data["text" if subject == "comment" else "content"]
            self.marks[data["markId"]] = Mark(subject, self.run, words, [])
        elif verb == "modified":
            mark.words = data["content"]
        elif verb == "replied":
            mark.replies.append(data["text"])
        elif verb in ("accepted", "rejected", "resolved", "unresolved"):
            self.verdicts.append((verb, mark))
            if subject == "suggestion":
                mark.status = verb
        elif happening == "document.title.updated":
            self.titles.append(data["title"])
        elif verb == "restored":
            self.restores += 1

    def _see(self, mark, shown, text):
        mark.replies = [reply["text"] for reply in shown["replies"]]
        if mark.kind == "comment":
            mark.words, mark.place = shown["text"], "".join(filter(str.isascii, shown["source"]))
            return
        mark.words = shown.get("content", "")
        if mark.run == self.run:
            mark.place = place_in(text, int(shown["endRel"].removeprefix("char:")))

    async def read_lists(self):
        self.links = ok(await self.doc.get("access-links"))["links"]
        versions = ok(await self.doc.get("versions"))["versions"]
        self.versions |= {version["id"]: version["name"] for version in versions}

    async def replace(self, text=None):
        """With no text, the new history starts from the text as it is."""
        while True:
            await self.read_lists()
            before = None
            while before != self.revision:
                before = self.revision
                await self.read()
            start = text or self.runs[-1].text
            reply = await self.doc.post("replace", {"markdown": start, "baseRevision": before})
            if reply.json().get("code") != "STALE_BASE":
                ok(reply)
                self.runs.append(Run(start, start))
                return

    def holdings(self):
        """Each piece of typed text that the server has, or had when the owner removed it."""
        for number, run in enumerate(self.runs):
            lines = {}
            for offset, letter in enumerate(run.text):
                if not letter.isascii() and letter not in run.start:
                    lines.setdefault(place_in(run.text, offset), []).append(letter)
            for place, letters in lines.items():
                yield Holding("text", "".join(letters), place, number)
        for mark_id, mark in self.marks.items():
            if mark.status == "vanished":
                continue
            if mark.status != "accepted":
                kind = mark.kind if mark.status == "open" else "rejected suggestion"
                yield Holding(kind, mark.words, mark.place, mark.run)
            for reply in mark.replies:
                yield Holding("reply", reply, mark_id, mark.run)
        for title in self.titles:
            yield Holding("title", title, None, 0)

    def stored(self):
        letters = {letter for holding in self.holdings() for letter in letters_in(holding.words)}
        paths = {path for run in self.runs for path in REFERENCE.findall(run.text)}
        return letters | paths | self.files

    def mark_on(self, card):
        """The id of the mark that a card with this text shows, unless that is in doubt."""
        found = [
            mark_id
            for mark_id, mark in self.marks.items()
            if mark.words and mark.words[0] in letters_in(card)
        ]
        return found[0] if len(found) == 1 else None
