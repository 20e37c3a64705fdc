"""Fills a store from backup records. Each document starts a new run, so no old client can merge."""

from collections.abc import Iterable
from dataclasses import fields

from coedit_collab.auth.credentials import new_id
from coedit_collab.auth.rights import OPERATOR_LINK
from coedit_collab.backup.format import ROWS, Progress, record_row
from coedit_collab.document.batch import Batch
from coedit_collab.document.state import DocumentState
from coedit_collab.observe.log import Log
from coedit_collab.records import AuditEntry, Head, Json, decode_mark, now_ms
from coedit_collab.store.bulk import Whole
from coedit_collab.store.commits import audit_statement
from coedit_collab.store.database import Statement
from coedit_collab.store.queries import Stored
from coedit_engine.marks import Author
from coedit_engine.text.spans import Span

_REBUILT = ("documents", "log", "snapshots", "projections", "authors")
_STATEMENTS_AT_ONCE = 500
_BYTES_AT_ONCE = 8 * 1024 * 1024
_ACTOR = OPERATOR_LINK.id


async def restore(
    store: Whole, records: Iterable[Json], documents: int, log: Log, progress: Progress
) -> None:
    """It replaces whatever the store holds."""
    tables = (*_REBUILT, *(table for table, _ in ROWS.values()))
    await store.write([(f"DELETE FROM {table}", ()) for table in tables])
    waiting: list[Statement] = []
    audit: list[AuditEntry] = []
    size = 0
    for record in records:
        if record["record"] == "document":
            head, statements = await _document(record, store, log)
            audit.append(_audit_entry(head, record["run"]))
        else:
            statements = [_statement(record)]
        waiting += statements
        size += sum(len(value) for _, row in statements for value in row if type(value) is bytes)
        if len(waiting) >= _STATEMENTS_AT_ONCE or size >= _BYTES_AT_ONCE:
            await store.write(waiting)
            waiting, size = [], 0
        progress("Documents", len(audit), documents)
    await store.write(waiting)
    last_id = (await store.fetch("SELECT max(id) FROM audit"))[0][0]
    await store.number_audit_after(_lifted(last_id or 0))
    await store.write([audit_statement(entry) for entry in audit])


def _lifted(number: int) -> int:
    """Past any number that a client can have seen since the backup."""
    return max(number, now_ms())


def _statement(record: Json) -> Statement:
    if record["record"] == "signing_key":
        # With it, a session from before is told `history-replaced` and not `unauthorized`.
        upsert = "ON CONFLICT (name) DO UPDATE SET value = $1"
        return f"INSERT INTO meta VALUES ('signing_key', $1) {upsert}", (record["value"],)
    table, columns = ROWS[record["record"]]
    numbers = ", ".join(f"${number + 1}" for number in range(len(columns)))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({numbers})", record_row(record)


async def _document(record: Json, store: Whole, log: Log) -> tuple[Head, list[Statement]]:
    head = Head(**{field.name: record[field.name] for field in fields(Head)})
    head.revision = 0  # so that no stored text is looked for
    state = DocumentState(Stored(head, [], [], [], []))
    head.revision, head.last_event = _lifted(record["revision"]), _lifted(head.last_event)
    batch = Batch(state, store, log)
    if head.share_state != "DELETED":
        pieces = [(text, Author(*author)) for text, *author in record["pieces"]]
        await batch.start_run(new_id(), pieces, "restore")
        head.editors = record["editors"]
        for mark in record["marks"]:
            span = Span(*mark["span"]) if mark["span"] else None
            batch.put_mark(decode_mark(mark["data"]), state.to_utf16(span))
        batch.bump_epoch("restore", _ACTOR)
        batch.seal()
        batch.emit("document.replaced", {"run": head.run}, _ACTOR)
    batch.commit.insert_head(head)
    state.document.close()
    return head, batch.commit.statements


def _audit_entry(head: Head, previous_run: str) -> AuditEntry:
    action, target = "backup.restore", f"run {previous_run}"
    return AuditEntry(
        head.slug, now_ms(), _ACTOR, _ACTOR, action, target, "applied", None, head.run, head.epoch
    )
