"""Advisory locks, by the names of what they guard."""

import zlib
from collections.abc import Collection

from coedit_collab.store.postgres.pool import ARRANGING, MOVING


def key_of(name: str) -> int:
    """The second half of a lock's key. Names that share one only take turns."""
    return zlib.crc32(name.encode()) >> 1


def advisory(function: str, kind: int, names: Collection[str]) -> str:
    """Unlike a shared row lock it writes nothing, and newcomers cannot starve one who waits."""
    keys = sorted({key_of(name) for name in names})
    return "".join(f"; SELECT {function}({kind}, {key})" for key in keys)


def arranging(space: str) -> str:
    return advisory("pg_advisory_xact_lock", ARRANGING, [space])


def moving(space: str) -> str:
    return advisory("pg_advisory_xact_lock", MOVING, [space])


def lock_timeout(seconds: float) -> str:
    return f"SET LOCAL lock_timeout = {milliseconds(seconds)}"


def milliseconds(seconds: float) -> str:
    return str(max(round(seconds * 1000), 1))  # 0 would mean for ever
