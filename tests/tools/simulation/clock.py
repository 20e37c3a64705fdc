"""An event loop on virtual time, with no threads and no randomness but the seed's."""

import asyncio
import secrets
import selectors
import time
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from itertools import count
from unittest.mock import patch

# The life of the server that the running code belongs to, from its start to its crash.
LIFE = ContextVar("life", default=None)
_START_NS = 1_800_000_000 * 10**9


class _Skipping(selectors.DefaultSelector):
    """Jumps over a wait, unless a real database is at work."""

    now = 0.0
    real_calls = 0

    def select(self, timeout=None):
        if self.real_calls:
            started = time.monotonic()
            ready = super().select(timeout)
            self.now += time.monotonic() - started
            return ready
        ready = super().select(0) if len(self.get_map()) > 1 else []
        assert ready or timeout is not None, "every task is waiting, and for nothing"
        self.now += 1e-6 + (0 if ready else timeout)
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self, rng):
        self._clock = _Skipping()
        super().__init__(self._clock)
        self._rng = rng
        self._jumps = 0.0
        self.next_step = count().__next__  # orders what happens at one instant

    def time(self):
        return self._clock.now

    def create_task(self, coro, **options):
        task = super().create_task(coro, **options)
        context = options.get("context")
        if life := (context.get(LIFE) if context else LIFE.get()):
            life.tasks.append(task)
        return task

    def run_in_executor(self, executor, function, *arguments):
        """A crash can fall before the work, or between the work and the news of it."""
        life = LIFE.get()

        async def work():
            await asyncio.sleep(self._rng.random() / 500)
            if life and life.over:
                raise asyncio.CancelledError
            result = function(*arguments)
            await asyncio.sleep(self._rng.random() / 500)
            return result

        return self.create_task(work())

    @contextmanager
    def in_real_time(self):
        self._clock.real_calls += 1
        try:
            yield
        finally:
            self._clock.real_calls -= 1

    @contextmanager
    def as_the_only_clock(self):
        with ExitStack() as patches:
            for owner, name, stand_in in (
                (time, "time_ns", lambda: _START_NS + int(self.time() * 1e9)),
                (time, "perf_counter", self._jumpy_counter),
                (secrets, "token_bytes", self._rng.randbytes),
                (secrets, "choice", self._rng.choice),
            ):
                patches.enter_context(patch.object(owner, name, stand_in))
            yield

    def _jumpy_counter(self):
        """Makes the server yield in mid-write now and then, as it does on a large document."""
        self._jumps += 0.02 * (self._rng.random() < 0.3)
        return self.time() + self._jumps
