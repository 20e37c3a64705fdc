"""What a folder leaves out: what git ignores, and hidden names that git does not track.

Git need not be installed, and the folder need not be a repository. These calls block.
"""

import os
import posixpath
import stat
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from coedit.filesync.folder.patterns import Patterns
from coedit.filesync.git import repository_top, run_git
from coedit_engine.text.paths import is_media
from coedit_engine.text.tree import is_markdown

IGNORE_FILE = ".gitignore"
_OLD_LOCK_SECONDS = 10
Omission = Literal["ignored", "hidden"]


def is_hidden(name: str) -> bool:
    """Tools keep their own files there."""
    return name.startswith(".") or name.lower() == "node_modules"


class _Repository:
    """Its own ignore files, and what it tracks. A folder outside any has only the user's."""

    def __init__(self, top: Path) -> None:
        self._top, self._is_one = top, os.path.lexists(top / ".git")
        config = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
        users = self._ask("config", "--path", "core.excludesFile") or config / "git" / "ignore"
        self.any_case = self._ask("config", "--bool", "core.ignoreCase") == "true"
        self.ignore_files, self._index = [top / users], top / ".git" / "index"
        if self._is_one:
            exclude, index = (
                top / (self._ask("rev-parse", "--git-path", name) or f".git/{name}")
                for name in ("info/exclude", "index")
            )
            self.ignore_files.append(exclude)
            self._index = index
        self.tracked: frozenset[str] = frozenset()  # markdown and media, and their folders
        self._listed_at: tuple[int, int] | None = None

    def refresh(self) -> None:
        with suppress(OSError, subprocess.SubprocessError):
            found = self._index.stat()
            if (version := (found.st_ctime_ns, found.st_ino)) == self._listed_at:
                return
            tracked = set()
            for path in os.fsdecode(run_git(self._top, "ls-files", "-z")).split("\0"):
                if is_markdown(path) or is_media(path):
                    while path and path not in tracked:
                        tracked.add(path)
                        path = posixpath.dirname(path)
            self.tracked, self._listed_at = frozenset(tracked), version

    def is_writing(self) -> bool:
        """Git holds this lock while it writes the files of a checkout."""
        with suppress(OSError):
            return (
                time.time() - self._index.with_suffix(".lock").stat().st_mtime < _OLD_LOCK_SECONDS
            )
        return False

    def _ask(self, *arguments: str) -> str:
        with suppress(OSError, subprocess.SubprocessError):
            return os.fsdecode(run_git(self._top, *arguments)).rstrip("\n")
        return ""


@dataclass(frozen=True, slots=True)
class Rules:
    """For the names in one folder."""

    repository: _Repository
    prefix: str  # the folder's path from the repository's top, with a slash at its end
    layers: tuple[tuple[str, Patterns], ...]  # each with its own prefix, and the strongest first
    inherited: Omission | None = None  # the folder is here only for what git tracks in it

    def omits(self, name: str, is_folder: bool) -> Omission | None:
        if self.prefix + name in self.repository.tracked:
            return None
        return self.omits_untracked(name, is_folder)

    def omits_untracked(self, name: str, is_folder: bool) -> Omission | None:
        if self.inherited == "ignored" or name.lower() == ".git" or self._ignores(name, is_folder):
            return "ignored"
        return "hidden" if is_hidden(name) else self.inherited

    def _ignores(self, name: str, is_folder: bool) -> bool:
        path = self.prefix + name
        for prefix, patterns in self.layers:
            verdict = patterns.verdict(os.fsencode(path[len(prefix) :]), is_folder)
            if verdict is not None:
                return verdict
        return False


class Ignoring:
    """Finds the rules of each folder. Raises `OSError` if an ignore file cannot be read."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._repositories: dict[Path, _Repository] = {}
        self._patterns: dict[Path, tuple[bytes, Patterns]] = {}

    def at_root(self) -> Rules:
        root = self._root
        top = repository_top(root) or root
        rules, folder = self._at_top(top), top
        for name in root.relative_to(top).parts:
            rules = self.within(rules, folder := folder / name)
        if rules.inherited == "ignored":  # it was asked for by name, whatever is said above it
            return self._at_top(root)
        return replace(rules, inherited=None)

    def within(self, outer: Rules, folder: Path) -> Rules:
        inherited = outer.omits_untracked(folder.name, is_folder=True)
        if inherited is None and os.path.lexists(folder / ".git"):
            return self._at_top(folder)
        prefix = f"{outer.prefix}{folder.name}/"
        return self._with_own(replace(outer, prefix=prefix, inherited=inherited), folder)

    def _at_top(self, top: Path) -> Rules:
        if (repository := self._repositories.get(top)) is None:
            repository = self._repositories[top] = _Repository(top)
        repository.refresh()
        found = (self._read(path, repository) for path in reversed(repository.ignore_files))
        layers = tuple(("", patterns) for patterns in found if patterns)
        return self._with_own(Rules(repository, "", layers), top)

    def _with_own(self, rules: Rules, folder: Path) -> Rules:
        own = folder / IGNORE_FILE
        if rules.inherited == "ignored" or os.path.realpath(own) != str(own):
            return rules
        if patterns := self._read(own, rules.repository):
            return replace(rules, layers=((rules.prefix, patterns), *rules.layers))
        return rules

    def _read(self, path: Path, repository: _Repository) -> Patterns | None:
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                return None
            source = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        if self._patterns.get(path, (None,))[0] != source:
            self._patterns[path] = (source, Patterns(source, repository.any_case))
        return self._patterns[path][1]

    def forget(self) -> None:
        """Git's settings are read again."""
        self._repositories.clear()

    def at(self, path: str) -> Rules:
        """For a folder below the root, which need not exist."""
        rules, folder = self.at_root(), self._root
        for name in filter(None, path.split("/")):
            rules = self.within(rules, folder := folder / name)
        return rules
