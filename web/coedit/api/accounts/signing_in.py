"""Joining, signing in with a password, and signing out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from pydantic import Field
from starlette.responses import Response

from coedit.api.accounts.asking import require_accounts
from coedit.api.accounts.guessing import guard_of
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes, address_of
from coedit.http.origins import check_origin
from coedit.http.replies import json_reply
from coedit.replies.accounts import Invitee, Me, SignInOptions
from coedit.replies.common import Success
from coedit_collab.accounts import sessions
from coedit_collab.accounts.passwords import MAX_LENGTH
from coedit_collab.accounts.sessions import Device, Opened
from coedit_collab.accounts.views import own_view, public_view
from coedit_collab.accounts.writing import write_accounts
from coedit_collab.auth.credentials import hash_token
from coedit_collab.auth.rights import Caller
from coedit_collab.records import Json
from coedit_engine.errors import RateLimited, Refusal, Unauthorized

routes = Routes()
Password = Annotated[str, Field(max_length=MAX_LENGTH, repr=False)]
# Browsers name each other too, so the first that matches counts.
_BROWSERS = {"Edg": "Edge", "OPR/": "Opera", "Firefox/": "Firefox", "Chrom": "Chrome"}
_BROWSERS |= {"Safari/": "Safari"}
_SYSTEMS = {"iPhone": "iOS", "iPad": "iOS", "Android": "Android", "Windows": "Windows"}
_SYSTEMS |= {"Mac OS": "macOS", "CrOS": "ChromeOS", "Linux": "Linux"}


class InvitationCode(Body):
    code: Name


class Joining(InvitationCode):
    password: Password


class SigningIn(Body):
    handle: Name = Field(description="Or the account's address.")
    password: Password


def device_of(call: Call) -> Device:
    agent = call.request.headers.get("user-agent", "")
    browser, system = (
        next((name for mark, name in names.items() if mark in agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    name = " on ".join(filter(None, (browser or "A program", system)))
    seconds = max(round(call.runtime.settings.sign_in_days * 24 * 3600), 1)
    return Device(name, seconds, call.token if call.by_cookie else None)


def hand_over(call: Call, reply: Response, opened: Opened, method: str) -> Response:
    call.cookies.set(reply, opened.cookie, device_of(call).seconds)
    account, address = opened.user.account, address_of(call.request)
    guard_of(call.runtime).note_sign_in(address, opened.user)
    fields = {"account": account.id, "handle": account.handle, "address": address}
    call.hub.journal.log("info", "signed in", None, method=method, **fields)
    return reply


@contextmanager
def attempt(call: Call, method: str) -> Iterator[Json]:
    """Logs a refusal, with what is put in the dict. A handle that is none may be a password."""
    fields: Json = {}
    try:
        yield fields
    except RateLimited:
        raise
    except Refusal as refusal:
        fields |= {"code": refusal.code, "cause": refusal.facts.get("cause")}
        address = address_of(call.request)
        call.hub.journal.log(
            "warning", "sign-in refused", None, method=method, address=address, **fields
        )
        raise


def _admit(call: Call) -> None:
    """Another site could otherwise sign a visitor in to an account of its own."""
    check_origin(call.request.headers, call.runtime.settings, "sign anyone in")
    call.runtime.failure_rate.check(address_of(call.request))


def _signed_in(call: Call, opened: Opened, method: str) -> Response:
    return hand_over(call, json_reply({"success": True} | own_view(opened.user)), opened, method)


@routes.add("GET", "/auth/options", reply=SignInOptions)
async def options(call: Call) -> Json:
    """Whether this server has accounts, single sign-on and mail."""
    settings = call.runtime.settings
    return {
        "accounts": settings.accounts,
        "singleSignOn": settings.accounts and settings.oidc_issuer is not None,
        "mail": settings.accounts and settings.smtp_url is not None,
    }


@routes.add("POST", "/auth/invitation", body=InvitationCode, reply=Invitee)
async def invitation(call: Call) -> Json:
    """Whom an invitation is for. It does not use it up."""
    require_accounts(call)
    _admit(call)
    code = (await call.body(InvitationCode)).code
    return public_view(await sessions.find_invited(call.hub.database.prompt, hash_token(code)))


@routes.add("POST", "/auth/join", body=Joining, reply=Me)
async def join(call: Call) -> Response:
    """Uses an invitation: sets the password, ends earlier sessions, and sets the cookie."""
    require_accounts(call)
    with attempt(call, "invitation"):
        _admit(call)
        body, device = await call.body(Joining), device_of(call)
        await sessions.find_invited(call.hub.database.prompt, hash_token(body.code))
        hashed = await guard_of(call.runtime).passwords.hash(body.password)
        opened = await write_accounts(
            call.hub,
            "account.join",
            None,
            lambda turn: sessions.join(turn, body.code, hashed, device),
        )
    return _signed_in(call, opened, "invitation")


@routes.add("POST", "/auth/sign-in", body=SigningIn, reply=Me)
async def sign_in(call: Call) -> Response:
    """Sets the cookie."""
    require_accounts(call)
    with attempt(call, "password") as logged:
        _admit(call)
        body, device = await call.body(SigningIn), device_of(call)
        named = await sessions.find_named(call.hub.database.prompt, body.handle)
        if named:
            logged |= {"account": named.account.id, "handle": named.account.handle}
        address = address_of(call.request)
        user = await guard_of(call.runtime).check(address, named, body.handle, body.password)
        opened = await write_accounts(
            call.hub, "session.open", None, lambda turn: sessions.sign_in(turn, user, device)
        )
    return _signed_in(call, opened, "password")


@routes.add("POST", "/auth/sign-out", reply=Success)
async def sign_out(call: Call) -> Response:
    """Ends the session, or the token, that sends it. With neither, there is nothing to do."""
    require_accounts(call)
    with suppress(Unauthorized):
        await write_accounts(call.hub, "session.end", Caller(call.token), sessions.sign_out)
    reply = json_reply({"success": True})
    if call.by_cookie:
        call.cookies.clear(reply)
    return reply
