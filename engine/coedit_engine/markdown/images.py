"""The local files that a text shows as images."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from coedit_engine.markdown.parser import definitions, label_key, pieces
from coedit_engine.markdown.tokens import tokens
from coedit_engine.text.paths import normal_path, referenced_path

_MAY_SHOW = re.compile(r"!\[|<(?:img|source)\s", re.IGNORECASE)
_EMBED = re.compile(r"!\[\[([^\[\]|#\n]{1,1000}+)[^\[\]\n]{0,1000}+\]\]")
_ATTRIBUTE = re.compile(r"""([^\s=<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
_CANDIDATE = re.compile(r"([^\s,]\S*+)(?:(?<!,)\s[^,]*+)?")  # of a `srcset`
_LOOKS_LIKE_ADDRESS = re.compile(
    r"""(?:\][(:]|\bsrc(?:set)?\s*+=)\s*+(?:[<"']([^<>"'\n]{1,1000}+)|([^\s<>)]{1,1000}+))""",
    re.IGNORECASE,
)


class Image(NamedTuple):
    path: str
    embed: bool = False  # `![[name]]`, whose file may be in any folder


class ImageFinder:
    """It reads again only the pieces that have changed since its last text."""

    def __init__(self) -> None:
        self._last: tuple[dict[str, tuple[str, str]], dict[str, frozenset[Image]]] = ({}, {})

    def __call__(self, text: str) -> frozenset[Image]:
        last_links, known = self._last
        sources = (piece.fence + piece.source for piece in pieces(text) if not piece.literal)
        showing = {source for source in sources if source in known or _MAY_SHOW.search(source)}
        links = definitions(text) if showing else {}
        if links != last_links:
            known = {}
        found = {
            source: known[source] if source in known else frozenset(_images(source, links))
            for source in showing
        }
        self._last = links, found
        return frozenset().union(*found.values())


def _images(source: str, links: dict[str, tuple[str, str]]) -> Iterator[Image]:
    parsed = tokens(source, lambda label: links.get(label_key(label)))
    prose, in_code = [], False
    for kind, _, _, text, data in parsed:
        prose.append(text if kind == "Text" and not in_code else "\n")
        if kind in ("Start", "End") and text == "CodeBlock":
            in_code = kind == "Start"
        elif (kind, text) == ("Start", "Image"):
            yield from _at(data["dest_url"])
        elif kind == "Tag" and data[0] in ("img", "source"):
            yield from _in_tag(data[1])
    yield from _embeds("".join(prose))


def addresses_in_tag(
    tag: str, names: tuple[str, ...] = ("href", "src", "srcset")
) -> Iterator[tuple[int, int]]:
    """Where each address is written in those attributes of an HTML tag."""
    for match in _ATTRIBUTE.finditer(tag):
        if (name := match[1].lower()) in names and (value := match.lastindex or 1) > 1:
            if name != "srcset":
                yield match.span(value)
                continue
            for each in _CANDIDATE.finditer(tag, *match.span(value)):
                yield each.start(), each.start() + len(each[1].rstrip(","))


def _in_tag(tag: str) -> Iterator[Image]:
    for start, end in addresses_in_tag(tag, ("src", "srcset")):
        yield from _at(unescape(tag[start:end]))


def _embeds(text: str) -> Iterator[Image]:
    return (Image(normal_path(name.strip(" \\")), True) for name in _EMBED.findall(text))


def _at(address: str) -> Iterator[Image]:
    if path := referenced_path(address):
        yield Image(path)


def new_lookalikes(old: str, new: str) -> set[Image]:
    """What a small edit could make an image, such as a link, or one that is in code or unclosed."""
    before, after = ({piece.source for piece in pieces(text)} for text in (old, new))
    added = {image for source in after - before for image in lookalikes(source)}
    return added - {image for source in before - after for image in lookalikes(source)}


def lookalikes(text: str) -> list[Image]:
    """Each as often as it is there."""
    addresses = ("".join(found) for found in _LOOKS_LIKE_ADDRESS.findall(text))
    return [*_embeds(text), *(image for each in addresses for image in _at(unescape(each)))]
