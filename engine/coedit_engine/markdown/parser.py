"""The markdown parser, fed in small pieces.

Some inputs cost it more than linear time, and its tree is many times the size of the source. So
it is asked for the events of no more than about `WINDOW` characters at once.
"""

import re
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast

import pyromark
from pyromark import Options
from pyromark.event import BrokenLink

from coedit_engine.text.characters import character_start

WINDOW = 16_000

_OPTIONS = Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS | Options.ENABLE_FOOTNOTES
_DELIMITER_ROW = re.compile(r"\n[ \t>|:-]{40,}")
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n(?=\S)")
_FENCE = re.compile(r"^ {0,3}(`{3,}+(?!.*`)|~{3,}+)(.*)", re.MULTILINE)

Links = Callable[[BrokenLink], tuple[str, str] | None]


class Piece(NamedTuple):
    start: int
    source: str
    fence: str  # the opening line of the code fence that it starts in, if any


def options_for(source: str) -> Options:
    """Leaves out footnotes in absurd numbers, and tables whose short rows would swell them."""
    options = _OPTIONS if source.count("[^") < 5000 else _OPTIONS & ~Options.ENABLE_FOOTNOTES
    if "|" in source:
        columns = max((row.count("|") for row in _DELIMITER_ROW.findall(source)), default=0)
        if columns * source.count("\n") > 4 * len(source):
            return options
    return options | Options.ENABLE_TABLES


def events(source: str, links: Links | None = None) -> Iterator[tuple[Any, dict[str, int]]]:
    """Each event with its range in UTF-8 bytes."""
    _let_others_run(source)
    parsed = pyromark.events_with_range(
        source, options=options_for(source), broken_link_callback=links
    )
    return cast("Iterator[tuple[Any, dict[str, int]]]", parsed)


def tag_name(tag: Any) -> str:
    return tag if isinstance(tag, str) else next(iter(tag))


def pieces(text: str, size: int = WINDOW // 4) -> Iterator[Piece]:
    """Cuts at the first blank line past `size`, so an edit leaves most pieces as they were."""
    start, fence = 0, ""
    while start < len(text):
        reach = start + WINDOW
        if blank := _BLANK_LINE.search(text, start + size, reach):
            end = blank.end()
        elif reach >= len(text):
            end = len(text)
        else:
            end = text.rfind("\n", start, reach) + 1 or text.rfind(" ", start, reach) + 1
            end = end or character_start(text, reach)
        source = text[start:end]
        yield Piece(start, source, fence and fence + "\n")
        if "```" in source or "~~~" in source:
            for run, rest in _FENCE.findall(source):
                if not fence:
                    fence = run[:100]
                elif run.startswith(fence) and not rest.strip():
                    fence = ""
        start = end


def label_key(label: str) -> str:
    return " ".join(label.split()).casefold()


def definitions(text: str) -> dict[str, tuple[str, str]]:
    """The destination and title of each link reference definition, by `label_key`."""
    found: dict[str, tuple[str, str]] = {}
    for piece in pieces(text) if "]:" in text else ():
        if "]:" in piece.source:
            _let_others_run(piece.source)
            defined = pyromark.reference_definitions(piece.fence + piece.source, options=_OPTIONS)
            for label, link in defined.items():
                found.setdefault(label_key(label), (link["dest"], link["title"] or ""))
    return found


def _let_others_run(source: str) -> None:
    """Hands the GIL over, so that a plan in a thread cannot starve the event loop.

    The parser drops the GIL too briefly for a waiting thread to wake and take it, and each drop
    restarts the wait after which that thread would have demanded it.
    """
    if len(source) > 1000:
        time.sleep(0)
