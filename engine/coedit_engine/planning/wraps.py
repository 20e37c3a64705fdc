"""Finds every place of some words, for replacing them all."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

from coedit_engine.errors import AnchorNotFound
from coedit_engine.markdown.parser import pieces
from coedit_engine.markdown.quotes import MOST_CANDIDATES, Finder, Match
from coedit_engine.markdown.tokens import tokens
from coedit_engine.text.characters import whole_characters
from coedit_engine.text.folding import fold
from coedit_engine.text.lines import UNSPACED
from coedit_engine.text.spans import Edit, Span, apply_edits

_WRAP = r" ?(?:\r\n?+|\n)[ \t>]*+"
_BETWEEN_WORDS = re.compile(rf"(?<=\S) (?=\S)|(?<=[{UNSPACED}])(?=[{UNSPACED}])")
_LINE_END = re.compile(r"\r\n?|\n")
_LONGEST = 1000  # a longer passage is no phrase that repeats
_TRIED = 1000


def wrapped(text: str, words: str, scope: Span | None) -> Iterator[Span]:
    """Where a paragraph has just these words, but for a line wrap among them."""
    joints = list(_BETWEEN_WORDS.finditer(words)) if len(words) <= _LONGEST else []
    if not joints:
        return
    first, *rest = map(re.escape, _BETWEEN_WORDS.split(words))
    pattern = first + "".join(
        f"(?:{_WRAP}|{joint[0]}){part}" for joint, part in zip(joints, rest, strict=True)
    )
    parts = list(pieces(text))

    @cache
    def wraps(index: int) -> set[int]:
        start, source, fence, literal = parts[index]
        found = () if literal else tokens(fence + source)
        return {t.end + start - len(fence) for t in found if t.kind == "SoftBreak"}

    for match in re.compile(pattern).finditer(text, *scope or ()):
        ends = [end.end() for end in _LINE_END.finditer(text, *match.span())]
        soft = (at in wraps(bisect_right(parts, at - 1, key=lambda p: p.start) - 1) for at in ends)
        if (
            match[0] != words
            and all(soft)
            and whole_characters(text, *match.span()) == match.span()
        ):
            yield Span(*match.span())


def without(text: str, matches: list[Match]) -> str:
    """As long as it was, with nothing to find where the matches were."""
    return apply_edits(
        text, [Edit(*m.span, "\ufffc" * (m.span.end - m.span.start)) for m in matches]
    )


def alike(finder: Finder, text: str, words: str, scope: Span | None) -> list[Span]:
    """The first places that read as the words do. A space at either end of them must be there."""

    def is_spaced(span: Span) -> bool:
        beside = text[span.start - 1 : span.start], text[span.end : span.end + 1]
        edges = zip((words[0], words[-1]), beside, strict=True)
        return all(there.isspace() for edge, there in edges if edge.isspace())

    found: list[Span] = []
    # A search stops at the first way of reading that has a match, so it is made again.
    with suppress(AnchorNotFound):
        while fold(words).strip() and len(found) < _TRIED and "\ufffc" not in words:
            matches = list(islice(finder.find_all(text, words, scope), _TRIED))
            found += (match.span for match in matches)
            text = without(text, matches)
    return sorted(filter(is_spaced, found))[:MOST_CANDIDATES]
