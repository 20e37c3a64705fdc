"""Whether git is between its look at the work tree and its writes there. These calls block."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

from coedit.filesync.disk.native import has_writer
from coedit.filesync.git import git_path

_RECHECK_SECONDS = 10  # a repository may be made or moved at any time
_STEP_SECONDS = 10  # a rebase that takes no step for so long waits for a person, or was killed
# Where git notes an autostash, and what it leaves when it stops for a person.
_AUTOSTASHES = {
    "rebase-merge/autostash": "rebase-merge/stopped-sha",
    "rebase-apply/autostash": "REBASE_HEAD",
    "MERGE_AUTOSTASH": "MERGE_HEAD",
}


class GitLock:
    """A checkout has the index's lock open all that while. One that a crash left has no writer."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None
        self._next_look = 0.0

    def is_held(self) -> bool:
        if self.is_autostashing():
            return True
        if self._path:
            with suppress(OSError), open(self._path, "rb") as lock:
                return has_writer(lock.fileno())
        return False

    def is_autostashing(self) -> bool:
        """Whether git has taken the uncommitted edits away, and is about to put them back."""
        if time.monotonic() >= self._next_look:
            self._path, self._next_look = self._find(), time.monotonic() + _RECHECK_SECONDS
        if self._path is None:
            return False
        own = self._path.parent
        for stash, stop in _AUTOSTASHES.items():
            with suppress(OSError):
                stepped = (note := own / stash).stat().st_mtime
                if note.parent != own:
                    stepped = note.parent.stat().st_mtime
                if abs(time.time() - stepped) < _STEP_SECONDS and not (own / stop).exists():
                    return True
        return False

    def _find(self) -> Path | None:
        with suppress(OSError, subprocess.SubprocessError):
            return git_path(self._folder, "index.lock")
        return None
