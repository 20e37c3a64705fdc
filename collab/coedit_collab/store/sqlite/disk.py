"""The room on the disk under a SQLite store, and a reserve of it that is kept for deleting."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

FULL = "SQLite: database or disk is full"
LEAST_FREE_BYTES = 256 * 1024
_RESERVE_BYTES = 8 * 1024 * 1024


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reserve = folder / "coedit.reserve"
        self._needed = LEAST_FREE_BYTES

    def free_bytes(self) -> int:
        return self._usage()[1]

    def reserve_bytes(self) -> int:
        return min(_RESERVE_BYTES, self._usage()[0] // 4)

    def _usage(self) -> tuple[int, int]:
        """The total and what is free. A disk that does not tell is taken to have room."""
        with suppress(OSError):
            total, _, free = shutil.disk_usage(self._folder)
            if total:
                return total, free
        return sys.maxsize, sys.maxsize

    def admits(self, size: int) -> bool:
        """A write takes its room twice: in the write-ahead log, and then in the database.

        One that fitted only the first could never leave the log, and would use up the disk there.
        """
        if size < LEAST_FREE_BYTES or self.free_bytes() >= 2 * size:
            return True
        self._needed = 2 * size
        return False

    def is_full(self) -> bool:
        """It stays full until the last write that was turned away would fit."""
        if self.free_bytes() < self._needed:
            return True
        self._needed = LEAST_FREE_BYTES
        return False

    def hold_reserve(self) -> None:
        """As much of it as there is room for."""
        with suppress(OSError), self._reserve.open("ab") as file:
            held = file.tell()
            missing = min(self.reserve_bytes() - held, self.free_bytes())
            if missing > 0:
                if sys.platform == "linux":
                    os.posix_fallocate(file.fileno(), held, missing)
                else:
                    file.write(bytes(missing))

    def release_reserve(self) -> None:
        with suppress(OSError):
            os.truncate(self._reserve, 0)
