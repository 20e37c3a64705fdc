"""Single sign-on. The flow's secrets wait in a signed cookie, so any replica can finish it."""

import hmac
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from pydantic import Field
from starlette.responses import RedirectResponse, Response

from coedit.api.accounts.asking import require_accounts
from coedit.api.accounts.signing_in import attempt, device_of, hand_over
from coedit.http.bodies import Body
from coedit.http.endpoint import Call, Routes, address_of
from coedit.http.runtime import Runtime
from coedit_collab.accounts.identities import arrive
from coedit_collab.accounts.sessions import find_invited
from coedit_collab.accounts.writing import write_accounts
from coedit_collab.auth.credentials import derive_token, hash_token
from coedit_collab.records import Json, now_ms, to_json
from coedit_engine.errors import NotFound, Refusal, Unauthorized

if TYPE_CHECKING:
    from coedit.api.accounts.provider import Provider

routes = Routes()
_FLOW = "coedit-sign-on"
_FLOW_SECONDS = 15 * 60
_MAX_NEXT = 1500  # a cookie holds 4 KB


class SignOnStart(Body):
    next: str = Field("", description="The path on this server to go to afterwards.")
    code: str = Field("", description="An invitation, whose account it is to open from now on.")


class SignOnAnswer(Body):
    state: str = ""
    code: str = ""
    iss: str | None = None
    error: str | None = None


@asynccontextmanager
async def service(runtime: Runtime) -> AsyncIterator[None]:
    if runtime.settings.accounts and runtime.settings.oidc_issuer:
        from coedit.api.accounts.provider import Provider

        runtime.services["provider"] = Provider(runtime.settings)
        if not runtime.settings.oidc_domains:
            detail = (
                "Anyone whom the provider lets in gets an account, and can create documents and "
                "list the other accounts. To limit that, set COEDIT_OIDC_DOMAINS."
            )
            runtime.hub.journal.log("warning", "sign-on unrestricted", None, detail=detail)
    yield


@routes.add("GET", "/auth/oidc/start", query=SignOnStart, reply="*/*")
async def start(call: Call) -> Response:
    """Sends a browser to the provider."""
    asked = call.query(SignOnStart)

    async def step(provider: "Provider", logged: Json) -> Response:
        invitation = hash_token(asked.code) if asked.code else None
        if invitation:
            await find_invited(call.hub.database.prompt, invitation)
        flow = await provider.begin(_callback(call))
        reply = RedirectResponse(flow.pop("url"), 302)
        flow |= {"next": _own_path(call, asked.next), "invitation": invitation, "at": now_ms()}
        call.cookies.set(reply, _seal(call, flow), _FLOW_SECONDS, _FLOW)
        return reply

    return await _or_back_to_sign_in(call, step)


@routes.add("GET", "/auth/oidc/callback", query=SignOnAnswer, reply="*/*")
async def callback(call: Call) -> Response:
    """Where the provider sends the browser back. A failure goes to `/sign-in?error=CAUSE`."""
    answer, flow = call.query(SignOnAnswer), _unseal(call)
    is_ours = flow is not None and _same(flow["state"], answer.state)

    async def step(provider: "Provider", logged: Json) -> Response:
        if flow is None or not is_ours:
            message = "This browser did not begin this sign-on, or began it too long ago."
            raise Unauthorized(message, cause="sso-state")
        if answer.error or not answer.code:
            raise Unauthorized(f"The provider said {answer.error!r:.100}.", cause="sso-denied")
        who = await provider.finish(_callback(call), answer.code, answer.iss, flow)
        logged["subject"] = who.subject
        domains = call.runtime.settings.oidc_domains.lower().split()
        may_enrol = not domains or who.email.partition("@")[2] in domains
        opened = await write_accounts(
            call.hub,
            "session.open",
            None,
            lambda turn: arrive(turn, who, device_of(call), flow["invitation"], may_enrol),
        )
        if opened is None:
            message = "An account has this address. An admin can join the two."
            raise Unauthorized(message, cause="sso-waiting")
        return hand_over(call, RedirectResponse(flow["next"], 302), opened, "single-sign-on")

    reply = await _or_back_to_sign_in(call, step, flow["next"] if flow else None)
    if is_ours:  # a stray answer must not spoil a sign-on that is under way
        call.cookies.clear(reply, _FLOW)
    return reply


async def _or_back_to_sign_in(
    call: Call, step: Callable[["Provider", Json], Awaitable[Response]], then: str | None = None
) -> Response:
    require_accounts(call)
    if (provider := call.runtime.services.get("provider")) is None:
        raise NotFound("Single sign-on is off. Start the server with COEDIT_OIDC_ISSUER set.")
    address = address_of(call.request)
    try:
        with attempt(call, "single-sign-on") as logged:
            call.runtime.failure_rate.check(address)
            try:
                return await step(provider, logged)
            except Unauthorized as refusal:
                call.runtime.failure_rate.count(address)
                logged["detail"] = refusal.message
                raise
    except Refusal as refusal:
        query = {"error": refusal.facts.get("cause") or refusal.code.lower().replace("_", "-")}
        query |= {"next": then} if then and then != f"{call.prefix}/" else {}
        return RedirectResponse(f"{call.prefix}/sign-in?{urlencode(query)}", 302)


def _callback(call: Call) -> str:
    return f"{call.base_url}/auth/oidc/callback"


def _own_path(call: Call, wanted: str) -> str:
    """Quoting leaves no backslash or tab, by which a browser would read a path as a host."""
    path = quote(wanted, safe="/?#&=%+:@,;", errors="replace")
    if not path.startswith("/") or path.startswith("//") or len(path) > _MAX_NEXT:
        return f"{call.prefix}/"
    return path if path.startswith(f"{call.prefix}/") else call.prefix + path


def _signature(call: Call, body: str) -> str:
    return derive_token(f"{call.hub.signing_key}\n{_FLOW}", body)


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def _seal(call: Call, flow: Json) -> str:
    body = urlsafe_b64encode(to_json(flow).encode()).decode().rstrip("=")
    return f"{body}.{_signature(call, body)}"


def _unseal(call: Call) -> Json | None:
    body, _, signature = (call.cookies.get(_FLOW) or "").partition(".")
    if not _same(signature, _signature(call, body)):
        return None
    flow: Json = json.loads(urlsafe_b64decode(body + "=="))
    return flow if flow["at"] > now_ms() - _FLOW_SECONDS * 1000 else None
