"""Proof's bridge: one route for each of the common ops."""

from coedit.api.events import Presence, presence
from coedit.api.proof import replies
from coedit.api.proof.ops import MARK_OPS, OneOp, body_of, handler_of
from coedit.api.state import read_state
from coedit.http.endpoint import Call, RefusalShape, Routes
from coedit.http.replies import refusal_body
from coedit.replies.proof import BridgeAnnounced, BridgeApplied, BridgeMarks, BridgeState
from coedit_collab.document.views import list_marks
from coedit_collab.records import Json
from coedit_engine.errors import InvalidRequest, Refusal

routes = Routes()
_SERVED = {"execution": "server"}
_OPS: dict[str, OneOp] = MARK_OPS | {
    "/comments": ("commenter", "comment.add", None),
    "/comments/reply": ("commenter", "comment.reply", None),
    "/comments/resolve": ("commenter", "comment.resolve", None),
    "/suggestions": ("commenter", "suggestion.add", None),
}


def _refusal(refusal: Refusal) -> Json:
    body = refusal_body(refusal)
    return body | {"code": "VALIDATION_ERROR"} if refusal.code == InvalidRequest.code else body


_REFUSAL = RefusalShape(_refusal)


@routes.add("GET", "/bridge/state", "viewer", reply=BridgeState)
async def state(call: Call) -> Json:
    """The same as `GET state`."""
    return replies.state(call, await read_state(call)) | _SERVED


@routes.add("GET", "/bridge/marks", "viewer", reply=BridgeMarks)
async def marks(call: Call) -> Json:
    """The comments and pending suggestions, without the text."""
    view, listed = await (await call.view()).build(list_marks)
    return {"marks": listed, "revision": view.head.revision} | _SERVED


@routes.add(
    "POST",
    "/bridge/presence",
    "commenter",
    "presence",
    Presence,
    refusal=_REFUSAL,
    reply=BridgeAnnounced,
)
async def bridge_presence(call: Call) -> Json:
    """The same as `POST presence`."""
    return replies.presence(call, await presence(call)) | _SERVED


for _path, (_role, _type, _kind) in _OPS.items():
    _handler, _body = handler_of(_type, _kind, _SERVED), body_of(_type, _kind)
    routes.add(
        "POST", f"/bridge{_path}", _role, _type, _body, refusal=_REFUSAL, reply=BridgeApplied
    )(_handler)
