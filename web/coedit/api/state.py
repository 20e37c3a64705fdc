"""Reading a document's state, and setting its title and the form of its file."""

from functools import partial
from typing import Literal

from coedit.http.bodies import Body, Title
from coedit.http.endpoint import Call, Routes
from coedit.replies.documents import FileFormatSet, State, Titled
from coedit_collab.actions.sharing import check_blanket_rules
from coedit_collab.auth.rights import author_of, may
from coedit_collab.document.views import iso_time, list_marks
from coedit_collab.records import Head, Json, Link, to_json
from coedit_collab.rooms.hub import Reading
from coedit_collab.rooms.mutation import Turn, binding_rules
from coedit_engine.errors import InvalidRequest

routes = Routes()


def capabilities(head: Head, link: Link) -> Json:
    return {
        "canRead": may(head, link, "viewer"),
        "canComment": may(head, link, "commenter"),
        "canEdit": may(head, link, "editor"),
    }


def standing(reading: Reading) -> Json:
    """Who the caller is, what it may do, and whether anyone is there to answer it."""
    room, state, link = reading
    allowed = capabilities(state.head, link)
    if any(rule.denies_all for rule in binding_rules(state, link)):
        allowed |= {"canComment": False, "canEdit": False}
    return {
        "role": link.role,
        "name": link.name and author_of(link, None).by,
        "capabilities": allowed,
        "peoplePresent": room.audience.count_present(),
        **space_of(reading),
    }


def who_is(link: Link) -> Json:
    """For an account, `id` is its `accountId`. A host's user has the same under all its passes."""
    known = {"source": link.source} if link.source != "link" else {}
    named = {"id": link.id, "name": link.name, "kind": link.kind, "role": link.role}
    return named | known | ({"handle": link.handle} if link.handle else {})


def space_of(reading: Reading) -> Json:
    """A link to one document is not told where that is."""
    place = reading.state.place
    if place is None or not reading.link.via.is_member:
        return {}
    where = {"spaceId": place.space.id, "name": place.space.name, "path": place.entry.path}
    return {"space": where | ({"trashId": place.entry.trash} if place.entry.trash else {})}


def readiness(reading: Reading) -> Json:
    damage = reading.state.damage
    reason = "projection" if damage else "live_authority" if reading.room.blocked else None
    ready: Json = {"mutationReady": reason is None, "mutationBlockReason": reason}
    return ready | {"lastGoodRevision": damage[1]} if damage else ready


@routes.add("GET", "", "viewer", reply=State)
@routes.add("GET", "/state", "viewer", reply=State)
async def read_state(call: Call) -> Json:
    """The text, the marks and the revision. It answers even while writes are blocked."""
    async with call.reading() as reading:
        view, caller = await reading.state.view(), readiness(reading) | standing(reading)
    view, marks = await view.build(list_marks)
    head = view.head
    return {
        "slug": head.slug,
        "docId": head.doc_id,
        "title": head.title,
        "shareState": head.share_state,
        "createdAt": iso_time(head.created_at),
        "markdown": view.text,
        "marks": marks,
        "tracking": view.tracking,
        "updatedAt": iso_time(head.updated_at),
        "revision": head.revision,
        "run": head.run,
        "accessEpoch": head.epoch,
        "eventCursor": head.last_event,
        **caller,
    }


class NewTitle(Body):
    title: Title


@routes.add("PUT", "/title", "editor", "document.title", NewTitle, reply=Titled)
async def set_title(call: Call) -> Json:
    """Renames the document."""
    return await call.write(partial(rename, title=(await call.body(NewTitle)).title))


async def rename(turn: Turn, title: str) -> Json:
    turn.state.require_sound()
    check_blanket_rules(turn)
    title = title or "Untitled"
    turn.batch.change_head(title=title)
    turn.batch.emit("document.title.updated", {"title": title}, turn.author.by)
    return {"title": title}


class NewFileFormat(Body):
    encoding: Literal["utf-8", "utf-16le", "utf-16be"]
    bom: bool
    eol: Literal["\n", "\r\n", "\r"]


@routes.add(
    "PUT", "/file-format", "editor", "document.file_format", NewFileFormat, reply=FileFormatSet
)
async def set_file_format(call: Call) -> Json:
    """Sets the encoding and the line ends that the text is exported with."""
    form = await call.body(NewFileFormat)
    if form.encoding != "utf-8" and not form.bom:
        raise InvalidRequest("A UTF-16 file needs a `bom` to be read again.", field="bom")

    async def step(turn: Turn) -> Json:
        turn.state.require_sound()
        check_blanket_rules(turn)
        turn.batch.change_head(file_format=to_json(form.model_dump()))
        return {"fileFormat": form.model_dump()}

    return await call.write(step)
