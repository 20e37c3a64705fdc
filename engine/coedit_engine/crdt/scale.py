"""Keeps pycrdt quick on large texts.

It counts the UTF-16 units of every item that it passes, and copies an item to split it. So on
10 MB each lookup takes milliseconds, and each edit inside one huge item tens of them.
"""

import sys
from collections.abc import Iterator, Sequence

from pycrdt import Doc, Text

from coedit_engine.crdt.encoding import sized
from coedit_engine.crdt.updates import ROOT, parse_update
from coedit_engine.spans import Edit
from coedit_engine.utf16 import utf16_length

_ITEM_CHARACTERS = 65_536


def one_at_a_time(utf16_edits: Sequence[Edit], shift: int = 0) -> Iterator[Edit]:
    """The same change, in short steps that each count in the text as the last one left it.

    Going from the middle outwards halves a huge item each time. A long text goes in from its end
    to its start, which keeps its parts from being joined into one item.
    """
    if utf16_edits:
        middle = len(utf16_edits) // 2
        start, end, text = utf16_edits[middle]
        for at in reversed(range(_ITEM_CHARACTERS, len(text), _ITEM_CHARACTERS)):
            yield Edit(end + shift, end + shift, text[at : at + _ITEM_CHARACTERS])
        yield Edit(start + shift, end + shift, text[:_ITEM_CHARACTERS])
        growth = utf16_length(text) - (end - start)
        yield from one_at_a_time(utf16_edits[middle + 1 :], shift + growth)
        yield from one_at_a_time(utf16_edits[:middle], shift)


def ascii_twin(encoded: bytes) -> Text:
    """A copy with the same ids at the same offsets, in which there is no need to count."""
    parts: list[bytes] = []
    done = 0
    for length, byte_start, byte_end in parse_update(encoded, sys.maxsize).not_ascii:
        parts += (encoded[done:byte_start], sized(b"?" * length))
        done = byte_end
    twin: Doc[Text] = Doc()
    root = twin.get(ROOT, type=Text)
    twin.apply_update(b"".join(parts) + encoded[done:])
    return root
