"""The text of an earlier revision, from the log."""

from collections.abc import AsyncIterator, Sequence

from coedit_collab.document.state import sound_rows
from coedit_collab.pacing import breathe
from coedit_collab.records import Head
from coedit_collab.store.chunks import unpack
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_past
from coedit_engine.crdt.document import Document


async def text_at(reader: Reader, head: Head, revision: int) -> str | None:
    """None if the log no longer reaches that revision."""
    if not head.run_revision <= revision <= head.revision:
        return None
    texts = [past.text async for _, past in documents_at(reader, head, [revision])]
    return texts[0] if texts else None


async def documents_at(
    reader: Reader, head: Head, revisions: Sequence[int]
) -> AsyncIterator[tuple[int, Document]]:
    """One document, brought to each of these rising revisions for as far as the log reaches."""
    snapshot, log = await read_past(reader, head.slug, revisions[0], revisions[-1])
    if snapshot is None or (encoded := unpack(snapshot)) is None:
        return
    rows, _ = sound_rows(log, snapshot.revision, revisions[-1])
    past, done = Document(head.run), 0
    past.replay([encoded])
    await breathe(len(encoded))
    for revision in revisions:
        if (stop := revision - snapshot.revision) > len(rows):
            return
        past.replay(row.data for row in rows[done:stop] if row.data)
        done = stop
        yield revision, past
