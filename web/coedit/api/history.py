"""The audit trail, versions, authorship and export."""

import asyncio
import re
from collections.abc import Sequence
from copy import copy
from itertools import groupby
from typing import Annotated, Literal
from urllib.parse import quote

from pydantic import Field
from starlette.responses import Response, StreamingResponse

from coedit.api.archive import zipped
from coedit.api.html_page import html_page
from coedit.api.ops import Based
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.http.replies import file_reply
from coedit.replies.history import (
    AuditTrail,
    AuthorRenamed,
    Authorship,
    Diff,
    VersionKept,
    VersionRestored,
    Versions,
    VersionText,
)
from coedit_collab.actions.audit import read_audit
from coedit_collab.actions.operations import Ops
from coedit_collab.actions.renaming import rename_author
from coedit_collab.actions.sharing import check_blanket_rules
from coedit_collab.document.authorship import Written, authored_pieces
from coedit_collab.document.editors import Editor, decode_editors, editors_of
from coedit_collab.document.versions import keep_version, read_version
from coedit_collab.document.views import iso_time
from coedit_collab.records import Json, Version
from coedit_collab.rooms.mutation import Turn
from coedit_collab.store.queries import read_versions
from coedit_engine.crdt.authorship import Piece
from coedit_engine.errors import InvalidRequest
from coedit_engine.export.review import review_html
from coedit_engine.markdown.critic import export_critic
from coedit_engine.ops import parse_ops
from coedit_engine.text.diff import word_diff
from coedit_engine.text.utf16 import utf16_length

routes = Routes()
_EXTENSIONS = {"markdown": ".md", "critic": ".critic.md", "html": ".html", "zip": ".zip"}
_MOST_ENTRIES = 5000


class Trail(Body):
    after: int = Field(0, ge=0, lt=2**62, description="The `cursor` of the page before.")
    limit: int = Field(200, ge=1, description=f"A page has at most {_MOST_ENTRIES:,} entries.")


@routes.add("GET", "/audit", "owner", query=Trail, reply=AuditTrail)
async def audit(call: Call) -> Json:
    """Every write that was applied, refused or failed, oldest first."""
    await call.admit()
    return await trail_reply(call, call.slug)


async def trail_reply(call: Call, subject: str) -> Json:
    query = call.query(Trail)
    entries = await read_audit(call.hub, subject, query.after, min(query.limit, _MOST_ENTRIES))
    return {"entries": entries, "cursor": entries[-1]["id"] if entries else query.after}


def _editors_view(editors: Sequence[Editor]) -> Json:
    return {
        "authors": list(dict.fromkeys(editor.by for editor in editors)),
        "editors": [
            {name: value for name, value in editor._asdict().items() if value is not None}
            for editor in editors
        ],
    }


def _version_view(version: Version) -> Json:
    return {
        "id": version.id,
        "name": version.name,
        "revision": version.revision,
        "createdAt": iso_time(version.at),
        **_editors_view(editors_of(version.authors)),
    }


@routes.add("GET", "/versions", "viewer", reply=Versions)
async def get_versions(call: Call) -> Json:
    """The versions, oldest first. Automatic ones have no name. `current` is what none has yet."""
    async with call.reading() as reading:
        head = copy(reading.state.head)
    versions = await read_versions(call.hub.database, call.slug)
    current = None
    editors = decode_editors(head.editors)
    # One may have been kept since the head was read.
    if editors and not (versions and versions[-1].revision >= head.text_revision):
        current = {"updatedAt": iso_time(head.text_updated_at), **_editors_view(editors)}
    return {"versions": [_version_view(version) for version in versions], "current": current}


class NewVersion(Body):
    name: Name | None = Field(
        None, description="Without one it is automatic, and `id` is null if nothing has changed."
    )
    by: Name | None = None


@routes.add("POST", "/versions", "editor", "version.create", NewVersion, reply=VersionKept)
async def add_version(call: Call) -> Json:
    """Keeps the current text as a version. A named one is never thinned."""
    name = (await call.body(NewVersion)).name or None

    async def step(turn: Turn) -> Json:
        turn.state.require_sound()
        check_blanket_rules(turn)
        version_id = await keep_version(turn.batch, name)
        turn.targets.extend(filter(None, [version_id]))
        return {"id": version_id, "name": name}

    return await call.write(step)


@routes.add("GET", "/versions/{id}", "viewer", reply=VersionText)
async def get_version(call: Call) -> Json:
    """A version, with its `markdown`."""
    await call.admit()
    version, text = await read_version(call.hub.database, call.slug, call.request.path_params["id"])
    return _version_view(version) | {"markdown": text}


@routes.add(
    "POST", "/versions/{id}/restore", "editor", "version.restore", Based, reply=VersionRestored
)
async def restore_version(call: Call) -> Json:
    """Edits the text back to a version. The text before is kept as a version too."""
    basis = (await call.body(Based)).basis(binding=True)

    async def step(turn: Turn) -> Json:
        version, text = await read_version(
            turn.batch.reader, call.slug, call.request.path_params["id"]
        )
        turn.targets.append(f"version {version.id}")
        ops = parse_ops([{"type": "version.restore", "content": text}])
        return {"eventId": (await Ops(ops, basis, restored=version.id)(turn))["eventId"]}

    return await call.write(step)


class Between(Body):
    start: Name = Field(alias="from", description="A version's id.")
    to: Name | None = Field(None, description="A version's id. Without it, the current text.")


@routes.add("GET", "/diff", "viewer", query=Between, reply=Diff)
async def get_diff(call: Call) -> Json:
    """The changes, word by word, from one version to another or to the current text."""
    async with call.reading() as reading:
        between, new = call.query(Between), reading.state.text
    _, old = await read_version(call.hub.database, call.slug, between.start)
    if between.to:
        _, new = await read_version(call.hub.database, call.slug, between.to)
    changes = await asyncio.to_thread(word_diff, old, new)
    return {"changes": [{"op": op, "text": text} for op, text in changes]}


class Authors(Body):
    lengths: bool = Field(
        False, description="Gives each span's `length` in UTF-16 units in place of its `text`."
    )


@routes.add("GET", "/authors", "viewer", query=Authors, reply=Authorship)
async def get_authors(call: Call) -> Json:
    """Who wrote what: `spans` whose texts join to the document."""
    pieces = None
    while pieces is None:
        async with call.reading() as reading:
            written, lengths = Written.of(reading.state), call.query(Authors).lengths
        pieces = await authored_pieces(call.hub.database, written)
    return {
        "revision": written.head.revision,
        "spans": await asyncio.to_thread(_spans, pieces, lengths),
    }


class Renaming(Body):
    formerly: Annotated[list[Name], Field(min_length=1, max_length=20)]
    mark_ids: list[Name] = Field(
        [], max_length=500, description="The marks that the caller made, replied to or settled."
    )
    clients: list[int] = Field([], max_length=500, description="The Yjs clients it typed as.")
    revisions: list[int] = Field([], max_length=500, description="Those that its decisions made.")
    review_ids: list[Annotated[int, Field(ge=0, lt=2**62)]] = Field(
        [], max_length=500, description="The reviews that it finished or asked for."
    )


@routes.add("POST", "/authors/rename", "commenter", "author.rename", Renaming, reply=AuthorRenamed)
async def post_rename(call: Call) -> Json:
    """Puts the name `by` on what this link wrote under earlier names. For a person only."""
    body = await call.body(Renaming)
    if not call.claim:
        raise InvalidRequest("`by` is missing. Give the new name.", field="by")
    work = body.mark_ids, set(body.clients), set(body.revisions), set(body.review_ids)
    return await call.write(lambda turn: rename_author(turn, body.formerly, *work))


def _spans(pieces: list[Piece], lengths: bool) -> list[Json]:
    spans: list[Json] = []
    for (by, kind), group in groupby(pieces, lambda piece: (piece[1].by, piece[1].kind)):
        text = "".join(text for text, _ in group)
        extent: Json = {"length": utf16_length(text)} if lengths else {"text": text}
        spans.append(extent | {"by": by, "kind": kind})
    return spans


class Export(Body):
    format: Literal["markdown", "critic", "html", "zip"] = "markdown"
    marks: bool = Field(False, description="For `html`: lists the open marks after the text.")
    authors: bool = Field(False, description="For `critic`: names every suggestion's author.")


@routes.add(
    "GET",
    "/export",
    "viewer",
    query=Export,
    reply=("text/markdown", "text/html", "application/zip"),
)
async def export(call: Call) -> Response:
    """A download: the markdown, that with its open marks or its files, or sanitised HTML."""
    await call.admit_to_files()
    async with call.reading() as (_, state, _):
        asked = call.query(Export)
        kind = asked.format
        text, title, file_format = state.text, state.head.title, state.file_format
        view = await state.view() if kind == "critic" or asked.marks else None
    for field, goes_with in (("marks", "html"), ("authors", "critic")):
        if getattr(asked, field) and kind != goes_with:
            raise InvalidRequest(f"`{field}` goes only with `format={goes_with}`.", field=field)
    marks = [each async for each in view.placed()] if view else []
    name = re.sub(r"[^\w.-]+", " ", title.removesuffix(".md"))[:80].strip(" .") or "document"
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}{_EXTENSIONS[kind]}",
        "Content-Security-Policy": "sandbox",
    }
    if kind == "html":
        page = html_page(call, text, title, review_html(text, marks))
        return StreamingResponse(page, headers=headers, media_type="text/html")
    if kind == "zip":
        parts = await zipped(call.hub.database, state.head, name, text, file_format)
        return StreamingResponse(parts, headers=headers, media_type="application/zip")
    if view is not None:
        text = await asyncio.to_thread(export_critic, text, marks, asked.authors)
    return file_reply(text, file_format, headers)
