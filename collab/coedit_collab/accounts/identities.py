"""Which account a single sign-on opens. Only its issuer and subject say so, never its address."""

from itertools import count
from typing import NamedTuple

from coedit_collab.accounts import managing
from coedit_collab.accounts.fields import handle_from, looks_like_an_agent
from coedit_collab.accounts.sessions import Device, Opened, open_session, use_invitation
from coedit_collab.accounts.writing import Turn
from coedit_collab.auth.credentials import new_id
from coedit_collab.records import Identity
from coedit_collab.store.accounts import (
    User,
    drop_identity,
    find_identity,
    find_user,
    put_identity,
    read_identities,
)
from coedit_engine.errors import Unauthorized

_MAX_WAITING = 5  # for one account


class Vouched(NamedTuple):
    """What the provider says of someone. The address is verified."""

    issuer: str
    subject: str
    email: str
    name: str
    username: str


async def arrive(
    turn: Turn, who: Vouched, device: Device, invitation_hash: str | None, may_enrol: bool
) -> Opened | None:
    """None if it now waits for an admin, as another account has its address."""
    known = await find_identity(turn.reader, who.issuer, who.subject)
    user = await find_user(turn.reader, "id", known.account) if known and known.joined else None
    if invitation_hash:
        invited = await use_invitation(turn, invitation_hash)
        if user and user.account.id != invited.account.id:
            message = f"This single sign-on opens @{user.account.handle}, who was not invited."
            raise Unauthorized(message, cause="sso-other-account")
        user, turn.action = invited, "account.join"
        if not user.account.email and not await find_user(turn.reader, "email", who.email):
            user = turn.put(user, email=who.email)
    elif user is None:
        if holder := await find_user(turn.reader, "email", who.email):
            await _wait(turn, who, known, holder)
            return None
        if not may_enrol:
            message = "This address is not in a domain that may join without an invitation."
            raise Unauthorized(message, cause="sso-not-invited")
        user, turn.action = await _enrol(turn, who), "account.create"
    turn.changes.append(put_identity(_identity(turn, who, known, user)._replace(joined=1)))
    return await open_session(turn, user, device)


def _identity(turn: Turn, who: Vouched, known: Identity | None, user: User) -> Identity:
    its_id, account = known.id if known else new_id(), user.account.id
    return Identity(its_id, who.issuer, who.subject, account, who.email, who.name, 0, turn.now)


async def _wait(turn: Turn, who: Vouched, known: Identity | None, holder: User) -> None:
    identity = _identity(turn, who, known, holder)
    others = await read_identities(turn.reader, holder.account.id)
    waiting = [each for each in others if not each.joined and each.id != identity.id]
    turn.changes += [*map(drop_identity, waiting[: 1 - _MAX_WAITING]), put_identity(identity)]
    turn.user, turn.action = holder, "identity.wait"
    turn.stranger = f"sign-on {who.subject}"


async def _enrol(turn: Turn, who: Vouched) -> User:
    handle = stem = handle_from(who.username, who.email, who.name)
    numbers = count(2)
    while await find_user(turn.reader, "handle", handle):
        handle = f"{stem}{next(numbers)}"
    name = handle if looks_like_an_agent(who.name) else who.name or handle
    return await managing.add(turn, handle, name, email=who.email)
