"""The bytes of files: kept once for each hash, in pieces so small that typing goes on between them.

Content stays while an attachment, an entry or an upload names its hash. An upload is noted before
its first piece is written, and the commit that gives it a path drops the note.
"""

import asyncio
from collections.abc import AsyncIterator
from hashlib import sha256

from coedit_collab.records import Attachment
from coedit_collab.store.changes import Delete, Insert, Put
from coedit_collab.store.database import Database, Reader
from coedit_collab.store.tables import CONTENTS, META, UPLOADS
from coedit_engine.errors import Refusal

PIECE_BYTES = 256 * 1024
_REST_SECONDS = 0.005
_PATIENCE_SECONDS = 5
_ABANDONED_MS = 24 * 3600 * 1000
# Noting an upload and erasing a piece both write this row first. So on replicas an upload is
# either seen by the eraser, or starts after the piece has gone.
_TURN = Put(META, ("contents_turn", ""))
_UNUSED = " AND ".join(
    f"NOT EXISTS (SELECT 1 FROM {table} WHERE {table}.sha256 = contents.sha256)"
    for table in ("attachments", "entries", "uploads")
)


class DamagedContent(Refusal):
    code = "ATTACHMENT_DAMAGED"

    def __init__(self, path: str) -> None:
        super().__init__(
            "The stored bytes of this file are damaged, or it was removed just now. "
            "Uploading it again mends it.",
            path=path,
        )


async def stage(
    database: Database, slug: str, upload_id: str, file: Attachment, data: bytes, timeout: float
) -> None:
    """It writes over pieces that are there, which mends them and hides who else has the file."""
    database.require_room(len(data))
    note = Insert(UPLOADS, (slug, upload_id, file.sha256, file.at))
    await database.execute([_TURN, note], timeout)
    for number, start in enumerate(range(0, len(data), PIECE_BYTES)):
        if number:
            await asyncio.sleep(_REST_SECONDS)
        piece = Put(CONTENTS, (file.sha256, number, data[start : start + PIECE_BYTES]))
        await database.execute([piece], timeout)


async def unstage(database: Database, slug: str, upload_id: str) -> None:
    note = Delete(UPLOADS, (slug, upload_id), "slug = $1 AND id = $2")
    await database.execute([note], _PATIENCE_SECONDS)


async def read_pieces(reader: Reader, file: Attachment) -> AsyncIterator[bytes]:
    """It raises in place of the last piece if the whole does not have its hash."""
    digest, count = sha256(), -(-file.size // PIECE_BYTES)
    query = "SELECT data FROM contents WHERE sha256 = $1 AND number = $2"
    for number in range(count):
        rows = await reader.fetch(query, file.sha256, number)
        if not rows or not isinstance(piece := rows[0][0], bytes):
            raise DamagedContent(file.path)
        digest.update(piece)
        if number == count - 1 and digest.hexdigest() != file.sha256:
            raise DamagedContent(file.path)
        yield piece


async def has_content(reader: Reader, file: Attachment) -> bool:
    try:
        async for _ in read_pieces(reader, file):
            pass
    except DamagedContent:
        return False
    return True


async def drop_abandoned(database: Database, now: int) -> None:
    """The notes of uploads whose server stopped halfway."""
    before = now - _ABANDONED_MS
    if await database.fetch("SELECT 1 FROM uploads WHERE at < $1", before):
        await database.execute([Delete(UPLOADS, (before,), "at < $1")], _PATIENCE_SECONDS)


async def erase_unused(database: Database, slug: str | None = None) -> None:
    """With a slug it works under that document's lock, and so may use the room kept for that."""
    where = f"sha256 = $1 AND number = $2 AND {_UNUSED}"
    for key in await database.fetch(f"SELECT sha256, number FROM contents WHERE {_UNUSED}"):
        changes = (_TURN, Delete(CONTENTS, tuple(key), where))
        if slug is None:
            await database.execute(changes, _PATIENCE_SECONDS)
        else:
            await database.execute_on(slug, changes, _PATIENCE_SECONDS)
        await asyncio.sleep(_REST_SECONDS)
