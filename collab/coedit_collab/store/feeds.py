"""A space's events in one order.

The commit of an event adds a row to `feed` with no id, since commits to different documents do not
end in the order that they began. Whoever reads next gives ids to the rows that have landed, under
the lock of the space's row in `feed_heads`. So no event appears behind a reader's cursor.
"""

from collections.abc import Collection
from typing import NamedTuple

from coedit_collab.records import Event, ShareState
from coedit_collab.store.changes import Statement
from coedit_collab.store.codecs import EVENT
from coedit_collab.store.database import Database, Reader, Transaction

_ROWS_AT_ONCE = 2000
_WAITING = "FROM feed WHERE space = $1 AND id IS NULL"
_LAST = "SELECT last_id FROM feed_heads WHERE space = $1"
_NUMBERING = (
    "UPDATE feed_heads SET last_id = last_id WHERE space = $1",
    f"""UPDATE feed SET id = ({_LAST}) + next.place FROM (
        SELECT slug, event, row_number() OVER (ORDER BY arrival) AS place
        FROM (SELECT slug, event, arrival {_WAITING} ORDER BY arrival LIMIT {_ROWS_AT_ONCE}) AS few
    ) AS next WHERE feed.slug = next.slug AND feed.event = next.event""",
    """UPDATE feed_heads SET last_id = coalesce(
        (SELECT max(id) FROM feed WHERE space = $1 AND id > last_id), last_id) WHERE space = $1""",
)
_REPLACED = """INSERT INTO feed (space, slug, event, path, at)
    SELECT space, entries.slug, last_event, path, CAST($1 AS BIGINT)
    FROM entries JOIN documents ON documents.slug = entries.slug WHERE share_state <> 'DELETED'"""


class Fed(NamedTuple):
    id: int  # in the space
    event: Event
    slug: str | None  # None for the space's own
    path: str | None
    share_state: ShareState | None


async def read_feed_head(reader: Reader, space: str) -> tuple[int, bool]:
    """The last id, and whether any row waits for one."""
    rows = await reader.fetch(f"SELECT ({_LAST}), EXISTS (SELECT 1 {_WAITING})", space)
    return rows[0][0], bool(rows[0][1])


async def number_feed(database: Database, space: str, timeout: float) -> int:
    """Gives an id to all that had landed when it was called, and returns the last."""
    first, waiting = await read_feed_head(database, space)
    last = first
    while waiting:
        await database.execute([Statement(sql, (space,)) for sql in _NUMBERING], timeout)
        first, (last, waiting) = last, await read_feed_head(database, space)
        waiting = waiting and last - first >= _ROWS_AT_ONCE
    return last


async def read_feed(reader: Reader, space: str, after: int, limit: int) -> list[Fed]:
    """An event that has been erased from its document is not here either."""
    rows = await reader.fetch(
        f"SELECT feed.id, documents.slug, path, share_state, {EVENT.names_in('events')} FROM feed "
        "JOIN events ON events.slug = feed.slug AND events.id = event "
        "LEFT JOIN documents ON documents.slug = feed.slug "
        "WHERE space = $1 AND feed.id > $2 ORDER BY feed.id LIMIT $3",
        space,
        after,
        limit,
    )
    return [Fed(row[0], EVENT.decode(row[4:]), *row[1:4]) for row in rows]


async def lift_feeds(store: Transaction, spaces: Collection[str], now: int) -> None:
    """For a restore: new ids start past any that a client can have seen since the backup.

    The first go to each document's last event, which says that its history was replaced.
    """
    for space in spaces:
        while (await read_feed_head(store, space))[1]:
            await store.write([Statement(sql, (space,)) for sql in _NUMBERING])
    await store.write(
        [
            Statement("UPDATE feed_heads SET last_id = $1 WHERE last_id < $1", (now,)),
            Statement(_REPLACED, (now,)),
        ]
    )
