"""The invisible item that opens each run, so that state from another run is recognised.

Merged into a new run, old state would double the text, and stock clients do not say which run
they hold. Their state vectors and deleted ranges name the marker all the same. Its client id
comes from the run, and its length, which no typing could reach, shows that it is a marker.
"""

from collections.abc import Container, Mapping
from hashlib import sha256

from coedit_engine.crdt.clients import cut_to_32_bits
from coedit_engine.crdt.encoding import sized, uint
from coedit_engine.crdt.updates import ROOT, Update

MARKER_LENGTH = 2**30 + 1
# Stored runs may instead open with a marker of length 1, under one of these client ids.
_WIDE_MARKERS = range(2**52, 2**52 + 2**30)


def marker_client(run: str) -> int:
    return int.from_bytes(sha256(run.encode()).digest()[:4])


def wide_marker_client(run: str) -> int:
    return _WIDE_MARKERS[int.from_bytes(sha256(run.encode()).digest()[:8]) % len(_WIDE_MARKERS)]


def marker_update(run: str) -> bytes:
    """One item at the start of the text, deleted from birth."""
    client, length = uint(marker_client(run)), uint(MARKER_LENGTH)
    item = b"\x01\x01" + sized(ROOT.encode()) + length
    return b"\x01\x01" + client + b"\x00" + item + b"\x01" + client + b"\x01\x00" + length


def from_another_run(ends: Mapping[int, int], own: Container[int]) -> bool:
    """Whether these clients, each with the end of its clocks, include another run's marker."""
    return any(
        (end == MARKER_LENGTH or client in _WIDE_MARKERS) and client not in own
        for client, end in ends.items()
    )


def holds_a_cut_marker(update: Update, own: Container[int]) -> bool:
    """Whether it has another run's wide marker, as a client that cuts ids would send it back.

    That is a client with just one deleted unit, placed beside nothing, that others typed beside.
    """
    suspects = {
        client
        for client, start, end in update.stubs
        if update.sections[client] == (start, end, 0) == (0, 1, 0)
        and client not in own
        and client < len(_WIDE_MARKERS)
        and cut_to_32_bits(_WIDE_MARKERS[client]) == client
    }
    if suspects:
        suspects -= {origin[0] for origin in update.origins}
        suspects &= {origin[2] for origin in update.origins}
    return bool(suspects)
