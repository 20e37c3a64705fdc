"""Lays what Proof's clients need over our own routes. The rest of the app imports only this."""

from collections.abc import Iterable
from dataclasses import replace
from functools import wraps

from starlette.responses import Response

from coedit.api.proof import aliases, bridge, creation, edits, ops, replies, v3
from coedit.http.bodies import Body, RawBytes
from coedit.http.endpoint import Call, Endpoint
from coedit.replies.proof import (
    ProofAgentCard,
    ProofAnnounced,
    ProofSharedDocument,
    ProofSnapshot,
    ProofState,
)
from coedit_collab.records import Json
from coedit_engine.errors import NotFound, StaleBase

DOCUMENT_PREFIXES = ("/api/documents/{slug}", "/api/agent/{slug}")
BRIDGE_PREFIX = "/d/{slug}"
ABOUT = "Each route under `/documents/{{slug}}` is also served under `{}` and `{}`.".format(
    *DOCUMENT_PREFIXES
)
_HEADERS = {b"x-bridge-token": b"x-share-token", b"x-idempotency-key": b"idempotency-key"}
# What adds their fields to a reply of ours, and the model of the result
_REPLIES = {
    ("GET", ""): (replies.state, ProofState),
    ("GET", "/state"): (replies.state, ProofState),
    ("GET", "/snapshot"): (replies.snapshot, ProofSnapshot),
    ("POST", "/presence"): (replies.presence, ProofAnnounced),
    ("GET", "/d/{slug}"): (replies.share_link, ProofSharedDocument),
    ("GET", "/.well-known/agent.json"): (replies.agent_card, ProofAgentCard),
}


class _UnknownRoute(NotFound):
    code = "UNKNOWN_ROUTE"


class _Owner(Body):
    owner_secret: str | None = None


def extend(native: Iterable[Endpoint]) -> tuple[Endpoint, ...]:
    """Adds Proof's routes. One with the method and path of one of ours takes its place."""
    added = (each for part in (creation, ops, edits, v3, bridge, aliases) for each in part.routes)
    table = {(each.method, each.path, bool(each.role)): each for each in (*native, *added)}
    return tuple(map(_adapted, table.values()))


def _adapted(endpoint: Endpoint) -> Endpoint:
    add_fields, model = _REPLIES.get((endpoint.method, endpoint.path), (None, None))

    @wraps(endpoint.handler)
    async def handler(call: Call) -> Json | Response:
        if endpoint.role and endpoint.action and endpoint.body is not RawBytes:
            secret = (await call.body(_Owner)).owner_secret
            if secret and (endpoint.role == "owner" or not call.sent_token):
                call.token = secret
        try:
            reply = await endpoint.handler(call)
        except StaleBase as stale:
            stale.facts["retryWithState"] = f"{call.prefix}/api/agent/{call.slug}/state"
            raise
        return add_fields(call, reply) if add_fields and isinstance(reply, dict) else reply

    shapes = (each if isinstance(each, str) else model or each for each in endpoint.replies)
    return replace(endpoint, handler=handler, reply=tuple(shapes))


def native_headers(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """Ours outranks its alias, unless it is empty."""
    aliased = [(_HEADERS[name], value) for name, value in headers if name in _HEADERS]
    return [h for h in headers if h[1] or h[0] not in _HEADERS.values()] + aliased


def is_bridge(path: str) -> bool:
    """The bridge is also served under `BRIDGE_PREFIX`."""
    return "/bridge/" in path


def not_found(path: str) -> type[NotFound]:
    return _UnknownRoute if is_bridge(path) else NotFound
