"""Makes a diff delete text as it was inserted.

A diff sees only letters: with a line, it may as well delete the break on either side. If it keeps
the one that was typed with the line and deletes the older one, the typist's undo joins two lines.
The ids tell them apart. A seam is a place between two characters that were not written in a row.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from coedit_engine.crdt.layout import Layout
from coedit_engine.text.spans import Edit
from coedit_engine.text.utf16 import Utf16Index

_REACH = 24  # characters that a deletion may slide, which is past any marker of a list
_MOST_LINES = 8  # at each end of a replaced text
_BREAKS = re.compile(r"[\r\n]+")


def may_slide(text: str, edits: Sequence[Edit]) -> bool:
    """Whether `along_seams` has any choice. This needs no layout."""
    return any(any(_choices(text, edit, 0, len(text))) for edit in edits)


def along_seams(text: str, layout: Layout, edits: Sequence[Edit]) -> Iterator[Edit]:
    """Edits that make the same text. All count in code points."""
    index = Utf16Index(text)

    def is_seam(offset: int) -> bool:
        if offset in (0, len(text)):
            return True
        client, clock = layout.id_at((at := index.to_utf16(offset)) - 1)
        return layout.id_at(at) != (client, clock + 1)

    def seams(start: int, end: int) -> int:
        return is_seam(start) + is_seam(end)

    def is_end_of_insertion(start: int, end: int, shift: int) -> bool:
        """Whether it is the last or first of several lines that one hand put in."""
        first, last = (layout.id_at(index.to_utf16(at + shift)) for at in (start, end - 1))
        swapped = text[start + shift : start] if shift < 0 else text[end : end + shift]
        left_behind = end + shift if shift < 0 else start + shift
        return swapped.isspace() and first[0] == last[0] and is_seam(left_behind)

    low = 0
    for number, edit in enumerate(edits, 1):
        high = edits[number].start if number < len(edits) else len(text)
        best, most = [edit], 0
        for start, end, shift in _choices(text, edit, low, high):
            found = seams(start + shift, end + shift)
            is_better = found > most and found > seams(start, end)
            if is_better and (found == 2 or is_end_of_insertion(start, end, shift)):
                best, most = _slid(edit, start, end, shift), found
        yield from best
        low = best[-1].end


def _choices(text: str, edit: Edit, low: int, high: int) -> Iterator[tuple[int, int, int]]:
    """A stretch that the edit deletes, and how far that can slide. A replacement's are lines."""
    start, end = edit.start, edit.end
    if start == end:
        return
    ends, starts = [end], [start]
    if edit.text:
        breaks = [found.span() for found in islice(_BREAKS.finditer(text, start, end), 1000)]
        ends = [after for _, after in breaks[:_MOST_LINES]]
        starts = [before for before, _ in breaks[-_MOST_LINES:]]
    for stop in ends:
        for step in range(1, min(_REACH, start - low, stop - start) + 1):
            if text[start - step] != text[stop - step]:
                break
            yield start, stop, -step
    for first in starts:
        for step in range(1, min(_REACH, high - end, end - first) + 1):
            if text[first + step - 1] != text[end + step - 1]:
                break
            yield first, end, step


def _slid(edit: Edit, start: int, end: int, shift: int) -> list[Edit]:
    moved = Edit(start + shift, end + shift, "")
    if not edit.text:
        return [moved]
    return [moved, edit._replace(start=end)] if shift < 0 else [edit._replace(end=start), moved]
