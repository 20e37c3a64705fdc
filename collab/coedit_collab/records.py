"""What is stored about a document, besides its text. Times are Unix milliseconds."""

import json
import time
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from coedit_engine.marks import Author, AuthorKind
from coedit_engine.ops import OP_EVENTS

Role = Literal["viewer", "commenter", "editor", "owner"]
ShareState = Literal["ACTIVE", "PAUSED", "REVOKED", "DELETED"]
Outcome = Literal["applied", "refused", "failed"]
Json = dict[str, Any]


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass(slots=True)
class Head:
    """A row of `documents`. Whoever holds the lease reads it first."""

    slug: str
    doc_id: str
    title: str
    created_at: int
    file_format: str  # JSON
    share_state: ShareState = "ACTIVE"
    run: str = ""
    epoch: int = 0
    revision: int = 0
    text_revision: int = 0  # the last revision that changed the text
    run_revision: int = 0  # the first revision of this run
    last_event: int = 0
    updated_at: int = 0
    text_updated_at: int = 0
    rules: str = "[]"  # JSON
    editors: str = "[]"  # JSON: who has changed the text since its last version


class Link(NamedTuple):
    id: str
    token_hash: str
    role: Role
    name: str | None
    kind: AuthorKind
    created_at: int
    revoked: int = 0


EVENT_TYPES = OP_EVENTS | frozenset(
    f"{subject}.{happening}"
    for subject, happenings in {
        "document": "edited created replaced title.updated paused resumed revoked deleted",
        "document.tracking": "updated",
        "change": "ended",
        "author": "renamed",
        "agent": "presence disconnected",
        "attachment": "added removed",
    }.items()
    for happening in happenings.split()
)


def signature(author: Author) -> Json:
    """For an event's data. Agents often share a name, and then their links tell them apart."""
    return {"link": author.link} if author.by.startswith("ai:") else {}


class Event(NamedTuple):
    id: int
    type: str
    data: Json
    actor: str
    at: int
    acked_at: int | None = None
    acked_by: str | None = None


class Review(NamedTuple):
    """The lasting copy of an event that asked for a review, or finished one."""

    id: int
    type: str
    data: Json
    actor: str
    at: int


class AuditEntry(NamedTuple):
    slug: str
    at: int
    actor: str | None  # the name that was claimed
    link: str | None  # the link that acted
    action: str
    target: str | None
    outcome: Outcome
    code: str | None
    run: str | None
    epoch: int | None
    cause: str | None = None  # where the code has several; it is stored at the end of `target`

    @classmethod
    def now(
        cls, head: Head, actor: str | None, link: str | None, action: str, code: str | None = None
    ) -> "AuditEntry":
        """With a code it is a refusal."""
        outcome: Outcome = "refused" if code else "applied"
        run, epoch = head.run, head.epoch
        return cls(head.slug, now_ms(), actor, link, action, None, outcome, code, run, epoch)


class Idempotency(NamedTuple):
    """A request's key and the route and digest of its body."""

    key: str
    route: str
    digest: str


class Receipt(NamedTuple):
    digest: str
    result: Json
    at: int


class Version(NamedTuple):
    id: str
    name: str | None
    revision: int
    at: int
    authors: list[Any]  # who changed the text since the version before, for `editors_of`


class VersionSize(NamedTuple):
    id: str
    at: int
    size: int
    authors: str = "[]"  # JSON
    name: str | None = None


class Attachment(NamedTuple):
    """A file of a document. Its bytes are stored apart, by their hash."""

    path: str
    sha256: str
    size: int
    author: str
    at: int


class Chunk(NamedTuple):
    """A log row, a snapshot or a projection."""

    revision: int
    at: int
    data: bytes
    checksum: int
