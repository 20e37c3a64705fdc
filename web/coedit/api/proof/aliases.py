"""Routes that exist only for Proof's clients. Each does what one of ours does."""

from functools import partial
from typing import Annotated

from pydantic import Field

from coedit.api.access import SessionFor, collab_session
from coedit.api.ops import Based, read_ops
from coedit.api.proof import replies
from coedit.api.proof.ops import MARK_OPS, OneOp, body_of, handler_of
from coedit.api.state import read_state, rename
from coedit.http.bodies import Body, Name, Title
from coedit.http.endpoint import Call, Routes
from coedit.replies.proof import Disconnected, DocumentInfo, OpenContext, ProofApplied, Updated
from coedit_collab.actions.operations import Ops
from coedit_collab.actions.presence import end_presence
from coedit_collab.actions.sharing import check_blanket_rules
from coedit_collab.document.encoded import Encoded
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Turn
from coedit_engine.errors import InvalidRequest
from coedit_engine.ops import Text

routes = Routes()
_OPS: dict[str, OneOp] = MARK_OPS | {"/marks/unresolve": ("commenter", "comment.unresolve", None)}
_OF_DOCUMENT = (
    *("slug", "docId", "title", "markdown", "marks"),
    *("shareState", "active", "createdAt", "updatedAt", "viewers"),
)

for _path, (_role, _type, _kind) in _OPS.items():
    _handler, _body = handler_of(_type, _kind, {}), body_of(_type, _kind)
    routes.add("POST", _path, _role, _type, _body, reply=ProofApplied)(_handler)


class Departure(Body):
    agent_id: Name | None = Field(None, description="Or send `by`, or the header `X-Agent-Id`.")
    id: Name | None = Field(None, description="Another name for `agentId`.")
    details: Annotated[Text, Field(max_length=2000)] | None = None
    by: Name | None = None


@routes.add(
    "POST",
    "/presence/disconnect",
    "commenter",
    "presence.disconnect",
    Departure,
    reply=Disconnected,
)
async def disconnect(call: Call) -> Json:
    """Stops showing an agent to the people in the editor."""
    body = await call.body(Departure)
    identity = body.agent_id or body.id or call.claim
    ended = await call.write(partial(end_presence, identity=identity, details=body.details or ""))
    return {"slug": call.slug, "collabApplied": True, "disconnected": True} | ended


class EmptyMarkdown(InvalidRequest):
    code = "EMPTY_MARKDOWN"


class Update(Based):
    markdown: Text | None = None
    title: Title | None = None
    actor: Name | None = Field(None, description="Another name for `by`.")
    by: Name | None = None


@routes.add("PUT", "", "editor", "document.update", Update, reply=Updated)
async def update(call: Call) -> Json:
    """Sets the text as the op `document.set` does, or the title, or both at once."""
    body = await call.body(Update)
    call.claim = body.by or body.actor or call.claim
    if (await call.json()).get("marks") is not None:
        raise InvalidRequest(
            "`marks` cannot be set as a whole, as that would erase what others have added. "
            "Send each comment or suggestion to `ops`. Nothing was written.",
            field="marks",
        )
    if body.markdown is None and body.title is None:
        raise InvalidRequest("Send `markdown`, `title` or both.", field="markdown")
    if body.markdown is not None and not body.markdown.strip():
        raise EmptyMarkdown(
            "`markdown` is blank. To erase the text, use the op `document.set`.", field="markdown"
        )
    set_text = {"type": "document.set", "content": body.markdown}
    ops, basis = read_ops(call, [set_text]) if body.markdown else [], body.basis()

    async def step(turn: Turn) -> Json:
        turn.state.require_sound()
        check_blanket_rules(turn)
        if ops:
            await Ops(ops, basis)(turn)
        if body.title is not None:
            await rename(turn, body.title)
        return {"shareState": turn.state.head.share_state, "snapshotUrl": None}

    return await call.write(step)


@routes.add("GET", "/info", "viewer", reply=DocumentInfo)
async def info(call: Call) -> Json:
    """The title and the share state."""
    async with call.reading() as reading:
        return {"title": reading.state.head.title, "shareState": reading.state.head.share_state}


@routes.add("GET", "/open-context", "viewer", query=SessionFor, reply=OpenContext)
async def open_context(call: Call) -> Json:
    """The state, as `doc`, together with what `collab-session` gives."""
    state, session = replies.state(call, await read_state(call)), await collab_session(call)
    return session | {
        "doc": Encoded.object({name: state[name] for name in _OF_DOCUMENT}),
        "links": {"webUrl": f"{call.base_url}/d/{call.slug}", "snapshotUrl": None},
    }
