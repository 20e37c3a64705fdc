"""What a piece of markdown shows, and where in the source each shown character comes from."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from coedit_engine.markdown.parser import Links, Piece, events, tag_name
from coedit_engine.text.files import BOM

_INLINE = frozenset({"Emphasis", "Strong", "Strikethrough", "Link", "Image"})
_STARTS_CODE_POINT = bytes(byte & 0xC0 != 0x80 for byte in range(256))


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
    hidden = len(piece.source) - len(piece.source.removeprefix(BOM))
    source = piece.fence + piece.source[hidden:]
    shift = piece.start + hidden - len(piece.fence)
    offsets = None if source.isascii() else _code_point_offsets(source)
    inner_starts: list[int | None] = []  # of each open element
    done = 0
    for event, where in events(source, links):
        start, end = where["start"], where["end"]
        if offsets:
            start, end = offsets[start], offsets[end]
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        inline = kind in ("Start", "End") and tag_name(value) in _INLINE
        if inline and kind == "End":
            if (inner_start := inner_starts.pop()) is not None:
                yield Element(start + shift, inner_start + shift, done + shift, end + shift)
            done = end
            continue
        # The parser leaves the backslash of an escape out of every range.
        escaped = kind == "Text" and start > done and source[start - 1] == "\\"
        if inner_starts and inner_starts[-1] is None:
            inner_starts[-1] = start - escaped
        done = start if kind == "Start" else end
        if inline:
            inner_starts.append(None)
        elif kind == "Text":
            if escaped and value:
                yield Run(value[0], start - 1 + shift, start + 1 + shift)
                value, start = value[1:], start + 1
            yield Run(value, start + shift, end + shift)
        elif kind == "Code":
            inner = source[start:end].strip("`")
            ticks = (end - start - len(inner)) // 2
            start, end = start + shift, end + shift
            yield Run(inner, start + ticks, end - ticks)
            yield Element(start, start + ticks, end - ticks, end)
        elif kind in ("SoftBreak", "HardBreak") or (kind == "InlineHtml" and value[:3] == "<br"):
            yield Run(" ", start + shift, end + shift)
        elif kind in ("Start", "End"):
            edge = (start if kind == "Start" else end) + shift
            yield Run(" ", edge, edge)


def _code_point_offsets(source: str) -> list[int]:
    """Indexed by UTF-8 offset."""
    return list(accumulate(source.encode().translate(_STARTS_CODE_POINT), initial=0))
