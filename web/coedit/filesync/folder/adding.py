"""Gives each new file a document: the one that it had before, or a new one."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from coedit.client import Document, Space
from coedit.errors import Forbidden, NotFound, PathTaken, Unauthorized
from coedit.filesync.errors import FatalError
from coedit.filesync.folder.catalogue import Catalogue
from coedit.filesync.folder.files import Files
from coedit.filesync.folder.ledger import Entry, LedgerFile
from coedit.filesync.folder.pairing import decode, new_record
from coedit.filesync.folder.state import (
    Folder,
    NotPossible,
    bytes_of,
    digest_of,
    references_of,
)
from coedit.filesync.folder.survey import MAX_FILE_BYTES, Survey
from coedit.filesync.folder.waking import Waking, writer_of
from coedit.filesync.record import Record, RecordFile, StoredRecord, record_path
from coedit_engine import errors
from coedit_engine.links.resolving import from_top
from coedit_engine.text.paths import is_upload
from coedit_engine.text.tree import Names

_BATCH, _BATCH_BYTES = 200, 16 * 1024 * 1024
_AT_ONCE = 8


class Adder:
    def __init__(
        self,
        folder: Folder,
        survey: Survey,
        waking: Waking,
        files: Files,
        data: Path,
        server: str | None,
    ) -> None:
        self._folder, self._survey, self._waking = folder, survey, waking
        self._files, self._data, self._server = files, data, server
        self._clashing: set[str] = set()  # these may get in once another has left the space
        self._paths: set[str] = set()

    def note_tree(self, space: Catalogue) -> None:
        if not self._paths <= space.entries.keys():
            while self._clashing:
                self._survey.refused.pop(self._clashing.pop(), None)
        self._paths = set(space.entries)

    async def add(
        self,
        paths: list[str],
        space: Catalogue,
        progress: Callable[[int], None],
    ) -> None:
        folder, left = self._folder, paths[::-1]
        while left and not (folder.stopping.is_set() and len(left) < len(paths)):
            progress(len(paths) - len(left))
            batch = await self._next_batch(left, space)
            if batch:
                folder.ledger.adding |= {path: digest_of(data) for path, data in batch.items()}
                await folder.store()
                await self._create_all(batch)
                for path in batch:
                    del folder.ledger.adding[path]
            folder.is_unstored = True

    async def _next_batch(self, left: list[str], space: Catalogue) -> dict[str, bytes]:
        """The bytes of files that need a new document. Those that have one are seen to here.

        A batch is made in any order, so the second of two names that clash waits for the next.
        """
        folder, batch, size, names = self._folder, dict[str, bytes](), 0, Names()
        while left and len(batch) < _BATCH and size < _BATCH_BYTES:
            try:
                names.take(left[-1])
            except errors.PathTaken:
                break
            path, settled = left.pop(), False
            with folder.trying(path, f"{path} is skipped"):
                if not (await self._adopt(path, space) or self._pair(path, space)):
                    batch[path] = folder.disk.read(path, MAX_FILE_BYTES)
                    size += len(batch[path])
                    continue
                settled = True
            if not settled:
                self._refuse(path)
        return batch

    async def _create_all(self, batch: dict[str, bytes]) -> None:
        waiting = iter(batch.items())

        async def work() -> None:
            for path, data in waiting:
                made = False
                with self._folder.trying(path, f"{path} is skipped"):
                    await self._create(path, data, self._folder.orphans.get(path))
                    made = True
                if not made:
                    self._refuse(path)

        outcomes = await asyncio.gather(*(work() for _ in range(_AT_ONCE)), return_exceptions=True)
        for outcome in filter(None, outcomes):
            raise outcome

    def _refuse(self, path: str) -> None:
        if stamp := self._folder.listing.documents.get(path):
            self._survey.refused[path] = stamp

    async def _create(self, path: str, data: bytes, before: Record | None) -> None:
        folder = self._folder
        text, form = decode(folder, path, data)
        try:
            made = await folder.space.add_tracked(path, data, writer_of(path))
        except PathTaken:
            self._clashing.add(path)
            raise
        record = new_record(folder, made["slug"], text, form)
        record.run, record.tracked = made["run"], True
        if stamp := folder.listing.documents.get(path):
            record.modified = stamp.modified
        if before is not None:  # what was first written in its old document still reads nothing
            for kind, old in ((record.references, before.references), (record.links, before.links)):
                assert kind is not None
                if old is None:
                    kind.note_past("", [before.text])
                else:
                    kind.typed, kind.own = old.typed, old.own
        await self._enter(path, record, made["revision"])
        folder.orphans.pop(path, None)
        if self._waking.watched:
            self._survey.young[record.slug] = time.monotonic()

    async def _enter(self, path: str, record: Record, revision: int) -> None:
        folder = self._folder

        def prepare() -> Entry:
            folder.kept.record(record.slug).store(record)
            own, typed = references_of(record)
            return Entry(
                path=path,
                listed=path,
                digest=digest_of(bytes_of(record)),
                revision=revision,
                references=own,
                typed=typed,
            )

        folder.ledger.entries[record.slug] = await asyncio.to_thread(prepare)
        folder.references_version += 1

    async def recover(self, space: Catalogue) -> None:
        """Finds the documents that were made just before a kill, or whose reply was lost."""
        folder = self._folder
        for path, digest in folder.ledger.adding.items():
            slug = space.slug_at(path)
            if slug is None or slug in folder.ledger.entries:
                continue
            with folder.trying(path, f"{path} is skipped"):
                record = await asyncio.to_thread(folder.kept.record(slug).load)
                if record is None:
                    if digest_of(data := await folder.space.document(slug).export()) != digest:
                        continue
                    record = new_record(folder, slug, *decode(folder, path, data))
                await self._enter(path, record, 0)
        folder.ledger.adding, folder.is_unstored = {}, True

    def _pair(self, path: str, space: Catalogue) -> bool:
        """With a document that is at its path already. Its sync joins the two."""
        if (listed := space.at(path)) is None:
            return False
        slug, present = listed.get("slug"), self._folder.ledger.present()
        if slug is None or slug in present:
            self._clashing.add(path)
            raise NotPossible("the space has something else at its path")
        self._folder.ledger.entries[slug] = Entry(path=path, listed=listed["path"], digest="")
        self._waking.wake(slug)
        return True

    # What was opened before this folder was

    async def _adopt(self, path: str, space: Catalogue) -> bool:
        """The document that the file has from being opened alone."""
        folder, place = self._folder, self._folder.root / path
        alone = StoredRecord(record_path(self._data, self._server, place))
        record = alone.load()
        if record is None or record.slug in folder.ledger.present():
            return False
        if (listed := space.documents.get(record.slug)) is None:
            if space.at(path):
                self._clashing.add(path)
                raise NotPossible("it has a document of its own, and the space another at its path")
            await self._files.send_ahead(path, references_of(record)[0], space)
            try:
                await self._send_uploads(path, record, alone, space)
                await folder.space.adopt(path, record.slug, record.owner_token)
            except PathTaken:
                self._clashing.add(path)
                raise
            except (NotFound, Unauthorized, Forbidden):
                await folder.space.info()  # or it is the space that refuses
                folder.orphans[path] = record
                folder.say(f"The document of {path} no longer exists. Making a new one.")
                return False
        entry = folder.ledger.entries[record.slug] = Entry(
            path=path,
            listed=listed["path"] if listed else path,
            digest=digest_of(bytes_of(record)),
            alone=path,
        )
        await folder.store()
        if not await self.take_over(record.slug, entry):
            folder.say(f"{path} is already open. This takes over if that one ends.")
        return True

    async def _send_uploads(
        self, path: str, record: Record, alone: StoredRecord, space: Catalogue
    ) -> None:
        """What was pasted in its page joins the tree, unless it was deleted from the disk."""
        folder, written = self._folder, alone.load_transfers().written
        document = Document(folder.remote.connection, record.slug, record.owner_token)
        for name, digest in (await document.files()).items():
            target = from_top(path, name)
            is_deleted = name in written and not (folder.root / target).exists()
            if is_upload(name, digest) and not (is_deleted or space.at(target)):
                with folder.trying(target, f"{target} is not in the space"):
                    await folder.space.put_file(target, await document.download(name))

    async def take_over(self, slug: str, entry: Entry) -> bool:
        """Moves its record here, unless another process has it open."""
        assert entry.alone is not None
        folder = self._folder
        with closing(RecordFile(self._data, self._server, folder.root / entry.alone)) as alone:
            if not alone.claim():
                return False
            await asyncio.to_thread(alone.copy_to, folder.kept.record(slug))
            alone.erase()
        entry.alone, folder.is_unstored = None, True
        self._waking.wake(slug)
        return True

    async def absorb_folders(self, space: Catalogue) -> bool:
        """Moves in the documents of each folder within that has a space. True if there was one."""
        folder, found = self._folder, False
        for path in sorted(filter(None, folder.listing.folders)):
            kept = LedgerFile(self._data, self._server, folder.root / path)
            if kept.path.exists():
                with closing(kept.claim()) as claim:
                    if not claim.take():
                        raise FatalError(
                            f"{folder.root / path} is open in another coedit. Stop that one first, "
                            "and its documents move into this folder's space."
                        )
                    await self._absorb(path, kept, space)
                    found = True
        return found

    async def _absorb(self, prefix: str, kept: LedgerFile, space: Catalogue) -> None:
        folder, inner, moved = self._folder, kept.load(), {}
        assert inner is not None
        with suppress(NotFound, Unauthorized):
            tree = await Space(folder.remote.connection, inner.space_id, inner.owner_token).tree()
            moved = {each["slug"]: each["path"] for each in tree["entries"] if "slug" in each}
        for slug, path in moved.items():
            with folder.trying(path := f"{prefix}/{path}", f"{path} stays in its old space"):
                if entry := inner.entries.get(slug):
                    await self._files.send_ahead(path, entry.references, space)
                await folder.space.adopt(path, slug, inner.owner_token)
        for slug, entry in inner.present().items():
            if slug not in folder.ledger.entries and (slug in moved or slug in space.documents):
                await asyncio.to_thread(kept.record(slug).copy_to, folder.kept.record(slug))
                entry.path, entry.listed = f"{prefix}/{entry.path}", f"{prefix}/{entry.listed}"
                entry.alone = entry.alone and f"{prefix}/{entry.alone}"
                folder.ledger.entries[slug] = entry
        await folder.store()
        kept.path.unlink()
        for slug in inner.entries:
            kept.record(slug).erase()
        folder.say(
            f"The documents of {prefix}, which was opened before, have moved into this space."
        )
