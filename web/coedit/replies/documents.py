"""A document as a whole: making it, reading it, and its files."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import Role, ShareState, Success, Written
from coedit.replies.marks import Mark


class Created(Success):
    slug: str
    docId: str
    title: str
    revision: int
    shareUrl: str
    tokenUrl: str
    ownerSecret: str
    accessToken: str
    accessRole: Role
    shareState: ShareState
    createdAt: str


class Capabilities(TypedDict):
    canRead: bool
    canComment: bool
    canEdit: bool


class PlaceInSpace(TypedDict):
    spaceId: str
    name: str
    path: str
    trashId: NotRequired[str]


class Readiness(TypedDict):
    mutationReady: bool
    mutationBlockReason: Literal["projection", "live_authority"] | None
    lastGoodRevision: NotRequired[int]


class _Read(Success, Readiness):
    slug: str
    title: str
    markdown: str
    revision: int
    eventCursor: int
    shareState: ShareState
    role: Role
    name: str | None
    capabilities: Capabilities
    peoplePresent: int
    space: NotRequired[PlaceInSpace]


class State(_Read):
    """A document's text and marks, and what the caller may do with them."""

    docId: str
    marks: dict[str, Mark]
    tracking: bool
    run: str
    accessEpoch: int
    createdAt: str
    updatedAt: str


class SharedDocument(_Read):
    hint: str


class Block(TypedDict):
    ref: str
    stableRef: str
    id: str
    type: str
    markdown: str
    level: NotRequired[int]
    textPreview: str


class Blocks(TypedDict):
    slug: str
    revision: int
    run: str
    eventCursor: int
    generatedAt: str
    blocks: list[Block]
    nextOffset: int | None


class Snapshot(Success, Blocks, Readiness):
    pass


class Titled(Written):
    title: str


class FileFormat(TypedDict):
    encoding: Literal["utf-8", "utf-16le", "utf-16be"]
    bom: bool
    eol: Literal["\n", "\r\n", "\r"]


class FileFormatSet(Written):
    fileFormat: FileFormat


class Attachment(TypedDict):
    path: str
    size: int
    type: str
    sha256: str
    by: str
    createdAt: str


class Attachments(Success):
    attachments: list[Attachment]


class AttachmentStored(Written, Attachment):
    pass


class AttachmentRemoved(Written):
    path: str
