"""Decides when the index is brought up to date, and for which documents.

A commit only leaves a note here. The store can always tell what the index lags behind, so a lost
note costs nothing: all spaces are compared at the start, and one is compared after each change to
its tree. With no notes there is no timer.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field

from coedit_collab.index.updating import REST_SECONDS, Update
from coedit_collab.observe.listeners import Committed, Watcher
from coedit_collab.rooms.hub import Hub
from coedit_collab.store.changes import Change
from coedit_collab.store.database import Busy
from coedit_collab.store.index.reading import find_stale
from coedit_collab.store.index.schema import ALONE
from coedit_collab.store.index.writing import scrub_steps
from coedit_engine.errors import OutcomeUnknown, StoreUnavailable

_PAUSE_SECONDS = 2  # so that many changes share one update
# A reader has the index brought up to date first, so text that is still changing can wait long.
_EDIT_SECONDS = 30
_RETRY_SECONDS = 5
_PATIENCE_SECONDS = 1  # of a reader
_SCRUB_SECONDS = 600  # at least, from one to the next
_DOCUMENTS_AT_A_TURN = 50
_SLUGS_AT_ONCE = 500
_STORE_FAULTS = (Busy, StoreUnavailable, OutcomeUnknown)


@dataclass
class _Work:
    """What one space needs."""

    slugs: dict[str, None] = field(default_factory=dict)  # the last is the most urgent
    again: set[str] = field(default_factory=set)  # stale again since their turn
    compare: bool = False
    ended: list[asyncio.Event] = field(default_factory=list)


class Indexer(Watcher):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._clock = asyncio.get_running_loop().time
        self._edited: dict[str, dict[str, None]] = {}  # by space, and not yet noted
        self._edits_due: asyncio.TimerHandle | None = None
        self._waiting: dict[str, _Work] = {}
        self._in_hand: dict[str, _Work] = {}
        self._compared_at: dict[str, float] = {}
        self._noted, self._awaited = asyncio.Event(), asyncio.Event()
        self._erased = asyncio.Event()
        self._started = asyncio.Event()
        self._fault: str | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Indexer"]:
        self._hub.journal.watchers.append(self)
        tasks = [asyncio.create_task(self._run()), asyncio.create_task(self._scrub())]
        try:
            yield self
        finally:
            self._hub.journal.watchers.remove(self)
            if self._edits_due:
                self._edits_due.cancel()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def committed(self, batch: Committed) -> None:
        room = self._hub.rooms.get(batch.slug)
        if not (batch.stored and room and (state := room.state)):
            return
        # Outside a space it may have members whom its room has not met. Their search will find
        # that it lags, but text that was erased must not wait for that.
        erases = (
            state.head.share_state == "DELETED" or state.head.run_revision == state.head.revision
        )
        space = state.place.space.id if state.place else ALONE
        if erases:
            self._note_urgent(space, [batch.slug])
        elif state.place or state.guests.people:
            if self._edits_due is None:
                loop = asyncio.get_running_loop()
                self._edits_due = loop.call_later(_EDIT_SECONDS, self._note_all_edits)
            self._edited.setdefault(space, {})[batch.slug] = None

    def _note_all_edits(self) -> None:
        self._edits_due = None
        self._note_edits(list(self._edited))

    def _note_edits(self, spaces: Iterable[str]) -> None:
        for space in spaces:
            if slugs := self._edited.pop(space, None):
                self._note_urgent(space, slugs)

    def _note_urgent(self, space: str, slugs: Iterable[str]) -> None:
        noted = self._note(space).slugs
        for slug in slugs:
            noted[slug] = noted.pop(slug, None)

    async def compare_alone(self, slugs: Sequence[str]) -> None:
        """For a reader of these documents, which are in no space, before `catch_up`."""
        for start in range(0, len(slugs), _SLUGS_AT_ONCE):
            some = slugs[start : start + _SLUGS_AT_ONCE]
            for _, slug in await find_stale(self._hub.database, ALONE, some):
                self._note(ALONE).slugs[slug] = None

    def space_changed(self, space: str) -> None:
        self._note(space).compare = True

    def _note(self, space: str) -> _Work:
        self._noted.set()
        return self._waiting.get(space) or self._waiting.setdefault(space, _Work())

    async def catch_up(self, spaces: Collection[str]) -> int:
        """For a reader. It waits a moment at most, and returns how many documents are left."""
        self._note_edits(spaces)
        if self._hub.database.shared:
            self._look_for_others_writes(spaces)
        ended: dict[str, asyncio.Event] = {}
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._started.wait()
                for space in spaces:
                    if work := self._waiting.get(space) or self._in_hand.get(space):
                        work.ended.append(ended.setdefault(space, asyncio.Event()))
                        self._awaited.set()
                for event in ended.values():
                    await event.wait()
                return 0
        works = [each[s] for each in (self._waiting, self._in_hand) for s in spaces if s in each]
        for work in works:
            work.ended = [event for event in work.ended if event not in ended.values()]
        return max(sum(len(work.slugs) for work in works), 1)

    def _look_for_others_writes(self, spaces: Collection[str]) -> None:
        """A replica indexes its own, unless it is killed first."""
        now = self._clock()
        self._compared_at = {s: t for s, t in self._compared_at.items() if t > now - _PAUSE_SECONDS}
        for space in set(spaces) - self._compared_at.keys() - {ALONE}:
            self._compared_at[space] = now
            self.space_changed(space)

    async def _run(self) -> None:
        while True:
            try:
                await self._take_turns()
            except Exception as error:
                self._log_failure(error)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await self._noted.wait()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PAUSE_SECONDS):
                        await self._awaited.wait()

    async def _take_turns(self) -> None:
        """Each space gets a turn, again and again while some space has too much for one."""
        if not self._started.is_set():
            for space, slug in await find_stale(self._hub.database, None):
                self._note(space).slugs[slug] = None
            self._started.set()
        unfinished = True
        while unfinished:
            unfinished = False
            self._noted.clear()
            self._awaited.clear()
            for space in list(self._waiting):
                with self._taking(space) as work:
                    await self._turn(space, work)
                    unfinished = unfinished or bool(work.slugs)
        self._fault = None

    @contextmanager
    def _taking(self, space: str) -> Iterator[_Work]:
        """What is noted meanwhile is new work. What is left goes back, behind that."""
        work = self._in_hand[space] = self._waiting.pop(space)
        try:
            yield work
        finally:
            del self._in_hand[space]
            if work.slugs or work.compare:
                later = self._note(space)
                for slug in later.slugs:
                    work.slugs[slug] = work.slugs.pop(slug, None)
                later.slugs, later.compare = work.slugs, later.compare or work.compare
                later.ended += work.ended
                later.again |= work.again
            else:
                for slug in work.again:
                    self._note(space).slugs.setdefault(slug)
                for event in work.ended:
                    event.set()

    async def _turn(self, space: str, work: _Work) -> None:
        database = self._hub.database
        if work.compare:
            stale = await find_stale(database, space)
            work.slugs, work.compare = {slug: None for _, slug in stale} | work.slugs, False
        if not (slugs := list(work.slugs)[-_DOCUMENTS_AT_A_TURN:]):
            return
        update, updated = Update(self._hub), []
        # In order, so that two replicas never wait for each other's rows.
        for slug in sorted(slug for _, slug in await find_stale(database, space, slugs)):
            try:
                await update.document(slug)
                updated.append(slug)
            except _STORE_FAULTS:
                raise
            except Exception as error:
                # One document's fault stops no other. It is tried again when it is next compared.
                self._log_failure(error, slug)
        await update.commit()
        # Another replica may have changed the same rows, or an edit the document.
        for _, slug in await find_stale(database, space, updated) if updated else ():
            work.again.add(slug)
        for slug in slugs:
            del work.slugs[slug]
        if update.has_erased:
            self._erased.set()

    async def _scrub(self) -> None:
        """It rewrites the whole index, so the larger that is, the longer it rests afterwards."""
        while True:
            self._erased.clear()
            steps: list[Change] = []
            try:
                for step in (steps := await scrub_steps(self._hub.database)):
                    await self._hub.database.execute([step], self._hub.config.lease_seconds)
                    await asyncio.sleep(5 * REST_SECONDS)
            except Exception as error:
                self._log_failure(error)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await asyncio.sleep(min(len(steps) / 4, _SCRUB_SECONDS))
                await self._erased.wait()

    def _log_failure(self, error: Exception, slug: str | None = None) -> None:
        if not isinstance(error, _STORE_FAULTS):
            self._hub.journal.log("error", "internal error", slug, job="index", exc_info=error)
            return
        fault = "the store is busy" if isinstance(error, Busy) else error.facts["fault"]
        if fault != self._fault:
            self._hub.journal.log("warning", "indexing postponed", slug, fault=fault)
        self._fault = fault
