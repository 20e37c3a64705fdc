"""Reads a whole store as backup records, and notes what is damaged on the way."""

import json
import zlib
from collections.abc import AsyncIterator
from dataclasses import asdict

from coedit_collab.backup.format import BINARY, ROWS, Progress, row_record
from coedit_collab.document.authorship import Written, authored_pieces
from coedit_collab.document.state import DocumentState
from coedit_collab.records import Chunk, Head, Json, decode_mark, encode_mark
from coedit_collab.store.bulk import Whole
from coedit_collab.store.chunks import is_sound
from coedit_collab.store.commits import HEAD_COLUMNS
from coedit_collab.store.deleting import outlasts_erasing
from coedit_collab.store.queries import Stored
from coedit_engine.marks import Mark
from coedit_engine.text.characters import only_place
from coedit_engine.text.spans import Span

_CHUNK_COLUMNS = "revision, at, data, checksum"
_UNREADABLE = (ValueError, TypeError, KeyError, zlib.error)


class Survey:
    def __init__(self, store: Whole, progress: Progress) -> None:
        self.documents = 0
        self.problems: list[str] = []
        self._store = store
        self._progress = progress

    async def records(self) -> AsyncIterator[Json]:
        for row in await self._store.fetch("SELECT value FROM meta WHERE name = 'signing_key'"):
            yield {"record": "signing_key", "value": row[0]}
        for kind in ROWS:
            async for record in self._rows(kind):
                yield record
        heads = await self._store.fetch(f"SELECT {HEAD_COLUMNS} FROM documents ORDER BY slug")
        for row in heads:
            async for record in self._document(Head(*row)):
                yield record
            self.documents += 1
            self._progress("Documents", self.documents, len(heads))

    async def _rows(self, kind: str) -> AsyncIterator[Json]:
        table, columns = ROWS[kind]
        source = f"FROM {table} WHERE {outlasts_erasing(table)}"
        source += " AND settled = 1" if kind == "settled_mark" else ""
        done, total = 0, (await self._store.fetch(f"SELECT count(*) {source}"))[0][0]
        rows_at_once = 16 if kind in BINARY else 1000
        async for row in self._store.scan(f"SELECT {', '.join(columns)} {source}", rows_at_once):
            if _is_readable(kind, dict(zip(columns, row, strict=True))):
                yield row_record(kind, row)
            else:
                name = kind.replace("_", " ")
                self.problems.append(f"{row[0]}: {name} {row[columns.index('id')]} is unreadable.")
            done += 1
            self._progress(f"Rows of {table}", done, total)

    async def _document(self, head: Head) -> AsyncIterator[Json]:
        record: Json = {"record": "document", **asdict(head), "pieces": [], "marks": []}
        if head.share_state == "DELETED":
            yield record
            return
        stored = await self._read(head)
        state = DocumentState(stored)
        pieces = await authored_pieces(self._store, Written.of(state))
        assert pieces is not None, "all is read from one moment"
        record["pieces"] = [[text, *author] for text, author in pieces]
        for mark, span in await state.placed_marks():
            place = (span or _by_its_words(mark, state.text)) if mark.anchor else None
            record["marks"].append({"data": encode_mark(mark), "span": place})
        yield record
        if state.damage:
            cause, revision = state.damage
            self.problems.append(
                f"{head.slug}: {cause}. The last good text is that of revision {revision} of "
                f"{head.revision}."
            )
            for table in ("snapshots", "log", "projections"):
                query = f"SELECT slug, {_CHUNK_COLUMNS} FROM {table} WHERE slug = $1"
                for row in await self._store.fetch(query, head.slug):
                    yield row_record("set_aside", (*row, head.run, table))
        state.document.close()

    async def _read(self, head: Head) -> Stored:
        """Unlike a room's load, it goes on past a mark that cannot be read."""
        newest = "(SELECT max(revision) FROM snapshots WHERE slug = $1)"
        chunks = f"SELECT {_CHUNK_COLUMNS} FROM {{}} WHERE slug = $1"
        queries = (
            "SELECT id, data FROM marks WHERE slug = $1 AND settled = 0",
            f"{chunks.format('log')} AND revision > coalesce({newest}, 0) ORDER BY revision",
            f"{chunks.format('snapshots')} AND revision = {newest}",
            chunks.format("projections"),
        )
        rows, log, *single = await self._store.read([(sql, (head.slug,)) for sql in queries])
        marks = []
        for mark_id, data in rows:
            try:
                marks.append(decode_mark(data))
            except _UNREADABLE:
                self.problems.append(f"{head.slug}: mark {mark_id} is unreadable.")
        snapshot, projection = (Chunk(*found[0]) if found else None for found in single)
        return Stored(head, [], marks, [], [Chunk(*row) for row in log], snapshot, projection)

    async def check(self) -> None:
        """All that a backup reads, then the database's files and the history it would pass over."""
        self.problems += [f"The database file: {fault}" for fault in await self._store.faults()]
        async for _ in self.records():
            pass
        for table in ("log", "snapshots", "projections"):
            done, total = 0, (await self._store.fetch(f"SELECT count(*) FROM {table}"))[0][0]
            query = f"SELECT slug, {_CHUNK_COLUMNS} FROM {table}"
            async for slug, *chunk in self._store.scan(query, 200 if table == "log" else 16):
                if not is_sound(Chunk(*chunk)):
                    self.problems.append(f"{slug}: bad checksum in {table} at revision {chunk[0]}.")
                done += 1
                self._progress(f"Rows of {table}", done, total)


def _is_readable(kind: str, row: Json) -> bool:
    try:
        if kind == "version":
            zlib.decompress(row["data"]).decode()
        elif kind == "event":
            json.loads(row["data"])
        elif kind == "settled_mark":
            decode_mark(row["data"])
    except _UNREADABLE:
        return False
    return True


def _by_its_words(mark: Mark, text: str) -> Span:
    """For an anchor into history that is lost."""
    return only_place(text, mark.source) or Span(0, 0)
