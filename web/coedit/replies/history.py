"""The audit trail, versions and authorship."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import AuthorKind, Success, Written

Outcome = Literal["applied", "refused", "failed"]


class AuditEntry(TypedDict):
    id: int
    at: str
    actor: str | None
    link: str | None
    action: str
    target: str | None
    outcome: Outcome
    code: str | None
    run: str | None
    accessEpoch: int | None


class AuditTrail(Success):
    entries: list[AuditEntry]
    cursor: int


class Editor(TypedDict):
    by: str
    kind: AuthorKind
    did: Literal["edit", "suggestion", "save", "restore"]
    version: NotRequired[str]


class _Edited(TypedDict):
    authors: list[str]
    editors: list[Editor]


class Version(_Edited):
    id: str
    name: str | None
    revision: int
    createdAt: str


class UnkeptEdits(_Edited):
    updatedAt: str


class Versions(Success):
    versions: list[Version]
    current: UnkeptEdits | None


class VersionText(Success, Version):
    markdown: str


class VersionKept(Written):
    id: str | None
    name: str | None


class VersionRestored(Written):
    eventId: int


class DiffPiece(TypedDict):
    op: Literal["equal", "insert", "delete"]
    text: str


class Diff(Success):
    changes: list[DiffPiece]


class AuthoredSpan(TypedDict):
    """It has either `text` or `length`."""

    by: str
    kind: AuthorKind
    text: NotRequired[str]
    length: NotRequired[int]


class Authorship(Success):
    revision: int
    spans: list[AuthoredSpan]


class AuthorRenamed(Written):
    marks: int
