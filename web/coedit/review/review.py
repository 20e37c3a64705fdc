"""One `coedit review`: it keeps the files in step, asks for a verdict and waits for it."""

import asyncio
import os
import re
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from coedit.client import Connection
from coedit.client.errors import Forbidden, Refused
from coedit.filesync.disk.tree import Tree
from coedit.filesync.errors import FatalError
from coedit.filesync.folder.ignoring import is_hidden
from coedit.filesync.opening import Opening
from coedit.review import catching_up
from coedit.review.agent import Agent
from coedit.review.base import Base
from coedit.review.choosing import Comparison, Subject, left_out, without_base
from coedit.review.listening import Listener
from coedit.review.notes import Notes
from coedit.review.outcome import Outcome
from coedit.review.places import Alone, Item, Place, Places, Standing
from coedit.review.printing import shown_path
from coedit.review.rounds import Rounds
from coedit.review.scope import Scope
from coedit.review.threads import open_threads, reverts_among
from coedit.settings import Settings
from coedit_engine.text.tree import is_markdown

_PAGE = re.compile(r"/[ds]/\w+\?token=\w+$")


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
    _agent: Agent
    _rounds: Rounds

    def __init__(
        self, options: Options, show_link: Callable[[str], None], say: Callable[[str], None]
    ) -> None:
        self._options, self._show_link, self._say = options, show_link, say
        self._scope = Scope(options.paths)
        self._connections: dict[str, Connection] = {}
        self._link = ""
        self._is_linked, self._stopping = asyncio.Event(), asyncio.Event()
        self._subjects: dict[str, Subject] = {}  # by slug
        self._asked: dict[str, Item] = {}
        self._listener = Listener(lambda: self._place.resource(self._connection), self._counts, say)

    def stop(self) -> None:
        """`run` ends as it does on the timeout."""
        self._stopping.set()

    async def run(self) -> Outcome:
        """Raises `FatalError`."""
        options, holder = self._options, self._scope.holder()
        base = await asyncio.to_thread(self._check_paths, holder)
        opening = Opening(holder, options.settings, options.server, self._linked, self._say)
        syncing = asyncio.create_task(opening.run())
        reviewing = asyncio.create_task(self._review(opening, base))
        try:
            await asyncio.wait([syncing, reviewing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reviewing.cancel()
            await asyncio.wait([reviewing])
            for connection in self._connections.values():
                await connection.close()
            opening.stop()
            await syncing
        try:
            return reviewing.result()
        except Refused as refused:
            raise FatalError(refused.message) from None

    def _check_paths(self, holder: Path) -> Base | None:
        ref = self._options.base
        base = None if ref is None else Base(holder if holder.is_dir() else holder.parent, ref)
        for path in self._scope.paths:
            if not (path.exists() or (base and base.had(path))):
                raise FatalError(f"{shown_path(path)} does not exist.")
            if path.exists() and not (path.is_file() or path.is_dir()):
                raise FatalError(f"{shown_path(path)} is not a regular file.")
            if path != holder and path.is_file() and not is_markdown(path.name):
                self._say(f"{shown_path(path)} is not markdown, and is left out.")
        if holder not in self._scope.paths:
            self._say(f"Opening all of {holder}, as one review has one space.")
        return base

    def _linked(self, link: str) -> None:
        self._link = link
        self._is_linked.set()

    @property
    def _connection(self) -> Connection:
        """The address changes if whoever serves next finds the port taken."""
        if (url := _PAGE.sub("", self._link)) not in self._connections:
            self._connections[url] = Connection(url)
        return self._connections[url]

    async def _review(self, opening: Opening, base: Base | None) -> Outcome:
        await _first(self._is_linked.wait(), self._stopping.wait())
        if not self._link:
            return Outcome()
        await self._find_place(opening, base)
        place, scope = self._place, self._scope
        for file in await catching_up.to_server(place, self._connection, scope, self._stopping):
            self._say(f"{shown_path(file)} is not in step, so the reviewer may see an older text.")
        await self._listener.start(place.name if isinstance(place, Alone) else None)
        before = await place.documents(self._connection)
        await self._ask(before, base)
        self._show_link(self._link)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._options.timeout):
                await _first(self._listener.wait(), self._stopping.wait())
        await self._listener.finish(self._asked)
        return await self._conclude(before)

    async def _find_place(self, opening: Opening, base: Base | None) -> None:
        options = self._options
        places, folder = Places(options.settings.data, options.server), opening.folder
        place = places.together(folder) if folder else places.alone(self._scope.paths[0])
        if place is None:
            raise FatalError("Another coedit has just taken these files in. Run this again.")
        if paths := await asyncio.to_thread(left_out, place, self._scope):
            raise FatalError(
                f"{shown_path(paths[0])} is hidden or ignored by git, so it is no part of "
                f"the space of {place.path}. Review it by itself."
            )
        notes = Notes(options.settings.data, options.server, place.name)
        self._place, self._agent = place, Agent(place, notes, options.name)
        self._rounds = Rounds(notes, base, options.fresh)

    # Asking

    async def _ask(self, documents: dict[str, Standing], base: Base | None) -> None:
        connection, scope = self._connection, self._scope
        covered = [each for each in documents.values() if scope.covers(each.item.file)]
        if base is None:
            subjects = without_base(covered, scope)
        else:
            comparison = Comparison(base, self._place, scope, self._say)
            subjects = await comparison.subjects(connection, covered)
        for subject in subjects:
            item = subject.item
            self._subjects[item.slug] = subject
            about = await self._rounds.begin(self._place.document(connection, item), subject)
            if subject.is_asked and about is not None:
                await self._request(item, about)
        if self._asked:
            return
        # The page takes a verdict only on a document.
        items = [each.item for each in subjects] + [each.item for each in covered]
        if not items:
            names = ", ".join(map(str, scope.paths))
            raise FatalError(f"There is no markdown file to review in {names}.")
        if base:
            self._say(f"No document has a change from {base.ref} that is not approved yet.")
        await self._request(min(items, key=_prominence), "")

    async def _request(self, item: Item, about: str) -> None:
        self._asked[item.slug] = item
        with self._trying(item):
            op = {"type": "review.request", "text": about}
            await self._agent.apply(self._connection, item, op)

    @contextmanager
    def _trying(self, item: Item) -> Iterator[None]:
        """A document that is paused, or closed to agents, holds up no verdict."""
        try:
            yield
        except Forbidden as refused:
            self._say(f"{shown_path(item.file)}: {refused.message}")

    def _counts(self, slug: str, path: str) -> bool:
        return slug in self._asked or self._scope.covers(self._place.path / path)

    # Concluding

    async def _conclude(self, before: dict[str, Standing]) -> Outcome:
        place, connection, verdict = self._place, self._connection, self._listener.verdict
        now = await place.documents(connection)
        outcome = Outcome(verdict)
        for slug, subject in self._subjects.items():
            if subject.deleted is not None and slug in now:
                outcome.restored.append(now[slug].item.file)
                await asyncio.to_thread(self._restore_hidden, subject, now[slug].item)
        changed, outcome.behind = await catching_up.to_disk(place, connection, before, now)
        outcome.changed = [file for file in changed if file not in outcome.restored]
        for slug, (item, _, may_have_marks, _) in now.items():
            with self._trying(item):
                if may_have_marks and (slug in self._subjects or self._scope.covers(item.file)):
                    outcome.threads += await open_threads(place.document(connection, item), item)
                if ids := self._listener.reverted.get(slug):
                    outcome.reverts += await reverts_among(
                        place.document(connection, item), item, ids
                    )
        await self._rounds.before_the_end()
        for slug, subject in self._subjects.items():
            if (slug in now) == (subject.deleted is None):
                with self._trying(subject.item):
                    await self._rounds.end(
                        place.document(connection, subject.item), subject, verdict
                    )
        if verdict:
            await self._close_requests(f"{verdict.by} gave the verdict on another document.")
        return outcome

    def _restore_hidden(self, subject: Subject, item: Item) -> None:
        """Sync makes no file in a hidden folder. But git's bytes at git's path plant nothing."""
        path = item.file.relative_to(self._place.path)
        if (
            item == subject.item
            and any(map(is_hidden, path.parts))
            and not os.path.lexists(item.file)
        ):
            with suppress(OSError):  # it is then named among those that are behind
                Tree(self._place.path, lambda: True).create(path.as_posix(), subject.deleted or b"")
                self._say(f"{shown_path(item.file)} is written after all, as the base has it.")

    async def _close_requests(self, note: str) -> None:
        for slug, item in self._asked.items():
            if slug not in self._listener.finished:
                with suppress(Refused):  # one that stays open only stays listed
                    op = {"type": "review.finish", "text": note}
                    await self._agent.apply(self._connection, item, op)


def _prominence(item: Item) -> tuple[int, bool, Path]:
    return len(item.file.parts), item.file.stem.lower() != "readme", item.file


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
