"""A space's files, one at a time or all in a zip."""

import asyncio
from functools import partial
from hashlib import sha256
from tempfile import TemporaryFile
from urllib.parse import quote

from pydantic import Field
from starlette.responses import Response, StreamingResponse

from coedit.api.attachments import file_bytes
from coedit.api.create import default_title
from coedit.api.spaces.titles import untitled
from coedit.api.spaces.zips import read_zip, write_zip
from coedit.http.bodies import Body, Name, RawBytes, receive_body
from coedit.http.endpoint import Call, Routes
from coedit.http.replies import file_reply
from coedit.replies.spaces import FileStored, Imported
from coedit_collab.records import Json
from coedit_collab.spaces import files
from coedit_collab.spaces.importing import Import
from coedit_collab.spaces.writing import replay
from coedit_collab.store.spaces import read_tree
from coedit_engine.errors import Forbidden, StoreUnavailable, TooLarge
from coedit_engine.text.tree import check_path

routes = Routes()
_ONE = "/files/{file:path}"
_SANDBOX = {"Content-Security-Policy": "sandbox; default-src 'none'"}


class Sender(Body):
    by: Name | None = None


class Storing(Sender):
    trashed: bool = Field(False, description="Makes it in the trash, and replaces nothing.")


@routes.add_to_space("PUT", _ONE, "editor", "entry.put", RawBytes, Storing, reply=FileStored)
async def put(call: Call) -> Json:
    """Stores the body as a file, in place of the one there unless `If-None-Match: *` is sent."""
    options = call.query(Storing)
    call.claim = options.by or call.claim
    path = check_path(call.request.path_params["file"])
    replaces = call.request.headers.get("if-none-match") != "*"
    data, digest = await call.file()
    if (first := await _replay(call)) is not None:
        return first
    async with files.staging(call.hub, call.space_id) as staged:
        await staged.add(digest, data)
        store = files.put_trashed if options.trashed else partial(files.put_file, replaces=replaces)
        return await call.write_space(lambda turn: store(turn, staged, path, digest, len(data)))


async def _replay(call: Call) -> Json | None:
    """It also keeps anyone who may not write from having bytes stored."""
    intent = await call.space_intent()
    with call.handed_over():
        return await replay(call.hub, intent)


@routes.add_to_space("GET", _ONE, "viewer", reply="*/*")
async def download(call: Call) -> Response:
    """The bytes of a file, or of a document. A browser never runs them, whatever they are."""
    space = (await call.space()).head.id
    path = check_path(call.request.path_params["file"])
    entry = await files.find_exactly(call.hub.database, space, path)
    if entry.slug is None:
        return await file_bytes(call, entry.file)
    async with call.hub.reading(entry.slug, call.caller) as reading:
        text, file_format = reading.state.text, reading.state.file_format
    return file_reply(text, file_format, _SANDBOX)


class Into(Sender):
    path: str = Field("", description="The folder to unpack it in. Without it, the top.")


@routes.add_to_space("POST", "/import", "editor", "space.import", RawBytes, Into, reply=Imported)
async def import_zip(call: Call) -> Json:
    """Adds what is in a zip, and names what it skips. It overwrites nothing."""
    into, limits, digest = call.query(Into), call.hub.config.limits, sha256()
    call.claim, folder = into.by or call.claim, into.path.removesuffix("/")
    if folder:
        check_path(folder)
    too_large = TooLarge("The zip", "max_import_bytes", limits.max_import_bytes)

    with TemporaryFile(buffering=0) as file:

        def keep(part: bytes) -> None:
            digest.update(part)
            try:
                while part:
                    part = part[file.write(part) :]
            except OSError as error:
                raise StoreUnavailable(
                    f"the folder for temporary files: {error.strerror}"
                ) from None

        await receive_body(call.request, too_large, keep, is_file=True)
        call.took_as_file(digest.hexdigest())
        if (first := await _replay(call)) is not None:
            return first
        incoming, skipped = await asyncio.to_thread(read_zip, file, folder, limits)
        work = Import(call.hub, await call.space_intent(), _title_of)
        for path, refusal in skipped:
            work.skip(path, refusal)
        with call.handed_over():
            return await work.run(incoming)


def _title_of(text: str, path: str) -> str:
    return default_title(text, untitled(path))


@routes.add_to_space("GET", "/export", "viewer", reply="application/zip")
async def export(call: Call) -> Response:
    """A zip of its documents and files, byte for byte."""
    head, _, link = await call.space()
    entries = await read_tree(call.hub.database, head.id)
    readable = (None, "ACTIVE", "PAUSED") if link.role == "owner" else (None, "ACTIVE")
    for each in entries:
        if each.share_state not in readable:
            raise Forbidden(
                f"`{each.entry.path}` is {str(each.share_state).lower()}, so the zip would not be "
                "whole. Its owner can resume it.",
                path=each.entry.path,
                shareState=each.share_state,
            )
    name = quote(f"{head.name}.zip".replace("/", "-"), safe="")
    headers = _SANDBOX | {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    if call.request.method == "HEAD":
        return Response(None, 200, headers, "application/zip")
    return StreamingResponse(write_zip(call.hub.database, entries), 200, headers, "application/zip")
