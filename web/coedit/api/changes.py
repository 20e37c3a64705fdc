"""Tracked changes: turning them on, and listing them. Ops keep and revert them."""

from functools import partial

from pydantic import Field

from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes
from coedit_collab.actions.tracking import set_tracking
from coedit_collab.document.views import list_changes
from coedit_collab.records import Json
from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import adopt_text, text_fault

routes = Routes()


class Tracking(Body):
    enabled: bool
    base: str | None = Field(
        None, description="An earlier text. Its difference from the document becomes the changes."
    )


@routes.add("PUT", "/tracking", "editor", "document.tracking", Tracking)
async def put_tracking(call: Call) -> Json:
    """Sets whether agents' direct edits and saves of the file make changes. For a person only."""
    body = await call.body(Tracking)
    base = body.base
    if base is not None:
        if fault := text_fault(base) if body.enabled else "goes only with `enabled: true`":
            raise InvalidRequest(f"`base` {fault}.", field="base")
        base = adopt_text(base)[0]
    return await call.write(partial(set_tracking, enabled=body.enabled, base=base))


@routes.add("GET", "/changes", "viewer")
async def read_changes(call: Call) -> Json:
    """The tracked changes that wait to be kept or reverted, in the order of the text."""
    async with call.reading() as reading:
        view = await reading.state.view()
    view, changes = await view.build(list_changes)
    return {"tracking": view.tracking, "revision": view.head.revision, "changes": changes}
