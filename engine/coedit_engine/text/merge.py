"""Three-way merges of two texts that grew from one base."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from coedit_engine.text.diff import common_prefix, common_suffix, minimal_edits
from coedit_engine.text.spans import Edit, apply_edits


class Conflict(NamedTuple):
    """A passage that both sides changed. `start` counts in the base."""

    start: int
    base: str
    ours: str
    theirs: str


class Merge(NamedTuple):
    text: str  # where there is a conflict, it has what both sides wrote
    conflicts: list[Conflict]


def merge(base: str, ours: str, theirs: str) -> Merge:
    """Never refuses: what either side deleted is gone, and what either wrote is there once.

    The exception is trimmed white space that the other side has typed after, which stays.
    """
    if ours == base or theirs in (base, ours):
        return Merge(theirs if ours == base else ours, [])
    edits: list[Edit] = []
    conflicts = []
    first, second = _edits_after_moves(base, ours, theirs)
    untrimmed = _without_trims(base, first, second), _without_trims(base, second, first)
    for start, end, sides in _overlaps(*untrimmed):
        if not all(sides):
            edits += sides[0] or sides[1]
            continue
        passage = base[start:end]
        mine, yours = ([Edit(s - start, e - start, t) for s, e, t in side] for side in sides)
        our_text, their_text = apply_edits(passage, mine), apply_edits(passage, yours)
        if our_text == their_text:
            edits.append(Edit(start, end, our_text))
        else:
            conflicts.append(Conflict(start, passage, our_text, their_text))
            edits.append(Edit(start, end, _both(passage, mine, yours)))
    return Merge(apply_edits(base, edits), conflicts)


def _edits_after_moves(base: str, ours: str, theirs: str) -> list[list[Edit]]:
    """Each side's edits. One within a line that the other side has moved goes along with it."""
    texts = [ours, theirs]
    edits = [minimal_edits(base, text) for text in texts]
    for editor, mover in ((0, 1), (1, 0)):
        if lines := _moved_lines(base, texts[editor], edits[editor], texts[mover], edits[mover]):
            back = {new: old for old, new in lines.items()}
            texts[editor], texts[mover] = _swap(texts[editor], back), _swap(texts[mover], lines)
            edits = [minimal_edits(base, text) for text in texts]
    return edits


def _moved_lines(
    base: str, edited: str, edits: list[Edit], moved: str, moves: list[Edit]
) -> dict[str, str]:
    """What `edits` make of each line that `moves` touch, although `moved` still has it whole."""
    within: defaultdict[tuple[int, int], list[Edit]] = defaultdict(list)
    start = end = -1
    for edit in edits:
        if edit.start > end:
            start = base.rfind("\n", 0, edit.start) + 1
            end = found if (found := base.find("\n", edit.start)) >= 0 else len(base)
        first = bisect_right(moves, start, key=lambda move: move.end)
        touched = first < len(moves) and moves[first].start < end
        if touched and edit.end <= end and "\n" not in edit.text:
            within[start, end].append(Edit(edit.start - start, edit.end - start, edit.text))
    if not within:
        return {}
    lines = {base[s:e]: apply_edits(base[s:e], own) for (s, e), own in within.items()}
    was, mine, theirs = (Counter(text.split("\n")) for text in (base, edited, moved))
    return {
        old: new
        for old, new in lines.items()
        if was[old] == theirs[old] == mine[new] == 1 and not (mine[old] or was[new] or theirs[new])
    }


def _swap(text: str, lines: dict[str, str]) -> str:
    return "\n".join(lines.get(line, line) for line in text.split("\n"))


def _without_trims(base: str, edits: list[Edit], others: list[Edit]) -> list[Edit]:
    """White space at a line's end is no longer spare once the other side has typed after it."""
    carets = [
        start
        for start, end, text in others
        if start == end
        and text.strip()
        and base[start - 1 : start].isspace()
        and base[start : start + 1] in ("", "\r", "\n")
    ]
    kept = []
    for edit in edits:
        start, end, text = edit
        index = bisect_left(carets, start)
        if start < end and index < len(carets) and carets[index] <= end:
            old = base[start:end]
            if not (old + text).strip():
                continue
            if carets[index] == end and text[-1:].strip() and "\n" not in old:
                edit = Edit(start, start + len(old.rstrip()), text)
        kept.append(edit)
    return kept


def _overlaps(
    ours: list[Edit], theirs: list[Edit]
) -> Iterator[tuple[int, int, tuple[list[Edit], list[Edit]]]]:
    """Groups edits that overlap or insert at one point, keeping the two sides apart."""
    start = end = 0
    sides: tuple[list[Edit], list[Edit]] = ([], [])
    for edit, side in sorted([(edit, 0) for edit in ours] + [(edit, 1) for edit in theirs]):
        if not (any(sides) and (edit.start < end or start == end == edit.end)):
            if any(sides):
                yield start, end, sides
            start, sides = edit.start, ([], [])
        end = max(end, edit.end)
        sides[side].append(edit)
    if any(sides):
        yield start, end, sides


def _both(passage: str, ours: list[Edit], theirs: list[Edit]) -> str:
    parts: list[str] = []
    done = 0
    narrowed = ([_as_insert(passage, edit) for edit in side] for side in (ours, theirs))
    for start, end, sides in _overlaps(*narrowed):
        first, second = (_spaced([edit.text for edit in side]) for side in sides)
        text = _once(first, second, inserted=start == end)
        # One side may have deleted the space that parts the other side's words from the rest.
        for side in sides:
            if any(edit.text for edit in side):
                text = _parted(passage[start : side[0].start], text, passage[side[-1].end : end])
        parts += (passage[done:start], text)
        done = end
    return "".join(parts) + passage[done:]


def _parted(before: str, text: str, after: str) -> str:
    """`text`, with the space or the line ends from the far edges of what is deleted around it."""
    lead, trail = before.removesuffix(before.lstrip("\r\n")), after[len(after.rstrip("\r\n")) :]
    if lead and text[0] not in "\r\n":
        text = lead + text.lstrip(" ")
    elif before[:1].isspace() and not text[0].isspace():
        text = before[0] + text
    if trail and text[-1] not in "\r\n":
        text = text.rstrip(" ") + trail
    elif after[-1:].isspace() and not text[-1].isspace():
        text += after[-1]
    return text


def _as_insert(passage: str, edit: Edit) -> Edit:
    """Letters typed into a word replace the word in a diff. Kept so, the word would double."""
    old = passage[edit.start : edit.end]
    head = common_prefix(old, edit.text)
    tail = common_suffix(old, edit.text, min(len(old), len(edit.text)) - head)
    if head + tail < len(old) or old.isdigit():  # digits from two sides would make a third number
        return edit
    return Edit(edit.start + head, edit.start + head, edit.text[head : len(edit.text) - tail])


def _once(first: str, second: str, inserted: bool) -> str:
    short, long = sorted((first, second), key=len)
    # Added text may have been caught half typed. In the place of old text, `3` is no part of `30`.
    for found, cut in ((long.startswith, len(short)), (long.endswith, len(long) - len(short))):
        splits_word = 0 < cut < len(long) and long[cut - 1 : cut + 1].isalnum()
        if found(short) and (inserted or not splits_word):
            return long
    # Whole lines that both begin or end with were written once, and reached both sides.
    head = first.rfind("\n", 0, common_prefix(first, second)) + 1
    shared = first[len(first) - common_suffix(first, second, len(short) - head) :]
    tail = len(shared) - shared.find("\n") - 1 if "\n" in shared else 0
    lead = first[:head] if first[:head].strip() else ""
    trail = first[len(first) - tail :] if shared[len(shared) - tail :].strip() else ""
    first, second = (text[len(lead) : len(text) - len(trail)] for text in (first, second))
    # A line that is still being typed goes after whole ones, or it would run into them.
    if second.endswith("\n") and "\n" not in (first[-1:], second[:1]):
        first, second = (first + "\n", second) if "\n" in first else (second, first)
    return lead + _spaced([first, second]) + trail


def _spaced(texts: list[str]) -> str:
    parts: list[str] = []
    for text in filter(None, texts):
        if parts and parts[-1][-1].isalnum() and text[0].isalnum():
            parts.append(" ")
        parts.append(text)
    return "".join(parts)
