"""The statements of one transaction on one document."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from coedit_collab.records import (
    AuditEntry,
    Chunk,
    Event,
    Head,
    Link,
    Receipt,
    encode_mark,
    to_json,
)
from coedit_collab.store.database import Statement
from coedit_engine.marks import Author, Mark

_HEAD_FIELDS = [field.name for field in fields(Head)]
HEAD_COLUMNS = ", ".join(_HEAD_FIELDS)
head_row = attrgetter(*_HEAD_FIELDS)

_NUMBERS = [f"${number}" for number in range(1, len(_HEAD_FIELDS) + 1)]
_INSERT_HEAD = f"INSERT INTO documents ({HEAD_COLUMNS}) VALUES ({', '.join(_NUMBERS)})"
_UPDATE_HEAD = (
    f"UPDATE documents SET ({', '.join(_HEAD_FIELDS[1:])}) = ({', '.join(_NUMBERS[1:])}) "
    "WHERE slug = $1"
)
_SNAPSHOT_PERIOD_MS = 10 * 60 * 1000


def audit_statement(entry: AuditEntry) -> Statement:
    target = "; ".join(filter(None, (entry.target, entry.cause))) or None
    return (
        "INSERT INTO audit (slug, at, actor, link, action, target, outcome, code, run, epoch) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
        entry._replace(target=target)[:-1],
    )


class Commit:
    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.statements: list[Statement] = []
        self.thins_versions = False

    def add(self, sql: str, *parameters: Any) -> None:
        """`$1` is the slug, and the parameters start at `$2`."""
        self.statements.append((sql, (self.slug, *parameters)))

    def insert_head(self, head: Head) -> None:
        self.statements.append((_INSERT_HEAD, head_row(head)))

    def update_head(self, head: Head) -> None:
        self.statements.append((_UPDATE_HEAD, head_row(head)))

    def append_log(self, row: Chunk) -> None:
        self.add("INSERT INTO log VALUES ($1, $2, $3, $4, $5)", *row)

    def put_snapshot(self, snapshot: Chunk) -> None:
        """Of each period's earlier snapshots only the first stays, as a base for recent texts."""
        self.add(
            "DELETE FROM snapshots WHERE slug = $1 AND revision > "
            "(SELECT min(revision) FROM snapshots WHERE slug = $1 AND at >= $2)",
            snapshot.at - snapshot.at % _SNAPSHOT_PERIOD_MS,
        )
        self.add(
            "INSERT INTO snapshots VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING", *snapshot
        )

    def put_projection(self, projection: Chunk) -> None:
        self.add(
            "INSERT INTO projections VALUES ($1, $2, $3, $4, $5) ON CONFLICT (slug) "
            "DO UPDATE SET revision = $2, at = $3, data = $4, checksum = $5",
            *projection,
        )

    def put_link(self, revision: int, link: Link) -> None:
        self.add(
            "INSERT INTO links VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (slug, id) "
            "DO UPDATE SET revision = $2, role = $5, name = $6, revoked = $9",
            revision,
            *link,
        )

    def put_mark(self, revision: int, mark: Mark) -> None:
        self.add(
            "INSERT INTO marks VALUES ($1, $2, $3, $4, $5) ON CONFLICT (slug, id) "
            "DO UPDATE SET revision = $2, settled = $4, data = $5",
            revision,
            mark.id,
            int(mark.status != "pending"),
            encode_mark(mark),
        )

    def add_author(self, revision: int, client: int, clock: int, author: Author) -> None:
        """From that clock on, and until a later row, the client's text is this author's."""
        self.add(
            "INSERT INTO authors VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
            revision,
            client,
            clock,
            *author,
        )

    def add_event(self, event: Event) -> None:
        self.add(
            "INSERT INTO events (slug, id, type, data, actor, at) VALUES ($1, $2, $3, $4, $5, $6)",
            event.id,
            event.type,
            to_json(event.data),
            event.actor,
            event.at,
        )

    def add_audit(self, entry: AuditEntry) -> None:
        self.statements.append(audit_statement(entry))

    def add_receipt(self, receipt_id: str, receipt: Receipt, at: int) -> None:
        result = to_json(receipt.result)
        self.add(
            "INSERT INTO receipts VALUES ($1, $2, $3, $4, $5)",
            receipt_id,
            receipt.digest,
            result,
            at,
        )

    def forget_receipt(self, receipt_id: str) -> None:
        self.add("DELETE FROM receipts WHERE slug = $1 AND id = $2", receipt_id)

    def set_aside(self, run: str) -> None:
        for table in ("snapshots", "log", "projections"):
            self.add(
                "INSERT INTO set_aside SELECT slug, revision, at, data, checksum, "
                f"CAST($2 AS TEXT), '{table}' FROM {table} WHERE slug = $1",
                run,
            )

    def erase_past(self) -> None:
        """All that quotes earlier text, besides the log."""
        self.erase("versions", "events")
        self.add("DELETE FROM marks WHERE slug = $1 AND settled = 1")

    def erase(self, *tables: str) -> None:
        for table in tables:
            self.add(f"DELETE FROM {table} WHERE slug = $1")
