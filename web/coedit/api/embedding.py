"""The editor inside another product: its pages, and what they need to know of their pass."""

from starlette.responses import Response

from coedit.http.assets import page_reply
from coedit.http.endpoint import Call, Routes
from coedit.replies.members import PassHeld
from coedit_collab.principals.passes import holder_of
from coedit_collab.records import Json

routes = Routes()


@routes.add("GET", "/embed/d/{slug}", reply="text/html")
async def embedded_document(call: Call) -> Response:
    """The editor for a frame. Its pass follows `#`, or comes by a message."""
    hosts = call.runtime.settings.frame_ancestors
    return page_reply(call.request, "editor.html", hosts, embedded=True)


@routes.add("GET", "/embed/s/{spaceId}", reply="text/html")
async def embedded_space(call: Call) -> Response:
    """A space's page for a frame."""
    hosts = call.runtime.settings.frame_ancestors
    return page_reply(call.request, "space.html", hosts, embedded=True)


@routes.add("GET", "/embed/pass", reply=PassHeld)
async def read_pass(call: Call) -> Json:
    """For an embedded page: under which name to keep this pass's work, and when to renew it."""
    return await holder_of(call.hub, call.token)
