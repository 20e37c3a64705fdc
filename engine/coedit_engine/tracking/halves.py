"""Pairs the two changes that a move makes, once people have edited the passage at its new place.

Nothing is stored of a move. Its halves are known by their words: most of what one added is what
the other took away.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from coedit_engine.following.reworded import words_in
from coedit_engine.tracking.placing import Placed

_RUN = 3  # words
_LEAST_WORDS = 4  # of a passage that is no whole line
_MOST_HOLDERS = 8  # of one run of words


class Halves(NamedTuple):
    left: Placed
    arrived: Placed


def edited_moves(placed: Sequence[Placed]) -> list[Halves]:
    edited = [each for each in placed if _is_edited(each)]
    holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, (change, _, own) in enumerate(placed if edited else ()):
        for run in _runs(change.content) - _runs(change.source) if len(own) == 1 else ():
            holders[run].append(at)
    moves = []
    for arrived in edited:
        runs = _runs(arrived.change.source)
        new = runs - _runs(arrived.change.content)
        shared = Counter(at for run in new for at in holders.get(run, [])[:_MOST_HOLDERS])
        most = max(sorted(shared), key=shared.__getitem__, default=None)
        if most is not None and 2 * shared[most] > len(runs):
            moves.append(Halves(placed[most], arrived))
    return moves


def _is_edited(placed: Placed) -> bool:
    change, span, own = placed
    return bool(change.source) and span.start < span.end and len(own) != 1


def _runs(text: str) -> set[tuple[str, ...]]:
    if len(words := words_in(text)) < _LEAST_WORDS:
        return {tuple(words)} if words and "\n" in text else set()
    return {tuple(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)}
