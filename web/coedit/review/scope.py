"""The files and folders that a command was given."""

import os
from collections.abc import Sequence
from pathlib import Path

from coedit.filesync.errors import FatalError
from coedit.filesync.git import repository_top


class Scope:
    """With no paths, it is the repository's top or else the current folder."""

    def __init__(self, given: Sequence[Path]) -> None:
        self._here = Path(os.path.realpath(os.curdir))
        paths = [Path(os.path.realpath(path)) for path in given]
        self.paths = list(dict.fromkeys(paths)) or [repository_top(self._here) or self._here]

    def covers(self, file: Path) -> bool:
        return any(file.is_relative_to(path) for path in self.paths)

    def meets(self, other: Path) -> bool:
        return self.covers(other) or any(path.is_relative_to(other) for path in self.paths)

    def holder(self) -> Path:
        """What is opened for them all. It is never a folder that the user would not expect."""
        try:
            holder = Path(os.path.commonpath(self.paths))
        except ValueError:  # they are on several drives
            holder = Path(self.paths[0].anchor)
        while not holder.exists():  # the branch deletes it
            holder = holder.parent
        if holder in self.paths or holder.is_relative_to(self._here) or repository_top(holder):
            return holder
        if all(path.parent == holder for path in self.paths):
            return holder
        raise FatalError(
            f"One review has one space, and only {holder} holds all these paths. "
            "Give paths in one repository, or in the current folder."
        )
