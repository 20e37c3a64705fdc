"""The links of a text that may lead to a space's documents and files, and where each is written."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Literal, NamedTuple

from coedit_engine.markdown.images import addresses_in_tag
from coedit_engine.markdown.parser import Piece, definition_places, pieces
from coedit_engine.markdown.tokens import tokens
from coedit_engine.text.paths import referenced_path

_MAY_LINK = re.compile(r"\][(:](?! ?(?:https?:|#))|\[\[|(?:href|src|srcset)\s*+=", re.IGNORECASE)
_DESTINATION = re.compile(
    r"[ \t\r]*+(?:\n[ \t>]*+)?(?:<(?P<angled>(?:[^<>\\\n]|\\.)*+)>|(?P<bare>[^\x00- ]*+))"
)
_LABEL = re.compile(r"\[(?:[^\]\\]|\\.)*+\]:", re.DOTALL)
_WIKI = re.compile(r"(?<!\\)\[\[([^\[\]\n]{1,1000}+)\]\](?!\()")
_PROPERTY = re.compile(r"""(?<=["'])\[\[([^\[\]\n]{1,1000}+)\]\](?=["'])""")

# An address in markdown, one between `<` and `>`, one in HTML, and a wiki link or an embed.
Style = Literal["bare", "angled", "html", "wiki"]


class Reference(NamedTuple):
    start: int  # of the address as it is written, or of a wiki link's name and heading
    end: int
    style: Style
    address: str  # with the escapes of markdown and HTML undone


def references(text: str) -> list[Reference]:
    """In order. It leaves out code, comments, other sites and the text's own headings."""
    return [each for piece in pieces(text) for each in references_in(piece)]


def references_in(piece: Piece) -> list[Reference]:
    if not _MAY_LINK.search(piece.source):
        return []
    source, shift = piece.fence + piece.source, piece.start - len(piece.fence)
    found = map(_wiki, _PROPERTY.finditer(source)) if piece.literal else _in(source)
    return sorted(
        each._replace(start=each.start + shift, end=each.end + shift)
        for each in found
        if _is_local(each)
    )


def _is_local(reference: Reference) -> bool:
    if reference.style == "wiki":
        return bool(reference.address.partition("#")[0])
    return referenced_path(reference.address) is not None


def _in(source: str) -> Iterator[Reference]:
    prose = bytearray(len(source))
    addresses: list[str | None] = []  # of each open link or image, if it is an inline one
    done, in_code = 0, False
    for kind, start, end, name, data in tokens(source):
        if kind in ("Start", "End") and name == "CodeBlock":
            in_code = kind == "Start"
        elif kind == "Start" and name in ("Link", "Image"):
            addresses.append(data["dest_url"] if data["link_type"] == "Inline" else None)
        elif kind == "End" and name in ("Link", "Image"):
            address = addresses.pop()
            if address and (middle := source.find("](", done, end)) >= 0:
                yield _destination(source, middle + 2, end - 1, address)
        elif kind == "Tag" and data[0] in ("a", "img", "source"):
            for first, last in addresses_in_tag(source[start:end]):
                written = source[start + first : start + last]
                yield Reference(start + first, start + last, "html", unescape(written))
        elif (kind == "Text" and not in_code) or (kind, name) == ("Start", "WikiLink"):
            prose[start:end] = b"\1" * (end - start)
        done = start if kind == "Start" else end
    yield from (_wiki(match) for match in _WIKI.finditer(source) if prose[match.start()])
    for start, end, address in definition_places(source) if "]:" in source else ():
        if label := _LABEL.match(source, start):
            yield _destination(source, label.end(), end, address)


def _destination(source: str, start: int, limit: int, address: str) -> Reference:
    match = _DESTINATION.match(source, start, limit)
    assert match  # every part of the pattern may be empty
    if match["angled"] is not None:
        return Reference(*match.span("angled"), "angled", address)
    return Reference(*match.span("bare"), "bare", address)


def _wiki(match: re.Match[str]) -> Reference:
    target = match[1].partition("|")[0].removesuffix("\\")
    start = match.start(1) + len(target) - len(target.lstrip())
    return Reference(start, start + len(target.strip()), "wiki", target.strip())
