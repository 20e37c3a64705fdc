"""The order in which a room's waiting writes get the lease."""

from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import Generic, Protocol, TypeVar


class Waiting(Protocol):
    queued_at: float

    @property
    def urgent(self) -> bool: ...


W = TypeVar("W", bound=Waiting)


class Lanes(Generic[W]):
    """Two queues that take turns, so that a key or a revocation never waits behind a burst."""

    def __init__(self) -> None:
        self.urgent: deque[W] = deque()
        self._ordinary: deque[W] = deque()
        self._last = self._ordinary

    def __len__(self) -> int:
        return len(self.urgent) + len(self._ordinary)

    def __iter__(self) -> Iterator[W]:
        return chain(self.urgent, self._ordinary)

    def add(self, write: W) -> None:
        (self.urgent if write.urgent else self._ordinary).append(write)

    def next_lane(self) -> deque[W]:
        """The one that the next batch takes its writes from."""
        ordinary_is_due = self._ordinary and (self._last is self.urgent or not self.urgent)
        self._last = self._ordinary if ordinary_is_due else self.urgent
        return self._last

    @property
    def oldest(self) -> float:
        """When the write that has waited longest came."""
        return min(lane[0].queued_at for lane in (self.urgent, self._ordinary) if lane)

    def take_until(self, queued_at: float = float("inf")) -> Iterator[W]:
        for lane in (self.urgent, self._ordinary):
            while lane and lane[0].queued_at <= queued_at:
                yield lane.popleft()
