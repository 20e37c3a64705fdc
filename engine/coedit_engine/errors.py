"""Refusals. Each has a stable code, the facts, and a message that names the next step."""

from typing import Any, ClassVar


class Refusal(Exception):
    """Travels whole to the reply, the log and the audit trail. `facts` have their wire names."""

    code: ClassVar[str]
    retryable: ClassVar[bool] = False

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.message = message
        self.facts = facts


class InvalidRequest(Refusal):
    code = "INVALID_REQUEST"


class InvalidRef(InvalidRequest):
    code = "INVALID_REF"


class InvalidBlockMarkdown(InvalidRequest):
    code = "INVALID_BLOCK_MARKDOWN"


class Unauthorized(Refusal):
    code = "UNAUTHORIZED"


class Forbidden(Refusal):
    code = "FORBIDDEN"


class InTrash(Forbidden):
    code = "IN_TRASH"


class PolicyDenied(Refusal):
    """Has `rule`, the id of the rule."""

    code = "POLICY_DENIED"


class NotFound(Refusal):
    code = "NOT_FOUND"


class Gone(Refusal):
    code = "GONE"


class AnchorNotFound(Refusal):
    """Has `candidates`: near matches, each `{quote, line, context}`."""

    code = "ANCHOR_NOT_FOUND"


class AnchorAmbiguous(Refusal):
    """Has `candidates`: the matches, each `{quote, line, context}`."""

    code = "ANCHOR_AMBIGUOUS"


class StaleSnapshot(Refusal):
    """Has `reason`: `run_ended` or `block_changed`."""

    code = "STALE_SNAPSHOT"


class StaleBase(Refusal):
    code = "STALE_BASE"


class SuggestionOutdated(Refusal):
    code = "SUGGESTION_OUTDATED"


class StreamOffset(Refusal):
    """Has `offset`: the code points that the stream has had."""

    code = "STREAM_OFFSET"


class StreamClosed(Refusal):
    """Has `offset`, and `cause`: `closed`, `stopped`, `abandoned` or `history-replaced`."""

    code = "STREAM_CLOSED"


class IdempotencyKeyReused(Refusal):
    code = "IDEMPOTENCY_KEY_REUSED"


class PathTaken(Refusal):
    """Has `path`."""

    code = "PATH_TAKEN"


class TooLarge(Refusal):
    code = "TOO_LARGE"

    def __init__(self, what: str, limit: str, maximum: int) -> None:
        super().__init__(
            f"{what} is over the limit `{limit}` of {maximum:,}. Nothing was written.",
            limit=limit,
            maximum=maximum,
        )


class RateLimited(Refusal):
    """Has `limit` and `retryAfterSeconds`."""

    code = "RATE_LIMITED"
    retryable = True


class LiveAuthorityUnavailable(Refusal):
    code = "LIVE_AUTHORITY_UNAVAILABLE"
    retryable = True

    def __init__(self, holder: str) -> None:
        super().__init__(
            f"The right to write was not free in time (held by: {holder}). "
            "Nothing was written and the document is healthy. Try again.",
            mutationBlockReason="live_authority",
            holder=holder,
        )


class ProjectionStale(Refusal):
    code = "PROJECTION_STALE"

    def __init__(self, cause: str, last_good_revision: int) -> None:
        super().__init__(
            f"The stored history of this document is damaged ({cause}). Nothing was written. "
            "Its owner can start a new history with `POST /documents/:slug/replace`.",
            mutationBlockReason="projection",
            cause=cause,
            lastGoodRevision=last_good_revision,
        )


class StoreUnavailable(Refusal):
    code = "STORE_UNAVAILABLE"
    retryable = True

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"The store is unavailable ({fault}). Nothing was written. Try again.", fault=fault
        )


class OutcomeUnknown(Refusal):
    code = "OUTCOME_UNKNOWN"

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"The store failed during the commit ({fault}), so the write may have landed. "
            "Retry only with the same Idempotency-Key.",
            fault=fault,
        )


class Internal(Refusal):
    """A fault of the server's own. Sending the same again is unlikely to help."""

    code = "INTERNAL"

    def __init__(self, error: BaseException, may_have_landed: bool = False) -> None:
        fault = type(error).__name__
        outcome = "Nothing was written."
        if may_have_landed:
            outcome = "The write may have landed. Retry only with the same Idempotency-Key."
        super().__init__(
            f"The server has a fault of its own ({fault}), which its log describes. {outcome}",
            fault=fault,
        )
