"""Finds the words of changes that a write has taken away and written again."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from coedit_engine.following.matching import passage_of, trace_at
from coedit_engine.following.search import Places, find_all
from coedit_engine.marks import Mark
from coedit_engine.text.spans import Edit, Span, apply_edits
from coedit_engine.tracking.placing import Placed


def moved_words(
    old: str, edits: Sequence[Edit], placed: Sequence[Placed]
) -> Iterator[tuple[Mark, Span]]:
    """Where they are in the new text, if they have no twin there and had none in the old."""
    if not placed or not any(edit.text for edit in edits):
        return
    passages = [passage_of(trace_at(old, span, old[slice(*span)])) for _, span, _ in placed]
    now = _places(apply_edits(old, edits), [passage.text for passage in passages if passage.text])
    was = _places(old, [text for text, starts in now.items() if len(starts) == 1])
    for (change, span, _), (text, lead, _) in zip(placed, passages, strict=True):
        if len(was.get(text, ())) == 1:
            start = now[text][0] + lead
            yield change, Span(start, start + span.end - span.start)


def taken(edits: Sequence[Edit], span: Span) -> int:
    """How many of its characters they delete."""
    first = bisect_left(edits, span.start, key=lambda edit: edit.end)
    near = edits[first : bisect_left(edits, span.end, key=lambda edit: edit.start)]
    return sum(min(end, span.end) - max(start, span.start) for start, end, _ in near)


def is_taken(edits: Sequence[Edit], span: Span) -> bool:
    """Whether one of them has it all."""
    at = bisect_left(edits, span.end, key=lambda edit: edit.end)
    return at < len(edits) and edits[at].start <= span.start


def not_put_back(undone: Sequence[Mark]) -> list[Mark]:
    """Of the changes that one write has taken back, the additions that were no half of a move."""
    restored = "\0".join(change.content for change in undone)
    return [each for each in undone if not each.content and each.source.strip() not in restored]


def _places(text: str, strings: Sequence[str]) -> Places:
    steps = find_all(text, strings)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
