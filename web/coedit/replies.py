"""Results and refusals as HTTP replies. Codes meet statuses here and nowhere else."""

import json
from collections.abc import Mapping

import pydantic_core
from starlette.responses import Response

from coedit_collab.records import Json
from coedit_engine.errors import Refusal

STATUSES: Mapping[str, int] = {
    "INVALID_REQUEST": 400,
    "UNAUTHORIZED": 401,
    "FORBIDDEN": 403,
    "POLICY_DENIED": 403,
    "NOT_FOUND": 404,
    "GONE": 410,
    "ANCHOR_NOT_FOUND": 409,
    "ANCHOR_AMBIGUOUS": 409,
    "STALE_SNAPSHOT": 409,
    "STALE_BASE": 409,
    "SUGGESTION_OUTDATED": 409,
    "IDEMPOTENCY_KEY_REUSED": 409,
    "LIVE_AUTHORITY_UNAVAILABLE": 409,
    "PROJECTION_STALE": 409,
    "TOO_LARGE": 413,
    "RATE_LIMITED": 429,
    "INTERNAL": 500,
    "STORE_UNAVAILABLE": 503,
    "OUTCOME_UNKNOWN": 503,
}


def status_of(refusal: Refusal) -> int:
    """A refusal with a code of its own has the status of the one that it derives from."""
    codes = (getattr(kind, "code", "") for kind in type(refusal).__mro__)
    return next(STATUSES[code] for code in codes if code in STATUSES)


def json_reply(body: Json, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    try:
        content = pydantic_core.to_json(body)
    except pydantic_core.PydanticSerializationError:  # half a character, quoted from the request
        content = json.dumps(body).encode()
    return Response(content, status, headers, "application/json")


def refusal_body(refusal: Refusal) -> Json:
    return {
        "success": False,
        "code": refusal.code,
        "error": refusal.message,
        "retryable": refusal.retryable,
        **refusal.facts,
    }


def refusal_reply(refusal: Refusal, body: Json | None = None) -> Response:
    status, headers = status_of(refusal), {}
    if refusal.retryable:
        headers["Retry-After"] = str(refusal.facts.get("retryAfterSeconds", 1))
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return json_reply(body or refusal_body(refusal), status, headers)
