"""What a folder holds, read again only where it has changed. These calls block."""

import os
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from coedit.filesync.folder.ignoring import Ignoring, Omission, Rules
from coedit_engine.text.tree import is_markdown

_MAX_DEPTH = 64  # well past what a space takes, and well within Python's stack


class Stamp(NamedTuple):
    """While it is the same, so is the file."""

    modified: int
    changed: int
    size: int
    inode: int
    mode: int = 0o666  # its permissions

    @classmethod
    def of(cls, found: os.stat_result) -> "Stamp":
        mode = found.st_mode & 0o777
        return cls(found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino, mode)


@dataclass(slots=True)
class _Folder:
    rules: Rules | None = None  # None if it cannot be read
    inode: int = 0
    documents: dict[str, Stamp] = field(default_factory=dict)  # these four by their whole paths
    folders: set[str] = field(default_factory=set)
    skipped: dict[str, str] = field(default_factory=dict)  # with the reason
    hidden: list[str] = field(default_factory=list)
    others: frozenset[str] = frozenset()  # the names of other regular files, ignored or not


class Listing:
    """Paths start at the root, whose own is empty. No symlink is followed."""

    def __init__(self, root: Path, data: Path | None = None) -> None:
        """If the `data` folder is inside, its records are left out as if they were ignored."""
        self.root = root
        own = (
            [Path(os.path.realpath(data / name)) for name in ("", "files", "folders")]
            if data
            else []
        )
        self._own = tuple(f"{at.relative_to(root).as_posix()}/" for at in own if root in at.parents)
        self.ignoring = Ignoring(root)
        self.documents: dict[str, Stamp] = {}
        self.names_version = 0  # moves when a file that is no markdown comes or goes
        self._folders: dict[str, _Folder] = {}

    @property
    def folders(self) -> dict[str, int]:
        """Each with its inode."""
        return {path: each.inode for path, each in self._folders.items() if each.rules}

    @property
    def skipped(self) -> dict[str, str]:
        return {path: why for each in self._folders.values() for path, why in each.skipped.items()}

    @property
    def hidden(self) -> list[str]:
        return sorted(path for each in self._folders.values() for path in each.hidden)

    @property
    def is_empty(self) -> bool:
        with suppress(OSError):
            return not os.listdir(self.root)
        return True

    def others(self) -> list[str]:
        """The files that are no markdown, in the listed folders. Some may be ignored."""
        folders = list(self._folders.items())  # another thread may be refreshing it
        return [posixpath.join(path, name) for path, each in folders for name in each.others]

    def is_unreadable(self, path: str) -> bool:
        """Whether nothing is known of it, as a folder above it cannot be read."""
        while path and (path := posixpath.dirname(path)) not in self._folders:
            pass
        return path not in self._folders or self._folders[path].rules is None

    def omits(self, path: str, is_folder: bool = False) -> Omission | None:
        """The path need not exist. Where the rules cannot be read, all is ignored."""
        if f"{path}/".startswith(self._own):
            return "ignored"
        folder, name = posixpath.split(path)
        try:
            listed = self._folders.get(folder)
            return ((listed and listed.rules) or self.ignoring.at(folder)).omits(name, is_folder)
        except (OSError, ValueError):
            return "ignored"

    def is_git_writing(self) -> bool:
        root = self._folders.get("")
        return bool(root and root.rules and root.rules.repository.is_writing())

    def refresh(self, folders: Iterable[str] | None = None) -> None:
        """Reads these folders again, or all."""
        for path in [""] if folders is None or not self._folders else sorted(folders):
            if path in self._folders or not path:
                self._read(path, deep=folders is None)

    def _read(self, path: str, deep: bool) -> None:
        old, new = self._folders.get(path, _Folder()), _Folder()
        try:
            self._list(path, new)
        except (FileNotFoundError, NotADirectoryError):
            self._drop(path)
            return
        except OSError as error:
            cause = f"{os.path.basename(error.filename or '')} cannot be read ({error.strerror})"
            new = _Folder(skipped={path or ".": cause})
        self._folders[path] = new
        self.names_version += (old.others, old.rules) != (new.others, new.rules)
        for each in old.documents.keys() - new.documents.keys():
            del self.documents[each]
        self.documents.update(new.documents)
        for each in old.folders - new.folders:
            self._drop(each)
        deep = deep or old.rules != new.rules
        for each in new.folders:
            if deep or not self._is_same(each):
                self._read(each, deep=True)

    def _is_same(self, path: str) -> bool:
        with suppress(OSError, KeyError):
            return (self.root / path).lstat().st_ino == self._folders[path].inode
        return False

    def _drop(self, path: str) -> None:
        if (old := self._folders.pop(path, None)) is not None:
            self.names_version += 1
            for each in old.documents:
                del self.documents[each]
            for each in old.folders:
                self._drop(each)

    def _list(self, path: str, found: _Folder) -> None:
        place, outer = self.root / path, self._folders.get(posixpath.dirname(path))
        if os.path.realpath(place) != str(place):
            raise NotADirectoryError  # it has become a symlink since its folder was read
        found.inode = place.lstat().st_ino
        with os.scandir(place) as scan:
            entries = list(scan)
        if path and outer and outer.rules:
            rules = self.ignoring.within(outer.rules, place)
        else:
            rules = self.ignoring.at_root()
        others = []
        for entry in entries:
            name, is_folder = (
                entry.name,
                os.path.isdir(entry) if entry.is_symlink() else entry.is_dir(),
            )
            if is_folder or is_markdown(name):
                with suppress(FileNotFoundError):
                    _sort(entry, posixpath.join(path, name), is_folder, rules, found)
            elif entry.is_file(follow_symlinks=False):
                others.append(name)
        found.folders -= {each.removesuffix("/") for each in self._own}
        found.rules, found.others = rules, frozenset(others)


def _sort(entry: os.DirEntry[str], path: str, is_folder: bool, rules: Rules, into: _Folder) -> None:
    if omission := rules.omits(entry.name, is_folder):
        if omission == "hidden" and not entry.is_symlink():  # such as the lock of Emacs
            into.hidden.append(path)
    elif not _is_text(entry.name):
        into.skipped[os.fsencode(path).decode(errors="backslashreplace")] = "its name is not UTF-8"
    elif entry.is_symlink():
        into.skipped[path] = "it is a symlink, and none is followed"
    elif is_folder and path.count("/") >= _MAX_DEPTH:
        into.skipped[path] = "it is too many folders deep"
    elif is_folder:
        into.folders.add(path)
    elif entry.is_file():
        into.documents[path] = Stamp.of(entry.stat())
    else:
        into.skipped[path] = "it is not a regular file"


def _is_text(name: str) -> bool:
    return not any("\ud800" <= each <= "\udfff" for each in name)
