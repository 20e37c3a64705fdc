"""Which account a cookie or a token is."""

from typing import NamedTuple

from coedit_collab.auth.credentials import ACCOUNT_PREFIX, hash_token
from coedit_collab.records import Credential, now_ms
from coedit_collab.store.accounts import User, find_user
from coedit_collab.store.database import Reader
from coedit_collab.store.principals import find_credential
from coedit_engine.errors import Forbidden, Unauthorized


class SignedIn(NamedTuple):
    user: User
    credential: Credential


async def signed_in(reader: Reader, token: str | None) -> SignedIn:
    """As the store has it now."""
    is_ours = token is not None and token.startswith(ACCOUNT_PREFIX)
    credential = await find_credential(reader, hash_token(token or "")) if is_ours else None
    user = await find_user(reader, "id", credential.principal) if credential else None
    if credential is None or user is None:
        raise Unauthorized(
            "This needs an account. Sign in, or send an account's token as "
            "`Authorization: Bearer TOKEN`.",
            cause="no-account",
        )
    require_enabled(user)
    if credential.ended or (credential.expires_at and credential.expires_at <= now_ms()):
        what = (
            "session has ended. Sign in again" if credential.kind == "cookie" else "token was ended"
        )
        raise Unauthorized(f"This {what}.", cause="signed-out", revoked=True)
    return SignedIn(user, credential)


async def require_own_cookie(reader: Reader, cookie: str | None, account: str) -> None:
    """A browser's tabs share one cookie, which may be the next person's by now."""
    found = await find_credential(reader, hash_token(cookie)) if cookie else None
    if found is None or found.principal != account:
        raise Unauthorized(
            "The account that `Coedit-Account` names is not signed in at this browser.",
            cause="signed-out",
            revoked=True,
        )


def require_enabled(user: User) -> None:
    if user.principal.revoked:
        raise Unauthorized(
            "This account is disabled. An admin can enable it.",
            cause="account-disabled",
            revoked=True,
        )


def require_admin(user: User) -> None:
    if not user.account.admin:
        raise Forbidden("Only an admin can do this.", cause="not-admin")


def require_person(user: User, to_do: str) -> None:
    if user.principal.kind != "human":
        raise Forbidden(f"An agent's account cannot {to_do}. Ask an admin.", cause="agent-account")
