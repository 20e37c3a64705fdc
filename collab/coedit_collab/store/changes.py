"""A commit is a list of changes, which act in order.

A backend goes by their kinds and tables: changes of single rows are cheap, and those in different
tables commute. `sql` is the form that both databases take, with `values` as its parameters.
"""

from collections.abc import Sequence
from functools import cache
from operator import length_hint
from typing import Any, NamedTuple

from coedit_collab.records import (
    Attachment,
    AuditEntry,
    Chunk,
    Event,
    Head,
    Link,
    Receipt,
    Review,
    Version,
    to_json,
)
from coedit_collab.store import codecs, tables
from coedit_collab.store.codecs import Row, placeholders
from coedit_collab.store.tables import Table
from coedit_engine.marks import Author, Mark
from coedit_engine.streams import Stream

_SNAPSHOT_PERIOD_MS = 10 * 60 * 1000


class Insert(NamedTuple):
    """A new row. If it names its columns, the others take their defaults."""

    table: Table
    values: Row
    columns: tuple[str, ...] = ()

    @property
    def sql(self) -> str:
        return _insert(self.table, self.columns)


class Put(NamedTuple):
    """A whole row, whether or not there is one with its key."""

    table: Table
    values: Row

    @property
    def sql(self) -> str:
        return _put(self.table)


class Update(NamedTuple):
    """A whole row, in place of the one with its key."""

    table: Table
    values: Row

    @property
    def sql(self) -> str:
        return _update(self.table)


class Delete(NamedTuple):
    table: Table
    values: Row = ()
    where: str = "slug = $1"

    @property
    def sql(self) -> str:
        return f"DELETE FROM {self.table.name} WHERE {self.where}"


class Statement(NamedTuple):
    """Any other change. Like a `Delete`, it may touch a great many rows."""

    sql: str
    values: Row = ()


RowChange = Insert | Put | Update
Change = RowChange | Delete | Statement


@cache
def _insert(table: Table, given: tuple[str, ...] = ()) -> str:
    columns = given or table.columns
    return f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({placeholders(len(columns))})"


@cache
def _put(table: Table) -> str:
    action = "NOTHING" if table.keeps_first else f"UPDATE SET {_settings(table)[1]}"
    return f"{_insert(table)} ON CONFLICT ({table.key}) DO {action}"


@cache
def _update(table: Table) -> str:
    key, others = _settings(table)
    return f"UPDATE {table.name} SET {others} WHERE {key}"


def _settings(table: Table) -> tuple[str, str]:
    """`column = $n` for its key, and for its other columns."""
    others = {name: f"{name} = ${number + 1}" for number, name in enumerate(table.columns)}
    key = [others.pop(name) for name in table.key.split(", ")]
    return " AND ".join(key), ", ".join(others.values())


def size_of(changes: Sequence[Change]) -> int:
    """Of their texts and bytes. A number has no length."""
    size = 0
    for change in changes:
        size += sum(map(length_hint, change.values))
    return size


def audit_row(entry: AuditEntry) -> Insert:
    target = "; ".join(filter(None, (entry.target, entry.cause))) or None
    codec = codecs.AUDIT_ENTRY
    return Insert(tables.AUDIT, codec.encode(entry._replace(target=target)), (*codec.columns,))


class Commit:
    """Gathers the changes to one document."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.changes: list[Change] = []
        # What it does that a read would not show yet
        self.thins_versions = False
        self.acknowledged_up_to = 0
        self.attached: dict[str, Attachment | None] = {}

    def _add(self, kind: type[Insert | Put], table: Table, *values: Any) -> None:
        self.changes.append(kind(table, (self.slug, *values)))

    def _delete(self, table: Table, condition: str = "TRUE", *values: Any) -> None:
        self.changes.append(Delete(table, (self.slug, *values), f"slug = $1 AND {condition}"))

    def _run(self, sql: str, *values: Any) -> None:
        self.changes.append(Statement(sql, (self.slug, *values)))

    def insert_head(self, head: Head) -> None:
        self.changes.append(Insert(tables.DOCUMENTS, codecs.HEAD.encode(head)))

    def update_head(self, head: Head) -> None:
        self.changes.append(Update(tables.DOCUMENTS, codecs.HEAD.encode(head)))

    def append_log(self, row: Chunk) -> None:
        self._add(Insert, tables.LOG, *codecs.CHUNK.encode(row))

    def put_snapshot(self, snapshot: Chunk) -> None:
        """Of each period's earlier snapshots only the first stays, as a base for recent texts."""
        later = "revision > (SELECT min(revision) FROM snapshots WHERE slug = $1 AND at >= $2)"
        self._delete(tables.SNAPSHOTS, later, snapshot.at - snapshot.at % _SNAPSHOT_PERIOD_MS)
        self._add(Put, tables.SNAPSHOTS, *codecs.CHUNK.encode(snapshot))

    def put_projection(self, projection: Chunk) -> None:
        self._add(Put, tables.PROJECTIONS, *codecs.CHUNK.encode(projection))

    def put_link(self, revision: int, link: Link) -> None:
        self._add(Put, tables.LINKS, revision, *codecs.LINK.encode(link))

    def put_mark(self, revision: int, mark: Mark) -> None:
        settled = {"pending": 0, "deleted": 2}.get(mark.status, 1)
        self._add(Put, tables.MARKS, revision, mark.id, settled, codecs.encode_mark(mark))

    def put_stream(self, revision: int, stream: Stream) -> None:
        ended_at = stream.heard_at if stream.ended else 0
        self._add(Put, tables.STREAMS, revision, stream.id, ended_at, codecs.encode_stream(stream))

    def forget_streams(self, ended_before: int) -> None:
        self._delete(tables.STREAMS, "ended_at > 0 AND ended_at < $2", ended_before)

    def set_tracking(self, enabled: bool) -> None:
        self._add(Put, tables.SETTINGS, "tracking", to_json(enabled))

    def add_author(self, revision: int, client: int, clock: int, author: Author) -> None:
        """From that clock on, and until a later row, the client's text is this author's."""
        self._add(Put, tables.AUTHORS, revision, client, clock, *author)

    def rename_author(self, client: int, clock: int, name: str) -> None:
        update = "UPDATE authors SET name = $4 WHERE slug = $1 AND client = $2 AND clock = $3"
        self._run(update, client, clock, name)

    def add_version(self, version: Version, compressed_text: bytes) -> None:
        self._add(Insert, tables.VERSIONS, *codecs.VERSION.encode(version), compressed_text)

    def set_version_authors(self, version_id: str, authors: str) -> None:
        update = "UPDATE versions SET authors = $3 WHERE slug = $1 AND id = $2"
        self._run(update, version_id, authors)

    def drop_version(self, version_id: str) -> None:
        self._delete(tables.VERSIONS, "id = $2", version_id)

    def put_attachment(self, file: Attachment) -> None:
        self.attached[file.path] = file
        self._add(Put, tables.ATTACHMENTS, *codecs.ATTACHMENT.encode(file))

    def drop_attachment(self, path: str) -> None:
        self.attached[path] = None
        self._delete(tables.ATTACHMENTS, "path = $2", path)

    def end_upload(self, upload_id: str) -> None:
        self._delete(tables.UPLOADS, "id = $2", upload_id)

    def add_event(self, event: Event) -> None:
        self._add(Insert, tables.EVENTS, *codecs.EVENT.encode(event))
        if event.type.startswith("review."):
            self._add(Insert, tables.REVIEWS, *codecs.REVIEW.encode(Review(*event[:5])))

    def add_to_feed(self, space: str, event: Event, path: str | None) -> None:
        values = (space, self.slug, event.id, path, event.at)
        self.changes.append(Insert(tables.FEED, values, ("space", "slug", "event", "path", "at")))

    def add_sponsor(self, link_id: str, principal: str) -> None:
        self._add(Insert, tables.SPONSORS, link_id, principal)

    def put_ledger(self, ledger: str) -> None:
        self._add(Put, tables.SETTINGS, "references", ledger)

    def pass_pen(self, to_outsider: bool) -> None:
        self._add(Put, tables.SETTINGS, "outsider_writes", to_json(to_outsider))

    def leave_space(self) -> None:
        self._delete(tables.ENTRIES)

    def rename_reviewer(self, review_id: int, name: str) -> None:
        self._run("UPDATE reviews SET actor = $3 WHERE slug = $1 AND id = $2", review_id, name)

    def acknowledge_events(self, up_to: int, at: int, by: str) -> None:
        self.acknowledged_up_to = max(self.acknowledged_up_to, up_to)
        waiting = "slug = $1 AND id <= $2 AND acked_at IS NULL"
        self._run(f"UPDATE events SET acked_at = $3, acked_by = $4 WHERE {waiting}", up_to, at, by)

    def add_audit(self, entry: AuditEntry) -> None:
        self.changes.append(audit_row(entry))

    def add_receipt(self, receipt_id: str, receipt: Receipt) -> None:
        self._add(Insert, tables.RECEIPTS, receipt_id, *codecs.RECEIPT.encode(receipt))

    def forget_receipt(self, receipt_id: str) -> None:
        self._delete(tables.RECEIPTS, "id = $2", receipt_id)

    def set_aside(self, run: str) -> None:
        chunk = f"slug, {codecs.CHUNK.names}"
        for table in tables.HISTORY:
            source = f"CAST($2 AS TEXT), '{table.name}' FROM {table.name} WHERE slug = $1"
            self._run(f"INSERT INTO set_aside ({chunk}, run, source) SELECT {chunk}, {source}", run)

    def erase_run(self) -> None:
        for table in (tables.LOG, tables.SNAPSHOTS, tables.AUTHORS):
            self._delete(table)

    def erase_past(self) -> None:
        """All that quotes earlier text, besides the log."""
        self._delete(tables.VERSIONS)
        self._delete(tables.EVENTS)
        self._delete(tables.REVIEWS)
        self._delete(tables.MARKS, "settled <> 0")
        self._delete(tables.NOTICES, "mark NOT IN (SELECT id FROM marks WHERE slug = $1)")
