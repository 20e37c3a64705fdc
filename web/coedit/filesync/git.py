"""Tells a checkout from an editor's save. Nothing in the repository is changed. This blocks."""

import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path

_SECOND_NS = 10**9
_LOCK_SECONDS = 3


def came_from_git(path: Path, known: bytes = b"", since: int | None = None) -> bool:
    """Whether git made this write of the file, or an unseen change `since` it held `known`."""
    with suppress(OSError, subprocess.SubprocessError):
        # Git writes the files first and the index last, and holds this lock in between.
        lock = path.parent / _git(path, "rev-parse", "--git-path", "index.lock").rstrip("\n")
        deadline = time.monotonic() + _LOCK_SECONDS
        while lock.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        entry = _git(path, "ls-files", "--debug", "--", path.name)
        if listed := re.search(r"^  mtime: (\d+):(\d+)$", entry, re.MULTILINE):
            written, modified = (
                int(listed[1]) * _SECOND_NS + int(listed[2]),
                path.stat().st_mtime_ns,
            )
            if written in (modified, modified - modified % _SECOND_NS):
                return not _was_staged(path, modified)
            if since is not None and since < written and not _was_staged(path, written):
                staged = _git(path, "cat-file", "blob", f":0:./{path.name}")
                # Git may convert line ends.
                return staged.splitlines() != known.decode(errors="surrogateescape").splitlines()
    return False


def _was_staged(path: Path, written: int) -> bool:
    """Whether git took its text from the file, as `git add` does, rather than put it there."""
    with suppress(OSError, subprocess.SubprocessError):
        blob = _git(path, "rev-parse", f":0:./{path.name}").strip()
        stored = _git(path, "rev-parse", "--git-path", f"objects/{blob[:2]}/{blob[2:]}")
        return (path.parent / stored.rstrip("\n")).stat().st_mtime_ns > written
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
