"""Keeps a layout in step with its document, without making each keystroke pay for that."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from coedit_engine.crdt.layout import STEP, Layout

_MOST_WAITING = 1000  # updates
_MOST_WAITING_BYTES = 1024 * 1024
_ITEM_BYTES = 16  # about
_SHARES = 32
_LARGEST_SHARE = 40  # steps
_DONE = object()


class Follower:
    """Updates wait here until the layout is asked for."""

    def __init__(self, encoded: bytes) -> None:
        self.layout = Layout()
        self.is_sound = True
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = len(encoded)
        self._work: Iterator[None] | None = self._catch_up(encoded)
        self._unread = 0  # updates since the layout was last asked for
        self._frozen: Layout | None = None

    def add(self, update: bytes) -> None:
        self._waiting.append(update)
        self._waiting_bytes += len(update)
        self._frozen = None
        self._work = self._work or self._catch_up()

    def keep_up(self, update: bytes) -> bool:
        """Adds it. False once following has cost about as much as starting again would."""
        if not self.is_sound:
            return False
        self.add(update)
        self._unread += 1
        if len(self._waiting) > _MOST_WAITING or self._waiting_bytes > _MOST_WAITING_BYTES:
            if self._unread > self.layout.pieces // 2:
                return False
            self._step(1)
        return True

    def advance(self, steps: int) -> bool:
        """Whether the layout is now up to date."""
        self._unread = 0
        return self._work is None or self._step(steps)

    def advance_a_share(self) -> bool:
        """Takes as many steps as are worth it to spare one scan by pycrdt."""
        if self._work is None:
            return self.advance(1)
        items = self.layout.pieces + 2 * self._waiting_bytes // _ITEM_BYTES
        return self.advance(min(4 + items // (STEP * _SHARES), _LARGEST_SHARE))

    def frozen(self) -> Layout:
        self._frozen = self._frozen or self.layout.copy()
        return self._frozen

    def _step(self, steps: int) -> bool:
        self.is_sound = False  # and so it stays if a step fails
        if next(islice(self._work or (), steps - 1, None), _DONE) is _DONE:
            self._work = None
        self.is_sound = True
        return self._work is None

    def _catch_up(self, encoded: bytes = b"") -> Iterator[None]:
        if encoded:
            yield from self.layout.absorb(encoded, deletes=False)
            self._waiting_bytes -= len(encoded)
        taken = 0
        while self._waiting or self.layout.is_crowded:
            if not self._waiting:
                yield from self.layout.regroup()
                continue
            update = self._waiting.popleft()
            yield from self.layout.absorb(update)
            self._waiting_bytes -= len(update)
            taken += 1
            if taken % (STEP // 2) == 0:
                yield
