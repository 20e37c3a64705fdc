"""What many replies have in common."""

from typing import Any, Literal

# Before Python 3.12, pydantic can describe only this one, and not that of `typing`.
from typing_extensions import TypedDict

Json = dict[str, Any]
Role = Literal["viewer", "commenter", "editor", "owner"]
AuthorKind = Literal["human", "agent"]
Verdict = Literal["approve", "changes"]
ShareState = Literal["ACTIVE", "PAUSED", "REVOKED", "DELETED"]


class Success(TypedDict):
    """It is done."""

    success: Literal[True]


class Written(Success):
    """A write to a document has been stored."""

    revision: int
    updatedAt: str


class SpaceWritten(Success):
    """A write to a space has been stored."""

    updatedAt: str


class Candidate(TypedDict):
    """A place that a quote matches, or nearly."""

    quote: str
    line: int
    context: str
