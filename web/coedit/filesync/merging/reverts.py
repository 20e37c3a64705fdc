"""A save that rewords what a revert brought back.

It cannot show that it has seen the revert, and need not: nobody wrote those words anew, and its own
are a change that can be reverted in turn.
"""

from collections.abc import Iterable, Iterator

from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, apply_edits

Revert = tuple[str, str]  # the words that it took out, and those that it brought back


def with_reverts(base: str, live: str, saved: str, reverts: Iterable[Revert]) -> str:
    """`base` as if the save had seen the reverts that it would clash with."""
    known = {swap for revert in reverts for swap in _swaps(*revert)}
    if not known:
        return base
    seen = (
        Edit(each.start, each.start + len(each.base), each.ours)
        for each in merge(base, live, saved).conflicts
        if known.issuperset(_swaps(each.base, each.ours))
    )
    return apply_edits(base, seen)


def _swaps(old: str, new: str) -> Iterator[Revert]:
    return ((old[start:end].strip(), text.strip()) for start, end, text in minimal_edits(old, new))
