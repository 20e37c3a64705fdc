"""Reads a document's text and threads without loading its room."""

from typing import NamedTuple

from coedit_collab.document.committed import View
from coedit_collab.document.state import DocumentState
from coedit_collab.pacing import breathe
from coedit_collab.records import Head
from coedit_collab.rooms.hub import Hub
from coedit_collab.store.chunks import unpack
from coedit_collab.store.queries import read_content
from coedit_engine.marks import Mark


class Content(NamedTuple):
    head: Head  # the rest is no older than this
    text: str
    threads: list[tuple[Mark, int]]  # each with its line


async def read(hub: Hub, head: Head) -> Content:
    if (room := hub.rooms.get(head.slug)) and room.state:
        async with room.reading() as state:
            view = await state.view()
        return await _content(view)
    stored, _ = await read_content(hub.database, head)
    is_current = stored.projection and stored.projection.revision >= head.text_revision
    is_enough = is_current and not any(map(_has_thread, stored.marks))
    if is_enough and (text := unpack(stored.projection)) is not None:
        return Content(head, text.decode(), [])
    state = DocumentState(stored)
    try:
        await breathe(state.snapshot_bytes)
        return await _content(await state.view())
    finally:
        state.document.close()


def _has_thread(mark: Mark) -> bool:
    return bool(mark.text or mark.replies)


async def _content(view: View) -> Content:
    placed = view.placed(filter(_has_thread, (*view.marks, *view.changes)))
    threads = [(mark, view.lines.at(span.start) if span else 1) async for mark, span in placed]
    return Content(view.head, view.text, threads)
