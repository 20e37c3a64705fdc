"""Reads a whole store as backup records, and notes what is damaged on the way."""

import zlib
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from coedit_collab.backup.format import Progress, row_record
from coedit_collab.document.authorship import Written, authored_pieces
from coedit_collab.document.state import DocumentState, damaged_settings
from coedit_collab.document.streaming import change_of
from coedit_collab.document.tracking import placed_changes
from coedit_collab.records import Attachment, Chunk, Head, Json
from coedit_collab.store import bulk
from coedit_collab.store.chunks import is_sound
from coedit_collab.store.codecs import (
    ENTRY,
    HEAD,
    UNREADABLE,
    decode_mark,
    decode_stream,
    encode_mark,
)
from coedit_collab.store.contents import has_content
from coedit_collab.store.database import Transaction
from coedit_collab.store.migrations import missing_tables
from coedit_collab.store.queries import read_content, read_setting, read_tracked_streams
from coedit_collab.store.record import read_settled_page
from coedit_collab.store.tables import (
    ATTACHED,
    ATTACHMENTS,
    BY_RECORD,
    CONTENTS,
    ENTRIES,
    HISTORY,
    SET_ASIDE,
    STREAMS,
    Table,
)
from coedit_engine.text.characters import only_place
from coedit_engine.text.spans import Span
from coedit_engine.tracking.placing import Placed

_MARKS_AT_ONCE = 500


class Survey:
    def __init__(self, store: Transaction, progress: Progress) -> None:
        self.documents = 0
        self.problems: list[str] = []
        self._store = store
        self._progress = progress
        self._is_whole: dict[str, bool] = {}  # by hash

    async def records(self) -> AsyncIterator[Json]:
        if key := await read_setting(self._store, "signing_key"):
            yield {"record": "signing_key", "value": key}
        missing = await missing_tables(self._store)
        for kind, table in BY_RECORD.items():
            if table in missing:
                continue
            if table is CONTENTS and ENTRIES in missing:
                table = replace(table, backed_up=ATTACHED)
            async for row in self._scan(table):
                try:
                    table.read_row(row)
                except (*UNREADABLE, zlib.error):
                    name = kind.replace("_", " ")
                    self.problems.append(f"{row['slug']}: {name} {row['id']} is unreadable.")
                else:
                    yield row_record(table, row)
        heads = await bulk.read_heads(self._store)
        if ATTACHMENTS not in missing:
            for row in [row async for row in self._scan(ATTACHMENTS)]:
                await self._check_file(row.pop("slug"), Attachment(**row))
        if ENTRIES not in missing:
            await self._check_entries({head.slug for head in heads})
        for head in heads:
            async for record in self._document(head, has_streams=STREAMS not in missing):
                yield record
            self.documents += 1
            self._progress("Documents", self.documents, len(heads))

    async def _scan(self, table: Table) -> AsyncIterator[Json]:
        done, total = 0, await bulk.count_rows(self._store, table)
        async for row in bulk.scan_rows(self._store, table):
            yield row
            done += 1
            self._progress(f"Rows of {table.name}", done, total)

    async def _check_file(self, owner: str, file: Attachment) -> None:
        if file.sha256 not in self._is_whole:
            self._is_whole[file.sha256] = await has_content(self._store, file)
        if not self._is_whole[file.sha256]:
            self.problems.append(f"{owner}: the bytes of the file {file.path!r} are damaged.")

    async def _check_entries(self, slugs: set[str]) -> None:
        for row in [row async for row in self._scan(ENTRIES) if not row["erased"]]:
            owner, entry = f"space {row['space']}", ENTRY.decode([row[c] for c in ENTRY.columns])
            if entry.slug is None:
                await self._check_file(owner, entry.file)
            elif entry.slug not in slugs:
                self.problems.append(f"{owner}: the document at {entry.path!r} is missing.")

    async def _document(self, head: Head, has_streams: bool) -> AsyncIterator[Json]:
        for name in damaged_settings(head):
            self.problems.append(f"{head.slug}: the setting `{name}` is unreadable.")
        columns = dict(zip(HEAD.columns, HEAD.encode(head), strict=True))
        record: Json = {"record": "document", **columns, "pieces": [], "marks": []}
        if head.share_state == "DELETED":
            yield record
            return
        stored, unreadable = await read_content(self._store, head)
        self.problems += [f"{head.slug}: mark {mark_id} is unreadable." for mark_id in unreadable]
        state = DocumentState(stored)
        pieces = await authored_pieces(self._store, Written.of(state))
        assert pieces is not None, "all is read from one moment"
        record["pieces"] = [[text, *author] for text, author in pieces]
        for mark, span in await state.placed_marks():
            if mark.anchor and not span:  # it points into history that is lost
                span = only_place(state.text, mark.source) or Span(0, 0)
            record["marks"].append({"data": encode_mark(mark), "span": span})
        if settled := [place async for place in self._settled_places(state)]:
            record["settled"] = settled
        placed = await placed_changes(state)
        if has_streams:
            placed += [change async for change in self._streamed_changes(state)]
        if placed:
            record["changes"] = [
                {"data": encode_mark(change), "span": span, "own": own}
                for change, span, own in placed
            ]
        yield record
        if state.damage:
            cause, revision = state.damage
            self.problems.append(
                f"{head.slug}: {cause}. The last good text is that of revision {revision} of "
                f"{head.revision}."
            )
            for table in HISTORY:
                for row in await bulk.read_rows(self._store, table, head.slug):
                    yield row_record(SET_ASIDE, row | {"run": head.run, "source": table.name})
        state.document.close()

    async def _streamed_changes(self, state: DocumentState) -> AsyncIterator[Placed]:
        """Those that its open streams would leave. No stream outlasts a restore to make its own."""
        head = state.head
        for stream_id, data in await read_tracked_streams(self._store, head.slug):
            try:
                stream = decode_stream(data)
            except UNREADABLE:
                self.problems.append(f"{head.slug}: stream {stream_id} is unreadable.")
            else:
                if placed := await change_of(state, stream, stream.heard_at, head.revision):
                    yield placed

    async def _settled_places(self, state: DocumentState) -> AsyncIterator[tuple[int, str, Span]]:
        """Their rows are backed up as they are, but their anchors will not outlast this run."""
        after, more = None, True
        while more:
            page, more = await read_settled_page(
                self._store, state.head.slug, after, _MARKS_AT_ONCE, "not in the state"
            )
            for after, data in page:
                await state.lay_out()
                with suppress(*UNREADABLE):  # the scan of its table has told of it
                    if span := state.span_of(decode_mark(data)):
                        yield *after, span

    async def check(self) -> None:
        """All that a backup reads, then the database's files and the history it would pass over."""
        self.problems += [f"The database file: {fault}" for fault in await self._store.faults()]
        async for _ in self.records():
            pass
        for table in HISTORY:
            async for row in self._scan(table):
                slug = row.pop("slug")
                if not is_sound(Chunk(**row)):
                    where = f"{table.name} at revision {row['revision']}"
                    self.problems.append(f"{slug}: bad checksum in {where}.")
