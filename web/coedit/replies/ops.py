"""What ops answer."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coedit.replies.common import Candidate, Written
from coedit.replies.marks import Mark

Ending = Literal["closed", "stopped", "abandoned", "history-replaced"]


class OpResult(TypedDict, total=False):
    """Which fields it has depends on the op."""

    markId: str
    markIds: list[str]
    replyId: str
    changeId: str
    line: int
    acceptedImmediately: bool
    replaced: int
    skipped: list[Candidate]
    sectionCreated: bool
    streamId: str
    offset: int
    ended: Ending
    ignored: dict[str, str]
    notTold: list[str]


class Difference(TypedDict):
    """An edit has its `line`, and a suggestion has `suggested`."""

    removed: str
    inserted: str
    line: NotRequired[int]
    suggested: NotRequired[bool]


class Planned(Written):
    """A dry run has `dryRun` and `diff` in place of `eventId`."""

    results: list[OpResult]
    eventId: NotRequired[int]
    dryRun: NotRequired[bool]
    diff: NotRequired[list[Difference]]


class Applied(Planned, OpResult):
    """A single op's result is also at the top. `Prefer: return=minimal` leaves out the document."""

    marks: NotRequired[dict[str, Mark]]
    markdown: NotRequired[str]
