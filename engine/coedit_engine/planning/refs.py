"""Refs to blocks. A stable ref carries all that is needed to check it, so nothing is stored."""

import base64
import re
import struct
from hashlib import blake2b
from typing import NamedTuple

from coedit_engine.errors import InvalidRef

_POSITIONAL = re.compile(r"b([1-9][0-9]{0,8})")
_STABLE = re.compile(r"s_([A-Za-z0-9_-]{36})")
_LAYOUT = struct.Struct(">7sQI8s")


class StableRef(NamedTuple):
    run_digest: bytes
    character: tuple[int, int]  # the Yjs id of the block's first character
    fingerprint: bytes

    def is_of_run(self, run: str) -> bool:
        return self.run_digest == _digest(run, 7)

    def fits(self, block_text: str) -> bool:
        return self.fingerprint == _fingerprint(block_text)


def stable_ref(run: str, character: tuple[int, int], block_text: str) -> str:
    packed = _LAYOUT.pack(_digest(run, 7), *character, _fingerprint(block_text))
    return "s_" + base64.urlsafe_b64encode(packed).decode()


def parse_ref(ref: str) -> int | StableRef:
    """A positional ref gives its block's index, from 0."""
    if match := _POSITIONAL.fullmatch(ref):
        return int(match[1]) - 1
    if match := _STABLE.fullmatch(ref):
        run, client, clock, fingerprint = _LAYOUT.unpack(base64.urlsafe_b64decode(match[1]))
        return StableRef(run, (client, clock), fingerprint)
    raise InvalidRef(
        "This is not a ref. Use a block's `stableRef` or `ref` from the snapshot.", field="ref"
    )


def _fingerprint(block_text: str) -> bytes:
    return _digest(block_text.replace("\r\n", "\n").removesuffix("\n"), 8)


def _digest(text: str, size: int) -> bytes:
    return blake2b(text.encode(), digest_size=size).digest()
