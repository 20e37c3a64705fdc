"""Notices, and the inboxes that number them.

A notice is stored by the commit that causes it, with no id, since commits to different documents do
not end in the order that they began. The next reader of the inbox numbers those that have landed,
under the lock of its row in `inboxes`. So none appears behind a reader's cursor.

Every read joins a notice to its account's roles, so access is as of the moment of the rows.
"""

from collections.abc import Collection
from typing import NamedTuple

from coedit_collab.records import Notice, Role
from coedit_collab.store.changes import Change, Delete, Insert, Statement
from coedit_collab.store.codecs import NOTICE
from coedit_collab.store.database import Database, Reader, Transaction
from coedit_collab.store.tables import NOTICES
from coedit_engine.marks import AuthorKind

_ROWS_AT_ONCE = 2000
_UNNUMBERED = "FROM notices WHERE account = $1 AND id IS NULL"
_LAST = "SELECT last_id FROM inboxes WHERE account = $1"
_NUMBERING = (
    """INSERT INTO inboxes (account, last_id) VALUES ($1, 0)
    ON CONFLICT (account) DO UPDATE SET last_id = inboxes.last_id""",
    f"""UPDATE notices SET id = ({_LAST}) + next.place FROM (
        SELECT slug, event, row_number() OVER (ORDER BY at, slug, event) AS place FROM
        (SELECT slug, event, at {_UNNUMBERED} ORDER BY at, slug, event LIMIT {_ROWS_AT_ONCE}) AS few
    ) AS next WHERE account = $1 AND notices.slug = next.slug AND notices.event = next.event""",
    """UPDATE inboxes SET last_id = coalesce((SELECT max(id) FROM notices
        WHERE account = $1 AND id > last_id), last_id) WHERE account = $1""",
)
_READABLE = """FROM notices JOIN documents ON documents.slug = notices.slug
    JOIN principals ON principals.id = account AND revoked = 0
    LEFT JOIN entries ON entries.slug = notices.slug
    LEFT JOIN grants ON grants.slug = notices.slug AND grants.principal = account
    LEFT JOIN members ON members.space = entries.space AND members.principal = account
    WHERE account = $1 AND coalesce(grants.role, members.role) IS NOT NULL
    AND coalesce(trash, '') = '' AND coalesce(erased, 0) = 0 AND (share_state = 'ACTIVE'
        OR (share_state = 'PAUSED' AND 'owner' IN (grants.role, members.role)))"""
_SHOWN = f"SELECT title, {NOTICE.names_in('notices')} {_READABLE}"
_ROLES_HERE = """SELECT principal, role FROM grants WHERE slug = $1 UNION ALL
    SELECT principal, role FROM members
    WHERE space = (SELECT space FROM entries WHERE slug = $1)"""
_IN_HAND = "id = (SELECT taken FROM inboxes WHERE account = $1)"


class Reachable(NamedTuple):
    """A member of a document, or of its space."""

    id: str
    handle: str
    kind: AuthorKind
    gets_mail: bool
    role: Role


class Shown(NamedTuple):
    title: str
    notice: Notice


# What a commit reads and changes


async def read_reachable(reader: Reader, slug: str) -> list[Reachable]:
    """One who has two roles is here twice."""
    rows = await reader.fetch(
        "SELECT accounts.id, handle, kind, mail = 1 AND email IS NOT NULL, role "
        f"FROM ({_ROLES_HERE}) AS roles JOIN accounts ON accounts.id = principal "
        "JOIN principals ON principals.id = principal WHERE revoked = 0",
        slug,
    )
    return [Reachable(*row) for row in rows]


async def read_hops_in_hand(reader: Reader, agent: str) -> int:
    query = f"SELECT hops FROM notices WHERE account = $1 AND seen = 0 AND {_IN_HAND}"
    return next((row[0] for row in await reader.fetch(query, agent)), 0)


async def count_asked_by_agents(reader: Reader, agent: str, slug: str, since: int) -> int:
    """Since that time, and since a person last asked it something there."""
    asked = "FROM notices WHERE slug = $2 AND account = $1 AND type <> 'reply'"
    by_person = f"coalesce((SELECT max(event) {asked} AND hops = 0), 0)"
    query = f"SELECT count(*) {asked} AND at >= $3 AND event > {by_person}"
    return int((await reader.fetch(query, agent, slug, since))[0][0])


async def read_review_requests(
    reader: Reader, account: str, slug: str, after: int, limit: int
) -> list[int]:
    """The last events that a review by the account answers: requests, and mentions in a note.

    They are those after that one, and an earlier one that it has in hand and has not answered.
    """
    is_owed = f"event > $3 OR (seen = 0 AND {_IN_HAND})"
    asked = f"account = $1 AND slug = $2 AND mark = '' AND type <> 'reply' AND ({is_owed})"
    query = f"SELECT event FROM notices WHERE {asked} ORDER BY event DESC LIMIT $4"
    return [row[0] for row in await reader.fetch(query, account, slug, after, limit)]


def add_notice(notice: Notice) -> Change:
    return Insert(NOTICES, NOTICE.encode(notice))


def reword(slug: str, mark: str, reply: str, whole: str, cut: str) -> Change:
    """Only a request to an agent gets the whole text."""
    to_agent = "EXISTS (SELECT 1 FROM principals WHERE principals.id = account AND kind = 'agent')"
    text = f"CASE WHEN type <> 'reply' AND {to_agent} THEN $4 ELSE $5 END"
    where = "slug = $1 AND mark = $2 AND reply = $3"
    return Statement(
        f"UPDATE notices SET text = {text} WHERE {where}", (slug, mark, reply, whole, cut)
    )


def withdraw(slug: str, mark: str, reply: str) -> Change:
    """With no reply, those of the whole thread."""
    return Delete(NOTICES, (slug, mark, reply), "slug = $1 AND mark = $2 AND $3 IN ('', reply)")


def unmention(account: str, slug: str, mark: str, reply: str, stays_as_reply: bool) -> Change:
    where = "account = $1 AND slug = $2 AND mark = $3 AND reply = $4 AND type = 'mention'"
    if stays_as_reply:
        update = f"UPDATE notices SET type = 'reply' WHERE {where}"
        return Statement(update, (account, slug, mark, reply))
    return Delete(NOTICES, (account, slug, mark, reply), where)


def mark_answered(account: str, slug: str, mark: str, only_in_hand: bool) -> Change:
    """Its requests in that thread or, with no mark, for a review."""
    where = "account = $1 AND slug = $2 AND mark = $3 AND type <> 'reply' AND seen = 0"
    where += f" AND {_IN_HAND}" if only_in_hand else ""
    return Statement(f"UPDATE notices SET seen = 1 WHERE {where}", (account, slug, mark))


async def lift_inboxes(store: Transaction, now: int) -> None:
    """For a restore, after which nobody is told of anything again.

    The backup's notices stay behind any cursor that has passed them, and new ones come after all.
    """
    while unnumbered := await store.fetch("SELECT DISTINCT account FROM notices WHERE id IS NULL"):
        await store.write([Statement(sql, tuple(row)) for row in unnumbered for sql in _NUMBERING])
    await store.write(
        [
            Statement("UPDATE notices SET mail = 0 WHERE mail > 0"),
            Statement("UPDATE inboxes SET runner = NULL, taken = NULL, taken_until = NULL"),
            Statement("UPDATE inboxes SET last_id = $1 WHERE last_id < $1", (now,)),
            Statement(
                "INSERT INTO inboxes (account, last_id) SELECT id, CAST($1 AS BIGINT) "
                "FROM accounts WHERE id NOT IN (SELECT account FROM inboxes)",
                (now,),
            ),
        ]
    )


# The inbox


async def read_inbox_head(reader: Reader, account: str) -> tuple[int, bool]:
    """The last id, and whether any notice waits for one."""
    rows = await reader.fetch(f"SELECT ({_LAST}), EXISTS (SELECT 1 {_UNNUMBERED})", account)
    return rows[0][0] or 0, bool(rows[0][1])


async def number_notices(database: Database, account: str, timeout: float) -> int:
    """Gives an id to all that had landed when it was called, and returns the last."""
    last, waiting = await read_inbox_head(database, account)
    while waiting:
        await database.execute([Statement(sql, (account,)) for sql in _NUMBERING], timeout)
        first, (last, waiting) = last, await read_inbox_head(database, account)
        waiting = waiting and last - first >= _ROWS_AT_ONCE
    return last


async def read_notices(
    reader: Reader, account: str, ids: range, limit: int, unread: bool = False, newest: bool = False
) -> tuple[list[Shown], int]:
    """The first or the newest of those with such ids, oldest first, and how many are unread."""
    only = f"notices.id >= $2 AND notices.id < $3 {'AND seen = 0' * unread}"
    page = f"{_SHOWN} AND {only} ORDER BY notices.id {'DESC' * newest} LIMIT $4"
    rows, counted = await reader.read(
        [
            (page, (account, ids.start, ids.stop, limit)),
            (f"SELECT count(*) {_READABLE} AND seen = 0", (account,)),
        ]
    )
    found = [Shown(row[0], NOTICE.decode(row[1:])) for row in rows]
    return found[::-1] if newest else found, counted[0][0]


def mark_read(account: str, ids: Collection[int], up_to: int) -> list[Change]:
    update = "UPDATE notices SET seen = 1 WHERE account = $1 AND seen = 0 AND id"
    each = (Statement(f"{update} = $2", (account, one)) for one in sorted(ids))
    return [Statement(f"{update} <= $2", (account, up_to)), *each]


def take(account: str, notice: int, runner: str, now: int, until: int) -> Change:
    """It changes nothing while another runner has an unread notice in hand."""
    unread = "EXISTS (SELECT 1 FROM notices WHERE account = $1 AND seen = 0 AND id = {})"
    is_free = f"runner = $3 OR taken_until <= $4 OR NOT {unread.format('taken')}"
    return Statement(
        "UPDATE inboxes SET taken = $2, runner = $3, taken_until = $5 "
        f"WHERE account = $1 AND ({is_free}) AND {unread.format('$2')}",
        (account, notice, runner, now, until),
    )


async def has_in_hand(reader: Reader, account: str, notice: int, runner: str) -> bool:
    held = "EXISTS (SELECT 1 FROM inboxes WHERE account = $1 AND taken = $2 AND runner = $3)"
    query = f"SELECT 1 {_READABLE} AND notices.id = $2 AND seen = 0 AND {held}"
    return bool(await reader.fetch(query, account, notice, runner))


# Mail. A notice's `mail` is 1 while it waits for a message, and 2 once it is in the one to be sent.


async def read_unmailed(reader: Reader) -> dict[str, int]:
    """The time of each account's oldest."""
    rows = await reader.fetch(
        "SELECT account, min(at) FROM notices WHERE mail > 0 GROUP BY account"
    )
    return {row[0]: row[1] for row in rows}


def gather_mail(account: str) -> Change:
    """A message that has been tried keeps its notices, and so its id."""
    own = "account = $1 AND mail > 0"
    is_none_tried = f"NOT EXISTS (SELECT 1 FROM notices WHERE {own} AND mail = 2)"
    return Statement(f"UPDATE notices SET mail = 2 WHERE {own} AND {is_none_tried}", (account,))


async def read_gathered(reader: Reader, account: str, limit: int) -> tuple[list[Shown], int]:
    """The first of those that are still unread and readable, and how many there are."""
    only = "AND mail > 0 AND mail = 2 AND seen = 0"
    first = f"{_SHOWN} {only} ORDER BY notices.at, notices.slug, event LIMIT $2"
    rows, counted = await reader.read(
        [(first, (account, limit)), (f"SELECT count(*) {_READABLE} {only}", (account,))]
    )
    return [Shown(row[0], NOTICE.decode(row[1:])) for row in rows], counted[0][0]


def finish_mail(account: str) -> Change:
    where = "account = $1 AND mail > 0 AND mail = 2"
    return Statement(f"UPDATE notices SET mail = 0 WHERE {where}", (account,))
