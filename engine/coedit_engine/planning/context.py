"""What the planner is told about a document, and what it answers.

A CRDT has no rollback, so a batch is planned whole on plain strings first. Nothing here refers
to the CRDT, which lets a large plan be made off the event loop.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from coedit_engine.limits import Limits
from coedit_engine.marks import Author, Mark
from coedit_engine.ops import Range
from coedit_engine.planning.policy import Rule
from coedit_engine.streams import Stream
from coedit_engine.text.spans import Edit, Span
from coedit_engine.tracking.placing import Placed

# How the request's base revision stands: not given, no text change since, text changed since
# (or a revision that never was), or from before this run.
Base = Literal["absent", "current", "stale", "run_ended"]


@dataclass(frozen=True, slots=True)
class Context:
    """Offsets are code points in `text`."""

    text: str
    run: str  # as the store gave it under the lease
    author: Author
    may_edit: bool
    now: int
    new_id: Callable[[], str]
    limits: Limits = field(default_factory=Limits)
    rules: Sequence[Rule] = ()  # only those that bind the acting link
    marks: Mapping[str, Mark] = field(default_factory=dict)  # the state's, and any that an op names
    changes: Mapping[str, Mark] = field(default_factory=dict)
    streams: Mapping[str, Stream] = field(default_factory=dict)  # the open ones, and any named
    open_marks: int = 0
    marks_bytes: int = 0
    revision: int = 0  # the one that this batch will get
    base: Base = "absent"
    base_revision: int | None = None
    base_text: str | None = None  # for a rewrite from a stale base that the log still reaches
    # What `Needs` asked for. A key is absent when there is no answer: the mark has no anchor,
    # the position is unknown to this run, or the character is deleted.
    mark_spans: Mapping[str, Span] = field(default_factory=dict)
    stream_spans: Mapping[str, Span] = field(default_factory=dict)
    positions: Mapping[bytes, int] = field(default_factory=dict)
    # Ranges whose words have left them: where those are now, or None for a point that is lost.
    strayed: Mapping[Range, Span | None] = field(default_factory=dict)
    characters: Mapping[tuple[int, int], int] = field(default_factory=dict)
    placed_changes: Sequence[Placed] = ()  # all of them, in order


@dataclass(slots=True)
class Needs:
    """What must be looked up in the CRDT and the log before a batch can be planned."""

    marks: set[str] = field(default_factory=set)
    streams: set[str] = field(default_factory=set)
    positions: set[bytes] = field(default_factory=set)  # encoded Yjs relative positions
    seen_ranges: set[Range] = field(default_factory=set)
    characters: set[tuple[int, int]] = field(default_factory=set)  # Yjs (client, clock)
    changes: bool = False
    base_text: bool = False
    base_revision: bool = False

    def marks_among(self, marks: Mapping[str, Mark]) -> set[str]:
        """Those named, and the other parts of each. A move may take any other mark along."""
        named = [marks[mark_id] for mark_id in self.marks if mark_id in marks]
        if self.base_revision and any(mark.move for mark in named):
            return set(marks)
        firsts = {mark.group or mark.id: mark for mark in named}
        return {part for mark in firsts.values() for part in mark.part_ids if part in marks}


@dataclass(frozen=True, slots=True)
class ChangeText:
    """Edits in order, all counted in the text as the steps before left it."""

    utf16_edits: Sequence[Edit]
    author: Author
    is_diff: bool = False  # only the text that they make was asked for, not these very places
    is_streamed: bool = False
    settles: str = ""  # the mark that is to note which ids they delete
    erased: Sequence[tuple[int, int, int]] = ()  # such ids, whose text they write again


@dataclass(slots=True)
class PutMark:
    """Stores a mark. With a span it is anchored there; without one it keeps its anchor."""

    mark: Mark
    utf16_span: Span | None = None
    utf16_own: Sequence[Span] = ()  # a change's own words, if others lie among them


@dataclass(frozen=True, slots=True)
class PutStream:
    """Stores a stream. With a span it is anchored there; without one it keeps its anchor."""

    stream: Stream
    utf16_span: Span | None = None
    utf16_written: Span | None = None  # what it has just put in the text


@dataclass(slots=True)
class Plan:
    text: str  # what the document reads once every step is taken
    steps: list[ChangeText | PutMark | PutStream] = field(default_factory=list)
    results: list[dict[str, Any]] = field(default_factory=list)  # one per op, with wire names
    events: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # type and data
    event_ends: list[int] = field(default_factory=list)  # how many events there are after each op
    targets: list[str] = field(default_factory=list)  # what each op resolved to, for the audit
