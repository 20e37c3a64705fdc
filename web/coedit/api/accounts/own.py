"""One's own account: its name, its password, its sessions and its tokens."""

from functools import partial

from pydantic import ConfigDict, Field

from coedit.api.accounts.asking import admit, me, refusals_logged, write
from coedit.api.accounts.guessing import guard_of
from coedit.api.accounts.signing_in import Password
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes, address_of
from coedit.replies.accounts import MadeToken, Me, OwnSessions, OwnTokens
from coedit.replies.common import Success
from coedit_collab.accounts import managing, sessions
from coedit_collab.accounts.access import require_person
from coedit_collab.accounts.views import credential_view, own_view
from coedit_collab.accounts.writing import Turn
from coedit_collab.document.views import iso_time
from coedit_collab.records import CredentialKind, Json
from coedit_collab.store.principals import read_credentials
from coedit_engine.errors import Forbidden, InvalidRequest

routes = Routes()


class OwnChanges(Body):
    model_config = ConfigDict(extra="forbid")

    name: Name | None = None
    mail: bool | None = Field(None, description="Whether notices also come by mail.")


class NewPassword(Body):
    current: Password
    password: Password


class NewToken(Body):
    name: Name = Field(description="What it is for.")


@routes.add("GET", "/me", reply=Me)
async def who_am_i(call: Call) -> Json:
    """The account that is asking."""
    return own_view((await me(call)).user)


@routes.add("PATCH", "/me", body=OwnChanges, reply=Me)
async def change_me(call: Call) -> Json:
    """Changes its name, or whether it gets mail."""
    caller = await admit(call, "account.change")
    body = await call.body(OwnChanges)

    async def step(turn: Turn) -> Json:
        user = turn.me.user
        if body.name is not None:
            require_person(user, "change its name")
            user = managing.set_name(turn, user, body.name)
        if body.mail is not None:
            user = turn.put(user, mail=int(body.mail))
        return own_view(user)

    return await write(call, "account.change", caller, step)


@routes.add("POST", "/me/password", body=NewPassword, reply=Success)
async def change_password(call: Call) -> Json:
    """Changes its password, and ends its other sessions."""
    caller = await admit(call, "password.change")
    body, user, guard = await call.body(NewPassword), (await me(call)).user, guard_of(call.runtime)
    with refusals_logged(call, "password.change"):
        if user.account.password_hash is None:
            message = "This account has no password. An admin can send a link that sets one."
            raise Forbidden(message, cause="no-password")
        try:
            await guard.check(address_of(call.request), user, "", body.current)
        except sessions.WrongPassword:
            # Not a 401, which would say that the session has ended.
            message = "The current password is wrong."
            raise Forbidden(message, field="current", cause="wrong-password") from None
        hashed = await guard.passwords.hash(body.password)
    step = partial(sessions.change_password, checked=user, password_hash=hashed)
    await write(call, "password.change", caller, step)
    return {}


@routes.add("POST", "/me/tokens", body=NewToken, reply=MadeToken)
async def add_token(call: Call) -> Json:
    """Makes a token that acts as this account. It is shown only here."""
    caller = await admit(call, "token.create")
    if not (name := (await call.body(NewToken)).name):
        raise InvalidRequest("A token needs a name, to tell it from the others.", field="name")
    token, made = await write(call, "token.create", caller, partial(sessions.add_token, name=name))
    return credential_view(made) | {"token": token}


@routes.add("GET", "/me/tokens", reply=OwnTokens)
async def list_tokens(call: Call) -> Json:
    """Its tokens that work, without their secrets."""
    held = await read_credentials(call.hub.database, (await me(call)).user.account.id, "token")
    return {"tokens": [credential_view(each) for each in held]}


@routes.add("GET", "/me/sessions", reply=OwnSessions)
async def list_sessions(call: Call) -> Json:
    """The browsers in which it is signed in."""
    user, mine = await me(call)
    return {
        "sessions": [
            credential_view(each)
            | {"expiresAt": iso_time(each.expires_at or 0), "current": each.id == mine.id}
            for each in await read_credentials(call.hub.database, user.account.id, "cookie")
        ]
    }


async def _end(call: Call, action: str, kind: CredentialKind) -> Json:
    step = partial(sessions.end_own, kind=kind, credential_id=call.request.path_params["id"])
    await write(call, action, await admit(call, action), step)
    return {}


@routes.add("DELETE", "/me/tokens/{id}", reply=Success)
async def end_token(call: Call) -> Json:
    """Ends a token, and closes what it has open."""
    return await _end(call, "token.end", "token")


@routes.add("DELETE", "/me/sessions/{id}", reply=Success)
async def end_session(call: Call) -> Json:
    """Signs a browser out, and closes what it has open."""
    return await _end(call, "session.end", "cookie")
