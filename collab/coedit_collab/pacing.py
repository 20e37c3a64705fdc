"""Long work on the event loop, cut up so that keystrokes get through."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")
_SLICE_SECONDS = 0.004


async def unhurried(items: Iterable[T]) -> AsyncIterator[T]:
    """Lets other documents have the event loop during a long run of small steps."""
    due = time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > due:
            await asyncio.sleep(0.002)  # a keystroke takes several turns of the loop
            due = time.perf_counter() + _SLICE_SECONDS


async def in_steps(work: Iterable[object]) -> None:
    async for _ in unhurried(work):
        pass


async def breathe(size: int) -> None:
    """Between two long steps on a large text, leaves time for others' keystrokes to be stored."""
    if size > 1_000_000:
        await asyncio.sleep(0.02)


class Throttle:
    """Lets a crowd on a few at each turn of the event loop. One who comes alone never waits."""

    def __init__(self, at_a_turn: int) -> None:
        self._places = asyncio.Semaphore(at_a_turn)

    async def wait(self) -> None:
        await self._places.acquire()
        asyncio.get_running_loop().call_soon(self._places.release)
