"""One `coedit open`, from finding the file's document to the last write before it exits."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from watchfiles import awatch

from coedit.filesync.attachments import Attachments
from coedit.filesync.disk.file import DiskFile
from coedit.filesync.errors import (
    Disconnected,
    DocumentGone,
    FatalError,
    FileError,
    LinkRevoked,
    Notice,
    Unreachable,
)
from coedit.filesync.follower import Follower
from coedit.filesync.hosting import RETRY_SECONDS, Host
from coedit.filesync.record import Record, RecordFile
from coedit.filesync.references import References
from coedit.filesync.remote import Remote
from coedit.filesync.replica import OutOfSync, Replica
from coedit.filesync.report import Report
from coedit.settings import Settings

_MAX_NAME = 190


class Session:
    def __init__(
        self,
        path: Path,
        settings: Settings,
        server: str | None,
        show_link: Callable[[str], None],
        say: Callable[[str], None],
    ) -> None:
        self._file = DiskFile(path)
        self._settings = settings
        self._server = server
        self.host = Host(settings, server, say)
        self._show_link = show_link
        self._report = Report(self._file.name, say)
        self._say = self._report.say
        self._link = ""
        self._stopping = asyncio.Event()
        self._changed = asyncio.Event()
        self._server_notice = Notice(self._say, "Connected again.")
        self.is_waiting = False  # the document could not be followed at the last try
        self.is_superseded: Callable[[], bool] = lambda: False  # by a folder, so `run` returns

    def stop(self) -> None:
        """`run` returns once both sides have what the other had."""
        self._stopping.set()
        self._changed.set()

    async def run(self) -> None:
        """Raises `FatalError`."""
        try:
            async with AsyncExitStack() as exits:
                exits.push_async_callback(self._close)
                data = await asyncio.to_thread(self._file.read)
                self._file.decode(data)
                records = RecordFile(self._settings.data, self._server, self._file.path)
                exits.callback(records.close)
                if await self._claim(records) and not self.is_superseded():
                    finding = partial(self._find_document, records, data)
                    record = await self.host.retrying(finding, self._file.name, self._stopping)
                    watcher = asyncio.create_task(self._watch())
                    exits.push_async_callback(asyncio.wait, [watcher])
                    exits.callback(self.stop)
                    attachments = Attachments(self._file.path, record, records, self._say)
                    follower = Follower(self._file, record, records, self._report, attachments)
                    follower.changed, follower.stopping = self._changed, self._stopping
                    await self._follow(follower, records)
        except FileError as error:  # once it is in step, it waits for these to pass
            raise FatalError(str(error)) from None

    async def _close(self) -> None:
        self._file.close()
        await self.host.stop()

    # Starting

    async def _claim(self, records: RecordFile) -> bool:
        """Stands by while another process has the file open. False if stopped meanwhile."""
        while not records.claim():
            if self._stopping.is_set():
                return False
            if not self._link and (record := records.load()):
                remote = await self.host.retrying(self.host.reach, self._file.name, self._stopping)
                self._announce(remote, record)
                self._say(f"{self._file.name} is already open. This takes over if that one ends.")
            await asyncio.sleep(RETRY_SECONDS)
        return True

    async def _find_document(self, records: RecordFile, data: bytes) -> Record:
        remote, record, name = await self.host.reach(), records.load(), self._file.name[:_MAX_NAME]
        references = References()
        if record is not None:
            try:
                await remote.session(record.slug, record.file_token or record.owner_token)
            except LinkRevoked:
                record.file_token = None
            except DocumentGone:
                records.set_aside(f"{record.slug}.json", records.path.read_bytes())
                self._say(f"The document of {name} no longer exists. Making a new one.")
                if record.references is None:
                    references.note_past("", [record.text])
                references, record = record.references or references, None
            except Unreachable:
                raise
            except Disconnected:
                pass  # it is paused, say, and its owner needs the link to resume it
        if record is None:
            text, found = self._file.decode(data)
            made = await remote.create(data, name, self._settings.api_key)
            record = Record(
                slug=made.slug,
                owner_token=made.token,
                text=text,
                format=found,
                references=references,
            )
            records.store(record)
        if record.source is None:
            record.source = quote(bytes(self._file.path))
            records.store(record)
        return record

    async def _ensure_link(self, remote: Remote, records: RecordFile, record: Record) -> None:
        """A revoked document gives none until its owner resumes it, so this may have to wait."""
        if record.file_token is None:
            name = self._file.name[:_MAX_NAME]
            record.file_token = await remote.add_link(record.slug, record.owner_token, name)
            records.store(record)

    def _announce(self, remote: Remote, record: Record) -> None:
        link = f"{remote.url}/d/{record.slug}?token={record.owner_token}"
        if link != self._link:
            self._link = link
            self._show_link(link)

    # Keeping in step

    async def _watch(self) -> None:
        """It watches the folder, since a save by rename makes a new file."""
        path = self._file.path
        # Polling goes on without it. Any name in the folder that is not UTF-8 ends it, for one.
        with suppress(OSError, RuntimeError, ExceptionGroup):
            async for _ in awatch(
                path.parent,
                watch_filter=lambda _, changed: Path(changed).name == path.name,
                debounce=200,
                step=20,
                stop_event=self._stopping,
                recursive=False,
            ):
                self._changed.set()

    async def _follow(self, follower: Follower, records: RecordFile) -> None:
        while True:
            try:
                return await self._stay_connected(follower, records)
            except OutOfSync:
                pass
            except FileError as error:
                self._report.set_error(error)
                if self._stopping.is_set():
                    return None
                await asyncio.sleep(RETRY_SECONDS)
            except Disconnected as cause:
                self.is_waiting = True
                if self.host.remote is not None:
                    self._announce(self.host.remote, follower.record)
                if self._stopping.is_set():
                    self._say("Stopped while not connected. Open the file again to catch up.")
                    return None
                self._server_notice.post(
                    f"Not connected: {cause}. Saves stay in the file until it is connected again."
                )
                await asyncio.sleep(RETRY_SECONDS)

    async def _stay_connected(self, follower: Follower, records: RecordFile) -> None:
        async def stepped(replica: Replica, in_step: bool) -> None:
            self.is_waiting = False
            self._server_notice.clear()
            self._announce(remote, follower.record)

        remote = await self.host.reach()
        await self._ensure_link(remote, records, follower.record)
        if not await follower.follow(remote, stepped):
            self._say(f"Stopped before {self._file.name} was in step. Open it again to catch up.")
