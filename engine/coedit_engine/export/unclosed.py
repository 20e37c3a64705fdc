"""Keeps a tag that is never closed from applying to the rest of a page.

As in the editor, one among words does nothing, and one in a block of HTML ends with that block, or
with the element around it. `print/unclosed.ts` does the same.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coedit_engine.markdown.tokens import Token

_EMPTY = re.compile("|br|hr|img|source|wbr")
_ENDS_ITSELF = re.compile("p|li|d[dt]|t[dhr]|t(?:body|head|foot)|caption|r[pt]")
_HOLDS_BLOCKS = re.compile(
    "blockquote|details|div|[dou]l|figcaption|figure|h[1-6]|pre|summary|table"
)
_IS_ANCHOR = re.compile(r"\s(?:id|name)\s*+=", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]*+)(?=[\s/>])")
_REACH = 40


class _Open(NamedTuple):
    name: str
    at: int
    block: int | None  # the end of its block of HTML, if it is in one


class Unclosed:
    """Serves one document, a piece at a time."""

    def __init__(self, text: str) -> None:
        self._spare = _spare_closers(text)  # in the pieces that are still to come

    def mended(self, source: str, tokens: Iterable[Token]) -> Iterable[Token]:
        if "<" not in source:
            return tokens
        self._spare.subtract(_spare_closers(source))
        return _Piece(list(tokens)).mended(self._spare.copy())


def _spare_closers(text: str) -> Counter[str]:
    spare: Counter[str] = Counter()
    for match in _TAG.finditer(text):
        spare[match[2].lower()] += 1 if match[1] else -1
    return spare


def _kind(name: str) -> str:
    """Any heading's closing tag ends any other."""
    return "h" if re.fullmatch("h[1-6]", name) else name


class _Piece:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._open: list[_Open] = []
        self._counts: Counter[str] = Counter()
        self._dropped: set[int] = set()
        self._closers: dict[int, list[str]] = {}  # by the token that they go before

    def mended(self, spare: Counter[str]) -> Iterator[Token]:
        for at, block in sorted(self._unpaired()):
            self._take(at, block)
        for element in reversed(self._open):
            spare[element.name] -= 1
            if spare[element.name] < 0 and (element.name != "div" or element.block is None):
                self._end(element, element.block)
        for at, token in enumerate(self._tokens):
            for name in self._closers.get(at, ()):
                yield Token("Tag", token.start, token.start, data=(name, f"</{name}>"))
            if at not in self._dropped:
                yield token

    def _unpaired(self) -> Iterator[tuple[int, int | None]]:
        """Each tag of a block of HTML, with that block's end, and those alone among words."""
        holders: list[list[int]] = [[]]
        for at, token in enumerate(self._tokens):
            if token.kind == "Start":
                holders.append([])
            elif token.kind == "Tag" and not _EMPTY.fullmatch(token.data[0]):
                holders[-1].append(at)
            elif token.kind == "End" and token.text == "HtmlBlock":
                yield from ((tag, at) for tag in holders.pop())
            elif token.kind == "End":
                yield from ((tag, None) for tag in self._alone(holders.pop()))

    def _alone(self, tags: list[int]) -> Iterator[int]:
        openers: dict[str, list[int]] = {}
        for at in tags:
            name, source = self._tokens[at].data
            if not source.startswith("</"):
                openers.setdefault(name, []).append(at)
            elif openers.get(name):
                openers[name].pop()
            else:
                yield at
        for left in openers.values():
            yield from left

    def _take(self, at: int, block: int | None) -> None:
        name, source = self._tokens[at].data
        closes = source.startswith("</")
        if block is None and not (_HOLDS_BLOCKS.fullmatch(name) or _ENDS_ITSELF.fullmatch(name)):
            if not closes:
                self._end(_Open(name, at, None), None)
        elif closes:
            self._close(name, at, block)
        else:
            if self._follows_its_like(name):
                self._close(name, at, block)
            self._open.append(_Open(name, at, block))
            self._counts[_kind(name)] += 1

    def _follows_its_like(self, name: str) -> bool:
        """As the second `<li>` of `<li>a<li>b` does, which ends the first."""
        near = (each.name for each in reversed(self._open[-_REACH:]))
        found = (other for other in near if other == name or _HOLDS_BLOCKS.fullmatch(other))
        return bool(_ENDS_ITSELF.fullmatch(name)) and next(found, None) == name

    def _close(self, name: str, at: int, block: int | None) -> None:
        while self._counts[_kind(name)]:
            element = self._open.pop()
            self._counts[_kind(element.name)] -= 1
            if _kind(element.name) == _kind(name):
                return
            if element.block is None or not _HOLDS_BLOCKS.fullmatch(element.name):
                self._end(element, at if element.block == block else element.block)

    def _end(self, element: _Open, before: int | None) -> None:
        if _ENDS_ITSELF.fullmatch(element.name):
            return
        if element.block is not None and before is not None:
            self._closers.setdefault(before, []).append(element.name)
        elif _IS_ANCHOR.search(self._tokens[element.at].data[1]):
            self._closers.setdefault(element.at + 1, []).insert(0, element.name)
        else:
            self._dropped.add(element.at)
