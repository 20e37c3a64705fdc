"""Reads a Yjs update before pycrdt does.

pycrdt trusts its input: nested values can crash the process, embeds shift every offset, and an
update that comes too early is held where no snapshot sees it. Only plain text gets past here.
"""

from collections.abc import Mapping
from typing import NamedTuple

from coedit_engine.crdt.encoding import Malformed, read_string, read_uint
from coedit_engine.errors import TooLarge

ROOT = "markdown"
MAX_UPDATE_ITEMS = 200_000
MAX_NEW_CLIENTS = 1_000  # placing their items takes time that grows with the square
_MAX_CLOCK = 2**31
_MAX_CLIENT = 2**53
_DELETED, STRING, _SKIP = 1, 4, 10
HAS_LEFT, HAS_RIGHT, _HAS_KEY = 0x80, 0x40, 0x20


class AstralText(NamedTuple):
    """An item whose text has surrogate pairs, and the bytes of the update that hold the text."""

    client: int
    clock: int
    text: str
    byte_start: int
    byte_end: int


class Update:
    __slots__ = ("astral", "cuts", "data", "deletes", "has_gaps", "origins", "sections", "stubs")

    def __init__(self, data: bytes) -> None:
        self.data = data
        # client: first clock, end clock, and bytes of text
        self.sections: dict[int, tuple[int, int, int]] = {}
        # An item's client and clock, then those of another client's item that it sits beside.
        self.origins: list[tuple[int, int, int, int]] = []
        self.deletes: list[tuple[int, int, int]] = []  # client, first clock, end clock
        self.stubs: list[tuple[int, int, int]] = []  # the same, of items that come without text
        # The id at one end of an item, then the id that it needs to start a piece.
        self.cuts: list[tuple[int, int, int, int]] = []
        self.astral: list[AstralText] = []
        self.has_gaps = False

    def ends(self) -> dict[int, int]:
        """For each client that it names, how far the sender must know its clocks."""
        ends = {client: section[1] for client, section in self.sections.items()}
        for client, _, end in self.deletes:
            if end > ends.get(client, 0):
                ends[client] = end
        for _, _, client, clock in self.origins:
            if clock >= ends.get(client, 0):
                ends[client] = clock + 1
        return ends

    def fits(self, clocks: Mapping[int, int]) -> bool:
        """Whether a document with these clocks can take all of it now."""
        if self.has_gaps:
            return False
        sections = self.sections
        for client, section in sections.items():
            if section[0] > clocks.get(client, 0):
                return False
        for client, _, end in self.deletes:
            if end > clocks.get(client, 0) and end > sections.get(client, (0, 0, 0))[1]:
                return False
        for origin in self.origins:
            if origin[3] >= clocks.get(origin[2], 0):
                return self._has_an_order(clocks)
        return True

    def _has_an_order(self, clocks: Mapping[int, int]) -> bool:
        """Whether its items can be placed one by one, each after those it sits beside."""
        waits: dict[int, list[tuple[int, int, int, int]]] = {}
        for origin in reversed(self.origins):
            if origin[3] >= clocks.get(origin[2], 0):
                waits.setdefault(origin[0], []).append(origin)
        for first in waits:
            # Each frame asks that a client's items be placed up to and including a clock.
            stack, open_clients = [(first, _MAX_CLOCK)], {first}
            while stack:
                client, clock = stack[-1]
                pending = waits[client]
                if not pending or pending[-1][1] > clock:
                    open_clients.remove(stack.pop()[0])
                    continue
                _, _, other, other_clock = pending[-1]
                if other_clock >= self.sections.get(other, (0, 0, 0))[1]:
                    return False
                if not waits.get(other) or waits[other][-1][1] > other_clock:
                    pending.pop()
                elif other in open_clients:
                    return False
                else:
                    stack.append((other, other_clock))
                    open_clients.add(other)
        return True


def parse_update(data: bytes, max_items: int = MAX_UPDATE_ITEMS) -> Update:
    """Raises `Malformed` or `TooLarge`."""
    update = Update(data)
    room = max_items
    clients, at = read_uint(data, 0)
    for _ in range(clients):
        count, at = read_uint(data, at)
        if not count:
            raise Malformed("a client has no items")
        room -= count
        _check_count(room, count, data, max_items)
        at = _read_section(update, count, at)
    # A sync carries every deletion there ever was, so ranges get more room than items.
    room = 2 * max_items
    listed: set[int] = set()
    clients, at = read_uint(data, at)
    for _ in range(clients):
        client, at = read_uint(data, at)
        count, at = read_uint(data, at)
        room -= count or 1
        _check_count(room, count, data, max_items)
        if client >= _MAX_CLIENT or client in listed:  # pycrdt would keep only its last list
            raise Malformed("a client id is repeated or out of range")
        listed.add(client)
        for _ in range(count):
            clock, at = read_uint(data, at)
            length, at = read_uint(data, at)
            if not length or clock + length >= _MAX_CLOCK:
                raise Malformed("a deleted range is empty or out of range")
            update.deletes.append((client, clock, clock + length))
    if at != len(data):
        raise Malformed("it has trailing bytes")
    return update


def _check_count(room: int, count: int, data: bytes, max_items: int) -> None:
    if room < 0:
        if count > len(data):
            raise Malformed("it is cut short")
        raise TooLarge("The number of pieces in one update", "max_update_items", max_items)


def _read_section(update: Update, count: int, at: int) -> int:
    data, cuts = update.data, update.cuts
    client, at = read_uint(data, at)
    clock, at = read_uint(data, at)
    if client >= _MAX_CLIENT or client in update.sections:
        raise Malformed("a client id is repeated or out of range")
    first, text_bytes = clock, 0
    for _ in range(count):
        if at >= len(data):
            raise Malformed("it is cut short")
        info = data[at]
        at += 1
        if info == _SKIP:
            length, at = read_uint(data, at)
            update.has_gaps = True
            clock += length
            continue
        if info & 0x1F not in (STRING, _DELETED) or info & _HAS_KEY:
            raise Malformed("it holds something other than plain text")
        for side, past in ((HAS_LEFT, 1), (HAS_RIGHT, 0)):
            if info & side:
                other, at = read_uint(data, at)
                other_clock, at = read_uint(data, at)
                cuts.append((client, clock, other, other_clock + past))
                if other != client:
                    update.origins.append((client, clock, other, other_clock))
                elif other_clock >= clock:
                    raise Malformed("an item is placed beside a later one")
        if info < HAS_RIGHT:
            named, at = read_uint(data, at)
            name, at = read_string(data, at) if named == 1 else ("", at)
            if name != ROOT:
                raise Malformed(f"it changes something other than the text `{ROOT}`")
        if info & 0x1F == _DELETED:
            length, at = read_uint(data, at)
            update.stubs.append((client, clock, clock + length))
        else:
            start = at
            text, at = read_string(data, at)
            length = len(text)
            if "\0" in text:  # no file, request or version could carry it
                raise Malformed("its text holds a NUL character")
            if text.isascii():
                text_bytes += length
            else:
                text_bytes += len(text.encode())
                length = len(text.encode("utf-16-le")) // 2
                if length != len(text):
                    update.astral.append(AstralText(client, clock, text, start, at))
        if not length:
            raise Malformed("an item is empty")
        clock += length
        if info & HAS_RIGHT and length > 1:
            cuts[-1] = (client, clock - 1, other, other_clock)
    if clock >= _MAX_CLOCK:
        raise Malformed("a clock is out of range")
    update.sections[client] = (first, clock, text_bytes)
    return at
