"""What the parts of one open folder share."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from coedit.client import Space
from coedit.errors import NoAnswer, Refused, Unauthorized
from coedit.filesync.disk.tree import Tree
from coedit.filesync.errors import FileError
from coedit.filesync.folder.ignoring import is_hidden
from coedit.filesync.folder.ledger import Ledger, LedgerFile
from coedit.filesync.folder.listing import Listing
from coedit.filesync.hosting import Host
from coedit.filesync.record import Record
from coedit.filesync.remote import Remote
from coedit_engine.markdown.images import Image
from coedit_engine.text.files import encode_file


class NotPossible(Exception):
    """One file cannot be brought in step. The message says why."""


class Folder:
    def __init__(
        self, root: Path, ledger: Ledger, kept: LedgerFile, host: Host, say: Callable[[str], None]
    ) -> None:
        self.root, self.ledger, self.kept, self.say = root, ledger, kept, say
        self.name = name_of(root)
        self.orphans: dict[str, Record] = {}  # by path, of files whose document is no more
        self.listing, self.disk = Listing(root, kept.data), Tree(root, self.is_here)
        self.stopping = asyncio.Event()
        self.noticing = asyncio.Lock()  # a restore
        self.is_unstored = False
        self.references_version = 0
        self._host = host
        self._said: set[int] = set()
        self._storing = asyncio.Lock()

    @property
    def remote(self) -> Remote:
        assert self._host.remote is not None
        return self._host.remote

    @property
    def space(self) -> Space:
        return Space(self.remote.connection, self.ledger.space_id, self.ledger.owner_token)

    def identity(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self.root.lstat()
            return found.st_dev, found.st_ino
        return None

    def is_here(self) -> bool:
        return self.identity() == self.ledger.identity

    async def store(self) -> None:
        """Raises `FileError`."""
        async with self._storing:
            self.is_unstored = False
            try:
                await asyncio.to_thread(self.kept.store, self.ledger.model_dump_json().encode())
            except FileError:
                self.is_unstored = True
                raise

    # What goes wrong with one file

    def skip(self, path: str, message: str) -> None:
        """It is told once, for as long as it lasts."""
        if self.ledger.skipped.get(path) != message:
            self.ledger.skipped[path], self.is_unstored = message, True
            self.say(message)

    def say_once(self, path: str, message: str) -> None:
        if (key := hash((path, message))) not in self._said:
            self._said.add(key)
            self.say(f"{path}: {message}")

    def unskip(self, path: str) -> None:
        if self.ledger.skipped.pop(path, None):
            self.is_unstored = True

    @contextmanager
    def trying(self, path: str, subject: str) -> Iterator[None]:
        """What fails for this path alone is told, and stops no other."""
        try:
            yield
        except Refused as refused:
            if refused.may_pass or isinstance(refused, NoAnswer | Unauthorized):
                raise
            self.skip(path, f"{subject}: {refused.message}")
        except OSError as error:
            self.skip(path, f"{subject}: {error.strerror}.")
        except (NotPossible, FileError) as error:
            self.skip(path, f"{subject}: {str(error).removesuffix('.')}.")
        else:
            self.unskip(path)

    def check_writable(self, path: str) -> None:
        """For a path that the space has chosen. Raises `NotPossible`."""
        names = path.split("/")
        if not all(names) or "\0" in path or any(is_hidden(name) for name in names):
            raise NotPossible("its path is hidden, and a tool could take the file for its own")
        if os.name == "nt" and not {"\\", ":"}.isdisjoint(path):
            raise NotPossible("Windows takes no such name")
        if self.listing.omits(path):
            raise NotPossible("git ignores that path")


def name_of(root: Path) -> str:
    return os.fsencode(root.name or root).decode(errors="replace")


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def bytes_of(record: Record) -> bytes:
    return encode_file(record.text, record.format)


def references_of(record: Record) -> tuple[list[Image], list[Image]]:
    """Those that came from the disk, and those that came from the document. This takes a while."""
    own: list[Image] = []
    typed: list[Image] = []
    for kind in filter(None, (record.references, record.links)):
        for each in sorted(kind.images(record.text)):
            if kind.concerns(each.path):
                (own if kind.allows(each) else typed).append(each)
    return own, typed
