"""`GET audit`."""

from pydantic import Field

from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes
from coedit_collab.actions.audit import read_audit
from coedit_collab.records import Json

routes = Routes()
_MOST_ENTRIES = 5000


class Trail(Body):
    after: int = Field(0, ge=0, lt=2**62, description="The `cursor` of the page before.")
    limit: int = Field(200, ge=1, description=f"A page has at most {_MOST_ENTRIES:,} entries.")


@routes.add("GET", "/audit", "owner", query=Trail)
async def audit(call: Call) -> Json:
    """Every write that was applied, refused or failed, oldest first."""
    async with call.reading():
        query = call.query(Trail)
    entries = await read_audit(call.hub, call.slug, query.after, min(query.limit, _MOST_ENTRIES))
    return {"entries": entries, "cursor": entries[-1]["id"] if entries else query.after}
