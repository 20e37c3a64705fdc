"""Tells a checkout from an editor's save. Nothing in the repository is changed. This blocks."""

import codecs
import os
import re
import subprocess
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from coedit_engine.text.merge import merge

_SECOND_NS = 10**9
_TICK_NS = 10**8  # a file's time may lag behind the clock
_LOCK_SECONDS = 3
_OLD_LOCK_SECONDS = 10
_STASH_SECONDS = 10  # from its look at the files until it has reset them
_MAX_MOVES = 200
# What the reflog calls the moves of HEAD that take the files along. A reset may not.
_CHECKOUTS = ("checkout", "rebase", "pull", "merge", "cherry-pick", "revert")
_COMMITS = ("commit:", "commit (amend):")
_RESOLUTIONS = ("commit (merge)", "commit (cherry-pick)")
_CONFLICT_END = re.compile(r"^>{7,} [^\r\n]*", re.MULTILINE)


def came_from_git(
    path: Path, known: bytes = b"", since: int | None = None, hurried: bool = False
) -> bool:
    """Whether git made this write of the file, or an unseen change `since` it held `known`.

    If `hurried`, it does not wait for an old lock, such as one held while a message is written.
    """
    with suppress(OSError, subprocess.SubprocessError):
        # Git writes the files first and the index last, and holds this lock in between.
        lock = git_path(path.parent, "index.lock")
        deadline = time.monotonic() + _LOCK_SECONDS
        with suppress(FileNotFoundError):
            if hurried and time.time() - lock.stat().st_mtime > _OLD_LOCK_SECONDS:
                deadline = 0
        while lock.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        entry = _git(path, "ls-files", "--debug", "--", path.name)
        if listed := re.search(r"^  mtime: (\d+):(\d+)$", entry, re.MULTILINE):
            written, modified = (
                int(listed[1]) * _SECOND_NS + int(listed[2]),
                path.stat().st_mtime_ns,
            )
            if written in (modified, modified - modified % _SECOND_NS):
                if not _was_staged(path, modified):
                    return True
            elif since is not None and since < written and not _was_staged(path, written):
                return _lines(path, ":0") != _split(known)
            if since is not None and since < written and _was_resolved(path, known):
                return True
        return since is not None and _was_checked_out(path, known, since)
    return False


def came_from_conflict(path: Path, saved: str, base: str) -> bool:
    """Whether git has the file in conflict, and `saved` is one side or has markers new to `base`.

    The index keeps no time for such a file.
    """
    with suppress(OSError, subprocess.SubprocessError):
        if _git(path, "ls-files", "--unmerged", "--", path.name):
            if set(_CONFLICT_END.findall(saved)) - set(_CONFLICT_END.findall(base)):
                # An editor's undo brings markers back too, but git writes its index afterwards.
                index = git_path(path.parent, "index")
                return index.stat().st_mtime_ns >= path.stat().st_mtime_ns
            return saved.splitlines() in (_lines(path, ":2"), _lines(path, ":3"))
    return False


def unseen_save(path: Path, known: bytes, since: int | None) -> bytes | None:
    """A save that was stashed `since` the file held `known`, or committed and checked out over.

    Git keeps or refuses what the file holds. So it was that save that took `known` away.
    """
    with suppress(OSError, subprocess.SubprocessError):
        if since is None or _lines(path, "refs/stash") == _split(known):
            return None
        unseen = []
        for (commit, second, action), (before, *_) in pairwise(_reflog(path)):
            # The log counts whole seconds, so the text must tell which of one second's were seen.
            if second < since // _SECOND_NS or (now := _lines(path, commit)) == _split(known):
                break
            if now != _lines(path, before):
                unseen.append((commit, second, action))
        for commit, second, _ in reversed(_reflog(path, "refs/stash")):
            if second * _SECOND_NS <= since or any(moved < second for _, moved, _ in unseen):
                continue
            if (stashed := _lines(path, commit)) != _lines(path, f"{commit}^"):
                return None if stashed == _split(known) else _blob(path, commit)
        saved = None
        for commit, second, action in reversed(unseen):
            if action.startswith(_COMMITS):
                saved = saved or commit
            elif saved and action.startswith(_CHECKOUTS):
                return _blob(path, saved)
            elif second * _SECOND_NS > since:
                break
    return None


def stash_of(path: Path, known: bytes) -> str | None:
    """The newest stash's commit, if it took `known` away. That outlasts the stash's name."""
    with suppress(OSError, subprocess.SubprocessError):
        commit = _git(path, "rev-parse", "--quiet", "--verify", "refs/stash").strip()
        if _lines(path, commit) == _split(known) != _lines(path, f"{commit}^"):
            return commit
    return None


def fresh_stash(path: Path, written: int | None) -> tuple[str, list[str] | None] | None:
    """The commit of a stash that may only now have reset the file, and the lines that it took.

    There is none once a commit has followed it, since that has whatever the stash left. Nor if it
    began after the known text was `written`: it saw that, unless something took it away.
    """
    with suppress(OSError, subprocess.SubprocessError):
        for commit, second, _ in _reflog(path, "refs/stash")[:1]:
            if time.time() - second > _STASH_SECONDS:
                break
            if written is not None and written + _TICK_NS < second * _SECOND_NS:
                break
            base = _git(path, "rev-parse", f"{commit}^").strip()
            for head, moved, action in _reflog(path):
                if moved < second or (head == base and action.startswith(_COMMITS)):
                    break
                if action.startswith(_COMMITS):
                    return None
            return commit, _lines(path, commit)
    return None


def is_popped(path: Path, stash: str, latest: str, saved: str) -> bool:
    """Whether `saved` is `latest` with the edits of that stash. The index shows nothing of that."""
    with suppress(OSError, subprocess.SubprocessError):
        base, stashed = ("\n".join(_split(_blob(path, each))) for each in (f"{stash}^", stash))
        before, after = ("\n".join(text.splitlines()) for text in (latest, saved))
        return before != after == merge(base, before, stashed).text
    return False


def _reflog(path: Path, ref: str = "HEAD") -> list[tuple[str, int, str]]:
    """The commit, the second and the action of each move of `ref`, newest first."""
    options = (f"-{_MAX_MOVES}", "--ignore-missing", "--date=unix", "--format=%H %gd %gs")
    log = _git(path, "reflog", *options, ref, "--")
    moves = re.findall(r"^(\w+) \S+@\{(\d+)\} (.*)", log, re.MULTILINE)
    return [(commit, int(second), action) for commit, second, action in moves]


def _was_checked_out(path: Path, known: bytes, since: int) -> bool:
    """Whether a checkout last left other text than `known`. The index forgets it at a commit."""
    for (commit, second, action), (before, earlier, _) in pairwise(_reflog(path)):
        if second * _SECOND_NS <= since:
            break
        # A resolution counts only if its conflict began unseen: else `known` may be the newer.
        unseen = action.startswith(_RESOLUTIONS) and (
            earlier * _SECOND_NS > since or _lines(path, before) == _split(known)
        )
        moved = unseen or action.startswith(_CHECKOUTS)
        if moved and (lines := _lines(path, commit)) != _lines(path, before):
            return lines != _split(known)
    return False


def _was_resolved(path: Path, known: bytes) -> bool:
    """Whether the index has other text, from a conflict in which `known` was our side."""
    sides = _git(path, "ls-files", "--resolve-undo", "--", path.name)
    if ours := re.search(r"^\d+ (\w+) 2\t", sides, re.MULTILINE):
        lines = _split(_output(path, "cat-file", "blob", ours[1]))
        return lines == _split(known) != _lines(path, ":0")
    return False


def _lines(path: Path, source: str) -> list[str] | None:
    """The file in a commit or a stage of the index, if it is there."""
    with suppress(subprocess.CalledProcessError):
        return _split(_blob(path, source))
    return None


def _blob(path: Path, source: str) -> bytes:
    return _output(path, "cat-file", "blob", f"{source}:./{path.name}")


def _split(data: bytes) -> list[str]:
    """Without the line ends, which git may convert."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if utf16 else "utf-8-sig", errors="replace").splitlines()


def _was_staged(path: Path, written: int) -> bool:
    """Whether git took its text from the file, as `git add` does, rather than put it there.

    The blob's own time is not enough: `git add` touches one that it has, and `git gc` packs it.
    """
    second, newer = written // _SECOND_NS, False
    with suppress(OSError, subprocess.SubprocessError):
        blob = _git(path, "rev-parse", f":0:./{path.name}").strip()
        stored = git_path(path.parent, f"objects/{blob[:2]}/{blob[2:]}")
        try:
            made = stored.stat().st_mtime_ns
            # One tick of the clock can hold a save and its `git add`, or a merge and its checkout.
            newer = made > written or (made == written and not _was_merged(path, second))
        except FileNotFoundError:
            newer = _was_committed(path, blob, f"--max-age={second}")
        return newer and not _was_committed(path, blob, f"--min-age={second - 1}")
    return newer


def _was_merged(path: Path, earliest: int) -> bool:
    """Whether the staged text is that of a merge under way, or of one since that second."""
    staged = _lines(path, ":0")
    if _lines(path, "AUTO_MERGE") == staged:
        return True
    for (commit, second, action), (before, *_) in pairwise(_reflog(path)):
        if second < earliest:
            break
        if _lines(path, commit) == staged != _lines(path, before):
            return action.startswith(_CHECKOUTS)
    return False


def _was_committed(path: Path, blob: str, when: str) -> bool:
    commits = ("--all", "--reflog", "-m", "--no-renames", f"--find-object={blob}", when)
    return bool(_git(path, "log", "-1", "--format=%H", *commits, "--", path.name))


def _git(path: Path, *arguments: str) -> str:
    return _output(path, *arguments).decode(errors="surrogateescape")


def _output(path: Path, *arguments: str) -> bytes:
    return run_git(path.parent, *arguments)


def repository_top(within: Path) -> Path | None:
    return next((up for up in (within, *within.parents) if os.path.lexists(up / ".git")), None)


def git_path(folder: Path, name: str) -> Path:
    """Where the folder's repository keeps that file of its own."""
    return folder / os.fsdecode(run_git(folder, "rev-parse", "--git-path", name)).rstrip("\n")


def run_git(folder: Path, *arguments: str) -> bytes:
    return subprocess.run(
        ["git", "--literal-pathspecs", "-c", "core.fsmonitor=", *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=10,
        start_new_session=True,  # or Ctrl-C would end it, and a checkout would read as a save
    ).stdout
