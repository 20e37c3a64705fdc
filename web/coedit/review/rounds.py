"""What a round of review shows of one document: all that the reviewer has not yet agreed to."""

import asyncio
from contextlib import suppress

from coedit.client import Document, client_for
from coedit.errors import NotFound
from coedit.filesync.record import digest
from coedit.replies.common import Json
from coedit.replies.marks import Change
from coedit.review.base import Base
from coedit.review.by_hand import with_typing
from coedit.review.choosing import Subject
from coedit.review.notes import Agreed, Notes, Round
from coedit.review.outcome import Verdict
from coedit.review.places import Standing
from coedit.review.threads import read_text, span_of, without
from coedit_engine.text.diff import minimal_edits
from coedit_engine.text.files import decode_file
from coedit_engine.text.merge import merge
from coedit_engine.text.spans import Edit

_MAX_LINES = 10
_BATCH = 100


class Rounds:
    def __init__(self, notes: Notes, base: Base | None, fresh: bool) -> None:
        self._notes, self._base, self._fresh = notes, base, fresh
        self._continues: dict[tuple[str, str, str], bool] = {}
        self._is_on_branch = True
        self.since: str | None = None  # how the last run of this review found the documents
        self.shown: set[str] = set()  # fingerprints of all that this round asks about
        self.news: dict[str, str] = {}  # by slug: what it tells of the lines that are new
        self.answers: dict[str, set[str]] = {}  # by slug: the threads that the agent replied in

    async def begin(self, document: Document, subject: Subject) -> str | None:
        """Gives what to tell the reviewer, or None if there is nothing to ask about."""
        last = await asyncio.to_thread(self._last, subject.item.slug)
        if subject.base_text is not None:
            await self._show_difference(document, subject.base_text, last.agreed)
        elif subject.is_added:  # it is in the trash, and a restore finds what was agreed to
            text = last.agreed.text if last.agreed else ""
            text = await with_typing(document, text, self.since) if self.since else text
            last.agreed = self._agreed("", text)
        text, changes = await self._note(document, subject, last)
        if not changes and (last.approved == subject.about or not subject.is_asked):
            return None
        self.shown |= {*map(_fingerprint, changes)}
        if subject.about:
            self.shown.add(digest(f"{subject.item.slug}\0{subject.about}")[:16])
        # What is told of the file itself may be new.
        is_bare = subject.about and not changes
        news = "" if is_bare else await asyncio.to_thread(_news, text, changes, last)
        self.news[subject.item.slug] = news
        return f"{subject.about} {news}".strip()

    async def answered(self, document: Document, slug: str) -> str:
        """Tells of the agent's replies in settled threads, which the page shows no card for."""
        state, changes = await read_text(document)
        shown = {mark["id"] for mark in state["marks"].values() if not mark.get("resolved")}
        count = len(self.answers[slug] - shown - {change["id"] for change in changes})
        if not count:
            return ""
        told = f"The review record has an answer in {count} thread{'s' * (count > 1)}."
        self.news[slug] = f"{self.news.get(slug, '')} {told}".strip()
        return told

    async def before_the_end(self) -> None:
        """After a checkout, text that has no changes is no longer text that was agreed to."""
        if base := self._base:
            self._is_on_branch = (await asyncio.to_thread(base.checked_out))[0] == base.branch

    async def end(self, document: Document, subject: Subject, verdict: Verdict | None) -> None:
        last = self._notes.round(subject.item.slug) or Round()
        if verdict:
            state, changes = await read_text(document)
            changes = changes if subject.deleted is None else []
            last.judged = state["markdown"] if changes else None
            last.shown = [_fingerprint(change) for change in changes]
            last.approved = subject.about if verdict.verdict == "approve" else None
            ops: list[Json] = [{"type": "change.keep", "changeId": each["id"]} for each in changes]
            for start in range(0, len(ops) if verdict.verdict == "approve" else 0, _BATCH):
                with suppress(NotFound):  # someone is settling them too
                    await client_for(document, verdict.by).apply(*ops[start : start + _BATCH])
        if self._is_on_branch:
            await self._note(document, subject, last)

    def compared_with(self, slug: str) -> str | None:
        """The base's text in the document's last round on this branch. This blocks."""
        agreed = self._last(slug).agreed
        return agreed.base if agreed else None

    def has_agreed(self, document: Standing) -> bool:
        """Whether it was touched after a difference from the base was agreed to. This blocks."""
        if self.since is None or document.updated_at <= self.since:
            return False
        agreed = self._last(document.item.slug).agreed
        return agreed is not None and agreed.text != agreed.base

    def _last(self, slug: str) -> Round:
        last, base = self._notes.round(slug), self._base
        if last is None or self._fresh or (base and not last.agreed):
            return Round()
        if base and last.agreed:
            at = last.agreed.branch, last.agreed.head, last.agreed.merge_base
            if at not in self._continues:
                self._continues[at] = base.continues(*at)
            return last if self._continues[at] else Round()
        return last

    async def _show_difference(self, document: Document, text: str, last: Agreed | None) -> None:
        """Makes the difference from the base's `text` the changes, but for what was agreed to."""
        assert self._base is not None
        by = self._base.author
        if last:
            merged = await asyncio.to_thread(merge, last.base, last.text, text)
            text = text if merged.conflicts else merged.text
        if self.since is not None:
            text = await with_typing(document, text, self.since)
        await document.track(text, by)
        if last is None:
            return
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

    async def _note(
        self, document: Document, subject: Subject, last: Round
    ) -> tuple[str, list[Change]]:
        """Stores where the document stands, and gives its text and the changes that wait."""
        state, changes = await read_text(document)
        changes = changes if subject.deleted is None else []
        if self._base and (subject.deleted is None or not subject.is_added):
            text, agreed = subject.base_text, without(state["markdown"], changes)
            if subject.deleted is not None:  # if it is restored, all of its difference is shown
                agreed = decode_file(subject.deleted)[0]
            last.agreed = self._agreed(agreed if text is None else text, agreed)
        await asyncio.to_thread(self._notes.set_round, subject.item.slug, last)
        return state["markdown"], changes

    def _agreed(self, base_text: str, text: str) -> Agreed:
        base = self._base
        assert base is not None
        return Agreed(
            branch=base.branch, head=base.head, merge_base=base.commit, base=base_text, text=text
        )


def _wording(change: Change) -> tuple[int | None, str, str]:
    return change["line"], change["before"], change["after"]


def _fingerprint(change: Change) -> str:
    return digest(f"{change['id']}\0{change['before']}\0{change['after']}")[:16]


def _new_lines(text: str, change: Change, edits: list[Edit]) -> list[int | None]:
    """A long change, such as an added file, may be new in a few places only."""
    start, end = span_of(change) or (0, 0)
    lines: list[int | None] = []
    for edit in edits:
        if start < edit.start <= end:
            words = text[edit.start : edit.end].lstrip("\r\n")
            lines.append(text.count("\n", 0, edit.end - len(words)) + 1)
        elif edit.start <= start <= edit.end:
            lines.append(change["line"])
    return lines or [change["line"]]


def _news(text: str, changes: list[Change], last: Round) -> str:
    if last.shown is None:
        return ""
    seen = set(last.shown)
    new = [each for each in changes if _fingerprint(each) not in seen]
    edits = minimal_edits(text, last.judged) if new and last.judged is not None else []
    found = (line for each in new for line in _new_lines(text, each, edits))
    lines = list(dict.fromkeys(found))
    if not lines:
        return "No new changes."
    listed = ", ".join(map(str, lines[:_MAX_LINES])) + " and further on" * (len(lines) > _MAX_LINES)
    return f"New since the last round: line{'s' * (len(lines) > 1)} {listed}."
