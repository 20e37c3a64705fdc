"""Plans keeping and reverting tracked changes."""

from dataclasses import replace
from itertools import takewhile

from coedit_engine import ops
from coedit_engine.errors import Forbidden, StaleBase, SuggestionOutdated
from coedit_engine.marks import Mark
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.text.spans import Edit, Span
from coedit_engine.tracking.placing import ended

_QUOTED = 500  # characters


@planner.register
def _settle(op: ops.ChangeSettle, draft: Draft) -> Result:
    context = draft.context
    if context.author.kind != "human":
        raise Forbidden(
            "Only a person can keep or revert a change. To take back your own, edit the text.",
            cause="agent-link",
        )
    change = draft.change_named(op.change_id)
    if context.base_revision is not None and change.modified_in > context.base_revision:
        raise StaleBase(
            "This change was edited further after the base revision. Read it again, and decide "
            "with that revision.",
            changeId=change.id,
        )
    if op.type == "change.keep":
        draft.decide(op, [_span(draft, change)])
        draft.put(ended(change))
    else:
        _revert(op, draft, change)
    draft.emit(
        "change.kept" if op.type == "change.keep" else "change.reverted",
        changeId=change.id,
        author=change.author.by,
        before=change.content[:_QUOTED],
        after=change.source[:_QUOTED],
    )
    return {"changeId": change.id}


def _span(draft: Draft, change: Mark) -> Span:
    return draft.span_of(change) or Span(0, 0)


def _revert(op: ops.Op, draft: Draft, change: Mark) -> None:
    """It takes out the change's own words, and leaves what was typed among them."""
    placed, span = draft.context.placed_changes, _span(draft, change)
    at = next(at for at, each in enumerate(placed) if each.change.id == change.id)
    own = [draft.moved(each) for each in placed[at].own] if change.source else [span]
    if not placed[at].own or "".join(draft.text[a:b] for a, b in own) != change.source:
        raise SuggestionOutdated(
            "The words of this change have been edited since, so it cannot be reverted. "
            "Keep it, and edit the text.",
            changeId=change.id,
            current=draft.text[span.start : span.end][:_QUOTED],
        )
    edits = [Edit(*own[0], change.content), *(Edit(*rest, "") for rest in own[1:])]
    draft.decide(op, [span], edits)
    # A deletion holds to the character before it, so the words that come back would pass it.
    later = (each.change for each in placed[at + 1 :] if draft.is_pending(each.change.id))
    near = takewhile(lambda each: _span(draft, each).start <= own[0].end, later)
    passed = [each for each in near if not each.source] if change.content else []
    draft.put(ended(change))
    draft.change(edits, draft.context.author)
    point = own[0].start + len(change.content)
    for tie, each in enumerate(passed):
        draft.put(replace(draft.change_named(each.id), tie=tie), Span(point, point))
