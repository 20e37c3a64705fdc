"""Checksums and compression for log rows, snapshots and projections."""

import zlib

from coedit_collab.records import Chunk


def make_chunk(revision: int, at: int, data: bytes) -> Chunk:
    return Chunk(revision, at, data, _checksum(revision, data))


def is_sound(chunk: Chunk) -> bool:
    return isinstance(chunk.data, bytes) and chunk.checksum == _checksum(chunk.revision, chunk.data)


def pack(revision: int, at: int, data: bytes) -> Chunk:
    return make_chunk(revision, at, zlib.compress(data, 3))


def unpack(chunk: Chunk | None) -> bytes | None:
    """None if it is missing or damaged."""
    return zlib.decompress(chunk.data) if chunk is not None and is_sound(chunk) else None


def _checksum(revision: int, data: bytes) -> int:
    # Seeded, so that a sound row under the wrong revision does not pass.
    return zlib.crc32(data, revision & 0xFFFFFFFF)
