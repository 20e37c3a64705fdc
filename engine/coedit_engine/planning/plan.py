"""Plans a batch of ops. Each in turn is checked for its role, resolved, decided and recorded."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from coedit_engine.errors import Forbidden, InvalidRef, Refusal, TooLarge
from coedit_engine.marks import Mark
from coedit_engine.ops import (
    BlockInsert,
    BlockReplace,
    CommentAdd,
    DirectEdit,
    DocumentSet,
    MarkOp,
    Op,
    Review,
    RewriteApply,
    SuggestionAdd,
    needs_editor,
    position_bytes,
)
from coedit_engine.planning.context import Needs, Plan, Scene
from coedit_engine.planning.draft import Draft
from coedit_engine.planning.editing import narrowed, resolve_edit
from coedit_engine.planning.marking import add_comment, add_suggestion, change_mark, suggest
from coedit_engine.planning.refs import StableRef, parse_ref
from coedit_engine.planning.rewriting import as_suggestions, resolve_rewrite
from coedit_engine.text.spans import Span


def needs(ops: Sequence[Op]) -> Needs:
    wanted = Needs()
    for op in ops:
        fields = vars(op)
        if mark_id := fields.get("mark_id"):
            wanted.marks.add(mark_id)
        if given := fields.get("range"):
            wanted.positions |= {position_bytes(given.start), position_bytes(given.end)}
        for ref in filter(None, (fields.get("ref"), fields.get("to_ref"))):
            with suppress(InvalidRef):  # it is refused in its turn
                if isinstance(parsed := parse_ref(ref), StableRef):
                    wanted.characters.add(parsed.character)
        wanted.base_text |= op.type in ("rewrite.apply", "document.set")
        wanted.base_revision |= op.type == "suggestion.accept"
    return wanted


def plan(ops: Sequence[Op], scene: Scene) -> Plan:
    """Raises the first refusal, with `opIndex` and, once the op has resolved, `target`."""
    if len(ops) > scene.limits.max_batch_ops:
        raise TooLarge("The number of ops", "max_batch_ops", scene.limits.max_batch_ops)
    draft = Draft(scene)
    for index, op in enumerate(ops):
        draft.target = None
        try:
            if not scene.may_edit and needs_editor(op):
                raise Forbidden(
                    f"This `{op.type}` needs the editor role. This link can comment and suggest.",
                    requiredRole="editor",
                )
            draft.plan.results.append(_plan_op(draft, op))
        except Refusal as refusal:
            refusal.facts["opIndex"] = index
            if draft.target is not None:
                refusal.facts["target"] = draft.target
            raise
        draft.plan.targets.append(draft.target or "")
    if edits := [op for op in ops if isinstance(op, DirectEdit)]:
        by_block = all(isinstance(op, BlockInsert | BlockReplace) for op in edits)
        operations = [{"type": op.type} for op in edits]
        draft.emit("agent.edit.v2" if by_block else "agent.edit", operations=operations)
    return draft.plan


def _plan_op(draft: Draft, op: Op) -> dict[str, Any]:
    if isinstance(op, SuggestionAdd):
        result = _placed(draft, add_suggestion(draft, op))
        return {**result, "acceptedImmediately": True} if op.status == "accepted" else result
    if isinstance(op, CommentAdd):
        return _placed(draft, add_comment(draft, op))
    if isinstance(op, MarkOp):
        return {"markId": change_mark(draft, op).id}
    if isinstance(op, RewriteApply | DocumentSet):
        return _rewrite(draft, op)
    if isinstance(op, Review):
        _review(draft, op)
    else:
        edits = resolve_edit(draft, op)
        draft.decide(op, [Span(edit.start, edit.end) for edit in edits], edits)
        draft.change(narrowed(draft.text, edits), draft.scene.author)
    return {}


def _placed(draft: Draft, mark: Mark) -> dict[str, Any]:
    """The line lets its author check where a new mark fell without reading the text again."""
    span = draft.span_of(mark)
    line = {"line": draft.text.count("\n", 0, span.start) + 1} if span else {}
    return {"markId": mark.id, **line}


def _rewrite(draft: Draft, op: RewriteApply | DocumentSet) -> dict[str, Any]:
    edits = resolve_rewrite(draft, op)
    draft.decide(op, [Span(edit.start, edit.end) for edit in edits], edits)
    if isinstance(op, RewriteApply) and op.as_suggestions:
        return {"markIds": [suggest(draft, *each).id for each in as_suggestions(draft.text, edits)]}
    draft.change(edits, draft.scene.author)
    if op.type == "version.restore":
        draft.emit("document.restored")
    else:
        draft.emit("document.rewritten", mode="changes" if op.content is None else "content")
    return {}


def _review(draft: Draft, op: Review) -> None:
    draft.decide(op, [])
    text = draft.checked_comment(op.text or "")
    draft.emit("review.requested" if op.type == "review.request" else "review.finished", text=text)
