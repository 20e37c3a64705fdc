"""The routes behind the operator token."""

import asyncio
import secrets
from functools import partial
from typing import Literal

from starlette.responses import Response

from coedit.api.health import readiness
from coedit.http.assets import page_reply
from coedit.http.bodies import Body, Name
from coedit.http.endpoint import Call, Routes, address_of
from coedit.operators import listings
from coedit.operators.overview import Overview
from coedit.operators.search import words_of
from coedit.replies.access import AccessChanged, LinkChanged, OwnerLinkMade, ShareStateSet
from coedit.replies.operators import AdminOverview
from coedit.replies.spaces import SpaceDeleted, SpaceLinkChanged, SpaceOwnerLinkMade
from coedit_collab.actions import sharing
from coedit_collab.auth.credentials import derive_token
from coedit_collab.auth.rights import Operator
from coedit_collab.records import Json
from coedit_collab.rooms.mutation import Intent, Step
from coedit_collab.rooms.retention import erasing
from coedit_collab.spaces import members, trash
from coedit_collab.spaces.erasing import Eraser
from coedit_collab.spaces.writing import SpaceStep, write_space
from coedit_engine.errors import NotFound, Refusal, StoreUnavailable, Unauthorized

routes = Routes()
_STORE_SECONDS = 2


def _admit(call: Call) -> None:
    secret = call.runtime.settings.operator_token
    if secret is None:
        raise NotFound("This route is off. Start the server with COEDIT_OPERATOR_TOKEN set.")
    how = "This needs the server's operator token, as `Authorization: Bearer TOKEN`."
    call.runtime.require_secret(address_of(call.request), call.sent_token, secret, how)


@routes.add("GET", "/metrics", reply="text/plain")
async def metrics(call: Call) -> Response:
    """Metrics for Prometheus. It needs the operator token."""
    _admit(call)
    try:
        is_ready = (await readiness(call))["ok"]
    except Refusal:
        is_ready = False
    reply: Response = call.runtime.services["metrics"].reply(is_ready)
    return reply


@routes.add("GET", "/admin", reply="text/html")
async def page(call: Call) -> Response:
    """The operator's page. A browser without the operator token is asked for it."""
    reply = page_reply(call.request, "admin.html")
    try:
        _admit(call)
    except Unauthorized:
        if call.sent_token or "text/html" not in call.request.headers.get("accept", ""):
            raise
        reply.status_code = 401
        reply.headers["WWW-Authenticate"] = "Bearer"
    return reply


class Question(Body):
    slug: Name | None = None
    find: Name = ""
    kind: Literal["bump", "dropped", "eviction", "refusal", "other"] | None = None


@routes.add("GET", "/admin/overview", query=Question, reply=AdminOverview)
async def overview(call: Call) -> Json:
    """What the operator's page shows. Its shape may change."""
    _admit(call)
    question = call.query(Question)
    servers: Overview = call.runtime.services["overview"]
    live, stored = await asyncio.gather(
        servers.gather(question.model_dump()), _stored(call, question)
    )
    return live | stored


async def _stored(call: Call, question: Question) -> Json:
    """The page matters most while the store is away, so its fault is part of the answer."""
    database, words = call.hub.database, words_of(question.find)
    try:
        async with asyncio.timeout(_STORE_SECONDS):
            if question.slug is not None:
                found = await listings.describe_document(database, question.slug, words)
            else:
                found = await listings.find_documents(database, words)
            if call.runtime.settings.accounts:
                found |= await listings.find_accounts(database, question.slug, words)
            return found | await listings.find_failing(database, question.slug, words)
    except TimeoutError:
        return {"storeFault": f"no answer in {_STORE_SECONDS} s"}
    except StoreUnavailable as refusal:
        return {"storeFault": refusal.facts["fault"]}


def _admit_write(call: Call, action: str) -> None:
    try:
        _admit(call)
    except Refusal as refusal:
        call.hub.journal.log_refusal_without_document(refusal, f"admin.{action}", None)
        raise


async def _act(call: Call, action: str, step: Step) -> Json:
    _admit_write(call, action)
    return await call.hub.write(Intent(call.slug, Operator(), action, "owner"), step)


@routes.add("POST", "/admin/documents/{slug}/sessions/reset", reply=AccessChanged)
async def operator_reset_sessions(call: Call) -> Json:
    """Ends every session of a document, as the operator."""
    return await _act(call, "sessions.reset", sharing.reset_sessions)


@routes.add("POST", "/admin/documents/{slug}/pause", reply=ShareStateSet)
async def operator_pause(call: Call) -> Json:
    """Pauses a document, as the operator."""
    step = partial(sharing.set_share_state, share_state="PAUSED")
    return await _act(call, "document.pause", step)


@routes.add("POST", "/admin/documents/{slug}/resume", reply=ShareStateSet)
async def operator_resume(call: Call) -> Json:
    """Resumes a document, as the operator."""
    step = partial(sharing.set_share_state, share_state="ACTIVE")
    return await _act(call, "document.resume", step)


@routes.add("POST", "/admin/documents/{slug}/delete", reply=ShareStateSet)
async def operator_delete(call: Call) -> Json:
    """Erases a document, as the operator. This cannot be undone."""
    _admit_write(call, "document.delete")
    async with erasing(call.hub, call.slug):
        step = partial(sharing.set_share_state, share_state="DELETED")
        return await _act(call, "document.delete", step)


@routes.add("POST", "/admin/documents/{slug}/links/{tokenId}/revoke", reply=LinkChanged)
async def operator_revoke_link(call: Call) -> Json:
    """Revokes a link, as the operator."""
    step = partial(sharing.change_link, link_id=call.request.path_params["tokenId"], role=None)
    return await _act(call, "link.revoke", step)


@routes.add("POST", "/admin/documents/{slug}/owner-link", reply=OwnerLinkMade)
async def operator_owner_link(call: Call) -> Json:
    """Makes another owner link, as the operator. The old ones stay good until revoked."""
    secret = secrets.token_hex(32)
    step = partial(sharing.add_link, secret=secret, role="owner", name=None, kind="human")
    link = await _act(call, "link.create", step)
    token = derive_token(secret, link["tokenId"])
    return link | {"token": token, "webShareUrl": f"{call.base_url}/d/{call.slug}?token={token}"}


async def _act_on_space(call: Call, action: str, step: SpaceStep) -> Json:
    _admit_write(call, action)
    return await write_space(call.hub, Intent(call.space_id, Operator(), action, "owner"), step)


@routes.add("POST", "/admin/spaces/{spaceId}/delete", reply=SpaceDeleted)
async def operator_delete_space(call: Call) -> Json:
    """Erases a space with all that is in it, as the operator. This cannot be undone."""
    _admit_write(call, "space.delete")
    eraser: Eraser = call.runtime.services["eraser"]
    write = partial(_act_on_space, call, "space.delete", trash.delete_space)
    return await eraser.around(call.space_id, write)


@routes.add("POST", "/admin/spaces/{spaceId}/links/{tokenId}/revoke", reply=SpaceLinkChanged)
async def operator_revoke_space_link(call: Call) -> Json:
    """Revokes a space's link and the links that it made, as the operator."""
    step = partial(members.change_link, link_id=call.request.path_params["tokenId"], role=None)
    return await _act_on_space(call, "link.revoke", step)


@routes.add("POST", "/admin/spaces/{spaceId}/owner-link", reply=SpaceOwnerLinkMade)
async def operator_space_owner_link(call: Call) -> Json:
    """Makes another owner link of a space, as the operator."""
    secret = secrets.token_hex(32)
    step = partial(members.add_link, secret=secret, role="owner", name=None, kind="human")
    link = await _act_on_space(call, "link.create", step)
    token = derive_token(secret, link["tokenId"])
    return link | {
        "token": token,
        "webShareUrl": f"{call.base_url}/s/{call.space_id}?token={token}",
    }
