"""Proof's bridge: one route for each of the common ops."""

from typing import Any

from pydantic import BaseModel, ConfigDict, create_model

from coedit.agents.events import Presence, show_presence
from coedit.bodies import Body
from coedit.calls import Call, Routes
from coedit.replies import refusal_body
from coedit.routes.ops import Write, answer_ops
from coedit.routes.state import state_view
from coedit_collab.records import Json, Role
from coedit_collab.views import marks_view
from coedit_engine.errors import InvalidRequest, Refusal
from coedit_engine.ops import OP_TYPES, Quote

routes = Routes()
_SERVED = {"execution": "server"}
_OPS: tuple[tuple[str, str, Role], ...] = (
    ("comments", "comment.add", "commenter"),
    ("comments/reply", "comment.reply", "commenter"),
    ("comments/resolve", "comment.resolve", "commenter"),
    ("suggestions", "suggestion.add", "commenter"),
    ("marks/accept", "suggestion.accept", "editor"),
    ("marks/reject", "suggestion.reject", "editor"),
    ("rewrite", "rewrite.apply", "editor"),
)


def _refusal(refusal: Refusal) -> Json:
    body = refusal_body(refusal)
    return body | {"code": "VALIDATION_ERROR"} if refusal.code == InvalidRequest.code else body


@routes.add("GET", "/bridge/state", "viewer")
async def state(call: Call) -> Json:
    """The same as `GET state`."""
    return await state_view(call) | _SERVED


@routes.add("GET", "/bridge/marks", "viewer")
async def marks(call: Call) -> Json:
    """The comments and pending suggestions, without the text."""
    async with call.reading() as reading:
        view = await marks_view(reading.state)
        return {"marks": view, "revision": reading.state.head.revision} | _SERVED


@routes.add("POST", "/bridge/presence", "commenter", "presence", Presence, refusal=_refusal)
async def bridge_presence(call: Call) -> Json:
    """The same as `POST presence`."""
    return await show_presence(call) | _SERVED


class Selector(Body):
    quote: Quote


class _Selected(Body):
    selector: Selector | None = None


class _Described(Write):
    model_config = ConfigDict(defer_build=True)


def _body_of(op_type: str) -> type[BaseModel]:
    """It only describes the route. The op's own model checks the request."""
    op = OP_TYPES[op_type]
    own = op.model_fields | (_Selected.model_fields if "quote" in op.model_fields else {})
    fields: dict[str, Any] = {name: (f.annotation, f) for name, f in own.items() if name != "type"}
    return create_model(f"Bridge{op.__name__}", __base__=_Described, **fields)


def _add_route(path: str, op_type: str, role: Role) -> None:
    async def handler(call: Call) -> Json:
        body = {name: value for name, value in (await call.json()).items() if name != "selector"}
        if selector := (await call.body(_Selected)).selector:
            body["quote"] = body.get("quote") or selector.quote
        return await answer_ops(call, body | {"type": op_type}) | _SERVED

    handler.__doc__ = f"The same as `POST ops` with the type `{op_type}`."
    routes.add("POST", f"/bridge/{path}", role, op_type, _body_of(op_type), refusal=_refusal)(
        handler
    )


for _route in _OPS:
    _add_route(*_route)
