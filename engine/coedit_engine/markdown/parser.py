"""The markdown parser, fed in small pieces.

Some inputs cost it more than linear time, and its tree is many times the size of the source. So
it is asked for the events of no more than about `WINDOW` characters at once.
"""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, cast

import pyromark
from pyromark import Options
from pyromark.event import BrokenLink

from coedit_engine.markdown import front_matter
from coedit_engine.markdown.masks import (
    Event,
    Mask,
    confirmed,
    find_masks,
    in_text,
    masked,
    price_signs,
    unmasked,
)
from coedit_engine.text.characters import character_start
from coedit_engine.text.lines import as_lines

WINDOW = 16_000

_OPTIONS = Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS | Options.ENABLE_FOOTNOTES
_DELIMITER_ROW = re.compile(r"\n[ \t>|:-]{40,}")
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n(?=\S)")
_ANY_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n")
_RULE_OF_TABLE = re.compile(r"^(?=.*\|)(?=.*-)[ \t\r|:-]++$", re.MULTILINE)
_FENCE = re.compile(r"^ {0,3}(`{3,}+(?!.*`)|~{3,}+)(.*)", re.MULTILINE)
_ROUNDS = 8  # each halves what is left to put right, or better

# The destination and title that the rest of the document gives a label.
Links = Callable[[str], tuple[str, str] | None]


class Piece(NamedTuple):
    start: int
    source: str
    fence: str  # what opens the code block or the table that it starts in, if any
    literal: bool = False  # whether it is front matter, which is not markdown


def options_for(source: str) -> Options:
    """Leaves out footnotes in absurd numbers, and tables whose short rows would swell them."""
    options = _OPTIONS if source.count("[^") < 5000 else _OPTIONS & ~Options.ENABLE_FOOTNOTES
    if "|" in source:
        columns = max((row.count("|") for row in _DELIMITER_ROW.findall(source)), default=0)
        if columns * source.count("\n") > 4 * len(source):
            return options
    return options | Options.ENABLE_TABLES


def events(source: str, links: Links | None = None, *, inline: bool = True) -> Iterable[Event]:
    """Each event with its range in UTF-8 bytes. Without `inline`, only those of blocks are right.

    The text of an event may be masked. Its range in the source has the real text.
    """
    options = options_for(source) | (Options.ENABLE_MATH if inline else Options(0))

    def link(broken: BrokenLink) -> tuple[str, str] | None:
        label = broken["reference"]
        return links(label) if links and not label.startswith("^") else None

    def parse(text: str) -> Iterable[Event]:
        _let_others_run(text)
        parsed = pyromark.events_with_range(
            text, options=options, broken_link_callback=link if links else None
        )
        return cast("Iterable[Event]", parsed)

    raw = source.encode()
    masks = find_masks(raw)
    if not masks and not (inline and "$" in source):
        return parse(source)
    found = list(parse(masked(raw, masks)))
    for _ in range(_ROUNDS):
        if (kept := confirmed(masks, found, len(raw)) if masks else masks) == masks:
            break
        masks = kept
        found = list(parse(masked(raw, masks)))
    prices: list[Mask] = []
    for _ in range(_ROUNDS):
        if not (more := price_signs(found, raw)):
            break
        prices += more
        found = list(parse(masked(raw, masks + prices)))
    if (kept := in_text(prices, found)) != prices:
        found = list(parse(masked(raw, masks + kept)))
    return unmasked(masks, found, raw) if masks else found


def tag_name(tag: Any) -> str:
    return tag if isinstance(tag, str) else next(iter(tag))


def pieces(text: str, size: int = WINDOW // 4) -> Iterator[Piece]:
    """Cuts at the first blank line past `size`, so an edit leaves most pieces as they were."""
    text, start, fence, head = as_lines(text), 0, "", ""
    if front := front_matter.extent(text):
        start = front[1]
        yield Piece(0, text[:start], "", literal=True)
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
        yield Piece(start, source, fence + "\n" if fence else head)
        head = "" if blank or end == len(text) else _table_head(head + source)
        if "```" in source or "~~~" in source:
            for run, rest in _FENCE.findall(source):
                if not fence:
                    fence = run[:100]
                elif run.startswith(fence) and not rest.strip():
                    fence = ""
        start = end


def _table_head(source: str) -> str:
    """An empty head for the table that the source ends in, if it does."""
    last = _ANY_BLANK_LINE.split(source)[-1]
    rule = _RULE_OF_TABLE.search(last)
    columns = len(rule[0].strip().strip("|").split("|")) if rule else 0
    return f"{'| ' * columns}|\n{'|-' * columns}|\n" if 0 < columns < 1000 else ""


def label_key(label: str) -> str:
    return " ".join(label.split()).casefold()


def definitions(text: str) -> dict[str, tuple[str, str]]:
    """The destination and title of each link reference definition, by `label_key`.

    A footnote is there too, with its `^` and nothing else.
    """
    found: dict[str, tuple[str, str]] = {}
    for piece in pieces(text) if "]:" in text else ():
        if "]:" in piece.source and not piece.literal:
            _let_others_run(piece.source)
            defined = pyromark.reference_definitions(piece.fence + piece.source, options=_OPTIONS)
            for label, link in defined.items():
                found.setdefault(label_key(label), (link["dest"], link["title"] or ""))
            if "[^" in piece.source:
                for event, _ in events(piece.fence + piece.source, inline=False):
                    tag = event.get("Start") if isinstance(event, dict) else None
                    if isinstance(tag, dict) and "FootnoteDefinition" in tag:
                        found[label_key(f"^{tag['FootnoteDefinition']}")] = ("", "")
    return found


def definition_places(source: str) -> Iterator[tuple[int, int, str]]:
    """Where each link reference definition of a piece is, in code points, and its destination."""
    raw, done, offset = source.encode(), 0, 0
    defined = pyromark.reference_definitions(source, options=_OPTIONS).values()
    for link in sorted(defined, key=lambda link: link["span"]["start"]):
        start, end = link["span"]["start"], link["span"]["end"]
        done, offset = start, offset + len(raw[done:start].decode())
        yield offset, offset + len(raw[start:end].decode()), link["dest"]


def _let_others_run(source: str) -> None:
    """Hands the GIL over, so that a plan in a thread cannot starve the event loop.

    The parser drops the GIL too briefly for a waiting thread to wake and take it, and each drop
    restarts the wait after which that thread would have demanded it.
    """
    if len(source) > 1000:
        time.sleep(0)
