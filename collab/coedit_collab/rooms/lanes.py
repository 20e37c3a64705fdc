"""The order in which a room's waiting writes get the lease."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Generic, Protocol, TypeVar

_TURN_SECONDS = 0.01


class Waiting(Protocol):
    queued_at: float
    patient: bool

    @property
    def urgent(self) -> bool: ...


W = TypeVar("W", bound=Waiting)


class Lanes(Generic[W]):
    """Two queues that take turns, so that a key or a revocation never waits behind a burst."""

    def __init__(self) -> None:
        self.urgent: deque[W] = deque()
        self._ordinary: deque[W] = deque()

    def __len__(self) -> int:
        return len(self.urgent) + len(self._ordinary)

    @property
    def is_patient(self) -> bool:
        return all(write.patient for write in self)

    def __iter__(self) -> Iterator[W]:
        return chain(self.urgent, self._ordinary)

    def add(self, write: W) -> None:
        (self.urgent if write.urgent else self._ordinary).append(write)

    def take_batch(self, clock: Callable[[], float]) -> Iterator[W]:
        """Gives each lane a moment. Keys that come meanwhile catch the same commit."""
        for lane in (self.urgent, self._ordinary, self.urgent):
            if lane:
                until = clock() + _TURN_SECONDS
                yield lane.popleft()
                while lane and clock() <= until:
                    yield lane.popleft()

    def put_back(self, writes: Sequence[W]) -> None:
        for write in reversed(writes):
            (self.urgent if write.urgent else self._ordinary).appendleft(write)

    @property
    def oldest(self) -> float:
        """When the write that has waited longest came."""
        return min(lane[0].queued_at for lane in (self.urgent, self._ordinary) if lane)

    def take_until(self, queued_at: float = float("inf")) -> Iterator[W]:
        for lane in (self.urgent, self._ordinary):
            while lane and lane[0].queued_at <= queued_at:
                yield lane.popleft()
