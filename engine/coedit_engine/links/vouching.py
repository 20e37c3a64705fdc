"""Which of a text's references to files a space's principals have written.

Only those open a file of the space to the document's readers. Typing has no moment at which a
reference is written, so the text is counted whenever the pen passes between an insider and an
outsider. What came while an outsider held it is barred, and so is what a slip could make of it.
"""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

from coedit_engine.links.finding import Reference, references, references_in
from coedit_engine.links.resolving import Paths
from coedit_engine.markdown.images import lookalikes
from coedit_engine.markdown.parser import pieces
from coedit_engine.text.paths import normal_path, referenced_path
from coedit_engine.text.tree import MAX_PATH_LENGTH, is_markdown

# A reference is known by its path, or by this and a name. No path has it.
_WIKI = "//"


class Counts(NamedTuple):
    real: Counter[str]
    possible: Counter[str]  # with those that are in code, or not yet closed


class ReferenceCounter:
    """It reads again only the pieces that have changed since its last text."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str, bool], tuple[list[str], list[str]]] = {}

    def __call__(self, text: str) -> Counts:
        real: Counter[str] = Counter()
        alike: Counter[str] = Counter()
        known = {}
        for piece in pieces(text):
            key = (piece.fence, piece.source, piece.literal)
            known[key] = self._known.get(key) or (
                list(filter(None, _keys(references_in(piece)))),
                _alike(piece.source),
            )
            real.update(known[key][0])
            alike.update(known[key][1])
        self._known = known
        return Counts(real, real | alike)


def seems_to_refer(text: str) -> bool:
    """Quick, and seldom wrong."""
    return bool(_alike(text))


def _alike(text: str) -> list[str]:
    return list(filter(None, (_key(*each) for each in lookalikes(text))))


def _keys(found: list[Reference]) -> Iterator[str | None]:
    for _, _, style, address in found:
        if style == "wiki":
            yield _key(normal_path(address.partition("#")[0].strip()), True)
        else:
            yield _key(referenced_path(address) or "", False)


def _key(path: str, is_wiki: bool) -> str | None:
    if not path or is_markdown(path) or len(path) > MAX_PATH_LENGTH or "\0" in path:
        return None
    if is_wiki:
        return _WIKI + path if posixpath.splitext(path)[1] else None
    return path


def written_path(reference: str) -> str:
    """That of the document's own row."""
    return reference.removeprefix(_WIKI)


def target_of(reference: str, source: str, files: Paths) -> str | None:
    if reference.startswith(_WIKI):
        return files.named(source, written_path(reference))
    return files.at_address(source, quote(reference))


def missing_files(text: str, source: str, present: Paths, gone: Paths) -> set[str]:
    """Those among the `gone` that its references would lead to, and now lead to nothing."""
    broken = (
        each for each in ReferenceCounter()(text).real if not target_of(each, source, present)
    )
    return {path for each in broken if (path := target_of(each, source, gone))}


@dataclass
class Ledger:
    barred: dict[str, int] = field(default_factory=dict)  # how many of each outsiders wrote
    # The counts when an outsider last took the pen, or was last accounted for.
    real: dict[str, int] = field(default_factory=dict)
    possible: dict[str, int] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)  # the hash that each path was last given

    def account(self, now: Counts, by_outsider: bool) -> list[str]:
        """Takes note of the changes since the last count. Returns the references vouched for."""
        barred = Counter(self.barred)
        if by_outsider:
            barred += (now.real - Counter(self.real)) | (now.possible - Counter(self.possible))
            self.start_from(now)
        self.barred = dict(barred & now.possible)
        return sorted(now.real - barred)

    def start_from(self, now: Counts) -> None:
        self.real, self.possible = dict(now.real), dict(now.possible)

    def follow_mending(self, before: str, after: str) -> None:
        """Mending rewrites addresses and keeps their order. It vouches for none."""
        pairs = zip(_keys(references(before)), _keys(references(after)), strict=False)
        left = Counter(self.barred)
        for old, new in pairs:
            if new and new != old and (old is None or left[old] > 0):
                left[old or ""] -= 1
                self.barred[new] = self.barred.get(new, 0) + 1
