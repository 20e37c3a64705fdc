"""Tells, without reading the document, whether a key can have completed some mark's words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from coedit_engine.crdt.encoding import read_string
from coedit_engine.crdt.items import CLOCK_BITS, NO_ID, Range, read_items
from coedit_engine.crdt.updates import Update
from coedit_engine.following.matching import Passage
from coedit_engine.following.watchlist import Watchlist
from coedit_engine.marks import Trace

_TAIL = 16  # characters
_MOST_RUNS = 1000

Sought = Mapping[str, Sequence[tuple[Trace, Passage]]]  # by the mark's id


def is_typing(update: Update, joined: int) -> bool:
    """Whether it inserts no more than a key or an input method does, at one place."""
    if len(update.sections) != 1 or update.stubs:
        return not update.sections
    ((_, _, text_bytes),) = update.sections.values()
    return (text_bytes <= _TAIL or joined > 1) and len(update.cuts) <= 2


@dataclass(slots=True)
class _Run:
    """Keys that one client typed one after another."""

    start: int
    end: int
    tail: str
    near: set[str]  # the marks beside which it began
    is_resumed: bool  # it goes on from text that was not seen here, as that of a sync is not


class KeyFilter:
    """A key counts if it ends a whole passage, or adds to a mark's words where they were."""

    def __init__(self, sought: Sought) -> None:
        self.places = Watchlist()  # of the sought marks, with the character on each side
        self._sought = sought
        self._runs: dict[int, _Run] = {}
        self._endings: set[str] | None = None
        self._lengths: set[int] = set()

    def note_change(self) -> None:
        self._endings = None

    def completing(self, update: Update) -> Iterable[Range]:
        """The runs of keys that are worth a search."""
        for own, length, left, right, text_at, _ in read_items(update.data):
            client, clock = own >> 32, own & CLOCK_BITS
            run = self._runs.get(client)
            if run is None or run.end != clock or left != own - 1:
                if len(self._runs) >= _MOST_RUNS:
                    self._runs.clear()
                run = self._runs[client] = _Run(clock, clock, "", set(), left == own - 1)
            run.near.update(self._beside(left), self._beside(right))
            run.end += length
            counts = False
            for key in read_string(update.data, text_at)[0]:
                run.tail = (run.tail + key)[-_TAIL:]
                counts = counts or self._ends_passage(run.tail) or self._adds_to_words(run)
                counts = counts or self._may_finish(run)
            if counts:
                yield client, run.start, run.end

    def _beside(self, unit: int) -> Iterable[str]:
        clock = unit & CLOCK_BITS
        return () if unit == NO_ID else self.places.on(unit >> 32, clock, clock + 1)

    def _ends_passage(self, tail: str) -> bool:
        if self._endings is None:
            sought = self._sought.values()
            self._endings = {passage.text[-_TAIL:] for each in sought for _, passage in each}
            self._lengths = set(map(len, self._endings))
        return any(tail[-length:] in self._endings for length in self._lengths)

    def _may_finish(self, run: _Run) -> bool:
        """Until its tail is full, the keys that it lacks may be the rest of any ending."""
        if not run.is_resumed or len(run.tail) == _TAIL:
            return False
        return any(
            trace.words.endswith(run.tail) or passage.text.endswith(run.tail)
            for each in self._sought.values()
            for trace, passage in each
        )

    def _adds_to_words(self, run: _Run) -> bool:
        if not run.near:
            return False
        ends = tuple(run.tail[at:] for at in range(len(run.tail)))
        return any(
            run.tail in trace.words or trace.words.startswith(ends)
            for mark_id in run.near
            for trace, _ in self._sought.get(mark_id, ())
        )
