"""Proof's ways to send an op: other spellings on `POST ops`, and routes for one op each."""

from functools import cache, wraps
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from coedit.api.ops import Envelope, Write, answer_ops, post_ops
from coedit.http.bodies import Body, validate
from coedit.http.endpoint import Call, Handler, Routes
from coedit.replies.proof import ProofApplied
from coedit_collab.records import Json, Role
from coedit_engine.errors import InvalidRequest
from coedit_engine.ops import OP_TYPES, Quote, Target

routes = Routes()
# By path: the least role, the op's type, and the kind of a suggestion if the path names it
OneOp = tuple[Role, str, str | None]
MARK_OPS: dict[str, OneOp] = {
    "/marks/comment": ("commenter", "comment.add", None),
    "/marks/reply": ("commenter", "comment.reply", None),
    "/marks/resolve": ("commenter", "comment.resolve", None),
    "/marks/suggest-replace": ("commenter", "suggestion.add", "replace"),
    "/marks/suggest-insert": ("commenter", "suggestion.add", "insert"),
    "/marks/suggest-delete": ("commenter", "suggestion.add", "delete"),
    "/marks/accept": ("editor", "suggestion.accept", None),
    "/marks/reject": ("editor", "suggestion.reject", None),
    "/rewrite": ("editor", "rewrite.apply", None),
}


class Selector(Body):
    quote: Quote | None = None
    target: Target | None = None


class _GivenSelector(Body):
    """Its `target` is checked with the op."""

    model_config = ConfigDict(extra="forbid")

    quote: Quote | None = None
    target: dict[str, Any] | None = None


class _Given(Body):
    selector: _GivenSelector | None = None


class _Selected(Body):
    selector: Selector | None = Field(None, description="Another place for `quote` or `target`.")


class _Described(Write):
    model_config = ConfigDict(defer_build=True)


@routes.add("POST", "/ops", "commenter", "ops", Envelope, reply=ProofApplied)
@wraps(post_ops)
async def _post_ops(call: Call) -> Json:
    return await _answer(call, await call.json())


async def _answer(call: Call, body: Json) -> Json:
    body = _flattened(body)
    if isinstance(items := body.get("operations"), list):
        body["operations"] = [_flattened(op) if isinstance(op, dict) else op for op in items]
    reply = await answer_ops(call, body, _aimed) | {"shareState": "ACTIVE"}  # it lands in no other
    if "markdown" in reply:
        reply["content"] = reply["markdown"]
    if (call.action or "").startswith("rewrite.apply"):
        room = call.hub.rooms.get(call.slug)
        reply["connectedClients"] = len(room.audience.connections) if room else 0
    return reply


def _flattened(op: Json) -> Json:
    """Proof also takes `{op, payload}` for `{type, ...}`."""
    flat = dict(op)
    if isinstance(flat.get("payload"), dict):
        flat = flat.pop("payload") | flat
    if "op" in flat and "type" not in flat:
        flat["type"] = flat.pop("op")
    return flat


def _aimed(op: Json) -> Json:
    """Proof's clients may aim by a `selector`, and add a `range` that counts in their editor."""
    if not op.keys() & {"selector", "range"}:
        return op
    own = {name: value for name, value in op.items() if name != "selector"}
    if selector := validate(_Given, op).selector:
        if not (selector.quote or selector.target):
            raise InvalidRequest("`selector` needs a `quote` or a `target`.", field="selector")
        own |= {name: value for name, value in selector if value and not own.get(name)}
    if isinstance(own.get("range"), dict) and own["range"].keys() == {"from", "to"}:
        if not (own.get("quote") or own.get("target")):
            raise InvalidRequest(
                "A `range` of `from` and `to` counts in Proof's editor, and means nothing here. "
                "Send the `quote` that it covers.",
                field="range",
            )
        del own["range"]
    return own


def handler_of(op_type: str, kind: str | None, added: Json) -> Handler:
    """`added` goes into each reply."""
    fixed = {"type": op_type} | ({"kind": kind} if kind else {})

    async def handler(call: Call) -> Json:
        return await _answer(call, await call.json() | fixed) | added

    named = " and ".join(f"the {name} `{value}`" for name, value in fixed.items())
    handler.__doc__ = f"The same as `POST ops` with {named}."
    return handler


@cache
def body_of(op_type: str, kind: str | None) -> type[BaseModel]:
    """It only describes the route. The op's own model checks the request."""
    op = OP_TYPES[op_type]
    own = op.model_fields | (_Selected.model_fields if "quote" in op.model_fields else {})
    fixed = ("type", "kind") if kind else ("type",)
    fields: dict[str, Any] = {
        name: (field.annotation, field) for name, field in own.items() if name not in fixed
    }
    name = f"Bridge{op.__name__}{(kind or '').title()}"
    return create_model(name, __base__=_Described, **fields)
