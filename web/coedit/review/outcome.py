"""What a review ends with."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from coedit.review.threads import Thread


class Verdict(NamedTuple):
    verdict: Literal["approve", "changes"]
    by: str
    text: str


@dataclass(slots=True)
class Outcome:
    verdict: Verdict | None = None
    threads: list[Thread] = field(default_factory=list)
    reverts: list[Thread] = field(default_factory=list)
    settled: list[Thread] = field(default_factory=list)  # in which a person has the last word
    restored: list[Path] = field(default_factory=list)  # files that the branch had deleted
    changed: list[Path] = field(default_factory=list)  # edited or made, by anyone
    deleted: list[Path] = field(default_factory=list)
    moved: list[tuple[Path, Path]] = field(default_factory=list)
    emptied: list[Path] = field(default_factory=list)  # added files, of which a revert left nothing
    unapproved: list[Path] = field(default_factory=list)  # not covered by an approval
    behind: list[Path] = field(default_factory=list)  # files that lack some of that
