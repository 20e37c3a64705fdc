"""Gives a document its own rows for the files of its space that insiders have referred to.

The engine's `vouching.py` has the rule. A key costs nothing, unless the last was another kind of
writer's. The rest is done after a pause, and before anyone reads the document's files.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict

from coedit_collab.document.batch import Batch
from coedit_collab.document.state import DocumentState
from coedit_collab.records import Attachment, to_json
from coedit_collab.store.queries import read_attachments
from coedit_collab.store.spaces import read_files_named, read_ledger
from coedit_engine.limits import Limits
from coedit_engine.links.resolving import Paths
from coedit_engine.links.vouching import Counts, Ledger, target_of, written_path

_INLINE_CHARACTERS = 50_000


def is_behind(state: DocumentState) -> bool:
    place = state.place
    if place is None or place.entry.erased or state.damage or state.head.share_state == "DELETED":
        return False
    return state.referenced_as_of != (state.head.text_revision, place.space.revision)


async def take_pen(batch: Batch, is_insider: bool, limits: Limits) -> None:
    """Before a write that may change the text."""
    state = batch.state
    if (place := state.place) is None or place.outsider_writes != is_insider:
        return
    counts = await _count(state)
    async with _ledger(batch) as ledger:
        await _give(batch, ledger, ledger.account(counts, place.outsider_writes), limits)
        if not is_insider:
            ledger.start_from(counts)
    batch.commit.pass_pen(not is_insider)
    state.place = place._replace(outsider_writes=not is_insider)


async def catch_up(batch: Batch, limits: Limits) -> None:
    state = batch.state
    if (place := state.place) is None:
        return
    counts = await _count(state)
    async with _ledger(batch) as ledger:
        await _give(batch, ledger, ledger.account(counts, place.outsider_writes), limits)
    state.referenced_as_of = (state.head.text_revision, place.space.revision)


async def begin_adopted(batch: Batch) -> None:
    """Outsiders wrote all of its text. What shows the space's own bytes already opens nothing."""
    place, counts = batch.state.place, await _count(batch.state)
    assert place is not None
    own = await read_attachments(batch.reader, batch.commit.slug)
    targets = await _targets(batch, list(counts.real))
    batch.commit.pass_pen(to_outsider=False)
    async with _ledger(batch) as ledger:
        ledger.barred, ledger.given = dict(counts.possible), {}
        for reference, file in targets.items():
            if file.path in own and own[file.path].sha256 == file.sha256:
                del ledger.barred[reference]


async def follow_mending(batch: Batch, before: str, after: str, limits: Limits) -> None:
    """Before an edit that only makes the text's links lead where they led."""
    await catch_up(batch, limits)
    async with _ledger(batch) as ledger:
        if ledger.barred:
            await asyncio.to_thread(ledger.follow_mending, before, after)


async def _count(state: DocumentState) -> Counts:
    if len(state.text) < _INLINE_CHARACTERS:
        return state.count_references(state.text)
    return await asyncio.to_thread(state.count_references, state.text)


@asynccontextmanager
async def _ledger(batch: Batch) -> AsyncIterator[Ledger]:
    if batch.ledger is None:
        batch.ledger = await read_ledger(batch.reader, batch.commit.slug)
    ledger = Ledger(**json.loads(batch.ledger))
    yield ledger
    if (stored := to_json({k: v for k, v in asdict(ledger).items() if v})) != batch.ledger:
        batch.ledger = stored
        batch.commit.put_ledger(stored)


async def _targets(batch: Batch, references: list[str]) -> dict[str, Attachment]:
    """For those that lead to a file, that file under the path as it is written."""
    place = batch.state.place
    assert place is not None
    named = await read_files_named(batch.reader, place.space.id, references)
    by_path = {entry.path: entry for entry in named}
    paths = Paths(by_path)
    return {
        each: by_path[target].file._replace(path=written_path(each))
        for each in references
        if (target := target_of(each, place.entry.path, paths))
    }


async def _give(batch: Batch, ledger: Ledger, vouched: list[str], limits: Limits) -> None:
    """A row follows its file's new content, and outlasts the file."""
    files = {file.path: file for file in (await _targets(batch, vouched)).values()}
    ledger.given = {path: sha256 for path, sha256 in ledger.given.items() if path in files}
    if not (due := [file for file in files.values() if ledger.given.get(file.path) != file.sha256]):
        return
    own = await batch.attached()
    for file in due:
        if file.path not in own and len(own) >= limits.max_attachments:
            continue
        ledger.given[file.path] = file.sha256
        if file.path not in own or own[file.path].sha256 != file.sha256:
            own[file.path] = file
            batch.commit.put_attachment(file)
            batch.emit("attachment.added", {"path": file.path, "sha256": file.sha256}, file.author)
