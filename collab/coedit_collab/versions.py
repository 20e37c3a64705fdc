"""Versions: whole texts kept beside the log, to read, compare and restore."""

from coedit_collab.batch import Batch, compress
from coedit_collab.credentials import new_id


async def keep_version(batch: Batch, name: str | None = None) -> str | None:
    """Returns its id. An unnamed one is kept only if the text has changed since the last."""
    head = batch.state.head
    if name is None and head.editors == "[]":
        return None
    version_id = new_id()
    text = await compress(head.revision, batch.now, batch.state.text.encode())
    batch.commit.add(
        "INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, $7)",
        version_id,
        name,
        head.revision,
        batch.now,
        head.editors,
        text.data,
    )
    head.editors = "[]"
    return version_id
