"""One round looks at what has changed on the disk and in the space, and sets the rest to work."""

import asyncio
import posixpath
import time
from collections.abc import Callable
from functools import partial

from coedit.errors import Refused
from coedit.filesync.errors import FileError, Notice
from coedit.filesync.folder.adding import Adder
from coedit.filesync.folder.arranging import Arranger
from coedit.filesync.folder.catalogue import Catalogue
from coedit.filesync.folder.files import Files
from coedit.filesync.folder.restoring import EVENTS, is_restore, notice_restore, rewind_tree
from coedit.filesync.folder.state import Folder
from coedit.filesync.folder.survey import Findings, Survey
from coedit.filesync.folder.waking import Waking
from coedit.filesync.folder.watcher import Watcher
from coedit.filesync.hosting import RETRY_SECONDS
from coedit.replies.events import Event
from coedit.settings import Settings

SETTLING_SECONDS = 0.15
_RESCAN_SECONDS = 60  # for what sends no event, such as a network drive or a global ignore file
_TREE_SECONDS = 600  # for an event that a replica never got to make
_AWAY_SECONDS = 1
_MANY = 50  # new files, whose events are not worth reading


class Rounds:
    """`poked` is set when another is due. `progress` hears how far long work has come."""

    def __init__(
        self,
        folder: Folder,
        settings: Settings,
        server: str | None,
        poked: asyncio.Event,
        progress: Callable[[str], None],
    ) -> None:
        self._folder, self._poked, self._progress = folder, poked, progress
        self._survey = Survey(folder)
        self.waking = Waking(folder, self._survey, self._look, self._doubt)
        self._files = Files(folder, settings.max_attachment_bytes)
        self._adder = Adder(folder, self._survey, self.waking, self._files, settings.data, server)
        self._watcher = Watcher(folder.root, self._note_changes, folder.say)
        self._away = Notice(folder.say, f"{folder.name} is back, and is kept in step again.")
        self._touched: set[str] | None = None  # None stands for every path
        self._looked: set[str] = set()  # for a survey, with no reason to doubt their stamps
        self._tree_outdated = True
        self._cursor: int | None = None
        self._rescan_at = self._tree_at = 0.0
        self._is_deaf = True  # until the tree is next read, which covers the events before it
        self._listener = asyncio.create_task(self._listen())

    @property
    def is_away(self) -> bool:
        return self._away.is_posted

    async def close(self) -> None:
        while self._listener.cancel():  # a wait that ends in the same instant swallows one
            await asyncio.wait([self._listener], timeout=0.1)
        await self.waking.close()
        await self._watcher.close()

    # What asks for a round

    def rescan(self) -> None:
        self._touched = None
        self._doubt()

    def _note_changes(self, paths: set[str] | None) -> None:
        self._touched = None if paths is None or self._touched is None else self._touched | paths
        self._poked.set()

    def _look(self, path: str) -> None:
        self._looked.add(path)
        self._poked.set()

    def _doubt(self) -> None:
        self._tree_outdated = True
        self._poked.set()

    async def _listen(self) -> None:
        """What is wrong with the connection or the space is for the next round to tell."""
        while True:
            try:
                if not self._is_deaf:
                    page = await self._folder.space.poll(after := self._cursor, EVENTS)
                    if any(map(is_restore, page["events"])):
                        await notice_restore(self._folder)
                        self.rescan()
                    if page["events"]:
                        self._note_heard(page["cursor"])
                    self._cursor = page["cursor"] if self._cursor == after else self._cursor
                    for event in page["events"]:
                        self._note_event(event)
                    continue
            except (Refused, FileError, RuntimeError):  # the last if the server has another port
                self._doubt()
            await asyncio.sleep(SETTLING_SECONDS if self._is_deaf else RETRY_SECONDS)

    def _note_heard(self, cursor: int) -> None:
        ledger = self._folder.ledger
        if ledger.cursor is None or ledger.cursor < cursor:
            ledger.cursor, self._folder.is_unstored = cursor, True

    def _note_event(self, event: Event) -> None:
        kind, slug = event["type"], event.get("slug") or ""
        entry = self._folder.ledger.entries.get(slug)
        if kind.startswith("entry.") or kind == "document.deleted":
            self._doubt()
        elif entry is None:
            pass  # it wakes once it has a file
        elif kind != "document.edited" or event["data"]["revision"] > entry.revision:
            self.waking.wake(slug, urgent=True)

    # A round

    async def run(self) -> float:
        """Returns how long the next may wait. Up to `SETTLING_SECONDS`, it has more to do."""
        folder, is_first = self._folder, self._cursor is None
        if time.monotonic() > self._rescan_at:
            self._rescan_at = time.monotonic() + _RESCAN_SECONDS
            folder.listing.ignoring.forget()
            self._touched = None
            self._tree_outdated |= time.monotonic() - self._tree_at > _TREE_SECONDS
        touched = await self._read_disk()
        if self._check_away(is_first):
            await self.waking.pause()
            return _AWAY_SECONDS
        space = await self._read_space() if self._tree_outdated or folder.ledger.adding else None
        if space and is_first and await self._adder.absorb_folders(space):
            space = await self._read_space()
        if space and folder.ledger.adding:
            await self._adder.recover(space)
        borrowed = [each for each in folder.ledger.present().items() if each[1].alone]
        taken = [await self._adder.take_over(slug, entry) for slug, entry in borrowed]
        found = await asyncio.to_thread(self._survey.take, is_first and not folder.ledger.entries)
        if found.changes_tree and touched is not None:
            self._touched = None  # the rest of the folder may have a part in it
            self._tree_outdated = True
            return 0
        await asyncio.to_thread(self._files.survey, touched)
        again = any(taken)
        try:
            if space or found.changes_tree or self._files.is_due:
                again |= await self._arrange(space or await self._read_space(), found)
            for slug in found.edited:
                self._accept(slug)
        finally:
            self.waking.release()
        if again:
            self.rescan()
            return 0
        if found.waiting:
            return SETTLING_SECONDS
        return RETRY_SECONDS if borrowed else max(self._rescan_at - time.monotonic(), RETRY_SECONDS)

    def _accept(self, slug: str) -> None:
        """What is now at its path is its file."""
        if entry := self._folder.ledger.entries.get(slug):
            if stamp := self._folder.listing.documents.get(entry.path):
                self._survey.accepted[slug] = stamp
            self.waking.wake(slug)

    async def _read_disk(self) -> set[str] | None:
        """Returns the paths that may have changed."""
        folder, listing = self._folder, self._folder.listing
        self._survey.suspect(self._touched or ())
        is_partial = self._touched is not None and folder.is_here()
        paths = {*(self._touched or ()), *self._looked} if is_partial else None
        self._touched, self._looked = set(), set()
        before = listing.skipped
        await asyncio.to_thread(listing.refresh, paths and {*paths, *map(posixpath.dirname, paths)})
        self._watcher.watch(listing.folders)
        skipped = listing.skipped
        for path in before.keys() - skipped.keys():
            folder.unskip(path)
        for path, cause in sorted(skipped.items()):
            folder.skip(path, f"{path} is skipped: {cause}.")
        if self._cursor is None and (hidden := listing.hidden):
            names = ", ".join(hidden[:10]) + f" and {len(hidden) - 10:,} more" * (len(hidden) > 10)
            folder.say_once(folder.name, f"Left out, as hidden: {names}.")
        return paths

    def _check_away(self, is_first: bool) -> bool:
        """A drive that is not mounted looks like a folder whose files were all deleted."""
        folder, identity = self._folder, self._folder.identity()
        paths, on_disk = folder.ledger.slugs().keys(), folder.listing.documents
        if identity is None or "" not in folder.listing.folders:
            away = True
        elif not (paths and paths.isdisjoint(on_disk)):
            away = False
        elif identity != folder.ledger.identity:
            away = not (is_first and on_disk and not self.is_away)
        else:
            away = len(paths) > 1 and folder.listing.is_empty
        if away or identity is None:
            self._away.post(
                f"{folder.name} is missing or has none of its files, as when a drive is unmounted. "
                "Nothing is deleted or written until it is back. To go on with other files there, "
                "open it again."
            )
            self._touched, self._tree_outdated = None, True
            return True
        self._away.clear()
        if identity != folder.ledger.identity:
            folder.ledger.identity, folder.is_unstored = identity, True
        return False

    async def _read_space(self) -> Catalogue:
        self._tree_outdated, self._tree_at = False, time.monotonic()
        space = Catalogue(self._folder.space, await self._folder.space.tree())
        if space.cursor != self._folder.ledger.cursor:
            await notice_restore(self._folder)
            self._note_heard(space.cursor)
        if self._folder.ledger.is_ahead:
            await rewind_tree(self._folder, space)
            self.rescan()
        if self._is_deaf:
            self._cursor, self._is_deaf = space.cursor, False
        self._adder.note_tree(space)
        return space

    async def _arrange(self, space: Catalogue, found: Findings) -> bool:
        """True if another round has more to do."""
        folder, files, changes = self._folder, self._files, self._folder.disk.changes
        if len(found.added) + len(files.changed) > _MANY:
            self._is_deaf = self._tree_outdated = True
            if folder.stopping.is_set():
                found.added.clear()
        arranger = Arranger(folder, self.waking, space, found)
        await arranger.note_findings()
        await arranger.tell_deletes()
        await arranger.tell_folder_moves()
        if not found.waiting:  # a file that is gone may be on its way, with its folder
            await asyncio.to_thread(files.survey, ())
            await files.tell_deletes(space)
        await arranger.tell_moves()
        await arranger.follow_deletes()
        await arranger.follow_moves()
        await arranger.make_room_for(found.added)
        await self._adder.add(
            found.added, space, partial(self._count, "documents", len(found.added))
        )
        await arranger.write_new()
        if not found.waiting:
            await files.follow(space)
            await asyncio.to_thread(files.survey, ())
            await files.send(space, partial(self._count, "images and files", len(files.changed)))
        for slug, entry in folder.ledger.present().items():
            if space.has_news(slug, entry.revision) and not self.waking.is_retrying(slug):
                self.waking.wake(slug)
        has_changed = found.changes_tree or changes != folder.disk.changes
        if has_changed and folder.is_unstored:
            await folder.store()
        self._tree_outdated |= found.waiting  # what had to wait is seen to afterwards
        return arranger.again or has_changed or (self._is_deaf and not folder.stopping.is_set())

    def _count(self, what: str, total: int, done: int) -> None:
        if done:
            self._progress(f"Adding {what}: {done:,} of {total:,}.")
