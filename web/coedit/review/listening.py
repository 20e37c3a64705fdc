"""Follows what reviewers do, until one gives a verdict."""

import asyncio
from collections.abc import Callable, Collection

from coedit.client.errors import Refused
from coedit.client.replies import Event
from coedit.client.resource import Resource
from coedit.filesync.errors import Notice
from coedit.review.outcome import Verdict

_TYPES = "review.finished,change.reverted"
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
        self._cursor = 0
        self._only: str | None = None
        self.verdict: Verdict | None = None
        self.finished: set[str] = set()  # the slugs whose requests have an answer
        self.reverted: dict[str, set[str]] = {}  # the ids of changes, by slug

    async def start(self, only: str | None) -> None:
        """Nothing before this is heard. `only` is the slug, if the source is one document."""
        self._cursor, self._only = (await self._source().poll(None))["cursor"], only

    async def wait(self) -> None:
        notice = Notice(self._say, "Waiting for a verdict again.")
        while self.verdict is None:
            try:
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
        page = await self._source().poll(self._cursor, _TYPES, seconds)
        for event in page["events"]:
            slug = self._only or event.get("slug") or ""
            if event["type"] == "change.reverted":
                self.reverted.setdefault(slug, set()).add(event["data"]["changeId"])
                continue
            self.finished.add(slug)
            if self.verdict is None and self._counts(slug, event.get("path") or ""):
                self.verdict = self._verdict_of(event)
        self._cursor = page["cursor"]
        return bool(page["events"])

    def _verdict_of(self, event: Event) -> Verdict | None:
        data = event["data"]
        if data.get("authorKind") != "human":
            return None
        if not data.get("verdict"):
            said = f": {data['text']}" if data.get("text") else "."
            self._say(f"Still waiting. {event['actor']} finished a review with no verdict{said}")
            return None
        return Verdict(data["verdict"], event["actor"], data.get("text") or "")
