"""Teaches the parser the blocks that it lacks, by dressing their lines as blocks that it has.

A mask is as long as what it covers, so the parser's offsets hold for the real source.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Event = tuple[Any, dict[str, int]]

_PREFIX = rb"^(?:[ \t>]|(?:[-+*]|\d{1,9}[.)])[ \t])*+"
_CALLOUT = re.compile(
    _PREFIX + rb"(?:(?P<fence>:::++(?:[ \t]*+(?P<name>[A-Za-z][\w-]*+)"
    rb"(?:\[(?P<label>.*)\]|[ \t]++(?P<words>.*[^ \t\r\n]))?)?)"
    rb"|(?P<bangs>(?:!!!|\?\?\?\+?) ++(?P<kind>[A-Za-z][\w-]{2,}+)(?: [A-Za-z][\w-]*+)*+"
    rb'(?: ++"(?P<title>.*)")?))[ \t\r]*+$',
    re.MULTILINE,
)
_INTERRUPTS = rb"[ \t\r>]*+(?:$|```|~~~|#{1,6}[ \t]|<[A-Za-z/!?]|:::|!!!|\?\?\?|\[\^)"
_MATHS = re.compile(
    _PREFIX + rb"(\$\$)(?!.*\$\$).*+"
    rb"(?:\n(?!" + _INTERRUPTS + rb"|.*\$\$).*+)*+\n(?!" + _INTERRUPTS + rb").*?\$\$",
    re.MULTILINE,
)
# The parser would take this list item for the dashes under a table's head.
_ITEM_LIKE_RULE = re.compile(rb"\n[ \t>]*+-[ \t][ \t:-]*+(\|[ \t|:-]*+)\r?$", re.MULTILINE)
_OPEN_ADDRESS = re.compile(rb"(?:https?://|\bwww\.)[\w./?=&%#:~+;,@!$-]*+\Z")
_LONGEST_ADDRESS = 500
_STARTS_BLOCK = re.compile(rb"(\n[ \t>]*+)[-+*=_|:0-9]")


class Mask(NamedTuple):
    start: int
    cover: bytes
    heading: int = -1  # where a callout's first or last line now reads as a heading
    name: str = ""  # the kind of callout that it opens


def find_masks(source: bytes) -> list[Mask]:
    """What looks like them. Only the parser can tell which are inside code: see `confirmed`."""
    masks: list[Mask] = []
    if b":::" in source or b"!!!" in source or b"???" in source:
        masks += map(_callout, _CALLOUT.finditer(source))
    for match in _MATHS.finditer(source) if b"$$" in source else ():
        # Between the dollars, a line such as `=` or `+ b` starts nothing.
        formula = source[match.start(1) : match.end()]
        quotes = source.count(b">", match.start(), match.start(1))
        if deeper := re.search(rb"\n(?:[ \t]*+>){%d}" % (quotes + 1), formula):
            formula = formula[: deeper.start()]
        if (cover := _STARTS_BLOCK.sub(rb"\1%", formula)) != formula:
            masks.append(Mask(match.start(1), cover))
    for match in _ITEM_LIKE_RULE.finditer(source) if b"|" in source and b"- " in source else ():
        masks.append(Mask(match.start(1), match[1].replace(b"|", b"%")))
    return masks


def _callout(match: re.Match[bytes]) -> Mask:
    """A `:::` line becomes a heading, and a `!!!` line a list item that starts with one."""
    whole, marks = ("fence", b"#") if match["fence"] else ("bangs", b"1)  #")
    start, end = match.span(whole)
    cover = bytearray(marks.ljust(end - start))
    for title in ("label", "words", "title"):
        if match[title]:
            cover[match.start(title) - start : match.end(title) - start] = match[title]
    name = (match["name"] or match["kind"] or b"").decode().lower()
    return Mask(start, bytes(cover), start + len(marks) - 1, name)


def price_signs(events: list[Event], source: bytes) -> list[Mask]:
    """Hides each dollar that opens no maths, as its end runs into a word or lies in a code span.

    So $5-$10 is text, and so is a dollar in a bare web address. Maths may have backticks just
    inside its dollars, as on GitHub.
    """
    return [
        Mask(where["start"], b"%")
        for event, where in events
        if isinstance(event, dict) and (formula := event.get("InlineMath"))
        if source[where["end"] : where["end"] + 1].isalnum()
        or ("`" in formula and not formula[0] == formula[-1] == "`")
        or _OPEN_ADDRESS.search(source, where["start"] - _LONGEST_ADDRESS, where["start"])
    ]


def in_text(prices: list[Mask], events: list[Event]) -> list[Mask]:
    """With one false formula gone, the dollar of another may turn out to lie in code."""
    if not prices:
        return prices
    texts = [where for event, where in events if isinstance(event, dict) and "Text" in event]
    starts = [where["start"] for where in texts]
    return [
        mask
        for mask in prices
        if (index := bisect_right(starts, mask.start)) and mask.start < texts[index - 1]["end"]
    ]


def masked(source: bytes, masks: Iterable[Mask]) -> str:
    covered = bytearray(source)
    for mask in masks:
        covered[mask.start : mask.start + len(mask.cover)] = mask.cover
    return covered.decode()


def confirmed(masks: list[Mask], events: list[Event], size: int) -> list[Mask]:
    """Those that the parser took as they were meant."""
    headings, literal = set(), bytearray(size)
    for event, where in events:
        tag = event.get("Start", "") if isinstance(event, dict) else ""
        if isinstance(tag, dict) and "Heading" in tag:
            headings.add(where["start"])
        elif tag == "HtmlBlock" or (isinstance(tag, dict) and "CodeBlock" in tag):
            literal[where["start"] : where["end"]] = b"\1" * (where["end"] - where["start"])
    return [
        mask
        for mask in masks
        if (mask.heading in headings if mask.heading >= 0 else not literal[mask.start])
    ]


def unmasked(masks: list[Mask], events: list[Event], source: bytes) -> Iterator[Event]:
    """Names what the masks stood for.

    `Callout` holds an indented callout. `CalloutTitle` is its first line, and `CalloutFence` is a
    `:::` line, which has a name where it opens one.
    """
    lines = {mask.heading: mask for mask in masks if mask.heading >= 0}
    items = {mask.heading + 1: mask for mask in lines.values() if mask.start < mask.heading}
    lists: list[list[Any]] = []  # of each open list: its event, and its start once it has an item
    callouts: list[bool] = []  # of each open item
    item_end = 0

    def end_list() -> Iterator[Event]:
        if (start := lists[-1][1]) is not None:
            lists[-1][1] = None
            ordered = lists[-1][0]["Start"]["List"] is not None
            yield {"End": {"List": ordered}}, {"start": start, "end": item_end}

    for index, (event, where) in enumerate(events):
        kind, tag = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if kind not in ("Start", "End"):
            yield event, where
        elif isinstance(tag, dict) and "Heading" in tag and where["start"] in lines:
            mask = lines[where["start"]]
            name = "CalloutTitle" if mask.start < mask.heading else "CalloutFence"
            yield {kind: {name: mask.name}}, {**where, "start": mask.start}
        elif isinstance(tag, dict) and "List" in tag:
            if kind == "Start":
                lists.append([event, None])
            else:
                yield from end_list()
                lists.pop()
        elif tag == "Item" and kind == "Start":
            callout = items.get(events[index + 1][1]["start"] + 1)
            callouts.append(
                callout is not None and not source[where["start"] : callout.start].strip()
            )
            if callout and callouts[-1]:
                yield from end_list()
                yield {"Start": {"Callout": callout.name}}, where
                continue
            if lists[-1][1] is None:
                lists[-1][1] = where["start"]
                yield lists[-1][0], where
            yield event, where
        elif tag == "Item":
            item_end = where["end"]
            yield ({"End": "Callout"} if callouts.pop() else event), where
        else:
            yield event, where
