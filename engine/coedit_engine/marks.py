"""Comments and suggestions. The server owns them; they live beside the text, never in it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from coedit_engine.utf16 import utf8_size

AuthorKind = Literal["human", "agent"]
MarkKind = Literal["comment", "insert", "delete", "replace"]
MarkStatus = Literal["pending", "accepted", "rejected"]

_RECORD_BYTES = 200  # what a mark or a reply counts for besides its text


class Author(NamedTuple):
    """`by` is a name such as `ai:reviewer`. `kind` and `link` come from the credential."""

    by: str
    kind: AuthorKind
    link: str


class Anchor(NamedTuple):
    """Two encoded Yjs relative positions."""

    start: bytes
    end: bytes


class Reply(NamedTuple):
    author: Author
    text: str
    at: int


@dataclass(frozen=True, slots=True)
class Mark:
    id: str
    kind: MarkKind
    author: Author
    created_at: int  # Unix milliseconds, like every time here
    quote: str  # the words it is on, as its author gave them
    source: str  # exactly what its range read when it was placed
    text: str = ""  # a comment's body, or the reason for a suggestion
    content: str = ""  # what accepting puts in place of the range (after it, for an insert)
    status: MarkStatus = "pending"  # a comment stays pending; it is `resolved` instead
    resolved: bool = False
    replies: tuple[Reply, ...] = ()
    anchor: Anchor | None = None  # none for a comment on the whole document

    @property
    def is_open(self) -> bool:
        return self.status == "pending" and not self.resolved

    @property
    def size(self) -> int:
        """What it counts for against `max_marks_bytes`."""
        texts = [self.quote, self.source, self.text, self.content]
        texts += (reply.text for reply in self.replies)
        return sum(map(utf8_size, texts)) + _RECORD_BYTES * (1 + len(self.replies))

    def orphaned(self, current: str) -> bool:
        """Whether all of its text is gone, given what its range reads now."""
        return bool(self.source) and not current

    def outdated(self, current: str) -> bool:
        """Whether it is a suggestion whose range no longer reads as it did."""
        return self.kind != "comment" and current != self.source
