"""Puts on record those who ask for a session and are shut out, and so never reach a socket."""

from copy import copy

from coedit_collab.auth.causes import lost_access
from coedit_collab.auth.rights import Caller
from coedit_collab.clients.wire import Closing
from coedit_collab.records import AuditEntry
from coedit_collab.rooms.hub import Hub

_CLOSINGS = {
    "deleted": Closing.NOT_FOUND,
    "paused": Closing.PAUSED,
    "in-trash": Closing.PAUSED,
    "role-lowered": Closing.READ_ONLY,
}


async def record_if_shut_out(hub: Hub, slug: str, caller: Caller, unsent: bool) -> None:
    """With `unsent` the caller holds edits, so it is shut out too if it may only read."""
    async with hub.room(slug).reading(caller) as state:
        head, link = copy(state.head), state.link_of(caller)
        cause = lost_access(head, link, "editor" if unsent else "viewer")
    if link is not None and cause is None:
        return
    actor, link_id = (link and link.name) or caller.claim, link.id if link else None
    reason = _CLOSINGS.get(cause or "", Closing.UNAUTHORIZED).reason
    action = "live.edit" if unsent else "connection.refused"
    entry = AuditEntry.now(head, actor, link_id, action, reason)._replace(cause=cause)
    journal = hub.journal
    if journal.audit.is_repeat(entry):
        return
    if unsent:
        journal.log_refusal(entry)
    else:
        journal.log_refused_session(slug, reason, actor=actor, link=link_id, cause=cause)
    journal.audit.add(entry)
