"""The first answer to a subscriber. It is made from a view, so no write waits for it."""

from coedit_collab.document.committed import View
from coedit_collab.document.encoded import encode
from coedit_collab.document.views import (
    agents_view,
    change_view,
    mark_view,
    streams_view,
    subscription,
)
from coedit_collab.pacing import unhurried
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_changed_marks


async def catch_up(reader: Reader, view: View, since: int | None) -> tuple[int, bytes]:
    """A revision, the view's or later, and JSON that brings a client to it from `since`."""
    head = view.head
    if since is None or not head.run_revision <= since <= head.revision:
        return await subscription(view)
    ids = await read_changed_marks(reader, head, since)
    placed = view.placed(mark for mark in view.marks if mark.id in ids)
    marks = {mark.id: mark_view(mark, span, view.lines) async for mark, span in placed}
    changes = {
        each.id: change_view(each) async for each in unhurried(view.changes) if each.id in ids
    }
    change = {
        "type": "change",
        "revision": head.revision,
        "marks": marks,
        "removed": sorted(ids - marks.keys() - changes.keys()),
        "events": [],
        "changes": list(changes.values()),
        "tracking": view.tracking,
        "streams": streams_view(view.streams),
        "title": head.title,
        "agents": agents_view(view.agents),
    }
    return head.revision, encode(change)
