"""Webhooks. Each has a cursor over events, so a commit does nothing for one."""

from typing import NamedTuple

from coedit_collab.records import Webhook, to_json
from coedit_collab.store.changes import Change, Delete, Insert, Statement
from coedit_collab.store.codecs import WEBHOOK
from coedit_collab.store.database import Reader
from coedit_collab.store.tables import WEBHOOKS

_ALL = f"SELECT {WEBHOOK.names} FROM webhooks"
_LAST_OF_SPACE = "(SELECT last_id FROM feed_heads WHERE space = webhooks.slug)"
_LAST_OF_DOCUMENT = "(SELECT last_event FROM documents WHERE slug = webhooks.slug)"
_GONE = """(slug IN (SELECT id FROM spaces WHERE id = webhooks.slug AND deleted = 1) OR EXISTS
    (SELECT 1 FROM documents WHERE slug = webhooks.slug AND share_state = 'DELETED'))"""

_OWNERS = """SELECT id FROM principals WHERE revoked = 0 AND id IN (
    SELECT principal FROM grants WHERE slug = $1 AND role = 'owner' UNION ALL
    SELECT principal FROM members
    WHERE space IN ($1, (SELECT space FROM entries WHERE slug = $1)) AND role = 'owner')"""

# After a restore, the first event that each is sent is `document.replaced`.
SKIP_TO_RESTORE = (
    Delete(WEBHOOKS, (), _GONE),
    Statement(
        "UPDATE webhooks SET aside = '[]', aside_at = NULL, "
        f"sent = coalesce({_LAST_OF_SPACE}, {_LAST_OF_DOCUMENT} - 1, sent)"
    ),
)


class Progress(NamedTuple):
    id: str
    slug: str
    is_behind: bool
    aside_at: int | None


async def read_progress(reader: Reader) -> list[Progress]:
    """One whose document or space is deleted counts as behind, until it is dropped."""
    rows = await reader.fetch(
        f"SELECT id, slug, sent < coalesce({_LAST_OF_SPACE}, {_LAST_OF_DOCUMENT}, 0) OR {_GONE} "
        "OR EXISTS (SELECT 1 FROM feed WHERE space = webhooks.slug AND id IS NULL), aside_at "
        "FROM webhooks"
    )
    return [Progress(row[0], row[1], bool(row[2]), row[3]) for row in rows]


async def read_webhooks(reader: Reader, slug: str) -> list[Webhook]:
    rows = await reader.fetch(f"{_ALL} WHERE slug = $1 ORDER BY created_at, id", slug)
    return [WEBHOOK.decode(row) for row in rows]


async def find_webhook(reader: Reader, webhook: str) -> Webhook | None:
    rows = await reader.fetch(f"{_ALL} WHERE id = $1", webhook)
    return WEBHOOK.decode(rows[0]) if rows else None


async def count_unsent(reader: Reader, hook: Webhook) -> dict[str, int]:
    """The events after its cursor, by type."""
    source = "events WHERE slug = $1 AND id > $2"
    if hook.of_space:
        source = (
            "feed JOIN events ON events.slug = feed.slug AND events.id = event "
            "WHERE space = $1 AND (feed.id > $2 OR feed.id IS NULL)"
        )
    rows = await reader.fetch(
        f"SELECT type, count(*) FROM {source} GROUP BY type", hook.slug, hook.sent
    )
    return {row[0]: row[1] for row in rows}


def add_webhook(hook: Webhook) -> Change:
    return Insert(WEBHOOKS, WEBHOOK.encode(hook))


def save_progress(hook: Webhook) -> Change:
    return Statement(
        "UPDATE webhooks SET sent = $2, aside = $3, aside_at = $4 WHERE id = $1 AND sent <= $2",
        (hook.id, hook.sent, to_json(hook.aside), hook.aside_at),
    )


def drop_webhook(webhook: str) -> Change:
    return Delete(WEBHOOKS, (webhook,), "id = $1")


async def is_owner(reader: Reader, slug: str, principal: str) -> bool:
    """Of a document or a space: a member, or a link of the space."""
    return bool(await reader.fetch(f"{_OWNERS} AND id = $2", slug, principal))


def drop_ownerless(slug: str) -> Change:
    """For a document's deletion, after which its principals' roles can no longer be looked up."""
    where = f"slug = $1 AND made_by IN (SELECT id FROM principals) AND made_by NOT IN ({_OWNERS})"
    return Delete(WEBHOOKS, (slug,), where)
