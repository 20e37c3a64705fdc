"""The one path by which accounts are written. All of them share one lock, on every replica."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from coedit_collab.accounts.access import SignedIn, require_admin, signed_in
from coedit_collab.auth.rights import OPERATOR_LINK, Caller, Operator
from coedit_collab.principals.eviction import Eviction
from coedit_collab.records import AuditEntry, Credential, now_ms
from coedit_collab.rooms.hub import Hub
from coedit_collab.spaces.writing import holding
from coedit_collab.store.accounts import User, put_account
from coedit_collab.store.changes import Change, audit_row
from coedit_collab.store.database import Reader

T = TypeVar("T")
LOCK = "(accounts)"  # no space has such an id


@dataclass(slots=True)
class Turn:
    """What a step is given. Nothing that it gathers is stored if it raises."""

    reader: Reader
    action: str  # its name on the audit trail
    asker: SignedIn | Operator | None  # None while someone signs in
    now: int = field(default_factory=now_ms)
    changes: list[Change] = field(default_factory=list)
    user: User | None = None  # the account that it is about
    stranger: str | None = None  # who acts, if it is not known to be that account
    ending: list[Credential] = field(default_factory=list)  # of that account
    disables: bool = False
    keeps_links: bool = False  # those that it made, if it is disabled
    alters_principal: bool = False  # its name or rules, which open documents hold

    @property
    def me(self) -> SignedIn:
        assert isinstance(self.asker, SignedIn)
        return self.asker

    def require_admin(self) -> None:
        if not isinstance(self.asker, Operator):
            require_admin(self.me.user)

    def put(self, user: User, **fields: object) -> User:
        """Stores its account, with these fields changed."""
        self.user = user._replace(account=user.account._replace(**fields))  # type: ignore[arg-type]
        self.changes.append(put_account(self.user.account))
        return self.user

    def audit(self) -> AuditEntry:
        """The account's id stands where a slug does."""
        assert self.user is not None
        actor = link = OPERATOR_LINK.id
        if not isinstance(self.asker, Operator):
            by = self.asker.user if self.asker else self.user
            actor, link = f"@{by.account.handle}", by.account.id
        entry = AuditEntry.of_space(self.user.account.id, actor, link, self.action)
        if self.stranger:
            entry = entry._replace(actor=self.stranger, link=None)
        return entry._replace(target=f"@{self.user.account.handle}")


Step = Callable[[Turn], Awaitable[T]]


async def write_accounts(
    hub: Hub, action: str, caller: Caller | Operator | None, step: Step[T]
) -> T:
    """Returns once it is durable, and whoever it shuts out is gone from every replica.

    A caller who leaves does not cut the write short.
    """
    if isinstance(caller, Caller):  # so that a stranger takes no turn at the lock
        await signed_in(hub.database.prompt, caller.token)
    return await asyncio.shield(_write(hub, action, caller, step))


async def _write(hub: Hub, action: str, caller: Caller | Operator | None, step: Step[T]) -> T:
    reader = hub.database.prompt
    async with holding(hub, LOCK) as lock:
        asker = await signed_in(reader, caller.token) if isinstance(caller, Caller) else caller
        turn = Turn(reader, action, asker)
        result = await step(turn)
        if turn.user is None:
            return result
        entry, eviction = turn.audit(), None
        turn.changes.append(audit_row(entry))
        if turn.ending or turn.disables or turn.alters_principal:
            ending, who = [each.id for each in turn.ending], turn.user.principal
            eviction = Eviction(
                hub, who, entry.actor or "", ending, turn.disables, turn.keeps_links
            )
            await eviction.commit(lock, turn.changes)
        else:
            await lock.commit(turn.changes)
    if eviction:
        await eviction.publish()
    fields = {"action": turn.action, "account": entry.slug, "handle": turn.user.account.handle}
    hub.journal.log("info", "account changed", None, **fields, actor=entry.actor)
    return result
