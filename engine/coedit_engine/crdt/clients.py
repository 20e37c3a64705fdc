"""Client ids. Yrs before 0.26 (pycrdt 0.12, y-py) holds only 32 bits of one.

So all of ours have 32. Given a wider one, such a client takes the text for another client's, and
sends it back under the cut id, where it would double the text or delete the wrong part.
"""

import secrets
from collections.abc import Container, Mapping

from coedit_engine.crdt.encoding import Malformed

_LOW_BITS = 2**32 - 1


class OldClient(Malformed):
    """The sender has cut a client id that the document holds."""


def new_client(taken: Container[int] = ()) -> int:
    while (client := secrets.randbits(32)) in taken:
        pass
    return client


def cut_to_32_bits(client: int) -> int:
    """As old Yrs reads it: 7 bits at a time, with shifts that wrap around at 32."""
    return client & _LOW_BITS | client >> 35 << 3


def has_cut_ids(ends: Mapping[int, int], clocks: Mapping[int, int]) -> bool:
    """Whether these clients' ends claim, under a cut id, what `clocks` has under the wide one."""
    for wide in clocks:
        if wide > _LOW_BITS and wide not in ends:
            cut = cut_to_32_bits(wide)
            if ends.get(cut, 0) > clocks.get(cut, 0):
                return True
    return False
