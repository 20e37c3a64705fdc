"""Joins keys typed one after another into the one item that Yjs would keep of them.

The busier the server, the more keys wait together, and a joined key costs a comparison where a
lone one costs a parse and a search of the document. What comes out is parsed like any update.
"""

import re
from collections.abc import Iterator, Sequence

from coedit_engine.crdt.encoding import read_uint, sized, uint

_NUMBER = rb"[\x80-\xff]{0,6}[\x00-\x7f]"
_ID = _NUMBER * 2
# One client's one item, with a neighbour on its left or on both sides, that holds one ASCII
# character. Nothing is deleted.
_KEY = re.compile(
    rb"\x01\x01(?P<client>%b)(?P<clock>%b)(?:\x84%b|\xc4%b(?P<right>%b))\x01[\x00-\x7f]\x00"
    % (_NUMBER, _NUMBER, _ID, _ID, _ID)
)


def join_keystrokes(updates: Sequence[bytes]) -> Iterator[tuple[bytes, int]]:
    """Updates with the same effect as these, each with the number of them that it stands for."""
    start = 0
    while start < len(updates):
        end = _end_of_run(updates, start)
        if end == start + 1:
            yield updates[start], 1
        else:
            text = bytes(key[-2] for key in updates[start:end])
            yield updates[start][:-3] + sized(text) + b"\x00", end - start
        start = end


def _end_of_run(updates: Sequence[bytes], start: int) -> int:
    first = _KEY.fullmatch(updates[start]) if start + 1 < len(updates) else None
    if first is None:
        return start + 1
    client, previous, right = first.groups(b"")
    clock = read_uint(previous, 0)[0]
    beside_own = (b"\xc4" if right else b"\x84") + client
    for index in range(start + 1, len(updates)):
        clock += 1
        key, own = updates[index], uint(clock)
        head = b"\x01\x01%b%b%b%b%b\x01" % (client, own, beside_own, previous, right)
        if key[:-2] != head or key[-2] > 0x7F or key[-1]:
            return index
        previous = own
    return len(updates)
