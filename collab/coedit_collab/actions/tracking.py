"""Turns the tracking of changes on and off."""

import asyncio

from coedit_collab.actions.replacement import check_size
from coedit_collab.document.tracking import placed_changes
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Turn
from coedit_engine.errors import Forbidden
from coedit_engine.tracking.folding import compare


async def set_tracking(turn: Turn, enabled: bool, base: str | None) -> Json:
    """With a base, its difference from the text takes the place of the changes."""
    batch, state, limits = turn.batch, turn.state, turn.config.limits
    if turn.link.kind != "human":
        raise Forbidden(
            "Only a person can turn tracking on or off. Ask an editor.", cause="agent-link"
        )
    state.require_sound()
    if base is not None:
        check_size(base, limits)
        writer, placed = batch.writer(turn.author, limits), await placed_changes(state)
        folded = await asyncio.to_thread(compare, base, state.text, placed, writer)
        await batch.put_changes(folded, turn.author)
    if enabled != state.tracking or base is not None:
        batch.set_tracking(enabled)
        batch.emit("document.tracking.updated", {"enabled": enabled}, turn.author.by)
    turn.targets.append("on" if enabled else "off")
    return {"tracking": enabled}
