"""A hub's log with its audit trail beside it, and how a refusal is told."""

from typing import Any, TextIO

from coedit_collab.observe.audit import AuditWriter
from coedit_collab.observe.log import Log
from coedit_collab.records import AuditEntry, Json, Link
from coedit_collab.store.database import Database
from coedit_engine.errors import RateLimited, Refusal


def _facts(refusal: Refusal) -> Json:
    """Those that say what to change. The others may quote the document."""
    names = ("cause", "fault", "limit", "rule")
    return {name: refusal.facts[name] for name in names if name in refusal.facts}


class Journal(Log):
    def __init__(self, database: Database, stream: TextIO | None = None) -> None:
        super().__init__(stream)
        self.audit = AuditWriter(database, self)

    def log_refusal(self, entry: AuditEntry, **more: Any) -> None:
        fields = {"code": entry.code, "action": entry.action, "actor": entry.actor}
        if entry.cause:
            more["cause"] = entry.cause
        self.log("warning", "mutation refused", entry.slug, **fields, link=entry.link, **more)
        self.count_refusal(entry.code or "")

    def log_refused_request(self, entry: AuditEntry, refusal: Refusal, link: Link | None) -> None:
        """People know a named link by its own name, whatever its caller claims."""
        named = {"linkName": link.name} if link and link.name not in (None, entry.actor) else {}
        self.log_refusal(entry, **named, **_facts(refusal))

    def log_refusal_without_document(
        self, refusal: Refusal, action: str, actor: str | None
    ) -> None:
        """It names no slug, since a name that is no document may be a token in the wrong place."""
        if not isinstance(refusal, RateLimited):
            fields = {"code": refusal.code, "action": action, "actor": actor}
            self.log("warning", "mutation refused", None, **fields, **_facts(refusal))
            self.count_refusal(refusal.code)

    def log_refused_session(self, slug: str | None, reason: str, **fields: Any) -> None:
        self.log("warning", "session refused", slug, reason=reason, **fields)
        self.count_refusal(reason)

    def count_refusal(self, code: str) -> None:
        """Alone, it is for refusals that come in floods."""
        for watcher in self.watchers:
            watcher.refused(code)
