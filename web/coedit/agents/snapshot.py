"""`GET snapshot`: the text as blocks that ops can name."""

from pydantic import Field

from coedit.bodies import Body
from coedit.calls import Call, Routes
from coedit.routes.links import next_calls
from coedit.routes.state import mutation_base, readiness
from coedit_collab.blocks import MOST_BLOCKS, blocks_view
from coedit_collab.records import Json, now_ms
from coedit_collab.state import DocumentState
from coedit_collab.views import iso_time

routes = Routes()


class Part(Body):
    section: str | None = Field(None, max_length=1000, description="The title of a heading.")
    offset: int = Field(0, ge=0, lt=2**31, description="The `nextOffset` of the page before.")
    limit: int = Field(MOST_BLOCKS, ge=1, le=MOST_BLOCKS)


@routes.add("GET", "/snapshot", "viewer", query=Part)
async def read_snapshot(call: Call) -> Json:
    """The top-level blocks. A `stableRef` holds until its block changes; a `ref` needs a base."""
    async with call.reading() as reading:
        return await snapshot_view(call, reading.state, call.query(Part)) | readiness(reading)


async def snapshot_view(call: Call, state: DocumentState, part: Part | None = None) -> Json:
    head = state.head
    return {
        "slug": head.slug,
        "revision": head.revision,
        "run": head.run,
        "eventCursor": head.last_event,
        "mutationReady": not state.damage,
        "mutationBase": mutation_base(head),
        "generatedAt": iso_time(now_ms()),
        **await blocks_view(state, **dict(part or ())),
        "_links": {"editV2": next_calls(call.prefix, head.slug)["_links"]["editV2"]},
    }
