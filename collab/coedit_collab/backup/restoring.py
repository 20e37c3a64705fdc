"""Fills a store from backup records. Each document starts a new run, so no old client can merge."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from coedit_collab.auth.credentials import new_id
from coedit_collab.auth.rights import OPERATOR_LINK
from coedit_collab.backup.format import Progress, record_row
from coedit_collab.document.batch import Batch
from coedit_collab.document.state import DocumentState, damaged_settings
from coedit_collab.observe.log import Log
from coedit_collab.records import AuditEntry, Head, Json, now_ms
from coedit_collab.store import bulk
from coedit_collab.store.changes import Change, Commit, Put, audit_row, size_of
from coedit_collab.store.codecs import HEAD, decode_mark
from coedit_collab.store.database import Transaction
from coedit_collab.store.feeds import lift_feeds
from coedit_collab.store.migrations import KEEP_REVIEWS
from coedit_collab.store.notices import lift_inboxes
from coedit_collab.store.principals import end_all_sessions
from coedit_collab.store.queries import Stored
from coedit_collab.store.record import read_settled
from coedit_collab.store.tables import META
from coedit_collab.store.webhooks import SKIP_TO_RESTORE
from coedit_engine.crdt.anchors import make_anchor
from coedit_engine.marks import Author
from coedit_engine.text.spans import Span

_CHANGES_AT_ONCE = 500
_BYTES_AT_ONCE = 8 * 1024 * 1024
_ACTOR = OPERATOR_LINK.id
# What the rules protected is not known, so agents are kept from all of it.
_FOR_DAMAGED = {"file_format": "{}", "editors": "[]", "rules": '[{"id":"rules-were-damaged"}]'}


async def restore(
    store: Transaction, records: Iterable[Json], documents: int, log: Log, progress: Progress
) -> None:
    """It replaces whatever the store holds."""
    await store.write(bulk.emptying())
    waiting: list[Change] = []
    audit: list[AuditEntry] = []
    spaces: list[str] = []
    size = 0
    for record in records:
        if record["record"] == "document":
            if record.get("settled"):  # their rows are read back
                await store.write(waiting)
                waiting, size = [], 0
            head, changes = await _document(record, store, log)
            entry = AuditEntry.now(head, _ACTOR, _ACTOR, "backup.restore")
            audit.append(entry._replace(target=f"run {record['run']}"))
        elif record["record"] == "signing_key":
            # With it, a session from before is told `history-replaced` and not `unauthorized`.
            changes = [Put(META, ("signing_key", record["value"]))]
        else:
            changes = [bulk.insert_row(*record_row(record))]
            spaces += [record["id"]] if record["record"] == "space" else []
        waiting += changes
        size += size_of(changes)
        if len(waiting) >= _CHANGES_AT_ONCE or size >= _BYTES_AT_ONCE:
            await store.write(waiting)
            waiting, size = [], 0
        progress("Documents", len(audit), documents)
    await store.write([*waiting, KEEP_REVIEWS])
    await lift_feeds(store, spaces, now_ms())
    await store.write(SKIP_TO_RESTORE)
    await lift_inboxes(store, now_ms())
    await store.write(end_all_sessions(now_ms()))  # any of them may have been ended since
    audit += [AuditEntry.of_space(space, _ACTOR, _ACTOR, "backup.restore") for space in spaces]
    await store.number_audit_after(_lifted(await bulk.last_audit_id(store)))
    await store.write([audit_row(entry) for entry in audit])


def _lifted(number: int) -> int:
    """Past any number that a client can have seen since the backup."""
    return max(number, now_ms())


async def _document(record: Json, store: Transaction, log: Log) -> tuple[Head, list[Change]]:
    head = Head(**{name: record[name] for name in HEAD.columns if name in record})
    for name in damaged_settings(head):
        setattr(head, name, _FOR_DAMAGED[name])
    editors = head.editors
    head.revision = 0  # so that no stored text is looked for
    state = DocumentState(Stored(head, [], [], [], []))
    head.revision, head.last_event = _lifted(record["revision"]), _lifted(head.last_event)
    batch = Batch(state, store, log)
    if head.share_state != "DELETED":
        pieces = [(text, Author(*author)) for text, *author in record["pieces"]]
        await batch.start_run(new_id(), pieces, "restore")
        head.editors = editors
        for placed in record["marks"]:
            mark, span = decode_mark(placed["data"]), placed["span"] and Span(*placed["span"])
            if mark.kind != "comment":  # a client may have read a later wording
                mark = replace(mark, modified_in=batch.revision)
            batch.put_mark(mark, state.to_utf16(span))
        await _place_settled(batch, store, record.get("settled", []))
        for order, placed in enumerate(record.get("changes", ())):
            change = replace(decode_mark(placed["data"]), modified_in=batch.revision, tie=order)
            batch.place_change(change, Span(*placed["span"]), [Span(*own) for own in placed["own"]])
        batch.bump_epoch("restore", _ACTOR)
        batch.seal()
        batch.emit("document.replaced", {"run": head.run, "restoredAs": head.text_revision}, _ACTOR)
    batch.commit.insert_head(head)
    state.document.close()
    return head, batch.commit.changes


async def _place_settled(batch: Batch, store: Transaction, places: Sequence[Sequence[Any]]) -> None:
    """Anchors them in the new run. Each row keeps its revision, and so its place in the record."""
    state, slug = batch.state, batch.state.head.slug
    for start in range(0, len(places), _CHANGES_AT_ONCE):
        await state.lay_out()
        some, commit = places[start : start + _CHANGES_AT_ONCE], Commit(slug)
        marks = await read_settled(store, slug, [mark_id for _, mark_id, _ in some]) or {}
        for revision, mark_id, span in some:
            anchor = make_anchor(state.document, Span(*map(state.document.index.to_utf16, span)))
            commit.put_mark(
                revision, replace(marks[mark_id], anchor=anchor, modified_in=batch.revision)
            )
        await store.write(commit.changes)
