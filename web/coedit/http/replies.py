"""Results and refusals as HTTP replies. Codes meet statuses here and nowhere else."""

from collections.abc import Mapping

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from coedit_collab.document.encoded import Encoded
from coedit_collab.records import Json
from coedit_engine.errors import Refusal
from coedit_engine.text.files import FileFormat, encode_file

_SMALL_BYTES = 64 * 1024

STATUSES: Mapping[str, int] = {
    "INVALID_REQUEST": 400,
    "UNAUTHORIZED": 401,
    "FORBIDDEN": 403,
    "IN_TRASH": 403,
    "POLICY_DENIED": 403,
    "NOT_FOUND": 404,
    "GONE": 410,
    "ANCHOR_NOT_FOUND": 409,
    "ANCHOR_AMBIGUOUS": 409,
    "STALE_SNAPSHOT": 409,
    "STALE_BASE": 409,
    "SUGGESTION_OUTDATED": 409,
    "IDEMPOTENCY_KEY_REUSED": 409,
    "STREAM_OFFSET": 409,
    "STREAM_CLOSED": 409,
    "PATH_TAKEN": 409,
    "ATTACHMENT_DAMAGED": 409,
    "LIVE_AUTHORITY_UNAVAILABLE": 409,
    "PROJECTION_STALE": 409,
    "TOO_LARGE": 413,
    "RATE_LIMITED": 429,
    "INTERNAL": 500,
    "STORE_UNAVAILABLE": 503,
    "TOO_MANY_OPEN_FILES": 503,
    "OUTCOME_UNKNOWN": 503,
}


def status_of(refusal: Refusal) -> int:
    """A refusal with a code of its own has the status of the one that it derives from."""
    codes = (getattr(kind, "code", "") for kind in type(refusal).__mro__)
    return next(STATUSES[code] for code in codes if code in STATUSES)


def json_reply(body: Json, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    encoded = Encoded.object(body)
    if len(encoded.parts) == 1 or encoded.size < _SMALL_BYTES:
        return Response(b"".join(encoded.parts), status, headers, "application/json")
    return _PartsResponse(encoded, status, headers)


class _PartsResponse(Response):
    """It copies none of them, and sends each only once the client has taken the last."""

    def __init__(self, encoded: Encoded, status: int, headers: Mapping[str, str] | None) -> None:
        headers = {**(headers or {}), "content-length": str(encoded.size)}
        self.raw_headers = Response(None, status, headers, "application/json").raw_headers
        self.status_code, self._parts = status, encoded.parts

    @property
    def body(self) -> bytes:  # type: ignore[override]
        """For a caller in this process."""
        return b"".join(self._parts)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **start})
        for part in self._parts:
            await send({"type": "http.response.body", "body": part, "more_body": True})
        await send({"type": "http.response.body"})


def file_reply(text: str, file_format: FileFormat, headers: Mapping[str, str]) -> Response:
    media_type = f"text/markdown; charset={file_format.fitting(text).charset}"
    return Response(encode_file(text, file_format), headers=headers, media_type=media_type)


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
