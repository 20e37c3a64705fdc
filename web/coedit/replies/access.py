"""Links, sessions, deny rules and the owner's other controls."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import AuthorKind, Role, ShareState, Success, Written
from coedit.replies.documents import Capabilities, FileFormat, PlaceInSpace


class Link(TypedDict):
    tokenId: str
    role: Role
    name: str | None
    kind: AuthorKind
    createdAt: str


class Secret(TypedDict):
    """It is shown only once."""

    token: str
    webShareUrl: str


class OwnerLinkMade(Written, Link, Secret):
    pass


class LinkMade(OwnerLinkMade):
    slug: str
    accessToken: str


class ListedLink(Link):
    madeWithDocument: bool


class Links(Success):
    links: list[ListedLink]


class AccessChanged(Written):
    accessEpoch: int


class LinkChanged(AccessChanged, Link):
    pass


class ShareStateSet(AccessChanged):
    shareState: ShareState
    snapshotUrl: None


Revisions = TypedDict("Revisions", {"from": int, "to": int})


class HistoryReplaced(AccessChanged):
    previousRun: str
    run: str
    unrecoveredRevisions: NotRequired[Revisions]


class SocketSession(TypedDict):
    docId: str
    slug: str
    role: Role
    shareState: ShareState
    run: str
    accessEpoch: int
    syncProtocol: Literal["yjs-markdown-v1"]
    collabWsUrl: str
    token: str
    snapshotVersion: int
    expiresAt: str


class OwnLink(TypedDict):
    id: str
    name: str | None
    kind: AuthorKind
    role: Role
    source: NotRequired[Literal["account", "pass"]]  # left out for a link
    handle: NotRequired[str]


class SessionGranted(Success):
    session: SocketSession
    capabilities: Capabilities
    link: OwnLink
    fileFormat: FileFormat
    tracking: bool
    maxAttachmentBytes: int
    space: NotRequired[PlaceInSpace]


class DenyRule(TypedDict):
    id: str
    ops: NotRequired[list[str]]
    section: NotRequired[str]
    contains: NotRequired[str]
    links: NotRequired[list[str]]


class RulesSet(Written):
    rules: list[DenyRule]
    unmatched: list[str]


class Rules(Success):
    rules: list[DenyRule]
    unmatched: list[str]
    headings: list[str]
