"""The file on disk, which other programs may be writing at any moment. These calls block."""

import os
import shutil
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from coedit.filesync.native import Seal, exchange, has_writer, open_unnoticed
from coedit.filesync.trouble import FileTrouble
from coedit_engine.errors import InvalidRequest
from coedit_engine.files import FileFormat, decode_file

_SETTLE_SECONDS = 0.05
# Editors move a file away, or empty it, on their way to saving it.
_VANISHED_SECONDS = 1
_EMPTIED_SECONDS = 3
# Some programs never close a file, and some network file systems always report a writer.
_WRITER_SECONDS = 10


def write_durably(path: Path, data: bytes) -> None:
    """Makes a new file that only its owner can read."""
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Makes a rename durable. Not every system can, or needs to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class DiskFile:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.name = os.fsencode(path.name).decode(errors="replace")
        mark = sha256(os.fsencode(self.path.name)).hexdigest()[:8]
        self._draft = self.path.with_name(f".coedit-{mark}.tmp")
        self._seal: Seal | None = None
        self._writer_since: float | None = None

    def decode(self, data: bytes) -> tuple[str, FileFormat]:
        try:
            return decode_file(data)
        except InvalidRequest as refusal:
            # Only an upload can declare a charset.
            cause = refusal.message.partition(", or declare")[0].removesuffix(".")
            raise FileTrouble(f"{self.name}: {cause}.") from None

    def read(self, known: bytes | None = None) -> bytes:
        """The content, once it holds still. What is `known` is returned without waiting."""
        last, since = None, time.monotonic()
        while True:
            try:
                data = self._look(self.path)
            except FileNotFoundError:
                if time.monotonic() - since > _VANISHED_SECONDS:
                    raise FileTrouble(f"{self.name} was deleted or moved.") from None
                last = None
            except OSError as error:
                raise FileTrouble(f"Cannot read {self.name}: {error.strerror}.") from None
            else:
                if data is not None and data == known:
                    return data
                if data is None or data != last:
                    last, since = data, time.monotonic()
                elif data or known is None:
                    return data
                elif self._writer_since is not None:
                    raise FileTrouble(f"A program has emptied {self.name} and still has it open.")
                elif time.monotonic() - since > _EMPTIED_SECONDS:
                    return data
            time.sleep(_SETTLE_SECONDS)

    def _look(self, path: Path) -> bytes | None:
        """None while a program is in the middle of writing it."""
        with open(path, "rb", opener=open_unnoticed) as file:
            if has_writer(file.fileno()):
                self._writer_since = self._writer_since or time.monotonic()
                if time.monotonic() - self._writer_since < _WRITER_SECONDS:
                    return None
            else:
                self._writer_since = None
            return file.read()

    def is_unread(self) -> bool:
        """Whether it is certain that no program has read what `replace` last wrote."""
        return self._seal is not None and self._seal.is_intact()

    def replace(self, expected: bytes, data: bytes) -> bool:
        """Puts `data` there in one step, unless the file no longer holds what is `expected`."""
        try:
            old = self.path.stat()
            if not os.access(self.path, os.W_OK):
                raise FileTrouble(f"Cannot write {self.name}: it is read-only.")
            write_durably(self._draft, data)
            if hasattr(os, "chown"):
                with suppress(OSError):
                    os.chown(self._draft, old.st_uid, old.st_gid)
            shutil.copymode(self.path, self._draft)
            return self._install(expected, data)
        except FileNotFoundError:
            return False
        except OSError as error:
            raise FileTrouble(f"Cannot write {self.name}: {error.strerror}.") from None
        finally:
            self.tidy()

    def _install(self, expected: bytes, data: bytes) -> bool:
        seal: Seal | None = None
        with suppress(OSError):
            seal = Seal(self._draft)
        try:
            if self._look(self.path) != expected:
                return False
            if exchange(self._draft, self.path):
                # A save can land after that look. A swap lets us see it, and give it back.
                if self._look(self._draft) != expected:
                    self._give_back(data)
                    return False
            elif self._look(self.path) == expected:
                os.replace(self._draft, self.path)
            else:
                return False
            seal, self._seal = self._seal, seal
            sync_folder(self.path.parent)
            return True
        finally:
            if seal is not None:
                seal.close()

    def _give_back(self, ours: bytes) -> None:
        """If swapping back turns up a later save still, that one stands."""
        if not exchange(self._draft, self.path) or self._look(self._draft) != ours:
            os.replace(self._draft, self.path)

    def tidy(self) -> None:
        """Removes the draft, which a killed process may also have left."""
        with suppress(OSError):
            self._draft.unlink()

    def close(self) -> None:
        if self._seal is not None:
            self._seal.close()
