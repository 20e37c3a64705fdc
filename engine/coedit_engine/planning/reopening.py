"""Plans taking back an accept, a reject or a resolve."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from coedit_engine import ops
from coedit_engine.errors import InvalidRequest, StaleBase, SuggestionOutdated
from coedit_engine.following.applied import find_applied, find_dropped
from coedit_engine.following.matching import hold_of, holds_most
from coedit_engine.marks import Applied, Mark
from coedit_engine.planning import grouping
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.editing import narrowed
from coedit_engine.planning.moving import edge_line
from coedit_engine.text.spans import Edit, Span


@planner.register
def _reopen(op: ops.SuggestionReopen, draft: Draft) -> Result:
    mark = draft.mark(op.mark_id, or_settled=True)
    if mark.kind == "comment":
        raise InvalidRequest("This mark is a comment: send `comment.unresolve`.", field="markId")
    if mark.is_open:
        return {"markId": mark.id}
    require_seen(draft, mark)
    parts = grouping.parts_of(draft, mark)
    if mark.status == "accepted":
        _take_back(op, draft, parts)
    else:
        for part, each in product(parts, (op, ops.Op(type="suggestion.add"))):
            draft.decide(each, draft.spans_of(part))
        for part in parts:
            reopen_in_place(draft, part)
    for part in parts:
        draft.emit("suggestion.reopened", markId=part.id, was=part.status)
    return {"markId": mark.id}


def reopen_in_place(draft: Draft, mark: Mark) -> None:
    """For one whose settling left the text alone."""
    span, beside = draft.span_of(mark), mark.settled.beside if mark.settled else ""
    opened = reopened(mark)
    if mark.anchor and span is None:  # it points into a run that has ended
        draft.put(opened, Span(0, 0))
        opened = replace(opened, lost_place=not mark.source)
    elif (found := find_dropped(draft.text, mark, span)) != span:
        draft.put(opened, found)
        return
    elif span and beside:
        words = draft.text[slice(*hold_of(draft.text, span.start))]
        if words != beside and not holds_most(words, beside):
            opened = replace(opened, lost_place=True)
    draft.put(opened)


class _Undoing(NamedTuple):
    mark: Mark
    applied: Applied
    found: Span
    edit: Edit


def _take_back(op: ops.Op, draft: Draft, marks: Sequence[Mark]) -> None:
    parts = [_undoing(draft, mark) for mark in marks]
    parts.sort(key=lambda part: (part.edit[:2], part.applied.offset))
    edits = [part.edit for part in parts]
    if any(one.end > other.start for one, other in pairwise(edits)):
        raise _changed_since(draft, marks[0])
    for each in (op, ops.Op(type="suggestion.accept"), ops.Op(type="edit.apply")):
        draft.decide(each, [part.found for part in parts], edits)
    carried = _carried_back(draft, parts) if marks[0].move else []
    erased = [ids for part in parts for ids in part.applied.erased]
    draft.change(narrowed(draft.text, *edits), draft.context.author, erased=erased)
    for (mark, applied, _, edit), at in zip(parts, grouping.starts_after(edits), strict=True):
        start = at - applied.head + applied.lead
        span = Span(start, start + len(mark.source))
        if start < 0 or span.end > len(draft.text) or draft.text[start : span.end] != mark.source:
            # It lay on words that it did not replace, and those have changed since.
            span = Span(at, at + len(edit.text))
            if mark.move:
                span = edge_line(draft.text, span, after=mark.move == "after")
            elif mark.kind == "insert":
                mark = replace(mark, source="")
        draft.put(reopened(mark), span)
        if mark.move == "from":
            grouping.carry(draft, carried, span.start)


def _carried_back(draft: Draft, parts: Sequence[_Undoing]) -> list[tuple[Mark, Span]]:
    origin, goal = sorted(parts, key=lambda part: part.mark.move != "from")
    start = goal.found.start + goal.applied.after.index(origin.mark.source)
    passage = Span(start, start + len(origin.mark.source))
    return grouping.marks_within(draft, passage, origin.mark.group)


def _undoing(draft: Draft, mark: Mark) -> _Undoing:
    if (applied := mark.applied) is None:
        raise SuggestionOutdated(
            "This suggestion was accepted by an earlier release, which did not note where its "
            "words went. Edit the text, or restore a version.",
            markId=mark.id,
        )
    if (found := find_applied(draft.text, applied, draft.span_of(mark))) is None:
        raise _changed_since(draft, mark)
    old = applied.before[applied.head : len(applied.before) - applied.tail]
    edit = Edit(found.start + applied.head, found.end - applied.tail, old)
    return _Undoing(mark, applied, found, edit)


def _changed_since(draft: Draft, mark: Mark) -> SuggestionOutdated:
    anchored = draft.span_of(mark)
    return SuggestionOutdated(
        "The text has changed there since this suggestion was accepted, so that cannot be "
        "taken back. Edit the text, or restore a version.",
        markId=mark.id,
        current=draft.text[slice(*anchored)][:500] if anchored else "",
    )


def reopened(mark: Mark) -> Mark:
    return replace(mark, status="pending", resolved=False, settled=None, applied=None)


def require_seen(draft: Draft, mark: Mark) -> None:
    """An undo must not take back what someone else has decided since."""
    stored, seen = draft.context.marks.get(mark.id), draft.context.base_revision
    if stored and stored.settled and seen is not None and stored.settled.revision > seen:
        what = "change" if mark.kind == "change" else "suggestion"
        raise StaleBase(
            f"This {what} was settled after the base revision. Read what became of it, and "
            "reopen it with that revision if you still want to.",
            markId=mark.id,
        )
