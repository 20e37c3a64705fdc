"""The title that a document takes from its file's name, and which follows that name."""

import asyncio
import posixpath
from contextlib import suppress
from dataclasses import replace

from coedit.api.create import default_title
from coedit.api.state import rename
from coedit.http.endpoint import Call
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Turn
from coedit_collab.store.spaces import read_tree
from coedit_engine.errors import Refusal


def untitled(path: str) -> str:
    """The title of a document that gives itself none."""
    return posixpath.splitext(posixpath.basename(path))[0]


async def follow_name(call: Call, old: str, new: str) -> None:
    """After a move or a restore, which stands even if the document refuses this write."""
    before, after = untitled(old), untitled(new)
    if before == after:
        return

    async def step(turn: Turn) -> Json:
        state = turn.state
        turn.audited = bool(
            state.place
            and state.place.entry.path == new
            and state.head.title == before
            and await asyncio.to_thread(default_title, state.text, "") != before
        )
        return await rename(turn, after) if turn.audited else {}

    with suppress(Refusal):
        for listed in await read_tree(call.hub.database, call.space_id, new):
            if (slug := listed.entry.slug) and (listed.entry.path, listed.title) == (new, before):
                intent = replace(await call.space_intent(), idempotency=None)
                await call.hub.write(replace(intent, slug=slug, action="document.title"), step)
