"""The one way to open a path. A file has one document, so a known folder above it is opened."""

import os
from collections.abc import Callable
from pathlib import Path

from coedit.filesync.folder.ledger import LedgerFile
from coedit.filesync.folder.listing import Listing
from coedit.filesync.folder.session import FolderSession
from coedit.filesync.session import Session
from coedit.settings import Settings
from coedit_engine.text.tree import is_markdown


def known_folder(path: Path, data: Path, server: str | None) -> Path | None:
    """The outermost folder that has a space, and that lists this file or folder or is it."""
    real = Path(os.path.realpath(path))
    is_folder = real.is_dir()
    if not (is_folder or is_markdown(real.name)):
        return None
    for root in (*reversed(real.parents), real):
        if LedgerFile(data, server, root).path.exists():
            below = real.relative_to(root).as_posix()
            if root == real or not Listing(root, data).omits(below, is_folder):
                return root
    return None


class Opening:
    """Keeps a file or a folder in step, or stands by while another process does.

    `show_link` is called once all is in step, or at once if that is another's work, and again if
    the link changes.
    """

    def __init__(
        self,
        path: Path,
        settings: Settings,
        server: str | None,
        show_link: Callable[[str], None],
        say: Callable[[str], None],
    ) -> None:
        self._path, self._settings, self._server = path, settings, server
        self._show_link, self._say = show_link, say
        self._is_stopped = False
        self._session = self._choose()

    def _known_folder(self) -> Path | None:
        return known_folder(self._path, self._settings.data, self._server)

    def _choose(self) -> Session | FolderSession:
        real, rest = Path(os.path.realpath(self._path)), (self._settings, self._server)
        root = self._known_folder() or (real if real.is_dir() else None)
        if root is None:
            session = Session(self._path, *rest, self._show_link, self._say)
            session.is_superseded = lambda: self._known_folder() is not None
            return session
        shown = None if real.is_dir() else real.relative_to(root).as_posix()
        folder = FolderSession(root, *rest, self._show_link, self._say, shown)
        folder.is_superseded = lambda: self._known_folder() not in (None, root)
        return folder

    @property
    def folder(self) -> Path | None:
        """The one that is kept in step, which may be above the path."""
        return self._session.root if isinstance(self._session, FolderSession) else None

    @property
    def is_waiting(self) -> bool:
        """Whether the file's document cannot be followed just now, as in a pause."""
        return isinstance(self._session, Session) and self._session.is_waiting

    def elsewhere(self) -> str | None:
        """The address of its server, if that is another process."""
        return self._session.host.elsewhere

    def stop(self) -> None:
        """`run` returns once both sides have what the other had."""
        self._is_stopped = True
        self._session.stop()

    async def run(self) -> None:
        """Raises `FatalError`."""
        await self._session.run()
        while not self._is_stopped:  # a folder took the path in while this stood by
            self._session = self._choose()
            await self._session.run()
