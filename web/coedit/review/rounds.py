"""What a round of review shows of one document: all that the reviewer has not yet agreed to."""

import asyncio

from coedit.client import Document
from coedit.client.replies import Change
from coedit.filesync.record import digest
from coedit.review.base import Base
from coedit.review.notes import Agreed
from coedit.review.threads import read_text, span_of
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit, apply_edits

_MAX_LINES = 10


async def show_difference(document: Document, base: Base, text: str, last: Agreed | None) -> None:
    """Makes the difference from the base's `text` the changes, but for what was agreed to."""
    by = (base.branch or base.head[:12])[:100]
    if last is None or not await asyncio.to_thread(base.continues, last.branch, last.head):
        return await document.track(text, by)
    merged = await asyncio.to_thread(merge, last.base, last.text, text)
    await document.track(text if merged.conflicts else merged.text, by)
    # Some may have been kept after the last round had ended, or was killed.
    kept = {
        _wording(change)
        async for change in document.settled_changes()
        if change["status"] == "kept" and not change["outdated"]
    }
    state, changes = await read_text(document)
    waiting = [change for change in changes if _wording(change) not in kept]
    if len(waiting) < len(changes):
        await document.track(without(state["markdown"], waiting), by)
    return None


def _wording(change: Change) -> tuple[int | None, str, str]:
    return change["line"], change["before"], change["after"]


def without(text: str, changes: list[Change]) -> str:
    spans = ((span_of(change), change["before"]) for change in changes)
    return apply_edits(text, [Edit(*span, before) for span, before in spans if span])


def fingerprint(change: Change) -> str:
    return digest(f"{change['id']}\0{change['before']}\0{change['after']}")[:16]


def news(changes: list[Change], shown: list[str] | None) -> str:
    """For the reviewer. `shown` has the fingerprints of the last round's changes."""
    if shown is None:
        return ""
    seen = set(shown)
    lines = list(dict.fromkeys(each["line"] for each in changes if fingerprint(each) not in seen))
    if not lines:
        return "No change is new since the last round."
    listed = ", ".join(map(str, lines[:_MAX_LINES])) + " and further on" * (len(lines) > _MAX_LINES)
    return f"New since the last round: line{'s' * (len(lines) > 1)} {listed}."
