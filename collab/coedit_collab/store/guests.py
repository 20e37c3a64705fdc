"""What a document or a space reads about the accounts and the hosts' users that come to it."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from coedit_collab.records import Credential, Guest, SpaceHead
from coedit_collab.store.codecs import CREDENTIAL, PRINCIPAL, Row, placeholders
from coedit_collab.store.database import Frequent, Reader, after_slug
from coedit_collab.store.spaces import PEN_AND_PLACE

_AT_ONCE = 512
_ABOUT = f"""{PRINCIPAL.names_in("principals")}, handle, accounts.rules,
    (SELECT role FROM grants WHERE slug = $1 AND grants.principal = principals.id),
    EXISTS (SELECT 1 FROM removals WHERE removals.id = principals.id
        AND slug IN ($1, (SELECT space FROM entries WHERE slug = $1)))"""
_ACCOUNT = "LEFT JOIN accounts ON accounts.id = principals.id"
_CARRYING = f"""SELECT {CREDENTIAL.names_in("credentials")}, {_ABOUT} FROM credentials
    JOIN principals ON principals.id = credentials.principal {_ACCOUNT}"""
_SPONSORING = f"""SELECT sponsors.id, {_ABOUT} FROM sponsors
    LEFT JOIN principals ON principals.id = sponsors.principal {_ACCOUNT}
    WHERE sponsors.slug = $1 AND (source = 'account' OR sponsors.principal = '')"""


class Known(NamedTuple):
    credentials: list[tuple[Credential, Guest]]
    sponsors: dict[str, Guest | None]  # by link. None if it has ended with its account.


async def find_guest(
    reader: Reader, slug: str, token_hash: str = "", credential: str = ""
) -> tuple[Credential, Guest] | None:
    """By either. The slug may be a space's id."""
    column = "id" if credential else "token_hash"
    query = f"{_CARRYING} WHERE credentials.{column} = $2"
    rows = await reader.fetch(query, slug, credential or token_hash)
    return _carried(rows[0]) if rows else None


async def read_guests(reader: Reader, slug: str, credentials: Collection[str]) -> Known:
    """Those with the credentials, and the accounts that made links, all as of one moment."""
    queries = [
        (f"{_CARRYING} WHERE credentials.id IN ({after_slug(some)})", (slug, *some))
        for some in _portions(credentials)
    ]
    sponsoring, *carrying = await reader.read([(_SPONSORING, (slug,)), *queries])
    return Known(
        [_carried(row) for rows in carrying for row in rows],
        {row[0]: _guest(row[1:]) if row[1] else None for row in sponsoring},
    )


async def read_epochs(reader: Reader, principals: Collection[str]) -> dict[str, int]:
    queries = [
        (Frequent(f"SELECT id, epoch FROM principals WHERE id IN ({placeholders(len(ids))})"), ids)
        for ids in _portions(principals)
    ]
    return {row[0]: row[1] for rows in await reader.read(queries) for row in rows}


async def access_is_unchanged(
    reader: Reader, slug: str, space: SpaceHead, outsider_writes: bool, guests: Mapping[str, Guest]
) -> bool:
    """Whether `find_place` and `read_epochs` would bring no news, in one short row.

    Every change to a space moves its revision. Epochs only rise, so their sum stands for them all.
    """
    for some in _portions(guests) or [[""]]:
        epochs = sum(guests[each].principal.epoch for each in guests.keys() & some)
        rows = await reader.fetch(_summary_query(len(some)), slug, *some)
        now = [(*row[:-1], row[-1] == "true") for row in rows]
        if now != [(space.id, space.revision, space.access, epochs, outsider_writes)]:
            return False
    return True


@cache
def _summary_query(guests: int) -> Frequent:
    ids = placeholders(guests, 2)
    epochs = f"SELECT coalesce(sum(epoch), 0) FROM principals WHERE id IN ({ids})"
    return Frequent(f"SELECT spaces.id, revision, access, ({epochs}), {PEN_AND_PLACE}")


def _portions(values: Collection[str]) -> list[list[str]]:
    """Each is padded to a power of two, so that there are few statements to prepare."""
    listed = list(values)
    portions = [listed[start : start + _AT_ONCE] for start in range(0, len(listed), _AT_ONCE)]
    return [some + some[:1] * (2 ** (len(some) - 1).bit_length() - len(some)) for some in portions]


def _carried(row: Row) -> tuple[Credential, Guest]:
    cut = len(CREDENTIAL.columns)
    return CREDENTIAL.decode(row[:cut]), _guest(row[cut:])


def _guest(row: Row) -> Guest:
    *principal, handle, rules, granted, removed = row
    return Guest(PRINCIPAL.decode(principal), handle or "", rules or "[]", granted, bool(removed))
