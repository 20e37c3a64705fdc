"""Which new file is a vanished one under another name."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from coedit.filesync.folder.listing import Stamp

_ALIKE = 0.5
_MAX_PAIRS = 40_000  # past this, only files with the same name or inode are compared
_MAX_COMPARED = 200_000  # characters
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w+")


class Seen(NamedTuple):
    path: str
    stamp: Stamp | None
    digest: str
    text: Callable[[], str]


def likeness(old: str, new: str) -> float:
    """From 0 to 1. A text that has only grown counts as alike, unless it was a few words."""
    return 1 if old == new else _overlap(_features(old), _features(new))


def is_alike(old: str, new: str) -> bool:
    return likeness(old, new) >= _ALIKE


def _features(text: str) -> frozenset[int]:
    words = _WORD.findall(text[:_MAX_COMPARED].lower())
    return frozenset(map(hash, [*words, *pairwise(words)]))


def _overlap(old: frozenset[int], new: frozenset[int]) -> float:
    if not (shared := len(old & new)):
        return 0
    return max(2 * shared / (len(old) + len(new)), 0.7 * shared / (len(old) + 2))


def match(lost: Mapping[str, Seen], found: list[Seen]) -> dict[str, str]:
    """The new path of each that has one, by its key in `lost`."""
    pairs: dict[str, str] = {}
    for scored in (_same_file, _same_text, _alike):
        taken = set(pairs.values())
        left = {key: old for key, old in lost.items() if key not in pairs}
        for _, key, path in sorted(scored(left, [new for new in found if new.path not in taken])):
            if key not in pairs and path not in taken:
                pairs[key] = path
                taken.add(path)
    return pairs


_Scores = Iterator[tuple[float, str, str]]  # the lowest is the best


def _same_file(lost: Mapping[str, Seen], found: list[Seen]) -> _Scores:
    """An inode is soon used again, but not with the same time."""
    paths = {
        (new.stamp.inode, new.stamp.modified, new.digest): new.path for new in found if new.stamp
    }
    for key, old in lost.items():
        if old.stamp and (path := paths.get((old.stamp.inode, old.stamp.modified, old.digest))):
            yield 0, key, path


def _same_text(lost: Mapping[str, Seen], found: list[Seen]) -> _Scores:
    twins: dict[str, list[Seen]] = defaultdict(list)
    for new in found:
        if new.stamp and new.stamp.size:
            twins[new.digest].append(new)
    for key, old in lost.items():
        for new in twins.get(old.digest, ()):
            yield -_shared_names(old.path, new.path), key, new.path


def _alike(lost: Mapping[str, Seen], found: list[Seen]) -> _Scores:
    features = cache(lambda seen: _features(seen.text()))
    hurried = len(lost) * len(found) > _MAX_PAIRS
    for key, old in lost.items():
        for new in found:
            same_inode = bool(old.stamp and new.stamp and old.stamp.inode == new.stamp.inode)
            same_name = posixpath.basename(old.path) == posixpath.basename(new.path)
            if hurried and not (same_inode or same_name):
                continue
            score = _overlap(features(old), features(new))
            score += 0.15 * same_inode + 0.15 * same_name + 0.2 * (old.path == new.path)
            if score >= _ALIKE:
                yield -score - _shared_names(old.path, new.path) / 1000, key, new.path


def _shared_names(one: str, other: str) -> int:
    return len(set(one.split("/")) & set(other.split("/"))) + (one == other)
