"""Reads and writes the items of updates that are known to be sound. `updates` checks the rest."""

from collections.abc import Callable, Iterator, Sequence

from coedit_engine.crdt.encoding import read_uint, sized, uint
from coedit_engine.crdt.updates import HAS_LEFT, HAS_RIGHT, ROOT, STRING

Id = tuple[int, int]  # client and clock
Range = tuple[int, int, int]  # client, first clock, end clock
# An item's id, its length, the ids that it was typed between, the offset in the update of its
# text (0 if that is deleted), and the offset at which it ends. These ids are each one number:
# what stands for the client, then 32 bits of clock.
Item = tuple[int, int, int, int, int, int]

NO_ID = -1
CLOCK_BITS = 2**32 - 1
_IN_ROOT = b"\x01" + sized(ROOT.encode())


def read_items(data: bytes, stand_in: Callable[[int], int] = int) -> Iterator[Item]:
    """A whole history passes through here, so it makes few calls."""
    raw, base = b"\xff" * 9, 0  # the client that was last read, which is mostly the next too

    def read_id(at: int) -> tuple[int, int]:
        nonlocal raw, base
        if not data.startswith(raw, at):
            client, end = read_uint(data, at)
            raw, base = data[at:end], stand_in(client) << 32
        at += len(raw)
        if (low := data[at]) < 0x80:
            return base + low, at + 1
        if (middle := data[at + 1]) < 0x80:
            return base + low - 0x80 + middle * 0x80, at + 2
        if (high := data[at + 2]) < 0x80:
            return base + low - 0x4080 + middle * 0x80 + high * 0x4000, at + 3
        clock, at = read_uint(data, at)
        return base + clock, at

    sections, at = read_uint(data, 0)
    for _ in range(sections):
        count, at = read_uint(data, at)
        own, at = read_id(at)
        for _ in range(count):
            info = data[at]
            left, at = read_id(at + 1) if info & HAS_LEFT else (NO_ID, at + 1)
            right, at = read_id(at) if info & HAS_RIGHT else (NO_ID, at)
            if info < HAS_RIGHT:
                name_bytes, at = read_uint(data, read_uint(data, at)[1])
                at += name_bytes
            length, end = (data[at], at + 1) if data[at] < 0x80 else read_uint(data, at)
            text_at = 0
            if info & 0x1F == STRING:
                text_at, text = at, data[end : end + length]
                end += length
                if not text.isascii():
                    length = len(text.decode().encode("utf-16-le")) // 2
            yield own, length, left, right, text_at, end
            own, at = own + length, end


def read_deletes(data: bytes, at: int) -> Iterator[Range]:
    """They start where the last item ends, or at 1 if there is none."""
    clients, at = read_uint(data, at)
    for _ in range(clients):
        client, at = read_uint(data, at)
        count, at = read_uint(data, at)
        for _ in range(count):
            clock, at = read_uint(data, at)
            length, at = read_uint(data, at)
            yield client, clock, clock + length


def write_insert(own: Id, left: Id | None, right: Id | None, text: str) -> bytes:
    info = STRING | (HAS_LEFT if left else 0) | (HAS_RIGHT if right else 0)
    place = b"".join(map(uint, (*(left or ()), *(right or ())))) or _IN_ROOT
    item = b"%c%b%b" % (info, place, sized(text.encode()))
    return b"\x01\x01%b%b%b\x00" % (uint(own[0]), uint(own[1]), item)


def write_deletes(ranges: Sequence[Range]) -> bytes:
    by_client: dict[int, list[bytes]] = {}
    for client, start, end in sorted(ranges):
        by_client.setdefault(client, []).append(uint(start) + uint(end - start))
    lists = (uint(client) + uint(len(each)) + b"".join(each) for client, each in by_client.items())
    return b"\x00" + uint(len(by_client)) + b"".join(lists)
