"""The invisible item that opens each run, so that state from another run is recognised.

Merged into a new run, old state would double the text, and stock clients do not say which run
they hold. Their state vectors and deleted ranges name the marker's client id all the same.
"""

from collections.abc import Iterable
from hashlib import sha256

from coedit_engine.crdt.encoding import sized, uint
from coedit_engine.crdt.updates import ROOT

MARKER_CLIENTS = range(2**52, 2**52 + 2**30)


def marker_client(run: str) -> int:
    return MARKER_CLIENTS[int.from_bytes(sha256(run.encode()).digest()[:8]) % len(MARKER_CLIENTS)]


def marker_update(run: str) -> bytes:
    """One item at the start of the text, deleted from birth."""
    client = uint(marker_client(run))
    item = b"\x01\x01" + sized(ROOT.encode()) + b"\x01"
    return b"\x01\x01" + client + b"\x00" + item + b"\x01" + client + b"\x01\x00\x01"


def from_another_run(clients: Iterable[int], own_marker: int) -> bool:
    return any(client in MARKER_CLIENTS and client != own_marker for client in clients)
