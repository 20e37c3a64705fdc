"""Word-level differences.

Texts are cut at passages they share until the pieces are small, and each piece is compared by
lines, then sentences, then words. So the cost is about linear, no call into C runs long, and a
sentence that did not change is never touched.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, pairwise, takewhile
from typing import Literal

from rapidfuzz.distance import LCSseq, Postfix, Prefix

from coedit_engine.text.spans import Edit

_SMALL = 10_000  # characters a side that are compared outright
_UNRELATED = 200_000  # texts this long with no passage in common are replaced whole
_MIDDLE = tuple(step / 14 for step in range(3, 12))
_EDGES = tuple(share for power in range(3, 12, 2) for share in (0.5**power, 1 - 0.5**power))
# Where to look for a shared passage, how long it is, and whether it starts a line
_SEARCHES = ((_MIDDLE, 80, True), (_MIDDLE, 24, True), (_EDGES, 24, True), (_MIDDLE, 40, False))

_MARKS = "\u0300-\u036f\u0900-\u0dff\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u3099\u309a\ufe0f"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts in which each character counts as a word
_WORD = rf"(?:[^\W_{_UNSPACED}]++|[{_MARKS}])++|\r\n|.[{_MARKS}]*+"
_WORDS = re.compile(_WORD, re.DOTALL)
_LINE_ENDS = re.compile(r"\n[\r\n]*")
_ITEM_NUMBER = re.compile(r"\A[ \t]*+\d{1,9}(?=[.)] )")
_LEVELS = (
    re.compile(r"[^\n]*+\n[\r\n]*+|[^\n]++"),
    re.compile(r"[^.!?。\n]*+[.!?。\n]++\s*+|[^.!?。\n]++"),
    re.compile(rf"(?:{_WORD}) *+", re.DOTALL),
)
_LINES, _SENTENCES = 0, 1  # their places among the levels
_Gap = tuple[int, str, str]  # where two texts differ, and what each has there


def minimal_edits(old: str, new: str, *, moves: bool = False) -> list[Edit]:
    """Edits in order, counted in `old`, that turn it into `new` by whole words.

    With `moves`, a line that has only moved is deleted and inserted whole, rather than reworded
    into the line that takes its place. An item of a list is the same line under another number,
    and a row of a table with other padding.
    """
    edits: list[Edit] = []
    for edit in _divide(old, new, 0, moves):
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


def common_prefix(a: Sequence[str], b: Sequence[str]) -> int:
    return Prefix.similarity(a, b)


def common_suffix(a: str, b: str, most: int) -> int:
    return min(Postfix.similarity(a, b), most)


def _only_spaces(text: str, start: int, end: int) -> bool:
    return end - start <= 2 and not text[start:end].strip(" ")


def _divide(old: str, new: str, offset: int, moves: bool) -> Iterator[Edit]:
    if old == new:
        return
    if max(len(old), len(new)) > _SMALL // 10:
        head = _cut_before(old, common_prefix(old, new))
        tail = common_suffix(old, new, min(len(old), len(new)) - head)
        tail = len(old) - _cut_after(old, len(old) - tail)
        old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    if max(len(old), len(new)) <= _SMALL:
        yield from _compare(old, new, offset, _LINES, moves)
    elif not old or not new or (cut := _shared_cut(old, new)) is None:
        yield _whole(old, new, offset)
    else:
        yield from _divide(old[: cut[0]], new[: cut[1]], offset, moves)
        yield from _divide(old[cut[0] :], new[cut[1] :], offset + cut[0], moves)


def _whole(old: str, new: str, offset: int) -> Edit:
    """One edit for all but the words that the two share at either end."""
    head = _shared(_WORDS.findall(old, 0, _SMALL), _WORDS.findall(new, 0, _SMALL))
    ends = (_WORDS.findall(side, max(head, len(side) - _SMALL))[::-1] for side in (old, new))
    tail = _shared(*ends)
    return Edit(offset + head, offset + len(old) - tail, new[head : len(new) - tail])


def _cut_before(text: str, offset: int) -> int:
    """The nearest start of a line that is not empty, or else of a word, up to `offset`."""
    reach = max(offset - _SMALL // 8, 0)
    found = text.rfind("\n", reach, offset)
    while found >= 0 and text[found + 1 : found + 2] in ("\r", "\n"):
        found = text.rfind("\n", reach, found)
    if found >= 0 or reach == 0:
        return found + 1
    return text.rfind(" ", reach, offset) + 1 or offset


def _cut_after(text: str, offset: int) -> int:
    reach = offset + _SMALL // 8
    if found := _LINE_ENDS.search(text, offset, reach):
        return found.end()
    return len(text) if reach >= len(text) else text.find(" ", offset, reach) + 1 or offset


def _shared_cut(old: str, new: str) -> tuple[int, int] | None:
    """An offset in each text from which both read alike, or failing that their middles."""
    if len(new) > len(old):
        cut = _shared_cut(new, old)
        return cut and (cut[1], cut[0])
    for search in _SEARCHES:
        if cut := _probe(old, new, *search):
            return cut
        if cut := _probe(new, old, *search):
            return cut[1], cut[0]
    if _SMALL < len(new) <= _UNRELATED:
        return _cut_before(old, len(old) // 2), _cut_before(new, len(new) // 2)
    return None


def _probe(
    source: str, other: str, shares: Sequence[float], width: int, by_line: bool
) -> tuple[int, int] | None:
    """Looks in `other` for the passages that start at these shares of `source`."""
    unique, repeated = [], []
    offsets = (int(len(source) * share) for share in shares)
    for start in {
        _cut_before(source, at) if by_line else source.rfind(" ", 0, at) + 1 for at in offsets
    }:
        probe = source[start : start + width]
        if not probe or (first := other.find(probe)) < 0:
            continue
        if other.find(probe, first + 1) < 0 and source.count(probe) == 1:
            unique.append((start, first))
        else:
            repeated.append((start, _nearest(other, probe, start * len(other) // len(source))))
    # The median shift outvotes a probe that fell into a moved passage.
    cuts = sorted((start - at, start, at) for start, at in unique or repeated if start or at)
    return cuts[len(cuts) // 2][1:] if cuts else None


def _nearest(text: str, probe: str, offset: int) -> int:
    after = text.find(probe, offset)
    # Searching backwards has no linear bound, so it stays close by.
    before = text.rfind(probe, max(offset - 10 * _SMALL, 0), offset + len(probe))
    found = [at for at in (before, after) if at >= 0] or [text.find(probe)]
    return min(found, key=lambda at: abs(at - offset))


def _compare(old: str, new: str, offset: int, level: int, moves: bool = False) -> Iterator[Edit]:
    if old == new:
        return
    if level == len(_LEVELS) or not old or not new:
        yield _whole(old, new, offset)
        return
    a, b = _LEVELS[level].findall(old), _LEVELS[level].findall(new)
    numbers: dict[str, int] = {}
    # A sentence is the same one whether a space or a line end follows it.
    key = str.rstrip if level == _SENTENCES else _line_key if moves else str
    coded = [[numbers.setdefault(key(token), len(numbers)) for token in side] for side in (a, b)]
    a_at, b_at = (list(accumulate(map(len, side), initial=0)) for side in (a, b))
    i = j = 0
    gaps: list[_Gap] = []
    for same in LCSseq.editops(*coded).as_matching_blocks():
        for x, y in enumerate(range(same.b, same.b + same.size), same.a):
            if i < a_at[x] or j < b_at[y]:
                gaps.append((offset + i, old[i : a_at[x]], new[j : b_at[y]]))
            if moves and a[x] != b[y] and _is_row(a[x]):
                was, now = a[x].rstrip("\r\n"), b[y].rstrip("\r\n")
                if was != now:
                    gaps.append((offset + a_at[x], was, now))
                end = common_prefix(a[x][len(was) :], b[y][len(now) :])
                i, j = a_at[x] + len(was) + end, b_at[y] + len(now) + end
                continue
            if moves and a[x] != b[y]:
                gaps.append((offset + a_at[x], _number_of(a[x]), _number_of(b[y])))
                i, j = a_at[x + 1], b_at[y + 1]
                continue
            length = len(a[x] if a[x] == b[y] else key(a[x]))
            i, j = a_at[x] + length, b_at[y] + length
    gaps.append((offset + i, old[i:], new[j:]))
    moved = _moved_lines(gaps) if moves and len(gaps) > 1 else set()
    for _, was, now in gaps if moves else ():
        moved |= _reordered_items(was, now)
    for at, was, now in gaps:
        if moved and was and now:
            yield from _between_moved(was, now, at, moved)
        else:
            yield from _compare(was, now, at, level + 1)


def _number_of(line: str) -> str:
    return found[0] if (found := _ITEM_NUMBER.match(line)) else ""


def _unnumbered(line: str) -> str:
    return line[len(_number_of(line)) :]


def _is_row(line: str) -> bool:
    return line.lstrip(" ").startswith("|")


def _line_key(line: str) -> str:
    """A row is known without its padding, and without the blank line that follows the last."""
    return "|".join(map(str.strip, line.split("|"))) if _is_row(line) else _unnumbered(line)


def _moved_lines(gaps: Sequence[_Gap]) -> set[str]:
    """Those with words that leave just one gap and come to just one other."""
    left, came = (
        [
            (_line_key(line).rstrip(), at)
            for at, *sides in gaps
            for line in _LEVELS[_LINES].findall(sides[side])
        ]
        for side in (0, 1)
    )
    counts, origins = Counter(line for line, _ in (*left, *came)), dict(left)
    return {
        line
        for line, at in came
        if counts[line] == 2 and origins.get(line, at) != at and any(map(str.isalnum, line))
    }


def _reordered_items(old: str, new: str) -> set[str]:
    """Numbered ones that change places within a gap, as the last does, which has a blank line."""
    was, now = (
        [_unnumbered(line).rstrip() for line in _LEVELS[_LINES].findall(side) if _number_of(line)]
        for side in (old, new)
    )
    both = set(was) & set(now)
    first, second = ([line for line in side if line in both] for side in (was, now))
    return both if first != second and len(first) == len(second) == len(both) else set()


def _between_moved(old: str, new: str, offset: int, moved: Set[str]) -> Iterator[Edit]:
    """Moved lines at the ends of a gap go and come whole. What lies between them is compared."""

    def parts(text: str) -> tuple[str, str, str]:
        lines = _LEVELS[_LINES].findall(text)
        head, tail = (
            sum(map(len, takewhile(lambda line: _line_key(line).rstrip() in moved, each)))
            for each in (lines, lines[::-1])
        )
        end = max(len(text) - tail, head)
        return text[:head], text[head:end], text[end:]

    for place, (was, now) in enumerate(zip(parts(old), parts(new), strict=True)):
        if place == 1:
            yield from _compare(was, now, offset, _SENTENCES)
        elif was or now:
            yield Edit(offset, offset + len(was), now)
        offset += len(was)


def _shared(a: list[str], b: list[str]) -> int:
    """The length of the words that both lists start with."""
    return sum(map(len, a[: common_prefix(a, b)]))
