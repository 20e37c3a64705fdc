"""What an admin does: makes, invites, changes and disables accounts."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from coedit_collab.accounts.access import SignedIn
from coedit_collab.accounts.fields import check_email, check_handle, check_name
from coedit_collab.accounts.writing import Turn
from coedit_collab.auth.credentials import hash_token, new_credential, new_id
from coedit_collab.records import Account, Credential, Principal, to_json
from coedit_collab.store.accounts import (
    User,
    drop_identity,
    find_user,
    put_identity,
    read_identities,
)
from coedit_collab.store.principals import (
    add_credential,
    add_principal,
    enable_principal,
    read_credentials,
    rename_principal,
)
from coedit_engine.errors import Forbidden, InvalidRequest, NotFound
from coedit_engine.marks import AuthorKind
from coedit_engine.planning.policy import Rule, refuse_empty_part

_INVITATION_MS = 7 * 24 * 3600 * 1000


class Invited(NamedTuple):
    user: User
    secret: str  # a person's code, or an agent's token


async def find(turn: Turn, account_id: str) -> User:
    """For an admin."""
    turn.require_admin()
    is_id = account_id.isascii() and account_id.isalnum()
    if not is_id or (user := await find_user(turn.reader, "id", account_id)) is None:
        raise NotFound("There is no such account. `GET /accounts` lists them.")
    return user


async def add(
    turn: Turn, handle: str, name: str, kind: AuthorKind = "human", email: str | None = None
) -> User:
    """Nothing opens the new account yet."""
    handle = check_handle(handle)
    if await find_user(turn.reader, "handle", handle):
        raise InvalidRequest(f"The handle @{handle} is taken.", field="handle", cause="taken")
    principal = Principal(new_id(), "account", "", check_name(name, kind), kind, turn.now)
    turn.changes.append(add_principal(principal))
    return await set_email(turn, User(Account(principal.id, handle), principal), email)


async def invite(turn: Turn, user: User) -> Invited:
    """It takes the place of a person's earlier code, or of an agent's earlier token."""
    if user.principal.revoked:
        raise InvalidRequest("This account is disabled. Enable it first.", cause="account-disabled")
    if user.principal.kind == "agent":
        turn.user = user
        turn.ending += await read_credentials(turn.reader, user.account.id, "token")
        token, credential = new_credential(user.account.id, "token", "Made by an admin")
        turn.changes.append(add_credential(credential))
        return Invited(user, token)
    code, until = secrets.token_hex(20), turn.now + _INVITATION_MS
    return Invited(turn.put(user, invitation_hash=hash_token(code), invited_until=until), code)


async def lock_out(turn: Turn, user: User) -> User:
    """After a leak: its password, sessions and tokens end, and it keeps all else."""
    turn.ending += await all_credentials(turn, user)
    return turn.put(user, password_hash=None)


async def set_email(turn: Turn, user: User, email: str | None) -> User:
    """A single sign-on finds a person by it, so no two people have the same."""
    email = check_email(email)
    if email and user.principal.kind == "human":
        other = await find_user(turn.reader, "email", email)
        if other and other.account.id != user.account.id:
            message = f"@{other.account.handle} has this address."
            raise InvalidRequest(message, field="email", cause="taken")
    return turn.put(user, email=email)


def set_name(turn: Turn, user: User, name: str) -> User:
    if check_name(name, user.principal.kind) != user.principal.name:
        turn.changes.append(rename_principal(user.account.id, name))
        turn.alters_principal = True
    turn.user = user._replace(principal=user.principal._replace(name=name))
    return turn.user


def set_admin(turn: Turn, user: User, admin: bool) -> User:
    if admin and user.principal.kind == "agent":
        raise InvalidRequest("An agent cannot be an admin.", field="admin")
    if not admin:
        _refuse_own(turn, user, "stop being an admin")
    return turn.put(user, admin=int(admin))


def set_rules(turn: Turn, user: User, rules: Sequence[Rule]) -> User:
    if rules and user.principal.kind != "agent":
        raise InvalidRequest("Deny rules bind only agents.", field="rules")
    if len({rule.id for rule in rules}) < len(rules):
        raise InvalidRequest("Two rules have the same `id`.", field="rules")
    for rule in rules:
        if rule.links is not None:
            message = f"The rule {rule.id!a} binds this account, so it takes no `links`."
            raise InvalidRequest(message, field="links")
        refuse_empty_part(rule)
    stored = to_json([rule.model_dump(exclude_none=True) for rule in rules])
    turn.alters_principal |= stored != user.account.rules
    return turn.put(user, rules=stored)


async def disable(turn: Turn, user: User, keep_links: bool = False) -> User:
    """Its sessions, tokens and invitation end for good. Its password and its roles wait."""
    _refuse_own(turn, user, "disable your own account")
    turn.disables, turn.keeps_links = True, keep_links
    user = user._replace(principal=user.principal._replace(revoked=1))
    return turn.put(user, invitation_hash=None, invited_until=None)


async def enable(turn: Turn, user: User) -> User:
    if user.principal.revoked:
        turn.changes.append(enable_principal(user.account.id))
        turn.alters_principal = True
    turn.user = user._replace(principal=user.principal._replace(revoked=0))
    return turn.user


async def settle_identity(turn: Turn, user: User, identity_id: str | None, joins: bool) -> User:
    """Joins a single sign-on to its account, or drops it. With no id, the only one that waits."""
    known = await read_identities(turn.reader, user.account.id)
    meant = [each for each in known if each.id == identity_id or not (identity_id or each.joined)]
    if not meant:
        raise NotFound("This account has no such single sign-on.")
    if meant[1:]:
        message = "Several single sign-ons wait. Say which, with `identityId`."
        raise InvalidRequest(message, field="identityId")
    identity = meant[0]
    turn.changes.append(
        put_identity(identity._replace(joined=1)) if joins else drop_identity(identity)
    )
    if identity.joined and not joins:  # it may have opened any of them
        turn.ending += await read_credentials(turn.reader, user.account.id, "cookie")
    turn.user = user
    return user


async def all_credentials(turn: Turn, user: User) -> list[Credential]:
    return [
        *await read_credentials(turn.reader, user.account.id, "cookie"),
        *await read_credentials(turn.reader, user.account.id, "token"),
    ]


async def make_admin(turn: Turn, handle: str, name: str | None, email: str | None) -> Invited:
    """For the operator's command, which runs beside the servers and so can evict nobody."""
    user = await find_user(turn.reader, "handle", check_handle(handle))
    if user is None:
        user = await add(turn, handle, name or check_handle(handle), email=email)
    elif name or email:
        message = f"@{user.account.handle} exists, and keeps its name and address. Leave them out."
        raise InvalidRequest(message)
    elif user.principal.revoked:
        raise InvalidRequest(
            f"@{user.account.handle} is disabled. Make another admin, who can then enable it."
        )
    return await invite(turn, set_admin(turn, user, True))


def _refuse_own(turn: Turn, user: User, to_do: str) -> None:
    """So one admin always remains."""
    if isinstance(turn.asker, SignedIn) and turn.asker.user.account.id == user.account.id:
        raise Forbidden(f"You cannot {to_do}. Ask another admin.", cause="own-account")
