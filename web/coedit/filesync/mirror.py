"""Takes saves to the document, and the document's text to the file.

The file is only written while it holds nothing that the server has not stored. So whatever
fails, each change is still in the file or in the document.
"""

import asyncio
from collections.abc import Awaitable, Callable

from coedit.filesync.ancestry import Earlier, closest, origin_of
from coedit.filesync.disk import DiskFile
from coedit.filesync.git import came_from_git
from coedit.filesync.record import Record, RecordFile, Save
from coedit.filesync.replica import Replica
from coedit.filesync.trouble import FileTrouble, SaveRefused
from coedit_engine.diff import coalesce, minimal_edits
from coedit_engine.files import FileFormat, encode_file
from coedit_engine.merge import merge
from coedit_engine.spans import Edit

_MAX_EDITS = 2000


class Mirror:
    def __init__(
        self, file: DiskFile, record: Record, records: RecordFile, say: Callable[[str], None]
    ) -> None:
        self._file = file
        self._record = record
        self._records = records
        self._say = say
        self._earlier = Earlier(record.steps_back, record.text)
        self._unread = 0  # how many of the last of those no program has read
        self._editor_is_behind = False  # the last save lacked what the file held
        self._refused: tuple[bytes, str] | None = None

    async def enter_run(self, run: str) -> None:
        """A new history may lack text that only the file still has, and the file will follow it."""
        record = self._record
        if record.run == run:
            return
        if record.run is not None:
            copy = self._records.set_aside(f"{record.run}.md", self._known())
            self._say(f"The document's history was replaced. The file's text is kept in {copy}.")
        record.run, record.sending = run, None
        await self._store()

    async def step(self, replica: Replica, keep_version: Callable[[], Awaitable[None]]) -> None:
        """Returns once the two agree, unless one of them has changed again."""
        record = self._record
        if record.sending is not None:
            if replica.resume(record.sending.update):
                await self._deliver(replica, record.sending)
            record.sending = None
        data = await asyncio.to_thread(self._file.read, self._known())
        if record.writing is not None:
            await self._recover_write(record.writing, data)
        if data != self._known():
            if self._refused and self._refused[0] == data:
                raise FileTrouble(self._refused[1])
            text, file_format = self._file.decode(data)
            await keep_version()
            await self._take_save(replica, text, file_format)
        if (text := replica.text) != record.text:
            await self._write(text)

    def _known(self) -> bytes:
        return encode_file(self._record.text, self._record.format)

    async def _store(self) -> None:
        self._record.steps_back = self._earlier.steps_back
        await asyncio.to_thread(self._records.store, self._record)

    # From the file

    async def _take_save(self, replica: Replica, text: str, file_format: FileFormat) -> None:
        with replica.held():
            edits = await asyncio.to_thread(self._edits_for, text, replica.text)
            save = Save(text=text, format=file_format, update=replica.edit(edits) if edits else b"")
            if edits:
                self._record.sending = save
                await self._store()
        await self._deliver(replica, save)

    def _edits_for(self, saved: str, live: str) -> list[Edit]:
        base = self._base_of(saved)
        merged = merge(base, live, saved)
        if merged.conflicts:
            line = base.count("\n", 0, merged.conflicts[0].start) + 1
            self._say(f"Both sides changed {self._file.name} near line {line}. Both were kept.")
        return coalesce(live, minimal_edits(live, merged.text), _MAX_EDITS)

    def _base_of(self, saved: str) -> str:
        name, earlier, latest = self._file.name, self._earlier.texts, self._record.text
        if self._editor_is_behind and earlier[:1] == [saved]:
            base = saved
        else:
            unread = self._unread + 1 if self._file.is_unread() else 0
            base = origin_of(saved, [*earlier, latest], unread)
        if base != latest and came_from_git(self._file.path):
            base = latest
        self._editor_is_behind = base != latest
        if base != latest:
            self._say(f"{name} was saved from an older copy. Later edits were kept.")
        elif saved != latest and saved in earlier:
            self._say(f"{name} went back to an earlier text. The one before is kept as a version.")
        return base

    async def _deliver(self, replica: Replica, save: Save) -> None:
        record = self._record
        try:
            await replica.sync()
        except SaveRefused as refusal:
            message = f"The server refused this save of {self._file.name} ({refusal})."
            self._refused = (encode_file(save.text, save.format), message)
            record.sending = None
            await self._store()
            raise
        record.text, record.format, record.sending = save.text, save.format, None
        self._earlier, self._unread, self._refused = Earlier(), 0, None
        await self._store()

    # To the file

    async def _write(self, text: str) -> None:
        record = self._record
        record.writing = text
        await self._store()
        unread = self._unread + 1 if self._earlier.texts and self._file.is_unread() else 0
        data = encode_file(text, record.format)
        try:
            written = await asyncio.to_thread(self._file.replace, self._known(), data)
        except FileTrouble:
            record.writing = None
            await self._store()
            raise
        if written:
            await self._advance(text, unread)
        record.writing = None
        await self._store()

    async def _recover_write(self, text: str, data: bytes) -> None:
        """The last process ended during a write. The file tells whether that had landed."""
        record = self._record
        if data == encode_file(text, record.format) or (
            data != self._known() and closest([record.text, text], self._file.decode(data)[0])
        ):
            await self._advance(text, 0)
        record.writing = None
        await self._store()

    async def _advance(self, text: str, unread: int) -> None:
        await asyncio.to_thread(self._earlier.add, self._record.text, text)
        self._record.text, self._unread = text, unread
