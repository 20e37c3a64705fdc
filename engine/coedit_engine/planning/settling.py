"""Plans keeping and reverting tracked changes, and taking either back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from coedit_engine import ops
from coedit_engine.errors import Forbidden, InvalidRequest, StaleBase, SuggestionOutdated
from coedit_engine.following.applied import applied_by, find_applied
from coedit_engine.marks import Applied, Mark
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.reopening import reopened, require_seen
from coedit_engine.planning.returning import Riders, own_spans, return_of
from coedit_engine.text.spans import Edit, Span, apply_edits
from coedit_engine.tracking.placing import Placed, change_facts
from coedit_engine.tracking.reverting import reverting

_QUOTED = 500  # characters


@planner.register
def _settle(op: ops.ChangeSettle, draft: Draft) -> Result:
    _require_person(draft)
    keeps = op.type == "change.keep"
    if not keeps and _went_with_other_half(draft, op.change_id):
        return {"changeId": op.change_id}
    change = draft.change_named(op.change_id)
    _require_read(draft, change)
    if keeps or (back := return_of(draft, change)) is None:
        _settle_one(op, draft, change)
        return {"changeId": change.id}
    left, arrived, passage, text = back
    other = left if change.id == arrived.id else arrived
    _require_read(draft, other)
    riders = Riders(draft, passage, (left.id, arrived.id))
    _settle_one(op, draft, arrived, Edit(*passage, arrived.content), left.id)
    left = draft.change_named(left.id)
    place = _span(draft, left)
    _settle_one(op, draft, left, Edit(*place, text), arrived.id)
    riders.set_down(Span(place.start, place.start + len(text)))
    return {"changeId": change.id, "otherHalf": other.id}


def _went_with_other_half(draft: Draft, change_id: str) -> bool:
    """Whether this batch has reverted it so."""
    applied = draft.change_named(change_id, or_settled=True).applied
    return bool(applied and applied.other_half) and change_id in draft.context.changes


def _require_read(draft: Draft, change: Mark) -> None:
    seen = draft.context.base_revision
    if seen is not None and change.modified_in > seen:
        raise StaleBase(
            "This change was edited further after the base revision. Read it again, and decide "
            "with that revision.",
            changeId=change.id,
        )


def _settle_one(
    op: ops.ChangeSettle,
    draft: Draft,
    change: Mark,
    whole: Edit | None = None,
    other_half: str = "",
) -> None:
    """`whole` is the edit that reverts a half of a move."""
    keeps, span = op.type == "change.keep", _span(draft, change)
    own, ahead, behind = _surroundings(draft, change, span)
    if not (keeps or own or whole):
        raise SuggestionOutdated(
            "The text that these words were deleted from has been deleted too, or is not in this "
            "checkout, so the change cannot be reverted. Bring that text back, or keep it."
            if change.off_branch
            else "The words of this change have been edited since, so it cannot be reverted. "
            "Keep it, and edit the text.",
            changeId=change.id,
            current=draft.text[span.start : span.end][:_QUOTED],
        )
    if whole:
        span, edits = Span(whole.start, whole.end), [whole]
    else:
        span = Span(own[0].start, own[-1].end) if own else span
        edits = [] if keeps else reverting(draft.text, own, change.content)
    within = (Edit(start - span.start, end - span.start, new) for start, end, new in edits)
    left = apply_edits(draft.text[span.start : span.end], within)
    draft.decide(op, [span], edits)
    applied, held = applied_by(draft.text, Edit(*span, left), span)
    applied = applied._replace(
        own=tuple(Span(start - held.start, end - held.start) for start, end in own),
        row=(*ahead, change.id, *behind),
        other_half=other_half,
        is_last_half=bool(other_half) and not draft.is_pending(other_half),
    )
    draft.change(edits, draft.context.author, settles=change.id)
    settled = replace(change, settled=draft.settlement(), applied=applied)
    draft.put(replace(settled, status="accepted" if keeps else "rejected"), held)
    if change.content and not keeps:
        # A deletion holds to the character before it, so the words that come back would pass it.
        _put_in_order(draft, behind, span.start + len(left))
    draft.emit("change.kept" if keeps else "change.reverted", **change_facts(change))


@planner.register
def _reopen(op: ops.ChangeReopen, draft: Draft) -> Result:
    _require_person(draft)
    change = draft.change_named(op.change_id, or_settled=True)
    if change.status == "archived":
        raise SuggestionOutdated(
            "This change ended without being kept or reverted, so there is no decision to take "
            "back. Edit the text, or restore a version.",
            changeId=change.id,
        )
    if (applied := change.applied) is None:  # it is open
        return {"changeId": change.id}
    if not applied.other_half:
        _reopen_one(op, draft, change)
        return {"changeId": change.id}
    if draft.status_of(applied.other_half) != "rejected":
        raise SuggestionOutdated(
            "This change was reverted with the other half of its move, whose record has been "
            "deleted, so that cannot be taken back. Edit the text, or restore a version.",
            changeId=change.id,
        )
    other = draft.change_named(applied.other_half, or_settled=True)
    # The half at the old place was reverted last.
    left, arrived = (change, other) if applied.is_last_half else (other, change)
    riders = Riders(draft, _find_settled(draft, left)[1], (left.id, arrived.id))
    _reopen_one(op, draft, left)
    riders.set_down(_reopen_one(op, draft, arrived))
    return {"changeId": change.id, "otherHalf": other.id}


def _find_settled(draft: Draft, change: Mark) -> tuple[Span, Span]:
    """What its decision left, with and without the characters that it holds to on each side."""
    applied = change.applied
    assert applied
    require_seen(draft, change)
    found = find_applied(draft.text, applied, draft.span_of(change))
    inner = found and Span(found.start + applied.head, found.end - applied.tail)
    if not (found and inner) or _is_under_newer(draft, change, inner):
        raise SuggestionOutdated(
            "The text has changed there since this change was settled, so that cannot be taken "
            "back. Edit the text, or restore a version.",
            changeId=change.id,
        )
    return found, inner


def _reopen_one(op: ops.ChangeReopen, draft: Draft, change: Mark) -> Span:
    """Returns where its words are."""
    applied, (found, inner) = change.applied, _find_settled(draft, change)
    assert applied
    if applied.other_half:
        edits = [Edit(*inner, applied.before[applied.head : len(applied.before) - applied.tail])]
    else:
        edits = _redoing(change, applied, inner.start) if change.status == "rejected" else []
    at = applied.row.index(change.id)
    ahead = _lying_at(draft, applied.row[:at], inner.start)
    behind = _lying_at(draft, applied.row[at + 1 :], inner.end)
    draft.decide(op, [inner], edits)
    draft.change(edits, change.author, erased=applied.erased)
    span = Span(inner.start, found.start + len(applied.before) - applied.tail)
    own = [Span(found.start + start, found.start + end) for start, end in applied.own]
    draft.put(reopened(change), span, own=own)
    if span.start == span.end:
        _put_in_order(draft, [*ahead, change.id, *behind], span.end)
    else:
        _put_in_order(draft, ahead, span.start)
        _put_in_order(draft, behind, span.end)
    draft.emit("change.reopened", **change_facts(change))
    return span


def _require_person(draft: Draft) -> None:
    if draft.context.author.kind != "human":
        raise Forbidden(
            "Only a person can keep, revert or reopen a change. To take back your own, edit the "
            "text.",
            cause="agent-link",
        )


def _span(draft: Draft, change: Mark) -> Span:
    return draft.span_of(change) or Span(0, 0)


def _surroundings(
    draft: Draft, change: Mark, span: Span
) -> tuple[list[Span], list[str], list[str]]:
    """Its own words, if they are whole, and the deletions that touch it on each side."""
    placed = draft.context.placed_changes
    at = next((at for at, each in enumerate(placed) if each.change.id == change.id), None)
    if at is None:
        raise InvalidRequest(
            "This batch has reopened that change. Settle it in another.", field="changeId"
        )
    own = own_spans(draft, placed[at])

    def deletions(side: Sequence[Placed], point: int) -> list[str]:
        pending = (each.change for each in side if draft.is_pending(each.change.id))
        near = takewhile(lambda each: point in _span(draft, each), pending)
        return [each.id for each in near if not each.source]

    return (
        own,
        deletions(placed[:at][::-1], span.start)[::-1],
        deletions(placed[at + 1 :], span.end),
    )


def _redoing(change: Mark, applied: Applied, start: int) -> list[Edit]:
    """Puts a reverted change's words back, around what had been typed among them."""
    edits, shift = [], start - applied.own[0].start
    for first, last, left in reverting(applied.before, applied.own, change.content):
        edits.append(Edit(first + shift, first + shift + len(left), applied.before[first:last]))
        shift += len(left) - (last - first)
    return edits


def _is_under_newer(draft: Draft, change: Mark, span: Span) -> bool:
    """A change that was made since may hold the same words, and two cannot."""
    since = change.settled.revision if change.settled else 0
    newer = (each for each in draft.context.changes.values() if each.modified_in > since)
    spans = (_span(draft, each) for each in newer if draft.is_pending(each.id))
    return any(other.start < span.end and span.start < other.end for other in spans)


def _lying_at(draft: Draft, deletions: Sequence[str], point: int) -> list[str]:
    pending = (draft.change_named(each) for each in deletions if draft.is_pending(each))
    return [each.id for each in pending if _span(draft, each) == (point, point)]


def _put_in_order(draft: Draft, deletions: Sequence[str], point: int) -> None:
    for tie, change_id in enumerate(deletions):
        draft.put(replace(draft.change_named(change_id), tie=tie), Span(point, point))
