"""The list of accounts, and what an admin or the operator does with one."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from pydantic import ConfigDict, Field

from coedit.api.accounts.asking import admit, is_operator, me, write
from coedit.api.spaces.links import Keeping
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes
from coedit.replies.accounts import Accounts, InvitedAccount, ManagedAccount
from coedit_collab.accounts import managing
from coedit_collab.accounts.views import admin_view, list_accounts
from coedit_collab.accounts.writing import Turn
from coedit_collab.auth.rights import Caller, Operator
from coedit_collab.records import Json
from coedit_collab.store.accounts import User, read_identities
from coedit_engine.marks import AuthorKind
from coedit_engine.planning.policy import Rule

routes = Routes()
ACCOUNT = "/accounts/{accountId}"
Rules = Annotated[list[Rule], Field(max_length=100, description="They bind an agent everywhere.")]
Email = Annotated[str, Field(max_length=255)]


class NewAccount(Body):
    # A misspelt `kind` would make a person of an agent.
    model_config = ConfigDict(extra="forbid")

    handle: Name
    name: Name
    email: Email | None = None
    kind: AuthorKind = "human"
    admin: bool = False
    rules: Rules = Field(default_factory=list)


class AccountChanges(Body):
    model_config = ConfigDict(extra="forbid")

    name: Name | None = None
    email: Email | None = Field(None, description="Null or empty takes it away.")
    admin: bool | None = None
    rules: Rules | None = None


class AccountSearch(Body):
    q: Name = Field("", description="A part of a handle or a name.")


class Reinvitation(Body):
    model_config = ConfigDict(extra="forbid")

    reset: bool = Field(False, description="Also ends its password, sessions and tokens, at once.")


class WhichIdentity(Body):
    model_config = ConfigDict(extra="forbid")

    identity_id: Name | None = Field(None, description="Needed only if several wait.")


async def _view(call: Call, user: User) -> Json:
    return admin_view(user, await read_identities(call.hub.database.prompt, user.account.id))


def _secret(call: Call, invited: managing.Invited) -> Json:
    if invited.user.principal.kind == "agent":
        return {"token": invited.secret}
    return {"code": invited.secret, "inviteUrl": f"{call.base_url}/join#{invited.secret}"}


async def _manage(
    call: Call,
    action: str,
    caller: Caller | Operator,
    change: Callable[[Turn, User], Awaitable[User]],
) -> Json:
    async def step(turn: Turn) -> User:
        return await change(turn, await managing.find(turn, call.request.path_params["accountId"]))

    return await _view(call, await write(call, action, caller, step))


@routes.add("GET", "/accounts", query=AccountSearch, reply=Accounts)
async def accounts(call: Call) -> Json:
    """The accounts, for any of them. An admin also gets the disabled ones, and more of each."""
    for_admin = is_operator(call) or bool((await me(call)).user.account.admin)
    query = call.query(AccountSearch).q
    return {"accounts": await list_accounts(call.hub.database, query, for_admin)}


@routes.add("POST", "/accounts", body=NewAccount, reply=InvitedAccount)
async def add_account(call: Call) -> Json:
    """Makes an account, as an admin. Its invitation or its token is shown only here."""
    caller = await admit(call, "account.create", as_admin=True)
    new = await call.body(NewAccount)

    async def step(turn: Turn) -> managing.Invited:
        turn.require_admin()
        user = await managing.add(turn, new.handle, new.name, new.kind, new.email)
        user = managing.set_rules(turn, managing.set_admin(turn, user, new.admin), new.rules)
        turn.alters_principal = False  # nothing holds it yet
        return await managing.invite(turn, user)

    invited = await write(call, "account.create", caller, step)
    return admin_view(invited.user) | _secret(call, invited)


@routes.add("PATCH", ACCOUNT, body=AccountChanges, reply=ManagedAccount)
async def change_account(call: Call) -> Json:
    """Changes an account, as an admin."""
    caller = await admit(call, "account.change", as_admin=True)
    body = await call.body(AccountChanges)

    async def change(turn: Turn, user: User) -> User:
        if body.name is not None:
            user = managing.set_name(turn, user, body.name)
        if "email" in body.model_fields_set:
            user = await managing.set_email(turn, user, body.email)
        if body.admin is not None:
            user = managing.set_admin(turn, user, body.admin)
        return user if body.rules is None else managing.set_rules(turn, user, body.rules)

    return await _manage(call, "account.change", caller, change)


@routes.add("POST", f"{ACCOUNT}/disable", body=Keeping, reply=ManagedAccount)
async def disable_account(call: Call) -> Json:
    """Ends all of an account's access, as an admin. It answers once that holds everywhere."""
    caller = await admit(call, "account.disable", as_admin=True)
    keep = call.query(Keeping).keep_links or (await call.body(Keeping)).keep_links
    return await _manage(
        call, "account.disable", caller, partial(managing.disable, keep_links=keep)
    )


@routes.add("POST", f"{ACCOUNT}/enable", reply=ManagedAccount)
async def enable_account(call: Call) -> Json:
    """Lets a disabled account sign in again, with the roles that it had."""
    caller = await admit(call, "account.enable", as_admin=True)
    return await _manage(call, "account.enable", caller, managing.enable)


@routes.add("POST", f"{ACCOUNT}/invite", body=Reinvitation, reply=InvitedAccount)
async def invite_again(call: Call) -> Json:
    """A new invitation, which also sets a lost password. An agent's token is replaced."""
    caller = await admit(call, "account.invite", as_admin=True)
    reset = (await call.body(Reinvitation)).reset

    async def step(turn: Turn) -> managing.Invited:
        user = await managing.find(turn, call.request.path_params["accountId"])
        return await managing.invite(turn, await managing.lock_out(turn, user) if reset else user)

    invited = await write(call, "account.reset" if reset else "account.invite", caller, step)
    return await _view(call, invited.user) | _secret(call, invited)


@routes.add("POST", f"{ACCOUNT}/identities", body=WhichIdentity, reply=ManagedAccount)
async def join_identity(call: Call) -> Json:
    """Lets a single sign-on that waits open this account, as an admin."""
    caller = await admit(call, "identity.join", as_admin=True)
    which = (await call.body(WhichIdentity)).identity_id
    change = partial(managing.settle_identity, identity_id=which, joins=True)
    return await _manage(call, "identity.join", caller, change)


@routes.add("DELETE", f"{ACCOUNT}/identities/{{identityId}}", reply=ManagedAccount)
async def drop_identity(call: Call) -> Json:
    """Drops a single sign-on, as an admin. If it was joined, the account's sessions end."""
    caller = await admit(call, "identity.drop", as_admin=True)
    which = call.request.path_params["identityId"]
    change = partial(managing.settle_identity, identity_id=which, joins=False)
    return await _manage(call, "identity.drop", caller, change)
