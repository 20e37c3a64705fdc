"""What the operator's page shows."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.accounts import ListedAccount
from coedit.replies.common import AuthorKind, Json, Role, ShareState, Success
from coedit.replies.history import Outcome
from coedit.replies.notices import Failing


class QueuedWrite(TypedDict):
    action: str
    waitedMs: int


class OpenConnection(TypedDict):
    id: str
    actor: str
    link: str
    protocol: str
    accessEpoch: int
    mayWrite: bool
    unstoredUpdates: int
    openedAt: str


class OpenRoom(TypedDict):
    slug: str
    title: str | None
    accessEpoch: int | None
    revision: int | None
    damage: str | None
    blocked: bool
    holder: str | None
    queued: int
    queue: list[QueuedWrite]
    connectionCount: int
    connections: list[OpenConnection]


class Replica(TypedDict):
    name: str
    draining: bool
    writeFault: str | None
    outOfFiles: bool
    roomCount: int
    connectionCount: int
    rooms: list[OpenRoom]


class DocumentRow(TypedDict):
    slug: str
    title: str
    shareState: ShareState
    run: str | None
    accessEpoch: int | None
    revision: int
    updatedAt: str
    isSpace: int
    bytes: NotRequired[int]


class LinkRow(TypedDict):
    id: str
    name: str | None
    role: Role
    kind: AuthorKind
    revoked: int
    createdAt: str


class AuditRow(TypedDict):
    slug: str
    at: str
    accessEpoch: int | None
    actor: str | None
    link: str | None
    linkName: str | None
    action: str
    target: str | None
    outcome: Outcome
    code: str | None


class FailingRow(Failing):
    """A webhook, with its document's or space's `slug`, or the mail of the account `id`."""

    channel: Literal["webhook", "mail"]
    id: str
    slug: str | None
    handle: str | None


class AdminOverview(Success):
    """`timeline` holds lines of the log. While the store is away, `storeFault` says why."""

    replicas: list[Replica]
    silentReplicas: int
    timeline: list[Json]
    documentCount: NotRequired[int]
    documents: NotRequired[list[DocumentRow]]
    links: NotRequired[list[LinkRow]]
    audit: NotRequired[list[AuditRow]]
    accountCount: NotRequired[int]
    accounts: NotRequired[list[ListedAccount]]
    failing: NotRequired[list[FailingRow]]
    storeFault: NotRequired[str]
