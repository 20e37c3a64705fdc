"""Delivers outside every lease: at least once, and by one server at a time for a destination."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress

from coedit_collab.auth.credentials import new_id
from coedit_collab.observe.listeners import Committed, Watcher
from coedit_collab.records import Delivery, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.store import deliveries
from coedit_collab.store.changes import Change
from coedit_collab.store.database import Busy
from coedit_engine.errors import Refusal

FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 300.0
_POLL_SECONDS = 2
_COALESCE_SECONDS = 0.02


def next_try(failing_since: int, least_seconds: float = 0) -> int:
    """The wait is a quarter of the outage so far, and so is at most that once it is over."""
    seconds = max(FIRST_RETRY_SECONDS, (now_ms() - failing_since) / 4000, least_seconds)
    return now_ms() + round(1000 * min(seconds, LONGEST_RETRY_SECONDS))


class Undelivered(Exception):
    """Its message is shown to the destination's owner and logged, so it holds no secret."""

    def __init__(self, cause: str, status: int | None = None, wait_seconds: float = 0) -> None:
        super().__init__(cause)
        self.status = status
        self.wait_seconds = wait_seconds


class Attempt:
    """One turn at a destination."""

    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery
        self.slug: str | None = None  # for the log
        self.sent = 0

    def succeeded(self) -> None:
        self.sent += 1
        self.delivery = self.delivery._replace(failures=0, failing_since=None, error=None)


class Channel(ABC):
    """A way to deliver. What is owed to its destinations is in the store."""

    name: str
    at_once = 64  # destinations. Those that are failing may take half.

    def destination(self, key: str) -> str:
        return f"{self.name}:{key}"

    @abstractmethod
    def is_concerned(self, batch: Committed) -> bool: ...

    @abstractmethod
    async def waiting(self) -> dict[str, int]:
        """The key of each destination that is owed something, and from when."""

    @abstractmethod
    async def deliver(self, key: str, attempt: Attempt) -> None:
        """Raises `Undelivered`. It may leave some for the next turn."""


class Dispatcher(Watcher):
    def __init__(self, hub: Hub, channels: Sequence[Channel]) -> None:
        # By channel
        self.sent: Counter[str] = Counter()
        self.failed: Counter[str] = Counter()
        self.failing: Counter[str] = Counter()  # destinations
        self._hub, self._channels = hub, channels
        self._id = new_id()
        self._hold_seconds = max(2 * hub.config.lease_seconds, 3)
        self._wanted = asyncio.Event()
        self._turns: dict[Channel, dict[str, asyncio.Task[None]]] = {each: {} for each in channels}

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Dispatcher"]:
        self._hub.journal.watchers.append(self)
        task = asyncio.create_task(self._run())
        try:
            yield self
        finally:
            self._hub.journal.watchers.remove(self)
            tasks = [task, *(turn for turns in self._turns.values() for turn in turns.values())]
            for each in tasks:
                each.cancel()
            await asyncio.wait(tasks)

    def wake(self) -> None:
        self._wanted.set()

    def committed(self, batch: Committed) -> None:
        if batch.events and any(channel.is_concerned(batch) for channel in self._channels):
            self.wake()

    def space_changed(self, space: str) -> None:
        self.committed(Committed(space, 1, True, 0, 0, events=1))

    async def _run(self) -> None:
        while True:
            self._wanted.clear()
            seconds: float | None = _POLL_SECONDS
            with self._outliving_faults():
                waits = [(due - now_ms()) / 1000 for due in await self._start_turns()]
                # Another server may commit, or die with a destination in hand.
                waits += [_POLL_SECONDS] if self._hub.database.shared else []
                seconds = min(waits, default=None)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._wanted.wait()
            await asyncio.sleep(_COALESCE_SECONDS)

    @contextmanager
    def _outliving_faults(self) -> Iterator[None]:
        """What is owed stays in the store, and the store's faults are told of elsewhere."""
        try:
            yield
        except (Busy, Refusal):
            pass
        except Exception as error:
            self._hub.journal.log("error", "internal error", None, job="delivery", exc_info=error)

    async def _start_turns(self) -> list[int]:
        """Returns when those that must wait are due."""
        rows, later = await deliveries.read_deliveries(self._hub.database), []
        for channel, turns in self._turns.items():
            waiting, now, due = await channel.waiting(), now_ms(), []
            own = {
                name.removeprefix(channel.destination("")): row
                for name, row in rows.items()
                if name.startswith(channel.destination(""))
            }
            failing = {key for key, row in own.items() if row.failures and key in waiting}
            self.failing[channel.name] = len(failing)
            for key in waiting.keys() - turns.keys():
                row = own.get(key)
                due.append((max(waiting[key], self._free_at(row)), key, row.due_at if row else 0))
            for at, key, seen in sorted(due):
                if at > now:
                    later.append(at)
                elif len(turns) < channel.at_once // (2 if key in failing else 1):
                    turns[key] = asyncio.create_task(self._turn(channel, key, seen))
            for key in own.keys() - waiting.keys() - turns.keys():
                if own[key].holder is None or self._free_at(own[key]) <= now:
                    await self._store(deliveries.forget(own[key]))
        return later

    def _free_at(self, row: Delivery | None) -> int:
        """With no other server, one that is held was left by a crash."""
        return 0 if row is None or (row.holder and not self._hub.database.shared) else row.due_at

    async def _turn(self, channel: Channel, key: str, seen_due: int) -> None:
        try:
            with self._outliving_faults():
                name, database = channel.destination(key), self._hub.database
                await self._store(deliveries.claim(name, self._id, seen_due, self._held_until()))
                row = await deliveries.find_delivery(database, name)
                if row and row.holder == self._id:
                    await self._deliver(channel, key, Attempt(row))
                return
            await asyncio.sleep(_POLL_SECONDS)
        finally:
            del self._turns[channel][key]
            self.wake()

    async def _deliver(self, channel: Channel, key: str, attempt: Attempt) -> None:
        failures = attempt.delivery.failures
        sending = asyncio.create_task(channel.deliver(key, attempt))
        try:
            while not (await asyncio.wait([sending], timeout=self._hold_seconds / 3))[0]:
                if not await self._keep_hold(attempt):
                    return
            sending.result()
        except Undelivered as error:
            await self._postpone(channel, key, attempt, error)
        except asyncio.CancelledError:
            sending.cancel()
            await asyncio.wait([sending])
            with self._outliving_faults():  # so that the next server need not wait
                await self._update(attempt.delivery._replace(holder=None, due_at=0))
            raise
        else:
            await self._store(deliveries.release(attempt.delivery.id, self._id))
            if failures and attempt.sent:
                fields = {"channel": channel.name, "destination": key}
                self._hub.journal.log("info", "delivery resumed", attempt.slug, **fields)
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
            self.sent[channel.name] += attempt.sent

    async def _keep_hold(self, attempt: Attempt) -> bool:
        await self._update(attempt.delivery._replace(due_at=self._held_until()))
        row = await deliveries.find_delivery(self._hub.database, attempt.delivery.id)
        return row is not None and row.holder == self._id

    async def _postpone(
        self, channel: Channel, key: str, attempt: Attempt, error: Undelivered
    ) -> None:
        row = attempt.delivery
        self.failed[channel.name] += 1
        if row.error != str(error):
            fields = {"channel": channel.name, "destination": key, "fault": str(error)}
            self._hub.journal.log("warning", "delivery failing", attempt.slug, **fields)
        since = row.failing_since or now_ms()
        due_at = next_try(since, error.wait_seconds)
        await self._update(Delivery(row.id, None, due_at, row.failures + 1, since, str(error)))

    def _held_until(self) -> int:
        return now_ms() + round(self._hold_seconds * 1000)

    async def _update(self, delivery: Delivery) -> None:
        await self._store(deliveries.update_held(self._id, delivery))

    async def _store(self, change: Change) -> None:
        await self._hub.database.execute([change], self._hub.config.lease_seconds)
