"""The roles of accounts, the passes of hosts' users, and what ends with a member.

A scope is a document's slug, or a space's id. A space's includes all of its documents.
"""

from typing import NamedTuple

from coedit_collab.records import Credential, Principal, Role, now_ms
from coedit_collab.store.changes import Change, Delete, Put, Statement
from coedit_collab.store.codecs import PRINCIPAL, placeholders
from coedit_collab.store.database import Reader
from coedit_collab.store.principals import add_credential
from coedit_collab.store.tables import GRANTS, MEMBERS, REMOVALS, SETTINGS, SPONSORS

_WITHIN = "({0} = $2 OR {0} IN (SELECT slug FROM entries WHERE space = $2))"
_ACCOUNTS = f"""SELECT {PRINCIPAL.names_in("principals")}, handle, {{role}} FROM principals
    LEFT JOIN accounts ON accounts.id = principals.id"""


class Listed(NamedTuple):
    account: Principal
    handle: str
    role: Role


async def find_account(reader: Reader, account: str) -> tuple[Principal, str] | None:
    """With its handle."""
    query = f"{_ACCOUNTS.format(role='NULL')} WHERE principals.id = $1 AND source = 'account'"
    found = await _listed(reader, query, account) if "\0" not in account else []
    return (found[0].account, found[0].handle) if found else None


async def read_granted(reader: Reader, slug: str) -> list[Listed]:
    """The members of the document itself."""
    joined = "JOIN grants ON principal = principals.id WHERE slug = $1"
    return await _listed(reader, f"{_ACCOUNTS.format(role='role')} {joined}", slug)


async def read_in_space(reader: Reader, space: str) -> list[Listed]:
    joined = "JOIN members ON principal = principals.id WHERE space = $1 AND source = 'account'"
    return await _listed(reader, f"{_ACCOUNTS.format(role='role')} {joined}", space)


async def _listed(reader: Reader, query: str, value: str) -> list[Listed]:
    rows = await reader.fetch(query, value)
    return [Listed(PRINCIPAL.decode(row[:-2]), row[-2] or "", row[-1]) for row in rows]


async def read_own_grants(reader: Reader, account: str, space: str) -> list[str]:
    """The space's documents of which the account is a member in its own right."""
    query = f"SELECT slug FROM grants WHERE principal = $1 AND {_WITHIN.format('slug')}"
    return sorted(row[0] for row in await reader.fetch(query, account, space))


async def read_pass_holders(reader: Reader, space: str) -> set[str]:
    query = (
        "SELECT DISTINCT principal FROM credentials "
        "WHERE expires_at > $1 AND scope = $2 AND ended = 0"
    )
    return {row[0] for row in await reader.fetch(query, now_ms(), space)}


async def has_had_guests(reader: Reader, slug: str) -> bool:
    """Whether the document itself ever had a member or gave a pass."""
    return bool(
        await reader.fetch("SELECT 1 FROM settings WHERE slug = $1 AND id = 'guests'", slug)
    )


def note_guests(slug: str) -> Change:
    return Put(SETTINGS, (slug, "guests", "true"))


def grant(slug: str, account: str, role: Role) -> list[Change]:
    return [Put(GRANTS, (slug, account, role)), note_guests(slug)]


def end_grant(slug: str, account: str) -> list[Change]:
    where = "slug = $1 AND principal = $2"
    return [Delete(GRANTS, (slug, account), where), Put(REMOVALS, (slug, account))]


def join_space(space: str, account: str, role: Role) -> Change:
    return Put(MEMBERS, (space, account, role))


def leave_space(space: str, account: str) -> list[Change]:
    where = "space = $1 AND principal = $2"
    return [Delete(MEMBERS, (space, account), where), Put(REMOVALS, (space, account))]


def _of(
    column: str, scope_column: str, maker: str, scope: str | None
) -> tuple[str, tuple[str, ...]]:
    if scope is None:
        return f"{column} = $1", (maker,)
    return f"{column} = $1 AND {_WITHIN.format(scope_column)}", (maker, scope)


def what_it_made(account: str, scope: str | None, left: Role | None, keep: bool) -> list[Change]:
    """For one who loses something, and is `left` with that role. Its links sink to it unasked."""
    if keep:
        return [_free_links_made_by(account, scope), *free_passes_made_by(account, scope)]
    links = [] if left else [_end_links_made_by(account, scope)]
    return links + ([] if left == "owner" else end_passes_made_by(account, scope))


def _end_links_made_by(account: str, scope: str | None) -> Change:
    """Those of documents. Within a scope, it spares the documents where it still has a grant."""
    where, values = _of("principal", "slug", account, scope)
    if scope is not None:
        where += " AND slug NOT IN (SELECT slug FROM grants WHERE principal = $1)"
    return Statement(f"UPDATE sponsors SET principal = '' WHERE {where}", values)


def _free_links_made_by(account: str, scope: str | None) -> Change:
    where, values = _of("principal", "slug", account, scope)
    return Delete(SPONSORS, values, where)


def add_pass(user: Principal, credential: Credential) -> list[Change]:
    numbers = placeholders(len(PRINCIPAL.columns))
    insert = f"INSERT INTO principals ({PRINCIPAL.names}) VALUES ({numbers}) ON CONFLICT DO NOTHING"
    return [Statement(insert, PRINCIPAL.encode(user)), add_credential(credential)]


def end_passes_of(user: str, scope: str) -> list[Change]:
    return _end_passes(*_of("principal", "scope", user, scope))


def end_passes_made_by(maker: str, scope: str | None) -> list[Change]:
    return _end_passes(*_of("made_by", "scope", maker, scope))


def free_passes_made_by(maker: str, scope: str | None) -> list[Change]:
    return _change_passes("made_by = NULL", *_of("made_by", "scope", maker, scope))


def _end_passes(where: str, values: tuple[str, ...]) -> list[Change]:
    return _change_passes("ended = 1", where, values)


def _change_passes(setting: str, where: str, values: tuple[str, ...]) -> list[Change]:
    where += " AND kind = 'pass' AND ended = 0"
    holders = f"SELECT principal FROM credentials WHERE {where}"
    return [
        Statement(f"UPDATE principals SET epoch = epoch + 1 WHERE id IN ({holders})", values),
        Statement(f"UPDATE credentials SET {setting} WHERE {where}", values),
    ]
