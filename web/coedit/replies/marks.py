"""Comments, suggestions, tracked changes and reviews."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import AuthorKind, Success, Verdict, Written


class Authored(TypedDict):
    id: str
    by: str
    authorKind: AuthorKind
    link: str | None
    handle: NotRequired[str]  # of an account


class Reply(Authored):
    text: str
    at: str
    editedAt: NotRequired[str]
    status: NotRequired[Literal["working", "failed"]]


class Anchor(TypedDict):
    """Two Yjs relative positions, in base64."""

    start: str
    end: str


class Thread(Authored):
    """What marks and changes have in common."""

    createdAt: str
    replies: list[Reply]
    line: int | None
    outdated: bool
    startRel: NotRequired[str]
    endRel: NotRequired[str]
    placeLost: NotRequired[bool]


class MoveEnd(TypedDict):
    end: Literal["from", "before", "after"]
    byWords: bool


class Additions(TypedDict):
    before: str
    after: str


class UnanchoredMark(Thread):
    kind: Literal["comment", "insert", "delete", "replace"]
    quote: str
    source: str
    text: str
    orphaned: bool
    editedAt: NotRequired[str]
    # Of one that is settled
    settledBy: NotRequired[str | None]
    settledByKind: NotRequired[AuthorKind | None]
    settledAt: NotRequired[str | None]
    # Of a comment
    threadId: NotRequired[str]
    resolved: NotRequired[bool]
    thread: NotRequired[list[Reply]]
    # Of a suggestion
    status: NotRequired[Literal["pending", "accepted", "rejected", "archived"]]
    content: NotRequired[str]
    group: NotRequired[str]
    move: NotRequired[MoveEnd]
    adds: NotRequired[Additions]
    asBlock: NotRequired[bool]
    withdrawn: NotRequired[bool]


class Mark(UnanchoredMark):
    """A comment or a suggestion."""

    anchor: Anchor | None


class Marks(Success):
    marks: dict[str, Mark]
    next: str | None
    revision: int


class Change(Thread):
    """A tracked edit. Only a settled one has a `status`."""

    anchor: Anchor | None
    before: str
    after: str
    alsoBy: list[str]
    orphaned: NotRequired[bool]
    status: NotRequired[Literal["kept", "reverted", "ended"]]
    settledBy: NotRequired[str]
    settledByKind: NotRequired[AuthorKind]
    settledAt: NotRequired[str]


class Changes(Success):
    tracking: bool
    revision: int
    changes: list[Change]
    next: NotRequired[str | None]


class TrackingSet(Written):
    tracking: bool


class ReviewNote(TypedDict):
    id: int
    by: str
    authorKind: AuthorKind | None
    text: str
    createdAt: str


class FinishedReview(ReviewNote):
    verdict: Verdict | None


class ReviewList(Success):
    reviews: list[FinishedReview]
    requests: list[ReviewNote]
    next: int | None
