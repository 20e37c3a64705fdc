"""Versions: whole texts kept beside the log, to read, compare and restore."""

import asyncio
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coedit_collab.auth.credentials import new_id
from coedit_collab.document.batch import Batch, compress
from coedit_collab.records import to_json
from coedit_collab.store.database import Reader, Row
from coedit_engine.errors import NotFound, StoreUnavailable
from coedit_engine.ops import Op

_COLUMNS = "id, name, revision, at, authors"
_OLDEST_FIRST = "ORDER BY revision, at, id"

# What bounds a document's automatic versions. The first and the newest few always stay.
_NEWEST = 10
_MAX_COUNT = 100
_MAX_AUTHORS = 1000  # of one version
_MAX_BYTES = 1024 * 1024
_LEAST_ROOM = 20  # versions of the largest size, where those pass `_MAX_BYTES`
_OLD_MS = 24 * 3600 * 1000
_OLD_SPACING = 1 / 24  # of their age: an hour apart after a day, a day apart after some weeks


class Version(NamedTuple):
    id: str
    name: str | None
    revision: int
    at: int
    authors: list[str]  # who changed the text since the version before


class Automatic(NamedTuple):
    id: str
    at: int
    size: int
    authors: str = "[]"  # JSON


async def keep_version(batch: Batch, name: str | None = None) -> str | None:
    """Returns its id. An unnamed one is kept only if the text has changed since the last."""
    head = batch.state.head
    if name is None and head.editors == "[]":
        return None
    version_id = new_id()
    text = await compress(head.revision, batch.now, batch.state.text.encode())
    if name is None and head.revision > head.run_revision:
        await _thin(batch, Automatic(version_id, batch.now, len(text.data), head.editors))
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


async def keep_version_before(batch: Batch, ops: Sequence[Op], by: str) -> None:
    """A run of one author's edits is one version. A rewrite or a restore can always be undone."""
    goes_on = json.loads(batch.state.head.editors) == [by]
    if not goes_on or any(op.sets_whole_text for op in ops):
        await keep_version(batch)


async def _thin(batch: Batch, newest: Automatic) -> None:
    """The next version takes over the authors of one that is dropped."""
    if batch.commit.thins_versions:  # a read would not show what it has dropped
        return
    batch.commit.thins_versions = True
    rows = await batch.reader.fetch(
        f"SELECT id, at, length(data), authors, name FROM versions WHERE slug = $1 {_OLDEST_FIRST}",
        batch.state.head.slug,
    )
    automatic = [Automatic(*row[:-1]) for row in rows if row[-1] is None]
    dropped = {version.id for version in surplus([*automatic, newest])}
    inherited: list[str] = []
    for version_id, _, _, authors, _ in rows:
        if version_id in dropped:
            inherited += json.loads(authors)
            batch.commit.add("DELETE FROM versions WHERE slug = $1 AND id = $2", version_id)
        elif inherited:
            joined = to_json(list(dict.fromkeys(inherited + json.loads(authors)))[-_MAX_AUTHORS:])
            if joined != authors:
                update = "UPDATE versions SET authors = $3 WHERE slug = $1 AND id = $2"
                batch.commit.add(update, version_id, joined)
            inherited = []


def surplus(oldest_first: Sequence[Automatic]) -> Iterator[Automatic]:
    """Those to drop: each time, the one that leaves the smallest gap for its age.

    So versions grow sparser with age, and those at either end of a burst of edits outlast it.
    For want of room, those whose authors have many go before those whose authors have few.
    """
    kept, now = list(oldest_first), oldest_first[-1].at
    room = max(_MAX_BYTES, _LEAST_ROOM * max(version.size for version in kept))
    while True:
        crowded = len(kept) > _MAX_COUNT or sum(version.size for version in kept) > room
        shares = Counter(version.authors for version in kept)
        gaps = []
        for index, version in enumerate(kept[1:-_NEWEST], 1):
            age = max(now - version.at, 1)
            gap = (kept[index + 1].at - kept[index - 1].at) / age
            if crowded:
                gaps.append((gap / shares[version.authors], index))
            elif age > _OLD_MS:
                gaps.append((gap, index))
        if not gaps or not (crowded or min(gaps)[0] < _OLD_SPACING):
            return
        yield kept.pop(min(gaps)[1])


async def list_versions(reader: Reader, slug: str) -> list[Version]:
    query = f"SELECT {_COLUMNS} FROM versions WHERE slug = $1 {_OLDEST_FIRST}"
    return [_version(row) for row in await reader.fetch(query, slug)]


async def read_version(reader: Reader, slug: str, version_id: str) -> tuple[Version, str]:
    """The version and its text."""
    query = f"SELECT {_COLUMNS}, data FROM versions WHERE slug = $1 AND id = $2"
    rows = await reader.fetch(query, slug, version_id) if version_id.isalnum() else []
    if not rows:
        raise NotFound(
            "This document has no such version; automatic ones are thinned as they age. "
            "`GET /documents/:slug/versions` lists those it has."
        )
    try:
        return _version(rows[0]), (await asyncio.to_thread(zlib.decompress, rows[0][-1])).decode()
    except (zlib.error, TypeError):
        raise StoreUnavailable("the stored text of this version is damaged") from None


def _version(row: Row) -> Version:
    return Version(row[0], row[1], row[2], row[3], json.loads(row[4]))
