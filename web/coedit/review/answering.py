"""`coedit comments` and `coedit reply`. Neither writes a file, nor makes a document."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path

import click
from filelock import AsyncFileLock

from coedit.client import Connection, Document
from coedit.errors import Forbidden, NoAnswer, NotFound, Refused, Unauthorized
from coedit.filesync.errors import FatalError, Unreachable
from coedit.filesync.hosting import LocalServer
from coedit.replies.common import Json
from coedit.review.agent import Agent
from coedit.review.notes import Notes
from coedit.review.places import Item, Place, Places, Standing, Together
from coedit.review.printing import shown_path
from coedit.review.scope import Scope
from coedit.review.threads import Thread, open_threads
from coedit.settings import Settings

_PATIENCE_SECONDS = 3
_START_SECONDS = 15  # for a server on the same data that is starting or stopping
_RETRY_SECONDS = 0.2


@asynccontextmanager
async def _connected(settings: Settings, server: str | None) -> AsyncIterator[Connection]:
    """To the server that holds the data, which is started for the while if none does."""
    try:
        async with AsyncExitStack() as exits:
            if server is None:
                # Or one of these commands might stop the server while another is using it.
                await exits.enter_async_context(AsyncFileLock(settings.data / "answering.lock"))
                host = LocalServer(settings, partial(click.echo, err=True))
                exits.push_async_callback(host.stop)
                server = await _address(host)
            yield await exits.enter_async_context(Connection(server, _PATIENCE_SECONDS))
    except Refused as refused:
        raise FatalError(refused.message) from None
    except OSError as error:
        raise FatalError(f"Cannot use {settings.data} for data: {error.strerror}.") from None


async def _address(host: LocalServer) -> str:
    deadline = time.monotonic() + _START_SECONDS
    while True:
        try:
            async with Connection(await host.address(), patience=0) as connection:
                await connection.check()
                return connection.url
        except (Unreachable, Refused) as cause:
            if time.monotonic() > deadline:
                raise FatalError(f"Cannot reach the documents: {cause}") from None
        await asyncio.sleep(_RETRY_SECONDS)


async def list_threads(
    paths: list[Path], settings: Settings, server: str | None, say: Callable[[str], None]
) -> list[Thread]:
    scope = Scope(paths)
    places = await asyncio.to_thread(Places(settings.data, server).within, scope)
    if not places:
        names = ", ".join(map(str, scope.paths))
        say(f"{names}: nothing there has been opened with this `--data` and `--server`.")
        return []
    threads: dict[str, list[Thread]] = {}  # by slug, as a file may be on its way into a space
    async with _connected(settings, server) as connection:
        for place in places:
            try:
                documents = (await place.documents(connection)).values()
            except NotFound:
                say(f"The server no longer has what was opened as {shown_path(place.path)}.")
                continue
            for item, _, may_have_marks, *_ in documents:
                if may_have_marks and scope.covers(item.file):
                    document = place.document(connection, item)
                    threads[item.slug] = await open_threads(document, item)
    return sorted(chain(*threads.values()), key=lambda thread: thread.file)


async def reply(
    mark_id: str,
    text: str,
    resolve: bool,
    name: str,
    settings: Settings,
    server: str | None,
) -> str:
    """Says what it did."""
    unknown = f"No thread has the id {mark_id}. `coedit comments` lists them."
    if not (places := await asyncio.to_thread(Places(settings.data, server).all, Scope([]))):
        raise FatalError(f"{unknown} Give the same `--data` and `--server` as for the review.")
    async with _connected(settings, server) as connection:
        if (found := await _find(connection, places, mark_id)) is None:
            raise FatalError(unknown)
        place, item, kind, is_settled = found
        ops: list[Json] = [{"type": "comment.reply", "markId": mark_id, "text": text}]
        if resolve and kind == "comment":
            ops.append({"type": "comment.resolve", "markId": mark_id})
        notes = Notes(settings.data, server, place.name)
        try:
            await Agent(place, notes, name).apply(connection, item, *ops)
        except Forbidden as refused:
            raise FatalError(f"{shown_path(item.file)}: {refused.message}") from None
        with suppress(FatalError):  # the reply stands, though no round will point to it
            await asyncio.to_thread(notes.add_answer, item.slug, mark_id)
    done = f"Replied in {shown_path(item.file)}"
    if resolve and kind != "comment":
        if is_settled:
            return f"{done}. That {kind} is already settled."
        return f"{done}. It is not resolved, as only a person settles a {kind}."
    return f"{done}{', and resolved the thread' * resolve}."


async def _find(
    connection: Connection, places: list[Place], mark_id: str
) -> tuple[Place, Item, str, bool] | None:
    """Each document that is asked has to be loaded, so the likeliest come first."""
    documents: list[tuple[Place, Standing]] = []
    trashed: list[tuple[Place, Item]] = []
    trouble = None
    for place in places:
        try:
            documents += ((place, each) for each in (await place.documents(connection)).values())
            if isinstance(place, Together):
                trashed += ((place, item) for item in await place.trashed(connection))
        except NoAnswer:
            raise
        except (NotFound, Unauthorized):
            continue
        except Refused as refused:
            trouble = refused
    documents.sort(key=lambda each: (each[1].may_have_marks, each[1].updated_at), reverse=True)
    written = [(place, each.item) for place, each in documents if not each.is_untouched]
    for place, item in written + trashed:
        try:
            if kind := await _kind(place.document(connection, item), mark_id):
                return place, item, *kind
        except Forbidden as refused:
            trouble = refused
    if trouble:
        raise trouble
    return None


async def _kind(document: Document, mark_id: str) -> tuple[str, bool] | None:
    """Also whether it is a suggestion or a change that is settled."""
    with suppress(NotFound):
        mark = await document.mark(mark_id)
        kind = "comment" if mark["kind"] == "comment" else "suggestion"
        return kind, mark.get("status", "pending") != "pending"
    with suppress(NotFound):
        settled = await document.get("/changes", status="settled", changeId=mark_id)
        if settled["changes"] or any(each["id"] == mark_id for each in await document.changes()):
            return "change", bool(settled["changes"])
    return None
