"""Tells a checkout from an editor's save. Nothing in the repository is changed. This blocks."""

import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path

_SECOND_NS = 10**9
_LOCK_SECONDS = 3


def came_from_git(path: Path) -> bool:
    """Whether git's index lists this very write of the file, as after a checkout or a reset."""
    with suppress(OSError, subprocess.SubprocessError):
        # Git writes the files first and the index last, and holds this lock in between.
        lock = path.parent / _git(path, "rev-parse", "--git-path", "index.lock").rstrip("\n")
        deadline = time.monotonic() + _LOCK_SECONDS
        while lock.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        entry = _git(path, "ls-files", "--debug", "--", path.name)
        if listed := re.search(r"^  mtime: (\d+):(\d+)$", entry, re.MULTILINE):
            seconds, nanoseconds = divmod(path.stat().st_mtime_ns, _SECOND_NS)
            return int(listed[1]) == seconds and int(listed[2]) in (nanoseconds, 0)
    return False


def was_staged(path: Path) -> bool:
    """Whether git took this text from the file, as `git add` does, rather than put it there."""
    with suppress(OSError, subprocess.SubprocessError):
        blob = _git(path, "rev-parse", f":0:./{path.name}").strip()
        stored = _git(path, "rev-parse", "--git-path", f"objects/{blob[:2]}/{blob[2:]}")
        return (path.parent / stored.rstrip("\n")).stat().st_mtime_ns > path.stat().st_mtime_ns
    return False


def _git(path: Path, *arguments: str) -> str:
    return subprocess.run(
        ["git", "--literal-pathspecs", "-c", "core.fsmonitor=", *arguments],
        cwd=path.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=10,
    ).stdout.decode(errors="surrogateescape")
