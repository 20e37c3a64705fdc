"""Which marks lie on which Yjs ids. An update names ids, so it needs no offsets to ask."""

from collections.abc import Iterator

from coedit_engine.crdt.items import Range

_BUCKET = 256  # clocks


def _buckets(start: int, end: int) -> range:
    return range(start // _BUCKET, (end - 1) // _BUCKET + 1)


class Watchlist:
    def __init__(self) -> None:
        self._ranges: dict[str, list[Range]] = {}
        self._clients: dict[int, dict[int, set[tuple[int, int, str]]]] = {}

    def add(self, mark_id: str, ranges: list[Range]) -> None:
        self._ranges[mark_id] = ranges
        for client, start, end in ranges:
            buckets, entry = self._clients.setdefault(client, {}), (start, end, mark_id)
            for number in _buckets(start, end):
                buckets.setdefault(number, set()).add(entry)

    def remove(self, mark_id: str) -> None:
        for client, start, end in set(self._ranges.pop(mark_id, ())):
            buckets = self._clients[client]
            for number in _buckets(start, end):
                buckets[number].remove((start, end, mark_id))
                if not buckets[number]:
                    del buckets[number]

    def on(self, client: int, start: int, end: int) -> Iterator[str]:
        """The marks on any of these ids, some of them more than once."""
        if buckets := self._clients.get(client):
            numbers = _buckets(start, end)
            for number in numbers if len(numbers) < len(buckets) else buckets:
                for first, stop, mark_id in buckets.get(number, ()):
                    if first < end and start < stop:
                        yield mark_id
