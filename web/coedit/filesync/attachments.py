"""Takes the file's images to the document, and the document's uploads to the file's folder.

It runs beside the text's sync, so a large image holds up no save.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from coedit.filesync.disk.beside import Beside, Stamp, Unusable
from coedit.filesync.errors import Disconnected, FatalError, FileError, FileRefused
from coedit.filesync.merging.ancestry import EarlierTexts
from coedit.filesync.record import Record, StoredRecord
from coedit.filesync.references import TYPED_CAUSE, References
from coedit.filesync.remote import Remote
from coedit_engine.markdown.images import Image
from coedit_engine.text.paths import is_image, is_upload, mentioned

R = TypeVar("R", bound=References)
_POLL_SECONDS = 1
# Until a transfer that failed is tried again, unless its file changes
_RETRY_SECONDS, _REFUSED_SECONDS = 2, 30
_PATIENCE_SECONDS = 3  # for images to be there when the link is shown
_LAST_ROUND_SECONDS = 30
_MAX_MESSAGES = 20  # at once
_ERASED = "it was erased from the document. The file stays here, and is shared again if it changes"


class Attachments:
    def __init__(
        self, file: Path, record: Record, records: StoredRecord, say: Callable[[str], None]
    ) -> None:
        self._disk, self._record, self._records, self._say = Beside(file), record, records, say
        self._done = records.load_transfers()
        self._stored = self._done.model_copy(deep=True)
        self._listed: dict[str, str] = {}  # the document's files: each hash by its path
        self._text: str | None = None
        self._images: frozenset[Image] = frozenset()
        self._told: set[str] = set()
        self._news: list[str] = []
        self._failed: dict[str, tuple[Stamp | None, float]] = {}
        self._wake, self._first_round = asyncio.Event(), asyncio.Event()
        self._outdated = True  # the listing
        self._rest = 0.0
        self._last_asked: tuple[set[str], str] = (set(), "")
        self._named: set[str] = set()  # those of these paths that this text names
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def running(self, remote: Remote, limit: int | None, by: str) -> AsyncIterator[None]:
        """For one connection. With no `limit`, the server is too old to keep files."""
        if limit is None:
            self._first_round.set()
            yield
            return
        self._remote, self._limit, self._by, self._outdated = remote, limit, by, True
        if self._done.run != self._record.run:  # a new history or document may lack any file
            self._done.run, self._done.sent = self._record.run, {}
        self._tasks = [asyncio.create_task(work) for work in (self._listen(), self._repeat())]
        try:
            yield
        finally:
            await self._stop_tasks()

    async def keep_up(self) -> None:
        """After each step of the text."""
        if self._record.text is not self._text:
            self._wake.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._first_round.wait(), _PATIENCE_SECONDS)
        self._first_round.set()
        for task in self._tasks:
            if task.done():
                task.result()

    async def finish(self) -> None:
        if await self._stop_tasks():
            self._outdated, self._failed = True, {}
            try:
                await asyncio.wait_for(self._round(), _LAST_ROUND_SECONDS)
            except (TimeoutError, Disconnected, FatalError):
                self._say("Stopped before all images were in step. Open it again to catch up.")

    async def _stop_tasks(self) -> bool:
        tasks, self._tasks = self._tasks, []
        # Again and again: a wait that ends in the same instant swallows a cancellation.
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=0.1)
        return bool(tasks)

    async def _listen(self) -> None:
        """What is wrong with the connection or the link is for the text's sync to tell."""
        cursor = None
        while True:
            try:
                cursor = await self._remote.await_files(*self._access, cursor)
                self._outdated = True
                self._wake.set()
                await asyncio.sleep(0.1)
            except (Disconnected, FatalError):
                await asyncio.sleep(_POLL_SECONDS)

    async def _repeat(self) -> None:
        while True:
            self._wake.clear()
            with suppress(Disconnected, FatalError):
                await self._round()
            self._first_round.set()
            await asyncio.sleep(min(self._rest, _REFUSED_SECONDS))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), _POLL_SECONDS)

    @property
    def _access(self) -> tuple[str, str]:
        return self._record.slug, self._record.file_token or ""

    async def _round(self) -> None:
        if self._outdated:
            self._outdated = False
            try:
                self._listed = await self._remote.files(*self._access)
            except BaseException:
                self._outdated = True
                raise
        try:
            await self._write_uploads()
            await self._send_images()
        finally:
            self._report()
            if self._done != self._stored:
                with suppress(FileError):  # the next round tries again
                    self._records.store_transfers(self._done)
                    self._stored = self._done.model_copy(deep=True)

    # To the disk

    async def _write_uploads(self) -> None:
        """Each once the file names it. A deleted one stays so, until the file names it anew."""
        written, text = self._done.written, self._record.text
        uploads = {path: digest for path, digest in self._listed.items() if is_upload(path, digest)}
        known = uploads.keys() & written.keys()
        gone = await asyncio.to_thread(self._disk.lacking, known)
        for path in known.difference(gone):  # git may have brought it back
            written[path] = "kept"
        absent = (uploads.keys() - known).union(gone)
        if absent and (absent, text) != self._last_asked:
            self._named = await asyncio.to_thread(mentioned, absent, text)
            self._last_asked = (absent, text)
        for path in gone:
            if path not in self._named:
                written[path] = "dropped"
        due = [path for path in absent & self._named if written.get(path) != "kept"]
        # The record lags behind a checkout, whose text may not name them.
        for path in sorted(await asyncio.to_thread(self._disk.named, due)):
            await self._attempt(
                f"{path} is not written", None, partial(self._write, path, uploads[path])
            )

    async def _write(self, path: str, digest: str) -> None:
        if await asyncio.to_thread(self._disk.awaits, path, digest):
            data = await self._remote.download(*self._access, path)
            if await _hash(data) != digest:
                raise Unusable("it changed on the way")
            await asyncio.to_thread(self._disk.write, path, data)
        self._done.written[path] = "kept"

    # To the document

    async def _send_images(self) -> None:
        references, text = self._record.references, self._record.text
        assert references is not None
        if text is not self._text:
            self._images, self._text = await asyncio.to_thread(references.images, text), text
        began = time.monotonic()
        places = await asyncio.to_thread(self._disk.locate_all, self._images)
        self._rest = 10 * (time.monotonic() - began)  # with a great many files, look less often
        done = set()
        for image, place in sorted(places.items()):
            path, subject = image.path, f"{image.path} is not shown"
            # Whoever uploaded a file has its bytes already.
            if not (references.allows(image) or (path in self._done.written and not image.embed)):
                if path not in self._listed and not isinstance(place, Unusable):
                    self._tell(subject, TYPED_CAUSE)
            elif isinstance(place, Unusable):
                if is_image(path) or not (image.embed or path in self._listed):
                    self._tell(f"{path} is not read from the disk", str(place))
            elif path not in done:
                done.add(path)
                await self._attempt(subject, place[1], partial(self._send, path, *place))

    async def _send(self, path: str, real: Path, stamp: Stamp) -> None:
        sent, listed = self._done.sent.get(path), self._listed.get(path)
        if sent and sent[0] == stamp:
            if listed is None:
                raise Unusable(_ERASED)
            if listed == sent[1]:
                return
        data = await asyncio.to_thread(self._disk.read, real, self._limit)
        digest = await _hash(data)
        if sent and sent[1] == digest and listed is None:  # only its stamp is new
            self._done.sent[path] = (stamp, digest)
            raise Unusable(_ERASED)
        if digest != listed:
            record = self._record
            await self._remote.put_file(record.slug, record.owner_token, path, data, self._by)
            self._listed[path] = digest
        self._done.sent[path] = (stamp, digest)

    # What goes wrong

    async def _attempt(
        self, subject: str, stamp: Stamp | None, transfer: Callable[[], Awaitable[None]]
    ) -> None:
        failed = self._failed.get(subject)
        if failed and failed[0] == stamp and time.monotonic() < failed[1]:
            return
        try:
            await transfer()
        except (Unusable, FileRefused) as error:
            pause = _RETRY_SECONDS if isinstance(error, Unusable) else _REFUSED_SECONDS
            self._failed[subject] = (stamp, time.monotonic() + pause)
            self._tell(subject, str(error))

    def _tell(self, subject: str, cause: str) -> None:
        if (message := f"{subject}: {cause}.") not in self._told:
            self._told.add(message)
            self._news.append(message)

    def _report(self) -> None:
        news, self._news = self._news, []
        for message in news[:_MAX_MESSAGES]:
            self._say(message)
        if more := len(news[_MAX_MESSAGES:]):
            self._say(f"There is trouble with {more:,} more files.")


async def _hash(data: bytes) -> str:
    return (await asyncio.to_thread(sha256, data)).hexdigest()


async def past_references(remote: Remote, record: Record, name: str, references: R) -> R:
    """For a record that has kept none. The document knows which of its text came from the file."""
    spans = await remote.authors(record.slug, record.file_token or "")
    own = "".join(span["text"] if span["by"] == name else "\ufffd" for span in spans)
    earlier = EarlierTexts([*record.steps_aside, *record.steps_back], record.text).texts
    await asyncio.to_thread(
        references.note_past, own, [*earlier, record.text, record.writing or ""]
    )
    return references
