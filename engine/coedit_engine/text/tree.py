"""The paths of a space: which may exist, and which cannot exist together.

They are kept as they were given. Each must be safe to write to any disk, and that includes one
which is blind to case or to Unicode form.
"""

import re
import unicodedata
from collections.abc import Iterable

from coedit_engine.errors import InvalidRequest, PathTaken, TooLarge
from coedit_engine.text.files import text_fault

MAX_PATH_LENGTH = 500
MAX_DEPTH = 32
MAX_NAME_BYTES = 255
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
_FAULTS = {
    "is empty": r"\A\Z",
    "starts with `/`": r"\A/",
    "has a control character": r"[\x00-\x1f\x7f-\x9f]",
    "has a backslash": r"\\",
    "names a drive": r"(\A|/)[a-z]:",
    "has an empty name": r"//|/\Z",
    # Windows drops the dots and spaces that end a name, and reads a colon as the start of a stream.
    "has a name of only dots or spaces, such as `..`": r"(\A|/)[. ]+(/|\Z)",
    "is in `.git`": r"(\A|/)(\.git|git~1)[. ]*(:|/|\Z)",
}
_IGNORED_BY_MACOS = re.compile("[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]")


def check_path(path: str, field: str = "path") -> str:
    if len(path) > MAX_PATH_LENGTH:
        raise TooLarge("The path", "max_path_length", MAX_PATH_LENGTH)
    plain = _IGNORED_BY_MACOS.sub("", path)
    found = (fault for fault, pattern in _FAULTS.items() if re.search(pattern, plain, re.I))
    if fault := next(found, None) or text_fault(path):
        raise InvalidRequest(
            f"`{field}` {fault}. Give a path from the space's top, such as `notes/plan.md`.",
            field=field,
        )
    names = path.split("/")
    if len(names) > MAX_DEPTH:
        raise TooLarge("The depth of the path", "max_path_depth", MAX_DEPTH)
    if any(len(name.encode()) > MAX_NAME_BYTES for name in names):
        raise TooLarge("A name in the path", "max_name_bytes", MAX_NAME_BYTES)
    return path


def is_markdown(path: str) -> bool:
    return path.lower().endswith(_MARKDOWN)


def key_of(path: str) -> str:
    """The same for paths that differ only by case or by Unicode form."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", path).casefold())


def name_key(path: str) -> str:
    return key_of(path.rpartition("/")[2])


def is_same(path: str, other: str) -> bool:
    """Whether a person would read them as the same. A lookup forgives the form, but not case."""
    return unicodedata.normalize("NFC", path) == unicodedata.normalize("NFC", other)


def prefixes(path: str) -> list[str]:
    """Its folders from the top down, and then itself."""
    return [path[: found.start()] for found in re.finditer(r"/|\Z", path)]


class Names:
    """Paths that exist, and so the folders that they are in."""

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._taken: dict[str, tuple[str, bool]] = {}  # by key: its spelling, and if it is a folder
        for path in paths:
            self.add(path)

    def add(self, path: str) -> None:
        for prefix in prefixes(path):
            self._taken.setdefault(key_of(prefix), (prefix, prefix != path))

    def respelled(self, path: str) -> str:
        """With each of its folders spelled as the one that exists, if one does."""
        for prefix in reversed(prefixes(path)[:-1]):
            if there := self._taken.get(key_of(prefix)):
                return there[0] + path[len(prefix) :]
        return path

    def take(self, path: str) -> None:
        """Adds it, unless it clashes."""
        for prefix in prefixes(path):
            there = self._taken.get(key_of(prefix))
            if there and (prefix == path or there != (prefix, True)):
                raise PathTaken(_clash(path, prefix, *there), path=path, existing=there[0])
        self.add(path)


def _clash(path: str, wanted: str, there: str, is_folder: bool) -> str:
    if wanted != there:
        how = "Unicode form" if is_same(wanted, there) else "case"
        return (
            f"`{wanted}` differs only by {how} from `{there}`, which exists, and many disks could "
            "not hold both. Use that spelling, or another name."
        )
    if is_folder:
        return f"`{there}` is a folder. Choose another path."
    if wanted != path:
        return f"`{there}` is not a folder, so nothing can be inside it. Choose another path."
    return f"`{path}` is taken. Choose another path, or move what is there."
