"""A document's images and other files."""

import posixpath
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from functools import partial
from urllib.parse import quote

from pydantic import Field
from starlette.responses import Response, StreamingResponse

from coedit.http.bodies import Body, Name, RawBytes, declared_size, may_be_large
from coedit.http.endpoint import Call, Routes
from coedit.replies.documents import AttachmentRemoved, Attachments, AttachmentStored
from coedit_collab.actions import attachments
from coedit_collab.records import Attachment, Json
from coedit_collab.rooms.hub import Reading
from coedit_collab.rooms.mutation import Intent, Step
from coedit_collab.rooms.retention import freeing
from coedit_collab.spaces.files import attach_in_space
from coedit_collab.store.contents import read_pieces
from coedit_collab.store.queries import find_attachment, read_attachments
from coedit_engine.errors import Forbidden, Gone, InvalidRequest, TooLarge, Unauthorized
from coedit_engine.text.paths import media_type, normal_path, upload_path

routes = Routes()
_ONE = "/attachments/{file:path}"
_MAX_PATH = 500
# What could do harm in an unpacked export. Windows drops the dots and spaces that end a name.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f\\]|(^|/)([a-z]:|(\.git[. ]*|git~1|\.* [. ]*)(/|$))", re.I)


class NewFile(Body):
    name: str = Field(max_length=1000, description="The file's name, such as `shot.png`.")
    by: Name | None = None


class At(Body):
    path: str | None = Field(
        None,
        description="Replaces the path in the address, which is then written `-`. It is for one "
        "that starts with `../` or `/`, as those do not survive in an address.",
    )
    by: Name | None = None


def _path(call: Call) -> str:
    at = call.query(At)
    call.claim = at.by or call.claim
    path = normal_path(call.request.path_params["file"] if at.path is None else at.path)
    if len(path) > _MAX_PATH:
        raise TooLarge("The path", "max_path_length", _MAX_PATH)
    if posixpath.basename(path) in ("", ".", "..") or _UNSAFE.search(path):
        raise InvalidRequest(
            "`path` must name a file outside `.git`, with no drive, backslash or control "
            "character.",
            field="path",
        )
    return path


@routes.add("GET", "/attachments", "viewer", reply=Attachments)
async def list_files(call: Call) -> Json:
    """The document's files, by path."""
    await call.admit_to_files()
    files = await read_attachments(call.hub.database, call.slug)
    return {"attachments": [attachments.attachment_view(files[path]) for path in sorted(files)]}


@routes.add(
    "POST", "/attachments", "editor", "attachment.add", RawBytes, NewFile, reply=AttachmentStored
)
async def upload(call: Call) -> Json:
    """Stores the body as a file, and gives the `path` to write in the markdown."""
    asked = call.query(NewFile)
    call.claim = asked.by or call.claim
    data, sha256 = await _receive(call, None)
    return await _store(call, upload_path(asked.name, sha256), data, sha256, replaces=False)


@routes.add("PUT", _ONE, "owner", "attachment.put", RawBytes, At, reply=AttachmentStored)
async def put(call: Call) -> Json:
    """Stores the body at a path that the text already uses, in place of what is there."""
    path = _path(call)
    return await _store(call, path, *await _receive(call, path), replaces=True)


async def _receive(call: Call, path: str | None) -> tuple[bytes, str]:
    """One that cannot fit is refused before it is read. One of a known size may be a repeat."""
    limits, size = call.hub.config.limits, declared_size(call.request)
    if may_be_large(call.request) and 0 < size <= limits.max_attachment_bytes:
        files = await read_attachments(call.hub.database, call.slug)
        if all(file.size != size for file in files.values()):
            files.pop(path or "", None)
            attachments.check_room(files, size, limits)
    return await call.file()


async def _store(call: Call, path: str, data: bytes, sha256: str, replaces: bool) -> Json:
    space: str | None = None

    async def look() -> Reading:
        nonlocal space
        async with call.reading() as reading:
            # A link to one document cannot choose a path in the tree.
            if (place := reading.state.place) and (reading.link.via.is_member or not replaces):
                space = place.space.id
            return reading

    async def write(attach: Step) -> Json:
        if space is None:
            return await call.write(attach)
        intent = Intent(call.slug, call.caller, "attachment.add", call.role)
        return await attach_in_space(call.hub, space, intent, attach, call.write)

    await call.idempotency()  # a bad key is refused before anything is stored
    new = attachments.Upload(call.hub, call.slug, path, data, sha256, replaces)
    return await new.run(look, write)


@routes.add("GET", _ONE, "viewer", query=At, reply="*/*")
async def download(call: Call) -> Response:
    """The file's bytes. A browser never runs them, whatever they are."""
    await call.admit_to_files()
    if (file := await find_attachment(call.hub.database, call.slug, _path(call))) is None:
        raise attachments.NoSuchAttachment
    return await file_bytes(call, file)


async def file_bytes(call: Call, file: Attachment) -> Response:
    kind, name = media_type(file.path), quote(posixpath.basename(file.path), safe="")
    shown = kind.startswith("image/") and kind != "image/svg+xml"
    headers = {
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "Content-Disposition": f"{'inline' if shown else 'attachment'}; filename*=UTF-8''{name}",
        "ETag": f'"{file.sha256}"',
        "Cache-Control": "private, no-cache",  # each use checks the link again
    }
    if headers["ETag"] in call.request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    headers["Content-Length"] = str(file.size)
    if call.request.method == "HEAD":
        return Response(None, 200, headers, kind)
    pieces = read_pieces(call.hub.database, file)
    first = await anext(pieces, b"")  # while a fault can still be told as a refusal

    async def body() -> AsyncIterator[bytes]:
        yield first
        async for piece in pieces:
            yield piece

    return StreamingResponse(body(), 200, headers, kind)


@routes.add("DELETE", _ONE, "editor", "attachment.remove", query=At, reply=AttachmentRemoved)
async def remove(call: Call) -> Json:
    """Erases the file. The text stays as it is. This cannot be undone."""
    path = _path(call)
    async with AsyncExitStack() as exits:
        with suppress(Unauthorized, Forbidden, Gone):  # the write refuses them
            async with call.reading() as reading:
                is_owner = reading.link.role == "owner"
            await exits.enter_async_context(freeing(call.hub, call.slug, use_reserve=is_owner))
        return await call.write(partial(attachments.remove, path=path))
