"""The shapes of replies, under their wire names. A server may send more fields than these."""

from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]
Role = Literal["viewer", "commenter", "editor", "owner"]
AuthorKind = Literal["human", "agent"]


class Reply(TypedDict):
    id: str
    by: str
    authorKind: AuthorKind
    text: str
    at: str


class Mark(TypedDict):
    id: str
    kind: str
    by: str
    authorKind: AuthorKind
    createdAt: str
    line: int | None
    quote: str
    text: str
    replies: list[Reply]
    content: NotRequired[str]
    orphaned: NotRequired[bool]
    move: NotRequired[Json]
    startRel: NotRequired[str]
    endRel: NotRequired[str]
    placeLost: NotRequired[bool]


class Change(TypedDict):
    id: str
    by: str
    authorKind: AuthorKind
    line: int | None
    before: str
    after: str
    replies: list[Reply]
    outdated: bool
    startRel: NotRequired[str]
    endRel: NotRequired[str]
    placeLost: NotRequired[bool]
    status: NotRequired[Literal["kept", "reverted", "ended"]]
    settledBy: NotRequired[str]
    settledByKind: NotRequired[AuthorKind]
    settledAt: NotRequired[str]


class Event(TypedDict):
    id: int
    type: str
    actor: str
    createdAt: str
    data: Json
    slug: NotRequired[str | None]  # these two only in a space's
    path: NotRequired[str | None]


class Events(TypedDict):
    cursor: int
    events: list[Event]


class Entry(TypedDict):
    path: str
    kind: Literal["document", "file"]
    updatedAt: str
    slug: NotRequired[str]
    title: NotRequired[str]
    revision: NotRequired[int]
    textRevision: NotRequired[int]
    openMarks: NotRequired[int]
    sha256: NotRequired[str]
    size: NotRequired[int]


class Tree(TypedDict):
    entries: list[Entry]
    eventCursor: int


class Trashed(TypedDict):
    id: str
    path: str
    kind: str
    deletedAt: str
    by: str
    slug: NotRequired[str]
    contents: NotRequired[list[Json]]


class Found(TypedDict):
    slug: str
    path: str
    title: str
    line: int
    snippet: str
