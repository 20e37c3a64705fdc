"""Steps that delete from a space, bring back, and erase for good."""

from coedit_collab.actions.creation import NewDocument
from coedit_collab.auth.credentials import new_id
from coedit_collab.document.views import iso_time
from coedit_collab.pacing import unhurried
from coedit_collab.records import Deletion, Entry, Json
from coedit_collab.spaces.returning import files_for
from coedit_collab.spaces.tree import (
    add_document,
    check_rules,
    entries_at,
    moved_to,
    require_free,
    require_room,
    start_of,
)
from coedit_collab.spaces.writing import SpaceTurn, entry_view
from coedit_collab.store import spaces
from coedit_collab.store.members import read_pass_holders
from coedit_engine.errors import NotFound


async def create_trashed(turn: SpaceTurn, path: str, new: NewDocument) -> Json:
    """It is never in the tree, so no sync writes its file unless someone restores it."""
    turn.targets.append(path)
    await require_room(turn, 1)
    made = await add_document(turn, path, new, trash := new_id())
    by = turn.author.by
    turn.commit.add_deletion(Deletion(trash, path, "document", made["slug"], by, turn.now))
    return made | {"trashId": trash}


async def delete(turn: SpaceTurn, path: str) -> Json:
    turn.targets.append(path)
    entries = await entries_at(turn.hub.database, turn.head.id, path)
    await check_rules(turn, entries, any_rule=True)
    first = entries[0]
    path = start_of(first.path, path.count("/") + 1)
    kind, slug = (first.kind, first.slug) if first.path == path else ("folder", None)
    deletion = Deletion(new_id(), path, kind, slug, turn.author.by, turn.now)
    turn.commit.add_deletion(deletion)
    async for entry in unhurried(entries):
        turn.commit.update_entry(entry._replace(trash=deletion.id))
        turn.emit("entry.deleted", {"trashId": deletion.id}, entry)
    turn.shuts_out = True
    return deletion_view(deletion)


def deletion_view(deletion: Deletion) -> Json:
    return {
        "id": deletion.id,
        "path": deletion.path,
        "kind": deletion.kind,
        **({"slug": deletion.slug} if deletion.slug else {}),
        "deletedAt": iso_time(deletion.at),
        "by": deletion.author,
    }


async def restore(
    turn: SpaceTurn, deletion_id: str, to: str | None, slug: str | None, with_files: bool
) -> Json:
    """With a `slug`, only that document comes back, and the rest of its folder stays."""
    deletion, entries = await _take_from_trash(turn, deletion_id)
    if slug is not None:
        if not (chosen := [each for each in entries if each.slug == slug]):
            raise NotFound("That entry of the trash has no such document.", field="slug")
        if len(entries) > 1:
            turn.commit.add_deletion(deletion)
        deletion, entries = (
            deletion._replace(path=chosen[0].path, kind="document", slug=slug),
            chosen,
        )
    to = to or deletion.path
    entries = [moved_to(each, deletion.path, to) async for each in unhurried(entries)]
    await require_free(turn, [entry.path for entry in entries])
    files = await files_for(turn, entries) if with_files else []
    async for entry in unhurried(entries := entries + files):
        turn.commit.update_entry(entry._replace(trash=""))
        turn.emit("entry.restored", {"trashId": entry.trash}, entry)
    back = {entry.id for entry in entries}
    for other in {file.trash for file in files}:
        contents = await spaces.read_trashed(turn.hub.database, turn.head.id, other)
        if all(each.id in back for each in contents):
            turn.commit.drop_deletion(other)
    own = {"slug": deletion.slug, "from": deletion.path} if deletion.slug else {}
    return {"path": to, "kind": deletion.kind, **own, "restored": list(map(entry_view, entries))}


async def erase(turn: SpaceTurn, deletion_id: str) -> Json:
    """From this commit on they are gone. Their rows go afterwards: see `erasing.py`."""
    deletion, entries = await _take_from_trash(turn, deletion_id)
    turn.commit.erase_trashed(deletion.id)
    turn.emit("entry.erased", {"trashId": deletion.id, "path": deletion.path})
    return {"id": deletion.id, "path": deletion.path, "erased": len(entries)}


async def _take_from_trash(turn: SpaceTurn, deletion_id: str) -> tuple[Deletion, list[Entry]]:
    database, space = turn.hub.database, turn.head.id
    if not (found := await spaces.read_trash(database, space, deletion_id)):
        raise NotFound("This space's trash has no such entry. `GET trash` lists them.")
    turn.targets.append(found[0].path)
    turn.commit.drop_deletion(deletion_id)
    turn.shuts_out = True
    return found[0], await spaces.read_trashed(database, space, deletion_id)


async def delete_space(turn: SpaceTurn) -> Json:
    turn.head.name, turn.head.deleted = "", 1
    turn.commit.erase_all()
    turn.losing.update(each.id for each in turn.roster.links.values() if not each.revoked)
    turn.losing.update(
        turn.roster.accounts, await read_pass_holders(turn.hub.database, turn.head.id)
    )
    turn.shuts_out = True
    return {"spaceId": turn.head.id}
