"""The reads that the hub makes, each by its name."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeVar

from coedit_collab import records
from coedit_collab.records import Attachment, AuditEntry, Chunk, Event, Head, Link, Receipt, Version
from coedit_collab.store import codecs
from coedit_collab.store.changes import Statement
from coedit_collab.store.codecs import CHUNK, EVENT, HEAD, LINK, VERSION, Codec, Row, decode_mark
from coedit_collab.store.database import Database, Frequent, Reader, after_slug
from coedit_engine.errors import NotFound, StoreUnavailable
from coedit_engine.marks import Author, Mark
from coedit_engine.streams import Stream

R = TypeVar("R")


def _select(codec: Codec[Any], table: str, more: str = "") -> str:
    return f"SELECT {codec.names}{more} FROM {table} WHERE slug = $1"


READ_HEAD = Frequent(_select(HEAD, "documents"))
_LOG, _SNAPSHOTS = _select(CHUNK, "log"), _select(CHUNK, "snapshots")
_EVENTS, _LINKS = _select(EVENT, "events"), _select(LINK, "links")
_MARKS = "SELECT id, data FROM marks WHERE slug = $1"
_STREAMS = "SELECT data FROM streams WHERE slug = $1"
_NEWEST = "SELECT max(revision) FROM snapshots WHERE slug = $1"
_CONTENT = (
    f"{_MARKS} AND settled = 0",
    f"{_LOG} AND revision > coalesce(({_NEWEST}), 0) ORDER BY revision",
    f"{_SNAPSHOTS} AND revision = ({_NEWEST})",
    _select(CHUNK, "projections"),
)
_TRACKED = "SELECT id FROM settings WHERE slug = $1 AND id = 'tracking' AND value = 'true'"
_FLAGS = (
    f"{_TRACKED} "
    "UNION ALL SELECT 'in a space' FROM entries WHERE slug = $1 "
    "UNION ALL SELECT 'sponsored' WHERE EXISTS (SELECT 1 FROM sponsors WHERE slug = $1)"
)
_OLDEST_FIRST = "ORDER BY revision, at, id"
_RECENT_EVENTS = 100


class NoSuchDocument(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such document. Check the slug in the address.")


class Stored(NamedTuple):
    """A whole document, or what is newer than some revision of it."""

    head: Head
    links: list[Link]
    events: list[Event]
    marks: list[Mark]
    log: list[Chunk]
    snapshot: Chunk | None = None
    projection: Chunk | None = None
    tracking: bool | None = None  # None if it was not read
    streams: Sequence[Stream] = ()
    in_space: bool = False
    sponsored: bool = False  # some of its links end with a principal


async def read_head(reader: Reader, slug: str) -> Head:
    return only_head(await reader.fetch(READ_HEAD, slug))


async def read_document(reader: Reader, slug: str) -> Stored:
    last_event = "SELECT last_event FROM documents WHERE slug = $1"
    links = f"{_LINKS} ORDER BY created_at, revision"
    events = f"{_EVENTS} AND id > ({last_event}) - {_RECENT_EVENTS} ORDER BY id"
    queries = (READ_HEAD, _FLAGS, links, events, f"{_STREAMS} AND ended_at = 0", *_CONTENT)
    return _stored(await reader.read([(query, (slug,)) for query in queries]))


async def read_content(reader: Reader, head: Head) -> tuple[Stored, list[str]]:
    """The text and the marks alone. It goes on past unreadable marks, and gives their ids."""
    rows, log, *single = await reader.read([(query, (head.slug,)) for query in _CONTENT])
    marks, unreadable = [], []
    for mark_id, data in rows:
        try:
            marks.append(decode_mark(data))
        except codecs.UNREADABLE:
            unreadable.append(mark_id)
    snapshot, projection = (_first(CHUNK, found) for found in single)
    return Stored(head, [], [], marks, _all(CHUNK, log), snapshot, projection), unreadable


async def read_typing(reader: Reader, since: Head, head: Head) -> Stored | None:
    """What `read_changes` would give, in one query. None if more than the text has changed."""
    if head.last_event != since.last_event or head.revision <= since.revision:
        return None
    query = Frequent(
        f"{_LOG} AND revision > $2 AND revision <= $3 "
        "AND NOT EXISTS (SELECT 1 FROM marks WHERE slug = $1 AND revision > $2) "
        "AND NOT EXISTS (SELECT 1 FROM streams WHERE slug = $1 AND revision > $2) "
        "AND NOT EXISTS (SELECT 1 FROM links WHERE slug = $1 AND revision > $2) ORDER BY revision"
    )
    log = _all(CHUNK, await reader.fetch(query, head.slug, since.revision, head.revision))
    return Stored(head, [], [], [], log) if len(log) == head.revision - since.revision else None


async def read_changes(reader: Reader, since: Head) -> Stored:
    newer = (since.slug, since.revision)
    queries = [
        (READ_HEAD, (since.slug,)),
        (_FLAGS, (since.slug,)),
        (f"{_LINKS} AND revision > $2 ORDER BY revision", newer),
        (f"{_EVENTS} AND id > $2 ORDER BY id", (since.slug, since.last_event)),
        (f"{_STREAMS} AND revision > $2", newer),
        (f"{_MARKS} AND revision > $2", newer),
        (f"{_LOG} AND revision > $2 ORDER BY revision", newer),
    ]
    return _stored(await reader.read([(Frequent(sql), values) for sql, values in queries]))


async def read_tracked_streams(reader: Reader, slug: str) -> list[Row]:
    """The id and the data of each open one, if tracking is on."""
    query = f"SELECT id, data FROM streams WHERE slug = $1 AND ended_at = 0 AND EXISTS ({_TRACKED})"
    return await reader.fetch(query, slug)


async def read_streams(reader: Reader, slug: str, ids: Collection[str]) -> dict[str, Stream]:
    if not ids:
        return {}
    rows = await reader.fetch(f"{_STREAMS} AND id IN ({after_slug(ids)})", slug, *ids)
    return {stream.id: stream for stream in (codecs.decode_stream(data) for (data,) in rows)}


async def read_past(
    reader: Reader, slug: str, first: int, last: int
) -> tuple[Chunk | None, list[Chunk]]:
    """The last snapshot at or before the first revision, and the log from there to the last."""
    base = f"{_NEWEST} AND revision <= $2"
    rows = f"{_LOG} AND revision > ({base}) AND revision <= $3 ORDER BY revision"
    snapshots, log = await reader.read(
        [
            (f"{_SNAPSHOTS} AND revision = ({base})", (slug, first)),
            (rows, (slug, first, last)),
        ]
    )
    return _first(CHUNK, snapshots), _all(CHUNK, log)


async def read_revision_at(reader: Reader, slug: str, time: int) -> tuple[int, int] | None:
    """The last revision that the log has from that time or before, and its own time."""
    query = "SELECT revision, at FROM log WHERE slug = $1 AND at <= $2 ORDER BY revision DESC"
    rows = await reader.fetch(f"{query} LIMIT 1", slug, time)
    return (rows[0][0], rows[0][1]) if rows else None


async def read_revision_after(reader: Reader, slug: str, time: int) -> int | None:
    """The first revision that the log has from after that time."""
    query = "SELECT revision FROM log WHERE slug = $1 AND at > $2 ORDER BY revision LIMIT 1"
    rows = await reader.fetch(query, slug, time)
    return rows[0][0] if rows else None


async def read_changed_marks(reader: Reader, head: Head, since: int) -> set[str]:
    query = "SELECT id FROM marks WHERE slug = $1 AND revision > $2 AND revision <= $3"
    return {mark_id for (mark_id,) in await reader.fetch(query, head.slug, since, head.revision)}


async def read_authors(reader: Reader, head: Head) -> list[tuple[int, int, Author]] | None:
    """Each with the client and clock from which it wrote. None if the run has ended since."""
    authors = (
        "SELECT client, clock, name, kind, link FROM authors WHERE slug = $1 AND revision <= $2"
    )
    same_run = "SELECT 1 FROM documents WHERE slug = $1 AND run = $2 AND share_state <> 'DELETED'"
    queries = [(authors, (head.slug, head.revision)), (same_run, (head.slug, head.run))]
    rows, goes_on = await reader.read(queries)
    return [(client, clock, Author(*by)) for client, clock, *by in rows] if goes_on else None


async def read_authors_named(
    reader: Reader, slug: str, names: Collection[str]
) -> list[tuple[int, int, int, Author]]:
    """Each with its revision, client and clock."""
    if not names:
        return []
    rows = await reader.fetch(
        "SELECT revision, client, clock, name, kind, link FROM authors "
        f"WHERE slug = $1 AND name IN ({after_slug(names)})",
        slug,
        *names,
    )
    return [(revision, client, clock, Author(*by)) for revision, client, clock, *by in rows]


async def read_versions(reader: Reader, slug: str) -> list[Version]:
    return _all(
        VERSION, await reader.fetch(f"{_select(VERSION, 'versions')} {_OLDEST_FIRST}", slug)
    )


async def read_version_sizes(reader: Reader, slug: str) -> list[records.VersionSize]:
    query = (
        f"SELECT id, at, length(data), authors, name FROM versions WHERE slug = $1 {_OLDEST_FIRST}"
    )
    return [records.VersionSize(*row) for row in await reader.fetch(query, slug)]


async def find_version(reader: Reader, slug: str, version_id: str) -> tuple[Version, bytes] | None:
    """With its compressed text."""
    query = f"{_select(VERSION, 'versions', ', data')} AND id = $2"
    rows = await reader.fetch(query, slug, version_id)
    return (VERSION.decode(rows[0][:-1]), rows[0][-1]) if rows else None


async def read_attachments(reader: Reader, slug: str) -> dict[str, Attachment]:
    """By path."""
    rows = await reader.fetch(_select(codecs.ATTACHMENT, "attachments"), slug)
    return {file.path: file for file in _all(codecs.ATTACHMENT, rows)}


async def find_attachment(reader: Reader, slug: str, path: str) -> Attachment | None:
    query = f"{_select(codecs.ATTACHMENT, 'attachments')} AND path = $2"
    rows = [] if "\0" in path else await reader.fetch(query, slug, path)
    return _first(codecs.ATTACHMENT, rows)


async def read_events(reader: Reader, slug: str, after: int, limit: int) -> list[Event]:
    query = f"{_EVENTS} AND id > $2 ORDER BY id LIMIT $3"
    return _all(EVENT, await reader.fetch(query, slug, after, limit))


async def count_unacknowledged(reader: Reader, slug: str, after: int, up_to: int) -> int:
    query = (
        "SELECT count(*) FROM events WHERE slug = $1 AND id > $2 AND id <= $3 AND acked_at IS NULL"
    )
    return int((await reader.fetch(query, slug, after, up_to))[0][0])


async def read_trail(reader: Reader, slug: str, after: int, limit: int) -> dict[int, AuditEntry]:
    """By id, oldest first."""
    query = f"{_select(codecs.AUDIT_ENTRY, 'audit', ', id')} AND id > $2 ORDER BY id LIMIT $3"
    rows = await reader.fetch(query, slug, after, limit)
    return {row[-1]: codecs.AUDIT_ENTRY.decode(row[:-1]) for row in rows}


async def read_receipt(reader: Reader, slug: str, receipt_id: str) -> Receipt | None:
    query = f"{_select(codecs.RECEIPT, 'receipts')} AND id = $2"
    return _first(codecs.RECEIPT, await reader.fetch(query, slug, receipt_id))


async def read_setting(reader: Reader, name: str) -> str | None:
    rows = await reader.fetch("SELECT value FROM meta WHERE name = $1", name)
    return rows[0][0] if rows else None


async def signing_key(database: Database, timeout: float) -> str:
    """The first server makes it. Later ones only read, so they can start with a full disk."""
    while (key := await read_setting(database, "signing_key")) is None:
        insert = "INSERT INTO meta VALUES ('signing_key', $1) ON CONFLICT DO NOTHING"
        await database.execute([Statement(insert, (secrets.token_hex(32),))], timeout)
    return key


def only_head(rows: list[Row]) -> Head:
    if not rows:
        raise NoSuchDocument
    return HEAD.decode(rows[0])


def _all(codec: Codec[R], rows: list[Row]) -> list[R]:
    return [codec.decode(row) for row in rows]


def _first(codec: Codec[R], rows: list[Row]) -> R | None:
    return codec.decode(rows[0]) if rows else None


def _stored(results: list[list[Row]]) -> Stored:
    heads, flagged, links, events, streams, marks, log, *single = results
    flags = {row[0] for row in flagged}
    snapshots, projections = single or ([], [])
    try:
        return Stored(
            only_head(heads),
            _all(LINK, links),
            _all(EVENT, events),
            sorted((decode_mark(data) for _, data in marks), key=lambda mark: mark.created_at),
            _all(CHUNK, log),
            _first(CHUNK, snapshots),
            _first(CHUNK, projections),
            "tracking" in flags,
            tuple(codecs.decode_stream(data) for (data,) in streams),
            "in a space" in flags,
            "sponsored" in flags,
        )
    except codecs.UNREADABLE as error:
        raise StoreUnavailable("a stored mark or event of this document is damaged") from error
