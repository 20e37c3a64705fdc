"""Gives memory back to the system after a crowd of documents has left."""

import asyncio
import ctypes
import gc
from contextlib import suppress

_WORTHWHILE_ROOMS = 100


class HighWater:
    def __init__(self) -> None:
        self._most = 0

    async def note(self, rooms: int) -> None:
        """Acts each time that the count has halved, so a steady load never pays for it."""
        self._most = max(self._most, rooms)
        if self._most >= _WORTHWHILE_ROOMS and rooms <= self._most // 2:
            self._most = rooms
            gc.collect()
            await asyncio.to_thread(_trim)


def _trim() -> None:
    """glibc keeps freed pages that lie below any page in use, until it is asked."""
    with suppress(AttributeError, OSError, TypeError):  # another C library
        ctypes.CDLL(None).malloc_trim(0)
