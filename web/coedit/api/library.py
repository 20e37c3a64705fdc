"""Listing and searching all that an account may read."""

from coedit.api.spaces.finding import Search
from coedit.http.endpoint import Call, Routes
from coedit.replies.members import Library, LibraryResults
from coedit_collab.auth.rights import highest
from coedit_collab.document.views import iso_time
from coedit_collab.index.indexer import Indexer
from coedit_collab.index.search import search_as
from coedit_collab.pacing import unhurried
from coedit_collab.principals.identity import account_of
from coedit_collab.records import Json
from coedit_collab.store.library import OwnDocument, read_library, read_roles

routes = Routes()


async def _asker(call: Call) -> str:
    account = await account_of(call.hub, call.token)
    call.runtime.link_rate.spend(account.key)
    return account.id


@routes.add("GET", "/me/documents", reply=Library)
async def list_own(call: Call) -> Json:
    """The account's spaces, and every document that it may read, the latest changed first."""
    spaces, documents = await read_library(call.hub.database, await _asker(call))
    return {
        "documents": [view async for each in unhurried(documents) if (view := _view(each))],
        "spaces": [{"spaceId": each.id, "name": each.name, "role": each.role} for each in spaces],
    }


def _view(document: OwnDocument) -> Json | None:
    """An owner also sees one that is paused or revoked, since only an owner can resume it."""
    role = highest(document.space_role, document.granted)
    if document.share_state != "ACTIVE" and role != "owner":
        return None
    place = {"spaceId": document.space, "path": document.path} if document.space_role else {}
    return place | {
        "slug": document.slug,
        "title": document.title,
        "role": role,
        "shareState": document.share_state,
        "updatedAt": iso_time(document.updated_at),
        "openMarks": document.open_marks,
        "reviewRequested": document.last_review == "review.requested",
    }


@routes.add("GET", "/me/search", query=Search, reply=LibraryResults)
async def search_own(call: Call) -> Json:
    """The same as a space's search, over every document that the account may read."""
    database, account, query = call.hub.database, await _asker(call), call.query(Search)
    indexer: Indexer = call.runtime.services["indexer"]
    roles = await read_roles(database, account)
    await indexer.compare_alone(roles.alone)
    left = await indexer.catch_up(roles.spaces)
    # That may have waited, so access is checked again.
    roles = await read_roles(database, (await account_of(call.hub, call.token)).id)
    found = await search_as(database, account, roles, query.q, query.limit, query.prefix)
    return {"results": found.items, "more": found.more, "indexing": left}
