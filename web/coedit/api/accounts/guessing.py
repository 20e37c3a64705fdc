"""Checks passwords, and limits how fast anyone can guess one."""

from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from coedit.http.rates import Rate, network_of
from coedit.http.runtime import Runtime
from coedit_collab.accounts.passwords import Passwords
from coedit_collab.accounts.sessions import WrongPassword
from coedit_collab.store.accounts import User

_MAX_FAMILIAR = 20_000


class PasswordGuard:
    def __init__(self, runtime: Runtime) -> None:
        self.passwords = Passwords()
        self._by_address = runtime.failure_rate
        per_minute = runtime.settings.failed_sign_ins_per_minute
        self._by_account = Rate("failed_sign_ins_per_minute", per_minute)
        # Where each account has signed in from. Those places have an allowance of their own, so a
        # stranger's guesses do not lock its owner out.
        self._familiar: OrderedDict[str, None] = OrderedDict()

    async def check(self, address: str, user: User | None, named: str, password: str) -> User:
        """A try is counted before it is judged, so that many at once cannot pass the limit."""
        key = user.account.handle if user else named.strip().removeprefix("@").lower()
        here = f"{key}\n{network_of(address)}"
        key = here if here in self._familiar else key
        self._by_address.check(address)
        self._by_account.spend(key)
        self._by_address.count(address)
        try:
            stored = user.account.password_hash if user else None
            matches = await self.passwords.matches(stored, password)
        finally:
            self._by_address.refund(address)  # the refusal itself counts against it
        if user is None or not matches:
            raise WrongPassword
        self._by_account.refund(key)
        self.note_sign_in(address, user)
        return user

    def note_sign_in(self, address: str, user: User) -> None:
        here = f"{user.account.handle}\n{network_of(address)}"
        self._familiar[here] = None
        self._familiar.move_to_end(here)
        if len(self._familiar) > _MAX_FAMILIAR:
            self._familiar.popitem(last=False)


def guard_of(runtime: Runtime) -> PasswordGuard:
    guard: PasswordGuard = runtime.services["passwords"]
    return guard


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    if runtime.settings.accounts:
        runtime.services["passwords"] = PasswordGuard(runtime)
    yield
