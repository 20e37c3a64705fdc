"""Reads and writes the items of updates that are known to be sound. `updates` checks the rest."""

from collections.abc import Iterator, Sequence

from coedit_engine.crdt.encoding import read_uint, sized, uint
from coedit_engine.crdt.updates import HAS_LEFT, HAS_RIGHT, ROOT, STRING

Id = tuple[int, int]  # client and clock
Range = tuple[int, int, int]  # client, first clock, end clock
# Client, clock, length, the ids that it was typed between, the offset in the update of its text
# (None if that is deleted), and the offset at which it ends.
Item = tuple[int, int, int, Id | None, Id | None, int | None, int]

_IN_ROOT = b"\x01" + sized(ROOT.encode())


class _Numbers(dict[bytes, int]):
    def __missing__(self, raw: bytes) -> int:
        value = self[raw] = read_uint(raw, 0)[0]
        return value


def read_items(data: bytes) -> Iterator[Item]:
    clients = _Numbers()

    def read_id(at: int) -> tuple[Id, int]:
        end = at
        while data[end] > 0x7F:
            end += 1
        clock, after = read_uint(data, end + 1)
        return (clients[data[at : end + 1]], clock), after

    sections, at = read_uint(data, 0)
    for _ in range(sections):
        count, at = read_uint(data, at)
        (client, clock), at = read_id(at)
        for _ in range(count):
            info = data[at]
            at += 1
            left = right = text_at = None
            if info & HAS_LEFT:
                left, at = read_id(at)
            if info & HAS_RIGHT:
                right, at = read_id(at)
            elif left is None:
                name_bytes, at = read_uint(data, read_uint(data, at)[1])
                at += name_bytes
            length, end = read_uint(data, at)
            if info & 0x1F == STRING:
                text_at, text = at, data[end : end + length]
                end += length
                if not text.isascii():
                    length = len(text.decode().encode("utf-16-le")) // 2
            yield client, clock, length, left, right, text_at, end
            clock, at = clock + length, end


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
