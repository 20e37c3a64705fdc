"""Pairs the two changes that a move makes, once people have edited the passage at its new place.

Nothing is stored of a move. Its halves are known by their words: most of what one added is what
the other took away.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from coedit_engine.following.matching import holds_most
from coedit_engine.following.reworded import words_in
from coedit_engine.text.lines import line_end, line_start
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, Span, apply_edits
from coedit_engine.tracking.moves import is_taken, taken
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


def edited_passage(text: str, source: str, span: Span) -> Span | None:
    """None if it has been replaced. What is retyped at an edge of its lines is a part of it."""
    start, end = span
    now, words = text[start:end], source.split()
    if not (now.strip() and (holds_most(now, source) or holds_most(source, now))):
        return None
    if source.endswith("\n") and not now.lstrip("\r\n").startswith((source[0], words[0])):
        start = line_start(text, start)
    if source.startswith(("\n", "\r\n")) and not now.endswith((source[-1], words[-1])):
        end = max(line_end(text, end), end)
    return Span(start, end)


def with_edits_sent_back(old: str, edits: Sequence[Edit], placed: Sequence[Placed]) -> list[Placed]:
    """As if people had edited a passage before it moved, where these edits take it away again.

    Or else their words would be recorded as the writer's, and come back without their passage.
    """
    moves, made = edited_moves(placed), dict[str, Placed]()
    arrivals = Counter(left.change.id for left, _ in moves)
    for left, arrived in moves:
        span = edited_passage(old, arrived.change.source, arrived.span)
        if (
            not span
            or arrivals[left.change.id] > 1
            or 2 * taken(edits, span) <= span.end - span.start
        ):
            continue
        riders = [each for each in placed if each is not arrived and _lies_in(each, span)]
        if made.keys() & {each.change.id for each in (left, arrived, *riders)} or not all(
            len(each.own) == 1 and each is not left and is_taken(edits, each.span)
            for each in riders
        ):
            continue
        if any(each.span.start < span.start or span.end < each.span.end for each in riders):
            continue
        reverts = (
            Edit(start - span.start, end - span.start, change.content)
            for change, (start, end), _ in riders
        )
        theirs = apply_edits(old[slice(*span)], reverts)
        content, conflicts = merge(arrived.change.source, theirs, left.change.content)
        if conflicts:
            continue
        edges = [span.start, *(edge for each in riders for edge in each.span), span.end]
        own = list(map(Span, edges[::2], edges[1::2]))
        source = "".join(old[start:end] for start, end in own)
        made[arrived.change.id] = Placed(replace(arrived.change, source=source), span, own)
        for each, before in ((left, content), *((rider, "") for rider in riders)):
            made[each.change.id] = each._replace(change=replace(each.change, content=before))
    return [made.get(each.change.id, each) for each in placed]


def _lies_in(placed: Placed, passage: Span) -> bool:
    return bool(placed.own) and passage.start < placed.span.end and placed.span.start < passage.end


def _is_edited(placed: Placed) -> bool:
    change, span, own = placed
    return bool(change.source) and span.start < span.end and len(own) != 1


def _runs(text: str) -> set[tuple[str, ...]]:
    if len(words := words_in(text)) < _LEAST_WORDS:
        return {tuple(words)} if words and "\n" in text else set()
    return {tuple(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)}
