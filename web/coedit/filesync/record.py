"""What the data folder remembers about one file: its document, and where the two last agreed."""

import os
import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from filelock import ReadWriteLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError

from coedit.filesync.disk.beside import Stamp
from coedit.filesync.disk.writing import sync_folder, write_durably
from coedit.filesync.errors import FatalError, file_error
from coedit.filesync.merging.ancestry import SaveMethod
from coedit.filesync.references import Links, References
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.files import FileFormat
from coedit_engine.text.spans import Edit, apply_edits

_LOCK_ERRORS = (OSError, ValueError, sqlite3.Error)
_PARTS = (".writing", ".transfers", ".json")


class Save(BaseModel):
    """A save on its way to the server. Its update can be sent any number of times."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    text: str
    format: FileFormat
    update: bytes
    origin: int | None = None  # which of the earlier texts it grew from, if not the latest
    manner: SaveMethod = "unknown"
    fork: int | None = None  # for a checkout, the last earlier text that it builds on, or -1
    by_git: bool = False


class _Write(BaseModel):
    """A write that is under way. It is kept beside the record, which is as large as the file."""

    base: str  # a digest of the text that the edits change
    edits: list[Edit]


class Record(BaseModel):
    slug: str
    owner_token: str
    file_token: str | None = None  # of the link that saves are credited to
    source: str | None = None  # the file, percent-encoded, if it was opened alone
    run: str | None = None
    text: str  # what the file holds, all of which the document has taken in
    format: FileFormat
    # The texts that an editor may still hold, as `EarlierTexts` takes them
    steps_back: list[list[Edit]] = []
    last_save: int = 0
    gaps: list[int] = []
    extensions: list[int] = []
    steps_aside: list[list[Edit]] = []
    modified: int | None = None  # the file's time when it came to hold `text`, in nanoseconds
    stashed: str | None = None  # a digest of the text that git last set aside
    stashes: list[str] = []  # the commits that `git stash` made of it, and that are not back yet
    tracked: bool = False  # tracking was turned on once, and is now the editors' to set
    references: References | None = None  # release 1 kept none
    links: Links | None = None  # only in a folder
    mode: int | None = None  # the permissions to make the file with, if git has it and the disk not
    # Each is noted before it is begun, so that a crash neither loses nor repeats it.
    sending: Save | None = None
    writing: str | None = None


class Transfers(BaseModel):
    """The attached files that have gone either way. To lose this only repeats some of that."""

    run: str | None = None
    sent: dict[str, tuple[Stamp, str]] = {}  # each with its hash
    # An upload is `dropped` once it is neither on the disk nor named in the text.
    written: dict[str, Literal["kept", "dropped"]] = {}


def path_key(server: str | None, path: Path) -> str:
    return sha256(f"{server or ''}\n".encode() + os.fsencode(path)).hexdigest()[:32]


def record_path(data: Path, server: str | None, file: Path) -> Path:
    """Of a file that is opened alone."""
    return data / "files" / f"{path_key(server, file)}.json"


class Claim:
    """The right to write some records. It ends with its process."""

    def __init__(self, data: Path, path: Path) -> None:
        self._path = path
        try:
            for folder in (data, path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Not `FileLock`: release 1 holds a SQLite transaction, and only this kind sees that.
            self._lock = ReadWriteLock(path, is_singleton=False)
        except _LOCK_ERRORS as error:
            raise FatalError(f"Cannot use {data} for data: {error}.") from None

    def take(self) -> bool:
        try:
            self._lock.acquire_write(blocking=False)
        except Timeout:
            return False
        except _LOCK_ERRORS as error:
            raise FatalError(f"Cannot lock {self._path}: {error}.") from None
        return True

    def close(self) -> None:
        self._lock.close()


class StoredRecord:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._write_path = path.with_suffix(".writing")

    def load(self) -> Record | None:
        try:
            record = Record.model_validate_json(self.path.read_bytes())
            with suppress(FileNotFoundError):
                write = _Write.model_validate_json(self._write_path.read_bytes())
                if write.base == digest(record.text):
                    record.writing = apply_edits(record.text, write.edits)
            return record
        except FileNotFoundError:
            return None
        except OSError as error:
            raise FatalError(
                f"Cannot read {error.filename or self.path}: {error.strerror}."
            ) from None
        except ValidationError:
            raise FatalError(
                f"{self.path} is damaged. Move it away to open the file as a new document."
            ) from None

    def store(self, record: Record) -> int:
        """Returns its size."""
        self._write(self.path, data := record.model_dump_json().encode())
        return len(data)

    def begin_write(self, old: str, new: str) -> None:
        """Until `end_write`, a record of the `old` text loads with the `new` as `writing`."""
        write = _Write(base=digest(old), edits=minimal_edits(old, new))
        self._write(self._write_path, write.model_dump_json().encode())

    def end_write(self) -> None:
        with suppress(OSError):
            self._write_path.unlink()

    def load_transfers(self) -> Transfers:
        with suppress(OSError, ValidationError):
            return Transfers.model_validate_json(self.path.with_suffix(".transfers").read_bytes())
        return Transfers()

    def store_transfers(self, transfers: Transfers) -> None:
        """It has a draft of its own, as the record may be on its way to the disk meanwhile."""
        data = transfers.model_dump_json().encode()
        self._write(self.path.with_suffix(".transfers"), data, ".transfers-tmp")

    def set_aside(self, label: str, data: bytes) -> Path:
        path = self.path.with_suffix(f".{label}")
        self._write(path, data)
        return path

    def copy_to(self, other: "StoredRecord") -> None:
        """The record goes last, so a copy that has it is whole."""
        for suffix in _PARTS:
            with suppress(FileNotFoundError):
                data = self.path.with_suffix(suffix).read_bytes()
                other._write(other.path.with_suffix(suffix), data)

    def erase(self) -> None:
        """What was set aside stays."""
        for suffix in reversed(_PARTS):
            with suppress(OSError):
                self.path.with_suffix(suffix).unlink()

    def _write(self, path: Path, data: bytes, draft_suffix: str = ".tmp") -> None:
        write_whole(path, data, self.path.with_suffix(draft_suffix))


class RecordFile(StoredRecord):
    """Of a file that is opened alone. Only the process that has claimed it may write it."""

    def __init__(self, data: Path, server: str | None, file: Path) -> None:
        super().__init__(record_path(data, server, file))
        self._claim = Claim(data, self.path.with_suffix(".lock"))

    def claim(self) -> bool:
        return self._claim.take()

    def close(self) -> None:
        self._claim.close()


def write_whole(path: Path, data: bytes, draft: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_durably(draft, data)
        os.replace(draft, path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise file_error(f"Cannot write {path}", error) from None
    sync_folder(path.parent)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
