"""A space, its tree, its trash and its links, and what is found in it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.access import Link, OwnLink, Secret
from coedit.replies.common import AuthorKind, Role, ShareState, SpaceWritten, Success

_From = TypedDict("_From", {"from": str, "to": str})
_MaybeFrom = TypedDict("_MaybeFrom", {"from": str}, total=False)
DeletedKind = Literal["document", "file", "folder"]


class SpaceCreated(Success):
    spaceId: str
    name: str
    shareUrl: str
    tokenUrl: str
    ownerSecret: str
    accessToken: str
    accessRole: Role
    createdAt: str


class SpaceInfo(Success):
    spaceId: str
    name: str
    role: Role
    kind: AuthorKind
    link: OwnLink
    createdAt: str
    eventCursor: int
    maxFileBytes: int
    maxImportBytes: int


class SharedSpace(SpaceInfo):
    hint: str


class SpaceRenamed(SpaceWritten):
    name: str


class SpaceDeleted(SpaceWritten):
    spaceId: str


# The tree


class BareEntry(TypedDict):
    """A document has a `slug`. A file has a `sha256` and a `size`."""

    path: str
    kind: Literal["document", "file"]
    slug: NotRequired[str]
    sha256: NotRequired[str]
    size: NotRequired[int]


class Entry(BareEntry):
    updatedAt: str
    # Of a document
    title: NotRequired[str]
    revision: NotRequired[int]
    textRevision: NotRequired[int]
    shareState: NotRequired[ShareState]
    openMarks: NotRequired[int]


class Tree(Success):
    spaceId: str
    name: str
    entries: list[Entry]
    awaiting: NotRequired[int]
    eventCursor: int


class DocumentAdded(SpaceWritten):
    path: str
    kind: Literal["document"]
    slug: str
    docId: str
    title: str
    revision: int
    textRevision: int
    run: str
    createdAt: str
    shareUrl: str
    trashId: NotRequired[str]


class Adopted(SpaceWritten, BareEntry):
    pass


class FileStored(SpaceWritten, BareEntry):
    type: str
    trashId: NotRequired[str]


class Skipped(TypedDict):
    path: str
    code: str
    error: str


class Imported(Success):
    updatedAt: NotRequired[str]
    added: list[str]
    skipped: list[Skipped]


class MovedEntry(BareEntry, _From):
    pass


class Unchecked(TypedDict):
    slug: str
    path: str


class BrokenLink(Unchecked):
    """`code` and `error` say why it cannot be mended."""

    line: int
    style: Literal["bare", "angled", "html", "wiki"]
    before: str
    after: str | None
    mended: NotRequired[bool]
    code: NotRequired[str]
    error: NotRequired[str]


class Moved(Success, _From):
    updatedAt: NotRequired[str]
    moved: list[MovedEntry]
    links: NotRequired[list[BrokenLink]]
    unchecked: NotRequired[list[Unchecked]]
    dryRun: NotRequired[bool]


# The trash


class Trashed(TypedDict):
    id: str
    path: str
    kind: DeletedKind
    deletedAt: str
    by: str
    slug: NotRequired[str]
    contents: NotRequired[list[BareEntry]]


class PutInTrash(SpaceWritten, Trashed):
    pass


class Trash(Success):
    entries: list[Trashed]


class Restored(SpaceWritten, _MaybeFrom):
    path: str
    kind: DeletedKind
    slug: NotRequired[str]
    restored: list[BareEntry]


class Erased(SpaceWritten):
    id: str
    path: str
    erased: int


# Finding


class _Line(TypedDict):
    spaceId: str
    slug: str
    path: str
    title: str
    line: int


class Found(_Line):
    """With a `markId`, the words are in that thread."""

    snippet: str
    markId: NotRequired[str]


class _Indexed(Success):
    more: bool
    indexing: int


class SearchResults(_Indexed):
    results: list[Found]


class Backlink(_Line):
    text: str


class Backlinks(_Indexed):
    links: list[Backlink]


class AwaitingDocument(TypedDict):
    slug: str
    path: str
    title: str
    comments: int
    suggestions: int
    changes: int
    requested: bool
    request: NotRequired[str]
    trashId: NotRequired[str]


class Awaiting(Success):
    documents: list[AwaitingDocument]


# Links


class SpaceLink(Link):
    madeBy: str | None


class SpaceOwnerLinkMade(SpaceWritten, SpaceLink, Secret):
    pass


class SpaceLinkMade(SpaceOwnerLinkMade):
    spaceId: str
    accessToken: str


class ListedSpaceLink(SpaceLink):
    madeWithSpace: bool


class SpaceLinks(Success):
    links: list[ListedSpaceLink]


class SpaceLinkChanged(SpaceWritten, SpaceLink):
    alsoChanged: list[str]
