"""A file that has lost its name to a newer one. These calls block.

Opening a file takes two steps: finding it, and getting the right to write it. A program that is
between the two at the swap writes to the displaced file, and no check beforehand can see that.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path

from coedit.filesync.disk.native import has_writer

_WATCH_SECONDS = 3


class DisplacedFile:
    def __init__(self, path: Path, expected: bytes) -> None:
        self._file = open(path, "rb", buffering=0)  # noqa: SIM115
        self._expected = expected
        self._since = time.monotonic()

    def look(self) -> bytes | None:
        """None while a program has it open for writing."""
        return None if has_writer(self._file.fileno()) else self._content()

    def _content(self) -> bytes:
        self._file.seek(0)
        return self._file.read()

    def forward_writes(self, path: Path, put: Callable[[bytes], bool]) -> bool:
        """Adds to `path` what was added here, or `put`s a whole save there. True when over."""
        overdue = time.monotonic() - self._since > _WATCH_SECONDS
        held = has_writer(self._file.fileno())
        data = self._content()
        if data.startswith(self._expected):
            end = data.rfind(b"\n") + 1 if held else len(data)
            if end > len(self._expected):
                with open(path, "ab", opener=_open_existing) as file:
                    file.write(data[len(self._expected) : end])
                self._expected = data[:end]
        elif not held and put(data):
            self._expected = data
        return overdue and not held and data == self._expected

    def close(self) -> None:
        self._file.close()


def _open_existing(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_CREAT)
