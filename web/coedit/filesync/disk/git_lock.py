"""Whether git is between its look at the work tree and its writes there. These calls block."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

from coedit.filesync.disk.native import has_writer
from coedit.filesync.git import git_path

_RECHECK_SECONDS = 10  # a repository may be made or moved at any time


class GitLock:
    """A checkout has the index's lock open all that while. One that a crash left has no writer."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None
        self._next_look = 0.0

    def is_held(self) -> bool:
        if time.monotonic() >= self._next_look:
            self._path, self._next_look = self._find(), time.monotonic() + _RECHECK_SECONDS
        if self._path:
            with suppress(OSError), open(self._path, "rb") as lock:
                return has_writer(lock.fileno())
        return False

    def _find(self) -> Path | None:
        with suppress(OSError, subprocess.SubprocessError):
            return git_path(self._folder, "index.lock")
        return None
