"""What the data folder remembers about one folder: its space, and which file has which document.

The ledger may lag behind a kill. What it then lacks is found again from the space and the disk.
"""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from coedit.filesync.errors import FatalError
from coedit.filesync.folder.listing import Stamp
from coedit.filesync.record import Claim, StoredRecord, path_key, write_whole
from coedit_engine.markdown.images import Image


class Entry(BaseModel):
    path: str  # on the disk
    listed: str  # in the space, when the two last agreed. Empty while it is in the trash
    digest: str  # of the bytes that the file held when it was last in step
    stamp: Stamp | None = None  # of the file while it holds those
    mode: int = 0o666  # the permissions that the file last had, and comes back with
    revision: int = 0  # the file has all that the document had by then
    gone_at: float | None = None  # when the file vanished
    references: list[Image] = []  # those that may be read from the disk
    typed: list[Image] = []  # its other references
    alone: str | None = None  # the path under which another process still keeps it in step
    restored_as: int | None = None  # the revision at which an older backup brought its text back

    @property
    def is_moved(self) -> bool:
        """The space has yet to hear where the file is."""
        return self.gone_at is None and self.path != self.listed


class Shared(BaseModel):
    """A file that is no markdown, as both sides last had it."""

    stamp: Stamp | None
    sha256: str
    withdrawn: bool = False  # it was deleted from the space, and stays out until it changes


class Ledger(BaseModel):
    space_id: str
    owner_token: str
    source: str  # the folder, percent-encoded
    identity: tuple[int, int] = (0, 0)  # the folder's device and inode
    entries: dict[str, Entry] = {}  # by slug
    files: dict[str, Shared] = {}  # by path on the disk
    departed: set[tuple[str, str]] = set()  # the name and the hash of each that was among those
    modes: dict[str, int] = {}  # the permissions that each of those left with, by its path
    cursor: int | None = None  # it has heard the space's events up to here
    is_ahead: bool = False  # of the tree that a restore has left
    adding: dict[str, str] = {}  # the digest of each file that may just have got a document
    skipped: dict[str, str] = {}  # why each of these files is not in step, for other processes

    def present(self) -> dict[str, Entry]:
        return {slug: entry for slug, entry in self.entries.items() if entry.gone_at is None}

    def slugs(self) -> dict[str, str]:
        """By path."""
        return {entry.path: slug for slug, entry in self.present().items()}


class LedgerFile:
    """Only the process that has claimed it may write it, or the records beside it."""

    def __init__(self, data: Path, server: str | None, root: Path) -> None:
        self.data = data
        self.folder = data / "folders" / path_key(server, root)
        self.path = self.folder / "ledger"

    def claim(self) -> Claim:
        return Claim(self.data, self.folder.with_suffix(".lock"))

    def record(self, slug: str) -> StoredRecord:
        if not slug.isalnum():
            raise FatalError(f"The server gave a document the slug {slug!r}, which is not usable.")
        return StoredRecord(self.folder / f"{slug}.json")

    def origin(self, slug: str) -> StoredRecord:
        """Of a document that a review made from git's text, with no file. The review writes it."""
        return StoredRecord(self.record(slug).path.with_suffix(".origin.json"))

    def load(self) -> Ledger | None:
        try:
            return Ledger.model_validate_json(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise FatalError(f"Cannot read {self.path}: {error.strerror}.") from None
        except ValidationError:
            raise FatalError(
                f"{self.path} is damaged. Move it away to open the folder as a new space."
            ) from None

    def store(self, data: bytes) -> None:
        write_whole(self.path, data, self.path.with_suffix(".tmp"))
