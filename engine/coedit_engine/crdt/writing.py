"""Writes the server's edits as Yjs updates, which pycrdt applies by id and so without a scan."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

from coedit_engine.crdt.items import Id, Range, write_deletes, write_insert
from coedit_engine.crdt.layout import STEP, Layout
from coedit_engine.text.spans import Edit
from coedit_engine.text.utf16 import Utf16Index, utf16_length

_ITEM_CHARACTERS = 65_536


def write_edits(
    layout: Layout, first: Id, utf16_edits: Sequence[Edit], erased: Sequence[Range] = ()
) -> Iterator[tuple[bytes, str]]:
    """Small updates, each with the text that it inserts. The layout must not change meanwhile.

    pycrdt copies an item to split it. So a long text goes in as several, from its end to its
    start, which keeps them from being joined into one.
    """
    client, clock = first
    found = ((layout.locate(ids[0], ids[2] - 1), ids) for ids in erased)
    gaps = sorted(((at[0], ids) for at, ids in found if at and not at[1]), key=lambda gap: gap[0])
    offsets = [at for at, _ in gaps]
    for start, end, whole in _middle_out(_apart(utf16_edits)):
        own = [ids for _, ids in gaps[bisect_left(offsets, start) : bisect_left(offsets, end + 1)]]
        for text, left in _pieces(whole, own) if whole else ():
            left, right = (left, layout.following(*left)) if left else layout.neighbours(end)
            for at in reversed(range(0, len(text), _ITEM_CHARACTERS)):
                part = text[at : at + _ITEM_CHARACTERS]
                yield write_insert((client, clock), left, right, part), part
                right = (client, clock)
                clock += utf16_length(part)
        ranges = layout.ranges(start, end)
        while some := list(islice(ranges, STEP)):
            yield write_deletes(some), ""


def _pieces(text: str, erased: Sequence[Range]) -> list[tuple[str, Id | None]]:
    """Text that is written again goes where it was among deleted text, which an undo may revive.

    Each piece comes with the id that it is to follow.
    """
    if not erased:
        return [(text, None)]
    lasts = [(client, end - 1) for client, _, end in erased]
    units = [*accumulate((end - start for _, start, end in erased), initial=0)]
    if units[-1] != utf16_length(text):
        return [(text, lasts[-1])]
    cuts = pairwise(map(Utf16Index(text).from_utf16, units))
    return [(text[start:end], last) for (start, end), last in zip(cuts, lasts, strict=True)]


def _apart(edits: Sequence[Edit]) -> list[Edit]:
    """Joins those that touch, after which their order makes no difference."""
    runs: list[list[Edit]] = []
    for edit in edits:
        if runs and runs[-1][-1].end == edit.start:
            runs[-1].append(edit)
        else:
            runs.append([edit])
    return [Edit(run[0].start, run[-1].end, "".join(edit.text for edit in run)) for run in runs]


def _middle_out(edits: list[Edit]) -> Iterator[Edit]:
    """In this order, each edit halves what is left of a huge pasted item."""
    if edits:
        middle = len(edits) // 2
        yield edits[middle]
        yield from _middle_out(edits[middle + 1 :])
        yield from _middle_out(edits[:middle])
