"""Reading the audit trail."""

from coedit_collab.document.views import iso_time
from coedit_collab.records import Json
from coedit_collab.rooms.hub import Hub
from coedit_collab.store.queries import read_trail

_SHOWN = ("actor", "link", "action", "target", "outcome", "code", "run")
_FLUSH_SECONDS = 1


async def read_audit(hub: Hub, slug: str, after: int, limit: int) -> list[Json]:
    # A refusal that was answered a moment ago may still be on its way to the store.
    await hub.journal.audit.flush(_FLUSH_SECONDS)
    return [
        {"id": number, "at": iso_time(entry.at)}
        | {name: getattr(entry, name) for name in _SHOWN}
        | {"accessEpoch": entry.epoch}
        for number, entry in (await read_trail(hub.database, slug, after, limit)).items()
    ]
