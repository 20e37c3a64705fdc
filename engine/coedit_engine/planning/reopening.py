"""Plans taking back an accept, a reject or a resolve."""

from dataclasses import replace

from coedit_engine import ops
from coedit_engine.errors import InvalidRequest, StaleBase, SuggestionOutdated
from coedit_engine.following.applied import find_applied
from coedit_engine.following.matching import hold_of, holds_most
from coedit_engine.marks import Mark
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.editing import narrowed
from coedit_engine.text.spans import Edit, Span


@planner.register
def _reopen(op: ops.SuggestionReopen, draft: Draft) -> Result:
    mark = draft.mark(op.mark_id, or_settled=True)
    if mark.kind == "comment":
        raise InvalidRequest("This mark is a comment: send `comment.unresolve`.", field="markId")
    if mark.is_open:
        return {"markId": mark.id}
    _require_seen(draft, mark)
    if mark.status == "accepted":
        _take_back(op, draft, mark)
    else:
        for each in (op, ops.Op(type="suggestion.add")):
            draft.decide(each, draft.spans_of(mark))
        reopen_in_place(draft, mark)
    draft.emit("suggestion.reopened", markId=mark.id, was=mark.status)
    return {"markId": mark.id}


def reopen_in_place(draft: Draft, mark: Mark) -> None:
    """For one whose settling left the text alone."""
    span, beside = draft.span_of(mark), mark.settled.beside if mark.settled else ""
    opened = _opened(mark)
    if mark.anchor and span is None:  # it points into a run that has ended
        draft.put(opened, Span(0, 0))
        opened = replace(opened, lost_place=not mark.source)
    elif span and beside:
        words = draft.text[slice(*hold_of(draft.text, span.start))]
        if words != beside and not holds_most(words, beside):
            opened = replace(opened, lost_place=True)
    draft.put(opened)


def _take_back(op: ops.Op, draft: Draft, mark: Mark) -> None:
    anchored = draft.span_of(mark)
    if mark.applied is None:
        raise SuggestionOutdated(
            "This suggestion was accepted by an earlier release, which did not note where its "
            "words went. Edit the text, or restore a version.",
            markId=mark.id,
        )
    if (found := find_applied(draft.text, mark.applied, anchored)) is None:
        raise SuggestionOutdated(
            "The text has changed there since this suggestion was accepted, so that cannot be "
            "taken back. Edit the text, or restore a version.",
            markId=mark.id,
            current=draft.text[slice(*anchored)][:500] if anchored else "",
        )
    edit = Edit(*found, mark.applied.before)
    for each in (op, ops.Op(type="suggestion.accept"), ops.Op(type="edit.apply")):
        draft.decide(each, [found], [edit])
    draft.change(narrowed(draft.text, edit), draft.context.author)
    start = found.start + mark.applied.lead
    span = Span(start, start + len(mark.source))
    if start < 0 or span.end > len(draft.text) or draft.text[start : span.end] != mark.source:
        # It lay on words that it did not replace, and those have changed since.
        span = Span(found.start, found.start + len(edit.text))
        if mark.kind == "insert":
            mark = replace(mark, source="")
    draft.put(_opened(mark), span)


def _opened(mark: Mark) -> Mark:
    return replace(mark, status="pending", resolved=False, settled=None, applied=None)


def _require_seen(draft: Draft, mark: Mark) -> None:
    """An undo must not take back what someone else has decided since."""
    stored, seen = draft.context.marks.get(mark.id), draft.context.base_revision
    if stored and stored.settled and seen is not None and stored.settled.revision > seen:
        raise StaleBase(
            "This suggestion was settled after the base revision. Read what became of it, and "
            "reopen it with that revision if you still want to.",
            markId=mark.id,
        )
