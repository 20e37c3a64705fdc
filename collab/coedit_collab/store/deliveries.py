"""Who is delivering to a destination, or when it is next tried. A success deletes the row."""

from typing import NamedTuple

from coedit_collab.records import Delivery
from coedit_collab.store.changes import Change, Delete, Statement
from coedit_collab.store.codecs import DELIVERY
from coedit_collab.store.database import Reader
from coedit_collab.store.tables import DELIVERIES

_ALL = f"SELECT {DELIVERY.names} FROM deliveries"
_HELD = "id = $1 AND holder = $2"


async def read_deliveries(reader: Reader) -> dict[str, Delivery]:
    return {row[0]: DELIVERY.decode(row) for row in await reader.fetch(_ALL)}


async def find_delivery(reader: Reader, destination: str) -> Delivery | None:
    rows = await reader.fetch(f"{_ALL} WHERE id = $1", destination)
    return DELIVERY.decode(rows[0]) if rows else None


def claim(destination: str, holder: str, due_by: int, until: int) -> Change:
    """It changes nothing if the row is due later than that."""
    return Statement(
        "INSERT INTO deliveries (id, holder, due_at, failures) VALUES ($1, $2, $3, 0) "
        "ON CONFLICT (id) DO UPDATE SET holder = $2, due_at = $3 WHERE deliveries.due_at <= $4",
        (destination, holder, until, due_by),
    )


def update_held(holder: str, delivery: Delivery) -> Change:
    return Statement(
        "UPDATE deliveries SET holder = $3, due_at = $4, failures = $5, failing_since = $6, "
        f"error = $7 WHERE {_HELD}",
        (delivery.id, holder, *DELIVERY.encode(delivery)[1:]),
    )


def release(destination: str, holder: str) -> Change:
    return Delete(DELIVERIES, (destination, holder), _HELD)


def forget(delivery: Delivery) -> Change:
    """Unless it has been claimed since it was read."""
    return Delete(DELIVERIES, (delivery.id, delivery.due_at), "id = $1 AND due_at = $2")


class Failing(NamedTuple):
    delivery: Delivery
    slug: str | None  # of a webhook
    handle: str | None  # of whom mail is for


async def read_failing(reader: Reader, limit: int) -> list[Failing]:
    """Longest first."""
    rows = await reader.fetch(
        f"SELECT slug, handle, {DELIVERY.names_in('deliveries')} FROM deliveries "
        "LEFT JOIN webhooks ON 'webhook:' || webhooks.id = deliveries.id "
        "LEFT JOIN accounts ON 'mail:' || accounts.id = deliveries.id "
        "WHERE failing_since IS NOT NULL ORDER BY failing_since LIMIT $1",
        limit,
    )
    return [Failing(DELIVERY.decode(row[2:]), row[0], row[1]) for row in rows]
