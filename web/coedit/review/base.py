"""What a work tree has changed since its merge base with a ref. Nothing is written. This blocks."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from coedit.filesync.errors import FatalError
from coedit.filesync.git import repository_top
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import decode_file

_REGULAR = "100"  # how a file's mode starts, unlike a symlink's or a submodule's
_EXECUTABLE = "100755"


class Difference(NamedTuple):
    """Paths are from the repository's top."""

    old: str | None
    new: str | None


class Base:
    def __init__(self, within: Path, ref: str) -> None:
        if (top := repository_top(within)) is None:
            raise FatalError(f"`--base` needs a git repository, and {within} is not in one.")
        self.top, self.ref = top, ref
        named = self._ask("rev-parse", "--verify", "-q", "--end-of-options", f"{ref}^{{commit}}")
        if not named or not named.isalnum():
            raise FatalError(f"`--base`: git knows no commit named {ref}.")
        if not (commit := self._ask("merge-base", named, "HEAD")):
            raise FatalError(
                f"`--base`: {ref} and HEAD have no commit in common. "
                "In a shallow clone, run `git fetch --unshallow`."
            )
        self.commit = commit
        self.branch, self.head = self.checked_out()
        self._blobs: dict[str, str] = {}
        self._executable: set[str] = set()
        for line in self._list("ls-tree", "-r", "-z", commit):
            facts, _, path = line.partition("\t")
            if facts.startswith(_REGULAR):
                self._blobs[path] = facts.split()[2]
            if facts.startswith(_EXECUTABLE):
                self._executable.add(path)

    def checked_out(self) -> tuple[str, str]:
        """The branch, which is empty if there is none, and its commit."""
        return self._ask("symbolic-ref", "-q", "--short", "HEAD"), self._ask("rev-parse", "HEAD")

    def continues(self, branch: str, head: str, merge_base: str) -> bool:
        """Whether what is checked out grew from that, if only by a rebase or an amend.

        Another branch does not if that one has been merged since.
        """
        if branch and branch == self.branch:
            return True
        is_merged = merge_base != self.commit and self._leads_to(head, self.commit)
        return not is_merged and self._leads_to(head, self.head)

    def _leads_to(self, commit: str, later: str) -> bool:
        return self._ask("merge-base", "--end-of-options", commit, later) == commit

    def differences(self) -> list[Difference]:
        """Of the files that git tracks or the base has. Uncommitted work counts."""
        found, options = [], ("-z", "--name-status", "--find-renames", "--no-ext-diff")
        # `git diff` would refresh the index, whose times tell a checkout from a save.
        fields = iter(self._list("diff-index", *options, self.commit, "--"))
        for status in fields:
            old = next(fields)
            new = next(fields) if status.startswith("R") else old
            found.append(Difference(old if self.has(old) else None, None if status == "D" else new))
        return found

    @property
    def author(self) -> str:
        """Whom the differences are credited to."""
        return os.fsencode(self.branch or self.head[:12]).decode(errors="replace")[:100]

    def path_of(self, file: Path) -> str | None:
        """None if it is in another repository, as in a submodule."""
        is_own = repository_top(file.parent) == self.top
        return file.relative_to(self.top).as_posix() if is_own else None

    def had(self, place: Path) -> bool:
        """Whether it was a file or a folder."""
        path = self.path_of(place)
        return any(each == path or each.startswith(f"{path}/") for each in self._blobs)

    def paths(self) -> list[str]:
        return list(self._blobs)

    def has(self, path: str) -> bool:
        return path in self._blobs

    def data(self, path: str) -> bytes:
        """As a checkout would write it."""
        return self._run("cat-file", "--filters", f"--path={path}", self._blobs[path])

    def mode(self, path: str) -> int:
        """The permissions that a checkout would ask for."""
        return 0o777 if path in self._executable else 0o666

    def text(self, path: str) -> str | None:
        """None if it was not text."""
        try:
            return decode_file(self.data(path))[0]
        except InvalidRequest:
            return None

    def _ask(self, *arguments: str) -> str:
        return _answer(self.top, *arguments)

    def _list(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._run(*arguments)).split("\0")[:-1]

    def _run(self, *arguments: str) -> bytes:
        done = _git(self.top, *arguments)
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise FatalError(f"`git {arguments[0]}` failed: {cause}")
        return done.stdout


def _answer(top: Path, *arguments: str) -> str:
    done = _git(top, *arguments)
    if b"safe.directory" in done.stderr:
        raise FatalError(f"git does not trust {top}. `git status` there says what to do.")
    return "" if done.returncode else os.fsdecode(done.stdout).rstrip("\n")


def _git(top: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["git", "--no-optional-locks", "-c", "core.fsmonitor=", *arguments],
            cwd=top,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise FatalError(f"`--base` needs git, which cannot be run: {error.strerror}.") from None
