"""The ways to put bytes on a disk. These calls block."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from coedit.filesync.disk.native import take_write_lease
from coedit_engine.text.diff import common_prefix


def draft_of(path: Path) -> Path:
    return path.with_name(f".coedit-{sha256(os.fsencode(path.name)).hexdigest()[:8]}.tmp")


def write_durably(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Makes a new file, by default one that only its owner can read."""
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Makes a rename durable. Not every system can, or needs to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def overwrite(path: Path, expected: bytes, data: bytes) -> bool:
    """Changes the file in place, unless it is in use or no longer holds what is `expected`."""
    with open(path, "r+b", buffering=0) as file:

        def write(start: int, end: int) -> None:
            file.seek(start)
            while start < end:
                start += file.write(data[start:end])

        if not take_write_lease(file.fileno()) or file.read() != expected:
            return False
        try:  # It grows first, so that a full disk stops it while the old text is whole.
            write(len(expected), len(data))
        except OSError:
            file.truncate(len(expected))
            raise
        write(0, min(len(expected), len(data)))
        file.truncate(len(data))
        os.fsync(file.fileno())
    return True


def is_torn(found: bytes, old: bytes, new: bytes) -> bool:
    """Whether `found` is what `overwrite` leaves when it is cut short."""
    if found in (old, new) or len(found) < len(old):
        return False
    grown = old + new[len(old) :]
    done = common_prefix(found.decode("latin-1"), new.decode("latin-1"))
    return grown.startswith(found) or found[done:] == grown[done:]
