"""Proof's ways to create a document: three more paths, `content`, and `marks`."""

import asyncio
import re
from dataclasses import replace
from functools import wraps
from typing import Annotated, Literal

from pydantic import Field

from coedit.api import create as native
from coedit.api.create import Placed
from coedit.api.proof import replies
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.proof import ProofCreated
from coedit_collab.auth.credentials import new_id
from coedit_collab.records import Json, now_ms
from coedit_engine.errors import Refusal
from coedit_engine.limits import Limits
from coedit_engine.marks import Author, Reply
from coedit_engine.ops import Text, parse_ops
from coedit_engine.planning.context import Context, PutMark
from coedit_engine.planning.plan import plan
from coedit_engine.text.characters import whole_characters
from coedit_engine.text.spans import Span
from coedit_engine.text.utf16 import Utf16Index

routes = Routes()
_CONTEXT = 60


class ProofReply(Body):
    by: Name | None = None
    text: Annotated[Text, Field(max_length=65_536)]


class ProofMark(Body):
    """It is placed by its quote. Marks of the kind `authored`, and settled ones, are left out."""

    kind: Literal["comment", "insert", "delete", "replace", "authored"]
    by: Name | None = None
    quote: str | None = None
    start_rel: str | None = Field(None, description="Such as `char:19`. It tells repeats apart.")
    text: str | None = None
    content: str | None = None
    status: Literal["pending", "accepted", "rejected"] = "pending"
    resolved: bool = False
    replies: list[ProofReply] = Field(default_factory=list, max_length=100)
    thread: list[ProofReply] = Field([], max_length=100, description="Another name for `replies`.")


class Create(native.Create):
    content: str | None = Field(None, description="Another name for `markdown`.")
    marks: Annotated[dict[Name, ProofMark], Field(max_length=500)] | None = None

    def given(self) -> str | None:
        return self.content if self.markdown is None else self.markdown

    async def placed(self, text: str, author: Author, limits: Limits) -> Placed:
        if not self.marks:
            return []
        return await asyncio.to_thread(_place, text, self.marks, author, limits)


@wraps(native.create)
async def create(call: Call) -> Json:
    return replies.created(call, await native.create(call, Create))


for _path in ("/documents", "/api/documents", "/share/markdown", "/api/share/markdown"):
    routes.add("POST", _path, body=Create, query=native.CreateOptions, reply=ProofCreated)(create)


def _place(text: str, marks: dict[str, ProofMark], author: Author, limits: Limits) -> Placed:
    wanted = {i: m for i, m in marks.items() if m.kind != "authored" and m.status == "pending"}
    context = Context(text, "", author, may_edit=False, now=now_ms(), new_id=new_id, limits=limits)
    try:
        steps = plan(parse_ops([_as_op(mark, text) for mark in wanted.values()]), context).steps
    except Refusal as refusal:
        if "opIndex" in refusal.facts:
            refusal.facts["markId"] = list(wanted)[refusal.facts.pop("opIndex")]
        raise
    index = Utf16Index(text)
    placed: Placed = []
    puts = (step for step in steps if isinstance(step, PutMark))
    for (mark_id, given), step in zip(wanted.items(), puts, strict=True):
        thread = [
            Reply(author._replace(by=r.by or author.by), r.text, context.now)
            for r in given.replies or given.thread
        ]
        mark = replace(
            step.mark,
            id=mark_id or step.mark.id,
            author=author._replace(by=given.by or author.by),
            resolved=given.resolved and given.kind == "comment",
            replies=tuple(thread),
        )
        placed.append((mark, step.utf16_span and Span(*map(index.from_utf16, step.utf16_span))))
    return placed


def _as_op(mark: ProofMark, text: str) -> Json:
    op = {"text": mark.text, **_target(mark, text)}
    if mark.kind == "comment":
        return {"type": "comment.add", **op}
    return {"type": "suggestion.add", "kind": mark.kind, "content": mark.content, **op}


def _target(mark: ProofMark, text: str) -> Json:
    """An offset counts only if the quote is there, since Proof counts in the text as shown."""
    offset = re.fullmatch(r"char:([0-9]{1,9})", mark.start_rel or "")
    if not (offset and mark.quote and text.startswith(mark.quote, start := int(offset[1]))):
        return {"quote": mark.quote}
    end = start + len(mark.quote)
    around = whole_characters(text, start - _CONTEXT, end + _CONTEXT)
    before, after = text[around.start : start], text[end : around.end]
    return {"target": {"anchor": mark.quote, "contextBefore": before, "contextAfter": after}}
