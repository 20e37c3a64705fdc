"""Plans the ops that make, change and settle marks, and those on reviews."""

from dataclasses import replace

from coedit_engine import ops
from coedit_engine.errors import Forbidden, InvalidRequest, StaleBase, SuggestionOutdated
from coedit_engine.following.applied import applied_by
from coedit_engine.following.matching import hold_of
from coedit_engine.marks import Mark, MarkKind
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.editing import narrowed, resolve_again, resolve_change
from coedit_engine.planning.targets import in_shape, locate, range_span, whole
from coedit_engine.text.spans import Edit, Span


@planner.register
def _add_comment(op: ops.CommentAdd, draft: Draft) -> Result:
    span = _commented(draft, op) if op.has_target else None
    draft.decide(op, [span] if span else [])
    mark = _new_mark(draft, "comment", span, op.sought.strip(), op.text, "")
    draft.put(mark, span)
    draft.emit("comment.added", markId=mark.id, quote=mark.quote, text=mark.text)
    return _placed(draft, mark)


def _commented(draft: Draft, op: ops.Targeted) -> Span:
    span = whole(draft, locate(draft, op, trim=True))
    if span.start == span.end:
        raise InvalidRequest("The range is empty. Select the text to comment on.", field="range")
    return span


@planner.register
def _add_suggestion(op: ops.SuggestionAdd, draft: Draft) -> Result:
    span, edit = resolve_change(draft, op)
    draft.decide(op, [span], [edit])
    # Keeping the markup whole can leave a deletion with something to put back.
    kind = "replace" if op.kind == "delete" and edit.text else op.kind
    mark = _new_mark(draft, kind, span, op.sought, op.text or "", edit.text)
    mark = _guarded(mark, quoted=bool(op.sought))
    if op.status == "accepted":
        _announce(draft, mark)
        _carry_out(draft, mark, span, edit)
        return _placed(draft, mark, acceptedImmediately=True)
    draft.put(mark, span)
    _announce(draft, mark)
    return _placed(draft, mark)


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
    mark = _new_mark(draft, kind, span, "", "", edit.text)
    draft.put(mark, span)
    _announce(draft, mark)
    return mark


@planner.register
def _drop(op: ops.SuggestionDrop, draft: Draft) -> Result:
    mark = _suggestion(draft, op)
    draft.decide(op, spans := draft.spans_of(mark))
    settled = draft.settlement()._replace(withdrawn=op.type == "suggestion.withdraw")
    if spans and not mark.source:
        settled = settled._replace(beside=draft.text[slice(*hold_of(draft.text, spans[0].start))])
    draft.put(replace(mark, status="rejected", settled=settled))
    draft.emit("suggestion.rejected", markId=mark.id, status="rejected")
    return {"markId": mark.id}


@planner.register
def _accept(op: ops.SuggestionAccept, draft: Draft) -> Result:
    mark = _suggestion(draft, op)
    _require_seen(draft, mark)
    span = _still_in_place(draft, mark, draft.span_of(mark))
    edit = _edit_of(mark, span)
    try:
        edit = in_shape(draft, edit) if mark.keeps_shape else edit
    except InvalidRequest:
        raise SuggestionOutdated(
            "The table has changed since this suggestion was made, and it would break it now. "
            "Reject it, and suggest again on the table as it is.",
            markId=mark.id,
            current=mark.source[:500],
        ) from None
    draft.decide(op, [span], [edit])
    _carry_out(draft, mark, span, edit)
    return {"markId": mark.id}


@planner.register
def _modify(op: ops.SuggestionModify, draft: Draft) -> Result:
    mark = _suggestion(draft, op)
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
        raise InvalidRequest(f"The range is empty, so there is nothing to {kind}.", field="range")
    if not op.range:
        span, content = resolve_again(draft, replace(mark, kind=kind, content=content), span)
    source = draft.text[span.start : span.end]
    quote = source if op.range else mark.quote
    mark = replace(mark, kind=kind, content=content, quote=quote, source=source)
    mark = replace(mark, modified_in=draft.context.revision).proposed_in(draft.text, span)
    mark = _guarded(mark, quoted=not op.range)
    draft.decide(op, sorted({span, was or span}), [_edit_of(mark, span)])
    draft.put(mark, span if op.range or span != was else None)
    draft.emit("suggestion.modified", markId=mark.id, quote=quote, content=content)
    return {"markId": mark.id}


@planner.register
def _attach(op: ops.MarkAttach, draft: Draft) -> Result:
    """It is placed as a new mark would be, and the rules against making one hold for it too."""
    mark = _changeable(draft, draft.mark(op.mark_id))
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
    draft.put(mark, span)
    draft.emit("mark.attached", markId=mark.id, quote=mark.quote)
    return _placed(draft, mark)


@planner.register
def _review(op: ops.Review, draft: Draft) -> None:
    draft.decide(op, [])
    text = draft.checked_comment(op.text or "")
    kind = draft.context.author.kind
    if op.type == "review.request":
        draft.emit("review.requested", text=text, authorKind=kind)
    else:
        draft.emit("review.finished", text=text, authorKind=kind, verdict=op.verdict)


def _suggestion(draft: Draft, op: ops.OnMark) -> Mark:
    """The op's suggestion, if this link may change it."""
    if (mark := draft.mark(op.mark_id)).kind == "comment":
        raise InvalidRequest("This mark is a comment: reply to it or resolve it.", field="markId")
    return _changeable(draft, mark)


def _changeable(draft: Draft, mark: Mark) -> Mark:
    if not draft.context.may_edit and mark.author.link != draft.context.author.link:
        noun = "comment" if mark.kind == "comment" else "suggestion"
        raise Forbidden(
            f"Only an editor may change a {noun} that another link made.", requiredRole="editor"
        )
    return mark


def _require_seen(draft: Draft, mark: Mark) -> None:
    """What this same batch made of the suggestion, its sender knows."""
    stored, seen = draft.context.marks.get(mark.id), draft.context.base_revision
    if stored and seen is not None and stored.modified_in > seen:
        raise StaleBase(
            "This suggestion was modified after the base revision. Read what it proposes now, "
            "and accept it with that revision if you still agree.",
            markId=mark.id,
            content=stored.content[:500],
        )


def _still_in_place(draft: Draft, mark: Mark, span: Span | None) -> Span:
    current = draft.text[span.start : span.end] if span else ""
    if span is None or mark.outdated(draft.text, span):
        raise SuggestionOutdated(
            "What this suggestion adds before or after its words is in the text already. "
            "Reject it, and suggest again if any of it is still missing."
            if span and current == mark.source and not mark.lost_place
            else "The text of this suggestion has changed since it was made. "
            "Reject it, and suggest again on the text as it is now.",
            markId=mark.id,
            current=current[:500],
        )
    return span


def _edit_of(mark: Mark, span: Span) -> Edit:
    return Edit(span.end if mark.kind == "insert" else span.start, span.end, mark.content)


def _carry_out(draft: Draft, mark: Mark, span: Span, edit: Edit) -> None:
    applied, place = applied_by(draft.text, edit, span)
    draft.change(narrowed(draft.text, edit), mark.author)
    draft.put(replace(mark, status="accepted", settled=draft.settlement(), applied=applied), place)
    draft.emit("suggestion.accepted", markId=mark.id, status="accepted")


def _announce(draft: Draft, mark: Mark) -> None:
    draft.emit(
        f"suggestion.{mark.kind}.added", markId=mark.id, quote=mark.quote, content=mark.content
    )


def _new_mark(
    draft: Draft, kind: MarkKind, span: Span | None, quote: str, text: str, content: str
) -> Mark:
    context = draft.context
    source = draft.text[span.start : span.end] if span else ""
    text = draft.checked_comment(text)
    mark = Mark(
        context.new_id(), kind, context.author, context.now, quote or source, source, text, content
    )
    return mark.proposed_in(draft.text, span) if span else mark
