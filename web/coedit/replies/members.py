"""Replies about members, passes, and what an account may read."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import AuthorKind, Role, ShareState, Success

_Origin = TypedDict("_Origin", {"from": Literal["document", "space"]})


class _Account(_Origin):
    accountId: str
    handle: str
    name: str
    kind: AuthorKind
    disabled: bool


class Member(_Account):
    role: Role
    documentRole: NotRequired[Role]  # what it has on the document itself


class Members(Success):
    members: list[Member]


class DocumentMemberChanged(Success, _Account):
    role: Role | None
    spaceRole: Role | None
    revision: int
    updatedAt: str


class SpaceMemberChanged(Success, _Account):
    role: Role | None
    alsoChanged: list[str]  # the space's links that ended or sank with it
    ownDocuments: list[str]  # the slugs of those where it has a role of its own
    updatedAt: str


class Claimed(Success):
    role: Role
    slug: NotRequired[str]
    spaceId: NotRequired[str]


class PassesEnded(Success):
    user: str
    link: str
    revision: NotRequired[int]
    updatedAt: str


class PassMade(PassesEnded):
    passId: str
    token: str
    embedUrl: str
    name: str
    role: Role
    expiresAt: str


class PassHeld(Success):
    """`holder` is the same for all passes of one user to one place. A link never expires."""

    holder: str | None
    secondsLeft: float | None
    problem: NotRequired[str]


class _Placed(TypedDict):
    """Only a member of its space is told where it lies."""

    slug: str
    title: str
    spaceId: NotRequired[str]
    path: NotRequired[str]


class LibraryDocument(_Placed):
    role: Role
    shareState: ShareState
    updatedAt: str
    openMarks: int
    reviewRequested: bool


class LibrarySpace(TypedDict):
    spaceId: str
    name: str
    role: Role


class Library(Success):
    documents: list[LibraryDocument]
    spaces: list[LibrarySpace]


class LibraryResult(_Placed):
    line: int
    snippet: str
    markId: NotRequired[str]


class LibraryResults(Success):
    results: list[LibraryResult]
    more: bool
    indexing: int
