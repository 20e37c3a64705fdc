"""Plans the ops on what is said in a thread, whether that is open or settled."""

from dataclasses import replace
from math import inf

from coedit_engine import ops
from coedit_engine.errors import Forbidden, InvalidRequest, NotFound, StaleBase, TooLarge
from coedit_engine.marks import Mark, Reply
from coedit_engine.planning.draft import Draft, Result, planner
from coedit_engine.planning.grouping import parts_of, went_with_its_group
from coedit_engine.planning.reopening import reopen_in_place


@planner.register
def _reply(op: ops.CommentReply, draft: Draft) -> Result:
    mark, context = draft.thread(op.mark_id), draft.context
    draft.decide(op, draft.spans_of(mark))
    if len(mark.replies) >= (most := context.limits.max_replies):
        raise TooLarge("The number of replies in this thread", "max_replies", most)
    reply = Reply(context.author, draft.checked_comment(op.text), context.now, context.new_id())
    reply = reply._replace(status=op.status or "")
    draft.put(replace(mark, replies=(*mark.replies, reply)))
    more = _set(changeId=mark.id if mark.kind == "change" else "", status=reply.status)
    draft.emit("comment.replied", markId=mark.id, replyId=reply.id, text=op.text, **more)
    return {"markId": mark.id, "replyId": reply.id}


@planner.register
def _resolve(op: ops.CommentResolve, draft: Draft) -> Result:
    if (mark := draft.mark(op.mark_id, or_settled=True)).kind != "comment":
        verbs = "accept, reject or withdraw it" if mark.is_open else "reopen it as one"
        raise InvalidRequest(f"This mark is a suggestion: {verbs}.", field="markId")
    draft.decide(op, draft.spans_of(mark))
    if mark.resolved != (resolved := op.type == "comment.resolve"):
        if resolved:
            draft.put(replace(mark, resolved=True, settled=draft.settlement(mark)))
        elif mark.settled and mark.settled.revision > (op.unless_resolved_after or inf):
            raise StaleBase(
                f"{mark.settled.author.by} resolved this comment after that revision. Read it, "
                "and reopen it with a later one if you still want to.",
                markId=mark.id,
            )
        else:
            reopen_in_place(draft, mark)
        draft.emit(f"{op.type}d", markId=mark.id)
    return {"markId": mark.id}


@planner.register
def _edit(op: ops.CommentEdit, draft: Draft) -> Result:
    mark, now = _holder(draft, op), draft.context.now
    reply = _reply_in(mark, op.reply_id)
    if (reply or mark).author.link != draft.context.author.link:
        raise Forbidden("Only the link that wrote these words may edit them. Reply instead.")
    # Or else a rule against writing them would be no bar to writing them anew.
    made_by = "comment.add" if mark.kind == "comment" else "suggestion.add"
    for each in (op, ops.Op(type="comment.reply" if reply else made_by)):
        draft.decide(each, draft.spans_of(mark))
    text = draft.checked_comment(op.text)
    if op.status and not reply:
        raise InvalidRequest("Only a reply has a `status`. Send its `replyId`.", field="status")
    was = reply.status if reply else ""
    if text != (reply or mark).text or was != (op.status or ""):
        if reply:
            # What takes the place of "working" is said for the first time.
            edited = reply._replace(at=now) if was == "working" else reply._replace(edited_at=now)
            edited = edited._replace(text=text, status=op.status or "")
            thread = (edited if each.id == reply.id else each for each in mark.thread)
            draft.put(replace(mark, replies=tuple(thread)))
        else:
            draft.put(replace(mark, text=text, edited_at=now))
        draft.emit(
            "comment.edited", **_named(mark, reply), text=text, **_set(status=op.status, was=was)
        )
    return _named(mark, reply)


@planner.register
def _delete(op: ops.CommentDelete, draft: Draft) -> Result:
    if not op.reply_id and went_with_its_group(draft, op, "deleted"):
        return {"markId": op.mark_id}
    mark, context = _holder(draft, op), draft.context
    reply = _reply_in(mark, op.reply_id)
    if not reply and mark.kind != "comment" and mark.is_open:
        raise InvalidRequest("This suggestion is open: withdraw or reject it.", field="markId")
    if not context.may_edit and (reply or mark).author.link != context.author.link:
        raise Forbidden("Only an editor may delete what another link wrote.", requiredRole="editor")
    parts = [mark] if reply or not mark.group else parts_of(draft, mark)
    for part in parts:
        draft.decide(op, draft.spans_of(part))
    for part in parts:
        if reply:
            left = replace(part, replies=tuple(each for each in part.thread if each.id != reply.id))
        else:
            # An empty row stays, by which other servers and returning editors learn that it went.
            left = Mark(part.id, part.kind, context.author, context.now, "", "", status="deleted")
        draft.put(left)
        draft.emit("comment.deleted", **_named(part, reply))
    return _named(mark, reply)


def _holder(draft: Draft, op: ops.CommentEdit | ops.CommentDelete) -> Mark:
    """A change has no words of its own to edit. A person may delete a settled one."""
    by_hand = isinstance(op, ops.CommentDelete) and draft.context.author.kind == "human"
    if op.reply_id or (by_hand and not draft.is_pending(op.mark_id)):
        return draft.thread(op.mark_id)
    return draft.mark(op.mark_id, or_settled=True)


def _reply_in(mark: Mark, reply_id: str | None) -> Reply | None:
    reply = next((each for each in mark.thread if each.id == reply_id), None)
    if reply_id and not reply:
        message = "This thread has no such reply. It may have been deleted."
        raise NotFound(message, markId=mark.id, replyId=reply_id)
    return reply


def _named(mark: Mark, reply: Reply | None) -> dict[str, str]:
    return {"markId": mark.id} | ({"replyId": reply.id} if reply else {})


def _set(**facts: str | None) -> dict[str, str]:
    return {name: value for name, value in facts.items() if value}
