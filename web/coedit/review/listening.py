"""Follows what reviewers do, until one gives a verdict."""

import asyncio
from collections.abc import Awaitable, Callable, Collection

from coedit.client.resource import Resource
from coedit.errors import Refused
from coedit.filesync.errors import Notice
from coedit.replies.events import Event
from coedit.review.notes import Run
from coedit.review.outcome import Verdict

_TYPES = "review.requested,review.finished,change.reverted,comment.replied"
_TREE_TYPES = "entry.moved,entry.deleted,entry.restored"
_POLL_SECONDS = 45
_RETRY_SECONDS = 0.5
_BETWEEN_DOCUMENTS_SECONDS = 1.5


class Listener:
    """`counts` says whether a document is under review, by its slug and its path in a space."""

    def __init__(
        self,
        source: Callable[[], Resource],
        counts: Callable[[str, str], bool],
        say: Callable[[str], None],
    ) -> None:
        self._source, self._counts, self._say = source, counts, say
        self.cursor = self.started = 0
        self._asked_at: int | None = None
        self._only: str | None = None
        self.verdict: Verdict | None = None
        self.earlier: Verdict | None = None  # the last that was given while no command waited
        self.finished: set[str] = set()  # the slugs whose requests have an answer
        self.reverted: dict[str, set[str]] = {}  # the ids of changes, by slug
        self.answered: dict[str, set[str]] = {}  # the ids of threads that got a reply, by slug
        self._placed: dict[str, str | None] = {}  # each that has moved: its path, unless deleted

    async def start(self, only: str | None, last: Run | None) -> None:
        """It hears on from where the `last` run stopped, or else from now.

        `only` is the slug, if the source is one document.
        """
        self.started, self._only = (await self._source().poll(None))["cursor"], only
        self.cursor = min(last.cursor, self.started) if last else self.started
        self._asked_at = last.waiting.since if last and last.waiting else None

    async def catch_up(self) -> None:
        while await self._take(0):
            pass

    async def wait(self, placed: Callable[[str, str | None], Awaitable[None]]) -> None:
        """`placed` hears of each document that is moved, restored or, with no path, deleted."""
        notice = Notice(self._say, "Waiting for a verdict again.")
        while self.verdict is None:
            try:
                for slug, path in list(self._placed.items()):
                    await placed(slug, path)
                    del self._placed[slug]
                await self._take(_POLL_SECONDS)
                notice.clear()
            except Refused as refused:
                if not refused.may_pass:
                    raise
                notice.post(f"{refused.message} Trying again.")
                await asyncio.sleep(_RETRY_SECONDS)

    async def finish(self, asked: Collection[str]) -> None:
        """The page gives a verdict on one document after another, and needs the server for that."""
        while await self._take(
            _BETWEEN_DOCUMENTS_SECONDS if self.verdict and {*asked} - self.finished else 0
        ):
            pass

    async def _take(self, seconds: float) -> bool:
        types = _TYPES if self._only else f"{_TYPES},{_TREE_TYPES}"
        page = await self._source().poll(self.cursor, types, seconds)
        for event in page["events"]:
            slug = self._only or event.get("slug") or ""
            if event["type"] == "change.reverted":
                self.reverted.setdefault(slug, set()).add(event["data"]["changeId"])
            elif event["type"] == "comment.replied":
                self.answered.setdefault(slug, set()).add(event["data"]["markId"])
            elif event["type"] == "review.requested":
                self.finished.discard(slug)
            elif event["type"].startswith("entry."):
                if event["id"] > self.started:
                    is_gone = event["type"] == "entry.deleted"
                    self._placed[slug] = None if is_gone else event["data"]["path"]
            else:
                self._take_finish(event, slug)
        self.cursor = page["cursor"]
        return bool(page["events"])

    def _take_finish(self, event: Event, slug: str) -> None:
        counts = self.verdict is None and self._counts(slug, event.get("path") or "")
        if event["id"] > self.started:
            self.finished.add(slug)
            if counts:
                self.verdict = self._verdict_of(event)
        elif counts and self._asked_at is not None and event["id"] > self._asked_at:
            self.earlier = self._verdict_of(event) or self.earlier

    def _verdict_of(self, event: Event) -> Verdict | None:
        data = event["data"]
        if data.get("authorKind") != "human":
            return None
        if not (verdict := data.get("verdict")):
            said = f": {data['text']}" if data.get("text") else "."
            self._say(f"Still waiting. {event['actor']} finished a review with no verdict{said}")
            return None
        return Verdict(verdict, event["actor"], data.get("text") or "")
