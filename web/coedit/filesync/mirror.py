"""Takes saves to the document, and the document's text to the file.

The file is only written while it holds nothing that the server has not stored. So whatever
fails, each change is still in the file or in the document.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import FileError, SaveRefused
from coedit.filesync.git import (
    came_from_conflict,
    came_from_git,
    fresh_stash,
    is_popped,
    stash_of,
    unseen_save,
)
from coedit.filesync.merging.ancestry import EarlierTexts
from coedit.filesync.merging.line_ends import conversion, eol_for, open_line, without_stray_returns
from coedit.filesync.merging.reverts import Revert, with_reverts
from coedit.filesync.record import Record, Save, StoredRecord, digest
from coedit.filesync.replica import Replica
from coedit.filesync.report import Report
from coedit_engine.text.diff import coalesce, common_prefix, common_suffix, minimal_edits
from coedit_engine.text.files import FileFormat, encode_file
from coedit_engine.text.merge import Conflict, merge
from coedit_engine.text.spans import Edit

_MAX_EDITS = 2000
_MAX_STASHES = 3  # each costs every save a merge
# Each write is of the whole file and its record: the larger they are, the longer the pause after.
_BYTES_PER_SECOND = 800_000
_MAX_PAUSE_SECONDS = 10
_BLOCKED_SECONDS = 2  # an ordinary save holds a write up for less, and is not worth a message
_TYPING_SECONDS = 3  # too short for anyone to reload a line in an editor, finish it and save

_Reverts = Callable[[], Awaitable[list[Revert]]]


class Mirror:
    def __init__(
        self, file: DiskFile, record: Record, records: StoredRecord, report: Report
    ) -> None:
        self._file = file
        self._record = record
        self._records = records
        self._report = report
        self._earlier = EarlierTexts(
            record.steps_back,
            record.text,
            record.last_save,
            record.gaps,
            record.extensions,
            record.steps_aside,
        )
        self._unstored = False  # the record on disk is behind
        self._refused: tuple[bytes, str] | None = None
        self._record_bytes = 0
        self._next_write = 0.0
        self._blocked_since: float | None = None
        self._typing_until = 0.0  # in the file's last line
        self._stash: str | None = None  # the newest at the last save

    async def enter_run(self, run: str, common: str | None) -> None:
        """A new history may lack text that only the file still has.

        The file will follow it, unless both grew from the text `common`: then they are merged.
        """
        record = self._record
        if common is not None:
            if common != record.text:
                record.text, record.writing, self._earlier = common, None, EarlierTexts()
                self._records.end_write()
        elif record.run is not None:
            copy = self._records.set_aside(f"{record.run}.md", self._known())
            self._report.say(
                f"The document's history was replaced. {self._file.name}'s text is kept in {copy}."
            )
        record.run, record.sending = run, None
        await self._store()

    async def step(
        self,
        replica: Replica,
        keep_version: Callable[[], Awaitable[None]],
        reverts: _Reverts,
        paced: bool,
    ) -> bool:
        """Brings the two together. False if the file still lacks something of the document."""
        record = self._record
        if self._unstored:
            await self._store()
        if record.sending is not None:
            await replica.name_source(record.sending.by_git)
            if replica.resume(record.sending.update):
                await self._deliver(replica, record.sending)
            record.sending = None
        if record.writing is not None:
            await self._recover_write(record.writing)
        known = self._known()
        modified = await asyncio.to_thread(self._file.modified)
        data = await asyncio.to_thread(self._file.read, known)
        if data != known:
            if await asyncio.to_thread(self._file.is_autostashed):
                return await self._wait()  # or the text would leave under the typist's hands
            if self._refused and self._refused[0] == data:
                raise FileError("refused", self._refused[1])
            text, file_format = self._file.decode(data)
            await keep_version()
            await self._take_save(replica, text, file_format, reverts)
        elif modified > (record.modified or 0):
            # Git may have taken the text away and put it back. That explains no later save.
            record.modified = modified
            await self._store()
        if paced and time.monotonic() < self._next_write:
            return False
        if (text := self._for_file(replica.text)) == record.text or await self._write(text):
            self._blocked_since = None
            return True
        return await self._wait()

    async def _wait(self) -> bool:
        """For a step that is held up. Raises the cause once that has lasted."""
        self._blocked_since = self._blocked_since or time.monotonic()
        if time.monotonic() - self._blocked_since > _BLOCKED_SECONDS:
            raise await asyncio.to_thread(self._file.busy)
        return False

    def _known(self) -> bytes:
        return encode_file(self._record.text, self._record.format)

    def _for_file(self, live: str) -> str:
        return without_stray_returns(live, self._record.text, self._record.format.eol)

    def _format_for(self, text: str) -> FileFormat:
        record = self._record
        return replace(record.format, eol=eol_for(text, record.text, record.format.eol))

    async def _store(self) -> None:
        record, earlier = self._record, self._earlier
        record.steps_back, record.last_save = earlier.steps_back, earlier.last_save
        record.gaps, record.extensions = earlier.gaps, earlier.extensions
        record.steps_aside = earlier.steps_aside
        self._unstored = True
        self._record_bytes = await asyncio.to_thread(self._records.store, record)
        self._unstored = False

    async def _store_text(self) -> None:
        """The file has come to hold the record's text."""
        modified = await asyncio.to_thread(self._file.modified)
        self._record.modified = max(self._record.modified or 0, modified) or None
        await self._store()

    # From the file

    async def _take_save(
        self, replica: Replica, text: str, file_format: FileFormat, reverts: _Reverts
    ) -> None:
        save = Save(text=text, format=file_format, update=b"", manner=self._file.manner)
        await asyncio.to_thread(self._rewind_to_stash)
        await asyncio.to_thread(self._earlier.recall, text)
        earlier, latest, convert = self._seen_from(text, file_format)
        ours = convert(self._for_file(replica.text))
        self._report.forget_kept()
        await asyncio.to_thread(self._trace, save, earlier, latest, ours)
        await replica.name_source(save.by_git)
        base = latest if save.origin is None else earlier.texts[save.origin]
        reverted = await reverts() if base != latest else []
        with replica.held():
            live = replica.text
            if save.origin is None and save.manner in ("extended", "streamed"):
                text = self._clear_of_typing(latest, live, text)
            ours = convert(self._for_file(live))
            base = await asyncio.to_thread(with_reverts, base, ours, text, reverted)
            merged = await asyncio.to_thread(self._merge, base, ours, text, base != latest)
            edits = await asyncio.to_thread(_edits, live, merged)
            if save.by_git and ours != latest:
                edits = [_as_deletion(live, edit) for edit in edits]
            if edits:
                save.update = replica.edit(await replica.as_inserted(edits))
                self._record.sending = save
                with suppress(FileError):  # raised below, as here it would leave the replica held
                    await self._store()
        if self._unstored:
            await self._store()
        await self._deliver(replica, save)

    def _rewind_to_stash(self) -> None:
        """A stash reads the file, and resets it later. Writes in between count as never made."""
        path, record = self._file.path, self._record
        if (stash := fresh_stash(path, record.modified)) is None or stash[0] == self._stash:
            return
        self._stash, lines = stash
        if lines != record.text.splitlines() and came_from_git(path, hurried=True):
            stashed = self._earlier.rewind(lines)
            record.text = record.text if stashed is None else stashed

    def _seen_from(
        self, text: str, form: FileFormat
    ) -> tuple[EarlierTexts, str, Callable[[str], str]]:
        """The earlier texts and the latest with the line ends of `text`, and what gives those."""
        record = self._record
        if convert := conversion(record.text, record.format.eol, text, form.eol):
            return self._earlier.converted(convert), convert(record.text), convert
        return self._earlier, record.text, str

    def _trace(self, save: Save, earlier: EarlierTexts, latest: str, live: str) -> None:
        """Notes in `save` where it came from."""
        name, record, saved, texts = self._file.name, self._record, save.text, earlier.texts
        path, known = self._file.path, self._known()
        origin = earlier.origin_of(saved, latest, live, save.manner)
        base = latest if origin is None else texts[origin]
        whole = earlier.replaces_all(saved, base)
        back = [each for each in record.stashes if is_popped(path, each, latest, saved)]
        # Git's index shows nothing of a `stash pop`.
        popped = bool(back) or (base == latest and digest(saved) == record.stashed)
        if came_from_conflict(path, saved, base):
            # Beside any earlier text, a save that takes the markers out would read as a stale one.
            save.fork, save.by_git = -1, True
        elif origin is not None or whole:
            if popped or came_from_git(path, known, record.modified):
                save.origin, save.by_git = self._unseen_origin(earlier, latest, live), True
                save.fork = origin if save.origin is None else None
            else:
                save.origin = origin
                if whole:
                    self._report.replaced(texts[0], base, saved)
        else:
            save.by_git = popped or came_from_git(path, known, record.modified, hurried=True)
        if save.by_git:
            stashes = dict.fromkeys([*record.stashes, stash_of(path, known)])
            record.stashes = [each for each in stashes if each and each not in back][-_MAX_STASHES:]
        if save.origin is not None or whole:
            return
        if saved != latest and saved in texts:
            self._report.say(
                f"{name} went back to an earlier text. The one before is kept as a version."
            )
        elif earlier.drops_extension(saved, latest):
            self._report.say(
                f"This save of {name} replaced the lines that the one before had added. "
                "They are kept in a version."
            )

    def _unseen_origin(self, earlier: EarlierTexts, latest: str, live: str) -> int | None:
        """The text that a stale save grew from, if git has written over one."""
        if data := unseen_save(self._file.path, self._known(), self._record.modified):
            with suppress(FileError):
                if (saved := self._file.decode(data)[0]) not in earlier.texts:
                    return earlier.origin_of(saved, latest, live, "unknown")
        return None

    def _clear_of_typing(self, latest: str, live: str, saved: str) -> str:
        """Moves lines that `>>` has joined to a half-typed one above it, clear of the cursor."""
        line, added = open_line(latest), saved[len(latest) :]
        typing = time.monotonic() < self._typing_until or open_line(live) != line
        joined = saved.startswith(latest) and added[:1].strip() and not open_line(added)
        return latest.removesuffix(line) + added + line if typing and joined else saved

    def _merge(self, base: str, live: str, saved: str, stale: bool) -> str:
        merged = merge(base, live, saved)
        if merged.text == saved:
            return saved
        if stale:
            self._report.stale_save(saved, live, merged.text)
        # That a stale save added text at the same place is no news beside that.
        if clashes := [each for each in merged.conflicts if not stale or _is_reworded(each)]:
            self._report.clash(base, merged.text, clashes)
        return merged.text

    async def _deliver(self, replica: Replica, save: Save) -> None:
        record = self._record
        try:
            await replica.sync()
        except SaveRefused as refusal:
            message = f"The server refused this save of {self._file.name}: {refusal}."
            self._refused = (encode_file(save.text, save.format), message)
            record.sending = None
            await self._store()
            raise
        earlier, latest, _ = self._seen_from(save.text, save.format)
        if save.fork is None:
            await asyncio.to_thread(earlier.add_save, latest, save.text, save.origin, save.manner)
        else:
            await asyncio.to_thread(earlier.add_checkout, latest, save.text, save.fork)
            record.stashed = digest(record.text)
        self._earlier = earlier
        record.text, record.format, record.sending = save.text, save.format, None
        self._refused = None
        await self._store_text()

    # To the file

    async def _write(self, text: str) -> bool:
        record, known = self._record, self._known()
        if not await asyncio.to_thread(self._file.is_ready, known):
            return False
        data = encode_file(text, self._format_for(text))
        for references in filter(None, (record.references, record.links)):
            if await asyncio.to_thread(references.note_write, record.text, text):
                await self._store()
        await asyncio.to_thread(self._records.begin_write, record.text, text)
        try:
            written = await asyncio.to_thread(self._file.replace, known, data)
        except FileError:
            self._records.end_write()
            raise
        if written:
            if open_line(text) != open_line(record.text):
                self._typing_until = time.monotonic() + _TYPING_SECONDS
            await self._advance(text)
            pause = (len(data) + self._record_bytes) / _BYTES_PER_SECOND
            self._next_write = time.monotonic() + min(pause, _MAX_PAUSE_SECONDS)
        self._records.end_write()
        return written

    async def _recover_write(self, text: str) -> None:
        """The last process ended during a write, which may have landed.

        If the file has been saved since, it is safe to suppose so: the save is then at worst
        taken for a stale one.
        """
        known, data = self._known(), encode_file(text, self._format_for(text))
        await asyncio.to_thread(self._file.recover, known, data)
        landed = await asyncio.to_thread(self._file.read, known) != known
        self._record.writing = None
        await (self._advance(text) if landed else self._store())
        self._records.end_write()

    async def _advance(self, text: str) -> None:
        record, earlier, latest = self._record, self._earlier, self._record.text
        if (form := self._format_for(text)) != record.format:
            earlier, latest, _ = self._seen_from(text, form)
        await asyncio.to_thread(earlier.add, latest, text)
        self._earlier, record.text, record.format = earlier, text, form
        await self._store_text()


def _is_reworded(conflict: Conflict) -> bool:
    return all(text.strip() for text in (conflict.base, conflict.ours, conflict.theirs))


def _as_deletion(live: str, edit: Edit) -> Edit:
    """Git may take half of a word that is being typed. The rest stays, and so does the caret."""
    start, end, text = edit
    head = common_prefix(old := live[start:end], text)
    tail = common_suffix(old, text, min(len(old), len(text)) - head)
    return Edit(start + head, end - tail, "") if head + tail == len(text) else edit


def _edits(live: str, merged: str) -> list[Edit]:
    return coalesce(live, minimal_edits(live, merged, moves=True), _MAX_EDITS)
