"""Ranges of text and changes to them, in code points unless a name says UTF-16."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_LAST_WORD = re.compile(r"\S+\s*\Z")


class Span(NamedTuple):
    start: int
    end: int


class Edit(NamedTuple):
    """Puts `text` in place of `start:end`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that are in order, do not overlap, and all count in `text`."""
    parts: list[str] = []
    done = 0
    for edit in edits:
        parts += (text[done : edit.start], edit.text)
        done = edit.end
    parts.append(text[done:])
    return "".join(parts)


def moved_span(span: Span, edits: Iterable[Edit]) -> Span:
    """Where it is after them. As in the CRDT, text put in at either edge stays outside."""
    start, end = new_start, new_end = span
    for edit in edits:
        if edit.start > end:
            break
        growth = len(edit.text) - (edit.end - edit.start)
        if edit.end <= start:
            new_start += growth
        elif edit.start < start:
            new_start += edit.start - start
        if edit.start < end:
            new_end += growth if edit.end < end else edit.start - end
    return Span(min(new_start, new_end), new_end)


def joined(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """Makes one of those that overlap or are at most `gap` apart. They must be in order."""
    whole: list[Span] = []
    for span in spans:
        if whole and span.start <= whole[-1].end + gap:
            whole[-1] = Span(whole[-1].start, max(whole[-1].end, span.end))
        else:
            whole.append(span)
    return whole


def word_before(text: str, offset: int, floor: int) -> Span:
    """What a mark at a point is shown on: the last word before it, but nothing before `floor`."""
    word = _LAST_WORD.search(text, max(floor, offset - 40), offset)
    return Span(word.start() if word else offset, offset)
