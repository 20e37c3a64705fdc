"""Who is asking, for every route that needs an account."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager

from coedit.http.endpoint import Call, address_of
from coedit_collab.accounts.access import SignedIn, require_admin, signed_in
from coedit_collab.accounts.writing import Step, T, write_accounts
from coedit_collab.auth.credentials import ACCOUNT_PREFIX
from coedit_collab.auth.rights import Caller, Operator
from coedit_engine.errors import NotFound, Refusal


def require_accounts(call: Call) -> None:
    if not call.runtime.settings.accounts:
        message = "Accounts are off. Start the server with COEDIT_ACCOUNTS=true."
        raise NotFound(message, cause="accounts-off")


async def me(call: Call) -> SignedIn:
    require_accounts(call)
    return await signed_in(call.hub.database.prompt, call.token)


def is_operator(call: Call) -> bool:
    require_accounts(call)
    secret, given = call.runtime.settings.operator_token, call.sent_token
    if secret is None or given is None:
        return False
    if not given.startswith(ACCOUNT_PREFIX):  # people choose that token, and others might guess it
        call.runtime.failure_rate.check(address_of(call.request))
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


async def admit(call: Call, action: str, as_admin: bool = False) -> Caller | Operator:
    """Before a write's body is read."""
    with refusals_logged(call, action):
        if as_admin and is_operator(call):
            return Operator()
        user = (await me(call)).user
        call.claim = f"@{user.account.handle}"
        if as_admin:
            require_admin(user)
        return Caller(call.token)


async def write(call: Call, action: str, caller: Caller | Operator, step: Step[T]) -> T:
    with refusals_logged(call, action):
        return await write_accounts(call.hub, action, caller, step)


@contextmanager
def refusals_logged(call: Call, action: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        call.hub.journal.log_refusal_without_document(refusal, action, call.claim)
        raise
