"""Steps that arrange a space: naming it, and adding and moving its entries."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from coedit_collab.actions.creation import NewDocument, check_new, empty_batch, fill
from coedit_collab.auth.credentials import new_id
from coedit_collab.auth.roster import Place
from coedit_collab.document import references
from coedit_collab.document.views import iso_time
from coedit_collab.pacing import unhurried
from coedit_collab.records import Entry, Json
from coedit_collab.spaces.writing import SpaceTurn, entry_view
from coedit_collab.store import spaces
from coedit_collab.store.changes import Delete
from coedit_collab.store.database import Reader
from coedit_engine.errors import InvalidRequest, NotFound, PolicyDenied, TooLarge
from coedit_engine.limits import Limits
from coedit_engine.links.vouching import seems_to_refer
from coedit_engine.planning.policy import Rule
from coedit_engine.text.tree import Names, check_path, is_same, key_of


class NoSuchEntry(NotFound):
    def __init__(self, path: str) -> None:
        super().__init__(
            f"This space has nothing at `{path}`. `GET tree` lists what it has.", path=path
        )


async def entries_at(reader: Reader, space: str, path: str) -> list[Entry]:
    """The document or file at that path, or all that is in the folder."""
    entry, depth = await spaces.find_entry(reader, space, path), path.count("/") + 1
    found = [entry] if entry else await spaces.read_below(reader, space, path)
    if not (found and is_same(start_of(found[0].path, depth), path)):
        raise NoSuchEntry(path)
    return found


async def require_document(turn: SpaceTurn, path: str, slug: str | None) -> None:
    """For a caller who means one document, which may have left that path since it looked."""
    if slug is not None:
        found = await entries_at(turn.hub.database, turn.head.id, path)
        if [entry.slug for entry in found] != [slug]:
            raise NotFound(f"That document is no longer at `{path}`.", path=path)


def start_of(path: str, depth: int) -> str:
    return "/".join(path.split("/")[:depth])


def moved_to(entry: Entry, start: str, to: str) -> Entry:
    below = entry.path.split("/")[start.count("/") + 1 :]
    return entry._replace(path=check_path("/".join([to, *below]), "to"))


async def names_near(
    turn: SpaceTurn, paths: Collection[str], leaving: Collection[str] = ()
) -> Names:
    """Enough to tell whether those paths are free."""
    near = await spaces.read_neighbours(turn.hub.database, turn.head.id, paths, len(leaving))
    names = Names()
    async for path in unhurried(set(near) - set(leaving)):
        names.add(path)
    return names


async def require_free(
    turn: SpaceTurn, paths: Collection[str], leaving: Collection[str] = ()
) -> None:
    names = await names_near(turn, paths, leaving)
    async for path in unhurried(paths):
        names.take(path)


class Usage(NamedTuple):
    entries: int
    size: int
    limits: Limits

    def require_room(self, entries: int, size: int) -> None:
        """For so many more entries, and so many more bytes of files."""
        if entries and self.entries + entries > self.limits.max_space_entries:
            what = "The number of this space's documents and files, with those in its trash,"
            raise TooLarge(what, "max_space_entries", self.limits.max_space_entries)
        if size > 0 and self.size + size > self.limits.max_space_bytes:
            what = "The size of this space's files, with those in its trash,"
            raise TooLarge(what, "max_space_bytes", self.limits.max_space_bytes)


async def usage_of(turn: SpaceTurn, with_size: bool = True) -> Usage:
    database, space = turn.hub.database, turn.head.id
    size = await spaces.count_file_bytes(database, space) if with_size else 0
    return Usage(await spaces.count_entries(database, space), size, turn.hub.config.limits)


async def require_room(turn: SpaceTurn, entries: int, size: int = 0) -> None:
    (await usage_of(turn, size > 0)).require_room(entries, size)


def add_entry(
    turn: SpaceTurn,
    path: str,
    slug: str | None,
    sha256: str | None = None,
    size: int = 0,
    trash: str = "",
) -> Entry:
    """The caller has found the path free."""
    entry = Entry(new_id(), path, slug, sha256, size, turn.author.by, turn.now, trash)
    turn.commit.add_entry(entry)
    turn.emit(
        "entry.deleted" if trash else "entry.added", {"trashId": trash} if trash else {}, entry
    )
    return entry


async def create_document(turn: SpaceTurn, path: str, new: NewDocument) -> Json:
    turn.targets.append(path)
    await require_free(turn, [path])
    await require_room(turn, 1)
    return await add_document(turn, path, new)


async def add_document(turn: SpaceTurn, path: str, new: NewDocument, trash: str = "") -> Json:
    """The caller has found the path free. The document has no links of its own."""
    check_new(new, turn.hub.config.limits)
    batch = empty_batch(turn.hub, new)
    try:
        await fill(batch, new, turn.link.id)
        entry = add_entry(turn, path, batch.commit.slug, trash=trash)
        batch.state.place, batch.ledger = Place(turn.head, entry, False, turn.roster, {}), "{}"
        if seems_to_refer(new.text):  # if not, the first reader of its files makes sure
            await references.catch_up(batch, turn.hub.config.limits)
    finally:
        batch.state.document.close()
    head = batch.state.head
    if batch.fed:
        batch.commit.update_head(head)
    # It has no rows to delete, and without deletes the rows of many documents share their trips.
    turn.commit.changes += [each for each in batch.commit.changes if not isinstance(each, Delete)]
    turn.afterwards += batch.afterwards
    return entry_view(entry) | {
        "docId": head.doc_id,
        "title": head.title,
        "revision": head.revision,
        "textRevision": head.text_revision,
        "run": head.run,
        "createdAt": iso_time(head.created_at),
    }


async def plan_move(turn: SpaceTurn, start: str, to: str) -> list[tuple[Entry, Entry]]:
    """Each entry as it is, and as it will be. It raises if the move cannot be made."""
    turn.targets += [start, to]
    entries = await entries_at(turn.hub.database, turn.head.id, start)
    is_folder = entries[0].path.count("/") > start.count("/")
    if is_folder and key_of(to).startswith(f"{key_of(start)}/"):
        raise InvalidRequest("A folder cannot move into itself.", field="to")
    await check_rules(turn, entries, any_rule=False)
    moves = [(entry, moved_to(entry, start, to)) async for entry in unhurried(entries)]
    await require_free(turn, [new.path for _, new in moves], {old.path for old, _ in moves})
    return [(old, new) for old, new in moves if old != new]


async def apply_move(turn: SpaceTurn, moves: Sequence[tuple[Entry, Entry]], mends: bool) -> Json:
    told = {"mendLinks": True} if mends else {}
    # Shortest first: in a move upwards, one may take the path that another leaves.
    async for old, new in unhurried(sorted(moves, key=lambda move: len(move[0].path))):
        turn.commit.update_entry(new)
        turn.emit("entry.moved", {"from": old.path, "to": new.path, **told}, new)
    return {"moved": [entry_view(new) | {"from": old.path, "to": new.path} for old, new in moves]}


async def move(turn: SpaceTurn, start: str, to: str, mends: bool = False) -> Json:
    """`mends` says that the caller goes on to mend the links."""
    moves = await plan_move(turn, start, to)
    return {"from": start, "to": to} | await apply_move(turn, moves, mends)


async def rename_space(turn: SpaceTurn, name: str) -> Json:
    turn.head.name = name
    turn.emit("space.renamed", {"name": name})
    return {"name": name}


async def check_rules(turn: SpaceTurn, entries: Sequence[Entry], any_rule: bool) -> None:
    """An agent cannot get round a document's deny rules by taking the whole document away."""
    if turn.link.kind != "agent":
        return
    stored = await spaces.read_rules(turn.hub.database, turn.head.id)
    for entry in entries:
        rules = map(Rule.model_validate, json.loads(stored.get(entry.slug or "", "[]")))
        for rule in (*rules, *(turn.link.rules if entry.slug else ())):
            if rule.binds(turn.link.id) and (any_rule or rule.denies_all):
                raise PolicyDenied(
                    f"The rule `{rule.id}` of `{entry.path}` binds this link. Ask a person.",
                    rule=rule.id,
                    path=entry.path,
                )
