"""A space's files. Their bytes are stored first, so the write that names them is small."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from coedit_collab.auth.credentials import new_id
from coedit_collab.document.views import iso_time
from coedit_collab.records import Attachment, Deletion, Entry, Json, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.rooms.mutation import Intent, Step, Turn
from coedit_collab.rooms.retention import attempt
from coedit_collab.rooms.upkeep import bring_files_up_to_date
from coedit_collab.spaces import tree
from coedit_collab.spaces.writing import SpaceTurn, entry_view, holding, locate, publish, seal
from coedit_collab.store import contents
from coedit_collab.store.database import Busy, Reader
from coedit_collab.store.spaces import SpaceCommit, find_entry, find_place
from coedit_engine.errors import (
    InvalidRequest,
    LiveAuthorityUnavailable,
    OutcomeUnknown,
    PathTaken,
    StoreUnavailable,
    TooLarge,
)
from coedit_engine.links.resolving import from_top
from coedit_engine.text.paths import media_type
from coedit_engine.text.tree import check_path, is_same


async def find_exactly(reader: Reader, space: str, path: str) -> Entry:
    entry = await find_entry(reader, space, path)
    if entry is None or not is_same(entry.path, path):
        raise tree.NoSuchEntry(path)
    return entry


async def hand_out_files(hub: Hub, space: str) -> None:
    """Before files leave the tree, for the references to them that have only just been written."""
    edited = [
        room
        for room in hub.rooms.values()
        if room.last_edited is not None
        and (state := room.state)
        and state.place
        and state.place.space.id == space
        and state.referenced_as_of[0] != state.head.text_revision
    ]
    await asyncio.gather(*map(bring_files_up_to_date, edited))


class Staging:
    """Bytes that are stored, and that no path names yet."""

    def __init__(self, hub: Hub, space: str) -> None:
        self._hub, self._space = hub, space
        self._notes: dict[str, str] = {}  # the upload's id, by hash
        self._named: set[str] = set()
        self._displaced = False

    async def add(self, sha256: str, data: bytes) -> None:
        if sha256 in self._notes and sha256 not in self._named:
            return
        hub, file = self._hub, Attachment("", sha256, len(data), "", now_ms())
        self._notes[sha256] = upload = new_id()
        self._named.discard(sha256)
        try:
            await contents.stage(
                hub.database, self._space, upload, file, data, hub.config.lease_seconds
            )
        except Busy:
            raise LiveAuthorityUnavailable(hub.database.lock_holder) from None
        except OutcomeUnknown as error:  # no path names the bytes yet
            raise StoreUnavailable(error.facts["fault"]) from None

    def use(self, turn: SpaceTurn, sha256: str, displaces: bool = False) -> None:
        turn.commit.end_upload(self._notes[sha256])
        turn.afterwards.append(lambda: self._named.add(sha256))
        self._displaced |= displaces

    async def clean_up(self) -> None:
        unused = self._notes.keys() - self._named
        for sha256 in unused:
            await contents.unstage(self._hub.database, self._space, self._notes[sha256])
        if unused or self._displaced:
            await contents.erase_unused(self._hub.database)


@asynccontextmanager
async def staging(hub: Hub, space: str) -> AsyncIterator[Staging]:
    staged = Staging(hub, space)
    try:
        yield staged
    finally:
        await attempt(hub, "erase", staged.clean_up(), space)


async def put_file(
    turn: SpaceTurn, staged: Staging, path: str, sha256: str, size: int, replaces: bool
) -> Json:
    turn.targets.append(path)
    entry = await find_entry(turn.hub.database, turn.head.id, path)
    displaces = False
    if entry is None or entry.slug or entry.path != path or not replaces:
        await tree.require_free(turn, [path])
        await tree.require_room(turn, 1, size)
        entry = tree.add_entry(turn, path, None, sha256, size)
    elif displaces := entry.sha256 != sha256:
        await tree.require_room(turn, 0, size - entry.size)
        entry = entry._replace(sha256=sha256, size=size, author=turn.author.by, at=turn.now)
        turn.commit.update_entry(entry)
        turn.emit("entry.updated", {}, entry)
    staged.use(turn, sha256, displaces)
    return entry_view(entry) | {"type": media_type(path), "updatedAt": iso_time(entry.at)}


async def put_trashed(turn: SpaceTurn, staged: Staging, path: str, sha256: str, size: int) -> Json:
    """It is never in the tree, so no sync writes it unless someone restores it."""
    turn.targets.append(path)
    await tree.require_room(turn, 1, size)
    entry = tree.add_entry(turn, path, None, sha256, size, new_id())
    turn.commit.add_deletion(Deletion(entry.trash, path, "file", None, turn.author.by, turn.now))
    staged.use(turn, sha256)
    return entry_view(entry) | {"type": media_type(path), "trashId": entry.trash}


async def attach_in_space(
    hub: Hub, space: str, intent: Intent, attach: Step, write: Callable[[Step], Awaitable[Json]]
) -> Json:
    """An upload to a document, whose commit also puts the file in the tree if its path is free."""
    async with holding(hub, space):
        head, roster = await locate(hub, space)
        placed = await find_place(hub.database, intent.slug)
        shown: list[SpaceTurn] = []

        async def step(inner: Turn) -> Json:
            result = await attach(inner)
            turn = SpaceTurn(hub, head, roster, inner.link, inner.author, SpaceCommit(space))
            if placed and await _show(turn, from_top(placed.entry.path, result["path"]), result):
                seal(turn, Intent(space, intent.caller, "entry.add", intent.role), {})
                inner.batch.commit.changes += turn.commit.changes
                shown.append(turn)
            return result

        try:
            result = await write(step)
        finally:
            hub.places.writes += 1
        for turn in shown:
            await publish(turn)
        return result


async def _show(turn: SpaceTurn, path: str, file: Json) -> bool:
    """Why not is never told, since the uploader may have no right to know the tree."""
    try:
        names = await tree.names_near(turn, [check_path(path)])
        names.take(path := check_path(names.respelled(path)))
        await tree.require_room(turn, 1, file["size"])
    except (InvalidRequest, PathTaken, TooLarge):
        return False
    turn.targets.append(path)
    tree.add_entry(turn, path, None, file["sha256"], file["size"])
    return True
