"""What the actors of one history share: the dice, the servers, and the record of what they saw."""

import asyncio
import io
import re
from collections import Counter, defaultdict
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, field

from tests.tools.simulation.machine import Machine

# Each write has a character of its own, which no diff and no merge can split.
_FIRST_TOKEN = 0x4E00
tokens_in = re.compile("[\u4e00-\u9fff]").findall


@dataclass(eq=False)
class Write:
    slug: str
    kind: str  # "insert", "delete", "replace", "revert", or "mark" for a comment or a suggestion
    link: str
    token: str | None = None  # what it adds
    removes: str | None = None
    erases: tuple[int, int] | None = None  # the Yjs id of the token that a person deleted
    brings_back: str = ""  # the tokens that a revert returns to the text
    run: str | None = None  # the only one that it may land in
    made_by: tuple[int, int] | None = None  # a person's Yjs client, and its clock afterwards
    carriers: list = field(default_factory=list)  # the connections that it was sent over
    acknowledged: int | None = None  # the step at which the server said that it was stored
    revision: int | None = None  # the one that a request was told it made
    refused: str | None = None  # the code, if every try was told that nothing was written


@dataclass
class Sighting:
    slug: str
    link: str
    tokens: set
    step: int
    connection: object = None


@dataclass
class Sheet:
    """A document, as its owner knows it."""

    slug: str
    owner: "Pass"
    passes: list = field(default_factory=list)
    places: list = field(default_factory=list)  # its own address, and its space's if it has one


@dataclass
class Pass:
    id: str
    token: str


class World:
    def __init__(self, loop, rng, backend):
        self.loop, self.rng, self.backend = loop, rng, backend
        self.outside = copy_context()
        self.log = io.StringIO()
        self.machines = [Machine(self, number) for number in range(backend.servers)]
        self.attempts, self.writes, self.sightings, self.connections = [], [], [], []
        self.absences = defaultdict(list)  # by principal
        self.story = []
        self.tally = Counter()
        # Nobody types these away: a deletion that crosses a move misses the new copy.
        self.moving = set()
        self.locked_until = 0
        self.stormy = False
        self._calms = self._tokens = 0
        # A history with a few kinds of fault goes deeper than one with all of them at once.
        self._odds = {}

    def strikes(self, fault):
        if not self.stormy or self._calms:
            return False
        if fault not in self._odds:
            self._odds[fault] = self.rng.choice((0, 0, 0.02, 0.1))
        if struck := self.rng.random() < self._odds[fault]:
            self.tell("fault", fault)
        return struck

    @contextmanager
    def calm(self):
        self._calms += 1
        try:
            yield
        finally:
            self._calms -= 1

    async def stall(self):
        await asyncio.sleep(
            self.rng.choice((0.02, 0.1, 0.1, 0.5, 0.5, 6)) * self.rng.uniform(0.5, 1)
        )

    def latency(self):
        return self.rng.random() * (0.5 if self.strikes("slow frame") else 0.005)

    def any_machine(self):
        return self.rng.choice(self.machines)

    def new_token(self):
        self._tokens += 1
        return chr(_FIRST_TOKEN + self._tokens)

    def new_write(self, *arguments, **fields):
        self.writes.append(Write(*arguments, **fields))
        return self.writes[-1]

    def tell(self, who, what, *details):
        self.tally[what] += 1
        self.story.append((round(self.loop.time(), 4), who, what, *details))
