"""Where a link leads. The editor has the same rule, held to the same cases."""

import posixpath
import unicodedata
from collections.abc import Iterable

from coedit_engine.text.paths import normal_path, referenced_path

FOLDER_PAGES = ("README.md", "index.md")
# What an address may leave out, in the order in which they are tried.
ENDINGS = ("", ".md", *(f"/{name}" for name in FOLDER_PAGES))


def link_key(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()


def from_top(source: str, path: str) -> str:
    """A path written in the document at `source`. The top itself is `.`, and above it is `..`."""
    joined = posixpath.join(posixpath.dirname(source), path)
    return normal_path(joined.lstrip("/"))


def with_ending(path: str, ending: str) -> str:
    return ending.lstrip("/") if path == "." else path + ending


class Paths:
    """A space's documents and files. No two of their paths differ only by case."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_key = {link_key(path): path for path in paths}
        self._by_name: dict[str, list[str]] = {}
        for key in self._by_key:
            self._by_name.setdefault(key.rpartition("/")[2], []).append(key)

    def at_address(self, source: str, address: str) -> str | None:
        """Where a markdown or HTML address in the document at `source` leads."""
        if address.strip().startswith("#"):
            return source
        if (path := referenced_path(address)) is None:
            return None
        path = from_top(source, path)
        return self._first(with_ending(path, ending) for ending in ENDINGS)

    def named(self, source: str, link: str) -> str | None:
        """Where a wiki link or an embed leads, given what is between its brackets."""
        target = link.partition("|")[0].removesuffix("\\")  # a table has `\|`
        if not (name := target.partition("#")[0].strip()):
            return source if "#" in target else None
        for path in (name, f"{name}.md"):
            found = self._first([from_top(source, path)])
            if not found and not name.startswith(("/", "./", "../")):
                found = self._shortest(link_key(normal_path(path)))
            if found:
                return found
        return None

    def _first(self, paths: Iterable[str]) -> str | None:
        return next(filter(None, (self._by_key.get(link_key(path)) for path in paths)), None)

    def _shortest(self, end: str) -> str | None:
        namesakes = self._by_name.get(end.rpartition("/")[2], ())
        keys = [key for key in namesakes if key == end or key.endswith(f"/{end}")]
        best = min(keys, key=lambda key: (key.count("/"), len(key), key), default=None)
        return None if best is None else self._by_key[best]
