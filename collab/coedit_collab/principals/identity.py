"""Which account is asking, for a request that is about no one document or space."""

from coedit_collab.auth.credentials import ACCOUNT_PREFIX, hash_token
from coedit_collab.auth.guests import link_anywhere
from coedit_collab.auth.rights import refuse_if_ended
from coedit_collab.records import Link
from coedit_collab.rooms.hub import Hub
from coedit_collab.store.guests import find_guest
from coedit_engine.errors import NotFound, Unauthorized


async def account_of(hub: Hub, token: str | None) -> Link:
    """Its `id` is the account's, and `via.credential` that of the token. Its role means nothing."""
    if (link := await _find(hub, token)) is None:
        require_accounts(hub)
        raise Unauthorized(
            "This needs an account. Sign in, or send a personal token as "
            "`Authorization: Bearer TOKEN`.",
            revoked=False,
        )
    refuse_if_ended(link)
    return link


async def refuse_known_account(hub: Hub, token: str | None) -> None:
    """Where any token would do, one of an account that cannot act is still refused by name."""
    if link := await _find(hub, token):
        refuse_if_ended(link)


def require_accounts(hub: Hub) -> None:
    if not hub.config.accounts:
        raise NotFound(
            "Accounts are off on this server. Start it with COEDIT_ACCOUNTS=true.",
            cause="accounts-off",
        )


async def _find(hub: Hub, token: str | None) -> Link | None:
    if token is None or not token.startswith(ACCOUNT_PREFIX):
        return None
    found = await find_guest(hub.database.prompt, "", hash_token(token))
    return found and link_anywhere(*found, hub.config.accounts)
