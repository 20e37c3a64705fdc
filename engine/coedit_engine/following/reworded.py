"""Finds a few words in their passage, when one write has both moved and reworded that.

The passage is known by the words on each side. It must be clearly the most like the one that left,
and that one the most like it of all that were there.
"""

import re
from collections.abc import Generator
from typing import NamedTuple, Self

from rapidfuzz.distance import LCSseq

from coedit_engine.following.arrivals import Arrivals
from coedit_engine.following.matching import stands_as_it_did
from coedit_engine.following.search import MOST_PLACES, find_one
from coedit_engine.marks import Trace
from coedit_engine.text.lines import UNSPACED
from coedit_engine.text.spans import Span

_REACH, _WORDS = 160, 12  # on each side, in characters and in words
_LEAST_SHARED = 4  # words
_ALIKE, _CLEAR_LEAD = 0.6, 0.1  # shares of the words
_MOST_TWINS = 500
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
# A line end that is no mere wrap
_BLOCK_END = re.compile(r"\n[ \t>]*(?:[\r\n|#]|[-*+] |\d+[.)] )")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


class _Sides(NamedTuple):
    before: list[str]
    after: list[str]

    @classmethod
    def of(cls, text: str, start: int, end: int) -> Self:
        before = _BLOCK_END.split(text[max(start - _REACH, 0) : start])[-1]
        after = _BLOCK_END.split(text[end : end + _REACH])[0]
        return cls(words_in(before)[-_WORDS:], words_in(after)[:_WORDS])

    def likeness(self, other: Self) -> float:
        shared = sum(map(LCSseq.similarity, self, other))
        return 2 * shared / sum(map(len, (*self, *other))) if shared >= _LEAST_SHARED else 0


def find_reworded(
    old: str, start: int, trace: Trace, text: str, left: Span, arrivals: Arrivals
) -> Generator[None, None, int | None]:
    """Where the words are that stood at `start` in `old`. Their mark is now at `left`."""
    size = len(trace.words)
    own = _Sides.of(old, start, start + size)
    around = Span(max(left.start - _REACH // 4, 0), min(left.end + _REACH // 4, len(text)))
    is_old = 2 * arrivals.count(*around) < around.end - around.start
    if is_old and own.likeness(_Sides.of(text, *left)) >= _ALIKE:  # the passage has stayed
        return None
    if len(places := arrivals.places_of(trace.words, MOST_PLACES)) == MOST_PLACES:
        return None
    ranked = sorted(
        (own.likeness(_Sides.of(text, at, at + size)), at)
        for at in {*places, *[left.start] * (text[left.start : left.end] == trace.words)}
        if stands_as_it_did(text, trace, at)
    )
    if not ranked:
        return None
    likeness, best = ranked.pop()
    most = likeness - _CLEAR_LEAD
    if likeness < _ALIKE or best not in places or (ranked and ranked[-1][0] > most):
        return None
    there, twins = _Sides.of(text, best, best + size), find_one(old, trace.words, _MOST_TWINS)
    for at in twins:
        if at != start and stands_as_it_did(old, trace, at):
            if there.likeness(_Sides.of(old, at, at + size)) > most:
                return None
            yield
    return best if len(twins) < _MOST_TWINS else None
