"""Characters as a reader sees them: Unicode's grapheme clusters, such as `준`, `é` or a flag."""

from collections.abc import Iterator

import regex

from coedit_engine.text.spans import Span

_CHARACTER = regex.compile(r"\X")
# How many code points are looked at on one side of an offset. Flags pair up from the start of
# their run, so with no limit a text of nothing else would take quadratic time.
_REACH = 1024


def is_between(text: str, offset: int) -> bool:
    """Whether no character is cut in two at this offset."""
    if not 0 < offset < len(text):
        return True
    pair = text[offset - 1 : offset + 1]
    if pair.isascii():
        return pair != "\r\n"
    return _end_from(text, offset, 1) == offset


def character_start(text: str, offset: int) -> int:
    """The offset or, if it is inside a character, where that begins."""
    earlier = range(offset, offset - _REACH, -1)
    return next((at for at in earlier if is_between(text, at)), offset)


def character_end(text: str, offset: int) -> int:
    """The offset or, if it is inside a character, where that ends."""
    return offset if is_between(text, offset) else _end_from(text, offset, _REACH)


def whole_characters(text: str, start: int, end: int) -> Span:
    """Widens a span, within the text, until it cuts no character."""
    return Span(character_start(text, max(start, 0)), character_end(text, min(end, len(text))))


def occurrences(
    text: str, words: str, scope: Span | None = None, shape: str | None = None, step: int = 1
) -> Iterator[int]:
    """Where the words are, as whole characters, each at least `step` after the one before.

    A `shape` is as long as the text, and says in its place where the characters end.
    """
    start, stop = scope or (0, len(text))
    shape = shape or text
    while words and (start := text.find(words, start, stop)) >= 0:
        if is_between(shape, start + len(words)) and is_between(shape, start):
            yield start
            start += step
        else:
            start = character_end(shape, start + 1)


def only_place(text: str, words: str, scope: Span | None = None) -> Span | None:
    """Where the words are, if that is exactly one place."""
    found = occurrences(text, words, scope)
    if (start := next(found, None)) is None or next(found, None) is not None:
        return None
    return Span(start, start + len(words))


def _end_from(text: str, offset: int, reach: int) -> int:
    """The end of the character that holds the code point before the offset."""
    first = max(offset - _REACH, 0)
    # The pattern decides by what lies before its starting position too.
    rest = _CHARACTER.match(text[first : offset + reach], offset - first - 1)
    assert rest
    return first + rest.end()
