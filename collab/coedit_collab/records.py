"""What is stored, besides the text of documents. Times are Unix milliseconds."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from coedit_engine.marks import Author, AuthorKind
from coedit_engine.ops import OP_EVENTS
from coedit_engine.planning.policy import Rule

Role = Literal["viewer", "commenter", "editor", "owner"]
ShareState = Literal["ACTIVE", "PAUSED", "REVOKED", "DELETED"]
Outcome = Literal["applied", "refused", "failed"]
Source = Literal["link", "account", "pass"]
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


class Via(NamedTuple):
    """What a link's access to a document owes to a principal, or to the document's space.

    A connection pins it beside the document's epoch: see `Link.differs_from`.
    """

    principal: str | None = None  # the one that it is, or the one that it ends with
    epoch: int = 0  # that principal's
    is_member: bool = False  # it is the space's, and not this document's alone
    lies_in: Literal["tree", "trash", "nowhere"] = "tree"
    credential: str | None = None  # the id of the one that an account or a host's user came with
    maker: str | None = None  # the principal that its pass ends with

    @property
    def principals(self) -> tuple[str, ...]:
        """Those whose removal would end it."""
        return tuple(filter(None, (self.principal, self.maker))) if self.principal else ()


class Link(NamedTuple):
    id: str
    token_hash: str
    role: Role
    name: str | None
    kind: AuthorKind
    created_at: int
    revoked: int = 0
    # The rest is not stored.
    via: Via = Via()
    source: Source = "link"
    ended: str = ""  # why a credential counts as `revoked` here
    handle: str = ""
    rules: tuple[Rule, ...] = ()  # an agent account's own

    @property
    def key(self) -> str:
        """What a room finds it by. A principal's credentials share an `id`, but not this."""
        return self.via.credential or self.id

    def differs_from(self, via: Via, role: Role) -> bool:
        """Whether a session or a connection that was admitted with those is now stale.

        An account's epoch moves for any of its documents and credentials, so alone it is no cause.
        """
        pinned = via._replace(epoch=self.via.epoch) if via.credential else via
        return bool(self.revoked) or (self.role, self.via) != (role, pinned)


EVENT_TYPES = OP_EVENTS | frozenset(
    f"{subject}.{happening}"
    for subject, happenings in {
        "document": "opened edited created adopted replaced paused resumed revoked deleted",
        "document.title": "updated",
        "document.tracking": "updated",
        "change": "ended",
        "author": "renamed",
        "agent": "presence disconnected",
        "attachment": "added removed",
    }.items()
    for happening in happenings.split()
)
ENTRY_EVENT_TYPES = frozenset(
    {f"entry.{happening}" for happening in ("added", "moved", "deleted", "restored", "updated")}
    | {"entry.erased", "space.renamed"}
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

    @classmethod
    def of_space(cls, space: str, actor: str, link: str, action: str) -> "AuditEntry":
        return cls(space, now_ms(), actor, link, action, None, "applied", None, None, None)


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


@dataclass(slots=True)
class SpaceHead:
    """A row of `spaces`. Its id stands where a slug does in its events, receipts and audit rows."""

    id: str
    name: str
    created_at: int
    updated_at: int
    deleted: int = 0
    revision: int = 0  # counts its own writes, and not those of its documents
    access: int = 0  # counts changes to its members
    last_event: int = 0  # of its own


class Principal(NamedTuple):
    """One who acts on many documents. What it may do is apart from it, in its memberships."""

    id: str
    source: Source
    token_hash: str  # of a link. The others have credentials.
    name: str | None
    kind: AuthorKind
    created_at: int
    made_by: str | None = None  # the principal that it ends with
    epoch: int = 0
    revoked: int = 0


CredentialKind = Literal["cookie", "token", "pass"]


class Credential(NamedTuple):
    """One way to act as an account, or as the user of a host product."""

    token_hash: str
    id: str
    principal: str
    kind: CredentialKind
    name: str | None
    created_at: int
    expires_at: int | None = None
    ended: int = 0
    # Of a pass
    scope: str | None = None  # the slug or the space's id
    role: Role | None = None
    made_by: str | None = None  # the principal that it ends with


class Account(NamedTuple):
    """What an account has besides its principal, whose id it shares."""

    id: str
    handle: str
    email: str | None = None  # in lower case
    admin: int = 0
    password_hash: str | None = None
    rules: str = "[]"  # JSON: an agent's deny rules
    mail: int = 1  # it wants its notices by mail
    invitation_hash: str | None = None
    invited_until: int | None = None
    signed_in_at: int | None = None  # the last time


class Identity(NamedTuple):
    """Someone whom an OpenID provider vouches for. It opens its account once it is joined."""

    id: str
    issuer: str
    subject: str
    account: str
    email: str
    name: str | None
    joined: int
    at: int


class Guest(NamedTuple):
    """An account or a host's user, as one document or space knows it."""

    principal: Principal
    handle: str = ""
    rules: str = "[]"  # JSON
    granted: Role | None = None  # on that document itself
    removed: bool = False  # it once had a role there


class Member(NamedTuple):
    principal: Principal
    role: Role


class Entry(NamedTuple):
    """A document or a file of a space. Folders are only the starts of paths."""

    id: str
    path: str
    slug: str | None  # of a document
    sha256: str | None  # of a file
    size: int
    author: str
    at: int
    trash: str = ""  # the id of the deletion that took it
    erased: int = 0  # it is gone for good, and its rows are on their way out

    @property
    def kind(self) -> str:
        return "document" if self.slug else "file"

    @property
    def file(self) -> Attachment:
        return Attachment(self.path, self.sha256 or "", self.size, self.author, self.at)


class Deletion(NamedTuple):
    """What one request put in a space's trash."""

    id: str
    path: str
    kind: str
    slug: str | None
    author: str
    at: int


NoticeType = Literal["mention", "reply", "review"]


class Notice(NamedTuple):
    """An event, as one account is told of it."""

    account: str
    slug: str
    event: int
    type: NoticeType
    mark: str  # empty for a review
    reply: str
    actor: str
    actor_kind: AuthorKind
    text: str
    at: int
    hops: int = 0  # of a request to an agent: how many agents in a row led to it
    mail: int = 0  # see `store/notices.py`
    seen: int = 0
    id: int | None = None  # in the inbox, once that has been read


WebhookFormat = Literal["standard", "slack"]


class Webhook(NamedTuple):
    id: str
    slug: str  # or the id of a space
    of_space: int
    url: str
    types: str  # with spaces between. Empty for all.
    format: WebhookFormat
    made_by: str  # the link or the principal whose access it has
    created_at: int
    sent: int  # the last event that it is not owed, but for those set aside
    aside: Sequence[tuple[int, int, int]] = ()  # each refused event's id, since when, the status
    aside_at: int | None = None  # when those are next tried


class Delivery(NamedTuple):
    """A destination that is being sent to, or that has failed."""

    id: str
    holder: str | None  # the server that is sending
    due_at: int  # when the hold ends, or it is next tried
    failures: int = 0
    failing_since: int | None = None
    error: str | None = None
