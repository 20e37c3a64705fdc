"""Reading the audit trail."""

from coedit_collab.document.views import iso_time
from coedit_collab.records import Json
from coedit_collab.rooms.hub import Hub

_FIELDS = ("id", "at", "actor", "link", "action", "target", "outcome", "code", "run", "accessEpoch")
_READ = (
    "SELECT id, at, actor, link, action, target, outcome, code, run, epoch FROM audit "
    "WHERE slug = $1 AND id > $2 ORDER BY id LIMIT $3"
)
_FLUSH_SECONDS = 1


async def read_audit(hub: Hub, slug: str, after: int, limit: int) -> list[Json]:
    # A refusal that was answered a moment ago may still be on its way to the store.
    await hub.journal.audit.flush(_FLUSH_SECONDS)
    rows = await hub.database.fetch(_READ, slug, after, limit)
    return [dict(zip(_FIELDS, row, strict=True)) | {"at": iso_time(row[1])} for row in rows]
