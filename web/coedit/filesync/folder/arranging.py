"""Brings the paths of the disk and of the space together: moves, deletes and returns.

Where both have moved a file, the disk has its way. A delete spares text that only it has.
"""

import asyncio
import os
import time
from collections import defaultdict
from contextlib import suppress

from coedit.errors import NoAnswer, Refused
from coedit.filesync.folder.catalogue import Catalogue
from coedit.filesync.folder.ledger import Entry
from coedit.filesync.folder.pairing import decode, new_record
from coedit.filesync.folder.state import Folder, NotPossible, bytes_of, digest_of
from coedit.filesync.folder.survey import MAX_FILE_BYTES, Findings
from coedit.filesync.folder.taking_back import take_back
from coedit.filesync.folder.waking import Waking
from coedit.filesync.record import Record
from coedit_engine.text.tree import is_markdown

_FROM_TRASH = "As it was in the trash"


class Arranger:
    """For one round. Each file that it touches is held, and is to be released afterwards."""

    def __init__(self, folder: Folder, waking: Waking, space: Catalogue, found: Findings) -> None:
        self._folder, self._waking, self._space, self._found = folder, waking, space, found
        self._entries = folder.ledger.entries
        self.again = False  # another round has more to do

    def _settled(self) -> dict[str, Entry]:
        present, unsettled = self._folder.ledger.present().items(), self._found.unsettled
        return {slug: entry for slug, entry in present if not (entry.alone or slug in unsettled)}

    # From the disk

    async def note_findings(self) -> None:
        """The ledger hears first. Whatever the space then fails to hear, it is told next time."""
        found, folder = self._found, self._folder
        for slug in (*found.vanished, *found.moved, *found.copies.values()):
            await self._waking.hold(slug)
        for slug in list(found.vanished):
            if path := self._other_name(slug):
                found.vanished.remove(slug)
                found.moved[slug] = path
        for slug in found.vanished:
            entry = self._entries[slug]
            entry.gone_at = time.time()
            folder.unskip(entry.path)
        for slug, path in found.moved.items():
            entry = self._entries[slug]
            await asyncio.to_thread(folder.disk.carry_draft, entry.path, path)
            folder.unskip(entry.path)
            if entry.gone_at is not None:
                entry.listed = ""
            self._repath(slug, entry, path)
            entry.gone_at = None
        if found.vanished or found.moved:
            folder.references_version += 1
            await folder.store()

    def _other_name(self, slug: str) -> str | None:
        """Where a vanished file is after all: where the space has it, or in its untouched copy."""
        found, documents = self._found, self._space.documents
        if slug in documents and (path := documents[slug]["path"]) in found.added:
            found.added.remove(path)
            return path
        copy = documents.get(young := found.copies.get(slug, ""))
        if copy is None or copy.get("openMarks"):
            return None
        entry = self._entries[young]
        if copy.get("textRevision", 0) > entry.revision or copy["path"] != entry.listed:
            return None
        entry.gone_at = 0  # so that it is the last to come back
        return entry.path

    def _repath(self, slug: str, entry: Entry, path: str) -> None:
        entry.path, self._folder.is_unstored = path, True
        self._folder.references_version += 1
        if entry.gone_at is not None:
            self._waking.wake(slug)

    async def tell_deletes(self) -> None:
        for slug, entry in list(self._entries.items()):
            if entry.gone_at is not None and entry.listed:
                with self._folder.trying(
                    entry.path, f"{entry.path} is gone, but stays in the space"
                ):
                    if listed := self._space.documents.get(slug):
                        await self._space.delete(listed["path"])
                        if entry.gone_at and await self._is_ahead(
                            slug, listed.get("textRevision", 0)
                        ):
                            self._folder.say(
                                f"{entry.path} is gone. Its document has edits that the file "
                                "never got, and is in the space's trash."
                            )
                    entry.listed, self._folder.is_unstored = "", True

    async def _is_ahead(self, slug: str, text_revision: int) -> bool:
        entry, document = self._entries[slug], self._folder.space.document(slug)
        return text_revision > entry.revision and digest_of(await document.export()) != entry.digest

    async def tell_folder_moves(self) -> None:
        """One call moves a whole folder. Only that can change the case of its name."""
        groups: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
        for slug, entry in self._settled().items():
            if entry.is_moved and (listed := self._space.documents.get(slug)):
                old, new = listed["path"].split("/"), entry.path.split("/")
                while min(len(old), len(new)) > 1 and old[-1] == new[-1]:
                    del old[-1], new[-1]
                groups["/".join(old), "/".join(new)][slug] = entry
        for (source, target), entries in groups.items():
            inside, files = self._space.under(source), self._folder.ledger.files
            others = [each["path"] for each in inside if each.get("slug") not in entries]
            if source in self._space.entries or self._space.under(target):
                continue
            if not all(self._has_left(path) for path in others):
                continue
            try:
                await self._space.move(source, target)
            except Refused:
                continue  # each is tried alone, and says what is wrong
            for entry in entries.values():
                entry.listed = entry.path
            for path in files.keys() & others:
                files[target + path.removeprefix(source)] = files.pop(path)

    def _has_left(self, path: str) -> bool:
        place = self._folder.root / path
        is_file = self._space.entries[path]["kind"] == "file"
        # A disk that is blind to case still finds it under the old name.
        folder = place.parent.relative_to(self._folder.root).as_posix()
        return is_file and (
            folder not in self._folder.listing.folders or not os.path.lexists(place)
        )

    async def tell_moves(self) -> None:
        moved = {slug: entry for slug, entry in self._settled().items() if entry.is_moved}
        for slug, entry in moved.items():
            path = entry.path
            with self._folder.trying(
                entry.path, f"{entry.path} cannot have that path in the space"
            ):
                listed = self._space.documents.get(slug)
                trashed = None if listed else (await self._space.trashed_documents()).get(slug)
                if not (listed or trashed):
                    continue
                if not (listed and listed["path"] == path):
                    await self._make_room(path)
                    if listed:
                        await self._space.move(listed["path"], path)
                    elif trashed:
                        await self._space.restore(trashed, slug, path)
                        self._waking.wake(slug)
                if not entry.listed:
                    await self._keep_trashed_text(slug, entry)
                entry.listed, self._folder.is_unstored = path, True

    async def _keep_trashed_text(self, slug: str, entry: Entry) -> None:
        """The trash would have kept it for good, and automatic versions are thinned out."""
        folder = self._folder
        with suppress(OSError):  # its own sync says why
            data = await asyncio.to_thread(folder.disk.read, entry.path, MAX_FILE_BYTES)
            if digest_of(data) == entry.digest:
                return
        try:
            await folder.space.document(slug).name_version(_FROM_TRASH)
        except Refused as refused:
            if refused.may_pass or isinstance(refused, NoAnswer):
                raise
            kept = f"is only kept as an automatic version: {refused.message}"
        else:
            kept = f"is kept as the version “{_FROM_TRASH}”."
        folder.say(f"{entry.path} is back with other text. What the trash had {kept}")

    async def make_room_for(self, paths: list[str]) -> None:
        """For new files, where the space has moved another file's document."""
        for path in paths:
            listed = self._space.at(path)
            if listed and listed.get("slug") in self._folder.ledger.present():
                with self._folder.trying(path, f"{path} is skipped"):
                    await self._make_room(listed["path"])

    async def _make_room(self, path: str) -> None:
        if (other := self._space.entries.get(path)) is None:
            return
        entry = self._entries.get(other.get("slug", ""))
        await self._space.move(path, aside := self._space.free_path(path))
        self.again = True
        if not (entry and entry.is_moved):
            self._folder.say(f"The space had another {path}, which is now {aside}.")

    # From the space

    async def follow_deletes(self) -> None:
        absent = self._entries.keys() - self._space.documents.keys()
        if not absent:
            return
        trashed = await self._space.trashed_documents()
        settled = self._settled()
        for slug in absent & trashed.keys() & settled.keys():
            entry = settled[slug]
            if not entry.is_moved:
                await self._waking.hold(slug)
                with self._folder.trying(
                    entry.path, f"{entry.path} was deleted in the space, but stays here"
                ):
                    await self._remove(slug, entry)
        if erased := absent - trashed.keys():
            # One that was restored between the two readings is in neither.
            erased -= {each.get("slug") for each in (await self._folder.space.tree())["entries"]}
            for slug in erased:
                if slug in settled or self._entries[slug].gone_at is not None:
                    await self._forget(slug)

    async def _remove(self, slug: str, entry: Entry) -> None:
        folder = self._folder
        record = await asyncio.to_thread(folder.kept.record(slug).load)
        if record and await self._is_held(record):
            digest = digest_of(bytes_of(record))
            if await asyncio.to_thread(folder.disk.remove, entry.path, digest):
                entry.gone_at, entry.listed, entry.digest = time.time(), "", digest
                folder.references_version += 1
                folder.say(f"{entry.path} was deleted in the space, whose trash has it.")
                await folder.store()
                return
        entry.listed, self.again = "", True
        folder.say(
            f"{entry.path} was deleted in the space, which lacks some of the file's text. "
            "So it is brought back."
        )

    async def _is_held(self, record: Record) -> bool:
        """Whether the document has taken in the record's text. A new history may not have."""
        granted = await self._folder.space.document(record.slug).session()
        return record.run in (None, granted["session"]["run"])

    async def _forget(self, slug: str) -> None:
        await self._waking.hold(slug)
        entry, records = self._entries.pop(slug), self._folder.kept.record(slug)
        if entry.gone_at is None:
            self._folder.say(f"The document of {entry.path} no longer exists. Making a new one.")
            self._found.added.append(entry.path)
            if record := await asyncio.to_thread(records.load):
                self._folder.orphans[entry.path] = record
        await self._folder.store()
        records.erase()

    async def follow_moves(self) -> None:
        documents = self._space.documents
        moves = {
            slug: documents[slug]["path"]
            for slug, entry in self._settled().items()
            if slug in documents and not entry.is_moved and documents[slug]["path"] != entry.listed
        }
        for slug in moves:
            await self._waking.hold(slug)
        refused = []
        while moves:
            leaving = {self._entries[slug].path for slug in moves}
            ready = [slug for slug, path in moves.items() if path not in leaving]
            for slug in ready:
                if not await self._move(slug, moves.pop(slug)):
                    refused.append(slug)
            if not ready:  # they take each other's places, so one steps aside
                slug = next(iter(moves))
                if not await self._move(slug, self._space.free_path(moves[slug])):
                    del moves[slug]
        await take_back(self._folder, self._space, refused)

    async def _move(self, slug: str, path: str) -> bool:
        folder, entry = self._folder, self._entries[slug]
        with folder.trying(entry.path, f"{entry.path} cannot be moved to {path}"):
            self._check(path)
            await asyncio.to_thread(folder.disk.move, entry.path, path)
            self._repath(slug, entry, path)
            entry.listed = path
        return entry.path == path

    async def write_new(self) -> None:
        """The documents that were made in the space, or brought back from its trash."""
        for slug, listed in list(self._space.documents.items()):
            entry, path = self._entries.get(slug), listed["path"]
            if entry is None or (entry.gone_at is not None and not entry.listed):
                if path in self._folder.listing.documents and self._found.waiting:
                    continue  # it is paired with that file once that has settled
                with self._folder.trying(path, f"{path} is in the space, but not written here"):
                    await self._write(slug, path)

    async def _write(self, slug: str, path: str) -> None:
        folder, records = self._folder, self._folder.kept.record(slug)
        entry = self._entries.get(slug)
        if not (entry and entry.path == path) or folder.listing.omits(path):
            self._check(path)  # or it only returns to where it was listed before
        if os.path.lexists(folder.root / path):
            raise NotPossible("another file is in its place")
        record = await asyncio.to_thread(records.load) if slug in self._entries else None
        mode = entry.mode if entry else 0o666
        if record is None:
            text, form = decode(folder, path, await folder.space.document(slug).export())
            record = new_record(folder, slug, text, form)
            if origin := await asyncio.to_thread(folder.kept.origin(slug).load):
                record.references, record.links = origin.references, origin.links
                mode = origin.mode or mode
            for references in filter(None, (record.references, record.links)):
                await asyncio.to_thread(references.note_write, origin.text if origin else "", text)
        # What was under way when the file went is over, and the file is written as it then was.
        record.writing = None
        records.end_write()
        await asyncio.to_thread(records.store, record)
        await asyncio.to_thread(folder.disk.create, path, data := bytes_of(record), mode)
        self._entries[slug] = Entry(path=path, listed=path, digest=digest_of(data), mode=mode)
        folder.kept.origin(slug).erase()
        folder.is_unstored = True
        await self._waking.hold(slug)
        self._waking.wake(slug)

    def _check(self, path: str) -> None:
        if not is_markdown(path):
            raise NotPossible("its name does not end in .md")
        self._folder.check_writable(path)
