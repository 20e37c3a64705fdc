"""Events and presence."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import AuthorKind, Role, Success, Verdict, Written
from coedit.replies.ops import Ending

_From = TypedDict("_From", {"from": str}, total=False)


class EditMade(TypedDict):
    type: str


class EventData(_From, total=False):
    """Which fields it has depends on the event's type."""

    by: str | list[str]
    link: str
    # Threads and reviews
    markId: str
    replyId: str
    quote: str
    text: str
    content: str
    group: str
    status: str
    was: str
    authorKind: AuthorKind
    verdict: Verdict | None
    # Tracked changes
    changeId: str
    author: str
    before: str
    after: str
    enabled: bool
    # The document
    title: str
    revision: int
    run: str
    restoredAs: int
    mode: Literal["changes", "content"]
    operations: list[EditMade]
    formerly: list[str]
    # The end of a stream
    streamId: str
    length: int
    ended: Ending
    # Presence
    id: str
    name: str
    handle: str
    details: str
    at: str
    # Files and entries
    path: str
    kind: Literal["document", "file"]
    slug: str
    sha256: str
    size: int
    to: str
    trashId: str


class Event(TypedDict):
    id: int
    type: str
    data: EventData
    actor: str
    createdAt: str
    ackedAt: str | None
    ackedBy: str | None
    # In a space's
    slug: NotRequired[str | None]
    path: NotRequired[str | None]
    documentEventId: NotRequired[int]


class Events(Success):
    cursor: int
    events: list[Event]
    leftOut: NotRequired[int]


class SpaceEvents(Events):
    role: NotRequired[Role]


class Acknowledged(Written):
    acked: int


class Announced(Written):
    slug: str
    eventId: int
