"""`GET snapshot`: the text as blocks that ops can name."""

from pydantic import Field

from coedit.api.state import readiness
from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes
from coedit.replies.documents import Snapshot
from coedit_collab.document.blocks import MOST_BLOCKS, blocks_view
from coedit_collab.document.committed import View
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json, now_ms

routes = Routes()


class Part(Body):
    section: str | None = Field(None, max_length=1000, description="The title of a heading.")
    offset: int = Field(0, ge=0, lt=2**31, description="The `nextOffset` of the page before.")
    limit: int = Field(MOST_BLOCKS, ge=1, le=MOST_BLOCKS)


@routes.add("GET", "/snapshot", "viewer", query=Part, reply=Snapshot)
async def read_snapshot(call: Call) -> Json:
    """The top-level blocks. A `stableRef` holds until its block changes; a `ref` needs a base."""
    async with call.reading() as reading:
        part = call.query(Part)
        view, ready = await reading.state.view(with_layout=True), readiness(reading)
    return await snapshot_view(view, part) | ready


async def snapshot_view(view: View, part: Part | None = None) -> Json:
    if part in (None, Part()):
        view, blocks = await view.build(blocks_view)
    else:
        blocks = await blocks_view(view, **dict(part or ()))
    head = view.head
    return {
        "slug": head.slug,
        "revision": head.revision,
        "run": head.run,
        "eventCursor": head.last_event,
        "mutationReady": not view.damaged,
        "generatedAt": iso_time(now_ms()),
        **blocks,
    }
