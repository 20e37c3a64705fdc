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
    restored: list[Path] = field(default_factory=list)  # files that the branch had deleted
    changed: list[Path] = field(default_factory=list)  # by anyone, while it waited
    behind: list[Path] = field(default_factory=list)  # files that lack some of that
