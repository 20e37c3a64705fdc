"""Word-level differences.

Texts are cut at passages they share until the pieces are small, and each piece is compared by
lines, then sentences, then words. So the cost is about linear, no call into C runs long, and a
sentence that did not change is never touched.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Literal

from rapidfuzz.distance import LCSseq

from coedit_engine.spans import Edit

_SMALL = 10_000  # characters a side that are compared outright
_UNRELATED = 200_000  # texts this long with no passage in common are replaced whole
_PROBES = 9
_STRIDE = 1 << 16

_MARKS = "\u0300-\u036f\u0900-\u0dff\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u3099\u309a\ufe0f"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts in which each character counts as a word
_WORD = rf"(?:[^\W_{_UNSPACED}]++|[{_MARKS}])++|\r\n|.[{_MARKS}]*+"
_WORDS = re.compile(_WORD, re.DOTALL)
_LEVELS = (
    re.compile(r"[^\n]*+\n[\r\n]*+|[^\n]++"),
    re.compile(r"[^.!?。\n]*+[.!?。\n]++\s*+|[^.!?。\n]++"),
    re.compile(rf"(?:{_WORD}) *+", re.DOTALL),
)


def minimal_edits(old: str, new: str) -> list[Edit]:
    """Edits in order, counted in `old`, that turn it into `new` by whole words."""
    edits: list[Edit] = []
    for edit in _divide(old, new, 0):
        if edits and _only_spaces(old, edits[-1].end, edit.start):
            last = edits.pop()
            edit = Edit(last.start, edit.end, last.text + old[last.end : edit.start] + edit.text)
        edits.append(edit)
    return edits


def coalesce(old: str, edits: list[Edit], most: int) -> list[Edit]:
    """Joins the edits that lie closest together, until there are at most `most`."""
    if len(edits) <= most:
        return edits
    gaps = [after.start - before.end for before, after in pairwise(edits)]
    widest = sorted(range(len(gaps)), key=gaps.__getitem__, reverse=True)[: most - 1]
    joined = []
    for first, stop in pairwise([0, *sorted(index + 1 for index in widest), len(edits)]):
        parts = [edits[first].text]
        for before, after in pairwise(edits[first:stop]):
            parts += (old[before.end : after.start], after.text)
        joined.append(Edit(edits[first].start, edits[stop - 1].end, "".join(parts)))
    return joined


def word_diff(old: str, new: str) -> list[tuple[Literal["equal", "delete", "insert"], str]]:
    """For display. Leaving out the inserts gives `old`, and leaving out the deletes `new`."""
    parts: list[tuple[Literal["equal", "delete", "insert"], str]] = []
    done = 0
    for start, end, text in minimal_edits(old, new):
        parts += (("equal", old[done:start]), ("delete", old[start:end]), ("insert", text))
        done = end
    parts.append(("equal", old[done:]))
    return [part for part in parts if part[1]]


def common_prefix(a: str, b: str) -> int:
    size, done, step = min(len(a), len(b)), 0, _STRIDE
    while step := min(step, size - done):
        if a[done : done + step] == b[done : done + step]:
            done += step
        else:
            step //= 2
    return done


def common_suffix(a: str, b: str, most: int) -> int:
    done, step = 0, _STRIDE
    while step := min(step, most - done):
        if a[len(a) - done - step : len(a) - done] == b[len(b) - done - step : len(b) - done]:
            done += step
        else:
            step //= 2
    return done


def _only_spaces(text: str, start: int, end: int) -> bool:
    return end - start <= 2 and not text[start:end].strip(" ")


def _divide(old: str, new: str, offset: int) -> Iterator[Edit]:
    if old == new:
        return
    if max(len(old), len(new)) > _SMALL // 10:
        head = _cut_before(old, common_prefix(old, new))
        tail = common_suffix(old, new, min(len(old), len(new)) - head)
        tail = len(old) - _cut_after(old, len(old) - tail)
        old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    if max(len(old), len(new)) <= _SMALL:
        yield from _compare(old, new, offset, 0)
    elif not old or not new or (cut := _shared_cut(old, new)) is None:
        yield Edit(offset, offset + len(old), new)
    else:
        yield from _divide(old[: cut[0]], new[: cut[1]], offset)
        yield from _divide(old[cut[0] :], new[cut[1] :], offset + cut[0])


def _cut_before(text: str, offset: int) -> int:
    """The nearest start of a line, or else of a word, at or before `offset`."""
    reach = max(offset - _SMALL // 8, 0)
    if (found := text.rfind("\n", reach, offset)) >= 0 or reach == 0:
        return found + 1
    return text.rfind(" ", reach, offset) + 1 or offset


def _cut_after(text: str, offset: int) -> int:
    reach = offset + _SMALL // 8
    if (found := text.find("\n", offset, reach)) >= 0:
        return found + 1
    return len(text) if reach >= len(text) else text.find(" ", offset, reach) + 1 or offset


def _shared_cut(old: str, new: str) -> tuple[int, int] | None:
    """An offset in each text from which both read alike, well inside the longer one."""
    if len(new) > len(old):
        cut = _shared_cut(new, old)
        return cut and (cut[1], cut[0])
    for width in (80, 24):
        unique, repeated = [], []
        for step in range(1, _PROBES + 1):
            start = _cut_before(old, len(old) * (step + 2) // (_PROBES + 5))
            probe = old[start : start + width]
            if (first := new.find(probe)) < 0:
                continue
            if new.find(probe, first + 1) < 0 and old.count(probe) == 1:
                unique.append((start, first))
            else:
                repeated.append((start, _nearest(new, probe, start * len(new) // len(old))))
        if cuts := unique or repeated:
            # The median shift outvotes a probe that fell into a moved passage.
            return sorted(cuts, key=lambda cut: cut[0] - cut[1])[len(cuts) // 2]
    middle = _cut_before(old, len(old) // 2)
    if len(new) <= _SMALL:
        # The shorter text may lie whole in either half of the longer one.
        probes = [new[at : at + 24] for at in range(0, len(new), len(new) // _PROBES + 1)]
        places = [at for probe in probes if (at := old.find(probe)) >= 0]
        if not places:
            return None
        if max(places) < middle or min(places) >= middle:
            return middle, len(new) if max(places) < middle else 0
    return None if len(new) > _UNRELATED else (middle, _cut_before(new, len(new) // 2))


def _nearest(text: str, probe: str, offset: int) -> int:
    after = text.find(probe, offset)
    # Searching backwards has no linear bound, so it stays close by.
    before = text.rfind(probe, max(offset - 10 * _SMALL, 0), offset + len(probe))
    found = [at for at in (before, after) if at >= 0] or [text.find(probe)]
    return min(found, key=lambda at: abs(at - offset))


def _compare(old: str, new: str, offset: int, level: int) -> Iterator[Edit]:
    if old == new:
        return
    if level == len(_LEVELS) or not old or not new:
        yield _trimmed(old, new, offset)
        return
    a, b = _LEVELS[level].findall(old), _LEVELS[level].findall(new)
    numbers: dict[str, int] = {}
    coded = [[numbers.setdefault(token, len(numbers)) for token in side] for side in (a, b)]
    a_at, b_at = (list(accumulate(map(len, side), initial=0)) for side in (a, b))
    i = j = 0
    for same in LCSseq.editops(*coded).as_matching_blocks():
        yield from _compare(
            old[a_at[i] : a_at[same.a]], new[b_at[j] : b_at[same.b]], offset + a_at[i], level + 1
        )
        i, j = same.a + same.size, same.b + same.size


def _trimmed(old: str, new: str, offset: int) -> Edit:
    """Words were compared with the spaces after them; this gives back what is still shared."""
    a, b = _WORDS.findall(old), _WORDS.findall(new)
    end = offset + len(old)
    while a and b and a[-1] == b[-1]:
        end -= len(a.pop())
        b.pop()
    same = 0
    while same < min(len(a), len(b)) and a[same] == b[same]:
        offset += len(a[same])
        same += 1
    return Edit(offset, end, "".join(b[same:]))
