"""Stretches of typing, at one caret or several.

Each key makes a text, so by age alone the remembered ones would reach back less than a minute. One
from the middle of a stretch can be forgotten, since a save that grew from it shows what it was.

A step is the edits that make a text from the next one.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from coedit_engine.text.diff import common_prefix, common_suffix
from coedit_engine.text.spans import Edit, apply_edits

_PLACE_CHARACTERS = 100  # changes that fit in so many are one stretch of typing
_CONTEXT = 12  # characters on each side that tell a place
_MAX_CARETS = 8
_MAX_PLACES = 100  # each is a search of the save


def cost_of_forgetting(back: list[Edit], ahead: list[Edit]) -> tuple[bool, int] | None:
    """For the text between these two steps, or None if they are more than typing."""
    before = [(start, end, max(end - start, len(text))) for start, end, text in back]
    after, shift = [], 0
    for start, end, text in ahead:
        after.append((start + shift, start + shift + len(text), max(end - start, len(text))))
        shift += len(text) - (end - start)
    sizes = _sizes(before + after)
    if len(sizes) > _MAX_CARETS or max(sizes, default=0) > _PLACE_CHARACTERS:
        return None
    # Where a caret moved, someone may have paused. Those texts go last.
    return len(sizes) > max(len(_sizes(before)), len(_sizes(after))), sum(sizes)


def _sizes(changes: Iterable[tuple[int, int, int]]) -> list[int]:
    """How much changed in each place, given the start, end and size of each change."""
    sizes: list[int] = []
    reach = -2
    for start, end, size in sorted(changes):
        if start > reach + 1:
            sizes.append(0)
        sizes[-1] += size
        reach = max(reach, end)
    return sizes


def half_typed(text: str, step: list[Edit], saved: str) -> str | None:
    """`text` with as much of `step` undone as `saved` lacks, if that ends within a stretch."""
    places = list(_places(text, step))
    if len(places) > _MAX_PLACES:
        return None
    rests = [_untyped(text, place, saved) for place in places]
    if not any(rests):
        return None
    edits = [
        rest or place
        for rest, place in zip(rests, places, strict=True)
        if rest or not _has_place(text, place, saved)
    ]
    apart = all(first.end <= second.start for first, second in pairwise(edits))
    return apply_edits(text, edits) if apart else None


def _places(text: str, step: list[Edit]) -> Iterator[Edit]:
    """Joins the edits that are too close to be told apart by what is around them."""
    last = None
    for edit in step:
        if last is None:
            last = edit
        elif edit.start - last.end <= _CONTEXT:
            last = Edit(last.start, edit.end, last.text + text[last.end : edit.start] + edit.text)
        else:
            yield last
            last = edit
    if last is not None:
        yield last


def _has_place(text: str, place: Edit, saved: str) -> bool:
    start, end, old = place
    lead, trail = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    return lead + text[start:end] + trail in saved and lead + old + trail not in saved


def _untyped(text: str, place: Edit, saved: str) -> Edit | None:
    """Deletes the end of what was inserted at `place`, if `saved` has just its start there."""
    offset, stop = max(0, place.start - _CONTEXT), place.end + _CONTEXT
    new = text[offset:stop]
    old = text[offset : place.start] + place.text + text[place.end : stop]
    size, first = len(new) - len(old), len(old) - common_suffix(old, new, len(old))
    if size <= 0:
        return None
    # An insertion beside the same letters may have been made before them, after or among them.
    for at in range(offset + first, offset + common_prefix(old, new) + 1):
        lead, typed = text[max(0, at - _CONTEXT) : at], text[at : at + size]
        trail = text[at + size : at + size + _CONTEXT]
        held = _held(lead, typed, saved)
        # What follows the caret may happen to start like the rest of what was typed.
        for length in range(min(held, size - 1), max(0, held - _CONTEXT - 1), -1):
            half = lead + typed[:length] + trail
            if (half in saved if trail else saved.endswith(half)) and half not in text:
                return Edit(at + length, at + size, "")
    return None


def _held(lead: str, typed: str, saved: str) -> int:
    """How long a start of `typed` follows `lead` in `saved`."""
    return bisect_left(range(len(typed)), True, key=lambda n: lead + typed[: n + 1] not in saved)
