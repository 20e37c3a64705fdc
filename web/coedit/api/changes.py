"""Tracked changes: turning them on, and listing them. Ops keep and revert them."""

from functools import partial

from pydantic import Field

from coedit.api.record import Paging
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.marks import Changes, TrackingSet
from coedit_collab.actions.tracking import set_tracking
from coedit_collab.document.views import list_changes, settled_change_view
from coedit_collab.records import Json
from coedit_collab.store.record import read_settled
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import adopt_text, text_fault

routes = Routes()


class Tracking(Body):
    enabled: bool
    base: str | None = Field(
        None, description="An earlier text. Its difference from the document becomes the changes."
    )


@routes.add("PUT", "/tracking", "editor", "document.tracking", Tracking, reply=TrackingSet)
async def put_tracking(call: Call) -> Json:
    """Sets whether agents' direct edits and saves of the file make changes. For a person only."""
    body = await call.body(Tracking)
    base = body.base
    if base is not None:
        if fault := text_fault(base) if body.enabled else "goes only with `enabled: true`":
            raise InvalidRequest(f"`base` {fault}.", field="base")
        base = adopt_text(base)[0]
    return await call.write(partial(set_tracking, enabled=body.enabled, base=base))


class Listing(Paging):
    change_id: Name | None = Field(None, description="For `settled`: gives only this one.")


@routes.add("GET", "/changes", "viewer", query=Listing, reply=Changes)
async def read_changes(call: Call) -> Json:
    """The open tracked changes in the order of the text, or a page of the settled ones."""
    if (query := call.query(Listing)).status == "settled":
        return await _read_settled(call, query)
    async with call.reading() as reading:
        view = await reading.state.view()
    view, changes = await view.build(list_changes)
    return {"tracking": view.tracking, "revision": view.head.revision, "changes": changes}


async def _read_settled(call: Call, query: Listing) -> Json:
    # A base must be no later than what it was read with, and a view no earlier.
    revision = (await call.view()).head.revision
    if query.change_id:
        named = await read_settled(call.hub.database, call.slug, [query.change_id]) or {}
        found, following = [each for each in named.values() if each.kind == "change"], None
    else:
        found, following = await query.read(call, "changes")
    view = await call.view(with_layout=bool(found))
    changes = [settled_change_view(*placed, view.lines) async for placed in view.placed(found)]
    return {"tracking": view.tracking, "revision": revision, "changes": changes, "next": following}
