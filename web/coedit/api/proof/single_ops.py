"""Proof's routes for one op each, whose body is the op's fields."""

from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from coedit.api.ops import Write, answer_ops
from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Handler
from coedit_collab.records import Json, Role
from coedit_engine.ops import OP_TYPES, Quote, Target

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


class _Selected(Body):
    selector: Selector | None = Field(None, description="Another place for `quote` or `target`.")


class _Described(Write):
    model_config = ConfigDict(defer_build=True)


def handler_of(op_type: str, kind: str | None, added: Json) -> Handler:
    """`added` goes into each reply."""
    fixed = {"type": op_type} | ({"kind": kind} if kind else {})

    async def handler(call: Call) -> Json:
        return await answer_ops(call, await call.json() | fixed) | added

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
