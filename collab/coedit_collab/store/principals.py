"""The reads and changes of principals and their credentials."""

from collections.abc import Collection

from coedit_collab.records import Credential, CredentialKind, Principal, now_ms
from coedit_collab.store.changes import Change, Delete, Insert, Statement
from coedit_collab.store.codecs import CREDENTIAL, PRINCIPAL
from coedit_collab.store.database import Reader
from coedit_collab.store.tables import CREDENTIALS, PRINCIPALS


async def read_principal(reader: Reader, principal: str) -> Principal | None:
    rows = await reader.fetch(f"SELECT {PRINCIPAL.names} FROM principals WHERE id = $1", principal)
    return PRINCIPAL.decode(rows[0]) if rows else None


async def find_credential(reader: Reader, token_hash: str) -> Credential | None:
    """Even one that has ended or expired, or whose principal is revoked."""
    query = f"SELECT {CREDENTIAL.names} FROM credentials WHERE token_hash = $1"
    rows = await reader.fetch(query, token_hash)
    return CREDENTIAL.decode(rows[0]) if rows else None


async def read_credentials(
    reader: Reader, principal: str, kind: CredentialKind
) -> list[Credential]:
    """Those that have neither ended nor expired, oldest first."""
    rows = await reader.fetch(
        f"SELECT {CREDENTIAL.names} FROM credentials WHERE principal = $1 AND kind = $2 "
        "AND ended = 0 AND (expires_at IS NULL OR expires_at > $3) ORDER BY created_at, id",
        principal,
        kind,
        now_ms(),
    )
    return [CREDENTIAL.decode(row) for row in rows]


async def read_spaces_of(reader: Reader, principal: str) -> list[str]:
    query = (
        "SELECT space FROM members JOIN spaces ON id = space "
        "WHERE principal = $1 AND deleted = 0 ORDER BY space"
    )
    return [row[0] for row in await reader.fetch(query, principal)]


def add_principal(principal: Principal) -> Change:
    return Insert(PRINCIPALS, PRINCIPAL.encode(principal))


def rename_principal(principal: str, name: str) -> Change:
    return Statement(
        "UPDATE principals SET name = $2, epoch = epoch + 1 WHERE id = $1", (principal, name)
    )


def enable_principal(principal: str) -> Change:
    return Statement(
        "UPDATE principals SET revoked = 0, epoch = epoch + 1 WHERE id = $1", (principal,)
    )


def add_credential(credential: Credential) -> Change:
    return Insert(CREDENTIALS, CREDENTIAL.encode(credential))


def move_epoch(principal: str) -> Change:
    """Any change to what a principal may do needs this, or rooms go on with what they knew."""
    return Statement("UPDATE principals SET epoch = epoch + 1 WHERE id = $1", (principal,))


def disable_principal(principal: str) -> list[Change]:
    return [
        Statement("UPDATE principals SET revoked = 1 WHERE id = $1", (principal,)),
        Statement("UPDATE credentials SET ended = 1 WHERE principal = $1", (principal,)),
    ]


def end_credentials(principal: str, ids: Collection[str]) -> list[Change]:
    update = "UPDATE credentials SET ended = 1 WHERE principal = $1 AND id = $2"
    return [Statement(update, (principal, each)) for each in ids]


def end_all_sessions(now: int) -> list[Change]:
    """A pass expires and is not ended, so that its page asks the host for another."""
    expire = "UPDATE credentials SET expires_at = $1 WHERE kind = 'pass' AND expires_at > $1"
    return [
        Statement("UPDATE credentials SET ended = 1 WHERE kind = 'cookie'"),
        Statement(expire, (now,)),
    ]


def forget_expired(before: int, most: int) -> Change:
    some = "token_hash IN (SELECT token_hash FROM credentials WHERE expires_at < $1 LIMIT $2)"
    return Delete(CREDENTIALS, (before, most), some)


async def has_expired(reader: Reader, before: int) -> bool:
    query = "SELECT 1 FROM credentials WHERE expires_at < $1 LIMIT 1"
    return bool(await reader.fetch(query, before))
