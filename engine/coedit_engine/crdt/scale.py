"""Keeps pycrdt quick on large texts.

It counts the UTF-16 units of every item that it passes, and copies an item to split it. So on
10 MB each lookup takes milliseconds, and each edit inside one huge item tens of them.
"""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO

from pycrdt import Doc, Text

from coedit_engine.crdt.encoding import sized
from coedit_engine.crdt.updates import ROOT, locate_texts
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


class Twin:
    """An ASCII copy with the same ids at the same offsets, in which there is no need to count."""

    def __init__(self, encoded: bytes, client: int) -> None:
        self._doc: Doc[Text] = Doc(client_id=client)
        self.root = self._doc.get(ROOT, type=Text)
        self._doc.apply_update(_with_texts(encoded, lambda units: b"?" * units))
        self._before = self._doc.get_state()
        self._inserted = BytesIO()

    def edit(self, utf16_edits: Sequence[Edit]) -> None:
        """No edit may touch what an earlier one inserted."""
        for start, end, text in reversed(utf16_edits):
            if text:
                self.root.insert(end, "?" * (self._inserted.write(text.encode("utf-16-le")) // 2))
            if end > start:
                del self.root[start:end]

    def update(self) -> bytes:
        """Makes the same edits in the original."""
        self._inserted.seek(0)
        return _with_texts(
            self._doc.get_update(self._before),
            lambda units: self._inserted.read(2 * units).decode("utf-16-le").encode(),
        )


def _with_texts(update: bytes, text_of_length: Callable[[int], bytes]) -> bytes:
    parts: list[bytes] = []
    done = 0
    for units, byte_start, byte_end in locate_texts(update):
        parts += (update[done:byte_start], sized(text_of_length(units)))
        done = byte_end
    return b"".join([*parts, update[done:]])
