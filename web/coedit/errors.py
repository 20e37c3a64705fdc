"""Refusals as a client meets them. Each holds the body that the server sent."""

from collections.abc import Iterator
from typing import ClassVar

from coedit.replies.common import Candidate, Json


class Refused(Exception):
    """Any refusal. Each code has a class of its own."""

    codes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, body: Json) -> None:
        super().__init__(f"{body['code']}: {body['error']}")
        self.body = body

    @property
    def code(self) -> str:
        return str(self.body["code"])

    @property
    def message(self) -> str:
        return str(self.body["error"])

    @property
    def may_pass(self) -> bool:
        """The same request, under the same key, may succeed later."""
        return bool(self.body.get("retryable")) or self.code == "OUTCOME_UNKNOWN"

    @property
    def may_have_landed(self) -> bool:
        """An `INTERNAL` says so only in its words."""
        unsure = self.code in ("OUTCOME_UNKNOWN", "INTERNAL", "SERVER_UNREACHABLE")
        return unsure and "may have landed" in self.message


class InvalidRequest(Refused):
    codes = ("INVALID_REQUEST",)


class Unauthorized(Refused):
    codes = ("UNAUTHORIZED",)


class Forbidden(Refused):
    codes = ("FORBIDDEN",)


class PolicyDenied(Forbidden):
    codes = ("POLICY_DENIED",)


class InTrash(Forbidden):
    codes = ("IN_TRASH",)


class NotFound(Refused):
    codes = ("NOT_FOUND",)


class Gone(NotFound):
    codes = ("GONE",)


class Conflict(Refused):
    """The request does not fit the document or the space as it is now."""


class _AnchorRefused(Conflict):
    @property
    def candidates(self) -> list[Candidate]:
        return list(self.body.get("candidates", ()))


class AnchorNotFound(_AnchorRefused):
    """Its `candidates` are near matches."""

    codes = ("ANCHOR_NOT_FOUND",)


class AnchorAmbiguous(_AnchorRefused):
    """Its `candidates` are the matches."""

    codes = ("ANCHOR_AMBIGUOUS",)


class StaleSnapshot(Conflict):
    codes = ("STALE_SNAPSHOT",)


class StaleBase(Conflict):
    codes = ("STALE_BASE",)


class SuggestionOutdated(Conflict):
    codes = ("SUGGESTION_OUTDATED",)


class IdempotencyKeyReused(Conflict):
    codes = ("IDEMPOTENCY_KEY_REUSED",)


class PathTaken(Conflict):
    codes = ("PATH_TAKEN",)


class StreamOffset(Conflict):
    codes = ("STREAM_OFFSET",)


class StreamClosed(Conflict):
    codes = ("STREAM_CLOSED",)


class TooLarge(Refused):
    codes = ("TOO_LARGE",)


class ProjectionStale(Refused):
    codes = ("PROJECTION_STALE",)


class AttachmentDamaged(Refused):
    codes = ("ATTACHMENT_DAMAGED",)


class Internal(Refused):
    codes = ("INTERNAL",)


class Unavailable(Refused):
    """The server was away or busy for longer than the client's patience."""


class RateLimited(Unavailable):
    codes = ("RATE_LIMITED",)


class LiveAuthorityUnavailable(Unavailable):
    codes = ("LIVE_AUTHORITY_UNAVAILABLE",)


class StoreUnavailable(Unavailable):
    codes = ("STORE_UNAVAILABLE",)


class TooManyOpenFiles(Unavailable):
    codes = ("TOO_MANY_OPEN_FILES",)


class OutcomeUnknown(Unavailable):
    codes = ("OUTCOME_UNKNOWN",)


class NoAnswer(Unavailable):
    """No coedit answered. `status` is that of whatever else did."""

    def __init__(
        self, server: str, cause: str, sent: bool, status: int | None = None, advice: str = ""
    ) -> None:
        message = f"The server at {server} did not answer ({cause}). {advice}".rstrip()
        message += " A write may have landed." if sent else ""
        passing = status in (None, 502, 503, 504)
        super().__init__({"code": "SERVER_UNREACHABLE", "error": message, "retryable": passing})
        self.sent, self.status = sent, status


def _family(kind: type[Refused]) -> Iterator[type[Refused]]:
    yield kind
    for each in kind.__subclasses__():
        yield from _family(each)


_BY_CODE = {code: kind for kind in _family(Refused) for code in vars(kind).get("codes", ())}
_BY_STATUS = {400: InvalidRequest, 401: Unauthorized, 403: Forbidden, 404: NotFound}


def refusal(body: Json, status: int = 0) -> Refused:
    """A code that has no class, such as a later server's, gets that of its status."""
    return (_BY_CODE.get(body["code"]) or _BY_STATUS.get(status, Refused))(body)
