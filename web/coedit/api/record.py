"""A document's marks apart from its text, settled ones too, and its reviews."""

from typing import Literal

from pydantic import Field

from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.marks import Marks, ReviewList
from coedit_collab.document.committed import View
from coedit_collab.document.views import iso_time, list_open, record_view
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json, Review
from coedit_collab.store.record import (
    Cursor,
    Which,
    read_reviews,
    read_settled,
    read_settled_page,
    settled_mark,
)
from coedit_engine.errors import NotFound
from coedit_engine.marks import Mark

routes = Routes()
_PAGE = 500


class Paging(Body):
    status: Literal["open", "settled"] = "open"
    after: str | None = Field(
        None,
        pattern=r"^[0-9]{1,18}\.([0-9a-f]{2}){1,800}$",
        description="For `settled`: the `next` of the page before.",
    )
    limit: int = Field(100, ge=1, description=f"For `settled`. Over {_PAGE} counts as {_PAGE}.")

    async def read(self, call: Call, which: Which) -> tuple[list[Mark], str | None]:
        """The page, and the `after` of the next."""
        page, more = await read_settled_page(
            call.hub.database, call.slug, self._cursor(), min(self.limit, _PAGE), which
        )
        following = f"{page[-1][0].revision}.{page[-1][0].id.encode().hex()}" if more else None
        return [settled_mark(data) async for _, data in unhurried(page)], following

    def _cursor(self) -> Cursor | None:
        if self.after is None:
            return None
        revision, _, mark_id = self.after.partition(".")
        return Cursor(
            int(revision), bytes.fromhex(mark_id).decode(errors="replace").replace("\0", "")
        )


class Listing(Paging):
    mark_id: Name | None = Field(None, description="Gives only this one, whatever its status.")


@routes.add("GET", "/marks", "viewer", query=Listing, reply=Marks)
async def marks(call: Call) -> Json:
    """The open comments and suggestions, or a page of the settled ones, last changed first."""
    query, store = call.query(Listing), call.hub.database
    if query.status == "open" and not query.mark_id:
        view, listed = await (await call.view()).build(list_open)
        return {"marks": listed, "next": None, "revision": view.head.revision}
    # A base must be no later than what it was read with, and a view no earlier.
    view = await call.view()
    following, revision = None, view.head.revision
    if query.mark_id:
        found = [mark for mark in view.marks if mark.id == query.mark_id]
        found = found or [*(await read_settled(store, call.slug, [query.mark_id]) or {}).values()]
        found = [mark for mark in found if mark.kind != "change"]
    else:
        found, following = await query.read(call, "marks")
    view = await call.view(with_layout=bool(found))
    if query.mark_id and not found:  # it may have been reopened between the two reads
        found = [mark for mark in view.marks if mark.id == query.mark_id]
        if not found:
            raise NotFound("There is no such comment or suggestion.", markId=query.mark_id)
    return {"marks": await _shown(view, found), "next": following, "revision": revision}


async def _shown(view: View, found: list[Mark]) -> Json:
    return {mark.id: record_view(mark, span, view.lines) async for mark, span in view.placed(found)}


class Reviews(Body):
    before: int = Field(2**62, ge=0, le=2**62, description="The `next` of the page before.")
    limit: int = Field(100, ge=1, description="More than 100 counts as 100.")


@routes.add("GET", "/reviews", "viewer", query=Reviews, reply=ReviewList)
async def reviews(call: Call) -> Json:
    """The latest finished reviews, oldest first, and the requests that none has answered yet."""
    query = call.query(Reviews)
    limit = min(query.limit, 100)
    await call.admit()
    finished, requests = await read_reviews(call.hub.database, call.slug, query.before, limit + 1)
    await call.admit()  # what was read may be newer than the link's access
    page = finished[-limit:]
    return {
        "reviews": [_review(each) | {"verdict": each.data.get("verdict")} for each in page],
        "requests": [_review(each) for each in requests[-limit:]],
        "next": page[0].id if len(finished) > limit else None,
    }


def _review(review: Review) -> Json:
    return {
        "id": review.id,
        "by": review.actor,
        "authorKind": review.data.get("authorKind"),
        "text": review.data.get("text", ""),
        "createdAt": iso_time(review.at),
    }
