"""What a move does to a text's links, and the edits that keep them leading where they did."""

import posixpath
import re
import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from coedit_engine.links.finding import Reference, references
from coedit_engine.links.resolving import (
    ENDINGS,
    FOLDER_PAGES,
    Paths,
    from_top,
    link_key,
    with_ending,
)
from coedit_engine.text.paths import normal_path, referenced_path
from coedit_engine.text.spans import Edit

_AFTER_PATH = re.compile(r"\\?(?:(?<!&)#|\?)")
_NOT_IN_WIKI = re.compile(r"[\[\]|#`<]|^\s|\s$")
_ESCAPED_LETTER = re.compile(r"%[89A-Fa-f][0-9A-Fa-f]")
# A path that a space need not hold, such as a source file's. `example.com/x` is not one.
_PLAINLY_RELATIVE = re.compile(r"(?:\.\.?(?=/)|\.\w[\w.-]*+|[\w-]++)(?:/[\w./%-]*+)?(?:[#?]|\Z)")
_PLAIN = string.ascii_letters + string.digits + "/-._~+@!;=$"


class Mend(NamedTuple):
    reference: Reference
    before: str
    after: str | None  # None if a wiki link cannot hold the new name

    @property
    def edit(self) -> Edit:
        assert self.after is not None
        return Edit(self.reference.start, self.reference.end, self.after)


def target_of(paths: Paths, source: str, style: str, address: str) -> str | None:
    return (paths.named if style == "wiki" else paths.at_address)(source, address)


def name_in(reference: Reference) -> str:
    """What to file a link under. It holds wherever the link's own document moves."""
    if reference.style == "wiki":
        return _name(normal_path(reference.address.partition("#")[0].strip()))
    return _name(referenced_path(reference.address) or "")


def names_for(path: str) -> set[str]:
    """Every link that can lead to the path is filed under one of these."""
    folder, name = posixpath.split(link_key(path))
    return {"", _name(name), _name(folder if name in map(link_key, FOLDER_PAGES) else name)}


def _name(path: str) -> str:
    """Dots, as in `..`, name nothing. Nor does `.md`, which a link may leave out."""
    return link_key(path).rpartition("/")[2].replace(".md", "").strip(".")[:100]


class Move:
    """A document, a file or a folder goes from `old` to `new`, among the paths from before.

    If it `shortens`, links that the move turns into detours are mended too, though they still
    lead where they did. So a move and its reverse leave a text as it was.
    """

    def __init__(self, paths: Iterable[str], old: str, new: str, shortens: bool = False) -> None:
        paths = list(paths)
        self._old, self._new, self._shortens = old, new, shortens
        self.moved = {path: self.place(path) for path in paths if self.place(path) != path}
        self._before, self._after = Paths(paths), Paths(map(self.place, paths))
        self._folders = {
            folder for path in self.moved for folder in _above(path) if self.place(folder) != folder
        }

    def place(self, path: str) -> str:
        inside = path == self._old or path.startswith(f"{self._old}/")
        return self._new + path[len(self._old) :] if inside else path

    def names(self) -> set[str]:
        """Outside what moves, only links filed under these can break."""
        paths = (*self.moved, *self.moved.values(), *self._folders)
        return {name for path in paths for name in names_for(path)}

    def mends(self, source: str, text: str) -> list[Mend]:
        """For the document that was at `source` before the move."""
        found = []
        for reference in references(text):
            written = text[reference.start : reference.end]
            mend = self._wiki if reference.style == "wiki" else self._address
            if (mended := mend(source, reference, written)) != written:
                found.append(Mend(reference, written, mended))
        return found

    def _wiki(self, source: str, reference: Reference, written: str) -> str | None:
        if (target := self._before.named(source, written)) is None:
            return written
        was_at, source, target = target, self.place(source), self.place(target)
        if self._after.named(source, written) == target:
            return written
        name = written.partition("#")[0].rstrip()
        path = target if name.lower().endswith(".md") else target.removesuffix(".md")
        whole = "/" in name and link_key(name) in (link_key(was_at), link_key(was_at)[:-3])
        for each in _wiki_names(source, path, name, whole):
            for spelled in (each, each + target[len(path) :]):
                fits = not _NOT_IN_WIKI.search(spelled)
                if fits and self._after.named(source, spelled) == target:
                    return spelled + written[len(name) :]
        return None

    def _address(self, source: str, reference: Reference, written: str) -> str:
        address = reference.address.strip()
        path = referenced_path(address) or ""
        named, moved_source = from_top(source, path), self.place(source)
        is_detour = self._shortens and _is_detour(moved_source, path) > _is_detour(source, path)
        if (target := self._before.at_address(source, address)) is not None:
            # Other readers of the files heed case, so a link that had it right must keep it so.
            exact = any(with_ending(named, ending) == target for ending in ENDINGS)
            ending = next(e for e in ENDINGS if link_key(with_ending(named, e)) == link_key(target))
            target, now = self.place(target), from_top(moved_source, path)
            if (
                not is_detour
                and self._after.at_address(moved_source, address) == target
                and (not exact or any(with_ending(now, each) == target for each in ENDINGS))
            ):
                return written
            wanted = self._shortened(target, ending)
        elif named in self._folders or (
            moved_source != source and _PLAINLY_RELATIVE.match(address)
        ):
            wanted = self.place(named)
            if from_top(moved_source, path) == wanted and not is_detour:
                return written
        else:
            return written
        rest = _AFTER_PATH.search(written)
        old = written[: rest.start()] if rest else written
        new = f"/{wanted}".removesuffix("/.") or "/"
        if not path.startswith("/"):
            new = _relative(moved_source, wanted, dotted=old.startswith("./"))
        if old.endswith("/") and not new.endswith(("/", ".md")):
            new += "/"
        return _spelled(new, old, reference.style) + written[len(old) :]

    def _shortened(self, target: str, ending: str) -> str:
        """Without what the link left out before, where it still can be."""
        endings = ENDINGS[2:] if ending.startswith("/") else (ending,)
        for each in endings:
            short = f"/{target}".removesuffix(each)[1:] or "."
            if short != target and self._after.at_address("", quote(short)) == target:
                return short
        return target


def _above(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path


def _is_detour(source: str, path: str) -> bool:
    """Whether it leaves a folder only to come back into it."""
    shortest = _relative(source, from_top(source, path), dotted=False)
    return path.startswith("../") and shortest.split("/").count("..") < path.split("/").count("..")


def _wiki_names(source: str, path: str, like: str, whole: bool) -> Iterator[str]:
    """Those nearest in style to the old name come first."""
    if like.startswith(("./", "../")):
        yield _relative(source, path, dotted=True)
    elif not like.startswith("/"):
        parts = path.split("/")
        fewest = len(parts) if whole else min(like.count("/") + 1, len(parts))
        for count in (*range(fewest, len(parts) + 1), *range(1, fewest)):
            yield "/".join(parts[-count:])
    yield f"/{path}"


def _relative(source: str, path: str, *, dotted: bool) -> str:
    folders, parts = source.split("/")[:-1], [] if path == "." else path.split("/")
    while folders and parts and folders[0] == parts[0]:
        del folders[0], parts[0]
    relative = "/".join([".."] * len(folders) + parts) or "."
    return f"./{relative}" if dotted and relative.split("/")[0] not in (".", "..") else relative


def _spelled(path: str, like: str, style: str) -> str:
    """Letters of other scripts and spaces are escaped only if they must be, or were before."""
    kept = _PLAIN + (" ()" if style == "angled" else " " * (" " in like))
    escapes_letters = bool(_ESCAPED_LETTER.search(like))
    return "".join(
        each
        if each in kept or not (each.isascii() or each.isspace() or escapes_letters)
        else quote(each, safe="")
        for each in path
    )
