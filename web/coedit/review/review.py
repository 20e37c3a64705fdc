"""One `coedit review`: it keeps the files in step, asks for a verdict and waits for it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coedit.client import Connection
from coedit.client.errors import NotFound, Refused
from coedit.client.replies import Event, Json
from coedit.filesync.errors import FatalError, Notice
from coedit.filesync.session import Session
from coedit.review.agent import Agent
from coedit.review.base import Base
from coedit.review.notes import Agreed, Notes, Round
from coedit.review.outcome import Outcome, Verdict
from coedit.review.places import Item, Place, Places
from coedit.review.printing import shown_path
from coedit.review.rounds import fingerprint, news, show_difference, without
from coedit.review.threads import of_revert, open_threads, read_text
from coedit.settings import Settings

_IN_STEP_SECONDS = 30  # the longest pause between two writes of a file is 10
_LOOK_SECONDS = 0.05
_RETRY_SECONDS = 0.5
_BATCH = 100


@dataclass(frozen=True, slots=True)
class Options:
    paths: list[Path]
    settings: Settings
    server: str | None = None
    base: str | None = None
    fresh: bool = False
    timeout: float | None = None
    name: str = "agent"


class Review:
    """If another process keeps the files in step, it leaves that to it, and takes over at need."""

    _place: Place
    _notes: Notes
    _agent: Agent

    def __init__(
        self, options: Options, show_link: Callable[[str], None], say: Callable[[str], None]
    ) -> None:
        self._options, self._show_link, self._say = options, show_link, say
        self._path = options.paths[0]
        self._session = Session(self._path, options.settings, options.server, self._linked, say)
        self._connections: dict[str, Connection] = {}
        self._url = ""
        self._is_linked, self._stopping = asyncio.Event(), asyncio.Event()
        self._base: Base | None = None
        self._base_texts: dict[str, str] = {}
        self._first_texts: dict[str, str] = {}
        self._reverted: dict[str, None] = {}
        self._cursor = 0

    def stop(self) -> None:
        """`run` ends as it does on the timeout."""
        self._stopping.set()

    async def run(self) -> Outcome:
        """Raises `FatalError`."""
        if self._options.base is not None:
            folder = self._path.resolve().parent
            self._base = await asyncio.to_thread(Base, folder, self._options.base)
        syncing = asyncio.create_task(self._session.run())
        reviewing = asyncio.create_task(self._review())
        try:
            await asyncio.wait([syncing, reviewing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reviewing.cancel()
            await asyncio.wait([reviewing])
            for connection in self._connections.values():
                await connection.close()
            self._session.stop()
            await syncing
        try:
            return reviewing.result()
        except Refused as refused:
            raise FatalError(refused.message) from None

    def _linked(self, link: str) -> None:
        self._url = link.rpartition("/d/")[0]
        self._is_linked.set()

    @property
    def _connection(self) -> Connection:
        """The address changes if whoever serves next finds the port taken."""
        if self._url not in self._connections:
            self._connections[self._url] = Connection(self._url)
        return self._connections[self._url]

    async def _review(self) -> Outcome:
        await _first(self._is_linked.wait(), self._stopping.wait())
        if not self._url:
            return Outcome()
        options = self._options
        place = Places(options.settings.data, options.server).of_file(self._path)
        assert place is not None
        self._place, self._notes = place, Notes(options.settings.data, options.server, place.name)
        self._agent = Agent(place, self._notes, options.name)
        items = place.items()
        for file in await self._behind(items, self._stopping):
            self._say(f"{shown_path(file)} is not in step, so the reviewer may see an older text.")
        self._cursor = (await place.resource(self._connection).poll(None))["cursor"]
        for item in items:
            await self._begin(item)
        self._show_link(place.document(self._connection, items[0]).link)
        outcome = Outcome()
        with suppress(TimeoutError):
            async with asyncio.timeout(options.timeout):
                await _first(self._listen(outcome), self._stopping.wait())
        if outcome.verdict is None:
            await self._catch_up(outcome)
        outcome.behind = await self._behind(items)
        for item in items:
            await self._end(item, outcome)
        return outcome

    async def _behind(self, items: list[Item], hurry: asyncio.Event | None = None) -> list[Path]:
        """Waits until each file has caught up with its document, and gives those that never did."""
        deadline, pause = time.monotonic() + _IN_STEP_SECONDS, _LOOK_SECONDS
        seen: dict[Item, set[int]] = {item: set() for item in items}
        while items := [item for item in items if not await self._is_in_step(item, seen[item])]:
            if time.monotonic() > deadline or (hurry and hurry.is_set()):
                break
            await asyncio.sleep(pause := min(1.5 * pause, 1))
        return [item.file for item in items]

    async def _is_in_step(self, item: Item, seen: set[int]) -> bool:
        """Any text since the wait began will do, as someone may type on.

        A file is spared the carriage returns that would mix its line ends.
        """
        state = await self._place.document(self._connection, item).state()
        seen.add(hash(state["markdown"].replace("\r", "")))
        text = await asyncio.to_thread(item.text)
        return text is not None and hash(text.replace("\r", "")) in seen

    async def _begin(self, item: Item) -> None:
        document = self._place.document(self._connection, item)
        last = None if self._options.fresh else self._notes.round(item.slug)
        about = ""
        if base := self._base:
            path = item.file.resolve().relative_to(base.top).as_posix()
            differences = await asyncio.to_thread(base.differences)
            old = next((old for old, new in differences if new == path and old), path)
            text = await asyncio.to_thread(base.text, old) if base.has(old) else ""
            self._base_texts[item.slug] = text or ""
            await show_difference(document, base, text or "", last.agreed if last else None)
            about = (
                f"Renamed from {old}." if old != path else "" if base.has(old) else "A new file."
            )
        state, changes = await read_text(document)
        self._first_texts[item.slug] = state["markdown"]
        about = f"{about} {news(changes, last.shown if last else None)}".strip()
        await self._note_round(item, has_verdict=False)
        await self._agent.apply(self._connection, item, {"type": "review.request", "text": about})

    async def _note_round(self, item: Item, has_verdict: bool) -> None:
        state, changes = await read_text(self._place.document(self._connection, item))
        last = self._notes.round(item.slug) or Round()
        if has_verdict:
            last.shown = [fingerprint(change) for change in changes]
        base, text = self._base, self._base_texts.get(item.slug)
        # After a checkout, text that has no changes is no longer text that was agreed to.
        if (
            base
            and text is not None
            and (await asyncio.to_thread(base.checked_out))[0] == base.branch
        ):
            agreed = without(state["markdown"], changes)
            last.agreed = Agreed(branch=base.branch, head=base.head, base=text, text=agreed)
        await asyncio.to_thread(self._notes.set_round, item.slug, last)

    async def _listen(self, outcome: Outcome) -> None:
        notice = Notice(self._say, "Waiting for a verdict again.")
        while outcome.verdict is None:
            try:
                await self._take_events(outcome, wait=45)
                notice.clear()
            except Refused as refused:
                if not refused.may_pass:
                    raise
                notice.post(f"{refused.message} Trying again.")
                await asyncio.sleep(_RETRY_SECONDS)

    async def _catch_up(self, outcome: Outcome) -> None:
        while outcome.verdict is None and await self._take_events(outcome, wait=0):
            pass

    async def _take_events(self, outcome: Outcome, wait: float) -> bool:
        resource = self._place.resource(self._connection)
        page = await resource.poll(self._cursor, "review.finished,change.reverted", wait)
        for event in page["events"]:
            if event["type"] == "change.reverted":
                self._reverted[event["data"]["changeId"]] = None
            elif outcome.verdict is None:
                outcome.verdict = self._verdict_of(event)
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

    async def _end(self, item: Item, outcome: Outcome) -> None:
        document = self._place.document(self._connection, item)
        outcome.threads += await open_threads(document, item)
        if self._reverted:
            reverts = [
                of_revert(change, item)
                async for change in document.settled_changes()
                if change["id"] in self._reverted and change["status"] == "reverted"
            ]
            outcome.reverts += sorted(reverts, key=lambda thread: thread.line)
        state, changes = await read_text(document)
        if state["markdown"] != self._first_texts[item.slug]:
            outcome.changed.append(item.file)
        if outcome.verdict and outcome.verdict.verdict == "approve":
            ops: list[Json] = [{"type": "change.keep", "changeId": each["id"]} for each in changes]
            for start in range(0, len(ops), _BATCH):
                with suppress(NotFound):  # someone is settling them too
                    await document.apply(*ops[start : start + _BATCH], by=outcome.verdict.by)
        await self._note_round(item, has_verdict=outcome.verdict is not None)


async def _first(*works: Coroutine[object, object, object]) -> None:
    """Runs them until one ends."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
