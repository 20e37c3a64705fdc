"""The reads of spaces, and the changes to one."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from coedit_collab.records import Deletion, Entry, Member, Principal, Role, ShareState, SpaceHead
from coedit_collab.store import tables
from coedit_collab.store.changes import Commit, Delete, Insert, Put, Statement, Update
from coedit_collab.store.codecs import DELETION, ENTRY, PRINCIPAL, SPACE, Row
from coedit_collab.store.database import Frequent, Reader, after_slug
from coedit_engine.errors import NotFound
from coedit_engine.text.tree import key_of, name_key, prefixes

_ENTRIES = f"SELECT {ENTRY.names} FROM entries WHERE space = $1"
_LIVE = "FROM entries WHERE space = $1 AND trash = ''"
# `0` is the character after `/`.
_BELOW = "folded > $2 || '/' AND folded < $2 || '0'"
_FEW_PREFIXES = 128
_NAMES_AT_ONCE = 500


class NoSuchSpace(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such space. Check the id in the address.")


class Placed(NamedTuple):
    space: SpaceHead
    entry: Entry
    outsider_writes: bool


class Listed(NamedTuple):
    """An entry, with what the head of its document says."""

    entry: Entry
    title: str | None
    share_state: ShareState | None
    revision: int | None
    text_revision: int | None
    updated_at: int | None


async def read_space(reader: Reader, space: str) -> SpaceHead:
    if rows := await reader.fetch(f"SELECT {SPACE.names} FROM spaces WHERE id = $1", space):
        return SPACE.decode(rows[0])
    raise NoSuchSpace


async def read_members(reader: Reader, space: str) -> list[Member]:
    rows = await reader.fetch(
        f"SELECT role, {PRINCIPAL.names} FROM members JOIN principals ON id = principal "
        "WHERE space = $1 ORDER BY created_at, id",
        space,
    )
    return [Member(PRINCIPAL.decode(row[1:]), row[0]) for row in rows]


PEN_AND_PLACE = (
    "(SELECT value FROM settings WHERE slug = $1 AND id = 'outsider_writes') "
    "FROM entries JOIN spaces ON spaces.id = space WHERE slug = $1"
)
_PLACE = Frequent(
    f"SELECT {SPACE.names_in('spaces')}, {ENTRY.names_in('entries')}, {PEN_AND_PLACE}"
)


async def find_place(reader: Reader, slug: str) -> Placed | None:
    rows = await reader.fetch(_PLACE, slug)
    if not rows:
        return None
    row, cut = rows[0], len(SPACE.columns)
    return Placed(SPACE.decode(row[:cut]), ENTRY.decode(row[cut:-1]), row[-1] == "true")


async def read_ledger(reader: Reader, slug: str) -> str:
    query = Frequent("SELECT value FROM settings WHERE slug = $1 AND id = 'references'")
    return next((row[0] for row in await reader.fetch(query, slug)), "{}")


async def read_files_named(reader: Reader, space: str, paths: Iterable[str]) -> list[Entry]:
    """Those in any folder whose name is that of one of the paths, whatever its case."""
    names, found = sorted({name_key(path) for path in paths}), []
    for start in range(0, len(names), _NAMES_AT_ONCE):
        some = names[start : start + _NAMES_AT_ONCE]
        rows = await reader.fetch(f"{_ENTRIES} AND name IN ({after_slug(some)})", space, *some)
        found += [entry for entry in _entries(rows) if entry.sha256 and not entry.trash]
    return found


async def read_sponsors(reader: Reader, slug: str) -> dict[str, str]:
    """By link."""
    rows = await reader.fetch(Frequent("SELECT id, principal FROM sponsors WHERE slug = $1"), slug)
    return {row[0]: row[1] for row in rows}


async def read_tree(reader: Reader, space: str, path: str | None = None) -> list[Listed]:
    """With a path, only what is at it or below it, whatever its case and form."""
    only = "" if path is None else f"AND (folded = $2 OR ({_BELOW}))"
    rows = await reader.fetch(
        f"SELECT {ENTRY.names_in('entries')}, title, share_state, revision, text_revision, "
        "updated_at FROM entries LEFT JOIN documents ON documents.slug = entries.slug "
        f"WHERE space = $1 AND trash = '' {only} ORDER BY folded",
        space,
        *([] if path is None else [key_of(path)]),
    )
    cut = len(ENTRY.columns)
    return [Listed(Entry(*row[:cut]), *row[cut:]) for row in rows]


async def read_paths(reader: Reader, space: str) -> list[str]:
    return [row[0] for row in await reader.fetch(f"SELECT path {_LIVE}", space)]


async def find_entry(reader: Reader, space: str, path: str) -> Entry | None:
    """Whatever its case and form."""
    query = f"SELECT {ENTRY.names} {_LIVE} AND folded = $2"
    return next(iter(_entries(await reader.fetch(query, space, key_of(path)))), None)


async def read_below(reader: Reader, space: str, folder: str) -> list[Entry]:
    query = f"SELECT {ENTRY.names} {_LIVE} AND {_BELOW} ORDER BY folded"
    return _entries(await reader.fetch(query, space, key_of(folder)))


async def read_neighbours(
    reader: Reader, space: str, paths: Iterable[str], leaving: int = 0
) -> list[str]:
    """Enough of the space's paths to show any clash with these, after so many have left."""
    keys = {key_of(prefix) for path in paths for prefix in prefixes(path)}
    if len(keys) > _FEW_PREFIXES:
        return await read_paths(reader, space)
    query = (
        f"SELECT path {_LIVE} AND folded = $2 UNION ALL SELECT path FROM "
        f"(SELECT path {_LIVE} AND {_BELOW} ORDER BY folded LIMIT $3) AS below"
    )
    results = await reader.read([(query, (space, key, leaving + 1)) for key in keys])
    return [row[0] for rows in results for row in rows]


async def count_entries(reader: Reader, space: str) -> int:
    return int((await reader.fetch("SELECT count(*) FROM entries WHERE space = $1", space))[0][0])


async def count_file_bytes(reader: Reader, space: str) -> int:
    query = "SELECT coalesce(sum(size), 0) FROM entries WHERE space = $1"
    return int((await reader.fetch(query, space))[0][0])


async def read_rules(reader: Reader, space: str) -> dict[str, str]:
    """The deny rules of those documents that have any, by slug."""
    rows = await reader.fetch(
        "SELECT entries.slug, rules FROM entries JOIN documents ON documents.slug = entries.slug "
        "WHERE space = $1 AND rules <> '[]'",
        space,
    )
    return {row[0]: row[1] for row in rows}


async def read_trash(reader: Reader, space: str, only: str | None = None) -> list[Deletion]:
    """Newest first. A deletion whose documents have each been deleted for good is not there."""
    rows = await reader.fetch(
        f"SELECT {DELETION.names} FROM trash AS deleted WHERE space = $1 AND id = coalesce($2, id) "
        "AND EXISTS (SELECT 1 FROM entries WHERE space = $1 AND trash = deleted.id) "
        "ORDER BY at DESC, id",
        space,
        only,
    )
    return [DELETION.decode(row) for row in rows]


async def read_trashed(reader: Reader, space: str, deletion: str) -> list[Entry]:
    return _entries(await reader.fetch(f"{_ENTRIES} AND trash = $2", space, deletion))


async def read_all_trashed(reader: Reader, space: str) -> list[Entry]:
    return _entries(await reader.fetch(f"{_ENTRIES} AND trash <> ''", space))


async def read_erased(reader: Reader, limit: int) -> list[tuple[str, Entry]]:
    """Each with its space."""
    query = f"SELECT space, {ENTRY.names} FROM entries WHERE erased = 1 LIMIT $1"
    return [(row[0], ENTRY.decode(row[1:])) for row in await reader.fetch(query, limit)]


def _entries(rows: list[Row]) -> list[Entry]:
    return [ENTRY.decode(row) for row in rows]


class SpaceCommit(Commit):
    """Gathers the changes to one space. Its `slug` is the space's id."""

    def put_space(self, head: SpaceHead) -> None:
        self.changes.append(Put(tables.SPACES, SPACE.encode(head)))

    def start_feed(self) -> None:
        self._add(Insert, tables.FEED_HEADS, 0)

    def put_member(self, principal: Principal, role: Role) -> None:
        self.changes.append(Put(tables.PRINCIPALS, PRINCIPAL.encode(principal)))
        self._add(Put, tables.MEMBERS, principal.id, role)

    def free_sponsored(self, principal: str) -> None:
        self.changes.append(Delete(tables.SPONSORS, (principal,), "principal = $1"))

    def add_entry(self, entry: Entry) -> None:
        self.changes.append(Insert(tables.ENTRIES, self._row(entry)))

    def update_entry(self, entry: Entry) -> None:
        self.changes.append(Update(tables.ENTRIES, self._row(entry)))

    def _row(self, entry: Entry) -> Row:
        return (self.slug, *ENTRY.encode(entry), key_of(entry.path), name_key(entry.path))

    def drop_entries(self, ids: Collection[str]) -> None:
        where = "space = $1 AND id = $2"
        self.changes += [Delete(tables.ENTRIES, (self.slug, each), where) for each in ids]

    def add_deletion(self, deletion: Deletion) -> None:
        self._add(Insert, tables.TRASH, *DELETION.encode(deletion))

    def drop_deletion(self, deletion: str) -> None:
        self.changes.append(Delete(tables.TRASH, (self.slug, deletion), "space = $1 AND id = $2"))

    def erase_trashed(self, deletion: str) -> None:
        self._run("UPDATE entries SET erased = 1 WHERE space = $1 AND trash = $2", deletion)

    def erase_all(self) -> None:
        self.changes.append(
            Statement("UPDATE entries SET erased = 1 WHERE space = $1", (self.slug,))
        )
        self.changes += [Delete(t, (self.slug,), "space = $1") for t in (tables.TRASH, tables.FEED)]
        self._delete(tables.EVENTS)
        self._delete(tables.RECEIPTS)
        self._delete(tables.REMOVALS)
