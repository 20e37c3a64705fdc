"""Starts all the rooms that have keys to store at one moment, so that they share a commit."""

import asyncio
from typing import Protocol

from coedit_collab.clients.audience import Audience

_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.006, 0.008
# A turn costs a socket write for each reader, however few keys it carries.
_SECONDS_FOR_A_READER = 0.00016


class Paced(Protocol):
    loop: asyncio.AbstractEventLoop
    audience: Audience

    def start_writing(self) -> None: ...


class Pacer:
    """A room that waits here has no task. One that comes after a quiet moment does not wait."""

    def __init__(self) -> None:
        self.seconds = _SHORTEST_SECONDS  # from the last turn to the next
        self._next_turn = 0.0
        self._waiting: dict[Paced, None] = {}

    def add(self, room: Paced) -> None:
        is_first, loop = not self._waiting, room.loop
        self._waiting[room] = None
        if is_first:
            if loop.time() < self._next_turn:
                loop.call_at(self._next_turn, self._take_turn, loop)
            else:
                self._take_turn(loop)

    def _take_turn(self, loop: asyncio.AbstractEventLoop) -> None:
        rooms, self._waiting = self._waiting, {}
        readers = 0
        for room in rooms:
            room.start_writing()
            readers = max(readers, len(room.audience.connections))
        wanted = readers * _SECONDS_FOR_A_READER
        self.seconds = min(max(wanted, _SHORTEST_SECONDS), _LONGEST_SECONDS)
        self._next_turn = loop.time() + self.seconds
