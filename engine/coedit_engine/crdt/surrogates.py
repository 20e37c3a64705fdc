"""Keeps pycrdt in agreement with Yjs when an edit lands inside an emoji.

Yjs turns both halves of a split surrogate pair into U+FFFD. pycrdt keeps the pair and shifts
every later edit. So pairs are tracked, and one that is about to be split is rewritten first.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping

from coedit_engine.crdt.encoding import sized
from coedit_engine.crdt.updates import Update


class Pairs:
    """The text of items with surrogate pairs, by client and first clock."""

    def __init__(self) -> None:
        self._items: dict[int, tuple[list[int], list[bytes]]] = {}

    def __bool__(self) -> bool:
        return bool(self._items)

    def add(self, client: int, clock: int, text: str) -> None:
        starts, units = self._items.setdefault(client, ([], []))
        index = bisect_right(starts, clock)
        starts.insert(index, clock)
        units.insert(index, text.encode("utf-16-be"))

    def add_new(self, update: Update, clocks: Mapping[int, int]) -> None:
        for item in update.astral:
            known = clocks.get(item.client, 0) - item.clock
            if known <= 0:
                self.add(item.client, item.clock, item.text)
            elif rest := item.text.encode("utf-16-be")[2 * known :]:
                # With "replace", half a pair stays one unit, so clocks hold.
                self.add(item.client, item.clock + known, rest.decode("utf-16-be", "replace"))

    def is_second_half(self, client: int, clock: int) -> bool:
        if client not in self._items:
            return False
        starts, units = self._items[client]
        index = bisect_right(starts, clock) - 1
        if index < 0:
            return False
        at = 2 * (clock - starts[index])
        return at < len(units[index]) and 0xDC <= units[index][at] <= 0xDF


def split_by(update: Update, pairs: Pairs, clocks: Mapping[int, int]) -> set[tuple[int, int]]:
    """The ids of the second halves, in the document or the update, that the update cuts off."""
    own = Pairs()
    own.add_new(update, {})
    # What the document already has cuts nothing, and would leave no trace in the log.
    cuts = [cut[2:] for cut in update.cuts if cut[1] >= clocks.get(cut[0], 0)]
    cuts += ((client, clocks.get(client, 0)) for client in update.sections)
    for client, start, end in update.deletes:
        cuts += ((client, start), (client, end))
    return {cut for cut in cuts if pairs.is_second_half(*cut) or own.is_second_half(*cut)}


def mend(update: Update, second_halves: Iterable[tuple[int, int]]) -> bytes:
    """The update with each of those pairs written as two U+FFFD."""
    by_client: dict[int, list[int]] = {}
    for client, clock in sorted(second_halves):
        by_client.setdefault(client, []).append(clock)
    parts: list[bytes] = []
    done = 0
    for item in update.astral:
        units = bytearray(item.text.encode("utf-16-be"))
        clocks = by_client.get(item.client, [])
        last = item.clock + len(units) // 2 - 1
        for clock in clocks[bisect_right(clocks, item.clock) : bisect_right(clocks, last)]:
            at = 2 * (clock - item.clock)
            if 0xDC <= units[at] <= 0xDF:
                units[at - 2 : at + 2] = b"\xff\xfd\xff\xfd"
        parts += (update.data[done : item.byte_start], sized(units.decode("utf-16-be").encode()))
        done = item.byte_end
    return b"".join(parts) + update.data[done:]
