"""`POST ops`: one op or a batch. Other writing routes translate to these ops."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field

from coedit.http.bodies import Body, Name, validate
from coedit.http.endpoint import Call, Routes, agent_name, refuse_stray_dry_run
from coedit.replies.ops import Applied
from coedit_collab.actions.operations import Basis, Ops, SentBatch
from coedit_collab.document.views import current_marks, list_current, list_some
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Landed
from coedit_engine.errors import InvalidRequest, Refusal, TooLarge
from coedit_engine.ops import OnMark, Op, Review, StreamOp, field_name, parse_op, parse_ops

routes = Routes()


class Based(Body):
    """The base is what the caller last read. Ops on unique quotes and stable refs need none."""

    base_revision: Annotated[int, Field(ge=0, lt=2**62)] | None = None
    base_token: Annotated[str, Field(pattern=r"^r[0-9]{1,18}$")] | None = None
    base_updated_at: Annotated[str, Field(max_length=40)] | None = None

    def basis(self, binding: bool = False) -> Basis:
        revision = int(self.base_token[1:]) if self.base_token else self.base_revision
        if revision is not None or self.base_updated_at is None:
            return Basis(revision, binding=binding)
        try:
            time = datetime.fromisoformat(self.base_updated_at)
            seconds = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
        except (ValueError, OverflowError):
            field = "baseUpdatedAt"
            raise InvalidRequest(f"`{field}` is not an ISO 8601 time.", field=field) from None
        return Basis(updated_at=round(seconds * 1000), binding=binding)


class Write(Based):
    by: Name | None = Field(None, description="The name to show, such as `ai:reviewer`.")
    agent_id: Name | None = Field(None, description="The same as the header `X-Agent-Id`.")
    dry_run: bool = Field(False, description="Returns the diff and stores nothing.")


class Envelope(Write):
    """The fields of a request that are not its op's own."""

    operations: Annotated[list[Any], Field(min_length=1)] | None = None


_ENVELOPE_FIELDS = frozenset(field.alias for field in Envelope.model_fields.values())


@routes.add("POST", "/ops", "commenter", "ops", Envelope, reply=Applied)
async def post_ops(call: Call) -> Json:
    """Applies one op, or a batch of `operations` that lands whole or not at all."""
    return await answer_ops(call, await call.json())


async def answer_ops(call: Call, body: Json, translate: Callable[[Json], Json] = dict) -> Json:
    """The reply of `POST ops` to that body. Each op is translated before it is checked."""
    envelope = validate(Envelope, body)
    call.claim = envelope.by or call.claim or agent_name(envelope.agent_id or "")
    own = {name: value for name, value in body.items() if name not in _ENVELOPE_FIELDS}
    sent: list[Op | Refusal] = []
    if envelope.operations is None:
        ops = read_ops(call, [translate(own)])
    elif own:
        field = field_name(next(iter(own)))
        raise InvalidRequest(f"`{field}` is not a field of a batch. Put it in an op.", field=field)
    else:
        sent = _read_batch(call, envelope.operations, envelope, translate)
        ops = _named(call, [op for op in sent if isinstance(op, Op)])
    only_streams = bool(ops) and all(isinstance(op, StreamOp) for op in ops)
    minimal = prefers_minimal(call) or envelope.dry_run or only_streams
    with_text, basis = any(op.needs_editor for op in ops), envelope.basis()
    named = {op.mark_id for op in ops if isinstance(op, OnMark)}

    async def present(landed: Landed) -> Json:
        view, marks = await landed.view.build(list_current)
        # The shared listing leaves out old resolved comments, which this request may be about.
        if named and any(mark.resolved and mark.id in named for mark in view.marks):
            marks = await list_some(view, current_marks(view, named))
        return {"marks": marks} | ({"markdown": await landed.text()} if with_text else {})

    # A deletion can be reviewed.
    call.in_trash = bool(ops) and all(isinstance(op, Review) for op in ops)
    dry_run = envelope.dry_run
    action = SentBatch(ops, basis, dry_run, sent=sent) if sent else Ops(ops, basis, dry_run)
    reply = await call.write(action, None if minimal else present, dry_run)
    return reply | reply["results"][0] if envelope.operations is None else reply


def prefers_minimal(call: Call) -> bool:
    return "return=minimal" in call.request.headers.get("prefer", "")


def read_ops(call: Call, items: Sequence[object]) -> list[Op]:
    """Parses them, and names the call's action on the audit trail after them."""
    _check_number(call, items)
    return _named(call, parse_ops(items))


def _check_number(call: Call, items: Sequence[object]) -> None:
    if len(items) > (limit := call.hub.config.limits.max_batch_ops):
        raise TooLarge("The number of ops", "max_batch_ops", limit)


def _named(call: Call, ops: list[Op]) -> list[Op]:
    call.action = ",".join(dict.fromkeys(op.type for op in ops)) or call.action
    return ops


def _read_batch(
    call: Call, items: Sequence[object], envelope: Envelope, translate: Callable[[Json], Json]
) -> list[Op | Refusal]:
    """An op may repeat the batch's fields, and may give the `by` that the batch leaves out."""
    shared = envelope.model_dump(by_alias=True, exclude={"operations"}, exclude_none=True)
    _check_number(call, items)
    ops: list[Op | Refusal] = []
    for index, item in enumerate(items):
        fields = item if isinstance(item, dict) else {}
        own = {k: v for k, v in fields.items() if k not in shared or shared[k] != v}
        try:
            if not envelope.dry_run:
                refuse_stray_dry_run(own)
            if "agentId" in own:
                agent = validate(Write, {"agentId": own.pop("agentId")}).agent_id
                call.claim = call.claim or agent_name(agent or "")
            if "by" in own and (by := validate(Write, {"by": own.pop("by")}).by):
                if shared.setdefault("by", by) != by:
                    raise InvalidRequest("A batch has one `by`, and this op's differs.", field="by")
                call.claim = by
            ops.append(parse_op(translate(own) if item is fields else item, index))
        except InvalidRequest as refusal:
            refusal.facts["opIndex"] = index
            ops.append(refusal)
    return ops
