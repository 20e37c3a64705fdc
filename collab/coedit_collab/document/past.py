"""The text of an earlier revision, from the log."""

from coedit_collab.document.state import sound_rows
from coedit_collab.records import Head
from coedit_collab.store.chunks import unpack
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import read_past
from coedit_engine.crdt.document import Document


async def text_at(reader: Reader, head: Head, revision: int) -> str | None:
    """None if the log no longer reaches that revision."""
    if not head.run_revision <= revision <= head.revision:
        return None
    snapshot, log = await read_past(reader, head.slug, revision)
    encoded = unpack(snapshot)
    if snapshot is None or encoded is None or sound_rows(log, snapshot.revision, revision)[1]:
        return None
    past = Document(head.run)
    past.replay([encoded, *(row.data for row in log if row.data)])
    return past.text
