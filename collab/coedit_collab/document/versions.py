"""Versions: whole texts kept beside the log, to read, compare and restore."""

import asyncio
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from coedit_collab.auth.credentials import new_id
from coedit_collab.document.batch import Batch, compress
from coedit_collab.document.editors import Editor, decode_editors, encode_editors
from coedit_collab.records import Version, VersionSize
from coedit_collab.store.database import Reader
from coedit_collab.store.queries import find_version, read_version_sizes
from coedit_engine.errors import NotFound, StoreUnavailable
from coedit_engine.ops import Op, StreamOp

# What bounds a document's automatic versions. The first and the newest few always stay.
_NEWEST = 10
_MAX_COUNT = 100
_MAX_AUTHORS = 1000  # of one version
_MAX_BYTES = 1024 * 1024
_LEAST_ROOM = 20  # versions of the largest size, where those pass `_MAX_BYTES`
_OLD_MS = 24 * 3600 * 1000
_OLD_SPACING = 1 / 24  # of their age: an hour apart after a day, a day apart after some weeks


async def keep_version(batch: Batch, name: str | None = None) -> str | None:
    """Returns its id. An unnamed one is kept only if the text has changed since the last."""
    head = batch.state.head
    if name is None and head.editors == "[]":
        return None
    version_id = new_id()
    # An automatic one is kept late, often as someone else's edit begins.
    at = batch.now if name else head.text_updated_at
    text = await compress(head.revision, batch.now, batch.state.text.encode())
    if name is None and head.revision > head.run_revision:
        await _thin(batch, VersionSize(version_id, at, len(text.data), head.editors))
    version = Version(version_id, name, head.revision, at, json.loads(head.editors))
    batch.commit.add_version(version, text.data)
    head.editors = "[]"
    return version_id


async def keep_version_before(batch: Batch, ops: Sequence[Op], editor: Editor) -> None:
    """A run of one author's edits is one version. A rewrite or a restore can always be undone."""
    begins_stream = any(isinstance(op, StreamOp) for op in ops)
    is_new = not batch.state.is_streamed_into and (begins_stream or batch.editors != (editor,))
    if is_new or any(op.sets_whole_text for op in ops):
        await keep_version(batch)


async def keep_version_before_typing(batch: Batch) -> None:
    """People share a version with each other, but not with an agent, a save or a restore."""
    editors = batch.editors
    if any(each.is_by_hand for each in editors) or batch.state.is_streamed_into:
        return
    if any(each.stands_apart for each in editors):
        batch.seal()
        await keep_version(batch)


async def _thin(batch: Batch, newest: VersionSize) -> None:
    """The next version takes over the authors of one that is dropped."""
    if batch.commit.thins_versions:  # a read would not show what it has dropped
        return
    batch.commit.thins_versions = True
    stored = await read_version_sizes(batch.reader, batch.state.head.slug)
    automatic = [version for version in stored if version.name is None]
    dropped = {version.id for version in surplus([*automatic, newest])}
    inherited: list[Editor] = []
    for version_id, _, _, authors, _ in stored:
        if version_id in dropped:
            inherited += decode_editors(authors)
            batch.commit.drop_version(version_id)
        elif inherited:
            editors = dict.fromkeys([*inherited, *decode_editors(authors)])
            joined = encode_editors(list(editors)[-_MAX_AUTHORS:])
            if joined != authors:
                batch.commit.set_version_authors(version_id, joined)
            inherited = []


def surplus(oldest_first: Sequence[VersionSize]) -> Iterator[VersionSize]:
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


async def read_version(reader: Reader, slug: str, version_id: str) -> tuple[Version, str]:
    """The version and its text."""
    found = await find_version(reader, slug, version_id) if version_id.isalnum() else None
    if found is None:
        raise NotFound(
            "This document has no such version; automatic ones are thinned as they age. "
            "`GET /documents/:slug/versions` lists those it has."
        )
    try:
        return found[0], (await asyncio.to_thread(zlib.decompress, found[1])).decode()
    except (zlib.error, TypeError):
        raise StoreUnavailable("the stored text of this version is damaged") from None
