"""The reads and changes of principals and their credentials."""

from coedit_collab.records import Credential, CredentialKind, Principal, now_ms
from coedit_collab.store.changes import Change, Insert, Statement
from coedit_collab.store.codecs import CREDENTIAL, PRINCIPAL
from coedit_collab.store.database import Reader
from coedit_collab.store.tables import CREDENTIALS, PRINCIPALS


async def read_principal(reader: Reader, principal: str) -> Principal | None:
    rows = await reader.fetch(f"SELECT {PRINCIPAL.names} FROM principals WHERE id = $1", principal)
    return PRINCIPAL.decode(rows[0]) if rows else None


async def find_credential(reader: Reader, token_hash: str) -> tuple[Credential, Principal] | None:
    """Even one that has ended or expired, or whose principal is revoked."""
    rows = await reader.fetch(
        f"SELECT {CREDENTIAL.names_in('credentials')}, {PRINCIPAL.names_in('principals')} "
        "FROM credentials JOIN principals ON principals.id = principal "
        "WHERE credentials.token_hash = $1",
        token_hash,
    )
    cut = len(CREDENTIAL.columns)
    return (CREDENTIAL.decode(rows[0][:cut]), PRINCIPAL.decode(rows[0][cut:])) if rows else None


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


def add_principal(principal: Principal) -> Change:
    return Insert(PRINCIPALS, PRINCIPAL.encode(principal))


def rename_principal(principal: str, name: str) -> Change:
    return Statement("UPDATE principals SET name = $2 WHERE id = $1", (principal, name))


def enable_principal(principal: str) -> Change:
    return Statement("UPDATE principals SET revoked = 0 WHERE id = $1", (principal,))


def add_credential(credential: Credential) -> Change:
    return Insert(CREDENTIALS, CREDENTIAL.encode(credential))
