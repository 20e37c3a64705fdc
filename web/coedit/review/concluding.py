"""What the files and threads have come to, when a review stops waiting."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from coedit.client import Connection, client_for
from coedit.errors import Forbidden, NotFound, Unauthorized
from coedit.filesync.disk.tree import Tree
from coedit.filesync.folder.ignoring import is_hidden
from coedit.review import catching_up
from coedit.review.base import Base
from coedit.review.choosing import Subject
from coedit.review.listening import Listener
from coedit.review.notes import Files
from coedit.review.outcome import Outcome
from coedit.review.places import Item, Place, Standing, Together
from coedit.review.printing import shown_path
from coedit.review.scope import Scope
from coedit.review.threads import open_threads, settled_among


@contextmanager
def trying(item: Item, say: Callable[[str], None]) -> Iterator[None]:
    """A document that is paused, or closed to agents, holds up no verdict."""
    try:
        yield
    except Forbidden as refused:
        say(f"{shown_path(item.file)}: {refused.message}")


def files_of(documents: dict[str, Standing], subjects: dict[str, Subject]) -> Files:
    return Files(
        present={
            slug: (os.fsencode(each.item.file).hex(), each.text_version)
            for slug, each in documents.items()
        },
        deleted={
            slug: os.fsencode(each.item.file).hex()
            for slug, each in subjects.items()
            if each.deleted is not None and slug not in documents
        },
    )


def _file(noted: str) -> Path:
    return Path(os.fsdecode(bytes.fromhex(noted)))


@dataclass(frozen=True, slots=True)
class Conclusion:
    place: Place
    connection: Connection
    scope: Scope
    base: Base | None
    subjects: dict[str, Subject]  # by slug
    heard: Listener
    say: Callable[[str], None]

    async def outcome(
        self, before: dict[str, Standing], told: Files
    ) -> tuple[Outcome, dict[str, Standing]]:
        """Also the documents as they end. `told` is what the agent last knew of them."""
        place, connection = self.place, self.connection
        outcome, now = Outcome(self.heard.verdict), await place.documents(connection)
        for slug, noted in told.deleted.items():
            if slug in now and now[slug].item.file == _file(noted):
                await asyncio.to_thread(self._restore_hidden, now[slug].item.file)
        outcome.behind = await catching_up.to_disk(place, connection, before, now)
        now = await self._see_to_emptied(outcome, told, now)
        gone = self._compare(outcome, told, now)
        for item in sorted([*(each.item for each in now.values()), *gone], key=_path):
            may_have_marks = item.slug not in now or now[item.slug].may_have_marks
            is_ours = item.slug in self.subjects or self.scope.covers(item.file)
            # One that is gone may be erased, or in another space.
            with (
                trying(item, self.say),
                suppress(*(() if item.slug in now else (NotFound, Unauthorized))),
            ):
                await self._gather(outcome, item, is_ours, may_have_marks)
        return outcome, now

    async def _gather(self, outcome: Outcome, item: Item, is_ours: bool, has_marks: bool) -> None:
        document = self.place.document(self.connection, item)
        if is_ours and has_marks:
            outcome.threads += await open_threads(document, item)
        reverted = self.heard.reverted.get(item.slug, set())
        answered = self.heard.answered.get(item.slug, set()) if is_ours else set()
        for thread in await settled_among(document, item, reverted, answered):
            (outcome.reverts if thread.kind == "revert" else outcome.settled).append(thread)

    def _compare(self, outcome: Outcome, told: Files, now: dict[str, Standing]) -> list[Item]:
        """Gives the documents that are gone."""
        for slug, (item, version, *_) in now.items():
            noted, old_version = told.present.get(slug, (None, None))
            if noted and _file(noted) != item.file:
                outcome.moved.append((_file(noted), item.file))
            if slug in told.deleted:
                outcome.restored.append(item.file)
            elif version != old_version:
                outcome.changed.append(item.file)
        gone = [Item(_file(was[0]), slug) for slug, was in told.present.items() if slug not in now]
        outcome.deleted = sorted({*map(_path, gone)} - {each.item.file for each in now.values()})
        for paths in outcome.moved, outcome.restored, outcome.changed:
            paths.sort()
        return gone

    async def _see_to_emptied(
        self, outcome: Outcome, told: Files, now: dict[str, Standing]
    ) -> dict[str, Standing]:
        """To revert all of an added file is to want none. Until a verdict, that may be undone."""
        place, left = self.place, dict(now)
        for slug, subject in self.subjects.items():
            is_reverted = slug in self.heard.reverted or slug in told.emptied
            if not (subject.is_added and is_reverted and slug in now):
                continue
            with trying(item := now[slug].item, self.say), suppress(NotFound):
                if not await self._is_emptied(item):
                    continue
                if outcome.verdict and isinstance(place, Together):
                    path = item.file.relative_to(place.path).as_posix()
                    await place.resource(self.connection).delete(path, slug)
                    del left[slug]
                else:
                    outcome.emptied.append(item.file)
        outcome.behind += await catching_up.to_disk(place, self.connection, now, left)
        return left

    async def _is_emptied(self, item: Item) -> bool:
        if await asyncio.to_thread(item.text) != "":
            return False
        document = self.place.document(self.connection, item)
        state = await client_for(document).read()
        last = await anext(document.settled_changes(), None)
        return not state["markdown"] and last is not None and last["status"] == "reverted"

    def _restore_hidden(self, file: Path) -> None:
        """Sync makes no file in a hidden folder. But git's bytes at git's path plant nothing."""
        base, path = self.base, file.relative_to(self.place.path)
        if not (base and any(map(is_hidden, path.parts))) or os.path.lexists(file):
            return
        if base.has(old := file.relative_to(base.top).as_posix()):
            with suppress(OSError):  # it is then named among those that are behind
                tree = Tree(self.place.path, lambda: True)
                tree.create(path.as_posix(), base.data(old), base.mode(old))
                self.say(f"{shown_path(file)} is written after all, as the base has it.")


def _path(item: Item) -> Path:
    return item.file
