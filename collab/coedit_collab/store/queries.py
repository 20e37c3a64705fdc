"""Reads that the hub makes."""

import json
from typing import NamedTuple

from coedit_collab.records import Chunk, Event, Head, Link, Receipt, decode_mark
from coedit_collab.store.commits import HEAD_COLUMNS
from coedit_collab.store.database import Reader, Row, Statement
from coedit_engine.errors import NotFound, StoreUnavailable
from coedit_engine.marks import Mark

READ_HEAD = f"SELECT {HEAD_COLUMNS} FROM documents WHERE slug = $1"
_CHUNKS = "SELECT revision, at, data, checksum FROM"
_EVENTS = "SELECT id, type, data, actor, at, acked_at, acked_by FROM events WHERE slug = $1"
_LINKS = "SELECT id, token_hash, role, name, kind, created_at, revoked FROM links WHERE slug = $1"
_RECENT_EVENTS = 100


class NoSuchDocument(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such document. Check the slug in the address.")


class Stored(NamedTuple):
    """A whole document, or what is newer than some revision of it."""

    head: Head
    links: list[Link]
    marks: list[Mark]
    events: list[Event]
    log: list[Chunk]
    snapshot: Chunk | None = None
    projection: Chunk | None = None


async def read_head(reader: Reader, slug: str) -> Head:
    return _head(await reader.fetch(READ_HEAD, slug))


async def read_document(reader: Reader, slug: str) -> Stored:
    newest = "SELECT max(revision) FROM snapshots WHERE slug = $1"
    last_event = "SELECT last_event FROM documents WHERE slug = $1"
    queries = (
        READ_HEAD,
        f"{_LINKS} ORDER BY created_at, revision",
        "SELECT data FROM marks WHERE slug = $1 AND settled = 0",
        f"{_EVENTS} AND id > ({last_event}) - {_RECENT_EVENTS} ORDER BY id",
        f"{_CHUNKS} log WHERE slug = $1 AND revision > coalesce(({newest}), 0) ORDER BY revision",
        f"{_CHUNKS} snapshots WHERE slug = $1 AND revision = ({newest})",
        f"{_CHUNKS} projections WHERE slug = $1",
    )
    return _stored(await reader.read([(query, (slug,)) for query in queries]))


async def read_typing(reader: Reader, since: Head, head: Head) -> Stored | None:
    """What `read_changes` would give, in one query. None if more than the text has changed."""
    if head.last_event != since.last_event or head.revision <= since.revision:
        return None
    rows = await reader.fetch(
        f"{_CHUNKS} log WHERE slug = $1 AND revision > $2 AND revision <= $3 "
        "AND NOT EXISTS (SELECT 1 FROM marks WHERE slug = $1 AND revision > $2) "
        "AND NOT EXISTS (SELECT 1 FROM links WHERE slug = $1 AND revision > $2) ORDER BY revision",
        head.slug,
        since.revision,
        head.revision,
    )
    whole = len(rows) == head.revision - since.revision
    return Stored(head, [], [], [], [Chunk(*row) for row in rows]) if whole else None


async def read_changes(reader: Reader, since: Head) -> Stored:
    newer = (since.slug, since.revision)
    queries: list[Statement] = [
        (READ_HEAD, (since.slug,)),
        (f"{_LINKS} AND revision > $2 ORDER BY revision", newer),
        ("SELECT data FROM marks WHERE slug = $1 AND revision > $2", newer),
        (f"{_EVENTS} AND id > $2 ORDER BY id", (since.slug, since.last_event)),
        (f"{_CHUNKS} log WHERE slug = $1 AND revision > $2 ORDER BY revision", newer),
    ]
    return _stored(await reader.read(queries))


async def read_past(reader: Reader, slug: str, revision: int) -> tuple[Chunk | None, list[Chunk]]:
    """The last snapshot at or before the revision, and the log from there to it."""
    base = "SELECT max(revision) FROM snapshots WHERE slug = $1 AND revision <= $2"
    queries = (
        f"{_CHUNKS} snapshots WHERE slug = $1 AND revision = ({base})",
        f"{_CHUNKS} log WHERE slug = $1 AND revision > ({base}) AND revision <= $2 "
        "ORDER BY revision",
    )
    snapshots, log = await reader.read([(query, (slug, revision)) for query in queries])
    return Chunk(*snapshots[0]) if snapshots else None, [Chunk(*row) for row in log]


async def read_revision_at(reader: Reader, slug: str, time: int) -> tuple[int, int] | None:
    """The last revision that the log has from that time or before, and its own time."""
    rows = await reader.fetch(
        "SELECT revision, at FROM log WHERE slug = $1 AND at <= $2 ORDER BY revision DESC LIMIT 1",
        slug,
        time,
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def read_events(reader: Reader, slug: str, after: int, limit: int) -> list[Event]:
    rows = await reader.fetch(f"{_EVENTS} AND id > $2 ORDER BY id LIMIT $3", slug, after, limit)
    return [_event(row) for row in rows]


async def read_receipt(reader: Reader, slug: str, receipt_id: str) -> tuple[Receipt, int] | None:
    """The receipt and when it was made."""
    rows = await reader.fetch(
        "SELECT digest, result, at FROM receipts WHERE slug = $1 AND id = $2", slug, receipt_id
    )
    return (Receipt(rows[0][0], json.loads(rows[0][1])), rows[0][2]) if rows else None


def _head(rows: list[Row]) -> Head:
    if not rows:
        raise NoSuchDocument
    return Head(*rows[0])


def _event(row: Row) -> Event:
    return Event(*row)._replace(data=json.loads(row[2]))


def _stored(results: list[list[Row]]) -> Stored:
    heads, links, marks, events, log, *single = results
    try:
        return Stored(
            _head(heads),
            [Link(*row) for row in links],
            sorted((decode_mark(row[0]) for row in marks), key=lambda mark: mark.created_at),
            [_event(row) for row in events],
            [Chunk(*row) for row in log],
            *(Chunk(*rows[0]) if rows else None for rows in single),
        )
    except (ValueError, TypeError, KeyError) as error:
        raise StoreUnavailable("a stored mark or event of this document is damaged") from error
