"""How a person gets a session or a token, and ends one."""

from typing import NamedTuple

from coedit_collab.accounts.access import require_enabled, require_person
from coedit_collab.accounts.fields import as_email, as_handle
from coedit_collab.accounts.writing import Turn
from coedit_collab.auth.credentials import hash_token, new_credential
from coedit_collab.records import Credential, CredentialKind, now_ms
from coedit_collab.store.accounts import User, drop_cookies, find_user
from coedit_collab.store.database import Reader
from coedit_collab.store.principals import add_credential, read_credentials
from coedit_engine.errors import NotFound, TooLarge, Unauthorized

_MAX_TOKENS = 100
_MAX_SESSIONS = 100  # past this, the oldest ends


class Device(NamedTuple):
    name: str
    seconds: int  # that its session lasts
    cookie: str | None = None  # the one that it holds, and is about to lose


class Opened(NamedTuple):
    user: User
    cookie: str


class WrongPassword(Unauthorized):
    def __init__(self) -> None:
        super().__init__(
            "The handle or the password is wrong. An admin can send a link that sets a new one.",
            cause="wrong-password",
        )


async def find_named(reader: Reader, handle_or_email: str) -> User | None:
    if handle := as_handle(handle_or_email):
        return await find_user(reader, "handle", handle)
    email = as_email(handle_or_email)
    return await find_user(reader, "email", email) if email else None


async def find_invited(reader: Reader, code_hash: str) -> User:
    user = await find_user(reader, "invitation_hash", code_hash)
    if user is None:
        raise Unauthorized(
            "This invitation was used, replaced or withdrawn, or its link is cut short. "
            "Sign in, or ask an admin for another.",
            cause="bad-invitation",
        )
    if (user.account.invited_until or 0) <= now_ms():
        message = "This invitation has expired. Ask an admin for another."
        raise Unauthorized(message, cause="invitation-expired")
    return user


async def use_invitation(turn: Turn, code_hash: str) -> User:
    """It may be a recovery, so the account's sessions end."""
    user = await find_invited(turn.reader, code_hash)
    turn.ending += await read_credentials(turn.reader, user.account.id, "cookie")
    return turn.put(user, invitation_hash=None, invited_until=None)


async def join(turn: Turn, code: str, password_hash: str, device: Device) -> Opened:
    user = await use_invitation(turn, hash_token(code))
    return await open_session(turn, turn.put(user, password_hash=password_hash), device)


async def sign_in(turn: Turn, checked: User, device: Device) -> Opened:
    """The password was checked before the lock was taken, and may have changed since."""
    user = await find_user(turn.reader, "id", checked.account.id)
    if user is None or user.account.password_hash != checked.account.password_hash:
        raise WrongPassword
    return await open_session(turn, user, device)


async def open_session(turn: Turn, user: User, device: Device) -> Opened:
    require_enabled(user)
    account, lifetime = user.account.id, device.seconds * 1000
    held = await read_credentials(turn.reader, account, "cookie")
    replaced = [each for each in held if each.token_hash == hash_token(device.cookie or "")]
    turn.ending += replaced or held[: 1 - _MAX_SESSIONS]
    cookie, credential = new_credential(account, "cookie", device.name, turn.now + lifetime)
    turn.changes += [drop_cookies(account, turn.now - lifetime), add_credential(credential)]
    return Opened(turn.put(user, signed_in_at=turn.now), cookie)


async def change_password(turn: Turn, checked: User, password_hash: str) -> None:
    """Its other sessions end."""
    user, mine = turn.me
    if user.account.password_hash != checked.account.password_hash:
        raise WrongPassword
    held = await read_credentials(turn.reader, user.account.id, "cookie")
    turn.ending += [each for each in held if each.id != mine.id]
    turn.put(user, password_hash=password_hash, invitation_hash=None, invited_until=None)


async def add_token(turn: Turn, name: str) -> tuple[str, Credential]:
    turn.user = user = turn.me.user
    require_person(user, "make tokens")
    if len(await read_credentials(turn.reader, user.account.id, "token")) >= _MAX_TOKENS:
        raise TooLarge("The number of this account's tokens", "max_tokens", _MAX_TOKENS)
    token, credential = new_credential(user.account.id, "token", name)
    turn.changes.append(add_credential(credential))
    return token, credential


async def end_own(turn: Turn, kind: CredentialKind, credential_id: str) -> None:
    turn.user = user = turn.me.user
    held = await read_credentials(turn.reader, user.account.id, kind)
    turn.ending += [each for each in held if each.id == credential_id]
    if not turn.ending:
        what = "session" if kind == "cookie" else "token"
        raise NotFound(f"This account has no such {what}. It may have ended already.")


async def sign_out(turn: Turn) -> None:
    turn.user = turn.me.user
    turn.ending.append(turn.me.credential)
