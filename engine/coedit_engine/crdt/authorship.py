"""Who wrote each character.

Yjs knows each character's client and clock, but pycrdt does not show them. So the document is
loaded again with every character overwritten by a letter that stands for its author. Items keep
their ids and lengths, and so their order: that copy's text is a map of the real one.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby

from pycrdt import Doc, Text

from coedit_engine.crdt.encoding import sized
from coedit_engine.crdt.items import CLOCK_BITS, read_items
from coedit_engine.crdt.updates import ROOT
from coedit_engine.marks import Author
from coedit_engine.text.utf16 import Utf16Index

# From that clock on, and until a later claim, the client's text is this author's.
Claim = tuple[int, int, Author]
Piece = tuple[str, Author]

UNKNOWN = Author("Unknown", "human", "")
_LETTERS = 0xD800  # each is one UTF-16 unit
_SAME_LETTER = re.compile(r"(.)\1{0,9999}", re.DOTALL)  # bounded, to let other threads run


def attribute(text: str, encoded: bytes, claims: Iterable[Claim]) -> list[Piece]:
    """Pieces that join to `text`, which is the text of the document `encoded`."""
    palette = _Palette(claims)
    parts: list[bytes] = []
    done = 0
    for own, length, _, _, byte_start, byte_end in read_items(encoded):
        if byte_start:
            letters = "".join(palette.paint(own >> 32, own & CLOCK_BITS, length))
            parts += (encoded[done:byte_start], sized(letters.encode()))
            done = byte_end
    copy: Doc[Text] = Doc()
    painted = copy.get(ROOT, type=Text)
    copy.apply_update(b"".join(parts) + encoded[done:])

    pieces, start, index = [], 0, Utf16Index(text)
    for letter, runs in groupby(_SAME_LETTER.finditer(str(painted)), lambda run: run[1]):
        end = index.from_utf16(max(run.end() for run in runs))
        pieces.append((text[start:end], palette.authors[ord(letter)]))
        start = end
    return [piece for piece in (*pieces, (text[start:], UNKNOWN)) if piece[0]]


class _Palette:
    def __init__(self, claims: Iterable[Claim]) -> None:
        numbers = {UNKNOWN: 0}
        self._clients: dict[int, tuple[list[int], list[str]]] = {}
        for client, clock, author in sorted(claims):
            number = numbers.setdefault(author, len(numbers))
            clocks, letters = self._clients.setdefault(client, ([0], ["\0"]))
            clocks.append(clock)
            letters.append(chr(number if number < _LETTERS else 0))
        self.authors = list(numbers)

    def paint(self, client: int, clock: int, length: int) -> Iterator[str]:
        clocks, letters = self._clients.get(client, ([0], ["\0"]))
        end, following = clock + length, bisect_right(clocks, clock)
        while following < len(clocks) and clocks[following] < end:
            yield letters[following - 1] * (clocks[following] - clock)
            clock, following = clocks[following], following + 1
        yield letters[following - 1] * (end - clock)
