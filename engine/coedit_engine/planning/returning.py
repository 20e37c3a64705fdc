"""Works out how a tracked move is taken back when people have edited the passage since.

Reverted one by one, its halves would bring back the old passage, and leave the edited one or the
typing from it. So they go together, and the edits go back with the passage.
"""

from collections.abc import Sequence
from typing import NamedTuple

from coedit_engine.errors import SuggestionOutdated
from coedit_engine.marks import Mark
from coedit_engine.planning.draft import Draft
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, Span, moved_span
from coedit_engine.tracking.halves import Halves, edited_passage
from coedit_engine.tracking.placing import Placed


class Return(NamedTuple):
    left: Mark
    arrived: Mark
    span: Span  # of the passage
    text: str  # what it is to read at its old place


def return_of(draft: Draft, change: Mark) -> Return | None:
    """None if the change is no half of such a move, or can only be reverted as any other is."""
    moves = [each for each in draft.edited_moves if _is_open(draft, each)]
    named = (each.left for each in moves if change.id in (half.change.id for half in each))
    if (origin := next(named, None)) is None:
        return None
    left = draft.change_named(origin.change.id)
    if draft.text[slice(*draft.span_of(left) or (0, 0))] != left.source:
        return None
    standing = [
        (arrived, span)
        for each, arrived in moves
        if each is origin and (span := _passage(draft, arrived.change))
    ]
    if len(standing) == 1 and change.id in (left.id, standing[0][0].change.id):
        arrived, span = standing[0]
        text, conflicts = merge(arrived.change.source, draft.text[slice(*span)], left.content)
        if not conflicts:
            return Return(left, draft.change_named(arrived.change.id), span, text)
    stuck = next((span for arrived, span in standing if not arrived.own), None)
    if stuck and change.id == left.id:
        raise SuggestionOutdated(
            f"This passage was moved to line {draft.text.count(chr(10), 0, stuck.start) + 1}, and "
            "the edits made to it there cannot be taken back with it. A revert would leave it in "
            "the text twice. Keep both changes, and move it back by editing.",
            changeId=change.id,
        )
    return None


def _is_open(draft: Draft, halves: Halves) -> bool:
    return all(draft.is_pending(half.change.id) for half in halves)


def _passage(draft: Draft, arrived: Mark) -> Span | None:
    return edited_passage(draft.text, arrived.source, draft.span_of(arrived) or Span(0, 0))


class Riders:
    """The other changes within a passage. Make it before the passage is taken out."""

    def __init__(self, draft: Draft, passage: Span, halves: Sequence[str]) -> None:
        self._draft, self._text = draft, draft.text[passage.start : passage.end]
        self._within: list[tuple[str, list[Span]]] = []
        for each in draft.context.placed_changes:
            if each.change.id in halves or not draft.is_pending(each.change.id):
                continue
            span = draft.span_of(each.change)
            is_within = span and passage.start <= span.start and span.end <= passage.end
            if span and is_within and passage.start < span.end and span.start < passage.end:
                spans = (span, *own_spans(draft, each))
                inner = [Span(start - passage.start, end - passage.start) for start, end in spans]
                self._within.append((each.change.id, inner))

    def set_down(self, passage: Span) -> None:
        draft, at = self._draft, passage.start
        edits = minimal_edits(self._text, draft.text[at : passage.end]) if self._within else []
        for change_id, spans in self._within:
            moved = (self._moved(each, edits) for each in spans)
            span, *own = (Span(start + at, end + at) for start, end in moved)
            draft.put(draft.change_named(change_id), span, carried=True, own=own)

    def _moved(self, span: Span, edits: Sequence[Edit]) -> Span:
        """A deletion stays behind the word before it, if that is replaced."""
        if span.start < span.end:
            return moved_span(span, edits)
        point = moved_span(Span(span.start, len(self._text) + 1), edits).start
        return Span(point, point)


def own_spans(draft: Draft, placed: Placed) -> list[Span]:
    """Where a change's words are by now, if they are whole."""
    change, text = placed.change, draft.text
    whole = [draft.span_of(change) or Span(0, 0)]
    parts = [draft.moved(each) for each in placed.own] if change.source else whole
    for own in (parts, whole) if placed.own else ():  # the batch may have carried it elsewhere
        if "".join(text[start:end] for start, end in own) == change.source:
            return own
    return []
