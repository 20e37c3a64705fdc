"""A space's tree: listing it, and adding, deleting and restoring what is in it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from coedit.api.create import Create, is_file, read_request
from coedit.api.spaces.finding import awaiting_among
from coedit.api.spaces.space import write_and_erase
from coedit.api.spaces.titles import follow_name, untitled
from coedit.http.bodies import Body, Name, Title, validate
from coedit.http.endpoint import Call, Routes
from coedit.replies.spaces import Adopted, DocumentAdded, Erased, PutInTrash, Restored, Trash, Tree
from coedit_collab.auth.credentials import is_credential
from coedit_collab.document.views import iso_time
from coedit_collab.pacing import unhurried
from coedit_collab.records import Json
from coedit_collab.spaces import trash, tree
from coedit_collab.spaces.adoption import adopt
from coedit_collab.spaces.events import event_cursor
from coedit_collab.spaces.files import hand_out_files
from coedit_collab.spaces.writing import SpaceTurn, entry_view
from coedit_collab.store.awaiting import OpenMarks, count_open_marks, read_requested
from coedit_collab.store.spaces import Listed, read_all_trashed, read_trash, read_tree
from coedit_engine.errors import InvalidRequest, Refusal
from coedit_engine.text.tree import check_path

routes = Routes()
Id = Annotated[Name, Field(min_length=1)]
Meant = Annotated[Id | None, Field(description="Refuses it unless this document is at the path.")]


class AtPath(Body):
    path: str = Field(description="From the space's top, such as `notes/plan.md`.")
    by: Name | None = None


class Listing(Body):
    path: str | None = Field(None, description="Lists only that entry, or what is in that folder.")


@routes.add_to_space("GET", "/tree", "viewer", query=Listing, reply=Tree)
async def list_tree(call: Call) -> Json:
    """Every document and file, by path. Folders are only the starts of paths."""
    head, _, link = await call.space()
    cursor = await event_cursor(call.hub, head.id)
    path = call.query(Listing).path
    listed = await read_tree(call.hub.database, head.id, check_path(path) if path else None)
    only = listed[0].entry.slug if len(listed) == 1 else None
    marks = await count_open_marks(call.hub.database, head.id, only)
    entries = [_listed_view(each, marks) async for each in unhurried(listed)]
    reply = {"spaceId": head.id, "name": head.name, "entries": entries, "eventCursor": cursor}
    if not path:
        requested = await read_requested(call.hub.database, head.id)
        reply["awaiting"] = len(await awaiting_among(listed, marks, requested, link.role))
    return reply


def _listed_view(listed: Listed, marks: dict[str, OpenMarks]) -> Json:
    view = entry_view(listed.entry) | {"updatedAt": iso_time(listed.updated_at or listed.entry.at)}
    if listed.entry.slug:
        view |= {
            "title": listed.title,
            "revision": listed.revision,
            "textRevision": listed.text_revision,
            "shareState": listed.share_state,
            "openMarks": sum(marks.get(listed.entry.slug, ())),
        }
    return view


class Placing(Body):
    trashed: bool = Field(False, description="Makes it in the trash, as a deletion to review.")


class DocumentOptions(Placing):
    """With a raw `text/markdown` body, these go in the query."""

    path: str | None = None
    title: Title | None = None
    by: Name | None = None
    tracking: bool = False


class NewDocument(AtPath, Placing):
    markdown: str
    title: Title | None = None
    tracking: bool = Field(False, description="Changes are tracked from the start.")


@routes.add_to_space(
    "POST", "/documents", "editor", "entry.add", NewDocument, DocumentOptions, reply=DocumentAdded
)
async def create_document(call: Call) -> Json:
    """Creates a document at a path, from JSON or from a file's own bytes."""
    fields: Json = dict(call.request.query_params)
    if is_file(call):
        await call.raw()
        call.took_as_file()
    else:
        fields |= await call.json()
    at = validate(AtPath, fields)
    tracking = validate(DocumentOptions, {"tracking": fields.get("tracking", False)}, strict=False)
    call.claim, path = at.by or call.claim, check_path(at.path)
    create = (
        trash.create_trashed if validate(Placing, fields, False).trashed else tree.create_document
    )

    async def step(turn: SpaceTurn) -> Json:
        new = await read_request(call, Create, turn.link, untitled(path))
        return await create(turn, path, replace(new, tracking=tracking.tracking))

    made = await call.write_space(step)
    return made | {"shareUrl": f"{call.base_url}/d/{made['slug']}"}


class Adoption(AtPath):
    slug: Id
    token: Name | None = Field(
        None, description="An owner link of that document. An account that owns it needs none."
    )


@routes.add_to_space("POST", "/adopt", "editor", "entry.adopt", Adoption, reply=Adopted)
async def adopt_document(call: Call) -> Json:
    """Moves an existing document in, with its marks and history. Its own links keep working."""
    body = await call.body(Adoption)
    path = check_path(body.path)
    if not (token := body.token or (call.token if is_credential(call.token) else None)):
        raise InvalidRequest(
            "`token` is missing. Send an owner link of that document.", field="token"
        )
    return await call.write_space(partial(adopt, path=path, slug=body.slug, token=token))


class Deleting(AtPath):
    slug: Meant = None


@routes.add_to_space("POST", "/delete", "editor", "entry.delete", Deleting, reply=PutInTrash)
async def delete(call: Call) -> Json:
    """Puts a document, a file or a folder in the trash, whole."""
    body = await call.body(Deleting)
    path = check_path(body.path)
    with suppress(Refusal):  # the write refuses it
        await hand_out_files(call.hub, (await call.space()).head.id)

    async def step(turn: SpaceTurn) -> Json:
        await tree.require_document(turn, path, body.slug)
        return await trash.delete(turn, path)

    return await call.write_space(step)


class TrashOptions(Body):
    contents: bool = Field(False, description="Also lists the documents and files of each entry.")


@routes.add_to_space("GET", "/trash", "viewer", query=TrashOptions, reply=Trash)
async def list_trash(call: Call) -> Json:
    """What was deleted, newest first."""
    database, space = call.hub.database, (await call.space()).head.id
    deletions = await read_trash(database, space)
    views = [trash.deletion_view(each) async for each in unhurried(deletions)]
    if call.query(TrashOptions).contents:
        contents = defaultdict(list)
        async for entry in unhurried(await read_all_trashed(database, space)):
            contents[entry.trash].append(entry_view(entry))
        views = [view | {"contents": contents[view["id"]]} for view in views]
    return {"entries": views}


class Restoring(Body):
    id: Id
    path: str | None = Field(None, description="Where to put it, if not where it was.")
    slug: Id | None = Field(None, description="Only this document of a deleted folder.")
    with_files: bool = Field(True, description="Also the deleted files that it refers to.")
    by: Name | None = None


@routes.add_to_space("POST", "/restore", "editor", "entry.restore", Restoring, reply=Restored)
async def restore(call: Call) -> Json:
    """Brings an entry of the trash back."""
    body = await call.body(Restoring)
    to = None if body.path is None else check_path(body.path)
    result = await call.write_space(
        partial(
            trash.restore, deletion_id=body.id, to=to, slug=body.slug, with_files=body.with_files
        )
    )
    if "from" in result:
        await follow_name(call, result["from"], result["path"])
    return result


@routes.add_to_space("DELETE", "/trash/{id}", "owner", "entry.erase", reply=Erased)
async def erase(call: Call) -> Json:
    """Erases an entry of the trash. This cannot be undone."""
    step = partial(trash.erase, deletion_id=call.request.path_params["id"])
    return await write_and_erase(call, step)
