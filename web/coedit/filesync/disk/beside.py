"""The files beside the open one: images to read, and uploads to write. These calls block."""

import errno
import os
import stat
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import file_digest
from itertools import islice
from pathlib import Path

from coedit.filesync.disk.writing import draft_of, sync_folder, write_durably
from coedit_engine.errors import InvalidRequest
from coedit_engine.markdown.images import Image
from coedit_engine.text.files import decode_file
from coedit_engine.text.paths import is_image, mentioned, normal_path

_MAX_SEARCHED = 50_000
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.ENOSYS)

Stamp = tuple[int, int]  # a file's time and size
_Index = Callable[[], dict[str, list[Path]]]


class Unusable(Exception):
    """The message says why, and follows the file's name."""


class Beside:
    def __init__(self, file: Path) -> None:
        self._file, self._folder = file, file.parent
        self._work_tree = next((up for up in file.parents if os.path.exists(up / ".git")), None)
        self._top = self._work_tree or self._folder
        self._draft_name = draft_of(file).name
        self._embedded: dict[str, Path] = {}

    # Reading

    def locate_all(self, images: Iterable[Image]) -> dict[Image, tuple[Path, Stamp] | Unusable]:
        """The real path of each, or why it must not or cannot be read."""
        found: dict[Image, tuple[Path, Stamp] | Unusable] = {}
        index = cache(self._index)
        for image in images:
            try:
                found[image] = self._locate(image, index)
            except Unusable as cause:
                found[image] = cause
        return found

    def _locate(self, image: Image, index: _Index) -> tuple[Path, Stamp]:
        if not is_image(image.path):
            raise Unusable("its name is not an image's, and no other file is read")
        try:
            for place in self._places(image, index):
                real = self._readable(place)
                with suppress(FileNotFoundError, NotADirectoryError):
                    found = real.lstat()
                    if not stat.S_ISREG(found.st_mode):
                        raise Unusable("it is not a regular file")
                    if image.embed:
                        self._embedded[image.path] = place
                    return real, (found.st_mtime_ns, found.st_size)
        except (OSError, ValueError) as error:
            raise Unusable(f"it cannot be read ({_cause(error)})") from None
        raise Unusable("there is no such file")

    def _places(self, image: Image, index: _Index) -> Iterator[Path]:
        path = image.path
        start = self._top if path.startswith("/") else self._folder
        for form in ("NFC", "NFD"):  # a name from a Mac stays decomposed on other systems
            yield start / unicodedata.normalize(form, path.lstrip("/"))
        if image.embed:
            if known := self._embedded.get(path):
                yield known
            for each in index().get(path.rpartition("/")[2].casefold(), ()):
                if normal_path(each.as_posix()).casefold().endswith(f"/{path}".casefold()):
                    yield each

    def _index(self) -> dict[str, list[Path]]:
        """The images by name, the nearest to the top first."""
        found = (Path(*each) for each in islice(self._walk(), _MAX_SEARCHED) if is_image(each[1]))
        by_name: dict[str, list[Path]] = {}
        for path in sorted(found, key=lambda path: (len(path.parts), path)):
            by_name.setdefault(normal_path(path.name).casefold(), []).append(path)
        return by_name

    def _walk(self) -> Iterator[tuple[str, str]]:
        for folder, folders, names in os.walk(self._top):
            folders[:] = (each for each in folders if each[0] != "." and each != "node_modules")
            yield from ((folder, each) for each in (*names, *folders))

    def _readable(self, place: Path) -> Path:
        real = Path(os.path.realpath(place))
        if not real.is_relative_to(self._top):
            raise Unusable(f"it is outside {self._top}")
        if ".git" in (part.casefold() for part in (*place.parts, *real.parts)):
            raise Unusable("it is in .git")
        if not is_image(real.name):
            raise Unusable("it is a symlink to a file that is no image")
        return real

    def read(self, real: Path, limit: int) -> bytes:
        try:
            with real.open("rb") as file:
                data = file.read(limit + 1) if os.fstat(file.fileno()).st_size <= limit else None
        except OSError as error:
            raise Unusable(f"it cannot be read ({_cause(error)})") from None
        if data is None or len(data) > limit:
            raise Unusable(f"it is over the server's limit `max_attachment_bytes` of {limit:,}")
        return data

    # Writing

    def lacking(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if not os.path.lexists(self._folder / path)]

    def named(self, paths: list[str]) -> set[str]:
        """Those that the open file names just now."""
        with suppress(OSError, InvalidRequest):  # the text's sync tells what is wrong with it
            if paths and self._file.is_file():
                return mentioned(paths, decode_file(self._file.read_bytes())[0])
        return set()

    def awaits(self, path: str, digest: str) -> bool:
        """Whether an upload is still to be written. Raises `Unusable` if it must not be."""
        target = self._target(path)
        try:
            if stat.S_ISREG(target.lstat().st_mode):
                with target.open("rb") as file:
                    if file_digest(file, "sha256").hexdigest() == digest:
                        return False
        except FileNotFoundError:
            return True
        except OSError as error:
            raise Unusable(_cause(error)) from None
        raise Unusable("another file is in its place")

    def write(self, path: str, data: bytes) -> None:
        """It appears whole or not at all, and never in the place of another file."""
        target = self._target(path)
        draft = target.with_name(self._draft_name)
        try:
            target.parent.mkdir(exist_ok=True)
            write_durably(draft, data, 0o666)
            try:
                os.link(draft, target)
            except OSError as error:
                if error.errno not in _NO_HARD_LINKS or os.path.lexists(target):
                    raise
                draft.rename(target)
        except OSError as error:
            raise Unusable(_cause(error)) from None
        finally:
            with suppress(OSError):
                draft.unlink()
        for folder in (target.parent, target.parent.parent):
            sync_folder(folder)

    def _target(self, path: str) -> Path:
        place = self._folder / path
        folder = Path(os.path.realpath(place.parent))
        if not folder.is_relative_to(self._folder):
            raise Unusable(f"a symlink leads out of {self._folder}")
        below = folder.relative_to(self._work_tree) if self._work_tree else folder
        if any(part.startswith(".") for part in below.parts):
            raise Unusable("that is in a hidden folder, where a tool could take it for its own")
        return folder / place.name


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
