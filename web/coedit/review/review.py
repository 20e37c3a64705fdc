"""One `coedit review`: it keeps the files in step, asks for a verdict and waits for it."""

import asyncio
import os
import re
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from coedit.client import Connection
from coedit.errors import NotFound, Refused
from coedit.filesync.errors import FatalError
from coedit.filesync.opening import Opening
from coedit.filesync.record import digest
from coedit.review import catching_up
from coedit.review.agent import Agent
from coedit.review.base import Base
from coedit.review.choosing import ABOUTS, Comparison, Subject, left_out, without_base
from coedit.review.concluding import Conclusion, files_of, trying
from coedit.review.layout import AgreedLayout
from coedit.review.listening import Listener
from coedit.review.notes import Notes, Run, Waiting
from coedit.review.outcome import Outcome
from coedit.review.places import Alone, Item, Place, Places, Standing, Together
from coedit.review.printing import shown_path
from coedit.review.rounds import Rounds
from coedit.review.scope import Scope
from coedit.review.threads import read_text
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
    _notes: Notes
    _rounds: Rounds

    def __init__(
        self, options: Options, show_link: Callable[[str], None], say: Callable[[str], None]
    ) -> None:
        self._options, self._show_link, self._say = options, show_link, say
        self._scope = Scope(options.paths)
        self._connections: dict[str, Connection] = {}
        self._link = ""
        self._is_linked, self._stopping = asyncio.Event(), asyncio.Event()
        self._opening: Opening | None = None
        self._subjects: dict[str, Subject] = {}  # by slug
        self._asked: dict[str, Item] = {}
        self._texts: dict[str, str] = {}  # the text of each request
        self._listener = Listener(lambda: self._place.resource(self._connection), self._counts, say)

    def elsewhere(self) -> str | None:
        """The address of its server, if that is another process."""
        return self._opening.elsewhere() if self._opening else None

    def stop(self) -> None:
        """`run` ends as it does on the timeout."""
        self._stopping.set()

    async def run(self) -> Outcome:
        """Raises `FatalError`."""
        options, holder = self._options, self._scope.holder()
        base = await asyncio.to_thread(self._check_paths, holder)
        opening = Opening(holder, options.settings, options.server, self._linked, self._say)
        self._opening = opening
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
        listener, of = self._listener, self._fingerprint(base)
        last = None if self._options.fresh else await asyncio.to_thread(self._notes.last_run, of)
        await listener.start(place.name if isinstance(place, Alone) else None, last)
        before = await place.documents(self._connection)
        self._rounds.since = last.updated_at if last else None
        updated_at = max((each.updated_at for each in before.values()), default="")
        await self._ask(before, base)
        asking = self._waiting(before)
        run = Run(of=of, cursor=listener.cursor, waiting=asking, updated_at=updated_at)
        if last and last.waiting:
            asking.files.present = last.waiting.files.present
            asking.files.deleted |= last.waiting.files.deleted
            asking.files.emptied = last.waiting.files.emptied
            await self._take_earlier_verdict(last.waiting)
        if listener.verdict is None:
            await asyncio.to_thread(self._notes.set_last_run, run)  # in case this is killed
            self._show_link(self._link)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._options.timeout):
                    await _first(
                        listener.wait(partial(self._ask_anew, base)), self._stopping.wait()
                    )
        judged = await place.documents(self._connection)
        await listener.finish(self._asked)
        conclusion = Conclusion(
            place, self._connection, scope, base, self._subjects, listener, self._say
        )
        outcome, now = await conclusion.outcome(before, asking.files)
        await self._end_round(outcome, judged, now)
        is_approved = outcome.verdict is not None and outcome.verdict.verdict == "approve"
        if base:
            layout = AgreedLayout(self._notes, base, scope)
            await asyncio.to_thread(layout.note, self._subjects, before, now, is_approved)
        if is_approved:
            made = now.keys() - before.keys() - self._subjects.keys() if base else set()
            outcome.unapproved = await self._unapproved(made)
        waiting = None if outcome.verdict else self._waiting(now)
        if waiting:
            waiting.files.emptied = {slug for slug in now if now[slug].item.file in outcome.emptied}
        run = Run(of=of, cursor=listener.cursor, waiting=waiting, updated_at=updated_at)
        await asyncio.to_thread(self._notes.set_last_run, run)
        return outcome

    def _fingerprint(self, base: Base | None) -> str:
        """The same for each run of one review."""
        return digest(ascii((sorted(self._scope.paths), base and (base.ref, base.branch))))

    def _waiting(self, documents: dict[str, Standing]) -> Waiting:
        files = files_of(documents, self._subjects)
        return Waiting(since=self._listener.started, shown=self._rounds.shown, files=files)

    async def _take_earlier_verdict(self, waiting: Waiting) -> None:
        """The page may have stayed up since the last run gave up waiting."""
        await (listener := self._listener).catch_up()
        if listener.verdict or not (verdict := listener.earlier):
            return
        if verdict.verdict == "changes" or self._rounds.shown <= waiting.shown:
            listener.verdict = verdict
        else:
            said = f" They said: {verdict.text}" * bool(verdict.text)
            self._say(f"{verdict.by} approved, but there are new changes, so it asks again.{said}")

    async def _find_place(self, opening: Opening, base: Base | None) -> None:
        options = self._options
        places, folder = Places(options.settings.data, options.server), opening.folder
        place = places.together(folder) if folder else places.alone(self._scope.paths[0])
        if place is None:
            raise FatalError("Another coedit has just taken these files in. Run this again.")
        if paths := await asyncio.to_thread(left_out, place, self._scope):
            raise FatalError(
                f"{shown_path(paths[0])} is hidden or ignored by git, or is in the data folder, "
                f"so it is no part of the space of {place.path}. Review it by itself."
            )
        self._notes = notes = Notes(options.settings.data, options.server, place.name)
        self._place, self._agent = place, Agent(place, notes, options.name)
        self._rounds = Rounds(notes, base, options.fresh)

    # Asking

    async def _ask(self, documents: dict[str, Standing], base: Base | None) -> None:
        connection, scope = self._connection, self._scope
        covered = [each for each in documents.values() if scope.covers(each.item.file)]
        if base is None:
            subjects = without_base(covered, scope)
        else:
            layout = await asyncio.to_thread(AgreedLayout(self._notes, base, scope).last)
            has_agreed = self._rounds.has_agreed
            comparison = Comparison(base, self._place, scope, has_agreed, layout, self._say)
            subjects = await comparison.subjects(connection, covered, self._rounds.compared_with)
        requests: dict[Item, str] = {}
        for subject in subjects:
            item = subject.item
            self._subjects[item.slug] = subject
            about = await self._rounds.begin(self._place.document(connection, item), subject)
            if about is not None:
                requests[item] = about
        answers = await asyncio.to_thread(self._notes.answers)
        for item in (each.item for each in covered if each.item.slug in answers):
            self._rounds.answers[item.slug] = answers[item.slug]
            with trying(item, self._say):
                document = self._place.document(connection, item)
                if told := await self._rounds.answered(document, item.slug):
                    requests[item] = f"{requests.get(item, '')} {told}".strip()
        for item, about in requests.items():
            await self._request(item, about)
        if base:
            await self._close_outdated()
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
        with trying(item, self._say):
            op = {"type": "review.request", "text": about}
            await self._agent.apply(self._connection, item, op)
            self._texts[item.slug] = about

    async def _ask_anew(self, base: Base | None, slug: str, path: str | None) -> None:
        """The request tells of a deletion or a rename, which the reviewer may undo."""
        subject = self._subjects.get(slug)
        if not (base and subject and subject.about and slug in self._asked):
            return
        is_gone = path is None and subject.deleted is None  # which takes it off the list
        is_new = subject.is_added and subject.deleted is None
        if is_new or is_gone or slug in self._listener.finished:
            return
        about = subject.about_at(path and _from_top(base, self._place.path / path))
        told, news = self._texts.get(slug, ""), self._rounds.news.get(slug, "")
        # A deletion is listed only if it was asked about since, so that is never left out.
        if path is None or not told.startswith(about):
            with suppress(NotFound):  # it was erased
                await self._request(subject.item, f"{about} {news}".strip())

    async def _close_outdated(self) -> None:
        """An earlier run may have asked about a deletion or a rename that is no more."""
        if not isinstance(place := self._place, Together):
            return
        for each in await place.resource(self._connection).awaiting_review():
            item = Item(place.path / each["path"], each["slug"])
            is_ours = each.get("request", "").startswith(ABOUTS) and self._scope.covers(item.file)
            if is_ours and item.slug not in self._asked:
                await self._close_request(item, "It no longer needs a review.")

    def _counts(self, slug: str, path: str) -> bool:
        return slug in self._asked or self._scope.covers(self._place.path / path)

    # Concluding

    async def _end_round(
        self, outcome: Outcome, judged: dict[str, Standing], now: dict[str, Standing]
    ) -> None:
        """`judged` is how the documents stood at the verdict, which covers no later text."""
        place, connection, verdict = self._place, self._connection, outcome.verdict
        await self._rounds.before_the_end()
        latest = await place.documents(connection)
        for slug, subject in self._subjects.items():
            if (slug in now) == (subject.deleted is None):
                is_judged = _version(judged, slug) == _version(latest, slug)
                with trying(subject.item, self._say):
                    document = place.document(connection, subject.item)
                    await self._rounds.end(document, subject, verdict if is_judged else None)
        if verdict and self._rounds.answers:
            await asyncio.to_thread(self._notes.drop_answers, self._rounds.answers)
        if verdict:
            await self._close_requests(f"{verdict.by} gave the verdict on another document.")

    async def _unapproved(self, made: set[str]) -> list[Path]:
        """A document that was `made` meanwhile differs from the base, though it has no changes."""
        files = []
        for item, _, may_have_marks, *_ in (await self._place.documents(self._connection)).values():
            if not self._scope.covers(item.file):
                continue
            if item.slug in made:
                files.append(item.file)
            elif may_have_marks:
                with trying(item, self._say):
                    if (await read_text(self._place.document(self._connection, item)))[1]:
                        files.append(item.file)
        return sorted(files)

    async def _close_requests(self, note: str) -> None:
        for slug, item in self._asked.items():
            if slug not in self._listener.finished:
                await self._close_request(item, note)

    async def _close_request(self, item: Item, note: str) -> None:
        with suppress(Refused):  # one that stays open only stays listed
            await self._agent.apply(self._connection, item, {"type": "review.finish", "text": note})


def _from_top(base: Base, file: Path) -> str:
    return Path(os.path.relpath(file, base.top)).as_posix()


def _version(documents: dict[str, Standing], slug: str) -> int | None:
    return documents[slug].text_version if slug in documents else None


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
