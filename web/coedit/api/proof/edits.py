"""Proof's `/edit`, which finds text, and `/edit/v2`, which names blocks."""

from typing import Literal

from pydantic import Field

from coedit.api.ops import Write, prefers_minimal, read_ops
from coedit.api.proof import replies
from coedit.api.proof.translation import Operation, Operations, read_request
from coedit.api.snapshot import snapshot_view
from coedit.http.endpoint import Call, Routes
from coedit.replies.proof import BlocksEdited, TextEdited
from coedit_collab.actions.operations import Basis, Ops
from coedit_collab.document.committed import View
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Landed, Turn
from coedit_engine import ops
from coedit_engine.errors import AnchorNotFound, InvalidRequest, StaleBase

routes = Routes()


class InvalidOperations(InvalidRequest):
    code = "INVALID_OPERATIONS"


class FindTargetNotFound(InvalidRequest):
    code = "FIND_TARGET_NOT_FOUND"


class MissingBase(StaleBase):
    code = "MISSING_BASE"


class StaleRevision(StaleBase):
    code = "STALE_REVISION"


def _target(quote: str | None, target: ops.Target | None) -> Json:
    return target.model_dump(by_alias=True) if target else {"anchor": quote, "occurrence": "first"}


class SearchReplace(Operation):
    one_of = ("search", "target")

    op: Literal["replace"]
    search: ops.Quote | None = Field(None, description="Its first match is replaced.")
    target: ops.Target | None = None
    content: ops.Text

    def translated(self) -> Json:
        target = _target(self.search, self.target)
        return {"type": "edit.apply", "kind": "replace", "target": target, "content": self.content}


class InsertLines(Operation):
    one_of = ("after", "target")

    op: Literal["insert"]
    after: ops.Quote | None = None
    target: ops.Target | None = None
    content: ops.Quote

    def translated(self) -> Json:
        target = _target(self.after, self.target)
        return {"type": "text.insert", "layout": "lines", "target": target, "content": self.content}


class Append(Operation):
    op: Literal["append"]
    section: ops.Title
    content: ops.Body

    def translated(self) -> Json:
        return {"type": "section.append", "section": self.section, "content": self.content}


class TextEdit(Write):
    operations: Operations[SearchReplace | InsertLines | Append]


@routes.add("POST", "/edit", "editor", "edit", TextEdit, reply=TextEdited)
async def edit(call: Call) -> Json:
    """Replaces, inserts and appends. It needs a base, and is refused if the text changed since."""
    body = await read_request(call, TextEdit, InvalidOperations)
    batch, basis = read_ops(call, [each.translated() for each in body.operations]), body.basis(True)

    async def step(turn: Turn) -> Json:
        if basis == Basis(binding=True):
            head = turn.state.head
            raise MissingBase(
                "Send `baseRevision`, the revision that you read. `POST ops` needs none.",
                latestRevision=head.revision,
                latestUpdatedAt=iso_time(head.updated_at),
            )
        return await Ops(batch, basis, body.dry_run)(turn)

    reply = await call.write(step, dry_run=body.dry_run)
    return _confirmed(call) | {"presenceApplied": False} | reply


class NewBlock(Operation):
    markdown: ops.Text


class ReplaceBlock(Operation):
    op: Literal["replace_block"]
    ref: ops.Name
    block: NewBlock

    def translated(self) -> Json:
        return {"type": "block.replace", "ref": self.ref, "blocks": [self.block.markdown]}


class InsertBlocks(Operation):
    op: Literal["insert_after", "insert_before"]
    ref: ops.Name
    blocks: list[NewBlock] = Field(min_length=1, fail_fast=True)

    def translated(self) -> Json:
        blocks, position = [block.markdown for block in self.blocks], self.op.partition("_")[2]
        return {"type": "block.insert", "ref": self.ref, "position": position, "blocks": blocks}


class DeleteBlock(Operation):
    op: Literal["delete_block"]
    ref: ops.Name

    def translated(self) -> Json:
        return {"type": "block.replace", "ref": self.ref, "blocks": []}


class ReplaceRange(Operation):
    op: Literal["replace_range"]
    from_ref: ops.Name
    to_ref: ops.Name
    blocks: list[NewBlock] = Field(fail_fast=True)

    def translated(self) -> Json:
        ends = {"ref": self.from_ref, "toRef": self.to_ref}
        return {"type": "block.replace", **ends, "blocks": [each.markdown for each in self.blocks]}


class ReplaceInBlock(Operation):
    op: Literal["find_replace_in_block"]
    ref: ops.Name
    find: ops.Quote
    replace: ops.Text
    occurrence: ops.Occurrence | Literal["all"] = "first"

    def translated(self) -> Json:
        place = {"ref": self.ref, "find": self.find, "occurrence": self.occurrence}
        return {"type": "text.replace", **place, "content": self.replace}


_BlockOperation = ReplaceBlock | InsertBlocks | DeleteBlock | ReplaceRange | ReplaceInBlock


class BlockEdit(Write):
    operations: Operations[_BlockOperation]


@routes.add("POST", "/edit/v2", "editor", "edit.v2", BlockEdit, reply=BlocksEdited)
async def edit_blocks(call: Call) -> Json:
    """Edits by the refs of a snapshot, and answers with the next snapshot."""
    body = await read_request(call, BlockEdit, InvalidOperations)
    batch, basis = read_ops(call, [each.translated() for each in body.operations]), body.basis()

    async def step(turn: Turn) -> Json:
        try:
            return await Ops(batch, basis, body.dry_run)(turn)
        except StaleBase as stale:
            raise StaleRevision(stale.message, **stale.facts) from None
        except AnchorNotFound as miss:
            raise FindTargetNotFound(miss.message, **miss.facts) from None

    async def present(landed: Landed) -> Json:
        return {"snapshot": await _snapshot(call, landed.view)}

    minimal = prefers_minimal(call)
    try:
        return _confirmed(call) | await call.write(step, None if minimal else present, body.dry_run)
    except StaleRevision as stale:
        if not minimal:
            stale.facts["snapshot"] = await _snapshot(call, await call.view(with_layout=True))
        raise


async def _snapshot(call: Call, view: View) -> Json:
    return replies.snapshot(call, await snapshot_view(view))


def _confirmed(call: Call) -> Json:
    """A write is answered only once the people who are connected have been sent it."""
    return {"slug": call.slug, "collabApplied": True, "collab": {"status": "confirmed"}}
