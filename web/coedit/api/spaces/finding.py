"""Finding things in a space: words, the links to a path, and what awaits review."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import Field

from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes
from coedit.http.runtime import Runtime
from coedit.replies.spaces import Awaiting, Backlinks, SearchResults
from coedit_collab.auth.rights import may_read
from coedit_collab.index import search
from coedit_collab.index.indexer import Indexer
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json, Role
from coedit_collab.spaces.tree import NoSuchEntry
from coedit_collab.store.awaiting import OpenMarks, Requested, count_open_marks, read_requested
from coedit_collab.store.spaces import Listed, find_entry, read_tree
from coedit_engine.text.tree import check_path

routes = Routes()


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    async with Indexer(runtime.hub).running() as runtime.services["indexer"]:
        yield


async def _catch_up(call: Call) -> Json:
    """It may wait, so the link is checked again afterwards."""
    left = await call.runtime.services["indexer"].catch_up([(await call.space()).head.id])
    return {"indexing": left}


class Search(Body):
    q: str = Field(max_length=1000, description="Plain words. All of them must match.")
    limit: int = Field(20, ge=1, le=100)
    prefix: bool = Field(False, description="The last word may be the start of a word.")


@routes.add_to_space("GET", "/search", "viewer", query=Search, reply=SearchResults)
async def search_space(call: Call) -> Json:
    """The documents with all the words in their text, title, path or comments, best first."""
    progress = await _catch_up(call)
    query, (head, _, link) = call.query(Search), await call.space()
    found = await search.search(
        call.hub.database, {head.id: link}, query.q, query.limit, query.prefix
    )
    return {"results": found.items, "more": found.more} | progress


class Target(Body):
    path: str = Field(description="Of a document or a file.")


@routes.add_to_space("GET", "/backlinks", "viewer", query=Target, reply=Backlinks)
async def list_backlinks(call: Call) -> Json:
    """The lines of other documents that link to a document or a file."""
    progress = await _catch_up(call)
    path, (head, _, link) = check_path(call.query(Target).path), await call.space()
    if (entry := await find_entry(call.hub.database, head.id, path)) is None:
        raise NoSuchEntry(path)
    found = await search.backlinks(call.hub.database, head.id, link, entry.path)
    return {"links": found.items, "more": found.more} | progress


@routes.add_to_space("GET", "/review", "viewer", reply=Awaiting)
async def list_awaiting(call: Call) -> Json:
    """The documents with open comments, suggestions or changes, or whose review was asked for."""
    database, (head, _, link) = call.hub.database, await call.space()
    marks = await count_open_marks(database, head.id)
    requested = await read_requested(database, head.id)
    listed = await read_tree(database, head.id) if marks or requested else []
    return {"documents": await awaiting_among(listed, marks, requested, link.role)}


async def awaiting_among(
    listed: list[Listed], marks: dict[str, OpenMarks], requested: dict[str, Requested], role: Role
) -> list[Json]:
    """With those in the trash whose deletion is under review."""
    documents: list[Json] = [
        {"slug": slug, "path": each.entry.path, "title": each.title, "requested": slug in requested}
        | marks.get(slug, OpenMarks())._asdict()
        async for each in unhurried(listed if marks or requested else ())
        if (slug := each.entry.slug) and (slug in marks or slug in requested)
        if each.share_state and may_read(each.share_state, role)
    ]
    documents += (
        {"slug": slug, "path": each.path, "title": each.title, "requested": True}
        | {"trashId": each.trash, **OpenMarks()._asdict()}
        for slug, each in requested.items()
        if each.trash and may_read(each.share_state, role)
    )
    for document in documents:
        if document["requested"]:
            document["request"] = requested[document["slug"]].note
    return documents
