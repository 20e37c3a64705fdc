"""The line of a text that best shows why it was found."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from coedit_engine.search.terms import Word, fold
from coedit_engine.text.lines import line_end, line_start

_LENGTH = 200
_LEAD = 50
_PLACES_OF_A_WORD = 40


class Snippet(NamedTuple):
    lines_down: int
    text: str


def snippet(text: str, words: Sequence[Word]) -> Snippet:
    """The first of the lines that have the most of the words, or else the first with any text."""
    folded = fold(text)
    lines: dict[int, dict[Word, int]] = {}  # by where each starts, the place of each word in it
    for word in words:
        for at in word.places(folded, _PLACES_OF_A_WORD):
            lines.setdefault(folded.rfind("\n", 0, at) + 1, {}).setdefault(word, at)
    if not lines:
        blank = len(text) - len(text.lstrip())
        return Snippet(text.count("\n", 0, blank), _excerpt(text[blank:].partition("\n")[0], 0))
    start = min(lines, key=lambda start: (-len(lines[start]), start))
    number = folded.count("\n", 0, start)
    line = text.split("\n", number + 1)[number]
    at = lines[start][max(lines[start], key=lambda word: len(word.text))] - start
    if len(line) > _LENGTH and not line.isascii():
        at = bisect_right(range(len(line)), at, key=lambda end: len(fold(line[:end]))) - 1
    return Snippet(number, _excerpt(line, at))


def line_around(text: str, at: int) -> str:
    start = line_start(text, at)
    return _excerpt(text[start : line_end(text, at)], at - start)


def _excerpt(line: str, at: int) -> str:
    """A long line is cut down to what is around that place, between words if it can be."""
    start = max(min(at - _LEAD, len(line) - _LENGTH), 0)
    end = start + _LENGTH
    if start:
        start = line.find(" ", start, min(start + 20, at)) + 1 or start
    if end < len(line) and (space := line.rfind(" ", end - 20, end)) > 0:
        end = space
    return "…" * (start > 0) + line[start:end].strip() + "…" * (end < len(line))
