"""The text that one write has brought."""

from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterable

from coedit_engine.crdt.document import Document
from coedit_engine.crdt.items import Range
from coedit_engine.following.search import PASSES
from coedit_engine.text.spans import Span, joined

_CALL = 500  # starting a search costs about as much as going through this many characters


class Arrivals:
    def __init__(self, text: str, spans: list[Span]) -> None:
        self._text = text
        self._spans = joined(sorted(spans))
        self._windows = joined(self._spans, _CALL)
        self._cost = sum(end - start + _CALL for start, end in self._windows)

    def __bool__(self) -> bool:
        return bool(self._spans)

    def count(self, start: int, end: int) -> int:
        """How many of the characters between the two are new."""
        first = bisect_right(self._spans, start, key=lambda span: span.end)
        spans = self._spans[first : bisect_left(self._spans, (end, 0))]
        return sum(min(span.end, end) - max(span.start, start) for span in spans)

    def are_few(self, searches: int) -> bool:
        """Whether that many calls of `may_hold` cost less than one search of the whole text."""
        return searches * self._cost < PASSES * max(len(self._text), 10 * _CALL)

    def may_hold(self, words: str) -> bool:
        reach = len(words) - 1
        for start, end in self._windows:
            if self._text.find(words, max(start - reach, 0), end + reach) >= 0:
                return True
        return False

    def places_of(self, words: str, most: int) -> list[int]:
        """Where the words start, if they are at least partly new there."""
        reach, places = len(words) - 1, set[int]()
        for start, end in self._windows:
            at = max(start - reach, 0) - 1
            while len(places) < most and (at := self._text.find(words, at + 1, end + reach)) >= 0:
                if self.count(at, at + len(words)):
                    places.add(at)
        return sorted(places)


def locate_arrivals(document: Document, added: Iterable[Range]) -> Generator[None, None, Arrivals]:
    layout, offset, spans = document.layout(), document.index.from_utf16, []
    for ids in added:
        for start, end in layout.spans(*ids):
            spans.append(Span(offset(start), offset(end)))
            yield
    return Arrivals(document.text, spans)
