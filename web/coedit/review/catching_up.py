"""Waits for the sync, which may be another process's, to bring files and documents together."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Sized
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from coedit.client import Connection, client_for
from coedit.filesync.folder.listing import Listing
from coedit.review.places import Item, Place, Standing, Together
from coedit.review.scope import Scope

_STUCK_SECONDS = 30  # the longest pause between two writes of a file is 10
_FIRST_PAUSE_SECONDS, _LAST_PAUSE_SECONDS = 0.05, 1


async def _looks(left: Sized, hurry: asyncio.Event | None) -> AsyncIterator[None]:
    """It goes on for as long as what is left grows less."""
    pause, least, deadline = _FIRST_PAUSE_SECONDS, None, 0.0
    while True:
        yield
        if least is None or len(left) < least:
            least, deadline = len(left), time.monotonic() + _STUCK_SECONDS
        if not left or time.monotonic() > deadline or (hurry and hurry.is_set()):
            return
        await asyncio.sleep(pause := min(1.5 * pause, _LAST_PAUSE_SECONDS))


async def to_server(
    place: Place, connection: Connection, scope: Scope, hurry: asyncio.Event
) -> list[Path]:
    """Gives the files whose last save has not reached their document."""
    if not isinstance(place, Together):
        return await _same_text(place, connection, [Item(place.path, place.name)], hurry)
    unheard: list[Path] = []
    async for _ in _looks(unheard, hurry):
        unheard[:] = await asyncio.to_thread(_unheard, place, scope)
    entries = (await asyncio.to_thread(place.ledger)).present().items()
    # The ledger does not follow a file that another process still keeps in step alone.
    alone = [Item(place.path / entry.path, slug) for slug, entry in entries if entry.alone]
    alone = [item for item in alone if scope.covers(item.file)]
    return unheard + await _same_text(place, connection, alone, hurry)


def _unheard(place: Together, scope: Scope) -> list[Path]:
    (listing := Listing(place.path, place.kept.data)).refresh()
    ledger, on_disk = place.ledger(), listing.documents
    entries = {entry.path: entry for entry in ledger.present().values()}
    paths = on_disk.keys() ^ entries.keys()
    paths |= {each.path for each in ledger.entries.values() if each.gone_at and each.listed}
    for path in on_disk.keys() & entries.keys():
        entry = entries[path]
        is_same = entry.stamp == on_disk[path] or entry.digest == _digest(place.path / path)
        if entry.is_moved or not (is_same or entry.alone):
            paths.add(path)
    files = (place.path / path for path in sorted(paths - ledger.skipped.keys()))
    return [file for file in files if scope.covers(file)]


def _digest(file: Path) -> str:
    with suppress(OSError):
        return sha256(file.read_bytes()).hexdigest()
    return ""


async def to_disk(
    place: Place, connection: Connection, then: dict[str, Standing], now: dict[str, Standing]
) -> list[Path]:
    """Gives the files that still lack what has changed in between."""
    items = [
        each.item for slug, each in now.items() if slug not in then or each[:2] != then[slug][:2]
    ]
    taken = {each.item.file for each in now.values()}
    staying = [each.item.file for each in then.values() if each.item.file not in taken]
    behind = await _same_text(place, connection, items, None)
    async for _ in _looks(staying, None):
        staying[:] = [file for file in staying if _is_listed(file)]
    return sorted(behind + staying)


def _is_listed(file: Path) -> bool:
    """By that very name, which a disk that is blind to case would not tell."""
    with suppress(OSError):
        return file.name in os.listdir(file.parent)
    return False


async def _same_text(
    place: Place, connection: Connection, items: list[Item], hurry: asyncio.Event | None
) -> list[Path]:
    """Any text that the document has had since the wait began will do, as someone may type on."""
    seen: dict[Item, set[int]] = {item: set() for item in items}
    async for _ in _looks(seen, hurry):
        for item in list(seen):
            state = await client_for(place.document(connection, item)).read()
            # A file is spared the carriage returns that would mix its line ends.
            seen[item].add(hash(state["markdown"].replace("\r", "")))
            text = await asyncio.to_thread(item.text)
            if text is not None and hash(text.replace("\r", "")) in seen[item]:
                del seen[item]
    return [item.file for item in seen]
