"""What can go wrong while a file is open, and how the user hears of it."""

import errno
from collections.abc import Callable
from typing import Literal

# The page has its own words for each: see `banners/file.tsx` in the editor.
Cause = Literal["busy", "read-only", "missing", "full", "not-text", "refused", "failed"]


class FatalError(Exception):
    """Ends the command. The message says what to change."""


class DocumentGone(FatalError):
    """The server answers, and no longer has the document."""


class LinkRevoked(FatalError):
    """The server has the document, and no longer takes the token."""


class FileError(Exception):
    """The file cannot be read or written for now. Neither side is changed until it can."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


def file_error(what: str, error: OSError) -> FileError:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    return FileError("full" if full else "failed", f"{what}: {error.strerror}.")


class Disconnected(Exception):
    """The document cannot be reached for now. The message is the cause."""


class Unreachable(Disconnected):
    """No coedit answers at all."""


class SaveRefused(Disconnected):
    """The server closed the connection rather than take a save."""


class FileRefused(Exception):
    """The server will not take or give an attached file. The message is the cause."""


class Notice:
    """A lasting condition, told once when it begins and once when it ends."""

    def __init__(self, say: Callable[[str], None], over: str) -> None:
        self._say = say
        self._over = over
        self._told: str | None = None

    @property
    def is_posted(self) -> bool:
        return self._told is not None

    def post(self, message: str) -> None:
        if message != self._told:
            self._say(message)
        self._told = message

    def clear(self) -> None:
        if self._told is not None:
            self._say(self._over)
        self._told = None
