"""What a piece of markdown shows, and where in the source each shown character comes from."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coedit_engine.markdown.parser import Links, Piece
from coedit_engine.markdown.tags import alt_text
from coedit_engine.markdown.tokens import tokens
from coedit_engine.text.files import BOM

_INLINE = frozenset({"Emphasis", "Strong", "Strikethrough", "Link", "Image", "WikiLink"})
_PARTS_WORDS = frozenset({"br", "dd", "div", "dt", "li", "p", "summary", "td", "th"})
_INLINE_TAG = re.compile("a|abbr|b|code|del|em|i|ins|kbd|mark|q|s|samp|small|span|strong|sub|sup|u")


class Run(NamedTuple):
    """Shown text. It is `source[start:end]` itself, or stands for all of it as an entity does."""

    text: str
    start: int
    end: int


class Element(NamedTuple):
    """Inline markup: an opener, the content from `inner_start` to `inner_end`, and a closer."""

    start: int
    inner_start: int
    inner_end: int
    end: int


def shown_text(piece: Piece, links: Links | None = None) -> str:
    return "".join(item.text for item in read(piece, links) if isinstance(item, Run))


def read(piece: Piece, links: Links | None = None) -> Iterator[Run | Element]:
    """Runs in order, and each element once it closes. Offsets count in the document."""
    if piece.literal:
        yield Run(piece.source, piece.start, piece.start + len(piece.source))
        return
    hidden = len(piece.source) - len(piece.source.removeprefix(BOM))
    source = piece.fence + piece.source[hidden:]
    shift = piece.start + hidden - len(piece.fence)
    inner_starts: list[int | None] = []  # of each open element
    tags: list[tuple[str, int, int]] = []  # the inline HTML that is open, each with its name
    done = 0
    for kind, first, last, text, data in tokens(source, links):
        start, end = first + shift, last + shift
        if kind == "Text" and not inner_starts:
            done = end
            yield Run(text, start, end)
            continue
        inline = kind in ("Start", "End") and text in _INLINE
        if inline and kind == "End":
            if (inner_start := inner_starts.pop()) is not None:
                yield Element(start, inner_start, done, end)
            done = end
            continue
        if inner_starts and inner_starts[-1] is None:
            inner_starts[-1] = start
        done = start if kind == "Start" else end
        if inline:
            inner_starts.append(None)
        elif kind in ("Start", "End"):
            tags.clear()
            yield Run(" ", done, done)
        elif kind == "Code":
            inner = source[first:last].strip("`")
            ticks = (end - start - len(inner)) // 2
            # A table's escapes and a quote's marks are in the source, and not in the code.
            same = inner.split() == text.split()
            yield Run(inner if same else text, start + ticks, end - ticks)
            yield Element(start, start + ticks, end - ticks, end)
        elif data == "joins" and kind == "SoftBreak":
            continue
        elif kind in ("SoftBreak", "HardBreak") or (kind == "Tag" and data[0] in _PARTS_WORDS):
            yield Run(" ", start, end)
        elif kind == "Tag" and _INLINE_TAG.fullmatch(data[0]):
            if not data[1].startswith("</"):
                tags.append((data[0], start, end))
            elif tags and tags[-1][0] == data[0]:
                yield Element(*tags.pop()[1:], start, end)
        elif shown := alt_text(data[1]) if kind == "Tag" and data[0] == "img" else text:
            yield Run(shown, start, end)
