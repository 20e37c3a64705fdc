"""What some systems can tell or do about a file, beyond the portable calls."""

import ctypes
import os
import signal
import sys
from pathlib import Path

if sys.platform == "linux":
    import fcntl

_AT_FDCWD, _SWAP = -100, 2
_SECOND_NS = 10**9


def exchange(one: Path, other: Path) -> bool:
    """Swaps two files in one step. False if that did not happen, for whatever reason."""
    first, second = os.fsencode(one), os.fsencode(other)
    if sys.platform == "linux":
        swap = getattr(ctypes.CDLL(None), "renameat2", None)
        return swap is not None and swap(_AT_FDCWD, first, _AT_FDCWD, second, _SWAP) == 0
    if sys.platform == "darwin":
        return bool(ctypes.CDLL(None).renamex_np(first, second, _SWAP) == 0)
    return False


def open_unnoticed(path: str | Path, flags: int) -> int:
    """Opens a file so that reading it leaves its access time alone, where that is allowed."""
    try:
        return os.open(path, flags | getattr(os, "O_NOATIME", 0))
    except PermissionError:
        return os.open(path, flags)


def has_writer(descriptor: int) -> bool:
    """Whether a program is known to have the file open for writing."""
    if sys.platform == "linux":
        try:
            # A lease is only granted if none has. Breaking one sends a signal: pick a harmless one.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False


class Seal:
    """Tells whether a file has been read since, even once another has taken its name."""

    def __init__(self, path: Path) -> None:
        self._descriptor: int | None = None
        if sys.platform == "linux":
            self._descriptor = os.open(path, os.O_RDONLY)
            self._press(self._descriptor)
            os.read(self._descriptor, 1)
            if self.is_intact():  # this file system does not record reads
                self.close()
            else:
                self._press(self._descriptor)

    def _press(self, descriptor: int) -> None:
        # Even under `relatime`, a read moves an access time that is before the last change.
        changed = os.fstat(descriptor).st_mtime_ns
        os.utime(descriptor, ns=(changed - 2 * _SECOND_NS, changed))
        self._accessed = os.fstat(descriptor).st_atime_ns

    def is_intact(self) -> bool:
        descriptor = self._descriptor
        return descriptor is not None and os.fstat(descriptor).st_atime_ns == self._accessed

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
