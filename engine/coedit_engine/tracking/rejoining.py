"""Joins the two changes of a move, once a person has put its passage back where it was."""

from collections.abc import Sequence, Set
from itertools import pairwise

from coedit_engine.following.matching import holds_most
from coedit_engine.tracking.folding import Folded, Writer, refold
from coedit_engine.tracking.placing import Placed


def rejoined(text: str, placed: Sequence[Placed], arrived: Set[str], writer: Writer) -> Folded:
    """`placed` has all the changes, in order. Those that have `arrived` followed their words."""
    folded, done = Folded(), set[str]()
    spare = max(writer.most_changes - len(placed), 0)
    for pair in pairwise(each for each in placed if each.own or each.span.start < each.span.end):
        ids = {each.change.id for each in pair}
        left, back = sorted(pair, key=lambda each: bool(each.change.source))
        if ids & done or back.change.id not in arrived or not _are_halves(text, left, back):
            continue
        if len(back.own) == 1:
            joined = refold(text, pair, writer, spare + len(pair))
        elif left.change.content.strip() == back.change.source.strip():  # the rest is people's
            joined = Folded(gone=[left.change, back.change])
        else:
            continue
        spare -= len(joined.put) - len(pair)
        folded.put += joined.put
        folded.gone += joined.gone
        done |= ids
    return folded


def _are_halves(text: str, left: Placed, back: Placed) -> bool:
    first, second = sorted((left.span, back.span))
    if left.change.source or first.end > second.start or text[first.end : second.start].strip():
        return False
    old, new = left.change.content, back.change.source
    return bool(new.strip()) and holds_most(old, new) and holds_most(new, old)
