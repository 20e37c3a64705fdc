"""Plans the ops that make, change and settle marks, and those on reviews."""

from collections.abc import Sequence
from dataclasses import replace

from coedit_engine import ops
from coedit_engine.errors import (
    Forbidden,
    InvalidRequest,
    PolicyDenied,
    Refusal,
    StaleBase,
    SuggestionOutdated,
)
from coedit_engine.following.applied import applied_by
from coedit_engine.following.matching import hold_of
from coedit_engine.marks import Mark, MarkKind, Reply
from coedit_engine.planning import grouping, moving
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.editing import after_block, narrowed, resolve_again, resolve_change
from coedit_engine.planning.targets import in_shape, locate, range_span, whole
from coedit_engine.text.lines import line_start
from coedit_engine.text.spans import Edit, Span


@planner.register
def _add_comment(op: ops.CommentAdd, draft: Draft) -> Result:
    span = _commented(draft, op) if op.has_target else None
    draft.decide(op, [span] if span else [])
    mark = new_mark(draft, "comment", span, op.sought.strip(), op.text, "")
    draft.put(mark, span)
    draft.emit("comment.added", markId=mark.id, quote=mark.quote, text=mark.text)
    return _placed(draft, mark)


def _commented(draft: Draft, op: ops.Targeted) -> Span:
    span = whole(draft, locate(draft, op, trim=True))
    if span.start == span.end:
        raise InvalidRequest(
            "The range is empty. Select the text to comment on.", field="range", cause="empty-range"
        )
    return span


@planner.register
def _add_suggestion(op: ops.SuggestionAdd, draft: Draft) -> Result:
    span, edit = resolve_change(draft, op)
    draft.decide(op, [span], [edit])
    # Keeping the markup whole can leave a deletion with something to put back.
    kind = "replace" if op.kind == "delete" and edit.text else op.kind
    mark = new_mark(draft, kind, span, op.sought, op.text or "", edit.text)
    mark = grouping.joined(draft, _guarded(mark, quoted=bool(op.sought)), op.group, edit)
    if op.status == "accepted":
        _announce(draft, mark)
        _carry_out(draft, [grouping.Part(mark, span, edit)])
        return _placed(draft, mark, acceptedImmediately=True)
    draft.put(mark, span)
    _announce(draft, mark)
    return _placed(draft, mark)


@planner.register
def _add_move(op: ops.SuggestionMove, draft: Draft) -> Result:
    """It is a group of two: one mark on the passage, and one beside where that goes."""
    text, passage, after = draft.text, moving.span_at(draft, op), op.position == "after"
    try:
        place = moving.span_at(draft, op.to)
    except Refusal as refusal:
        refusal.facts["field"] = "to"
        raise
    words = moving.is_words(draft, passage)
    is_quoted = bool(op.to.sought or op.to.range)
    inline = words and is_quoted and not moving.is_heading(draft, place)
    if not inline:
        place = moving.edge_line(text, place, after=after)
    move = moving.plan_move(draft, passage, place, after=after, words=words, inline=inline)
    if not inline:
        at = move.paste.start
        after = at > line_start(text, at)
        place = moving.edge_line(text, Span(at, at), after=after)
    draft.decide(op, [move.passage], sorted([move.cut, move.paste]))
    try:
        draft.decide(op, sorted([move.passage, place]))
    except PolicyDenied as denied:
        raise PolicyDenied(
            f"The rule `{denied.facts['rule']}` guards line {denied.facts['line']}, on which this "
            "move would mark its `to`. Nothing was written. Aim `to` at the block or section on "
            "the other side of that place, with the other `position`.",
            **denied.facts,
            field="to",
        ) from None
    origin = new_mark(draft, "delete", move.passage, "", op.text or "", "")
    origin = replace(origin.as_part(origin.id, 0, 2), move="from", by_words=words)
    if op.section is not None and moving.opens_section(draft, move.passage):
        origin = replace(origin, section_level=draft.blocks().section(op.section).level)
    goal = new_mark(draft, "insert", place, "", "", "").as_part(origin.id, 1, 2)
    goal = replace(goal, move="after" if after else "before", by_words=inline)
    if after and op.position == "after" and op.to.section is not None:
        level = draft.blocks().section(op.to.section).level
        goal = replace(goal, after_level=level if moving.opens_section(draft, move.passage) else 0)
    for mark, span in (
        (origin, move.passage),
        (grouping.proposing(goal, goal.source, move), place),
    ):
        draft.put(mark, span)
        _announce(draft, mark)
    return _placed(draft, origin)


def _guarded(mark: Mark, *, quoted: bool) -> Mark:
    """Only what has a pipe or a line end can break a table that changes before it is accepted."""
    structural = any(each in mark.source or each in mark.content for each in "|\n")
    return replace(mark, keeps_shape=quoted and structural)


def _placed(draft: Draft, mark: Mark, **more: object) -> Result:
    """The line lets its author check where a new mark fell without reading the text again."""
    span = draft.span_of(mark)
    line = {"line": draft.text.count("\n", 0, span.start) + 1} if span else {}
    return {"markId": mark.id, **line, **more}


def suggest(draft: Draft, span: Span, edit: Edit) -> Mark:
    """Records an edit that was already decided on as a suggestion."""
    kind: MarkKind = "insert" if edit.start == edit.end else "replace" if edit.text else "delete"
    mark = new_mark(draft, kind, span, "", "", edit.text)
    draft.put(mark, span)
    _announce(draft, mark)
    return mark


@planner.register
def _drop(op: ops.SuggestionDrop, draft: Draft) -> Result:
    if grouping.went_with_its_group(draft, op, "rejected"):
        return {"markId": op.mark_id}
    marks = grouping.parts_of(draft, _suggestion(draft, op))
    for mark in marks:
        draft.decide(op, draft.spans_of(mark))
    for mark in marks:
        withdrawn = op.type == "suggestion.withdraw" and _is_own(draft, mark)
        settled = draft.settlement(mark)._replace(withdrawn=withdrawn)
        if (span := draft.span_of(mark)) and not mark.source:
            settled = settled._replace(beside=draft.text[slice(*hold_of(draft.text, span.start))])
        draft.put(replace(mark, status="rejected", settled=settled))
        draft.emit("suggestion.rejected", markId=mark.id, status="rejected")
    return {"markId": op.mark_id}


@planner.register
def _accept(op: ops.SuggestionAccept, draft: Draft) -> Result:
    if grouping.went_with_its_group(draft, op, "accepted"):
        return {"markId": op.mark_id}
    named = _suggestion(draft, op)
    parts, move = [_accepting(draft, mark) for mark in grouping.parts_of(draft, named)], None
    if named.move:
        parts, move = grouping.as_moved_now(draft, parts)
    elif named.group:
        grouping.require_fit(draft, parts)
    parts = grouping.in_order(parts)
    edits = [part.edit for part in parts]
    draft.decide(op, [part.span for part in parts], edits)
    carried = grouping.marks_within(draft, move.passage, named.group) if move else []
    _carry_out(draft, parts)
    if move:
        grouping.carry(draft, carried, move.arrival)
    return {"markId": op.mark_id}


def _accepting(draft: Draft, mark: Mark) -> grouping.Part:
    _require_seen(
        draft,
        mark,
        draft.context.base_revision,
        "This suggestion was modified after the base revision. Read what it proposes now, "
        "and accept it with that revision if you still agree.",
    )
    span = _still_in_place(draft, mark, draft.span_of(mark))
    edit = mark.edit_at(span)
    if mark.follows_block:
        edit = after_block(draft, span.end, mark.content)
        span = Span(edit.start, edit.end)
    try:
        edit = in_shape(draft, edit) if mark.keeps_shape and not mark.group else edit
    except InvalidRequest:
        raise SuggestionOutdated(
            "The table has changed since this suggestion was made, and it would break it now. "
            "Reject it, and suggest again on the table as it is.",
            markId=mark.id,
            current=mark.source[:500],
        ) from None
    return grouping.Part(mark, span, edit)


@planner.register
def _modify(op: ops.SuggestionModify, draft: Draft) -> Result:
    mark = earlier = _no_move(_suggestion(draft, op))
    _require_seen(
        draft,
        mark,
        op.unless_modified_after,
        "The suggestion had been reworded somewhere else by then, and keeps that wording.",
    )
    was = draft.span_of(mark)
    content = draft.with_line_ends(op.content)
    kind = op.kind or mark.kind
    if kind == "delete" and content:
        if op.kind:
            raise InvalidRequest("`content` does not go with the kind `delete`.", field="content")
        kind = "replace"
    if kind == "insert" and not content:
        raise InvalidRequest("`content` is empty. Withdraw the suggestion.", field="content")
    span = range_span(draft, op.range, op.quote) if op.range else _still_in_place(draft, mark, was)
    if kind != "insert" and span.start == span.end:
        raise InvalidRequest(
            f"The range is empty, so there is nothing to {kind}.",
            field="range",
            cause="empty-range",
        )
    if not op.range:
        span, content = resolve_again(draft, replace(mark, kind=kind, content=content), span)
    source = draft.text[span.start : span.end]
    quote = source if op.range else mark.quote
    mark = replace(mark, kind=kind, content=content, quote=quote, source=source)
    mark = replace(mark, modified_in=draft.context.revision).proposed_in(draft.text, span)
    mark = _guarded(mark, quoted=not op.range)
    draft.decide(op, sorted({span, was or span}), [mark.edit_at(span)])
    if op.range and mark.traces and span == was and not (source or earlier.source):
        # It is reworded where it lies, and still goes back to its words if they return.
        draft.put(replace(mark, lost_place=False), span, carried=True)
    else:
        draft.put(mark, span if op.range or span != was else None)
    if not _is_own(draft, mark) and (was is None or mark.edit_at(span) != earlier.edit_at(was)):
        _take_over(draft, mark)
    draft.emit("suggestion.modified", markId=mark.id, quote=quote, content=content)
    return {"markId": mark.id}


def _take_over(draft: Draft, mark: Mark) -> None:
    """Its author never proposed these words. The reason that they gave stays theirs, as a reply."""
    context = draft.context
    for part in grouping.parts_of(draft, mark):
        replies = part.thread
        if part.text:
            reason = Reply(part.author, part.text, part.created_at, context.new_id())
            replies = (reason._replace(edited_at=part.edited_at), *replies)
        draft.put(replace(part, author=context.author, text="", edited_at=0, replies=replies))


@planner.register
def _attach(op: ops.MarkAttach, draft: Draft) -> Result:
    """It is placed as a new mark would be, and the rules against making one hold for it too."""
    mark = _no_move(_changeable(draft, draft.mark(op.mark_id)))
    if draft.context.author.kind == "agent" and not _is_own(draft, mark):
        raise Forbidden(
            "Only a person may attach a mark that another link made, as it keeps its author's "
            "name. Reply to it, or make one of your own.",
            cause="agent-link",
        )
    if not mark.orphaned(draft.span_of(mark)):
        raise InvalidRequest(
            "Only an orphaned mark can be attached, and this one is not orphaned. Its words may "
            "have come back.",
            field="markId",
        )
    target = {name: getattr(op, name) for name in ("quote", "target", "ref", "range")}
    new: ops.Op
    if mark.kind == "comment":
        new = ops.CommentAdd.model_construct(type="comment.add", text=mark.text, **target)
        span, quote, edits = _commented(draft, op), op.sought.strip(), []
    else:
        assert mark.kind != "change"
        new = ops.SuggestionAdd.model_construct(
            type="suggestion.add", kind=mark.kind, content=mark.content, **target
        )
        span, edit = resolve_change(draft, new)
        quote, edits = op.sought, [edit]
        kind = "replace" if mark.kind == "delete" and edit.text else mark.kind
        mark = replace(mark, kind=kind, content=edit.text, modified_in=draft.context.revision)
    for each in (op, new):
        draft.decide(each, [span], edits)
    source = draft.text[span.start : span.end]
    mark = replace(mark, quote=quote or source, source=source).proposed_in(draft.text, span)
    draft.put(_guarded(mark, quoted=bool(edits and op.sought)), span)
    draft.emit("mark.attached", markId=mark.id, quote=mark.quote)
    return _placed(draft, mark)


@planner.register
def _review(op: ops.Review, draft: Draft) -> None:
    draft.decide(op, [])
    text = draft.checked_comment(op.text or "")
    _, kind, link = draft.context.author
    if op.type == "review.request":
        draft.emit("review.requested", text=text, authorKind=kind, link=link)
    else:
        draft.emit("review.finished", text=text, authorKind=kind, link=link, verdict=op.verdict)


def _suggestion(draft: Draft, op: ops.OnMark) -> Mark:
    """The op's suggestion, if this link may change it."""
    if (mark := draft.mark(op.mark_id)).kind == "comment":
        raise InvalidRequest("This mark is a comment: reply to it or resolve it.", field="markId")
    return _changeable(draft, mark)


def _no_move(mark: Mark) -> Mark:
    if mark.move:
        raise InvalidRequest(
            "A move cannot be changed. Withdraw or reject it, and suggest another.", field="markId"
        )
    return mark


def _is_own(draft: Draft, mark: Mark) -> bool:
    return mark.author.link == draft.context.author.link


def _changeable(draft: Draft, mark: Mark) -> Mark:
    if not draft.context.may_edit and not _is_own(draft, mark):
        noun = "comment" if mark.kind == "comment" else "suggestion"
        raise Forbidden(
            f"Only an editor may change a {noun} that another link made.", requiredRole="editor"
        )
    return mark


def _require_seen(draft: Draft, mark: Mark, seen: int | None, refusal: str) -> None:
    """What this same batch made of the suggestion, its sender knows."""
    stored = draft.context.marks.get(mark.id)
    if stored and seen is not None and stored.modified_in > seen:
        raise StaleBase(refusal, markId=mark.id, content=stored.content[:500])


def _still_in_place(draft: Draft, mark: Mark, span: Span | None) -> Span:
    current = draft.text[span.start : span.end] if span else ""
    if span is None or mark.outdated(draft.text, span):
        drop = "Reject" if draft.context.may_edit else "Withdraw"
        raise SuggestionOutdated(
            "What this suggestion adds before or after its words is in the text already. "
            f"{drop} it, and suggest again if any of it is still missing."
            if span and current == mark.source and not mark.lost_place
            else "The text of this suggestion has changed since it was made. "
            f"{drop} it, and suggest again on the text as it is now.",
            markId=mark.id,
            current=current[:500],
        )
    return span


def _carry_out(draft: Draft, parts: Sequence[grouping.Part]) -> None:
    """Each part notes what it did to the text as all the others leave it."""
    text, edits = draft.text, [part.edit for part in parts]
    draft.change(narrowed(text, *edits), parts[0].mark.author, settles=parts[0].mark.id)
    for (mark, span, edit), at in zip(parts, grouping.starts_after(edits), strict=True):
        old, shift = text[edit.start : edit.end], at - edit.start
        without = draft.text[:at] + old + draft.text[at + len(edit.text) :]
        shifted = Span(span.start + shift, span.end + shift)
        applied, place = applied_by(without, Edit(at, at + len(old), edit.text), shifted)
        applied = applied._replace(offset=edit.start)
        mark = replace(mark, status="accepted", settled=draft.settlement(), applied=applied)
        draft.put(mark, place)
        draft.emit("suggestion.accepted", markId=mark.id, status="accepted")


def _announce(draft: Draft, mark: Mark) -> None:
    facts = {"quote": mark.quote, "content": mark.content}
    facts |= {"group": mark.group} if mark.group else {}
    draft.emit(f"suggestion.{mark.kind}.added", markId=mark.id, **facts)


def new_mark(
    draft: Draft, kind: MarkKind, span: Span | None, quote: str, text: str, content: str
) -> Mark:
    context = draft.context
    source = draft.text[span.start : span.end] if span else ""
    text = draft.checked_comment(text)
    mark = Mark(
        context.new_id(), kind, context.author, context.now, quote or source, source, text, content
    )
    return mark.proposed_in(draft.text, span) if span else mark
