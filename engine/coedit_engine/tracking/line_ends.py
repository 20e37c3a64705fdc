"""A line end that is only written otherwise is no change.

One LF line added to a CRLF file makes it a mixed one, whose text then has every line's CR.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from coedit_engine.text.spans import Edit, Span

_PAIR = re.compile("\r\n")


class Uniform:
    """A part of a text with LF for each line end. `cut` says that it ends in half a CRLF."""

    def __init__(self, part: str, *, cut: bool) -> None:
        self._part = part.removesuffix("\r") if cut else part
        self.text = self._part.replace("\r\n", "\n").replace("\r", "\n")
        self._pairs = [pair.start() - n for n, pair in enumerate(_PAIR.finditer(self._part))]

    def after_return(self, added: Span) -> Span:
        """Of two ways to read an added line, the one that leaves the line above its CR."""
        start, end = added
        is_shifted = self.original(added)[1].startswith("\r") and self.text.startswith("\n", end)
        return Span(start + 1, end + 1) if is_shifted else added

    def original(self, span: Span) -> tuple[Span, str]:
        """Where that is in the part, and what it reads there."""
        start, end = (at + bisect_left(self._pairs, at) for at in span)
        return Span(start, end), self._part[start:end]


def with_line_feeds(old: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """A diff may take the end of an added line for that of the line above, which has a CR now."""
    for at, (start, end, text) in enumerate(edits, 1):
        feed = old.find("\n", end, edits[at].start if at < len(edits) else len(old))
        rest = old[end : feed + 1] if feed >= 0 and "\r" not in old[feed - 1 : feed] else ""
        takes = rest and f"{rest[:-1]}\r" in text.removesuffix("\r")
        yield Edit(start, feed + 1, text + rest) if takes else Edit(start, end, text)


def uniform_at(text: str, start: int, end: int) -> Callable[[str], Uniform]:
    """For what may stand in that span."""
    cut = text.startswith("\n", end) and not text.endswith("\r", 0, start)
    return lambda part: Uniform(part, cut=cut)
