"""Comments and suggestions. The server owns them; they live beside the text, never in it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import regex

from coedit_engine.text.spans import Edit, Span
from coedit_engine.text.utf16 import utf8_size

AuthorKind = Literal["human", "agent"]
MarkKind = Literal["comment", "insert", "delete", "replace", "change"]
# Only a pending mark is in its document's state. A resolved comment stays so until it is archived.
# So is a change that has a thread, when it ends with no decision.
MarkStatus = Literal["pending", "accepted", "rejected", "archived", "deleted"]
MoveEnd = Literal["", "from", "before", "after"]

_RECORD_BYTES = 200  # what a mark or a reply counts for besides its text
_SPACE = regex.compile(r"\s")
# Only letters that have case, and digits: other scripts may put no space between words.
_INSIDE_WORD = regex.compile(r"(?<=[\p{Lu}\p{Ll}\p{Nd}])[\p{Lu}\p{Ll}\p{Nd}]")


class Author(NamedTuple):
    """`by` is a name such as `ai:reviewer`. `kind` and `link` come from the credential."""

    by: str
    kind: AuthorKind
    link: str


def shown_name(by: str) -> str:
    """As a page shows it, which has a tag for an agent in place of the prefix."""
    return by.removeprefix("ai:" if by.startswith("ai:") else "human:") or "Guest"


class Anchor(NamedTuple):
    """Two encoded Yjs relative positions."""

    start: bytes
    end: bytes


class Reply(NamedTuple):
    author: Author
    text: str
    at: int
    id: str = ""  # see `Mark.thread`
    edited_at: int = 0
    status: Literal["", "working", "failed"] = ""  # of an agent's that is not its answer


class Settlement(NamedTuple):
    """Who accepted, rejected or resolved a mark. A change is accepted by being kept."""

    author: Author
    at: int
    revision: int
    withdrawn: bool = False
    beside: str = ""  # the words that it went with, if it has none of its own
    around: tuple[str, ...] = ()  # the text on each side of its words, if those had no twin


class Applied(NamedTuple):
    """What an accept did, by which it can be taken back. The mark's anchor is then on `after`."""

    before: str
    after: str
    lead: int  # where in `before` the suggestion's range began; negative if ahead of it
    left: str  # the text on each side
    right: str
    alone: bool  # no other place had that text on either side
    head: int = 0  # characters at each end of `before` and `after` that the edit left alone
    tail: int = 0
    offset: int = 0  # of the edit, by which those of a group that met at one point are put in order
    # Of a tracked change that was kept or reverted
    own: tuple[Span, ...] = ()  # where in `before` its words were. Empty if it was outdated
    row: tuple[str, ...] = ()  # its id, in order among those of the deletions that touched it
    lone: bool = False  # its words had no twin, so they can be known wherever they are moved
    other_half: str = ""  # of a move that was reverted whole, with people's edits to its passage
    is_last_half: bool = False  # it is the one that brought the passage back
    erased: tuple[tuple[int, int, int], ...] = ()  # the Yjs ids that it deleted, if they are few


class Trace(NamedTuple):
    """What a mark was on before a deletion, by which it knows its words when they come back."""

    before: str
    words: str
    after: str
    point: int | None = None  # where in them it lay, if it has no words of its own
    twins: int = 0  # how many other places read the same then
    likeness: int = 0  # the most characters of this context that one of those had around it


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
    status: MarkStatus = "pending"
    resolved: bool = False
    replies: tuple[Reply, ...] = ()
    anchor: Anchor | None = None  # none for a comment on the whole document
    modified_in: int = 0  # the revision that last changed what a suggestion proposes
    adds_once: bool = False  # it has `additions`, which were not there when it was made
    keeps_shape: bool = False  # it was aimed by a quote, so accepting it may not break a table
    as_block: bool = False  # it was made as a new block, after the one that ended at its point
    placed_in: int = 0  # the revision in which an op or a new run last placed it
    context: tuple[str, ...] = ()  # on each side of a `source` of a few words, when it was placed
    traces: tuple[Trace, ...] = ()  # of the wordings that it has lost, oldest first
    lost_place: bool = False  # it lies at a point, and the words beside that are gone
    edited_at: int = 0
    handles: tuple[tuple[str, str], ...] = ()  # of the accounts in its thread, each after its link
    settled: Settlement | None = None  # release 1 noted none
    applied: Applied | None = None
    # Of a tracked change, whose `source` is in the text in place of its `content`
    own: tuple[tuple[int, int, int], ...] = ()  # the Yjs ids of its words
    tie: int = 0  # its place among deletions that hold to the same character
    also_by: tuple[str, ...] = ()  # the earlier authors of edits that were folded into it
    off_branch: bool = False  # a deletion whose line is gone, or whose place a checkout took
    # Of a suggestion that has several parts
    group: str = ""  # the id of the first
    group_size: int = 0
    move: MoveEnd = ""  # it is on the passage, or the passage is to go on this side of it
    by_words: bool = False  # this end of a move is within a block, and not at the edge of a line
    after_level: int = 0  # of the section that a section is to follow, however that has grown
    section_level: int = 0  # of the section that is to move, with all that it has by then

    @property
    def thread(self) -> tuple[Reply, ...]:
        """Its replies, each with an id. One that was stored without has it from its position."""
        return tuple(
            reply if reply.id else reply._replace(id=f"r{number}")
            for number, reply in enumerate(self.replies, 1)
        )

    @property
    def part_ids(self) -> list[str]:
        """Of all the marks that are settled with it, itself among them."""
        return [_part_id(self.group, number) for number in range(self.group_size)] or [self.id]

    def as_part(self, group: str, number: int, size: int) -> "Mark":
        return replace(self, id=_part_id(group, number), group=group, group_size=size)

    def edit_at(self, span: Span) -> Edit:
        return Edit(span.end if self.kind == "insert" else span.start, span.end, self.content)

    @property
    def follows_block(self) -> bool:
        """Whether it goes after the block that its point is in, however that has grown."""
        is_point = self.kind == "insert" and not self.source
        return self.as_block and is_point and self.content.startswith("\n")

    @property
    def is_open(self) -> bool:
        return self.status == "pending" and not self.resolved

    @property
    def size(self) -> int:
        """What it counts for against `max_marks_bytes`, while it is open."""
        # An edit is never refused for the change that it makes, so only a change's thread counts.
        texts = [] if self.kind == "change" else [self.quote, self.source, self.text, self.content]
        texts += (reply.text for reply in self.replies)
        return sum(map(utf8_size, texts)) + _RECORD_BYTES * (1 + len(self.replies))

    def orphaned(self, span: Span | None) -> bool:
        """Whether all of its text is gone, given where its range is now."""
        if not self.source:
            return self.lost_place
        return span is None or span.start == span.end

    def outdated(self, text: str, span: Span | None) -> bool:
        """Whether it is a suggestion whose range reads otherwise now, or that was carried out."""
        if self.kind == "comment":
            return False
        if span is None or self.lost_place:
            return self.orphaned(span)
        if self.move and not self.by_words:  # lines move as they read by then
            return 2 * (span.end - span.start) < len(self.source)
        changed = text[span.start : span.end] != self.source
        return changed or (self.adds_once and self._adds_what_is_there(text, span))

    @property
    def additions(self) -> tuple[str, str]:
        """What accepting it puts before its first word, and after its last.

        Text put at an edge falls outside every range, so the range cannot tell that it is there.
        """
        if self.kind == "insert":
            return "", self.content
        if self.kind != "replace" or not self.source.strip():
            return "", ""
        if self.content.startswith(self.source):
            return "", self.content[len(self.source) :]
        if self.content.endswith(self.source):
            return self.content[: -len(self.source)], ""
        first = self.source[: len(self.source) - len(self.source.split(None, 1)[-1])] or self.source
        last = self.source[len(self.source.rsplit(None, 1)[0]) :] or self.source
        before, has_first, _ = self.content.partition(first)
        _, has_last, after = self.content.rpartition(last)
        return before if has_first else "", after if has_last else ""

    def proposed_in(self, text: str, span: Span) -> "Mark":
        """Call it when the proposal is made or changed. To double a letter is a sound one."""
        once = any(self.additions) and not self._adds_what_is_there(text, span)
        return self if once == self.adds_once else replace(self, adds_once=once)

    def _adds_what_is_there(self, text: str, span: Span) -> bool:
        before, after = self.additions
        start, end = span.start - len(before), span.end + len(after)
        return _stands_at(text, before, start, start) or _stands_at(text, after, span.end, end)


def _part_id(group: str, number: int) -> str:
    return f"{group}-{number}" if number else group


def _stands_at(text: str, words: str, start: int, far_edge: int) -> bool:
    """Words of their own must be whole there: " a" is not the start of " awful"."""
    if not words or start < 0 or not text.startswith(words, start):
        return False
    return not (_SPACE.search(words) and _INSIDE_WORD.match(text, far_edge))
