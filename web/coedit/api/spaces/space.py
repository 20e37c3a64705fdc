"""A space as a whole: making it, its page, its name, its events, its trail and its end."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal

from pydantic import Field
from starlette.responses import Response

from coedit.api.create import admit_creator, creation_key
from coedit.api.events import Pending
from coedit.api.history import Trail, trail_reply
from coedit.api.state import who_is
from coedit.http.assets import page_reply
from coedit.http.bodies import Body, Name, Title
from coedit.http.endpoint import Call, Routes, refuse_stray_dry_run
from coedit.http.runtime import Runtime
from coedit.replies.events import SpaceEvents
from coedit.replies.history import AuditTrail
from coedit.replies.spaces import SharedSpace, SpaceCreated, SpaceDeleted, SpaceInfo, SpaceRenamed
from coedit_collab.actions.creation import creator
from coedit_collab.auth.rights import author_of
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json
from coedit_collab.spaces import trash, tree
from coedit_collab.spaces.creation import NewSpace, create_space
from coedit_collab.spaces.erasing import Eraser
from coedit_collab.spaces.events import SpaceListener, event_cursor
from coedit_collab.spaces.writing import SpaceStep
from coedit_engine.errors import Refusal
from coedit_engine.marks import AuthorKind

routes = Routes()
_UNNAMED = "Untitled"


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    async with Eraser(runtime.hub).running() as runtime.services["eraser"]:
        yield


class CreateSpace(Body):
    name: Title = _UNNAMED
    role: Literal["viewer", "commenter", "editor"] = Field(
        "editor", description="Of `accessToken`."
    )
    access_kind: AuthorKind = Field("human", description="Of `accessToken`.")
    by: Name | None = None


@routes.add("POST", "/spaces", body=CreateSpace, reply=SpaceCreated)
async def create(call: Call) -> Json:
    """Creates an empty space, with an owner link and a link to share."""
    try:
        account = await admit_creator(call, "space")
        body = await call.body(CreateSpace)
        refuse_stray_dry_run(await call.json())
        by = (author_of(account, None) if account else creator(body.access_kind, call.claim)).by
        new = NewSpace(body.name or _UNNAMED, by, body.role, body.access_kind)
        created = await create_space(call.hub, new, await creation_key(call, account), account)
    except Refusal as refusal:
        call.hub.journal.log_refusal_without_document(refusal, "space.create", call.claim)
        raise
    url = f"{call.base_url}/s/{created.id}"
    return {
        "spaceId": created.id,
        "name": new.name,
        "shareUrl": url,
        "tokenUrl": f"{url}?token={created.access_token}",
        "ownerSecret": created.owner_token,
        "accessToken": created.access_token,
        "accessRole": new.role,
        "createdAt": iso_time(created.created_at),
    }


@routes.add("GET", "/s/{spaceId}", reply=(SharedSpace, "text/html"))
async def share_link(call: Call) -> Json | Response:
    """The space's page for a browser; otherwise JSON."""
    docs = f"{call.base_url}/agent-docs"
    if "text/html" in call.request.headers.get("accept", ""):
        page = page_reply(call.request, "space.html", call.runtime.settings.frame_ancestors)
        page.headers["Link"] = f'<{docs}>; rel="help"'
        return page
    hint = (
        f"This is a space of live documents. `GET {call.base_url}/spaces/{call.space_id}/tree` "
        f"lists them, and the same token works on each. To do more, read {docs}"
    )
    return {"hint": hint} | await read_space(call)


@routes.add_to_space("GET", "", "viewer", reply=SpaceInfo)
async def read_space(call: Call) -> Json:
    """The space's name, and who the caller is in it."""
    head, _, link = await call.space()
    return {
        "spaceId": head.id,
        "name": head.name,
        "role": link.role,
        "kind": link.kind,
        "link": who_is(link),
        "createdAt": iso_time(head.created_at),
        "eventCursor": await event_cursor(call.hub, head.id),
        "maxFileBytes": call.hub.config.limits.max_attachment_bytes,
        "maxImportBytes": call.hub.config.limits.max_import_bytes,
    }


class NewName(Body):
    name: Title


@routes.add_to_space("PUT", "/name", "editor", "space.rename", NewName, reply=SpaceRenamed)
async def rename(call: Call) -> Json:
    """Renames the space."""
    name = (await call.body(NewName)).name or _UNNAMED
    return await call.write_space(partial(tree.rename_space, name=name))


@routes.add_to_space("DELETE", "", "owner", "space.delete", reply=SpaceDeleted)
async def delete(call: Call) -> Json:
    """Erases the space with all its documents and files. This cannot be undone."""
    return await write_and_erase(call, trash.delete_space)


async def write_and_erase(call: Call, step: SpaceStep) -> Json:
    try:
        await call.space()
    except Refusal:  # only an owner may touch the reserve; the write refuses anyone else
        return await call.write_space(step)
    eraser: Eraser = call.runtime.services["eraser"]
    return await eraser.around(call.space_id, partial(call.write_space, step))


@routes.add_to_space("GET", "/events/pending", "viewer", query=Pending, reply=SpaceEvents)
async def pending(call: Call) -> Json:
    """The events of its tree and of all its documents, each with a `slug` and a `path`."""
    query = call.query(Pending)
    call.claim = query.by or call.claim
    types = query.types.replace(",", " ").split()
    listener = SpaceListener(call.hub, call.space_id, call.caller, query.after, types, query.others)
    reply = {"events": await query.poll(call, listener.take), "cursor": listener.cursor}
    reply |= {"role": listener.role} if listener.role else {}
    return reply | ({"leftOut": listener.left_out} if listener.left_out else {})


@routes.add_to_space("GET", "/audit", "owner", query=Trail, reply=AuditTrail)
async def audit(call: Call) -> Json:
    """Every write to the space itself that was applied, refused or failed, oldest first."""
    return await trail_reply(call, (await call.space()).head.id)
