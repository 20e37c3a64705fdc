"""The file on disk, which other programs may be writing at any moment. These calls block."""

import errno
import os
import stat
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from coedit.filesync.disk.displaced import DisplacedFile
from coedit.filesync.disk.git_lock import GitLock
from coedit.filesync.disk.native import copy_access, exchange, has_writer, writers_of
from coedit.filesync.disk.writing import draft_of, is_torn, overwrite, sync_folder, write_durably
from coedit.filesync.errors import FileError, file_error
from coedit.filesync.merging.ancestry import SaveMethod
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import FileFormat, decode_file

_SETTLE_SECONDS = 0.05
# Editors move a file away, empty it or write only its start, on their way to saving it.
_VANISHED_SECONDS = 1
_SHORTENED_SECONDS = 0.5
_EMPTIED_SECONDS = 3
_WRITER_SECONDS = 1
# The folder takes no new file, a new one cannot have the same access, or the file is a mount.
_CANNOT_SWAP = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTSUP, errno.EINVAL, errno.EBUSY)


class _Snapshot(NamedTuple):
    data: bytes
    held: bool  # a program has it open for writing
    inode: int


class DiskFile:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.name = os.fsencode(path.name).decode(errors="replace")
        self.manner: SaveMethod = "unknown"  # of the save that `read` last returned
        self._opened_as = path.absolute()
        self._draft = draft_of(self.path)
        self._git_lock = GitLock(self.path.parent)
        self._last: _Snapshot | None = None
        self._streaming = False
        self._displaced: list[DisplacedFile] = []

    def decode(self, data: bytes) -> tuple[str, FileFormat]:
        try:
            return decode_file(data)
        except InvalidRequest as refusal:
            # Only an upload can declare a charset.
            cause = refusal.message.partition(", or declare")[0].removesuffix(".")
            raise FileError("not-text", f"{self.name}: {cause}.") from None

    @property
    def inode(self) -> int | None:
        """Of the file as it was last read or written."""
        return self._last.inode if self._last else None

    @property
    def is_watching(self) -> bool:
        """Whether a program may yet write to a file that this one has displaced."""
        return bool(self._displaced)

    def remember(self, data: bytes, inode: int) -> None:
        """It was last seen like this, which tells the manner of the next save."""
        self._last = _Snapshot(data, False, inode)

    def is_unlinked(self) -> bool:
        """Whether the name that was opened now belongs to another file, as after `sed -i`."""
        return os.path.exists(self._opened_as) and self._opened_as.resolve() != self.path

    def modified(self) -> int:
        with suppress(OSError):
            return self.path.stat().st_mtime_ns
        return 0

    def is_autostashed(self) -> bool:
        return self._git_lock.is_autostashing()

    def busy(self) -> FileError:
        if self._git_lock.is_held():
            return FileError("busy", f"Waiting for {self.name}: git is at work in its repository.")
        writers = []
        with suppress(OSError):
            writers = writers_of(self.path.stat())
        doing = f"still has it open for writing ({writers[0]})" if writers else "is using it"
        return FileError("busy", f"Waiting for {self.name}: another program {doing}.")

    # Reading

    def read(self, known: bytes = b"") -> bytes:
        """The content, once it holds still. What is `known` is returned without waiting.

        From a program that goes on adding to the file, it is the lines that are whole so far.
        """
        self.collect(known)
        began = since = time.monotonic()
        last = None
        while True:
            now = time.monotonic()
            try:
                snapshot = self._snapshot()
            except (FileNotFoundError, NotADirectoryError):
                if now - since > _VANISHED_SECONDS:
                    raise FileError("missing", f"{self.name} was deleted or moved.") from None
                last = None
            except OSError as error:
                raise file_error(f"Cannot read {self.name}", error) from None
            else:
                data, moving = snapshot.data, snapshot.held or snapshot.data != last
                if data == known or not (moving or now - since < _settle_seconds(data, known)):
                    return self._note(snapshot, known, self._streaming and snapshot.held)
                if moving and now - began > _WRITER_SECONDS and last is not None:
                    if data.startswith(known) and b"\0" not in data:
                        lines = data[: max(len(known), data.rfind(b"\n") + 1)]
                        return self._note(snapshot._replace(data=lines), known, streaming=True)
                    if snapshot.held or now - began > _EMPTIED_SECONDS:
                        raise self.busy()
                if data != last:
                    last, since = data, now
            time.sleep(_SETTLE_SECONDS)

    def _snapshot(self) -> _Snapshot:
        if not stat.S_ISREG(self.path.lstat().st_mode):
            raise FileError("failed", f"{self.name} is no longer a regular file.")
        with open(self.path, "rb") as file:
            held = has_writer(file.fileno())
            return _Snapshot(file.read(), held, os.fstat(file.fileno()).st_ino)

    def _note(self, snapshot: _Snapshot, known: bytes, streaming: bool) -> bytes:
        last, grew = self._last, snapshot.data.startswith(known)
        if last is None or last.data != snapshot.data:
            if grew and known and (streaming or self._streaming):
                self.manner = "streamed"
            elif last is not None and last.inode != snapshot.inode:
                self.manner = "replaced"
            elif last is not None:
                self.manner = "extended" if grew else "rewritten"
        self._last, self._streaming = snapshot, streaming
        return snapshot.data

    def collect(self, known: bytes) -> None:
        """Brings to the file whatever was written to those that it displaced."""
        for displaced in list(self._displaced):
            try:
                if displaced.forward_writes(self.path, partial(self._put_save, known)):
                    self._displaced.remove(displaced)
                    displaced.close()
            except FileNotFoundError:
                pass
            except OSError as error:
                raise file_error(f"Cannot write {self.name}", error) from None

    def _put_save(self, known: bytes, data: bytes) -> bool:
        last = self._last
        written = self.replace(known, data)
        self._last = last  # it is for `read` to find, like any other save
        return written

    # Writing

    def is_ready(self, expected: bytes) -> bool:
        """Whether it holds what is `expected`, and no program is writing it or about to."""
        try:
            if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
                raise FileError("read-only", f"Cannot write {self.name}: it is read-only.")
            snapshot = self._snapshot()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise file_error(f"Cannot write {self.name}", error) from None
        return snapshot.data == expected and not snapshot.held and not self._git_lock.is_held()

    def replace(self, expected: bytes, data: bytes) -> bool:
        """Puts `data` there, if the file `is_ready`.

        A swap does it in one step. Where a new file would not be the same to everyone who uses
        this one, it is written in place.
        """
        try:
            if self.path.stat().st_nlink == 1:
                try:
                    return self._swap(expected, data)
                except OSError as error:
                    if error.errno not in _CANNOT_SWAP:
                        raise
            if not (self.is_ready(expected) and overwrite(self.path, expected, data)):
                return False
            self._last = _Snapshot(data, False, self.path.stat().st_ino)
            return True
        except FileNotFoundError:
            return False
        except OSError as error:
            raise file_error(f"Cannot write {self.name}", error) from None
        finally:
            self._remove_draft()

    def _swap(self, expected: bytes, data: bytes) -> bool:
        write_durably(self._draft, data)
        copy_access(self.path, self._draft)
        inode = self._draft.stat().st_ino
        if not self.is_ready(expected):
            return False
        if exchange(self._draft, self.path):
            # A save can land after that look. A swap lets us see it, and give it back.
            displaced = DisplacedFile(self._draft, expected)
            if displaced.look() != expected and exchange(self._draft, self.path):
                displaced.close()
                self._displaced.append(DisplacedFile(self._draft, data))
                return False
            self._displaced.append(displaced)
        elif self.is_ready(expected):
            os.replace(self._draft, self.path)
        else:
            return False
        self._last = _Snapshot(data, False, inode)
        sync_folder(self.path.parent)
        return True

    def recover(self, old: bytes, new: bytes) -> None:
        """Clears up after a process that was killed in `replace(old, new)`."""
        with suppress(OSError):
            # It may have just swapped out a save, and not yet given it back.
            if not new.startswith(left := self._draft.read_bytes()):
                self._displaced.append(
                    DisplacedFile(self._draft, new if left.startswith(new) else old)
                )
        self._remove_draft()
        with suppress(OSError):
            if is_torn(found := self._snapshot().data, old, new) and not self.replace(found, old):
                raise self.busy()

    def _remove_draft(self) -> None:
        with suppress(OSError):
            self._draft.unlink()

    def close(self) -> None:
        while self._displaced:
            self._displaced.pop().close()


def _settle_seconds(data: bytes, known: bytes) -> float:
    """How long `data` must hold still to be taken for a whole save."""
    if not known.startswith(data):
        return 0
    return _SHORTENED_SECONDS if data else _EMPTIED_SECONDS
