"""Proof's v3: one route to read and one to edit, with errors in a shape of their own."""

from typing import Literal, Self

from pydantic import Field, model_validator

from coedit.api.ops import Write, prefers_minimal, read_ops
from coedit.api.proof.translation import Operation, Operations, read_request
from coedit.api.state import readiness
from coedit.http.endpoint import Call, RefusalShape, Routes
from coedit.http.replies import status_of
from coedit.replies.proof import V3Document, V3Edited
from coedit.replies.refusals import V3Refusal
from coedit_collab.actions.operations import Ops
from coedit_collab.document.committed import View
from coedit_collab.document.encoded import Encoded, encode
from coedit_collab.document.views import mark_view
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Landed, Turn
from coedit_engine import ops
from coedit_engine.errors import InvalidRequest, Refusal, StaleBase

routes = Routes()
_BY_CODE = {
    "ANCHOR_NOT_FOUND": "TARGET_NOT_FOUND",
    "ANCHOR_AMBIGUOUS": "TARGET_AMBIGUOUS",
    "PROJECTION_STALE": "INTERNAL",
}
_BY_STATUS = {
    400: "INVALID_REQUEST",
    401: "AUTH",
    403: "AUTH",
    404: "NOT_FOUND",
    409: "CONFLICT",
    410: "NOT_FOUND",
    413: "TOO_LARGE",
}


def _refusal(refusal: Refusal) -> Json:
    """v3 has fewer codes than we have causes, so ours goes along as `detail`."""
    code = _BY_CODE.get(refusal.code) or _BY_STATUS.get(status_of(refusal), "INTERNAL")
    error = {
        "code": "BUSY" if refusal.retryable else code,
        "detail": refusal.code,
        "message": refusal.message.replace("`target: {anchor, occurrence}`", "`occurrence`"),
        "retryable": refusal.retryable,
    }
    return {"ok": False, "error": Encoded.object(error | refusal.facts)}


_REFUSAL = RefusalShape(_refusal, V3Refusal)


class _Finding(Operation):
    occurrence: ops.Occurrence | None = None
    before: ops.Text | None = Field(None, description="Text that comes before the match.")
    after: ops.Text | None = Field(None, description="Text that comes after the match.")

    def target(self, anchor: str) -> Json:
        context = {"contextBefore": self.before, "contextAfter": self.after}
        return {"anchor": anchor, "occurrence": self.occurrence, **context}


class V3Replace(_Finding):
    op: Literal["replace"]
    find: ops.Quote
    content: ops.Text = Field(alias="with")

    def translated(self) -> list[Json]:
        change = {"kind": "replace", "content": self.content}
        return [{"type": "edit.apply", "target": self.target(self.find), **change}]


class V3Delete(_Finding):
    op: Literal["delete"]
    find: ops.Quote

    def translated(self) -> list[Json]:
        return [{"type": "edit.apply", "target": self.target(self.find), "kind": "delete"}]


class V3Insert(Operation):
    one_of = ("after", "before")

    op: Literal["insert"]
    markdown: ops.Quote
    after: ops.Quote | None = Field(
        None, description="A quote, `heading:Title`, `section:Title`, `start` or `end`."
    )
    before: ops.Quote | None = None
    occurrence: ops.Occurrence | None = None

    def translated(self) -> list[Json]:
        place = self.after or self.before or ""
        op: Json = {"type": "text.insert", "content": self.markdown}
        if place in ("start", "end"):
            return [op | {"position": "before" if place == "start" else "after"}]
        op["position"] = "after" if self.after else "before"
        kind, _, title = place.partition(":")
        if kind in ("heading", "section") and title:
            return [op | {kind: title.strip()}]
        return [op | {"target": {"anchor": place, "occurrence": self.occurrence}}]


class V3SetDocument(Operation):
    op: Literal["set_document"]
    markdown: ops.Text

    def translated(self) -> list[Json]:
        return [{"type": "document.set", "content": self.markdown}]


class V3Comment(_Finding):
    op: Literal["comment"]
    on: ops.Quote | None = None
    body: ops.Body

    def translated(self) -> list[Json]:
        return [
            {"type": "comment.add", "text": self.body, "target": self.on and self.target(self.on)}
        ]


class V3Reply(Operation):
    op: Literal["reply"]
    comment: ops.Name
    body: ops.Body
    resolve: bool = False

    def translated(self) -> list[Json]:
        reply = {"type": "comment.reply", "markId": self.comment, "text": self.body}
        resolve = {"type": "comment.resolve", "markId": self.comment}
        return [reply, resolve] if self.resolve else [reply]


class V3Resolve(Operation):
    op: Literal["resolve", "unresolve"]
    comment: ops.Name

    def translated(self) -> list[Json]:
        return [{"type": f"comment.{self.op}", "markId": self.comment}]


class V3Suggest(_Finding):
    op: Literal["suggest"]
    kind: ops.ChangeKind
    find: ops.Quote
    content: ops.Text | None = Field(None, alias="with")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind != "delete" and self.content is None:
            raise ValueError("needs `with`")
        return self

    def translated(self) -> list[Json]:
        change = {"kind": self.kind, "content": self.content}
        return [{"type": "suggestion.add", "target": self.target(self.find), **change}]


class V3Settle(Operation):
    op: Literal["accept", "reject"]
    suggestion: ops.Name

    def translated(self) -> list[Json]:
        return [{"type": f"suggestion.{self.op}", "markId": self.suggestion}]


class V3Modify(Operation):
    op: Literal["modify_suggestion"]
    suggestion: ops.Name
    content: ops.Text = Field(alias="with")

    def translated(self) -> list[Json]:
        return [{"type": "suggestion.modify", "markId": self.suggestion, "content": self.content}]


_Placed = V3Replace | V3Delete | V3Insert
_Content = _Placed | V3SetDocument
_Review = V3Comment | V3Reply | V3Resolve | V3Suggest | V3Settle | V3Modify


class V3Edit(Write):
    operations: Operations[_Content | _Review]


@routes.add("GET", "/v3/document", "viewer", refusal=_REFUSAL, reply=V3Document)
async def read_document(call: Call) -> Json:
    """The text, with its comments and suggestions as lists."""
    async with call.reading() as reading:
        view, ready = await reading.state.view(), readiness(reading)
    return {"ok": True} | (await view.build(_document))[1] | ready


@routes.add("POST", "/v3/edit", "commenter", "edit.v3", V3Edit, refusal=_REFUSAL, reply=V3Edited)
async def edit_document(call: Call) -> Json:
    """Applies the content ops and then the review ops. They land whole or not at all."""
    body = await read_request(call, V3Edit, InvalidRequest)
    ordered = sorted(enumerate(body.operations), key=lambda each: isinstance(each[1], _Review))
    items = [(number, op) for number, operation in ordered for op in operation.translated()]
    # A base guards edits in place. `set_document` merges from it instead.
    basis = body.basis(binding=any(isinstance(each, _Placed) for each in body.operations))

    def renumber(refusal: Refusal) -> None:
        if "opIndex" in refusal.facts:
            refusal.facts["opIndex"] = items[refusal.facts["opIndex"]][0]

    try:
        batch = read_ops(call, [op for _, op in items])
    except Refusal as refusal:
        renumber(refusal)
        raise

    async def step(turn: Turn) -> Json:
        try:
            result = await Ops(batch, basis, body.dry_run)(turn)
        except Refusal as refusal:
            renumber(refusal)
            raise
        results = dict(zip((number for number, _ in items), result["results"], strict=True))
        return result | {"results": [results[number] for number in sorted(results)]}

    async def present(landed: Landed) -> Json:
        return (await landed.view.build(_document))[1] | {"markdown": await landed.text()}

    minimal = prefers_minimal(call)
    try:
        return {"ok": True} | await call.write(step, None if minimal else present, body.dry_run)
    except StaleBase as stale:
        current = {} if minimal else (await (await call.view()).build(_document))[1]
        stale.facts["current"] = Encoded.object(current)
        raise


async def _document(view: View) -> Json:
    comments, suggestions = [], []
    async for mark, span in view.placed():
        shown = mark_view(mark, span, view.lines)
        del shown["anchor"]
        if mark.kind == "comment":
            quote = "" if shown["orphaned"] else mark.quote
            comments.append(encode(shown | {"quote": quote, "body": mark.text}))
        else:
            suggestions.append(encode(shown))
    return {
        "revision": view.head.revision,
        "title": view.head.title,
        "markdown": view.text,
        "comments": Encoded.array(comments),
        "suggestions": Encoded.array(suggestions),
    }
