"""Puts on record those who ask for a session and are shut out, and so never reach a socket."""

from coedit_collab.auth.causes import lost_access
from coedit_collab.auth.rights import Caller
from coedit_collab.clients.wire import Closing
from coedit_collab.records import AuditEntry, now_ms
from coedit_collab.rooms.hub import Hub

_CLOSINGS = {
    "deleted": Closing.NOT_FOUND,
    "paused": Closing.PAUSED,
    "role-lowered": Closing.READ_ONLY,
}


async def record_if_shut_out(hub: Hub, slug: str, caller: Caller, unsent: bool) -> None:
    """With `unsent` the caller holds edits, so it is shut out too if it may only read."""
    async with hub.room(slug).reading() as state:
        head, link = state.head, state.link_of(caller)
        cause = lost_access(head, link, "editor" if unsent else "viewer")
        run, epoch = head.run, head.epoch
    if link is not None and cause is None:
        return
    actor, link_id = (link and link.name) or caller.claim, link.id if link else None
    reason = _CLOSINGS.get(cause or "", Closing.UNAUTHORIZED).reason
    action = "live.edit" if unsent else "connection.refused"
    entry = AuditEntry(
        slug, now_ms(), actor, link_id, action, None, "refused", reason, run, epoch, cause
    )
    journal = hub.journal
    if journal.audit.is_repeat(entry):
        return
    if unsent:
        journal.log_refusal(entry)
    else:
        fields = {"reason": reason, "actor": actor, "link": link_id, "cause": cause}
        journal.log("warning", "session refused", slug, **fields)
        journal.count_refusal(reason)
    journal.audit.add(entry)
