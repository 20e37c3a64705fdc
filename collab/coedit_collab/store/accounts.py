"""The reads and changes of accounts, and of the single sign-ons that lead to them."""

from typing import Literal, NamedTuple

from coedit_collab.records import Account, Identity, Principal
from coedit_collab.store.changes import Change, Delete, Put
from coedit_collab.store.codecs import ACCOUNT, IDENTITY, PRINCIPAL, Row
from coedit_collab.store.database import Reader
from coedit_collab.store.tables import ACCOUNTS, CREDENTIALS, IDENTITIES

_USERS = (
    f"SELECT {ACCOUNT.names_in('accounts')}, {PRINCIPAL.names_in('principals')} "
    "FROM accounts JOIN principals ON principals.id = accounts.id"
)
_IDENTITIES = f"SELECT {IDENTITY.names} FROM identities"


class User(NamedTuple):
    """An account, with the principal that has its name and kind, and is revoked if disabled."""

    account: Account
    principal: Principal


def _user(row: Row) -> User:
    cut = len(ACCOUNT.columns)
    return User(ACCOUNT.decode(row[:cut]), PRINCIPAL.decode(row[cut:]))


async def find_user(
    reader: Reader, by: Literal["id", "handle", "email", "invitation_hash"], value: str
) -> User | None:
    """An address finds only a person, since an agent may have that of whoever runs it."""
    people = " AND kind = 'human'" if by == "email" else ""
    rows = await reader.fetch(f"{_USERS} WHERE accounts.{by} = $1{people}", value)
    return _user(rows[0]) if rows else None


async def read_users(reader: Reader) -> list[User]:
    users = map(_user, await reader.fetch(_USERS))
    return sorted(users, key=lambda user: user.account.handle)


async def find_identity(reader: Reader, issuer: str, subject: str) -> Identity | None:
    rows = await reader.fetch(f"{_IDENTITIES} WHERE issuer = $1 AND subject = $2", issuer, subject)
    return IDENTITY.decode(rows[0]) if rows else None


async def read_identities(reader: Reader, account: str | None = None) -> list[Identity]:
    only = ("WHERE account = $1", account) if account else ("",)
    rows = await reader.fetch(f"{_IDENTITIES} {only[0]} ORDER BY at, id", *only[1:])
    return [IDENTITY.decode(row) for row in rows]


async def count_credentials(reader: Reader, now: int) -> dict[tuple[str, str], int]:
    """Those that work, by account and kind."""
    rows = await reader.fetch(
        "SELECT principal, kind, count(*) FROM credentials WHERE kind <> 'pass' AND ended = 0 "
        "AND (expires_at IS NULL OR expires_at > $1) GROUP BY principal, kind",
        now,
    )
    return {(row[0], row[1]): row[2] for row in rows}


def put_account(account: Account) -> Change:
    return Put(ACCOUNTS, ACCOUNT.encode(account))


def put_identity(identity: Identity) -> Change:
    return Put(IDENTITIES, IDENTITY.encode(identity))


def drop_identity(identity: Identity) -> Change:
    return Delete(IDENTITIES, (identity.id,), "id = $1")


def drop_cookies(account: str, expired_before: int) -> Change:
    where = "principal = $1 AND kind = 'cookie' AND expires_at < $2"
    return Delete(CREDENTIALS, (account, expired_before), where)
