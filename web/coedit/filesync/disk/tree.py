"""Makes, moves and removes files in a folder, never over another and never through a symlink.

These calls block, and raise `OSError`.
"""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from coedit.filesync.disk.native import has_writer, rename_new
from coedit.filesync.disk.writing import draft_of, sync_folder, write_durably

_NEW, _REMOVED = ".new", ".removed"


class Tree:
    def __init__(self, root: Path, is_here: Callable[[], bool]) -> None:
        self._root, self._is_here = root, is_here
        self.changes = 0  # counts what it has done

    def read(self, path: str, most: int) -> bytes:
        place = self._place(path)
        with open(place, "rb", opener=_open_regular) as file:
            if os.fstat(file.fileno()).st_size > most:
                raise OSError(errno.EFBIG, f"it is over {most:,} bytes")
            return file.read()

    def create(self, path: str, data: bytes, mode: int = 0o666) -> None:
        """It appears whole or not at all. The umask applies to `mode`."""
        target = self._place(path)
        draft = draft_of(target).with_suffix(_NEW)
        try:
            self._make_folders(target)
            write_durably(draft, data, mode)
            rename_new(draft, target)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            self._prune(target)
            raise
        self.changes += 1
        sync_folder(target.parent)

    def move(self, path: str, new_path: str) -> None:
        source, target = self._place(path), self._place(new_path)
        try:
            self._make_folders(target)
            rename_new(source, target)
        except OSError:
            self._prune(target)
            raise
        self.changes += 1
        self.carry_draft(path, new_path)
        for folder in {source.parent, target.parent}:
            sync_folder(folder)
        self._prune(source)

    def carry_draft(self, path: str, new_path: str) -> None:
        """One that a kill left is looked for beside the file, and may hold a save."""
        with suppress(OSError):
            rename_new(draft_of(self._place(path)), draft_of(self._place(new_path)))

    def remove(self, path: str, sha256: str) -> bool:
        """Only if it has that hash. It is looked at out of reach, so no save slips in between."""
        target = self._place(path)
        if not _holds(target, sha256):
            return False
        aside = draft_of(target).with_suffix(_REMOVED)
        rename_new(target, aside)
        if not _holds(aside, sha256):
            self.recover(path)
            return False
        aside.unlink()
        self.changes += 1
        sync_folder(target.parent)
        self._prune(target)
        return True

    def recover(self, path: str) -> bool:
        """Puts back a file that was on its way out, and says if there was one."""
        with suppress(OSError):
            target = self._place(path)
            rename_new(draft_of(target).with_suffix(_REMOVED), target)
            return True
        return False

    def _place(self, path: str) -> Path:
        place = self._root / path
        if not self._is_here():
            raise OSError(errno.ENODEV, "the folder is away")
        if os.path.realpath(place.parent) != str(place.parent) or place.name in ("", ".."):
            raise OSError(errno.ELOOP, "its path leads through a symlink")
        if not place.is_relative_to(self._root):
            raise OSError(errno.EPERM, "its path leaves the folder")
        return place

    def _make_folders(self, place: Path) -> None:
        """But never the root, which may be a drive that is away."""
        for folder in reversed(place.relative_to(self._root).parents[:-1]):
            (self._root / folder).mkdir(exist_ok=True)

    def _prune(self, place: Path) -> None:
        """Removes the folders that it has left empty, as git does."""
        with suppress(OSError):
            for folder in place.relative_to(self._root).parents[:-1]:
                (self._root / folder).rmdir()


def _open_regular(path: str, flags: int) -> int:
    """A symlink or a pipe may have taken the file's place since it was listed."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def _holds(path: Path, sha256: str) -> bool:
    with open(path, "rb", opener=_open_regular) as file:
        return not has_writer(file.fileno()) and file_digest(file, "sha256").hexdigest() == sha256
